"""Input generators, an oracle's forward pass and messages shared by the exercises of chapter 14."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from autograder.declare import Array, Rng, Text, numbers


class Layer(NamedTuple):
    """The inputs of a convolutional layer, and a gradient `delta` at its output."""

    X: Array
    K: Array
    b: Array
    padding: int
    stride: int
    delta: Array


def convolve_by_einsum(X: Array, K: Array, padding: int, stride: int) -> Array:
    """The convolution without its bias. It shares no code with the references."""
    n, height, width = X.shape
    padded = np.zeros((n, height + 2 * padding, width + 2 * padding))
    padded[:, padding : padding + height, padding : padding + width] = X
    windows = sliding_window_view(padded, K.shape[1:], axis=(1, 2))[:, ::stride, ::stride]
    return np.einsum("nijuv,fuv->nfij", windows, K)


def generate_layers(rng: Rng) -> Iterator[Layer]:
    """Windows overlap in the first two layers. In the last, the stride leaves pixels unread."""
    for image_shape, filter_count, kernel_size, padding, stride in (
        ((1, 3, 4), 2, 2, 0, 1),
        ((2, 3, 5), 4, 3, 1, 2),
        ((3, 2, 5), 2, 2, 2, 3),
    ):
        X = numbers(rng, *image_shape, size=1)
        K = numbers(rng, filter_count, kernel_size, kernel_size, size=1)
        delta = numbers(rng, *convolve_by_einsum(X, K, padding, stride).shape, size=1)
        yield Layer(X, K, numbers(rng, filter_count, size=1), padding, stride, delta)


def split_windows(A: Array, size: int) -> Array:
    """A (n, filters, height, width) -> its pooling windows, (n, filters, rows, columns, size²)."""
    windows = sliding_window_view(A, (size, size), axis=(2, 3))[:, :, ::size, ::size]
    return windows.reshape(*windows.shape[:4], size * size)


OFF_BY_ONE_MESSAGE = Text(
    en="The output is one row and one column short. The window's starting position counts too, so "
    "add 1 to the number of moves.",
    es="A la salida le faltan una fila y una columna. La posición inicial de la ventana también "
    "cuenta: suma 1 al número de avances.",
)
FLIPPED_KERNEL_MESSAGE = Text(
    en="The kernel is flipped, as in signal processing. Here its top left weight goes with the "
    "window's top left pixel.",
    es="El kernel está volteado, como en procesamiento de señales. Aquí su peso de arriba a la "
    "izquierda va con el píxel de arriba a la izquierda de la ventana.",
)
IGNORED_STRIDE_MESSAGE = Text(
    en="Your windows move one pixel at a time. The window of output `(i, j)` starts at row `i * "
    "stride` and column `j * stride`.",
    es="Tus ventanas avanzan de píxel en píxel. La ventana de la salida `(i, j)` empieza en la "
    "fila `i * stride` y la columna `j * stride`.",
)
