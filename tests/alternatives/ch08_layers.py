"""Correct solutions to chapter 8, implemented differently from the references."""

import numpy as np


def make_layer(neurons):
    weights, biases = zip(*neurons, strict=True)
    return [np.array(weights).T, list(biases)]


def merge_linear_layers(W1, b1, W2, b2):
    def apply_layers(X):
        return (X.dot(W1) + b1).dot(W2) + b2

    output_at_zero = apply_layers(np.zeros(len(W1)))
    return apply_layers(np.eye(len(W1))) - output_at_zero, output_at_zero


def relu(Z):
    return (Z + abs(Z)) / 2


def tanh_layer(X, W, b):
    pre_activations = np.array(
        [[row.dot(w) + bias for w, bias in zip(W.T, b, strict=True)] for row in X]
    )
    return 2 / (1 + np.exp(-2 * pre_activations)) - 1


def solve_output_weights(z_none, z_one, z_both):
    return np.linalg.solve([[0, 0, 1], [1, 0, 1], [2, 1, 1]], [z_none, z_one, z_both])


def forward(params, X, activation=np.tanh):
    (W, b), *remaining_params = params
    if not remaining_params:
        return X.dot(W) + b, [X]
    logits, later_activations = forward(remaining_params, activation(X.dot(W) + b), activation)
    return logits, [X, *later_activations]


def initialize_params(noise_matrices, gain):
    return [[N * gain * len(N) ** -0.5, [0] * len(N.T)] for N in noise_matrices]


def add_interaction_feature(X, i, j):
    return np.array([[*row, row[i] * row[j]] for row in X])
