import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics, preprocessing
from sklearn.linear_model import LinearRegression

from neurona.least_squares import add_intercept, mean_squared_error, normal_equations, standardize

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@st.composite
def tables(draw):
    """Columns (n, d) with unequal means and scales, and a target (n,)."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    rows, count = draw(st.integers(12, 60)), draw(st.integers(1, 5))
    columns = rng.normal(rng.uniform(-3, 3, count), size=(rows, count))
    return columns * 10 ** rng.uniform(-1, 2, count), rng.normal(5, 2, rows)


def test_flat_array_is_one_column():
    flat = np.array([3, 7])
    assert_array_equal(add_intercept(flat), np.array([[1.0, 3], [1, 7]]), strict=True)
    assert_array_equal(standardize(flat), np.array([-1.0, 1]), strict=True)


def test_points_on_a_line_give_that_line():
    x = np.array([0, 1, 4])
    assert_allclose(normal_equations(add_intercept(x), 5 - 2 * x), [5, -2])


@given(tables())
def test_columns_are_prepared_as_scikit_learn_does_and_left_unchanged(table):
    columns, original = table[0], table[0].copy()
    assert_array_equal(add_intercept(columns), preprocessing.add_dummy_feature(original))
    assert_allclose(standardize(columns), preprocessing.scale(original), atol=1e-12, strict=True)
    assert_array_equal(columns, original)


@given(tables())
def test_weights_and_their_error_are_those_of_scikit_learn(table):
    columns, y = table
    model, X = LinearRegression().fit(columns, y), add_intercept(columns)
    w = normal_equations(X, y)
    assert_allclose(w, [model.intercept_, *model.coef_], rtol=1e-8, atol=1e-10)
    expected = metrics.mean_squared_error(y, model.predict(columns))
    assert mean_squared_error(y, X @ w) == pytest.approx(expected, rel=1e-10)


@given(tables())
def test_standardising_keeps_the_predictions_and_makes_the_intercept_the_mean(table):
    columns, y = table
    raw, scaled = add_intercept(columns), add_intercept(standardize(columns))
    w = normal_equations(scaled, y)
    assert_allclose(scaled @ w, raw @ normal_equations(raw, y), atol=1e-9)
    assert w[0] == pytest.approx(y.mean())
