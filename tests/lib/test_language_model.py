from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.special import softmax

from neurona import language_model
from neurona.bigram_loss import compute_bigram_loss
from neurona.fixtures.sequence_stubs import make_held_out_measure

texts = st.lists(st.integers(0, 4), min_size=6, max_size=40).map(np.array)


@given(texts, st.integers(1, 5))
def test_targets_are_the_inputs_shifted_by_one(tokens, context_length):
    starts = np.arange(len(tokens) - context_length)
    X, Y = language_model.make_windows(tokens, starts, context_length)
    assert X.tolist() == [tokens[start:][:context_length].tolist() for start in starts]
    assert Y.tolist() == [tokens[start + 1 :][:context_length].tolist() for start in starts]


@given(texts)
def test_counts_match_a_counter_of_pairs(tokens):
    counts = language_model.count_bigrams(tokens, 6)
    assert Counter(dict(np.ndenumerate(counts))) == Counter(pairwise(tokens))


@given(texts, texts, st.lists(st.floats(0.01, 10), min_size=1, max_size=4))
def test_tuned_table_is_a_distribution_with_the_lowest_loss(training, validation, candidates):
    counts = language_model.count_bigrams(training, 5)
    table = language_model.tune_bigram(counts, validation, candidates)
    assert_allclose(table.sum(axis=1), 1)
    for smoothing in candidates:
        other = language_model.smooth_counts(counts, smoothing)
        assert compute_bigram_loss(table, validation) <= compute_bigram_loss(other, validation)


@given(texts)
def test_uniform_table_has_the_log_of_vocabulary_size_as_loss(tokens):
    assert compute_bigram_loss(np.full((5, 5), 0.2), tokens) == pytest.approx(np.log(5))


def test_held_out_measure_penalizes_rows_that_do_not_add_up_to_one():
    measure_loss = make_held_out_measure(np.array([0, 1, 0]))
    assert measure_loss([[0.5, 0.5], [0.5, 0.5]]) == pytest.approx(np.log(2))
    assert measure_loss([[0.9, 0.5], [0.5, 0.5]]) == pytest.approx(np.log(2) + 0.4)


@settings(max_examples=20)
@given(st.lists(st.floats(-3, 3), min_size=2, max_size=5).map(np.array), st.floats(0.1, 5))
def test_sampled_frequencies_match_softmax_at_the_temperature(logits, temperature):
    uniforms = (np.arange(200) + 0.5) / 200
    tokens = language_model.generate_tokens(lambda _: logits, [], temperature, uniforms)
    frequencies = np.bincount(tokens, minlength=len(logits)) / 200
    assert_allclose(frequencies, softmax(logits / temperature), atol=0.0051)


def test_generation_feeds_back_its_output_and_keeps_the_prompt():
    def predict_successor(tokens):
        return 100 * np.eye(4)[(tokens[-1] + 1) % 4]

    prompt = [2]
    assert language_model.generate_tokens(predict_successor, prompt, 1, [0.5] * 3) == [2, 3, 0, 1]
    assert prompt == [2]
