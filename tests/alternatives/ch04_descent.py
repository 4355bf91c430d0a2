"""Correct solutions to chapter 4, implemented differently from the references."""

import numpy as np


def run_gradient_descent(gradient_at, w, learning_rate, steps):
    return (
        run_gradient_descent(
            gradient_at, w - gradient_at(w) * learning_rate, learning_rate, steps - 1
        )
        if steps
        else w
    )


def record_descent_path(gradient_at, w, learning_rate, steps):
    path = np.tile(w, (steps + 1, 1))
    for k in range(steps):
        path[k + 1 :] -= learning_rate * gradient_at(path[k])
    return list(path)


def predict_descent(a, w_min, w, learning_rate, steps):
    for _ in range(steps):
        w -= learning_rate * 2 * a * (w - w_min)
    return [1 - learning_rate * a - learning_rate * a, w]


def select_learning_rate(f, gradient_at, w, learning_rates, steps):
    best_learning_rate, min_error = None, np.inf
    for learning_rate in reversed(learning_rates):
        error = f(run_gradient_descent(gradient_at, w, learning_rate, steps))
        if error < min_error:
            best_learning_rate, min_error = learning_rate, error
    return best_learning_rate


def record_momentum_path(gradient_at, w, learning_rate, beta, steps):
    gradient_sum, path = 0, [w]
    while len(path) <= steps:
        gradient_sum = beta * gradient_sum + gradient_at(path[-1])
        path.append(path[-1] - learning_rate * gradient_sum)
    return np.vstack(path)


def count_steps_to_target(errors, target):
    indexes = np.flatnonzero(errors <= target)
    return indexes[0] if indexes.size else None


def run_until_convergence(gradient_at, w, learning_rate, tolerance, max_steps):
    w_current, step_count = w.copy(), 0
    while step_count < max_steps and sum(gradient_at(w_current) ** 2) >= tolerance**2:
        w_current -= learning_rate * gradient_at(w_current)
        step_count += 1
    return [w_current, step_count]
