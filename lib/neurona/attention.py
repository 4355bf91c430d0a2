"""Embeddings, scaled dot-product attention and the transformer block (chapter 15).

T is the number of positions. `.mT` transposes each matrix of a batch.
"""

import numpy as np

from neurona.arrays import Array, Map
from neurona.transformer import Operations, softmax


def embed_tokens(X: Array, E: Array, P: Array) -> Array:
    """X: (batch, T), E: (vocabulary_size, d), P: (context_length, d) -> (batch, T, d)."""
    return E[X] + P[: X.shape[1]]


def compute_scores(Q: Array, K: Array) -> Array:
    """Q, K: (batch, T, d) -> (batch, T, T), each query's scaled dot product with each key."""
    return Q @ K.mT / Q.shape[-1] ** 0.5


def compute_attention_weights(Q: Array, K: Array) -> Array:
    """Q, K: (batch, T, d) -> (batch, T, T). Each query's row adds up to 1."""
    return softmax(compute_scores(Q, K), axis=-1)


def compute_causal_weights(Q: Array, K: Array) -> Array:
    """As `compute_attention_weights`, with weight 0 on every key later than its query."""
    is_visible = np.tri(Q.shape[1], dtype=bool)
    return softmax(np.where(is_visible, compute_scores(Q, K), -np.inf), axis=-1)


def backpropagate_attention(dA: Array, A: Array, Q: Array, K: Array) -> tuple[Array, Array]:
    """The gradient dA at the weights A, both (batch, T, T) -> (dQ, dK), masked or not."""
    dS = A * (dA - np.sum(A * dA, axis=-1, keepdims=True))
    scale = Q.shape[-1] ** 0.5
    return dS @ K / scale, dS.mT @ Q / scale


def apply_block(H: Array, norm1: Map, attention: Map, norm2: Map, mlp: Map) -> Array:
    """H: (batch, T, d) -> the same shape, through two pre-normalised residual sublayers."""
    H = H + attention(norm1(H))
    return H + mlp(norm2(H))


CAUSAL_OPERATIONS = Operations(
    embed_tokens, compute_causal_weights, backpropagate_attention, apply_block
)
