import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from neurona.attention import CAUSAL_OPERATIONS
from neurona.transformer import Adam, LayerNorm, Parameter, Transformer

seeds = st.integers(0, 2**32 - 1)
VOCABULARY_SIZE, CONTEXT_LENGTH, WIDTH = 7, 5, 4


def create_model(rng, dtype=np.float64):
    return Transformer(VOCABULARY_SIZE, CONTEXT_LENGTH, WIDTH, CAUSAL_OPERATIONS, rng, dtype)


@settings(max_examples=20)
@given(seeds, st.integers(1, CONTEXT_LENGTH))
def test_each_gradient_matches_a_directional_finite_difference(seed, position_count):
    rng = np.random.RandomState(seed)
    model = create_model(rng)
    for parameter in model.parameters:  # so that no scale is 1 and no bias is 0
        parameter.value += 0.3 * rng.normal(size=parameter.value.shape)
    X, Y = rng.randint(VOCABULARY_SIZE, size=(2, 3, position_count))
    model.backpropagate(X, Y)
    for parameter in model.parameters:
        original, direction = parameter.value, rng.normal(size=parameter.value.shape)
        losses = []
        for step in (1e-7, -1e-7):
            parameter.value = original + step * direction
            losses.append(model.compute_losses(X, Y).mean())
        parameter.value = original
        expected = (losses[0] - losses[1]) / 2e-7
        assert np.sum(parameter.gradient * direction) == pytest.approx(expected, abs=1e-6)


@given(seeds, st.integers(1, CONTEXT_LENGTH))
def test_logits_do_not_depend_on_later_tokens(seed, length):
    rng = np.random.RandomState(seed)
    model, X = create_model(rng), rng.randint(VOCABULARY_SIZE, size=(2, CONTEXT_LENGTH))
    assert_allclose(model.forward(X[:, :length]), model.forward(X)[:, :length], atol=1e-12)


def test_prediction_reads_only_the_last_window():
    model, tokens = create_model(np.random.RandomState(0)), [6, 5, 0, 1, 2, 3, 4]
    assert_allclose(model.predict_logits(tokens), model.forward([tokens[2:]])[0, -1])


def test_float32_model_keeps_its_gradients_in_float32():
    model = create_model(np.random.RandomState(0), np.float32)
    model.backpropagate([[0.0, 1.0]], [[1.0, 2.0]])
    assert {parameter.gradient.dtype.name for parameter in model.parameters} == {"float32"}


def test_empty_prompt_is_rejected():
    with pytest.raises(ValueError, match="tokens is empty"):
        create_model(np.random.RandomState(0)).predict_logits([])


def test_window_longer_than_context_is_rejected():
    with pytest.raises(ValueError, match="6 positions, but context_length is 5"):
        create_model(np.random.RandomState(0)).forward(np.zeros((1, 6), int))


@given(seeds)
def test_layer_norm_standardizes_each_position(seed):
    output = LayerNorm(16)(np.random.RandomState(seed).normal(5, 3, size=(2, 3, 16)))
    assert_allclose(output.mean(axis=2), 0, atol=1e-12)
    assert_allclose(output.std(axis=2), 1, atol=1e-4)


def test_adam_steps_by_learning_rate_under_a_constant_gradient():
    parameter = Parameter(np.zeros(2))
    parameter.gradient, optimizer = np.array([500.0, -0.1]), Adam([parameter])
    for _ in range(3):
        optimizer.update_parameters(0.01)
    assert_allclose(parameter.value, [-0.03, 0.03], rtol=1e-6)
