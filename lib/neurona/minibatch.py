"""Mini-batch training with Adam, for any model whose parameters are (weights, biases) pairs."""

from collections.abc import Callable, Iterator

import numpy as np

from neurona.arrays import Array
from neurona.flattening import flatten, unflatten
from neurona.mlp import Params


def iterate_adam_epochs(
    params: Params,
    compute_gradients: Callable[[Params, Array, Array], Params],
    X: Array,
    y: Array,
    learning_rate: float,
    epochs: int,
    seed: int = 0,
    batch_size: int = 64,
) -> Iterator[Params]:
    """Yield new parameters after each epoch over X (n, ...) and y (n,), reshuffled each time."""
    rng, w = np.random.RandomState(seed), flatten(params)
    m, v, t = np.zeros(len(w)), np.zeros(len(w)), 0
    for _ in range(epochs):
        order = rng.permutation(len(y))
        for start in range(0, len(y), batch_size):
            batch = order[start : start + batch_size]
            gradient = flatten(compute_gradients(params, X[batch], y[batch]))
            t += 1
            m = 0.9 * m + 0.1 * gradient
            v = 0.999 * v + 0.001 * gradient**2
            m_hat, v_hat = m / (1 - 0.9**t), v / (1 - 0.999**t)
            w = w - learning_rate * m_hat / (np.sqrt(v_hat) + 1e-8)
            params = unflatten(w, params)
        yield params
