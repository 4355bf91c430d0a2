"""Correct solutions to chapter 9 that differ from the reference implementations."""

import math

import numpy as np


def apply_chain_rule(w, x, v, y):
    return 2 * x * v * (v * math.tanh(w * x) - y) / math.cosh(w * x) ** 2


def sum_branch_gradients(w, x, v, y):
    return sum(apply_chain_rule(w, x, weight, target) for weight, target in zip(v, y, strict=True))


def output_delta(logits, y):
    p = 1 / (1 + np.exp(-logits[:, 0]))
    return np.array([(-y / p + (1 - y) / (1 - p)) * p * (1 - p) / y.size]).T


def layer_gradients(A, delta):
    return [
        sum(np.outer(row, row_delta) for row, row_delta in zip(A, delta, strict=True)),
        sum(delta),
    ]


def backpropagate_delta(delta, W, A):
    return W.dot(delta.T).T * (1 - A) * (1 + A)


def backward(params, activations, delta):
    if not params:
        return []
    previous_gradients = backward(
        params[:-1], activations[:-1], backpropagate_delta(delta, params[-1][0], activations[-1])
    )
    return [*previous_gradients, layer_gradients(activations[-1], delta)]


def relative_error(exact, measured):
    difference_norm, exact_norm, measured_norm = (
        math.hypot(*v.ravel()) for v in (exact - measured, exact, measured)
    )
    return difference_norm / max(exact_norm + measured_norm, 1e-12)


def update_network_params(params, activations, delta, learning_rate):
    updated_params = [[W.copy(), b.copy()] for W, b in params]
    for layer, (dW, db) in zip(updated_params, backward(params, activations, delta), strict=True):
        layer[0] -= learning_rate * dW
        layer[1] -= learning_rate * db
    return updated_params


def backpropagate_relu(dA, Z):
    dZ = dA.copy()
    dZ[Z <= 0] = 0
    return dZ


def train_and_predict(X, y, X_test, unit_count, learning_rate, steps, seed):
    rng = np.random.RandomState(seed)
    params = [
        (rng.randn(inputs, units) / math.sqrt(inputs), np.zeros(units))
        for inputs, units in ((X.shape[1], unit_count), (unit_count, 1))
    ]

    def run_forward_pass(rows):
        (W1, b1), (W2, b2) = params
        A = np.tanh(rows @ W1 + b1)
        return A @ W2 + b2, [rows, A]

    for _ in range(steps):
        logits, activations = run_forward_pass(X)
        params = update_network_params(params, activations, output_delta(logits, y), learning_rate)
    return 1 / (1 + np.exp(-run_forward_pass(X_test)[0].ravel()))
