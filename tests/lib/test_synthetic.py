import hashlib

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.neural_network import MLPClassifier

from neurona.data.cleaning import load_clean_sales
from neurona.data.features import fit_preprocessing, prepare_splits
from neurona.data.synthetic import CATEGORIES, COLUMNS, generate_interaction_labels, generate_sales


@pytest.fixture(scope="module")
def table():
    return load_clean_sales()


def fit_logistic_regression(data):
    return LogisticRegression(max_iter=500).fit(data.X_train, data.y_train)


def compute_test_auc(model, data):
    return roc_auc_score(data.y_test, model.predict_proba(data.X_test)[:, 1])


def test_the_file_has_the_same_bytes_everywhere():
    content = generate_sales().to_csv(index=False, lineterminator="\n").encode()
    expected = "a616307a04dc08062b1a6e86e805c2d16c417d39ae8249a95a61d17e2dff6a3c"
    assert hashlib.sha256(content).hexdigest() == expected


def test_the_table_has_every_kind_of_data_error():
    raw = generate_sales()
    assert (len(raw), len(raw.drop_duplicates())) == (3090, 3000)
    for name in ("fecha", "fecha_ultima_compra"):
        assert raw[name].str.contains("/").any() and raw[name].str.contains("-").any()
    assert {"Huánuco", "Huanuco", "HUÁNUCO", " Lima", "Lima ", "lima"} <= set(raw["ciudad"])
    assert 0.05 < raw["monto"].str.contains(",").mean() < 0.2
    incomplete_columns = {name for name in raw if raw[name].eq("").any()}
    assert incomplete_columns == {"fecha_ultima_compra", "descuento", "satisfaccion"}


@settings(derandomize=True, deadline=None, max_examples=20)
@given(seed=st.integers(0, 2**32 - 1), rows=st.integers(1, 300))
@example(seed=0, rows=1)
def test_any_seed_and_size_gives_that_many_distinct_rows(seed, rows):
    raw = generate_sales(seed, rows)
    assert tuple(raw.columns) == COLUMNS
    assert all(isinstance(cell, str) for cell in raw.to_numpy().ravel())
    assert len(raw.drop_duplicates()) == len(load_clean_sales(seed, rows)) == rows


def test_a_table_needs_a_row():
    with pytest.raises(ValueError, match="at least 1"):
        generate_sales(rows=0)


@pytest.mark.parametrize("seed", [2025, 0, 1, 2, 2**32 - 1])
def test_every_seed_gives_similar_statistics(seed):
    table = load_clean_sales(seed)
    assert table["cliente_id"].nunique() == 600
    assert table["unidades"].mean() == pytest.approx(12, abs=0.7)
    assert table["monto"].mean() == pytest.approx(800, abs=50)
    assert 0.3 < table["compro"].mean() < 0.42
    assert all(set(table[name]) == set(values) for name, values in CATEGORIES.items())
    assert table["monto"].corr(table["unidades"]) ** 2 > 0.7
    X = np.column_stack([np.ones(len(table)), table["unidades"]])
    assert 100 < np.linalg.cond(2 * X.T @ X / len(X)) < 1000


def test_the_last_purchase_is_the_customers_latest_earlier_sale(table):
    latest = {}
    for row in table.itertuples():
        if row.cliente_id in latest:
            assert row.fecha_ultima_compra == latest[row.cliente_id]
        assert row.sin_compra_previa or row.fecha_ultima_compra < row.fecha
        if row.compro:
            latest[row.cliente_id] = row.fecha


def test_logistic_regression_reaches_a_test_auc_near_072(table):
    splits = [prepare_splits(table, seed) for seed in range(5)]
    aucs = [compute_test_auc(fit_logistic_regression(data), data) for data in splits]
    assert np.mean(aucs) == pytest.approx(0.72, abs=0.01)
    assert aucs == pytest.approx([0.72] * 5, abs=0.04)  # two standard errors on 750 rows


def test_a_model_of_the_course_table_generalizes_to_new_customers(table):
    encoder, new_table = fit_preprocessing(table), load_clean_sales(seed=99, rows=6000)
    model = LogisticRegression(max_iter=500).fit(encoder.transform(table), table["compro"])
    auc = roc_auc_score(new_table["compro"], model.decision_function(encoder.transform(new_table)))
    assert auc == pytest.approx(0.72, abs=0.03)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("seed", range(5))
def test_a_tanh_network_outperforms_logistic_regression_on_the_interaction(table, seed):
    data = prepare_splits(table, seed, target=generate_interaction_labels(table, seed))
    network = MLPClassifier(
        (8,), activation="tanh", solver="lbfgs", alpha=3, max_iter=80, random_state=seed
    ).fit(data.X_train, data.y_train)
    assert compute_test_auc(fit_logistic_regression(data), data) < 0.6
    assert compute_test_auc(network, data) > 0.78


def test_the_second_label_depends_on_its_seed(table):
    assert np.array_equal(
        generate_interaction_labels(table, 1), generate_interaction_labels(table, 1)
    )
    assert not np.array_equal(
        generate_interaction_labels(table, 1), generate_interaction_labels(table, 2)
    )
