"""Assertions for the numerical claims in the prose of chapter 3."""

import numpy as np
import pytest

from chapters import parametrize_seeds, run_lesson

NAME = "03-gradient"


def test_central_difference_converges_to_derivative():
    derivative = run_lesson(NAME).derivative
    absolute_errors = [
        abs(derivative(np.sin, 1.0, h) - np.cos(1)) for h in (2, 1.5, 1, 0.5, 0.25, 0.1, 0.01)
    ]
    assert (np.diff(absolute_errors) < 0).all() and absolute_errors[-1] < 1e-4


def test_optimal_h_is_interior():
    run = run_lesson(NAME)
    assert 1e-8 < run.h_values[run.absolute_errors.argmin()] < 1e-3
    assert min(run.absolute_errors[0], run.absolute_errors[-1]) > 1e6 * run.absolute_errors.min()


def test_both_loss_slices_decrease_at_different_rates():
    intercept_differences, units_differences = np.diff(run_lesson(NAME).loss_slices)
    assert (intercept_differences < 0).all() and (units_differences < 0).all()
    assert units_differences.mean() / intercept_differences.mean() > 10


def test_aliasing_gives_zero_and_integers_truncate_perturbation():
    run = run_lesson(NAME)
    assert run.flawed_derivative == 0
    assert run.integer_weights[1] == 20


def test_gradients_agree_and_vanish_at_minimum():
    run = run_lesson(NAME)
    assert run.estimated_gradient == pytest.approx(run.analytic_gradient, abs=1e-5)
    assert run.gradient_at_minimum == pytest.approx([0, 0], abs=1e-8)


@parametrize_seeds
def test_gradient_maximizes_rise_and_rise_follows_cosine(seed):
    run = run_lesson(NAME, seed)
    assert 0.99 * run.gradient_rise < run.max_random_rise <= run.gradient_rise
    assert run.rises == pytest.approx(run.gradient_rise * np.cos(np.radians(run.angles)), abs=0.01)


def test_single_step_lowers_loss_for_small_rate_and_never_reaches_minimum():
    run = run_lesson(NAME)
    errors = [
        run.compute_loss(run.take_gradient_step(run.w_start, run.analytic_gradient, learning_rate))
        for learning_rate in run.learning_rates
    ]
    assert errors[0] < run.compute_loss(run.w_start) < errors[-1]
    assert min(errors) > 1.1 * run.compute_loss(run.w_best)


def test_units_component_dominates_gradient():
    intercept, units = np.abs(run_lesson(NAME).analytic_gradient)
    assert units > 10 * intercept


@parametrize_seeds
def test_intercept_component_is_unchanged_and_largest_after_standardization(seed):
    run = run_lesson(NAME, seed)
    assert (run.y > 0).all()
    assert run.standardized_gradient[0] == pytest.approx(run.raw_gradient[0])
    assert np.abs(run.standardized_gradient).argmax() == 0


@parametrize_seeds
def test_random_column_dominates_only_raw_gradient(seed):
    run = run_lesson(NAME, seed)
    assert abs(run.raw_gradient[2]) > 10 * abs(run.raw_gradient[:2]).max()
    assert abs(run.standardized_gradient[2]) < abs(run.standardized_gradient[1]) / 10
