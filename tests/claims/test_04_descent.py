"""Assertions for the numerical claims in the prose of chapter 4. It uses no randomness."""

import numpy as np
import pytest
from numpy.linalg import norm

from chapters import run_lesson

NAME = "04-descent"


def compute_path_losses(path):
    return np.array([run_lesson(NAME).compute_loss(w) for w in path])


def run_slider_descent(learning_rate, beta=0):
    """Return a slider's 30-step path, its losses and its sign changes on the top eigenvector."""
    run = run_lesson(NAME)
    path = run.record_momentum_path(run.compute_gradient, run.w_start, learning_rate, beta, 30)
    steep_component = (path - run.w_best) @ np.linalg.eigh(run.X.T @ run.X)[1][:, -1]
    return (
        path,
        compute_path_losses(path),
        np.sum(steep_component[1:] * steep_component[:-1] < -1),
    )


def test_negative_gradients_mostly_follow_steep_eigenvector():
    run = run_lesson(NAME)
    to_minimum, gradient_norms = run.w_best - run.grid_points, norm(run.negative_gradients, axis=1)
    cosines = (
        np.sum(to_minimum * run.negative_gradients, axis=1)
        / norm(to_minimum, axis=1)
        / gradient_norms
    )
    assert np.mean(cosines > np.cos(np.radians(10))) < 0.25
    flat_component, steep_component = np.abs(
        run.negative_gradients @ np.linalg.eigh(run.X.T @ run.X)[1]
    ).T
    assert np.mean(steep_component > flat_component) > 0.9
    assert (flat_component > steep_component).any()


def test_descent_converges_to_normal_equations():
    run = run_lesson(NAME)
    assert run.w_final == pytest.approx(run.w_best, abs=0.005)


def test_flawed_path_repeats_one_row_with_higher_loss():
    run = run_lesson(NAME)
    assert (run.flawed_path == run.flawed_path[-1]).all()
    assert run.compute_loss(run.flawed_path[-1]) > 5 * run.compute_loss(run.w_start)


def test_four_learning_rate_regimes():
    run = run_lesson(NAME)
    path, errors, crossing_count = run_slider_descent(0.002)
    assert (np.diff(errors) < 0).all() and crossing_count == 0
    assert norm(path[-1] - run.w_best) > norm(run.w_start - run.w_best) / 2
    assert run_slider_descent(0.35)[1][-1] == pytest.approx(run.min_loss, rel=0.01)
    _, errors, crossing_count = run_slider_descent(0.46)
    assert (np.diff(errors) < 0).all() and crossing_count == 30 and errors[-1] > 5 * run.min_loss
    assert (np.diff(run_slider_descent(0.47)[1]) > 0).all()


def test_lower_learning_rate_distinguishes_oscillation_from_slow_convergence():
    assert (run_slider_descent(0.35)[1][1:10] < run_slider_descent(0.44)[1][1:10]).all()
    assert (run_slider_descent(0.002)[1][1:] > run_slider_descent(0.01)[1][1:]).all()


def test_oscillating_steps_nearly_cancel_along_steep_eigenvector():
    run = run_lesson(NAME)
    flat_component, steep_component = (
        np.diff(run_slider_descent(0.44)[0], axis=0) @ np.linalg.eigh(run.X.T @ run.X)[1]
    ).T
    assert steep_component[1:] == pytest.approx(-steep_component[:-1], rel=0.15)
    assert (flat_component * flat_component[0] > 0).all() and (
        abs(flat_component) < abs(steep_component) / 5
    ).all()


def test_parabola_iterates_match_gradient_descent():
    run = run_lesson(NAME)
    for learning_rate, iterates in run.iterates.items():
        assert iterates == pytest.approx(
            run.record_descent_path(lambda w: 2 * w, 1.0, learning_rate, 4)
        )
    slow, exact, oscillating, divergent = (iterates[-1] for iterates in run.iterates.values())
    assert exact == 0 < abs(oscillating) < slow < 1 < abs(divergent)


def test_final_loss_decreases_with_learning_rate_until_divergence():
    run = run_lesson(NAME)
    best_index = run.learning_rates.index(run.best_learning_rate)
    assert (np.diff(run.final_losses[: best_index + 1]) < 0).all()
    assert run.final_losses[best_index + 1] > 1e100
    assert np.isinf(run.final_losses[-2]) and np.isnan(run.final_losses[-1])


def test_low_momentum_damps_oscillation_and_high_momentum_overshoots():
    min_loss = run_lesson(NAME).min_loss
    no_momentum, low_momentum, high_momentum = (
        run_slider_descent(0.44, beta)[1] - min_loss for beta in (0, 0.3, 0.9)
    )
    assert low_momentum[10] < no_momentum[10] / 10 and low_momentum[-1] < no_momentum[-1] / 10
    assert (np.diff(high_momentum) > 0).any() and high_momentum[-1] > low_momentum[-1]


def test_momentum_needs_under_a_tenth_of_the_steps_on_raw_units():
    run = run_lesson(NAME)
    assert 10 * run.steps_by_beta[0.9] < run.steps_by_beta[0]
    assert run.steps_by_beta[0] > 1000
    w_diverged = run.run_gradient_descent(run.compute_raw_gradient, run.w_start_raw, 0.0055, 50)
    assert run.squared_error(run.X_raw, run.y, w_diverged) > run.squared_error(
        run.X_raw, run.y, run.w_start_raw
    )


def test_rescaling_to_dozens_needs_under_a_tenth_of_the_steps():
    run = run_lesson(NAME)
    path = run.record_descent_path(run.compute_gradient, run.w_start_raw * [1, 12], 0.44, 100)
    assert (
        run.count_steps_to_target(compute_path_losses(path), 1.001 * run.min_loss)
        < run.steps_by_beta[0] / 10
    )


def test_convergence_is_linear_and_tiny_learning_rate_reaches_max_steps():
    run = run_lesson(NAME)
    step_counts, distances = np.array(run.stopping_results).T
    assert (distances[1:3] < distances[:2] / 50).all()
    assert step_counts[2] - step_counts[1] == pytest.approx(step_counts[1] - step_counts[0], abs=1)
    assert step_counts[3] == 1000 and distances[3] > 0.99 * norm(run.w_start - run.w_best)
    w_after_step = run.run_gradient_descent(run.compute_gradient, run.w_start, 1e-9, 1)
    assert run.compute_loss(w_after_step) == pytest.approx(run.compute_loss(run.w_start), rel=1e-7)


def test_nearby_initial_weights_converge_to_different_minima():
    run = run_lesson(NAME)
    final_weights = np.array([path[-1, 0] for path in run.paths])
    assert run.compute_quartic_derivative(final_weights) == pytest.approx([0, 0], abs=1e-3)
    assert (
        final_weights[0] < 0 < final_weights[1]
        and run.compute_quartic(final_weights[0]) < run.compute_quartic(final_weights[1]) - 0.5
    )
