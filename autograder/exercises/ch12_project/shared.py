"""Case generators, helpers and messages shared by the exercises of this chapter."""

import numpy as np

from autograder.declare import Array, Rng

LOG_SOFTMAX_FUNCTIONS = ["scipy.special.log_softmax", "scipy.special.logsumexp"]


def subtract_row_max(Z: Array) -> Array:
    return Z - Z.max(axis=1, keepdims=True)


def generate_labels(rng: Rng, row_count: int, class_count: int) -> Array:
    """Return varied labels without the last class, so they do not determine `class_count`."""
    return rng.permutation(np.arange(row_count) % (class_count - 1))
