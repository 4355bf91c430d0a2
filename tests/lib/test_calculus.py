import autograd.numpy as anp
import numpy as np
import pytest
from autograd import grad
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error

from autograder.oracles import finite_differences
from neurona.calculus import compute_mse_gradient, numerical_gradient, squared_error
from neurona.fixtures.objectives import make_sine_sum

rngs = st.integers(0, 2**32 - 1).map(np.random.default_rng)
sizes = st.integers(1, 6)


def table(rng, n, d):
    return rng.normal(size=(n, d)), rng.normal(size=n), rng.normal(size=d)


@given(rngs, sizes, sizes)
def test_error_is_scikit_learns(rng, n, d):
    X, y, w = table(rng, n, d)
    assert squared_error(X, y, w) == pytest.approx(mean_squared_error(y, X @ w), rel=1e-12)


@given(rngs, sizes, sizes)
def test_mse_gradient_agrees_with_autograd_and_finite_differences(rng, n, d):
    X, y, w = table(rng, n, d)
    ours = compute_mse_gradient(X, y, w)
    assert_allclose(ours, grad(lambda v: anp.mean((X @ v - y) ** 2))(w), atol=1e-12, strict=True)
    assert_allclose(ours, finite_differences(lambda v: squared_error(X, y, v), w), atol=1e-9)


@given(rngs, sizes)
def test_gradient_vanishes_at_the_least_squares_fit(rng, d):
    X, y, _ = table(rng, 30, d)
    fitted = LinearRegression(fit_intercept=False).fit(X, y).coef_
    assert_allclose(compute_mse_gradient(X, y, fitted), 0, atol=1e-12)


@given(rngs, sizes, sizes)
def test_numerical_gradient_agrees_with_autograd(rng, m, d):
    A, b, w = table(rng, m, d)
    exact = grad(lambda v: anp.sum(anp.sin(A @ v + b)))(w)
    assert_allclose(numerical_gradient(make_sine_sum(A, b), w, 1e-5), exact, atol=1e-8, strict=True)


def test_central_difference_errs_by_h_squared_and_accepts_integers():
    w = np.array([1, 2])
    assert_allclose(numerical_gradient(lambda v: np.sum(v**3), w, 0.1), [3.01, 12.01])
    assert_array_equal(w, [1, 2])
