"""Verify the numerical claims in the prose of chapter 7."""

import numpy as np
import pytest

from chapters import parametrize_seeds, run_lesson

NAME = "07-evaluation"


def test_only_log_loss_keeps_nonzero_derivative_at_wrong_saturation():
    run = run_lesson(NAME, 0)
    derivatives = np.gradient(run.log_losses, run.z_values)
    assert derivatives == pytest.approx(run.p_values - 1, abs=1e-3)
    assert abs(np.gradient(run.squared_errors, run.z_values)[0]) < 0.02 < 0.99 < abs(derivatives[0])
    assert run.log_losses[-1] < 0.01


@parametrize_seeds
def test_perturbation_usually_flips_no_prediction_but_always_changes_loss(seed):
    run = run_lesson(NAME, seed)
    p = run.neuron(run.X, run.w_random, 0.2)
    perturbed_probabilities = [
        run.neuron(run.X, w, 0.2) for w in run.w_random + 1e-5 * np.eye(run.X.shape[1])
    ]
    assert (
        np.mean(
            [((p_perturbed >= 0.5) == (p >= 0.5)).all() for p_perturbed in perturbed_probabilities]
        )
        > 0.5
    )
    assert all(
        run.log_loss(run.y, p_perturbed) != run.log_loss(run.y, p)
        for p_perturbed in perturbed_probabilities
    )


@parametrize_seeds
def test_gradient_matches_finite_differences(seed):
    assert run_lesson(NAME, seed).max_gradient_error < 1e-8


@parametrize_seeds
def test_dropping_one_column_per_one_hot_group_gives_full_rank(seed):
    run = run_lesson(NAME, seed)
    ranks = [np.linalg.matrix_rank(run.add_intercept(X)) for X in (run.data.X_train, run.X)]
    assert ranks == [run.X.shape[1] + 1] * 2 < [run.data.X_train.shape[1] + 1] * 2


@parametrize_seeds
def test_descent_needs_hundreds_of_steps_and_newton_at_most_five(seed):
    run = run_lesson(NAME, seed)
    assert run.descent_errors[-1] < 1e-4 < run.descent_errors[200]
    assert run.newton_errors[4] < 1e-4 < run.newton_errors[0]
    assert run.trained_loss < run.baseline_loss - 0.02


@parametrize_seeds
def test_newton_solution_has_smaller_gradient_than_scikit_learn(seed):
    run = run_lesson(NAME, seed)

    def compute_max_gradient(w):
        return abs(np.append(*run.log_loss_gradient(run.X, run.y, w[1:], w[0]))).max()

    assert compute_max_gradient(run.w_newton) < 1e-14 < compute_max_gradient(run.w_reference)


def test_pair_scores_match_score_order_and_average_to_auc():
    run = run_lesson(NAME, 0)
    assert (
        run.pair_scores
        == (1 + np.sign(np.subtract.outer(run.positive_scores, run.negative_scores))) / 2
    ).all()
    assert np.mean(run.pair_scores) == pytest.approx(run.example_auc)


@parametrize_seeds
def test_pairwise_auc_equals_roc_area_and_binary_predictions_score_lower(seed):
    run = run_lesson(NAME, seed)
    assert [
        run.student_auc,
        np.trapezoid(run.true_positive_rates, run.false_positive_rates),
    ] == pytest.approx([run.val_auc] * 2)
    assert all(
        run.auc(run.y_val, run.p_val >= threshold) < run.val_auc for threshold in run.thresholds
    )


@parametrize_seeds
def test_noise_columns_raise_training_auc_and_lower_validation_auc(seed):
    run = run_lesson(NAME, seed)
    assert (np.diff(run.train_aucs) > 0).all()
    assert run.val_aucs[-1] < run.val_aucs[0] - 0.03


@parametrize_seeds
def test_memorization_exceeds_chance_only_with_row_split(seed):
    run = run_lesson(NAME, seed)
    assert run.row_split_auc > 0.55
    assert run.customer_split_auc == 0.5


@parametrize_seeds
def test_validation_outlier_affects_training_rows_only_with_leaky_scaler(seed):
    run = run_lesson(NAME, seed)
    assert run.deviation_before == pytest.approx(1, abs=0.05)
    assert run.deviation_after < 0.1
    assert run.standardize_splits(run.raw_train, run.val_with_typo)[0].std(axis=0) == pytest.approx(
        1
    )


@parametrize_seeds
def test_feature_selection_on_all_rows_inflates_auc_on_noise(seed):
    run = run_lesson(NAME, seed)
    assert run.leaky_auc > 0.68
    assert run.leak_free_auc == pytest.approx(0.5, abs=0.1)


@parametrize_seeds
def test_auc_standard_error_is_near_two_hundredths_and_smaller_when_paired(seed):
    run = run_lesson(NAME, seed)
    assert 0.015 < run.full_aucs.std() < 0.025
    assert run.auc_differences.std() < run.full_aucs.std() / 3


@parametrize_seeds
def test_interval_includes_zero_for_city_but_not_for_segment_and_rating(seed):
    run = run_lesson(NAME, seed)
    assert run.city_interval[0] < 0 < run.city_interval[1]
    assert run.reduced_interval[0] > 0


@parametrize_seeds
def test_pipeline_matches_prepare_splits_and_separates_customers(seed):
    run = run_lesson(NAME, seed)
    tables = run.train_table, run.val_table, run.test_table
    matrices = run.data.X_train, run.data.X_val, run.data.X_test
    for table, expected in zip(tables, matrices, strict=True):
        assert run.pipeline["preprocessing"].transform(table) == pytest.approx(expected)
    customer_counts = [table["cliente_id"].nunique() for table in tables]
    assert sum(customer_counts) == run.table["cliente_id"].nunique()


def test_newton_update_can_be_built_from_log_loss_gradient():
    run = run_lesson(NAME, 0)
    X = run.add_intercept(run.X)
    w = np.append(0.2, run.w_random)
    p = run.sigmoid(X @ w)
    H = X.T @ ((p * (1 - p)).reshape(-1, 1) * X) / len(X)
    step = np.linalg.solve(H, run.log_loss_gradient(X, run.y, w, 0)[0])
    assert w - step == pytest.approx(run.newton_update(X, run.y, w))
