"""Verify the numerical claims in the prose of chapter 15, on the corpus of each edition."""

from collections import Counter
from functools import cache
from unittest import mock

import numpy as np
import pytest

from autograder.release.translation import translate_notebook
from chapters import ROOT, load_source, parametrize_seeds, run_lesson
from neurona.i18n import current_locale

NAME = "15-attention"

both_editions = pytest.mark.parametrize("language", ["en", "es"])


@cache
def run_edition(language, seed=0):
    spanish = translate_notebook(load_source(NAME), ROOT / "source" / NAME / "es.md")
    labels = spanish["metadata"]["neurona"]["labels"] if language == "es" else {}
    with (
        mock.patch.multiple(current_locale, language=language, labels=labels),
        mock.patch("neurona.display.attention_plots", create=True),
    ):
        return run_lesson.__wrapped__(NAME, seed)


def split_words(text):
    return [word.strip(",.:;¿?") for word in text.split()]


@both_editions
def test_space_is_the_most_frequent_token(language):
    run = run_edition(language)
    assert run.vocabulary[run.frequencies.argmax()] == " "


@both_editions
def test_last_letter_of_opening_prompt_leaves_next_token_uncertain(language):
    run = run_edition(language)
    assert run.bigram[run.prompt[-1]].max() < 0.5


def test_worked_examples_match_the_solutions():
    run = run_edition("en")
    X, Y = run.make_windows(np.array(run.encode_text("neuron")), [0], 5)
    assert (run.decode_tokens(X[0]), run.decode_tokens(Y[0])) == ("neuro", "euron")
    assert run.count_bigrams([0, 1, 0, 1], 2).tolist() == [[0, 2], [1, 0]]
    assert run.generate_tokens(lambda _: np.log([0.2, 0.5, 0.3]), [], 1, [0.6]) == [1]
    assert run.example_weights[0] > 0.8
    assert run.example_weights @ run.values == pytest.approx(run.values[0], abs=2)


@both_editions
def test_bigram_predicts_u_after_q(language):
    run = run_edition(language)
    assert run.bigram[run.vocabulary.index("q"), run.vocabulary.index("u")] > 0.8


@both_editions
def test_smoothing_is_needed_and_has_a_shallow_interior_optimum(language):
    run = run_edition(language)
    assert run.unseen_count > 0
    assert (np.diff(run.training_losses) > 0).all()
    assert 0 < np.argmin(run.validation_losses) < len(run.candidates) - 1
    assert run.bigram_loss == min(run.validation_losses) > run.validation_losses[0] - 0.02


@both_editions
def test_most_long_validation_contexts_are_absent_from_training(language):
    run = run_edition(language)
    contexts = [run.validation_text[start : start + 16] for start in range(0, 5000, 10)]
    assert np.mean([context in run.training_text for context in contexts]) < 0.1


@parametrize_seeds
def test_scores_grow_as_root_of_width_and_saturate_softmax_unless_scaled(seed):
    run = run_edition("en", seed)
    for width, deviation in run.score_deviations.items():
        assert deviation == pytest.approx(width**0.5, rel=0.3)
    assert np.median(run.unscaled_weights.max(axis=1)) > 0.95
    assert np.median(run.scaled_weights.max(axis=1)) < 0.5
    unscaled_derivative, scaled_derivative = (
        np.median(A * (1 - A)) for A in (run.unscaled_weights, run.scaled_weights)
    )
    assert unscaled_derivative < scaled_derivative / 100


@both_editions
@parametrize_seeds
def test_attention_distinguishes_anagrams_only_with_position_embeddings(language, seed):
    run = run_edition(language, seed)
    first, second = run.words
    assert sorted(first) == sorted(second) and first[-1] == second[-1]
    assert run.order_effects[0] < 1e-12 and run.order_effects[1] > 1e-3


@both_editions
@parametrize_seeds
def test_unmasked_model_copies_its_target_except_at_last_position(language, seed):
    run = run_edition(language, seed)
    losses = run.flawed_losses.mean(axis=0)
    assert losses[:-1].max() < 0.1 and losses[-1] > run.bigram_loss
    assert np.diagonal(run.flawed_weights, 1).mean() > 0.85


@both_editions
@parametrize_seeds
def test_causal_model_ties_bigram_at_first_position_and_gains_later(language, seed):
    run = run_edition(language, seed)
    X, Y = run.split_into_windows(run.validation_tokens)
    gains = (-np.log(run.bigram[X, Y]) - run.position_losses).mean(axis=0)
    assert abs(gains[0]) < 0.15 and gains[2:].min() > 0.2
    assert run.position_losses.mean() > 1.5


@both_editions
@parametrize_seeds
def test_transformer_beats_tuned_bigram_on_test_set(language, seed):
    assert run_edition(language, seed).low > 0.25


@both_editions
@parametrize_seeds
def test_causal_weights_skip_future_favor_recent_tokens_and_vary_by_row(language, seed):
    A = run_edition(language, seed).causal_weights
    assert not np.triu(A, 1).any()
    assert np.triu(A, -3)[6:].sum(axis=1).mean() > 0.7
    assert np.ptp(np.diagonal(A)[3:]) > 0.1


@both_editions
@parametrize_seeds
def test_low_temperature_repeats_words_and_high_temperature_invents_them(language, seed):
    run = run_edition(language, seed)
    known_words = set(split_words(run.training_text))
    cold_words, hot_words = (split_words(run.samples[t][len(run.prompt) :]) for t in (0.2, 2))
    assert sum(count for _, count in Counter(cold_words).most_common(5)) > len(cold_words) / 2
    assert np.mean([word in known_words for word in hot_words]) < 0.5


@both_editions
def test_forward_pass_costs_about_two_flops_per_parameter(language):
    run = run_edition(language)
    linear_weight_count = 11 * run.WIDTH**2 + run.WIDTH * len(run.vocabulary)
    flops_per_token = 2 * linear_weight_count + 4 * run.CONTEXT_LENGTH * run.WIDTH
    assert flops_per_token == pytest.approx(2 * run.parameter_count, rel=0.1)


@both_editions
def test_gpt3_took_thirteen_orders_of_magnitude_more_flops(language):
    run = run_edition(language)
    assert round(np.log10(run.gpt3_flops / run.flops)) == 13


@both_editions
@parametrize_seeds
def test_smoothed_trigram_comes_close_to_transformer(language, seed):
    run = run_edition(language, seed)
    training, test = run.training_tokens, run.test_tokens
    counts = np.full([len(run.vocabulary)] * 3, 0.05)
    np.add.at(counts, (training[:-2], training[1:-1], training[2:]), 1)
    table = counts / counts.sum(axis=2, keepdims=True)
    trigram_loss = -np.log(table[test[:-2], test[1:-1], test[2:]]).mean()
    assert trigram_loss == pytest.approx(run.model_test_losses.mean(), abs=0.15)
