"""Shifting images and extracting their patches."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from neurona.images import extract_patches, shift_images

seeds = st.integers(0, 2**32 - 1)


@given(seeds, st.integers(0, 3))
def test_shift_equals_roll_of_padded_image(seed, margin):
    rng = np.random.default_rng(seed)
    images, shifts = rng.random((4, 2, 3)), rng.integers(-margin, margin + 1, (4, 2))
    expected = [
        np.roll(np.pad(image, margin), shift, axis=(0, 1))
        for image, shift in zip(images, shifts, strict=True)
    ]
    assert_array_equal(shift_images(images, shifts, margin), expected)


def test_shift_beyond_margin_is_rejected():
    with pytest.raises(ValueError, match="3 pixels exceeds margin=2"):
        shift_images(np.ones((1, 2, 2)), (0, -3))


@given(seeds, st.integers(1, 4))
def test_patches_are_copies_of_windows_in_row_major_order(seed, size):
    X = np.random.default_rng(seed).random((2, 4, 5))
    expected = [
        [image[i : i + size, j : j + size].ravel() for i, j in np.ndindex(5 - size, 6 - size)]
        for image in X
    ]
    patches = extract_patches(X, size)
    assert_array_equal(patches, expected)
    assert not np.shares_memory(patches, X)
