"""Verify the numerical claims in the prose of chapter 8."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from chapters import parametrize_seeds, run_lesson
from neurona import mlp
from neurona.least_squares import add_intercept, normal_equations

NAME = "08-layers"


def test_best_single_neuron_predicts_one_half_on_xor():
    assert run_lesson(NAME, 0).p_single_neuron == pytest.approx([0.5] * 4)


@parametrize_seeds
def test_layers_without_activation_are_affine(seed):
    run = run_lesson(NAME, seed)
    X = add_intercept(run.grid_points)
    for Z in run.stack_outputs:
        assert_allclose(X @ normal_equations(X, Z), Z, atol=1e-10 * abs(Z).max())


def test_network_has_hundreds_of_weights_and_thousands_of_rows():
    run = run_lesson(NAME, 0)
    assert 200 <= sum(W.size for W in run.network.coefs_) < 1000
    assert len(run.data.y_train) >= 2000


def test_tanh_equals_rescaled_sigmoid():
    run = run_lesson(NAME, 0)
    assert_allclose(np.tanh(run.z), 2 * run.sigmoid(2 * run.z) - 1, atol=1e-15)


def test_hidden_layer_merges_positive_points_and_xor_needs_both_units():
    run = run_lesson(NAME, 0)
    A = run.compute_hidden_activations(run.X_xor)
    assert A.tolist() == [[0, 0], [1, 0], [1, 0], [2, 1]]
    assert run.solve_output_weights(-1, 1, -1) == (2, -4, -1)
    assert ((A @ [2, -4] - 1 > 0) == run.y_xor).all()
    assert ((A @ [2, 0] - 1 > 0) != run.y_xor).any()


@parametrize_seeds
def test_only_random_initialization_breaks_symmetry_and_learns_xor(seed):
    run = run_lesson(NAME, seed)
    zero_init_losses, constant_init_losses, _ = run.loss_curves
    assert zero_init_losses == pytest.approx([np.log(2)] * len(zero_init_losses))
    assert all(abs(array).max() < 1e-9 for layer in run.final_params[0] for array in layer)
    assert 0.4 < constant_init_losses[-1] < constant_init_losses[0]
    assert np.ptp(run.final_params[1][0][0], axis=1).max() < 1e-4
    solves_xor = [
        ((mlp.predict(params, run.X_xor) > 0.5) == run.y_xor).all() for params in run.final_params
    ]
    assert solves_xor == [False, False, True]


@parametrize_seeds
def test_activations_vanish_at_small_gain_and_saturate_at_large_gain(seed):
    activations_by_gain = run_lesson(NAME, seed).activations_by_gain
    assert (np.diff([A.std() for A in activations_by_gain[0.25]]) < 0).all()
    assert abs(activations_by_gain[0.25][8]).max() < 1e-3
    assert np.median(abs(activations_by_gain[8][8])) > 0.99
    assert 0.1 < np.median(abs(activations_by_gain[1][8])) < 0.5
    assert np.mean(abs(activations_by_gain[1][8]) > 0.9) < 0.01


@parametrize_seeds
def test_neuron_scores_at_chance_and_network_learns_interaction(seed):
    run = run_lesson(NAME, seed)
    assert run.test_aucs[0] == pytest.approx(0.5, abs=0.06)
    assert run.test_aucs[1] > 0.78
    discount_effect = run.probability_grids[1][-1] - run.probability_grids[1][0]
    assert discount_effect[0] < -0.5 and discount_effect[-1] > 0.5


@parametrize_seeds
def test_forward_matches_scikit_learn_probabilities(seed):
    assert run_lesson(NAME, seed).max_difference < 1e-12


@parametrize_seeds
def test_neuron_with_interaction_feature_matches_network_auc(seed):
    run = run_lesson(NAME, seed)
    assert run.interaction_auc > run.test_aucs[1] - 0.01


def test_worked_example_matches_forward_and_only_row_count_varies():
    run = run_lesson(NAME, 0)
    params = [(run.W1, run.b1), (run.W2, run.b2)]
    assert_allclose(run.forward(params, run.X_example)[0], run.Z2)
    assert (run.A1.round(2) @ run.W2 + run.b2).round(2) == run.Z2.round(2)
    logits, activations = run.forward(params, run.X_xor)
    assert [array.shape for array in (*activations, logits)] == [(4, 2), (4, 3), (4, 1)]


@parametrize_seeds
def test_he_gain_preserves_mean_square_through_relu_layer(seed):
    run = run_lesson(NAME, seed)
    params = run.initialize_params(run.noise_matrices[:2], np.sqrt(2))
    X, A = run.forward(params, run.X_random, run.relu)[1]
    assert np.mean(A == 0) == pytest.approx(0.5, abs=0.03)
    assert np.mean(A**2) == pytest.approx(np.mean(X**2), rel=0.1)
