"""Training with early stopping, which restores the weights with the lowest validation loss."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from neurona.arrays import Array, Map
from neurona.backprop import iterate_descent
from neurona.mlp import Params, compute_network_loss, tanh


@dataclass(frozen=True)
class TrainingResult:
    """Iteration i means "after i steps", so 0 is the starting point."""

    params: Params  # a copy of the weights at the best iteration
    last_params: Params  # the weights at the stopping iteration
    best_iteration: int
    stop_iteration: int
    validation_curve: Array  # (stop_iteration + 1,), the loss at each iteration


def run_early_stopping(
    start: Params, path: Iterable[Params], loss: Callable[[Params], float], patience: int | None
) -> TrainingResult:
    """Follow `path` until `patience` consecutive iterations bring no lower `loss`.

    `path` gives the parameters after each step from `start`. With patience None it is
    followed to its end. Of equal losses, the first is the best.
    """
    params, best_params, best_iteration = start, copy_params(start), 0
    curve = [loss(start)]
    for iteration, params in enumerate(path, start=1):
        curve.append(loss(params))
        if curve[iteration] < curve[best_iteration]:
            best_params, best_iteration = copy_params(params), iteration
        elif patience is not None and iteration - best_iteration >= patience:
            break
    return TrainingResult(best_params, params, best_iteration, len(curve) - 1, np.array(curve))


def copy_params(params: Params) -> Params:
    """Return a deep copy, which later in-place updates do not affect."""
    return [(W.copy(), b.copy()) for W, b in params]


def train(
    params: Params,
    X: Array,
    y: Array,
    X_val: Array,
    y_val: Array,
    learning_rate: float,
    steps: int,
    patience: int | None = None,
    activation: Map = tanh,
) -> TrainingResult:
    """Descend on X (n, d), y (n,), stopping early by the log-loss on X_val (m, d), y_val (m,)."""
    path = iterate_descent(params, X, y, learning_rate, steps, activation)
    return run_early_stopping(
        params,
        path,
        lambda current: compute_network_loss(current, X_val, y_val, activation),
        patience,
    )
