"""Next-token prediction: windows, the bigram baseline and sampling (chapter 15)."""

from collections.abc import Callable, Sequence

import numpy as np

from neurona.arrays import Array
from neurona.bigram_loss import compute_bigram_loss
from neurona.transformer import softmax


def make_windows(tokens: Array, starts: Array, context_length: int) -> tuple[Array, Array]:
    """tokens: (n,), starts: (batch,) -> inputs and targets, both (batch, context_length)."""
    indices = starts[:, None] + np.arange(context_length)
    return tokens[indices], tokens[indices + 1]


def count_bigrams(tokens: Array, vocabulary_size: int) -> Array:
    """tokens: (n,) -> a square matrix whose entry [a, b] counts the times that b follows a."""
    counts = np.zeros((vocabulary_size, vocabulary_size))
    np.add.at(counts, (tokens[:-1], tokens[1:]), 1)
    return counts


def smooth_counts(counts: Array, smoothing: float) -> Array:
    """Add `smoothing` to every count, and return each row as probabilities."""
    smoothed = counts + smoothing
    return smoothed / smoothed.sum(axis=1, keepdims=True)


def tune_bigram(counts: Array, validation_tokens: Array, candidates: Sequence[float]) -> Array:
    """Return the table of the smoothing in `candidates` with the lowest validation loss."""
    tables = (smooth_counts(counts, smoothing) for smoothing in candidates)
    return min(tables, key=lambda table: compute_bigram_loss(table, validation_tokens))


def generate_tokens(
    predict_logits: Callable[[list[int]], Array],
    prompt: list[int],
    temperature: float,
    uniforms: Array,
) -> list[int]:
    """Return `prompt` followed by one sampled token for each number of `uniforms`, in [0, 1)."""
    tokens = list(prompt)
    for uniform in uniforms:
        probabilities = softmax(predict_logits(tokens) / temperature, axis=-1)
        # The last sum is omitted, since rounding can leave it under `uniform`.
        tokens.append(int(np.sum(np.cumsum(probabilities)[:-1] <= uniform)))
    return tokens
