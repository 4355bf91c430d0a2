"""Verify the numerical claims in the prose of chapter 5."""

import numpy as np
import pytest
from numpy.linalg import eigvalsh, norm

from chapters import run_lesson

NAME = "05-curvature"


def test_jacobians_are_diagonal_constant_and_rectangular():
    run = run_lesson(NAME)
    scaling_jacobian, linear_jacobian, payment_jacobian = run.jacobians
    assert scaling_jacobian == pytest.approx(np.diag(1 / run.deviations))
    assert linear_jacobian == pytest.approx(run.W)
    assert payment_jacobian.shape == (2, 3)
    assert payment_jacobian != pytest.approx(
        run.numerical_jacobian(run.compute_payment_and_savings, 2 * run.quote, 0.001)
    )


def test_parabolas_share_value_and_derivative_but_not_minimum():
    run = run_lesson(NAME)
    origin_index = np.abs(run.w_values).argmin()
    for losses in run.parabolas.values():
        assert (
            losses[origin_index],
            np.gradient(losses, run.w_values)[origin_index],
        ) == pytest.approx((2, -1))
    sharp_minimum, gentle_minimum, concave_minimum = (
        run.w_values[losses.argmin()] for losses in run.parabolas.values()
    )
    assert 0 < sharp_minimum < gentle_minimum < concave_minimum == run.w_values[-1]


def test_largest_h_is_most_accurate_and_rounding_dominates_smallest():
    run = run_lesson(NAME)
    assert run.compute_loss(run.w_initial) == pytest.approx(6e5, rel=0.05)
    assert min(run.max_errors, key=run.max_errors.get) == 1 and run.max_errors[1] < 1e-9
    assert run.max_errors[1e-4] > 1e-8 * run.H.max()  # fewer than half of the 16 digits are left
    assert run.max_errors[1e-7] > run.H.max()


def test_example_hessians_have_expected_eigenvalue_signs():
    signs = [np.sign(eigvalsh(H)).tolist() for H in run_lesson(NAME).hessians.values()]
    assert signs == [[1, 1], [-1, -1], [-1, 1]]


def test_diagonal_classifier_reports_saddle_as_minimum():
    run = run_lesson(NAME)
    assert run.classify_by_diagonal(run.saddle_hessian) == "minimum"
    assert run.classify_point(run.saddle_hessian, 1e-8) == "saddle"
    first_axis_loss, second_axis_loss, diagonal_loss = map(
        run.evaluate_saddle, np.array([[0.1, 0], [0, 0.1], [0.1, -0.1]])
    )
    assert diagonal_loss < 0 < min(first_axis_loss, second_axis_loss)


def test_collinear_column_gives_multiple_minima():
    run = run_lesson(NAME)
    assert run.classifications == ["minimum", "undecided"]
    for w in run.equivalent_weights:
        assert run.squared_error(run.X_collinear, run.y, w) == pytest.approx(
            run.compute_loss(run.w_optimal)
        )


def test_descent_converges_below_max_learning_rate_and_diverges_above():
    run = run_lesson(NAME)
    losses_above, losses_at_limit, losses_below = (
        np.array(run.loss_curves[fraction]) for fraction in (1.01, 1, 0.99)
    )
    assert (np.diff(losses_below) < 0).all() and losses_below[-1] < losses_below[0] / 4
    assert (np.diff(losses_above) > 0).all() and losses_above[-1] > 50 * losses_above[0]
    assert losses_at_limit == pytest.approx(losses_at_limit[0], rel=0.05)


def test_distance_contracts_by_predicted_factor_for_each_kappa():
    run = run_lesson(NAME)
    for kappa in run.kappas:
        distances = norm(run.descend_quadratic(kappa), axis=1)
        assert distances[1:] == pytest.approx(distances[:-1] * (kappa - 1) / (kappa + 1))


def test_condition_number_predicts_step_count_and_oscillation():
    run = run_lesson(NAME)
    assert 100 < run.kappa < 1000
    assert (
        2000
        < np.sum(run.predicted_distances > 0.001)
        == np.sum(run.measured_distances > 0.001)
        < 3000
    )
    flat_axis_distance, sharp_axis_distance = np.abs(
        np.diff(run.descent_path, axis=0) @ np.linalg.eigh(run.H)[1]
    ).sum(axis=0)
    assert sharp_axis_distance > 50 * flat_axis_distance


def test_standardization_gives_unit_condition_number_only_for_one_feature():
    run = run_lesson(NAME)
    assert run.one_column_kappas == pytest.approx((run.kappa, 1))
    assert 2 < run.three_column_kappas[1] < run.three_column_kappas[0] / 100


def test_standardized_descent_moves_directly_to_same_minimum():
    run = run_lesson(NAME)
    assert run.Z @ run.scaled_path[0] == pytest.approx(run.X @ run.raw_path[0])
    minimum = run.rescale_weights(run.w_optimal)
    assert run.normal_equations(run.Z, run.y) == pytest.approx(minimum)
    offsets = run.scaled_path - minimum
    assert offsets[1:] == pytest.approx(offsets[:-1] / 2)
    assert norm(run.raw_path[-1] - run.w_optimal) > 0.9 * norm(run.w_initial - run.w_optimal)


def test_standardization_can_increase_gradient_component_ratio():
    run = run_lesson(NAME)
    raw_ratio, scaled_ratio = (
        magnitudes.max() / magnitudes.min()
        for magnitudes in (run.raw_magnitudes, run.scaled_magnitudes)
    )
    assert scaled_ratio > 2 * raw_ratio


def test_newton_converges_in_one_step_only_on_quadratic():
    run = run_lesson(NAME)
    assert run.w_newton == pytest.approx(run.w_optimal, abs=1e-8)
    near_distances, far_distances = np.abs(run.newton_paths)
    assert near_distances[1] > 0.1 and near_distances[-1] < 1e-10
    assert (np.diff(near_distances[1:] / near_distances[:-1]) < 0).all()
    assert (np.diff(far_distances) > 0).all()


def test_newton_step_ascends_to_saddle_point():
    run = run_lesson(NAME)
    assert run.w_after == pytest.approx([0, 0])
    assert run.evaluate_saddle(run.w_after) > run.evaluate_saddle(run.w_before)


def test_gradient_difference_matches_hessian_vector_product():
    run = run_lesson(NAME)
    assert run.estimated_product == pytest.approx(run.H @ run.v, abs=1e-6)
