import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from neurona.data.cleaning import load_clean_sales
from neurona.data.features import NUMERIC_COLUMNS, prepare_splits, split_row_indexes


@pytest.fixture(scope="module")
def table():
    return load_clean_sales()


def test_the_default_is_about_2250_and_750_rows_of_28_columns(table):
    data = prepare_splits(table)
    assert len(data.y_test) == pytest.approx(750, abs=50)
    assert data.X_train.shape == (3000 - len(data.y_test), 28)
    assert data.X_val.shape == (0, 28)
    assert data.X_test.dtype == data.y_test.dtype == np.float64
    assert_array_equal(data.y_test, table["compro"].iloc[data.test_rows])


def test_each_column_matches_its_name(table):
    data = prepare_splits(table, validation=0.2)
    train, val = table.iloc[data.train_rows], table.iloc[data.val_rows]
    for name, values in zip(data.columns, data.X_val.T, strict=True):
        if name in NUMERIC_COLUMNS:
            assert_allclose(values, (val[name] - train[name].mean()) / train[name].std(ddof=0))
        else:
            column, category = name.split("_")
            assert_array_equal(values, val[column] == category)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(seed=st.integers(0, 2**32 - 1), validation=st.floats(0.05, 0.9))
def test_customers_are_disjoint_and_validation_does_not_change_the_test_rows(
    table, seed, validation
):
    splits = split_row_indexes(table, seed, validation)
    assert_array_equal(np.sort(np.concatenate(splits)), np.arange(3000))
    customers = [table["cliente_id"].iloc[rows].nunique() for rows in splits]
    assert sum(customers) == 600
    assert customers[1] == pytest.approx(450 * validation, abs=1)
    assert_array_equal(splits[2], split_row_indexes(table, seed)[2])


def test_held_out_rows_do_not_affect_the_training_matrix(table):
    before = prepare_splits(table, validation=0.2)
    changed = table.copy()
    held_out = np.concatenate([before.val_rows, before.test_rows])
    changed.loc[held_out, "monto"] *= 100
    changed.loc[held_out, "ciudad"] = "Tacna"
    assert_array_equal(prepare_splits(changed, validation=0.2).X_train, before.X_train)


def test_a_tiny_table_still_has_all_28_columns(table):
    assert prepare_splits(table.head(4)).columns == prepare_splits(table).columns


def test_a_new_category_in_the_training_rows_gets_a_column(table):
    assert "ciudad_Tacna" in prepare_splits(table.replace({"ciudad": {"Lima": "Tacna"}})).columns


@pytest.mark.parametrize(
    ("rows", "options", "expected_message"),
    [
        (100, {"validation": 20}, "such as 0.2"),
        (100, {"target": "monto"}, "one of the inputs"),
        (100, {"target": np.zeros((100, 1))}, "one label per row"),
        (1, {}, "none to train on"),
    ],
)
def test_an_invalid_argument_raises_a_descriptive_error(table, rows, options, expected_message):
    with pytest.raises(ValueError, match=expected_message):
        prepare_splits(table.head(rows), **options)
