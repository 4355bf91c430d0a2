"""Verify the numerical claims in the prose of chapter 13."""

import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose

from chapters import load_source, parametrize_seeds, run_lesson
from neurona import autodiff
from neurona.metrics import log_loss
from neurona.mlp import predict
from neurona.multiclass import compute_multiclass_gradients
from neurona.neuron import sigmoid

NAME = "13-autograd"


def test_cube_tape_computes_the_cube():
    run = run_lesson(NAME, 0)
    assert run.run_tape(run.cube_tape, {"w": run.w, "x": run.x, "b": run.b}) == run.cube_values
    assert run.cube_values["L"] == (run.w * run.x + run.b) ** 3


@parametrize_seeds
def test_tanh_jacobian_is_diagonal_and_equals_elementwise_vjp(seed):
    run = run_lesson(NAME, seed)
    assert np.array_equal(run.jacobian != 0, np.eye(8))
    assert_allclose(run.g @ run.jacobian, run.tanh_vjp, atol=1e-9)


def test_shared_node_gradient_is_the_sum_of_two_contributions():
    run = run_lesson(NAME, 0)
    assert run.dz_from_L != 0 and run.dz_from_s != 0
    assert run.dz == 3 * run.z**2
    assert run.dw == pytest.approx(run.numerical_dw)


def test_slider_ends_at_the_gradients_of_the_backward_pass():
    run = run_lesson(NAME, 0)
    assert {name: g for update in run.updates for name, g in update.items()} == run.ordered_grads


def test_swapped_order_completes_dz_after_it_is_propagated():
    run = run_lesson(NAME, 0)
    assert run.swapped_grads["z"] == run.dz
    assert run.swapped_grads["w"] == run.dz_from_L * run.x != run.dw


def test_topological_sort_repairs_the_swapped_tape():
    run = run_lesson(NAME, 0)
    assert run.sort_tape(run.swapped_tape, ["w", "x", "b"]) == run.cube_tape


def test_bias_gradient_is_the_sum_over_its_copies():
    run = run_lesson(NAME, 0)
    expected = run.numerical_gradient(
        lambda bias: np.sum(run.upstream * (run.product + bias)), run.bias, 1e-5
    )
    assert run.bias_contribution.shape != run.bias.shape
    assert_allclose(run.bias_contribution.sum(axis=0), expected)


def test_logits_are_the_only_shared_node_and_are_named_5():
    tape = run_lesson(NAME, 0).binary_tape
    read_names = [name for _, _, input_names in tape for name in input_names]
    assert {name for name in read_names if read_names.count(name) > 1} == {"#5"}
    assert tape[4] == ("#5", "add", ["#4", "b2"])


@parametrize_seeds
def test_softplus_formula_equals_log_loss(seed):
    run = run_lesson(NAME, seed)
    inputs = run.binary_inputs
    p = predict([(inputs["W1"], inputs["b1"]), (inputs["W2"], inputs["b2"])], inputs["X"])
    loss, _ = run.differentiate_tape(run.binary_tape, inputs)
    assert loss == pytest.approx(log_loss(run.is_odd, p))


@parametrize_seeds
def test_engine_gradients_equal_those_of_chapter_9(seed):
    run = run_lesson(NAME, seed)
    for name, expected in {"W1": run.dW1, "b1": run.db1, "W2": run.dW2, "b2": run.db2}.items():
        assert_allclose(run.binary_grads[name], expected, rtol=0, atol=1e-14, strict=True)


@parametrize_seeds
def test_gradient_at_logits_is_probability_minus_label_over_row_count(seed):
    run = run_lesson(NAME, seed)
    logits, y = run.run_tape(run.binary_tape, run.binary_inputs)["#5"], run.binary_inputs["y"]
    assert_allclose(run.binary_grads["#5"], (sigmoid(logits) - y) / len(y))


@parametrize_seeds
def test_residual_network_gradient_matches_finite_differences(seed):
    run = run_lesson(NAME, seed)
    assert_allclose(run.engine_db1, run.numerical_db1, atol=1e-9)
    assert not np.allclose(run.engine_db1, run.db1)


@parametrize_seeds
def test_digit_gradients_equal_those_of_chapter_12(seed):
    run = run_lesson(NAME, seed)
    W1, b1, W2, b2 = run.history[1]
    X, y = run.epochs[0][0]
    layers = compute_multiclass_gradients([(W1, b1), (W2, b2)], X, y)
    _, grads = run.differentiate_network(run.history[1], X, y)
    for actual, expected in zip(grads, [*layers[0], *layers[1]], strict=True):
        assert_allclose(actual, expected, rtol=0, atol=1e-14, strict=True)


@parametrize_seeds
def test_loss_falls_then_climbs_when_gradients_are_not_zeroed(seed):
    losses = run_lesson(NAME, seed).flawed_losses
    early_loss, late_loss = np.mean(losses[10:30]), np.mean(losses[-60:])
    assert early_loss < losses[0] / 4
    assert late_loss > 3 * early_loss


@parametrize_seeds
def test_repaired_loop_lowers_both_losses_and_classifies_test_digits(seed):
    run = run_lesson(NAME, seed)
    for losses in (run.training_losses, run.validation_losses):
        assert max(losses[10:]) < losses[0] / 10
    assert run.test_accuracy > 0.93
    assert 200 <= sum(map(len, run.epochs)) < 1000


def test_library_engine_equals_the_lessons():
    run = run_lesson(NAME, 0)
    values = autodiff.run_tape(run.binary_tape, run.binary_inputs)
    for name, actual in autodiff.run_backward(run.binary_tape, values).items():
        assert_allclose(actual, run.binary_grads[name], atol=1e-15)


@pytest.mark.parametrize("cell_id", ["pytorch-gradients", "pytorch-training"])
def test_pytorch_cell_reports_that_pytorch_is_missing(cell_id, monkeypatch):
    messages = []
    namespace = vars(run_lesson(NAME, 0)) | {"torch": None, "say": messages.append}
    monkeypatch.setitem(sys.modules, "torch", None)
    exec(next(c["source"] for c in load_source(NAME)["cells"] if c["id"] == cell_id), namespace)
    assert len(messages) == 1 and messages[0].startswith("PyTorch is not installed")
