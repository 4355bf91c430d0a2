"""The loss of a bigram model, apart from `language_model` so that a notebook can import it."""

import numpy as np

from neurona.arrays import Array


def compute_bigram_loss(table: Array, tokens: Array) -> float:
    """The mean cross-entropy on tokens (n,), where `table[a, b]` is P(b follows a)."""
    return float(-np.log(np.asarray(table)[tokens[:-1], tokens[1:]]).mean())
