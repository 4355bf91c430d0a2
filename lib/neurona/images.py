"""Batches of single-channel images, (n, height, width): shifting them and extracting patches."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from neurona.arrays import Array


def shift_images(images: Array, shifts: ArrayLike, margin: int = 2) -> Array:
    """Add `margin` blank pixels on each side of the images, then move each by its shift.

    `shifts` holds (down, right) in pixels: (n, 2), or one pair for all. No pixel is cropped.
    """
    n, height, width = images.shape
    shifts = np.broadcast_to(shifts, (n, 2))
    if (max_shift := np.abs(shifts).max(initial=0)) > margin:
        raise ValueError(f"a shift of {max_shift} pixels exceeds margin={margin}")
    shifted = np.zeros((n, height + 2 * margin, width + 2 * margin))
    for index, (top, left) in enumerate(shifts + margin):
        shifted[index, top : top + height, left : left + width] = images[index]
    return shifted


def extract_patches(X: Array, size: int) -> Array:
    """Every size × size window, flattened: X (n, height, width) -> (n, positions, size²).

    Positions are in row-major order, with stride 1 and no padding. This is known as im2col.
    """
    windows = sliding_window_view(X, (size, size), axis=(1, 2))
    n, rows, columns = windows.shape[:3]
    return windows.copy().reshape(n, rows * columns, size * size)
