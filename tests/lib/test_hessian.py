import autograd
import autograd.numpy as anp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.stats import ortho_group
from sklearn.linear_model import LinearRegression

from neurona.calculus import compute_mse_gradient, squared_error
from neurona.descent import record_descent_path
from neurona.fixtures.objectives import make_sine_map, make_sine_sum
from neurona.hessian import (
    classify_point,
    compute_max_learning_rate,
    compute_mse_hessian,
    condition_number,
    newton_step,
    numerical_hessian,
    numerical_jacobian,
)

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
rngs = st.integers(0, 2**32 - 1).map(np.random.default_rng)
sizes = st.integers(1, 5)
curvatures = st.lists(st.floats(0.01, 100), min_size=2, max_size=5)


def table(rng, n, d):
    return rng.normal(size=(n, d)), rng.normal(size=n), rng.normal(size=d)


def with_eigenvalues(rng, eigenvalues):
    turn = ortho_group.rvs(len(eigenvalues), random_state=rng)
    return turn @ np.diag(eigenvalues) @ turn.T


@given(rngs, sizes, sizes)
def test_numerical_jacobian_agrees_with_autograd(rng, m, d):
    A, b, x = table(rng, m, d)
    exact = autograd.jacobian(lambda v: anp.sin(A @ v + b))(x)
    assert_allclose(numerical_jacobian(make_sine_map(A, b), x, 1e-5), exact, atol=1e-8, strict=True)


@given(rngs, sizes, sizes)
def test_numerical_hessian_agrees_with_autograd(rng, m, d):
    A, b, w = table(rng, m, d)
    exact = autograd.hessian(lambda v: anp.sum(anp.sin(A @ v + b)))(w)
    assert_allclose(numerical_hessian(make_sine_sum(A, b), w, 1e-4), exact, atol=2e-6, strict=True)


@given(rngs, sizes, sizes)
def test_mse_hessian_agrees_with_autograd_and_finite_differences(rng, n, d):
    X, y, w = table(rng, n, d)
    H = compute_mse_hessian(X)
    exact = autograd.hessian(lambda v: anp.mean((X @ v - y) ** 2))(w)
    assert_allclose(H, exact, atol=1e-12, strict=True)
    assert_allclose(H, numerical_hessian(lambda v: squared_error(X, y, v), w, 0.1), atol=1e-10)
    assert_allclose(
        H, numerical_jacobian(lambda v: compute_mse_gradient(X, y, v), w, 0.1), atol=1e-11
    )


def test_integer_points_are_perturbed_and_not_modified():
    w = np.array([1, 2])
    w.flags.writeable = False
    assert_allclose(numerical_jacobian(lambda v: v**2, w, 0.01), [[2, 0], [0, 4]])
    assert_allclose(numerical_hessian(lambda v: v[0] ** 2 * v[1], w, 0.25), [[4, 2], [2, 0]])


@pytest.mark.parametrize(
    ("eigenvalues", "kind"),
    [
        ([0.1, 2, 30], "minimum"),
        ([-0.1, -2], "maximum"),
        ([-0.1, 2, 30], "saddle"),
        ([-1, 0, 2], "saddle"),
        ([1e-7, 2], "undecided"),
        ([-1e-7, 2], "undecided"),
        ([-3, -2, 0], "undecided"),
        ([0, 0], "undecided"),
    ],
)
@given(rngs)
def test_point_is_classified_in_any_rotation(eigenvalues, kind, rng):
    assert classify_point(with_eigenvalues(rng, eigenvalues), 1e-6) == kind


@given(rngs, curvatures)
def test_condition_number_is_numpys_whatever_the_signs(rng, eigenvalues):
    H = with_eigenvalues(rng, eigenvalues * rng.choice([-1, 1], len(eigenvalues)))
    assert condition_number(H) == pytest.approx(np.linalg.cond(H), rel=1e-9)


def test_zero_eigenvalue_makes_the_condition_number_infinite():
    units = np.arange(1.0, 8.0)
    assert condition_number(compute_mse_hessian(np.column_stack([units, units / 12]))) == np.inf
    assert condition_number(np.zeros((2, 2))) == np.inf


@given(rngs, curvatures)
def test_descent_converges_only_below_the_max_learning_rate(rng, eigenvalues):
    H, start = with_eigenvalues(rng, eigenvalues), rng.normal(size=len(eigenvalues))
    limit = compute_max_learning_rate(H)
    under, over = (
        record_descent_path(H.dot, start, share * limit, 600)[-1] for share in (0.98, 1.02)
    )
    assert np.linalg.norm(under) < np.linalg.norm(start) < np.linalg.norm(over)


@given(rngs, sizes)
def test_one_newton_step_from_anywhere_is_the_least_squares_fit(rng, d):
    X, y, w = table(rng, 30, d)
    fitted = LinearRegression(fit_intercept=False).fit(X, y).coef_
    landing = newton_step(w, compute_mse_gradient(X, y, w), compute_mse_hessian(X))
    assert_allclose(landing, fitted, atol=1e-11, strict=True)
