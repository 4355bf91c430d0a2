"""Correct solutions to chapter 5, implemented differently from the references."""

import numpy as np


def numerical_jacobian(f, x, h):
    J = np.empty((f(x).size, x.size))
    for i, j in np.ndindex(J.shape):
        x_plus, x_minus = x.astype(float), x.astype(float)
        x_plus[j] += h
        x_minus[j] -= h
        J[i, j] = (f(x_plus)[i] - f(x_minus)[i]) / 2 / h
    return J


def compute_mse_hessian(X):
    return 2 * np.mean([np.outer(row, row) for row in X], axis=0)


def numerical_hessian(f, w, h):
    def estimate_gradient(v):
        return np.array(
            [f(v + perturbation) - f(v - perturbation) for perturbation in perturbations]
        ) / (2 * h)

    perturbations = np.diag([h] * len(w))
    return [
        (estimate_gradient(w + perturbation) - estimate_gradient(w - perturbation)) / (2 * h)
        for perturbation in perturbations
    ]


def classify_point(H, tolerance):
    signs = {0 if abs(v) <= tolerance else np.sign(v) for v in np.linalg.eigvals(H).real}
    if {-1, 1} <= signs:
        return "saddle"
    return "undecided" if 0 in signs else {1: "minimum", -1: "maximum"}[signs.pop()]


def compute_max_learning_rate(H):
    return 2 / np.linalg.norm(H, 2)


def condition_numbers(columns):
    ratios = []
    for table in (columns, (columns - columns.mean(0)) / columns.std(0)):
        singular_values = np.linalg.svd(np.c_[table, np.ones(len(table))], compute_uv=False)
        ratios.append((singular_values[0] / singular_values[-1]) ** 2)
    return ratios


def newton_step(w, gradient, H):
    return w - np.linalg.inv(H).dot(gradient)
