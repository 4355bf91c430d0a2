"""Jacobians, Hessians, their eigenvalues, and Newton's step (chapter 5)."""

import numpy as np

from neurona.arrays import Array, Loss, Map


def numerical_jacobian(f: Map, x: Array, h: float) -> Array:
    """f: (d,) -> (m,), x: (d,) -> (m, d), a row for each output and a column for each input."""
    columns = []
    for perturbation in h * np.eye(len(x)):
        columns.append((f(x + perturbation) - f(x - perturbation)) / (2 * h))
    return np.column_stack(columns)


def compute_mse_hessian(X: Array) -> Array:
    """X: (n, d) -> (d, d), the Hessian of the squared error, the same for every w and y."""
    X = np.asarray(X)
    return 2 / len(X) * X.T @ X


def numerical_hessian(f: Loss, w: Array, h: float) -> Array:
    """w: (d,) -> (d, d), by four evaluations for each entry.

    Rounding adds about 1e-16 · |f(w)| / h² to each entry, so a large loss needs a large h.
    """
    perturbations = h * np.eye(len(w))
    H = np.zeros((len(w), len(w)))
    for i, a in enumerate(perturbations):
        for j, b in enumerate(perturbations):
            H[i, j] = (f(w + a + b) - f(w + a - b) - f(w - a + b) + f(w - a - b)) / (4 * h**2)
    return H


def classify_point(H: Array, tolerance: float) -> str:
    """Symmetric H: (d, d) at a critical point -> "minimum", "maximum", "saddle" or "undecided".

    An eigenvalue within `tolerance` of zero counts as zero.
    """
    eigenvalues = np.linalg.eigvalsh(H)
    is_positive, is_negative = eigenvalues > tolerance, eigenvalues < -tolerance
    if is_positive.all():
        return "minimum"
    if is_negative.all():
        return "maximum"
    if is_positive.any() and is_negative.any():
        return "saddle"
    return "undecided"


def condition_number(H: Array) -> float:
    """Symmetric H: (d, d) -> its largest absolute eigenvalue divided by its smallest.

    It is infinite when the smallest is zero to rounding error, as with a repeated column.
    """
    magnitudes = np.abs(np.linalg.eigvalsh(H))
    if magnitudes.min() <= len(H) * np.finfo(magnitudes.dtype).eps * magnitudes.max():
        return np.inf
    return float(magnitudes.max() / magnitudes.min())


def compute_max_learning_rate(H: Array) -> float:
    """Positive definite H: (d, d) -> the learning rate below which descent converges."""
    return float(2 / np.linalg.eigvalsh(H).max())


def newton_step(w: Array, gradient: Array, H: Array) -> Array:
    """w: (d,), gradient: (d,), invertible H: (d, d) -> (d,), the quadratic's critical point."""
    return w - np.linalg.solve(H, gradient)
