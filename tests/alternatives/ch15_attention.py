"""Correct solutions to chapter 15, implemented differently from the references."""

from collections import Counter
from itertools import pairwise

import numpy as np
from scipy.special import softmax


def make_windows(tokens, starts, context_length):
    windows = np.lib.stride_tricks.sliding_window_view(tokens, context_length + 1)[starts]
    return [windows[:, :-1], windows[:, 1:]]


def count_bigrams(tokens, vocabulary_size):
    counts = Counter(pairwise(tokens))
    return [[counts[a, b] for b in range(vocabulary_size)] for a in range(vocabulary_size)]


def tune_bigram(counts, validation_tokens, candidates):
    def build_table(smoothing):
        return [(row + smoothing) / (sum(row) + len(row) * smoothing) for row in counts]

    def compute_log_likelihood(table):
        return sum(np.log2(table[a][b]) for a, b in pairwise(validation_tokens))

    return max(map(build_table, candidates), key=compute_log_likelihood)


def embed_tokens(X, E, P):
    return np.eye(len(E))[X] @ E + np.eye(X.shape[1], len(P)) @ P


def compute_attention_weights(Q, K):
    exponentials = np.exp(np.einsum("bid,bjd->bij", Q * Q.shape[2] ** -0.5, K))
    return exponentials / exponentials.sum(axis=2)[:, :, None]


def backpropagate_attention(dA, A, Q, K):
    dQ, dK = np.zeros(Q.shape), np.zeros(K.shape)
    for window, query in np.ndindex(A.shape[:2]):
        weights = A[window, query]
        jacobian = np.diag(weights) - np.outer(weights, weights)
        d_scores = jacobian @ dA[window, query] / Q.shape[2] ** 0.5
        dQ[window, query] = d_scores @ K[window]
        dK[window] += np.outer(d_scores, Q[window, query])
    return dQ, dK


def apply_block(H, norm1, attention, norm2, mlp):
    output = H.copy()
    for normalize, sublayer in ((norm1, attention), (norm2, mlp)):
        output += sublayer(normalize(output))
    return output


def compute_causal_weights(Q, K):
    _, position_count, width = Q.shape
    penalty = np.triu(np.full((position_count, position_count), 1e9), k=1)
    return softmax(Q @ K.transpose(0, 2, 1) / width**0.5 - penalty, axis=2)


def generate_tokens(predict_logits, prompt, temperature, uniforms):
    tokens = np.array(prompt)
    for uniform in uniforms:
        cumulative = np.cumsum(np.exp(predict_logits(tokens)) ** (1 / temperature))
        tokens = np.append(tokens, np.argmax(cumulative > uniform * cumulative[-1]))
    return tokens
