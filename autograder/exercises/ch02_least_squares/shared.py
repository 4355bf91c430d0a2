"""Input generators, helpers and messages shared by the exercises of this chapter."""

from collections.abc import Sequence

import numpy as np

from autograder.declare import Array, Rng, Text, numbers

ONES_LAST = Text(
    en="The ones are in the last column. They go first, so that `w[0]` is the intercept.",
    es="Los unos quedaron en la última columna. Van primero, para que `w[0]` sea el intercepto.",
)


def generate_scaled_columns(rng: Rng, row_count: int, scales: Sequence[float]) -> Array:
    return np.round((numbers(rng, row_count, len(scales)) + 4) * scales, 6)


def generate_symmetric_matrix(rng: Rng, eigenvalues: Sequence[float]) -> Array:
    """Return a matrix rounded to 1 decimal, with about `eigenvalues` and random eigenvectors."""
    Q = np.linalg.qr(rng.normal(size=(len(eigenvalues),) * 2))[0]
    upper_triangle = np.triu(np.round(Q * eigenvalues @ Q.T, 1))
    return upper_triangle + np.triu(upper_triangle, 1).T


def append_ones_column(X: Array) -> Array:
    return np.column_stack([X, np.ones(len(X))])


def prepend_zeros_column(X: Array) -> Array:
    return np.column_stack([np.zeros(len(X)), X])
