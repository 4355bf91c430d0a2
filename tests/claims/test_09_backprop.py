"""Verify the numerical claims in the prose of chapter 9."""

import ast
import re

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from autograder.oracles import layer_differences
from chapters import CHAPTERS, load_source, parametrize_seeds, run_lesson
from neurona.checking.verdict import evaluate_answer

NAME = "09-backprop"


def test_local_derivatives_match_table_and_multiply_to_chain_derivative():
    run = run_lesson(NAME)
    assert np.prod(run.local_derivatives) == pytest.approx(run.chain_derivative, abs=1e-8)
    assert run.local_derivatives == pytest.approx([2, 1 - run.a**2, 2 * (run.a - 1)], abs=1e-8)


@pytest.mark.parametrize("y", [0, 1])
def test_log_loss_derivative_formula_holds_for_both_labels(y):
    p = np.linspace(0.1, 0.9, 9)
    derivative = run_lesson(NAME).estimate_derivative(lambda p: -np.log(p if y else 1 - p), p)
    assert derivative == pytest.approx(-1 / p if y else 1 / (1 - p))
    assert derivative == pytest.approx((p - y) / (p * (1 - p)))


def test_branch_derivatives_have_opposite_signs_and_sum_to_total():
    run = run_lesson(NAME)
    assert run.branch_derivatives[0] < 0 < run.branch_derivatives[1]
    assert sum(run.branch_derivatives) == pytest.approx(run.total_derivative, abs=1e-8)


def test_worked_example_matches_finite_differences():
    run = run_lesson(NAME)
    params = [(run.hidden_weights, np.zeros(2)), (run.output_weights, np.zeros(1))]
    expected = layer_differences(
        lambda layers: run.compute_network_loss(layers, run.x[None], np.ones(1)), params
    )
    for gradient, (dW, _) in zip(run.weight_gradients, expected, strict=True):
        assert gradient == pytest.approx(dW, abs=1e-7)
    assert run.hidden_deltas == pytest.approx(expected[0][1], abs=1e-7)
    assert run.hidden_deltas.prod() < 0 and run.output_weights.prod() < 0


@parametrize_seeds
def test_complete_network_beats_chance_on_validation_set(seed):
    assert run_lesson(NAME, seed).network_auc > 0.7


@parametrize_seeds
def test_single_neuron_fails_complete_network_exercise(seed):
    def fit_neuron(X, y, X_test, *_):
        return LogisticRegression().fit(X, y).predict_proba(X_test)[:, 1]

    rubric = CHAPTERS[NAME].exercises["train_and_predict"].hidden(f"secret {seed}")
    assert evaluate_answer(fit_neuron, rubric).status == "wrong"


@parametrize_seeds
def test_gradient_check_accepts_backward_and_rejects_extra_sigmoid_derivative(seed):
    run = run_lesson(NAME, seed)
    assert run.relative_errors[0] < 1e-6 and run.relative_errors[1] > 1e-3
    assert 200 <= 2 * run.parameter_count < 1000
    flawed_gradient, numerical_gradient = run.dW1.ravel(), run.numerical_gradients[0][0].ravel()
    assert np.corrcoef(flawed_gradient, numerical_gradient)[0, 1] > 0.9
    assert np.mean(np.sign(flawed_gradient) == np.sign(numerical_gradient)) > 0.8
    assert np.linalg.norm(flawed_gradient) < np.linalg.norm(numerical_gradient) / 3


@parametrize_seeds
def test_premature_update_lowers_loss_but_corrupts_hidden_gradient(seed):
    run = run_lesson(NAME, seed)
    assert run.loss_after < run.loss_before
    assert run.step_errors[0] > 1e-3 and run.step_errors[1] < 1e-6


def test_maximum_derivative_of_each_activation():
    run = run_lesson(NAME)
    assert run.estimate_derivative(run.sigmoid, run.z_values).max() == pytest.approx(0.25, abs=1e-3)
    assert (
        run.estimate_derivative(np.tanh, run.z_values).max()
        < run.estimate_derivative(np.tanh, 0)
        == pytest.approx(1)
    )
    assert run.estimate_derivative(run.relu, run.z_values) == pytest.approx(
        1.0 * (run.z_values > 0)
    )


@parametrize_seeds
def test_delta_norm_vanishes_or_explodes_with_gain(seed):
    delta_norms = run_lesson(NAME, seed).delta_norms
    assert delta_norms[0.25][:-1] / delta_norms[0.25][1:] == pytest.approx([0.25] * 11, abs=0.1)
    assert delta_norms[0.5][0] < delta_norms[0.5][-1] / 500
    assert delta_norms[1].max() < 10 * delta_norms[1].min()
    assert delta_norms[8][0] > 100 * delta_norms[8][-1]


@parametrize_seeds
def test_most_units_saturate_at_gain_8(seed):
    run = run_lesson(NAME, seed)
    assert run.gain == 8
    _, (_, *hidden_activations) = run.forward(run.deep_params, run.X)
    assert len(hidden_activations) == 12
    assert all(0.5 < np.mean(abs(A) > 0.9) < 1 for A in hidden_activations)


@parametrize_seeds
def test_saturation_suppresses_hidden_gradient_but_not_output_gradient(seed):
    run = run_lesson(NAME, seed)
    assert run.saturated_hidden_norm < run.unsaturated_norm / 1e4
    assert run.predict([(run.W1, run.b1), (run.W2, run.b2 + 10)], run.X).min() > 0.99
    assert run.saturated_output_norm == pytest.approx(1 - run.y.mean(), abs=1e-3)


@parametrize_seeds
def test_only_validation_auc_distinguishes_rule_from_random_labels(seed):
    run = run_lesson(NAME, seed)
    steps, train_aucs, val_aucs = run.rule_history
    _, random_train_aucs, random_val_aucs = run.random_history
    assert min(train_aucs[-1], random_train_aucs[-1]) > 0.995
    assert abs(random_val_aucs - 0.5).max() < 0.08
    assert val_aucs.max() > 0.68 and val_aucs[-1] > 0.6
    assert steps[val_aucs.argmax()] < steps[-1] / 2 and val_aucs[-1] < val_aucs.max() - 0.01


@parametrize_seeds
def test_parameter_count_approximates_row_count(seed):
    run = run_lesson(NAME, seed)
    code = next(cell["source"] for cell in load_source(NAME)["cells"] if cell["id"] == "coins")
    layer_sizes = ast.literal_eval(re.search(r"initialize_network\((\[.*?\])", code)[1])
    parameter_count = sum(W.size + b.size for W, b in run.initialize_network(layer_sizes))
    assert len(run.y) == 500 and parameter_count == pytest.approx(500, rel=0.05)


@parametrize_seeds
def test_chapter_8_network_has_more_rows_and_higher_auc(seed):
    run, chapter_8_run = run_lesson(NAME, seed), run_lesson("08-layers", seed)
    assert len(chapter_8_run.data.y_train) > 4 * len(run.y)
    assert chapter_8_run.test_aucs[1] > run.rule_history[2][-1] + 0.05
