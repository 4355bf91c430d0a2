"""Correct solutions to chapter 11 that differ from the reference implementations."""

import numpy as np
from sklearn.metrics import log_loss

from neurona.backprop import compute_gradients
from neurona.metrics import auc, compute_bootstrap_interval
from neurona.mlp import predict


def penalized_loss(params, X, y, alpha):
    weights = np.concatenate([layer[0].ravel() for layer in params])
    return log_loss(y, predict(params, X)) + 0.5 * alpha * np.linalg.norm(weights) ** 2


def penalized_gradients(params, X, y, alpha):
    gradients = [list(pair) for pair in compute_gradients(params, X, y)]
    for layer in range(len(params)):
        gradients[layer][0] += params[layer][0] * alpha
    return gradients


def choose_alpha(alphas, networks, X_val, y_val):
    losses = (log_loss(y_val, predict(params, X_val)) for params in networks)
    return min(zip(alphas, losses, strict=True), key=lambda pair: pair[1])


def dropout(A, keep_mask, drop_rate, training):
    return np.where(keep_mask, A * (1 / (1 - drop_rate)), 0) if training else A.copy()


def dropout_gradients(params, X, y, keep_mask, drop_rate):
    # For one row, dropout is a plain network whose output weights are masked and scaled.
    hidden_layer, (W2, b2) = params
    totals = [[0, 0], [0, 0]]
    for row, label, row_mask in zip(X, y, keep_mask, strict=True):
        scale = row_mask[:, None] / (1 - drop_rate)
        (dW1, db1), (dW2, db2) = compute_gradients(
            [hidden_layer, (W2 * scale, b2)], row[None], [label]
        )
        for k, gradient in enumerate((dW1, db1, dW2 * scale, db2)):
            totals[k // 2][k % 2] += gradient / len(y)
    return totals


def select_customer_rows(customers, order, customer_count):
    return [
        row
        for row, customer_id in enumerate(customers)
        if list(order).index(customer_id) < customer_count
    ]


def compare_paired_scores(aucs_a, aucs_b):
    wins = [a for a, b in zip(aucs_a, aucs_b, strict=True) if a > b]
    return [np.mean(aucs_a) - np.mean(aucs_b), len(wins)]


def paired_interval(y, p_a, p_b, draws):
    def compute_reversed_difference(rows):
        return auc(y[rows], p_b[rows]) - auc(y[rows], p_a[rows])

    low, high = compute_bootstrap_interval(compute_reversed_difference, n=len(y), draws=draws)
    return -np.array([compute_reversed_difference(slice(None)), high, low])
