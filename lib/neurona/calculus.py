"""Derivatives and gradients of the squared error (chapter 3)."""

import numpy as np

from neurona.arrays import Array, Loss


def squared_error(X: Array, y: Array, w: Array) -> float:
    """X: (n, d), y: (n,), w: (d,) -> the mean of the squared residuals."""
    residuals = np.asarray(X) @ w - y
    return float(np.mean(residuals**2))


def compute_mse_gradient(X: Array, y: Array, w: Array) -> Array:
    """X: (n, d), y: (n,), w: (d,) -> (d,), the gradient of `squared_error` in w."""
    X = np.asarray(X)
    residuals = X @ w - y
    return 2 / len(y) * X.T @ residuals


def numerical_gradient(f: Loss, w: Array, h: float) -> Array:
    """w: (d,) -> (d,), by central differences, one weight at a time."""
    gradient = np.zeros(len(w))
    for j in range(len(w)):
        perturbation = np.zeros(len(w))
        perturbation[j] = h
        gradient[j] = (f(w + perturbation) - f(w - perturbation)) / (2 * h)
    return gradient
