"""Correct solutions to chapter 3, implemented differently from the references."""

import numpy as np


def derivative(f, x, h):
    return 0.5 * f(x + h) / h - 0.5 * f(x - h) / h


def squared_error(X, y, w):
    predictions = [w[0] + row[1:].dot(w[1:]) for row in X]  # assumes X[:, 0] == 1
    return sum((actual - p) ** 2 for p, actual in zip(predictions, y, strict=True)) / len(X)


def partial_derivative(f, w, j, h):
    w_perturbed = w.astype(float)
    w_perturbed[j] += h
    f_plus = f(w_perturbed)
    w_perturbed[j] -= 2 * h
    return (f_plus - f(w_perturbed)) / 2 / h


def numerical_gradient(f, w, h):
    return [
        (f(w + perturbation) - f(w - perturbation)) / (2 * h) for perturbation in h * np.eye(len(w))
    ]


def compute_mse_gradient(X, y, w):
    return -2 * np.mean(X * (y - X.dot(w))[:, None], axis=0)


def compare_directions(f, w, gradient, directions, distance):
    vectors = np.vstack([gradient, directions])
    vectors = vectors / np.sqrt((vectors**2).sum(axis=1, keepdims=True))
    rises = np.array([f(point) for point in w + distance * vectors]) - f(w)
    return [rises[0], rises[1:].max()]


def take_gradient_step(w, gradient, learning_rate):
    w_new = w.copy()
    w_new -= gradient * learning_rate
    return w_new


def compare_scaled_gradients(columns, y):
    scaled = (columns - columns.mean(0)) / columns.std(0)
    return np.array([[-2 * np.mean(c * y) for c in (1, *table.T)] for table in (columns, scaled)])
