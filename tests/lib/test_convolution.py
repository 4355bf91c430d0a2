"""Convolution and pooling against scipy, adjoint identities and finite differences."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.signal import correlate2d
from scipy.special import log_softmax

from neurona import convolution
from neurona.calculus import numerical_gradient
from neurona.flattening import flatten, unflatten
from neurona.images import shift_images

seeds = st.integers(0, 2**32 - 1)


@st.composite
def generate_layers(draw):
    """(X, K, b, padding, stride), where the kernel fits the padded image."""
    rng = np.random.default_rng(draw(seeds))
    k, padding, stride = (draw(st.integers(low, high)) for low, high in ((1, 4), (0, 2), (1, 3)))
    height, width = (draw(st.integers(max(1, k - 2 * padding), 7)) for _ in range(2))
    n, filter_count = draw(st.integers(1, 3)), draw(st.integers(1, 3))
    X, K = rng.normal(size=(n, height, width)), rng.normal(size=(filter_count, k, k))
    return X, K, rng.normal(size=filter_count), padding, stride


@given(generate_layers())
def test_convolution_matches_scipy_correlation(layer):
    X, K, b, padding, stride = layer
    expected = [
        [correlate2d(np.pad(image, padding), kernel, "valid")[::stride, ::stride] for kernel in K]
        for image in X
    ]
    assert_allclose(convolution.apply_convolution(*layer), expected + b[:, None, None], atol=1e-12)


@given(generate_layers(), seeds)
def test_gradients_give_exact_change_of_linear_loss(layer, seed):
    X, K, b, padding, stride = layer
    rng, Z = np.random.default_rng(seed), convolution.apply_convolution(*layer)
    delta, X_step, K_step, b_step = (rng.normal(size=array.shape) for array in (Z, X, K, b))
    dK, db = convolution.compute_kernel_gradients(X, delta, K.shape[1], padding, stride)
    dX = convolution.compute_input_gradient(K, delta, X.shape[1:], padding, stride)
    assert (dX.shape, dK.shape, db.shape) == (X.shape, K.shape, b.shape)
    for inputs, expected in (
        ((X + X_step, K, b), np.sum(dX * X_step)),
        ((X, K + K_step, b), np.sum(dK * K_step)),
        ((X, K, b + b_step), np.sum(db * b_step)),
    ):
        change = np.sum(delta * (convolution.apply_convolution(*inputs, padding, stride) - Z))
        assert change == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("sizes", [(2, 3, 0, 1), (5, 0, 0, 1), (5, 3, -1, 1), (5, 3, 0, 0)])
def test_invalid_geometry_is_rejected(sizes):
    with pytest.raises(ValueError, match="kernel_size="):
        convolution.compute_output_size(*sizes)


@given(seeds, st.integers(1, 3), st.integers(3, 7), st.integers(3, 7))
def test_pooling_matches_maximum_over_reshaped_blocks(seed, size, height, width):
    A = np.random.default_rng(seed).normal(size=(2, 3, height, width))
    rows, columns = height // size, width // size
    blocks = A[:, :, : rows * size, : columns * size].reshape(2, 3, rows, size, columns, size)
    assert_array_equal(convolution.apply_max_pooling(A, size), blocks.max(axis=(3, 5)))


@given(seeds, st.integers(1, 3))
def test_pooling_gradient_matches_finite_differences(seed, size):
    rng, shape = np.random.default_rng(seed), (1, 2, 3, 5)
    A = rng.permutation(30).reshape(shape).astype(float)
    delta = rng.normal(size=convolution.apply_max_pooling(A, size).shape)

    def compute_loss(entries):
        return np.sum(delta * convolution.apply_max_pooling(entries.reshape(shape), size))

    expected = numerical_gradient(compute_loss, A.ravel(), 0.1).reshape(shape)
    assert_allclose(convolution.backpropagate_pooling(A, delta, size), expected, atol=1e-10)


def test_tie_sends_gradient_to_first_maximum():
    dA = convolution.backpropagate_pooling(
        np.array([[[[0, 3], [3, 3]]]]), np.full((1,) * 4, 0.5), 2
    )
    assert dA.tolist() == [[[[0, 0.5], [0, 0]]]]


@pytest.mark.parametrize("seed", range(5))
def test_cnn_gradient_matches_finite_differences(seed):
    rng, params = np.random.default_rng(seed), convolution.initialize_cnn(2, 3, 4, seed)
    X, y = rng.normal(size=(5, 6, 6)), rng.integers(4, size=5)

    def compute_loss(w):
        logits, _, _ = convolution.forward_cnn(unflatten(w, params), X)
        return -log_softmax(logits, axis=1)[np.arange(5), y].mean()

    expected = numerical_gradient(compute_loss, flatten(params), 1e-6)
    assert_allclose(flatten(convolution.compute_cnn_gradients(params, X, y)), expected, atol=1e-7)


@given(seeds, st.integers(-2, 2), st.integers(-2, 2))
def test_cnn_is_invariant_to_shifts_away_from_border(seed, down, right):
    images = np.random.default_rng(seed).random((2, 3, 3))
    params = convolution.initialize_cnn(3, 3, 4, seed)
    expected, actual = (
        convolution.forward_cnn(params, shift_images(images, shift, margin=4))[0]
        for shift in ((0, 0), (down, right))
    )
    assert_allclose(actual, expected, atol=1e-12)


def test_cnn_rejects_non_square_images():
    with pytest.raises(ValueError, match=r"square images, not shape \(1, 5, 6\)"):
        convolution.forward_cnn(convolution.initialize_cnn(2, 3, 4), np.zeros((1, 5, 6)))
