"""Two defences against overfitting: an L2 penalty, and dropout (chapter 11)."""

import numpy as np

from neurona.arrays import Array
from neurona.backprop import compute_gradients
from neurona.mlp import Params, compute_network_loss
from neurona.neuron import sigmoid


def penalized_loss(params: Params, X: Array, y: Array, alpha: float) -> float:
    """The mean log-loss on X (n, d) and y (n,), plus alpha / 2 times the squared weights' sum."""
    squared_norm = sum(np.sum(W**2) for W, _ in params)
    return compute_network_loss(params, X, y) + alpha / 2 * squared_norm


def penalized_gradients(params: Params, X: Array, y: Array, alpha: float) -> Params:
    """The gradient of `penalized_loss`: one (dW, db) per layer. Biases are not penalised."""
    gradients = compute_gradients(params, X, y)
    return [(dW + alpha * W, db) for (W, _), (dW, db) in zip(params, gradients, strict=True)]


def dropout(A: Array, keep_mask: Array, drop_rate: float, training: bool) -> Array:
    """Activations A (n, units), zeroed where `keep_mask` (n, units) is False, in training only.

    `drop_rate`, from 0 to under 1, is the probability with which `keep_mask` was drawn False.
    """
    if not training:
        return A
    return np.asarray(A) * keep_mask / (1 - drop_rate)


def dropout_gradients(
    params: Params, X: Array, y: Array, keep_mask: Array, drop_rate: float
) -> Params:
    """The log-loss gradient for one tanh layer under `dropout`: X (n, d), keep_mask (n, units)."""
    X, y = np.asarray(X), np.asarray(y)
    (W1, b1), (W2, b2) = params
    A = np.tanh(X @ W1 + b1)
    D = A * keep_mask / (1 - drop_rate)
    delta2 = (sigmoid(D @ W2 + b2) - y[:, None]) / len(y)
    delta1 = (delta2 @ W2.T) * keep_mask / (1 - drop_rate) * (1 - A**2)
    return [(X.T @ delta1, delta1.sum(axis=0)), (D.T @ delta2, delta2.sum(axis=0))]
