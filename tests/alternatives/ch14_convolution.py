"""Correct solutions to chapter 14, implemented differently from the references."""

import numpy as np


def compute_output_size(input_size, kernel_size, padding, stride):
    return len(range(-padding, input_size + padding - kernel_size + 1, stride))


def convolve_image(image, kernel):
    rows, columns = np.array(image.shape) - len(kernel) + 1
    return sum(
        weight * image[u : u + rows, v : v + columns] for (u, v), weight in np.ndenumerate(kernel)
    )


def iterate_connections(output_shape, k, image_shape, padding, stride):
    """Yield the (output, weight, pixel) indices of each product that reads a real pixel."""
    for n, f, i, j, u, v in np.ndindex(*output_shape, k, k):
        row, column = i * stride + u - padding, j * stride + v - padding
        if 0 <= row < image_shape[0] and 0 <= column < image_shape[1]:
            yield (n, f, i, j), (f, u, v), (n, row, column)


def apply_convolution(X, K, b, padding, stride):
    k = K.shape[1]
    map_shape = [compute_output_size(length, k, padding, stride) for length in X.shape[1:]]
    Z = np.tile(b[:, None, None], (len(X), 1, *map_shape))
    for output, weight, pixel in iterate_connections(Z.shape, k, X.shape[1:], padding, stride):
        Z[output] += K[weight] * X[pixel]
    return Z


def apply_max_pooling(A, size):
    n, filter_count, height, width = A.shape
    cropped = A[:, :, : height - height % size, : width - width % size]
    return cropped.reshape(n, filter_count, height // size, size, -1, size).max(axis=(3, 5))


def compute_kernel_gradients(X, delta, k, padding, stride):
    dK = np.zeros((delta.shape[1], k, k))
    for output, weight, pixel in iterate_connections(delta.shape, k, X.shape[1:], padding, stride):
        dK[weight] += delta[output] * X[pixel]
    return [dK, np.einsum("nfij->f", delta)]


def compute_input_gradient(K, delta, image_shape, padding, stride):
    dX, k = np.zeros((len(delta), *image_shape)), K.shape[1]
    for output, weight, pixel in iterate_connections(delta.shape, k, image_shape, padding, stride):
        dX[pixel] += delta[output] * K[weight]
    return dX


def backpropagate_pooling(A, delta, size):
    dA = np.zeros_like(A)
    for (n, f, i, j), gradient in np.ndenumerate(delta):
        indices = [(n, f, i * size + u, j * size + v) for u, v in np.ndindex(size, size)]
        dA[max(indices, key=A.__getitem__)] = gradient
    return dA


def train_detector(X, y, X_test, kernel, learning_rate, steps):
    K, b = kernel[None].copy(), np.zeros(1)

    def compute_maps(images):
        return np.array([[convolve_image(image, K[0]) + b] for image in images])

    for _ in range(steps):
        Z = compute_maps(X)
        logits = Z.max(axis=(1, 2, 3), keepdims=True)
        errors = 1 / (1 + np.exp(-logits)) - y.reshape(logits.shape)
        delta = (logits == Z) * errors / len(y)
        K[0] -= learning_rate * np.einsum(
            "nijuv,nij->uv",
            np.lib.stride_tricks.sliding_window_view(X, kernel.shape, axis=(1, 2)),
            delta[:, 0],
        )
        b -= learning_rate * delta.sum()
    return list(1 / (1 + np.exp(-compute_maps(X_test).max(axis=(1, 2, 3)))))
