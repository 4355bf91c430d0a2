"""Gradient descent on one vector of weights, for any function whose gradient is known (chapter 4).

`backprop.iterate_descent` applies the same rule to the layers of a network.
"""

import numpy as np

from neurona.arrays import Array, Map


def record_descent_path(gradient_at: Map, w: Array, learning_rate: float, steps: int) -> Array:
    """w: (d,) -> (steps + 1, d), the start and then the weights after each step."""
    w = np.asarray(w)
    path = [w]
    for _ in range(steps):
        w = w - learning_rate * gradient_at(w)
        path.append(w)
    return np.array(path)


def record_momentum_path(
    gradient_at: Map, w: Array, learning_rate: float, beta: float, steps: int
) -> Array:
    """w: (d,) -> (steps + 1, d). The velocity decays by the factor `beta` at each step."""
    w, velocity = np.asarray(w), np.zeros(len(w))
    path = [w]
    for _ in range(steps):
        velocity = beta * velocity - learning_rate * gradient_at(w)
        w = w + velocity
        path.append(w)
    return np.array(path)


def run_until_convergence(
    gradient_at: Map, w: Array, learning_rate: float, tolerance: float, max_steps: int
) -> tuple[Array, int]:
    """w: (d,) -> the first weights with a gradient norm under `tolerance`, and the step count.

    A run that converges too slowly, or diverges, ends after `max_steps`.
    """
    w = np.asarray(w)
    for step_count in range(max_steps):
        gradient = gradient_at(w)
        if np.linalg.norm(gradient) < tolerance:
            return w, step_count
        w = w - learning_rate * gradient
    return w, max_steps
