"""Linear regression and standardisation (chapter 2)."""

import numpy as np

from neurona.arrays import Array


def add_intercept(X: Array) -> Array:
    """X: (n, d) or (n,) -> (n, d + 1), with a first column of ones."""
    return np.column_stack([np.ones(len(X)), X])


def mean_squared_error(y: Array, predictions: Array) -> float:
    """y: (n,), predictions: (n,) -> one number."""
    return float(np.mean((np.asarray(predictions) - y) ** 2))


def normal_equations(X: Array, y: Array) -> Array:
    """X: (n, d), y: (n,) -> (d,), the weights with the least squared error."""
    X = np.asarray(X)
    return np.linalg.solve(X.T @ X, X.T @ y)


def standardize(X: Array) -> Array:
    """X: (n, d) or (n,) -> the same shape, each column with mean 0 and standard deviation 1."""
    return (X - np.mean(X, axis=0)) / np.std(X, axis=0)
