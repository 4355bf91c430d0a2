from copy import deepcopy

import autograd
import autograd.numpy as anp
import numpy as np
import pytest
from autograd.misc import flatten
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal, assert_equal
from scipy.special import softmax

from autograder.exercises.ch09_backprop.backward import backward as taught_backward
from autograder.exercises.ch09_backprop.output_delta import output_delta
from autograder.exercises.ch09_backprop.shared import generate_backward_inputs
from autograder.exercises.ch09_backprop.update_network_params import update_network_params
from neurona.backprop import backward, compute_gradients, iterate_descent
from neurona.mlp import (
    compute_network_loss,
    forward,
    initialize_network,
    predict,
    relu,
    tanh,
    tanh_derivative,
)

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
seeded = settings(derandomize=True, deadline=None, max_examples=40)
seeds = st.integers(0, 2**32 - 1)
widths = st.lists(st.integers(1, 5), min_size=1, max_size=5)
activations = st.sampled_from([tanh, relu])
TRACEABLE = {tanh: anp.tanh, relu: lambda Z: anp.maximum(Z, 0)}


def create_problem(seed, sizes, n):
    rng = np.random.default_rng(seed)
    params = [(W, rng.normal(0, 0.5, b.shape)) for W, b in initialize_network(sizes, seed + 1)]
    return params, rng.normal(size=(n, sizes[0])), rng.integers(0, 2, n)


def compute_reference_logits(params, A, activation):
    for W, b in params[:-1]:
        A = activation(anp.dot(A, W) + b)
    W, b = params[-1]
    return anp.dot(A, W) + b


def compute_reference_loss(params, X, y, activation):
    z = compute_reference_logits(params, X, activation)[:, 0]
    return anp.mean(anp.logaddexp(0, z) - y * z)


def assert_same_layers(actual, expected, atol=1e-12):
    for actual_layer, expected_layer in zip(actual, expected, strict=True):
        for a, b in zip(actual_layer, expected_layer, strict=True):
            assert_allclose(a, b, rtol=0, atol=atol, strict=True)


@seeded
@given(seeds, widths, st.integers(1, 9), activations)
def test_gradients_agree_with_autograd(seed, sizes, n, activation):
    params, X, y = create_problem(seed, [*sizes, 1], n)
    expected = autograd.grad(compute_reference_loss)(params, X, y, TRACEABLE[activation])
    assert_same_layers(compute_gradients(params, X, y, activation), expected)


@seeded
@given(seeds, widths, st.integers(1, 9), activations)
def test_gradients_agree_with_finite_differences(seed, sizes, n, activation):
    params, X, y = create_problem(seed, [*sizes, 1], n)
    point, unflatten = flatten(params)
    h = 1e-6  # rounding error near 1e-16 / h, and too short to be likely to cross a ReLU's corner

    def loss(point):
        return compute_network_loss(unflatten(point), X, y, activation)

    gradient = [(loss(point + e) - loss(point - e)) / (2 * h) for e in h * np.eye(len(point))]
    assert_same_layers(
        compute_gradients(params, X, y, activation), unflatten(np.array(gradient)), 1e-8
    )


def test_passes_support_a_softmax_output():
    params, X, _ = create_problem(0, [5, 4, 3], 7)
    Y = np.eye(3)[np.arange(7) % 3]

    def loss(params):
        Z = compute_reference_logits(params, X, anp.tanh)
        return anp.mean(anp.log(anp.exp(Z).sum(axis=1)) - (Y * Z).sum(axis=1))

    logits, cache = forward(params, X)
    grads = backward(params, cache, (softmax(logits, axis=1) - Y) / 7)
    assert_same_layers(grads, autograd.grad(loss)(params))


def test_passes_support_dropout():
    params, X, _ = create_problem(0, [5, 4, 4, 1], 7)
    keep = 0.7
    mask = (np.random.default_rng(0).random((7, 4)) < keep) / keep

    def apply_dropout(Z):
        return anp.tanh(Z) * mask

    logits, cache = forward(params, X, apply_dropout)
    grads = backward(
        params, cache, np.ones_like(logits), lambda A: tanh_derivative(A * keep) * mask
    )
    assert_same_layers(
        grads, autograd.grad(lambda p: compute_reference_logits(p, X, apply_dropout).sum())(params)
    )


def test_backward_does_not_modify_its_arguments():
    params, X, _ = create_problem(0, [5, 4, 3, 1], 7)
    logits, cache = forward(params, X)
    before = deepcopy((params, cache, logits))
    backward(params, cache, logits)
    assert_equal((params, cache, logits), before)


@pytest.mark.parametrize("activation", [tanh, relu])
def test_descent_yields_every_step_and_overwrites_none(activation):
    params, X, y = create_problem(0, [5, 4, 1], 7)
    path = [params, *iterate_descent(params, X, y, 0.3, 4, activation)]
    assert len(path) == 5
    for before, after in zip(path, path[1:], strict=False):
        gradient, _ = flatten(
            autograd.grad(compute_reference_loss)(before, X, y, TRACEABLE[activation])
        )
        assert_allclose(flatten(after)[0], flatten(before)[0] - 0.3 * gradient, atol=1e-12)


@pytest.mark.parametrize("activation", [tanh, relu])
def test_float32_survives_integer_labels_and_a_float64_rate(activation):
    _, X, y = create_problem(0, [5, 1], 7)
    X, params = X.astype(np.float32), initialize_network([5, 4, 3, 1], dtype=np.float32)
    *_, last = iterate_descent(params, X, y, np.float64(0.5), 2, activation)
    assert {array.dtype.name for layer in last for array in layer} == {"float32"}
    assert predict(last, X, activation).dtype == np.float32


def test_network_memorises_coin_flips():
    params, X, y = create_problem(0, [10, 16, 1], 60)
    *_, last = iterate_descent(params, X, y, 0.5, 1000)
    assert_array_equal(predict(last, X) > 0.5, y)


@seeded
@given(seeds, widths, st.integers(1, 4), st.integers(1, 9))
def test_backward_equals_the_version_that_chapter_9_teaches(seed, sizes, outputs, n):
    arguments = generate_backward_inputs(np.random.RandomState(seed), n, *sizes, outputs)
    assert_same_layers(backward(*arguments), taught_backward(*arguments))


def test_descent_takes_the_step_that_chapter_9_teaches():
    params, X, y = create_problem(0, [5, 4, 1], 7)
    logits, cache = forward(params, X)
    reference = update_network_params(params, cache, output_delta(logits, y), 0.3)
    assert_same_layers(next(iterate_descent(params, X, y, 0.3, 1)), reference)
