"""Input generators and the oracle loss shared by the exercises of chapter 7."""

import numpy as np

from autograder.declare import Array, Cases, Function, Rng, numbers


def generate_labels(rng: Rng, row_count: int) -> Array:
    """Return `row_count` binary labels with both classes, in unequal numbers."""
    return rng.permutation(np.arange(row_count) < (row_count - 1) // 2).astype(int)


def generate_neuron_cases(rng: Rng) -> Cases:
    for row_count, column_count in ((3, 2), (5, 3), (7, 4)):
        X, w = numbers(rng, row_count, column_count, size=2), numbers(rng, column_count, size=1)
        yield X, generate_labels(rng, row_count), w, float(numbers(rng, size=1))


def make_loss_function(X: Array, y: Array) -> Function:
    """Return the log-loss on `X` and `y` as a function of the weights, without the sigmoid."""
    return lambda w: np.mean(np.logaddexp(0, X @ w) - y * (X @ w))
