"""The chain rule, from the loss back to every weight, and descent along the result."""

from collections.abc import Callable, Iterator

import numpy as np

from neurona.arrays import Array, Map
from neurona.mlp import ACTIVATION_DERIVATIVES, Params, forward, tanh, tanh_derivative
from neurona.neuron import sigmoid


def backward(
    params: Params,
    activations: list[Array],
    delta: Array,
    activation_derivative: Map = tanh_derivative,
) -> Params:
    """The loss's gradient at the logits, delta (n, outputs) -> one (dW, db) per layer.

    `activations` comes from `forward`. `activation_derivative` takes the activation's output.
    """
    delta, gradients = np.asarray(delta), []
    for layer in reversed(range(len(params))):
        W, _ = params[layer]
        A = activations[layer]
        gradients.append((A.T @ delta, delta.sum(axis=0)))
        if layer > 0:
            delta = (delta @ W.T) * activation_derivative(A)
    return gradients[::-1]


def compute_gradients(params: Params, X: Array, y: Array, activation: Map = tanh) -> Params:
    """The mean log-loss's gradient on X (n, d) and y (n,): one (dW, db) per layer."""
    logits, activations = forward(params, X, activation)
    p = sigmoid(logits)
    # The sigmoid's derivative cancels against the logarithm's, which leaves p - y.
    delta = (p - np.asarray(y, dtype=p.dtype).reshape(p.shape)) / len(y)
    return backward(params, activations, delta, ACTIVATION_DERIVATIVES[activation])


def update_params(params: Params, grads: Params, learning_rate: float) -> Params:
    """Return new parameters after one step of gradient descent; `params` is not modified."""
    learning_rate = float(learning_rate)  # a numpy float64 would turn float32 weights into float64
    return [
        (W - learning_rate * dW, b - learning_rate * db)
        for (W, b), (dW, db) in zip(params, grads, strict=True)
    ]


def iterate_descent(
    params: Params,
    X: Array,
    y: Array,
    learning_rate: float,
    steps: int,
    activation: Map = tanh,
    gradient_function: Callable[[Params, Array, Array, Map], Params] = compute_gradients,
) -> Iterator[Params]:
    """Full-batch descent on X (n, d) and y (n,): yield the parameters after each step.

    Each yield is made of new arrays, so it is safe to keep. With both `params` and X in
    float32 everything stays in float32, which is about twice as fast.
    """
    for _ in range(steps):
        params = update_params(params, gradient_function(params, X, y, activation), learning_rate)
        yield params
