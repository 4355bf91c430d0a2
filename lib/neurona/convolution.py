"""Convolution, max pooling, their backward passes, and a small CNN made of them (chapter 14).

Images X are (n, height, width), kernels K are (filters, k, k), and feature maps are
(n, filters, rows, columns). As in deep learning libraries, the kernel is not flipped.
"""

from collections.abc import Iterator

import numpy as np

from neurona.arrays import Array
from neurona.mlp import Params, relu, relu_derivative
from neurona.multiclass import softmax


def compute_output_size(input_size: int, kernel_size: int, padding: int, stride: int) -> int:
    """The number of window positions along one axis."""
    if kernel_size < 1 or stride < 1 or padding < 0 or kernel_size > input_size + 2 * padding:
        raise ValueError(f"no window fits: {input_size=}, {kernel_size=}, {padding=}, {stride=}")
    return (input_size + 2 * padding - kernel_size) // stride + 1


def iterate_windows(
    rows: int, columns: int, size: int, stride: int
) -> Iterator[tuple[int, int, tuple[slice, slice]]]:
    """Yield each output position i, j with the slices of the input window that it reads."""
    for i, j in np.ndindex(rows, columns):
        top, left = i * stride, j * stride
        yield i, j, (slice(top, top + size), slice(left, left + size))


def pad_images(X: Array, padding: int) -> Array:
    """X (n, height, width) with `padding` zeros on all four sides of each image."""
    return np.pad(X, ((0, 0), (padding, padding), (padding, padding)))


def apply_convolution(X: Array, K: Array, b: Array, padding: int = 0, stride: int = 1) -> Array:
    """X (n, height, width), K (filters, k, k), b (filters,) -> Z (n, filters, rows, columns)."""
    (n, height, width), (filter_count, k, _) = X.shape, K.shape
    rows = compute_output_size(height, k, padding, stride)
    columns = compute_output_size(width, k, padding, stride)
    padded, W = pad_images(X, padding), K.reshape(filter_count, k * k).T
    Z = np.zeros((n, filter_count, rows, columns))
    for i, j, window in iterate_windows(rows, columns, k, stride):
        # One fully connected layer, with the same W and b at every position.
        Z[:, :, i, j] = padded[:, *window].reshape(n, k * k) @ W + b
    return Z


def compute_kernel_gradients(
    X: Array, delta: Array, kernel_size: int, padding: int = 0, stride: int = 1
) -> tuple[Array, Array]:
    """The loss's gradient at Z, delta (n, filters, rows, columns) -> dK and db."""
    n, filter_count, rows, columns = delta.shape
    padded = pad_images(X, padding)
    dK = np.zeros((filter_count, kernel_size**2))
    for i, j, window in iterate_windows(rows, columns, kernel_size, stride):
        dK += delta[:, :, i, j].T @ padded[:, *window].reshape(n, kernel_size**2)
    return dK.reshape(filter_count, kernel_size, kernel_size), delta.sum(axis=(0, 2, 3))


def compute_input_gradient(
    K: Array, delta: Array, image_shape: tuple[int, int], padding: int = 0, stride: int = 1
) -> Array:
    """The loss's gradient at Z, delta (n, filters, rows, columns) -> dX (n, height, width)."""
    (n, filter_count, rows, columns), (height, width), k = delta.shape, image_shape, K.shape[1]
    d_padded = np.zeros((n, height + 2 * padding, width + 2 * padding))
    for i, j, window in iterate_windows(rows, columns, k, stride):
        d_window = delta[:, :, i, j] @ K.reshape(filter_count, k * k)
        d_padded[:, *window] += d_window.reshape(n, k, k)
    return d_padded[:, padding : padding + height, padding : padding + width]


def apply_max_pooling(A: Array, size: int) -> Array:
    """A (n, filters, height, width) -> (n, filters, height // size, width // size)."""
    n, filter_count, height, width = A.shape
    rows, columns = (compute_output_size(length, size, 0, size) for length in (height, width))
    P = np.zeros((n, filter_count, rows, columns))
    for i, j, window in iterate_windows(rows, columns, size, size):
        P[:, :, i, j] = A[:, :, *window].max(axis=(2, 3))
    return P


def backpropagate_pooling(A: Array, delta: Array, size: int) -> Array:
    """The loss's gradient at the pooled maps, delta -> dA, in the shape of A.

    Each window's gradient goes to its maximum; in a tie, to the first in row-major order.
    """
    n, filter_count, rows, columns = delta.shape
    dA = np.zeros(A.shape)
    for i, j, window in iterate_windows(rows, columns, size, size):
        max_index = A[:, :, *window].reshape(n, filter_count, size * size).argmax(axis=2)
        d_window = np.eye(size * size)[max_index] * delta[:, :, i, j, None]
        dA[:, :, *window] = d_window.reshape(n, filter_count, size, size)
    return dA


def initialize_cnn(filter_count: int, kernel_size: int, class_count: int, seed: int = 0) -> Params:
    """[(K, b), (W, c)]: He initialisation for the kernels, and Xavier for the output layer."""
    rng = np.random.RandomState(seed)
    K = rng.normal(size=(filter_count, kernel_size, kernel_size)) * np.sqrt(2) / kernel_size
    W = rng.normal(size=(filter_count, class_count)) / np.sqrt(filter_count)
    return [(K, np.zeros(filter_count)), (W, np.zeros(class_count))]


def forward_cnn(params: Params, X: Array) -> tuple[Array, Array, Array]:
    """Convolution, ReLU, global max pooling and a fully connected layer, on square images.

    X (n, size, size) -> the logits (n, classes), the feature maps A and the pooled features.
    """
    if X.shape[1] != X.shape[2]:
        raise ValueError(f"X must hold square images, not shape {X.shape}")
    (K, b), (W, c) = params
    A = relu(apply_convolution(X, K, b))
    features = apply_max_pooling(A, A.shape[2])[:, :, 0, 0]
    return features @ W + c, A, features


def compute_cnn_gradients(params: Params, X: Array, y: Array) -> Params:
    """The mean cross-entropy's gradient on X (n, size, size), y (n,): [(dK, db), (dW, dc)]."""
    (K, _), (W, c) = params
    logits, A, features = forward_cnn(params, X)
    delta = (softmax(logits) - np.eye(len(c))[y]) / len(y)
    dA = backpropagate_pooling(A, (delta @ W.T)[:, :, None, None], A.shape[2])
    dZ = dA * relu_derivative(A)
    return [compute_kernel_gradients(X, dZ, K.shape[1]), (features.T @ delta, delta.sum(axis=0))]
