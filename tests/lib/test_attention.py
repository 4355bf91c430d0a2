import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.special import softmax

from autograder.oracles import finite_differences
from neurona import attention

shapes = st.tuples(st.integers(1, 3), st.integers(1, 5), st.integers(1, 4))
seeds = st.integers(0, 2**32 - 1)
weight_functions = st.sampled_from(
    [attention.compute_attention_weights, attention.compute_causal_weights]
)


def draw_queries_and_keys(shape, seed):
    return np.random.RandomState(seed).normal(size=(2, *shape))


@given(shapes, seeds)
def test_weights_match_scipy_softmax_of_scaled_dot_products(shape, seed):
    Q, K = draw_queries_and_keys(shape, seed)
    expected = softmax(np.einsum("bid,bjd->bij", Q, K) / np.sqrt(shape[2]), axis=2)
    assert_allclose(attention.compute_attention_weights(Q, K), expected)


@given(shapes, seeds, weight_functions, st.sampled_from([1, 1e3]))
def test_rows_are_distributions_at_any_scale(shape, seed, compute_weights, scale):
    A = compute_weights(*scale * draw_queries_and_keys(shape, seed))
    assert (A >= 0).all()
    assert_allclose(A.sum(axis=2), 1)


@given(shapes, seeds)
def test_causal_row_equals_unmasked_attention_on_its_prefix(shape, seed):
    Q, K = draw_queries_and_keys(shape, seed)
    A = attention.compute_causal_weights(Q, K)
    assert not np.triu(A, 1).any()
    for length in range(1, shape[1] + 1):
        expected = attention.compute_attention_weights(Q[:, :length], K[:, :length])[:, -1]
        assert_allclose(A[:, length - 1, :length], expected)


@settings(max_examples=25)
@given(shapes, seeds, weight_functions)
def test_gradients_match_finite_differences(shape, seed, compute_weights):
    Q, K = draw_queries_and_keys(shape, seed)
    A = compute_weights(Q, K)
    dA = np.random.default_rng(seed).normal(size=A.shape)
    expected = finite_differences(lambda pair: np.sum(dA * compute_weights(*pair)), [Q, K])
    assert_allclose(attention.backpropagate_attention(dA, A, Q, K), expected, atol=1e-8)


@given(shapes, seeds)
def test_embedding_adds_token_row_and_position_row(shape, seed):
    rng = np.random.RandomState(seed)
    X, (E, P) = rng.randint(7, size=shape[:2]), rng.normal(size=(2, 7, shape[2]))
    H = attention.embed_tokens(X, E, P)
    for window, position in np.ndindex(X.shape):
        assert_allclose(H[window, position], E[X[window, position]] + P[position])


@given(shapes, seeds)
def test_block_with_zero_sublayers_is_the_identity(shape, seed):
    H = np.random.RandomState(seed).normal(size=shape)
    assert_allclose(attention.apply_block(H, np.tanh, np.zeros_like, np.tanh, np.zeros_like), H)
