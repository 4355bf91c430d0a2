"""The operations that a tape can hold, each beside its vector-Jacobian product (chapter 13).

A vector-Jacobian product (VJP) takes `g`, the loss's gradient at the operation's output, and the
operation's inputs. It returns a list with one gradient per input. The binary VJPs here assume
inputs of equal shape. `neurona.autodiff` adds broadcasting, and the VJPs that are exercises.
"""

from collections.abc import Callable

import numpy as np

from neurona.arrays import Array
from neurona.neuron import sigmoid

Entry = tuple[str, str, list[str]]  # (name, operation, input_names)
Tape = list[Entry]
Values = dict[str, Array]  # an array for each node's name
Vjps = dict[str, Callable[..., list[Array]]]  # a VJP for each operation's name


def compute_softplus(Z: Array) -> Array:
    """log(1 + exp(Z)), entry by entry, without overflow."""
    return np.logaddexp(0, Z)


def compute_logsumexp(Z: Array) -> Array:
    """Z (n, k) -> the logarithm of each row's sum of exponentials, (n, 1), without overflow."""
    row_max = np.max(Z, axis=1, keepdims=True)
    return row_max + np.log(np.exp(Z - row_max).sum(axis=1, keepdims=True))


OPERATIONS: dict[str, Callable[..., Array]] = {
    "add": lambda a, b: a + b,
    "subtract": lambda a, b: a - b,
    "multiply": lambda a, b: a * b,
    "square": lambda a: a**2,
    "tanh": np.tanh,
    "softplus": compute_softplus,
    "row_sum": lambda A: np.sum(A, axis=1, keepdims=True),
    "mean": np.mean,
    "matmul": lambda A, B: A @ B,
    "logsumexp": compute_logsumexp,
}

VJPS: Vjps = {
    "add": lambda g, a, b: [g, g],
    "subtract": lambda g, a, b: [g, -g],
    "multiply": lambda g, a, b: [g * b, g * a],
    "square": lambda g, a: [g * 2 * a],
    "tanh": lambda g, a: [g * (1 - np.tanh(a) ** 2)],
    "softplus": lambda g, a: [g * sigmoid(a)],
    "row_sum": lambda g, A: [g * np.ones_like(A)],
    "mean": lambda g, A: [g * np.ones_like(A) / np.size(A)],
}
