"""Assertions for the numerical claims in the prose of chapter 1."""

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from autograder.release.bundle import extract_bundle
from chapters import CHAPTERS, ROOT, load_release, load_source, run_lesson
from neurona.checking.verdict import evaluate_answer
from neurona.data.cleaning import clean_sales, load_clean_sales
from neurona.data.loading import load_sales
from neurona.data.synthetic import CATEGORIES
from neurona.display.vector_plots import create_unit_vector

NAME = "01-data"


@pytest.fixture
def run():
    return run_lesson(NAME)


def test_notebook_pipeline_matches_load_clean_sales(run):
    # The datetime resolution is ns or us, depending on the pandas version.
    dtypes = dict.fromkeys(["fecha", "fecha_ultima_compra"], "datetime64[ns]")
    assert_frame_equal(run.table.astype(dtypes), load_clean_sales())
    assert_frame_equal(run.raw, load_sales())


def test_bundle_excludes_cleaning_modules():
    bundle = extract_bundle(load_release(NAME, "en"))
    assert "neurona/data/loading.py" in bundle
    for path in ("neurona/data/cleaning.py", "neurona/data/parsing.py"):
        assert (ROOT / "lib" / path).is_file()  # a stale path would be absent from any bundle
        assert path not in bundle


def test_every_column_and_category_is_documented(run):
    lines = [line for cell in load_source(NAME)["cells"] for line in cell["source"].splitlines()]
    rows = [line.split("|")[1:3] for line in lines if line.startswith("| `")]
    for name in run.table:
        (description,) = (description for names, description in rows if f"`{name}`" in names)
        if name in ("segmento", "canal", "categoria"):
            assert all(category in description for category in CATEGORIES[name])


def test_most_customers_recur_on_distinct_dates(run):
    assert (run.table["cliente_id"].value_counts() >= 3).mean() > 0.5
    assert not run.table.duplicated(["cliente_id", "fecha"]).any()
    assert not (run.table["fecha_ultima_compra"] >= run.table["fecha"]).any()


def test_six_cities_have_many_unnormalized_variants(run):
    assert run.table["ciudad"].nunique() == 6 < len(run.city_counts) / 4
    assert (
        run.city_counts["Lima"]
        < 0.8 * (run.normalize_city_names(run.raw["ciudad"]) == "Lima").sum()
    )


def test_rows_4_and_10_are_duplicates(run):
    assert run.raw.loc[4].equals(run.raw.loc[10])


def test_coercion_loses_exactly_the_decimal_comma_amounts(run):
    assert run.is_unparsed.tolist() == run.raw["monto"].str.contains(",").tolist()
    assert run.raw["monto"].str.fullmatch(r"\d+[.,]\d\d").all()
    assert run.lost_fraction > 0.1
    assert run.coerced.sum() < 0.95 * run.table["monto"].sum()


def test_format_inference_swaps_day_and_month_without_nat(run):
    is_misparsed = run.inferred_dates != run.dates
    assert is_misparsed.sum() > 100 and run.inferred_dates.notna().all()
    assert (run.inferred_dates[is_misparsed].dt.day == run.dates[is_misparsed].dt.month).all()
    assert (run.inferred_dates[is_misparsed].dt.month == run.dates[is_misparsed].dt.day).all()
    assert run.dates.is_monotonic_increasing


@pytest.mark.parametrize(
    ("options", "expected_message"),
    [
        ({"format": "mixed"}, "is guessing"),
        ({"format": "mixed", "dayfirst": True}, "only a preference"),
        ({}, "from the first cell"),
        ({"dayfirst": True}, "from the first cell"),
    ],
)
def test_format_inference_is_diagnosed_on_installed_pandas(options, expected_message):
    def infer_dates(dates):
        return pd.to_datetime(dates, errors="coerce", **options)

    assert (
        expected_message
        in evaluate_answer(infer_dates, CHAPTERS[NAME].visible["parse_dates"]).message["en"]
    )


def test_unrated_quotes_have_lower_sale_rate_and_mostly_no_prior_purchase(run):
    assert run.sale_rate_by_rating.index[0] == ""  # the bar drawn in red
    assert run.sale_rate_by_rating[""] < run.sale_rate_by_rating["3"] - 0.05
    unrated = run.table["sin_satisfaccion"] == 1
    assert run.table["sin_compra_previa"][unrated].mean() > 0.5
    assert run.table["compro"][~unrated].mean() > run.table["compro"].mean()


def test_row_counts_match_cleaning_report(run):
    steps = clean_sales(run.raw)[1].steps
    assert run.unparsed_count == 0
    assert len(run.raw) - run.duplicate_count == len(run.table)
    assert run.duplicate_count == len(steps["duplicates"].dropped)
    assert run.normalized_city_count == len(steps["categories"].repaired)


def test_dot_product_decreases_with_angle_and_is_zero_at_90_degrees(run):
    dot_products = run.vector_a @ (2 * create_unit_vector(np.arange(181)))
    assert (np.diff(dot_products) < 0).all() and dot_products[-1] < 0
    assert dot_products[90] == pytest.approx(0, abs=1e-12)


def test_minimarkets_lead_in_sale_count_and_wholesalers_in_sale_rate(run):
    segments, quote_counts = run.contingency_table.index, run.contingency_table.sum(axis="columns")
    assert segments[run.counts[:, 1].argmax()] == "Minimarket"
    assert quote_counts["Minimarket"] > quote_counts["Mayorista"]
    assert segments[run.proportions[:, 1].argmax()] == "Mayorista"
    assert segments[run.proportions[:, 1].argmin()] == "Bodega"


def test_column_minus_vector_broadcasts_with_residuals_on_diagonal(run):
    assert run.differences.shape == (3, 3)
    assert abs(np.diag(run.differences)).tolist() == [1, 2, 3]
    assert run.compute_mae(run.predicted, run.actual) == 2


def test_unit_price_model_more_than_halves_mae(run):
    assert run.unit_price_mae < run.baseline_mae / 2
