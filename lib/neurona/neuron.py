"""One neuron: a weighted sum, a bias and the sigmoid activation."""

import numpy as np

from neurona.arrays import Array


def sigmoid(z: Array | float) -> Array:
    """1 / (1 + e^-z): logits of any shape -> probabilities of the same shape."""
    # For negative z, numerator and denominator are multiplied by e^z. No exponent is then
    # positive, so nothing overflows.
    return np.exp(np.minimum(z, 0)) / (1 + np.exp(-np.abs(z)))


def sigmoid_derivative(z: Array | float) -> Array:
    """The sigmoid's derivative p(1 - p) at logits of any shape."""
    # 1 - p is sigmoid(-z). Subtracting would round to zero once p is close to 1.
    return sigmoid(z) * sigmoid(np.negative(z))


def logit(p: Array | float) -> Array | float:
    """The sigmoid's inverse: probabilities in (0, 1), of any shape -> logits."""
    p = np.asarray(p)
    return np.log(p / (1 - p))


def neuron(X: Array, w: Array, b: float) -> Array:
    """Rows X (n, d) and weights w (d,) -> probabilities (n,). One row (d,) -> one number."""
    return sigmoid(np.asarray(X) @ w + b)
