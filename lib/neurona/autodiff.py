"""Reverse-mode automatic differentiation: run a tape forward, then backward (chapter 13)."""

from collections.abc import Callable, Iterable

import numpy as np

from neurona.arrays import Array
from neurona.multiclass import softmax
from neurona.operations import OPERATIONS, VJPS, Tape, Values, Vjps


def run_tape(tape: Tape, inputs: Values) -> Values:
    """The forward pass: return the value of every node, including `inputs`."""
    values = dict(inputs)
    for name, operation, input_names in tape:
        arguments = [values[input_name] for input_name in input_names]
        values[name] = OPERATIONS[operation](*arguments)
    return values


def compute_matmul_vjp(g: Array, A: Array, B: Array) -> list[Array]:
    """The gradient g (n, m) at A @ B -> the gradients at A (n, k) and B (k, m)."""
    return [g @ B.T, A.T @ g]


def compute_logsumexp_vjp(g: Array, Z: Array) -> list[Array]:
    """The gradient g (n, 1) at each row's log-sum-exp -> the gradient at Z (n, k)."""
    return [g * softmax(Z)]


def sum_to_shape(g: Array, shape: tuple[int, ...]) -> Array:
    """Sum `g` over the axes along which an array of `shape` was broadcast."""
    while np.ndim(g) > len(shape):
        g = g.sum(axis=0)
    for axis, length in enumerate(shape):
        if length == 1:
            g = g.sum(axis=axis, keepdims=True)
    return g


ALL_VJPS: Vjps = VJPS | {"matmul": compute_matmul_vjp, "logsumexp": compute_logsumexp_vjp}


def run_backward(tape: Tape, values: Values, vjps: Vjps = ALL_VJPS) -> Values:
    """The backward pass: return the gradient of the tape's last node, a scalar, at every node."""
    output_name = tape[-1][0]
    if shape := np.shape(values[output_name]):
        raise ValueError(f"The last node of tape must be a scalar, but has shape {shape}.")
    grads = {name: np.zeros(np.shape(value)) for name, value in values.items()}
    grads[output_name] = np.ones(())
    for name, operation, input_names in reversed(tape):
        arguments = [values[input_name] for input_name in input_names]
        contributions = vjps[operation](grads[name], *arguments)
        for input_name, contribution in zip(input_names, contributions, strict=True):
            # A node that several operations read receives the sum of their contributions.
            grads[input_name] += sum_to_shape(contribution, grads[input_name].shape)
    return grads


def sort_tape(entries: Tape, leaf_names: Iterable[str]) -> Tape:
    """Return `entries` in topological order: each one after the entries that it reads."""
    tape, pending, known_names = [], list(entries), set(leaf_names)
    while pending:
        ready = [entry for entry in pending if known_names.issuperset(entry[2])]
        if not ready:
            names = [name for name, _, _ in pending]
            raise ValueError(f"The entries {names} depend on a cycle or on an undefined name.")
        tape += ready
        known_names.update(name for name, _, _ in ready)
        pending = [entry for entry in pending if entry not in ready]
    return tape


def train_network(
    params: list[Array],
    batches: Iterable[tuple[Array, Array]],
    learning_rate: float,
    accumulate_gradients: Callable[[list[Array], list[Array], Array, Array], object],
) -> list[Array]:
    """Stochastic gradient descent: return new parameters after one step per batch (X, y).

    `accumulate_gradients(params, grads, X, y)` adds a batch's gradients to `grads` in place,
    as PyTorch's `backward` does, so each step starts from zeroed buffers.
    """
    for X, y in batches:
        grads = [np.zeros_like(param) for param in params]
        accumulate_gradients(params, grads, X, y)
        params = [param - learning_rate * grad for param, grad in zip(params, grads, strict=True)]
    return params
