"""Correct solutions to chapter 6, implemented differently from the references."""

import math

import numpy as np


def sigmoid(z):
    return [1 / (1 + math.exp(-v)) if v >= 0 else math.exp(v) / (1 + math.exp(v)) for v in z]


def neuron(X, w, b):
    return (1 + np.tanh(((X * w).sum(axis=-1) + b) / 2)) / 2


def count_operations(n, d):
    return n * np.array([d, (d - 1) + 1, 1])


def accuracy(X, y, coef, intercept):
    logits = (X @ coef.T + intercept).ravel()
    return np.count_nonzero((logits >= 0).astype(int) == y) / len(y)


def find_largest_weights(names, w, k):
    return np.array(names)[np.abs(w).argsort()[::-1][:k]]


def measure_weight_sensitivity(X, w, b, j):
    z = X.dot(w) + b
    return 1 / (1 + np.exp(-z - w[j] * X[:, j])) - 1 / (1 + np.exp(-z))


def compare_rankings(X, w, b):
    z = X.dot(w) + b
    score_arrays = z, 1 / (1 + np.exp(-z))
    return [sorted(range(len(X)), key=scores.__getitem__, reverse=True) for scores in score_arrays]


def compare_negated_auc(X, y, w, b):
    z = X.dot(w)
    differences = z[y == 1][:, None] - z[y == 0]
    return [np.mean(differences > 0), np.mean(differences < 0)]


def apply_logit_threshold(z, threshold):
    return -math.log(1 / threshold - 1), [int(1 / (1 + math.exp(-v)) >= threshold) for v in z]
