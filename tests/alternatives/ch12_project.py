"""Correct solutions to chapter 12 that differ from the reference implementations."""

import numpy as np


def softmax(Z):
    return np.array([np.exp(row - np.logaddexp.reduce(row)) for row in Z])


def cross_entropy(Z, y):
    total = 0
    for row, label in zip(Z, y, strict=True):
        total += max(row) + np.log(sum(np.exp(row - max(row)))) - row[label]
    return total / len(Z)


def logit_gradient(P, y):
    return P / len(P) - (np.arange(P.shape[1]) == y[:, None]) / len(P)


def make_batches(X, y, order, batch_size):
    split_indices = list(range(batch_size, len(X), batch_size))
    return list(
        zip(np.split(X[order], split_indices), np.split(y[order], split_indices), strict=True)
    )


def adam_step(w, gradient, m, v, t, learning_rate):
    m = m + (gradient - m) / 10
    v = v + (gradient * gradient - v) / 1000
    denominator = (v / (1 - 0.999**t)) ** 0.5 + 1e-8
    return [w - m / denominator * (learning_rate / (1 - 0.9**t)), m, v]


def compute_hessian_vector_product(gradient_function, w, v, h):
    gradient_minus, gradient_plus = (gradient_function(w + sign * h * v) for sign in (-1, 1))
    return 0.5 * (gradient_plus - gradient_minus) / h


def power_iteration(multiply, initial_vector, steps):
    v = initial_vector / np.sqrt(np.sum(initial_vector**2))
    product = multiply(v)
    for _ in range(steps):
        v = product / np.sqrt(np.sum(product**2))
        product = multiply(v)
    return [np.sum(v * product), v]
