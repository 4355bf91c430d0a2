"""Correct solutions to chapter 10 that differ from the reference implementations."""

import copy

import numpy as np
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

from neurona.backprop import iterate_descent
from neurona.mlp import compute_network_loss, predict


def fit_logistic_baseline(X, y, X_val, y_val):
    z = LogisticRegression(solver="newton-cholesky", tol=1e-10).fit(X, y).decision_function(X_val)
    return [metrics.log_loss(y_val, 1 / (1 + np.exp(-z))), metrics.roc_auc_score(y_val, z)]


def count_parameters(layer_sizes, row_count):
    parameter_count = (np.array(layer_sizes[:-1]) + 1) @ layer_sizes[1:]
    return np.array([parameter_count, parameter_count / row_count])


def training_step(params, X, y, learning_rate):
    (W1, b1), (W2, b2) = updated_params = copy.deepcopy(params)
    for row, label in zip(X, y, strict=True):
        hidden, output_weights = np.tanh(row @ params[0][0] + params[0][1]), params[1][0][:, 0]
        output_update = (
            learning_rate
            / len(X)
            * (label - 1 / (1 + np.exp(-hidden @ output_weights - params[1][1][0])))
        )
        W2[:, 0] += output_update * hidden
        b2 += output_update
        W1 += np.outer(row, output_update * output_weights * (1 - hidden**2))
        b1 += output_update * output_weights * (1 - hidden**2)
    return updated_params


def learning_curves(params, X, y, X_val, y_val, learning_rate, steps, record_interval):
    checkpoints = [params, *iterate_descent(params, X, y, learning_rate, steps)][::record_interval]
    splits = (X, y), (X_val, y_val)
    return np.array(
        [
            [metrics.log_loss(labels, predict(p, rows)) for p in checkpoints]
            for rows, labels in splits
        ]
    )


def find_leaked_rows(X, X_val):
    training_rows = set(map(tuple, X))
    return [tuple(row) in training_rows for row in X_val]


def compare_patience_values(curve, patiences):
    best_iterations = np.array([np.argmin(curve[: i + 1]) for i in range(len(curve))])
    stale_counts = np.arange(len(curve)) - best_iterations
    stop_iterations = [
        min(np.flatnonzero(stale_counts == p), default=len(curve) - 1) for p in patiences
    ]
    return np.column_stack([best_iterations[stop_iterations], stop_iterations])


def apply_early_stopping(path, loss, patience):
    history, remaining_patience = [], patience
    for params in path:
        remaining_patience = (
            patience
            if all(loss(params) < loss(checkpoint) for checkpoint in history)
            else remaining_patience - 1
        )
        history.append(copy.deepcopy(params))
        if remaining_patience == 0:
            break
    best_iteration = np.argmin([loss(checkpoint) for checkpoint in history])
    return [history[best_iteration], history[-1], best_iteration, len(history) - 1]


def measure_seed_variation(fit, y_val, seeds):
    aucs = [metrics.roc_auc_score(y_val, p) for p in map(fit, seeds)]
    return aucs, np.ptp(aucs)


def compare_early_stopping(params, X, y, X_val, y_val, X_test, learning_rate, steps):
    # The AUC tolerance must allow both float32 and evaluation at every second step.
    initial_params = [(np.float32(W), np.float32(b)) for W, b in params]
    path = list(iterate_descent(initial_params, np.float32(X), y, learning_rate, steps))
    best_params = min(path[::2], key=lambda p: compute_network_loss(p, X_val, y_val))
    return np.array([predict(path[-1], X_test), predict(best_params, X_test)])


def evaluate_selected_model(candidates, X_val, y_val, X_test, y_test):
    ranked = sorted(
        (metrics.log_loss(y_val, predict(params, X_val)), index)
        for index, params in enumerate(candidates)
    )
    index = ranked[0][1]
    return index, metrics.roc_auc_score(y_test, predict(candidates[index], X_test))
