"""Correct solutions to chapter 7, implemented differently from the references."""

import numpy as np


def log_loss(y, p):
    p = np.clip(p, 1e-15, 1 - 1e-15)
    return -np.sum(y * np.log(p) + (1 - y) * np.log(1 - p)) / len(y)


def log_loss_gradient(X, y, w, b):
    residuals = 1 / (1 + np.exp(-X.dot(w) - b)) - y
    return [np.mean(X * residuals[:, None], axis=0), sum(residuals) / len(y)]


def train_neuron(X, y, w, b, learning_rate, steps):
    X, v = np.column_stack([X, np.ones(len(X))]), np.append(w, b)
    for _ in range(steps):
        v += learning_rate * (y - 1 / (1 + np.exp(-X @ v))) @ X / len(X)
    return v[:-1], v[-1]


def newton_update(X, y, w):
    p = 1 / (1 + np.exp(-X @ w))
    return w + np.linalg.inv(X.T @ np.diag(p - p**2) @ X) @ X.T @ (y - p)


def auc(y, scores):
    rows = list(zip(y, scores, strict=True))
    pair_signs = [
        np.sign(score - other_score)
        for label, score in rows
        for other_label, other_score in rows
        if label > other_label
    ]
    return (1 + sum(pair_signs) / len(pair_signs)) / 2


def split_by_customer(customers, shuffled_ids, n_test, n_val):
    splits = [[], [], []]
    for row, customer in enumerate(customers):
        customer_index = list(shuffled_ids).index(customer)
        splits[
            2 if customer_index < n_test else 1 if customer_index < n_test + n_val else 0
        ].append(row)
    return splits


def standardize_splits(train, held_out):
    mean = train.sum(0) / len(train)
    deviation = np.sqrt(((train - mean) ** 2).mean(0))
    return [table / deviation - mean / deviation for table in (train, held_out)]


def paired_interval(losses_a, losses_b, resamples):
    return np.quantile((losses_a - losses_b)[resamples].mean(axis=1), [0.025, 0.975])
