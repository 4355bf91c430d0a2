"""A network with one output for each class, such as the ten digits (chapter 12)."""

import numpy as np

from neurona.arrays import Array, Map
from neurona.backprop import backward
from neurona.mlp import ACTIVATION_DERIVATIVES, Params, forward, tanh


def softmax(Z: Array) -> Array:
    """Logits (n, classes) -> probabilities (n, classes); each row adds up to 1."""
    exponentials = np.exp(Z - np.max(Z, axis=1, keepdims=True))
    return exponentials / exponentials.sum(axis=1, keepdims=True)


def compute_multiclass_gradients(
    params: Params, X: Array, y: Array, activation: Map = tanh
) -> Params:
    """The mean cross-entropy's gradient on X (n, d) and classes y (n,), for `iterate_descent`."""
    logits, activations = forward(params, X, activation)
    delta = softmax(logits)
    delta[np.arange(len(y)), y] -= 1  # p - y, as with one output
    delta /= len(y)
    return backward(params, activations, delta, ACTIVATION_DERIVATIVES[activation])
