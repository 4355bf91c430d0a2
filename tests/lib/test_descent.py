import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.linalg import matrix_power, norm
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LinearRegression

from neurona.calculus import compute_mse_gradient
from neurona.descent import record_descent_path, record_momentum_path, run_until_convergence
from neurona.fixtures.objectives import make_quadratic_gradient

rngs = st.integers(0, 2**32 - 1).map(np.random.default_rng)
sizes, counts = st.integers(1, 5), st.integers(0, 12)


def bowl(rng, d):
    """A Hessian, the bottom, the gradient function and a start that cannot be written to."""
    B, (bottom, start) = rng.normal(size=(d, d)), rng.normal(size=(2, d))
    H = B.T @ B / norm(B) ** 2 + np.eye(d) / 2  # eigenvalues between 0.5 and 1.5
    start.flags.writeable = False
    return H, bottom, make_quadratic_gradient(H, -H @ bottom), start


@given(rngs, sizes, counts, st.floats(0, 1.3))
def test_descent_on_a_quadratic_follows_its_closed_form(rng, d, steps, learning_rate):
    H, bottom, gradient_at, start = bowl(rng, d)
    offsets = [
        matrix_power(np.eye(d) - learning_rate * H, k) @ (start - bottom) for k in range(steps + 1)
    ]
    path = record_descent_path(gradient_at, start, learning_rate, steps)
    assert_allclose(path, bottom + np.array(offsets), atol=1e-12, strict=True)


@given(rngs, sizes, counts, st.floats(0, 0.99))
def test_momentum_on_a_quadratic_follows_its_closed_form(rng, d, steps, beta):
    H, bottom, gradient_at, start = bowl(rng, d)
    one = np.eye(d)
    advance = np.block([[(1 + beta) * one - 0.3 * H, -beta * one], [one, 0 * one]])
    at_rest = np.tile(start - bottom, 2)
    offsets = [(matrix_power(advance, k) @ at_rest)[:d] for k in range(steps + 1)]
    path = record_momentum_path(gradient_at, start, 0.3, beta, steps)
    assert_allclose(path, bottom + np.array(offsets), atol=1e-11, strict=True)


@given(rngs, sizes, st.floats(1e-6, 10), st.integers(0, 40))
def test_descent_stops_at_convergence_or_max_steps(rng, d, tolerance, max_steps):
    _, _, gradient_at, start = bowl(rng, d)
    w, taken = run_until_convergence(gradient_at, start, 0.7, tolerance, max_steps)
    path = record_descent_path(gradient_at, start, 0.7, max_steps)
    assert_array_equal(w, path[taken])
    assert all(norm(gradient_at(earlier)) >= tolerance for earlier in path[:taken])
    assert taken == max_steps or norm(gradient_at(w)) < tolerance


def test_descent_finds_scikit_learns_fit_from_integer_weights():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(50, 3)), rng.normal(size=50)
    w, _ = run_until_convergence(
        lambda v: compute_mse_gradient(X, y, v), np.array([1, 2, 3]), 0.2, 1e-10, 999
    )
    assert w == pytest.approx(LinearRegression(fit_intercept=False).fit(X, y).coef_, abs=1e-9)


def test_overflow_is_not_reported_as_convergence():
    with np.errstate(all="ignore"):
        w, taken = run_until_convergence(lambda v: v, np.ones(2), 1e100, 0.1, 20)
    assert np.isnan(w).all() and taken == 20
