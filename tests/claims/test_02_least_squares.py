"""Assertions for the numerical claims in the prose of chapter 2."""

import numpy as np
import pytest

from chapters import parametrize_seeds, run_lesson
from neurona.display.vector_plots import create_unit_vector

NAME = "02-least-squares"


def test_guessed_weights_have_nonzero_residuals_on_three_rows():
    run = run_lesson(NAME)
    assert abs(run.X_sample @ run.w_guess - run.y[:3]).min() > 1


def test_mse_is_convex_with_positive_interior_minimum():
    errors = run_lesson(NAME).errors
    assert (np.diff(errors, 2) > 0).all()
    assert 0 < min(errors) < min(errors[0], errors[-1])


def test_matrix_product_is_defined_in_one_order_only():
    run = run_lesson(NAME)
    assert run.A.shape[1] == run.B.shape[0] and run.B.shape[1] != run.A.shape[0]


def test_minimum_norm_residual_is_orthogonal():
    run = run_lesson(NAME)
    w_min_norm = min(
        run.residuals_by_weight, key=lambda w: np.linalg.norm(run.residuals_by_weight[w])
    )
    assert [w for w, r in run.residuals_by_weight.items() if run.column @ r == 0] == [w_min_norm]


def test_weights_match_scikit_learn_and_halve_rmse():
    run = run_lesson(NAME)
    expected = [run.model.intercept_, *run.model.coef_]
    assert [f"{w:.6f}" for w in run.w_best] == [f"{w:.6f}" for w in expected]
    assert 0.45 < run.line_rmse / run.baseline_rmse < 0.55


def test_residuals_have_zero_trend_and_increasing_variance():
    run = run_lesson(NAME)
    assert np.polyfit(run.units, run.best_residuals, 1) == pytest.approx([0, 0], abs=1e-8)
    assert run.best_residuals[run.units > 20].std() > 2 * run.best_residuals[run.units < 10].std()


def test_standardization_reorders_weights_and_preserves_predictions():
    run = run_lesson(NAME)
    assert run.columns[:, 2].max() < 1
    assert run.w_raw[2] > 3 * run.w_raw[1] > 0
    assert run.w_standardized[1] > run.w_standardized[2] > 10 * abs(run.w_standardized[3])
    assert run.max_difference < 1e-9
    assert run.w_standardized[0] == pytest.approx(run.y.mean())


def test_flawed_forecast_is_biased_and_depends_on_batch():
    run = run_lesson(NAME)
    assert run.training_predictions == pytest.approx(run.X @ run.w_best - run.y.mean())
    assert run.training_predictions.min() < 0
    assert run.small_orders[-1] == run.large_orders[0] == 20
    assert abs(run.small_order_predictions[-1] - run.large_order_predictions[0]) > run.line_rmse


def test_corrected_forecast_matches_least_squares():
    run = run_lesson(NAME)
    assert [run.small_batch_forecast, run.large_batch_forecast] == pytest.approx(
        [run.w_best @ [1, 20]] * 2
    )


def test_two_slider_angles_are_orthogonal_eigenvectors():
    run = run_lesson(NAME)
    unit_vectors = [create_unit_vector(angle) for angle in run.angles]
    major_axis, minor_axis = (v for v in unit_vectors if abs(np.linalg.det([v, run.S @ v])) < 0.01)
    assert major_axis @ minor_axis == pytest.approx(0, abs=1e-12)
    scale_factors = [run.compute_scale_factor(run.S, v) for v in (minor_axis, major_axis)]
    assert scale_factors == pytest.approx(run.eigenvalues, abs=1e-4)


@parametrize_seeds
def test_scale_factors_are_bounded_by_eigenvalues(seed):
    run = run_lesson(NAME, seed)
    assert (
        0
        < run.eigenvalues[0]
        <= min(run.scale_factors)
        < max(run.scale_factors)
        <= run.eigenvalues[1]
    )


def test_eigenvalues_equal_variances_along_eigenvectors():
    run = run_lesson(NAME)
    assert np.var(run.Z @ run.principal_axes, axis=0) == pytest.approx(run.variances)
    assert run.variances[1] > 10 * run.variances[0]


def test_units_and_amount_dominate_top_eigenvector():
    squared_loadings = run_lesson(NAME).squared_loadings
    assert squared_loadings.sum() == pytest.approx(1)
    assert squared_loadings[0] + squared_loadings[3] > 0.95


@parametrize_seeds
def test_two_weight_model_has_small_generalization_gap(seed):
    run = run_lesson(NAME)
    training_rows, test_rows = np.split(np.random.RandomState(seed).permutation(len(run.y)), 2)
    w_test, w_train = (
        run.normal_equations(run.X[rows], run.y[rows]) for rows in (test_rows, training_rows)
    )
    errors = [
        run.mean_squared_error(run.y[test_rows], run.X[test_rows] @ w) for w in (w_test, w_train)
    ]
    assert errors[0] < errors[1] < 1.05 * errors[0]


def test_top_eigenvector_follows_regression_slope():
    run = run_lesson(NAME)
    minor_axis, major_axis = run.principal_axes.T
    slope = np.polyfit(*run.Z.T, 1)[0]
    assert major_axis[1] / major_axis[0] == pytest.approx(slope, abs=0.15)
    assert major_axis @ minor_axis == pytest.approx(0, abs=1e-12)


def test_groceries_weight_equals_group_contrast():
    run = run_lesson(NAME)
    is_groceries = run.columns[:, 1] == 1
    partial_residuals = run.y - run.columns[:, [0, 2]] @ run.w_raw[[1, 3]]
    contrast = partial_residuals[is_groceries].mean() - partial_residuals[~is_groceries].mean()
    assert run.w_raw[2] == pytest.approx(contrast)


def test_collinear_column_gives_zero_eigenvalue_and_same_lstsq_predictions():
    run = run_lesson(NAME)
    X_collinear = run.add_intercept(run.X)
    eigenvalues = np.linalg.eigvalsh(X_collinear.T @ X_collinear)
    assert abs(eigenvalues[0]) < 1e-12 * eigenvalues[-1]
    assert X_collinear @ np.linalg.lstsq(X_collinear, run.y)[0] == pytest.approx(run.X @ run.w_best)
