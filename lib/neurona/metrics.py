"""Metrics for predicted probabilities: log-loss, AUC and a bootstrap interval (chapter 7)."""

from collections.abc import Callable

import numpy as np

from neurona.arrays import Array
from neurona.neuron import neuron


def log_loss(y: Array, p: Array) -> float:
    """Mean of -log(probability of the true label): labels y (n,), probabilities p (n,)."""
    y, p = np.asarray(y), np.asarray(p)
    p_outcome = np.where(y == 1, p, 1 - p)
    # Clipping keeps the loss finite where a wrong prediction is exactly 0 or 1.
    return float(-np.mean(np.log(np.maximum(p_outcome, 1e-15))))


def log_loss_from_logits(y: Array, z: Array) -> float:
    """The log-loss of sigmoid(z), exact even where that rounds to 0 or 1: y (n,), z (n,)."""
    y, z = np.asarray(y), np.asarray(z)
    z_outcome = np.where(y == 1, z, -z)
    return float(np.mean(np.logaddexp(0, -z_outcome)))


def log_loss_gradient(X: Array, y: Array, w: Array, b: float) -> tuple[Array, float]:
    """The neuron's log-loss gradient: X (n, d), y (n,), w (d,) -> dw (d,) and db."""
    p = neuron(X, w, b)
    error = p - np.asarray(y, dtype=p.dtype)
    return np.transpose(X) @ error / len(y), float(error.mean())


def auc(y: Array, scores: Array) -> float:
    """The fraction of (positive, negative) pairs in which the positive row scores higher.

    y (n,), scores (n,). A tie counts half. The result is nan when there is no such pair,
    or when a score is nan, as after training has diverged.
    """
    y = np.asarray(y)
    positive_count = np.count_nonzero(y == 1)
    negative_count = len(y) - positive_count
    if positive_count == 0 or negative_count == 0 or np.isnan(scores).any():
        return np.nan
    _, group, sizes = np.unique(scores, return_inverse=True, return_counts=True)
    ranks = (np.cumsum(sizes) - (sizes - 1) / 2)[group]  # equal scores share their mean rank
    # A rank counts the rows at or below it. Subtract the pairs of two positive rows.
    ordered_pair_count = ranks[y == 1].sum() - positive_count * (positive_count + 1) / 2
    return float(ordered_pair_count / (positive_count * negative_count))


def compute_bootstrap_interval(
    statistic: Callable[[Array], float], n: int, draws: int = 500, seed: int = 0
) -> tuple[float, float]:
    """The central 95% of `statistic(rows)`, where `rows` (n,) are indexes drawn with replacement.

    For a paired interval, let `statistic` be the difference between two models on the same `rows`.
    A draw that gives nan, such as an AUC with one class only, is left out.
    """
    if n < 1 or draws < 1:
        raise ValueError(f"n and draws must be at least 1, not {n} and {draws}")
    rng = np.random.RandomState(seed)
    values = np.array([statistic(rng.randint(n, size=n)) for _ in range(draws)], dtype=float)
    if np.isnan(values).all():
        return np.nan, np.nan
    low, high = np.nanpercentile(values, [2.5, 97.5])
    return float(low), float(high)
