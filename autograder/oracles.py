"""Independent gradient and loss implementations for hidden tests. They use no library code."""

from collections.abc import Callable
from typing import Any

import numpy as np

from neurona.arrays import Array
from neurona.mlp import Params

__all__ = [
    "STEP",
    "finite_differences",
    "independent_logits",
    "independent_loss",
    "layer_differences",
]

# The five-point stencil has truncation error about STEP⁴ and rounding error about 1e-16/STEP.
# Their sum is smallest near 1e-3: about 1e-12 for a smooth function of values near 1.
STEP = 1e-3


def finite_differences(f: Callable[[Array], Any], point: Any) -> Array:
    """Return the gradient of `f` at `point`, in its shape. `f` must be smooth near `point`."""
    point = np.asarray(point, dtype=float)
    gradient = np.zeros(point.shape)
    for index in np.ndindex(point.shape):
        perturbation = np.zeros(point.shape)
        perturbation[index] = STEP
        inner_difference = f(point + perturbation) - f(point - perturbation)
        outer_difference = f(point + 2 * perturbation) - f(point - 2 * perturbation)
        gradient[index] = (8 * inner_difference - outer_difference) / (12 * STEP)
    return gradient


def layer_differences(loss: Callable[[Params], Any], params: Params) -> Params:
    """Return the gradient of `loss` at `params`: one (dW, db) per layer."""

    def compute_layer_gradient(k: int, W: Array, b: Array) -> tuple[Array, Array]:
        def compute_loss(W: Array, b: Array) -> Any:
            return loss([*params[:k], (W, b), *params[k + 1 :]])

        return (
            finite_differences(lambda perturbed: compute_loss(perturbed, b), W),
            finite_differences(lambda perturbed: compute_loss(W, perturbed), b),
        )

    return [compute_layer_gradient(k, W, b) for k, (W, b) in enumerate(params)]


def independent_logits(params: Params, X: Array, mask: Array | float = 1.0) -> Array:
    """Return a tanh network's logits for X (n, d). `mask` multiplies each hidden activation."""
    (W, b), *remaining_layers = params
    Z = np.einsum("ni,iu->nu", X, W) + b
    return independent_logits(remaining_layers, mask * np.tanh(Z), mask) if remaining_layers else Z


def independent_loss(params: Params, X: Array, y: Array, mask: Array | float = 1.0) -> float:
    """Return the mean log-loss of `independent_logits` for a network with one output."""
    z = independent_logits(params, X, mask)[:, 0]
    return np.mean(np.logaddexp(0, z) - y * z)
