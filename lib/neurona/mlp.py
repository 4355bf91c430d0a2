"""A multilayer perceptron: fully connected layers, each applied to the previous one's output."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import DTypeLike

from neurona.arrays import Array, Map
from neurona.metrics import log_loss_from_logits
from neurona.neuron import sigmoid

Params = list[tuple[Array, Array]]  # one (W, b) per layer: W (inputs, units), b (units,)


def tanh(Z: Array) -> Array:
    """The hyperbolic tangent, between -1 and 1, for Z of any shape."""
    return np.tanh(Z)


def tanh_derivative(A: Array) -> Array:
    """The derivative of tanh, 1 - A², from its output A (n, units)."""
    return 1 - np.square(A)


def relu(Z: Array) -> Array:
    """max(Z, 0), for Z of any shape."""
    return np.maximum(Z, 0)


def relu_derivative(A: Array) -> Array:
    """The derivative of ReLU, 1 or 0, from its output A (n, units)."""
    A = np.asarray(A)
    return (A > 0).astype(A.dtype)


ACTIVATION_DERIVATIVES: dict[Map, Map] = {
    tanh: tanh_derivative,
    np.tanh: tanh_derivative,
    relu: relu_derivative,
}


def initialize_network(
    sizes: Sequence[int], seed: int = 0, gain: float = 1.0, dtype: DTypeLike = np.float64
) -> Params:
    """Random weights and zero biases for layer sizes such as [28, 8, 1], inputs first.

    Weights have standard deviation gain / sqrt(inputs), which preserves the variance from
    layer to layer: gain 1 suits tanh, and sqrt(2) suits ReLU, which zeroes half of them.
    """
    rng = np.random.default_rng(seed)
    params = []
    for inputs, units in pairwise(sizes):
        W = rng.normal(0, gain / np.sqrt(inputs), size=(inputs, units))
        params.append((W.astype(dtype), np.zeros(units, dtype)))
    return params


def forward(params: Params, X: Array, activation: Map = tanh) -> tuple[Array, list[Array]]:
    """X (n, d) -> the logits (n, outputs), and each layer's input: [X, A1, A2, ...]."""
    A = np.asarray(X)
    activations = [A]
    for W, b in params[:-1]:
        A = activation(A @ W + b)
        activations.append(A)
    W, b = params[-1]
    return A @ W + b, activations


def predict(params: Params, X: Array, activation: Map = tanh) -> Array:
    """X (n, d) -> the probabilities (n,) of a network with one output."""
    logits, _ = forward(params, X, activation)
    return sigmoid(logits.squeeze(-1))


def compute_network_loss(params: Params, X: Array, y: Array, activation: Map = tanh) -> float:
    """The mean log-loss of a network with one output, on X (n, d) and y (n,)."""
    logits, _ = forward(params, X, activation)
    return log_loss_from_logits(y, logits.squeeze(-1))
