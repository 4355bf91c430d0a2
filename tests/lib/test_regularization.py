import autograd
import autograd.numpy as anp
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_equal
from sklearn.linear_model import LogisticRegression

from neurona.regularization import dropout, dropout_gradients, penalized_gradients, penalized_loss

seeded = settings(derandomize=True, deadline=None, max_examples=25)
widths = st.integers(1, 5)


def create_problem(sizes, rows=7, dtype=float):
    rng = np.random.default_rng(sizes)
    shapes = zip(sizes, sizes[1:], strict=False)
    params = [
        (rng.normal(size=s).astype(dtype), rng.normal(size=s[1]).astype(dtype)) for s in shapes
    ]
    return params, rng.normal(size=(rows, sizes[0])).astype(dtype), np.arange(rows, dtype=dtype) % 2


def independent_loss(params, X, y, alpha=0.0, mask=1.0):
    for W, b in params[:-1]:
        X = anp.tanh(X @ W + b) * mask
    z = (X @ params[-1][0] + params[-1][1])[:, 0]
    penalty = sum(anp.dot(W.ravel(), W.ravel()) for W, _ in params)
    return anp.mean(anp.logaddexp(0, z) - y * z) + alpha * penalty / 2


def flat(params):
    return np.concatenate([array.ravel() for layer in params for array in layer])


@seeded
@given(st.lists(widths, min_size=1, max_size=4), st.floats(0, 2))
def test_penalised_loss_and_its_gradient_match_autograd(sizes, alpha):
    case = *create_problem([*sizes, 1]), alpha
    loss, grads = autograd.value_and_grad(independent_loss)(*case)
    assert penalized_loss(*case) == pytest.approx(loss)
    assert_allclose(flat(penalized_gradients(*case)), flat(grads), atol=1e-12)


@pytest.mark.parametrize("alpha", [0.1, 1, 10])
def test_scikit_learns_logistic_regression_is_the_minimum_for_its_alpha_over_n(alpha):
    _, X, y = create_problem([3, 1], rows=41)
    model = LogisticRegression(alpha=alpha, solver="newton-cholesky", tol=1e-12).fit(X, y)
    grads = penalized_gradients([(model.coef_.T, model.intercept_)], X, y, alpha / len(y))
    assert_allclose(flat(grads), 0, atol=1e-9)


@seeded
@given(widths, widths, st.floats(0, 0.9))
def test_dropout_gradient_matches_autograd(inputs, units, drop_rate):
    params, X, y = create_problem([inputs, units, 1])
    keep_mask = np.random.default_rng(0).random((len(y), units)) >= drop_rate
    expected = autograd.grad(independent_loss)(params, X, y, mask=keep_mask / (1 - drop_rate))
    assert_allclose(
        flat(dropout_gradients(params, X, y, keep_mask, drop_rate)), flat(expected), atol=1e-12
    )


def test_dropout_keeps_the_average_and_is_off_outside_training():
    A = np.tile([0.6, -0.3], (4, 1))
    keep_mask = np.arange(4)[:, None] != [0, 2]  # each unit is apply_dropout in one row of the four
    apply_dropout = dropout(A, keep_mask, 0.25, training=True)
    assert_allclose(apply_dropout.mean(axis=0), [0.6, -0.3])
    assert_equal(apply_dropout != 0, keep_mask)
    assert_equal(dropout(A, keep_mask, 0.25, training=False), A)


def test_float32_stays_float32():
    params, X, y = create_problem([3, 4, 1], dtype=np.float32)
    keep_mask = np.ones((len(y), 4), bool)
    assert flat(penalized_gradients(params, X, y, 0.1)).dtype == np.float32
    assert flat(dropout_gradients(params, X, y, keep_mask, 0.2)).dtype == np.float32
