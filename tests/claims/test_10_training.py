"""Verify the numerical claims in the prose of chapter 10."""

import numpy as np
import pytest

from chapters import parametrize_seeds, run_lesson

NAME = "10-training"


def test_parameter_counts_match_prose():
    counts = run_lesson(NAME).parameter_counts
    assert [count for count, _ in counts.values()] == [121, 241, 481, 961]
    assert counts[32][1] > 0.5


@parametrize_seeds
def test_training_step_matches_baseline_and_iterate_descent(seed):
    run = run_lesson(NAME, seed)
    assert run.network_metrics == pytest.approx(run.baseline_metrics, abs=0.01)
    assert run.trained_params[0][0] == pytest.approx(run.long_run_checkpoints[100][0][0], abs=1e-4)


@parametrize_seeds
def test_validation_loss_has_minimum_near_baseline_while_training_loss_decreases(seed):
    run = run_lesson(NAME, seed)
    assert (np.diff(run.train_losses) < 0).all()
    assert min(run.val_losses) == pytest.approx(run.baseline_metrics[0], abs=0.01)
    assert min(run.val_losses[0], run.val_losses[-1]) > min(run.val_losses) + 0.01


@parametrize_seeds
def test_generalization_gap_grows_before_validation_minimum(seed):
    run = run_lesson(NAME, seed)
    gap, earlier_index = np.subtract(run.val_losses, run.train_losses), run.best_index // 2
    assert gap[earlier_index] < gap[run.best_index]
    assert run.val_losses[earlier_index] > run.val_losses[run.best_index]


def test_generalization_gap_at_best_iteration_varies_with_split():
    runs = [run_lesson(NAME, seed) for seed in range(5)]
    assert (
        np.ptp([run.val_losses[run.best_index] - run.train_losses[run.best_index] for run in runs])
        > 0.03
    )


@parametrize_seeds
def test_unstopped_network_is_overconfident_on_validation_rows(seed):
    run = run_lesson(NAME, seed)
    last_params = run.long_run_checkpoints[max(run.long_run_checkpoints)]
    assert run.final_aucs[0] > 0.99 and run.final_aucs[1] < run.baseline_metrics[1] - 0.05
    assert run.compute_network_loss(last_params, run.X_val, run.y_val) > np.log(2)
    for X in (run.X, run.X_val):
        assert np.mean(abs(run.predict(last_params, X) - 0.5) > 0.4) > 2 / 3
    assert set(run.slider_iterations) <= set(run.long_run_checkpoints)


@parametrize_seeds
def test_leaked_training_rows_inflate_validation_auc(seed):
    run = run_lesson(NAME, seed)
    assert run.compute_aucs(run.long_run_checkpoints, run.X_leaky, run.y_leaky)[-1] > 0.95
    assert run.leaky_overlap > 0.9 and run.clean_overlap == 0


@parametrize_seeds
def test_unit_count_raises_final_loss_but_not_minimum_loss(seed):
    run = run_lesson(NAME, seed)
    curves = [
        run.compute_losses(checkpoints, run.X_val, run.y_val)
        for checkpoints in run.checkpoints_by_units.values()
    ]
    assert np.ptp([curve.min() for curve in curves]) < 0.01
    assert curves[-1][-1] > curves[0][-1] + 0.25


@parametrize_seeds
def test_curves_coincide_against_learning_rate_times_iteration(seed):
    run = run_lesson(NAME, seed)
    scaled_iterations, curves = np.geomspace(10, 150, 12), []
    for learning_rate, checkpoints in run.checkpoints_by_rate.items():
        losses = run.compute_losses(checkpoints, run.X_val, run.y_val)
        curves.append(
            np.interp(scaled_iterations, learning_rate * np.array(list(checkpoints)), losses)
        )
        assert losses[-1] > losses.min() + 0.01
    assert np.ptp(curves, axis=0).max() < 0.005


def test_patience_example_matches_table():
    assert run_lesson(NAME).compare_patience_values(
        [0.70, 0.62, 0.63, 0.60, 0.60, 0.61, 0.1], [2]
    ) == [(3, 5)]


@parametrize_seeds
def test_higher_patience_improves_loss_only_on_noisy_curve(seed):
    run = run_lesson(NAME, seed)
    (smooth_curve, pairs), (noisy_curve, noisy_pairs) = run.trials
    (best_at_low_patience, _), _, (best_at_high_patience, _) = noisy_pairs
    assert pairs == [
        (np.argmin(smooth_curve), np.argmin(smooth_curve) + patience) for patience in run.patiences
    ]
    assert (
        best_at_low_patience < 5
        and noisy_curve[best_at_low_patience] > noisy_curve[best_at_high_patience] + 0.03
    )


@parametrize_seeds
def test_last_params_have_higher_loss_than_best_params(seed):
    run = run_lesson(NAME, seed)
    assert run.stop_iteration == run.best_iteration + 600
    assert run.last_loss > max(run.best_loss + 0.2, np.log(2))


@parametrize_seeds
def test_mlp_classifier_early_stopping_matches_table(seed):
    run = run_lesson(NAME, seed)
    model, validation_count = run.classifier, np.ceil(0.1 * len(run.y))
    assert not run.MLPClassifier().early_stopping
    assert (model.solver, model.n_iter_no_change) == ("adam", 10)
    assert model.n_iter_ == run.best_epoch + 11
    # An accuracy times the row count is an integer.
    correct_counts = np.array(model.validation_scores_) * validation_count
    assert correct_counts == pytest.approx(correct_counts.round())

    truncated_model = run.MLPClassifier(**model.get_params() | {"max_iter": run.best_epoch})
    with pytest.warns(UserWarning, match="Maximum iterations"):
        truncated_model.fit(run.X, run.y)
    assert model.coefs_[0] == pytest.approx(truncated_model.coefs_[0])


@parametrize_seeds
def test_seed_variation_is_small_and_mean_auc_matches_baseline(seed):
    for scores, auc_range, baseline_auc in run_lesson(NAME, seed).split_results:
        assert 0 < auc_range < 0.025
        assert np.mean(scores) == pytest.approx(baseline_auc, abs=0.01)


def test_split_variation_exceeds_seed_variation():
    splits = [split for seed in range(5) for split in run_lesson(NAME, seed).split_results]
    scores, auc_ranges, _ = zip(*splits, strict=True)
    assert np.ptp(np.mean(scores, axis=1)) > 3 * np.mean(auc_ranges)


@parametrize_seeds
def test_baseline_beats_unstopped_network_and_ties_early_stopping(seed):
    run = run_lesson(NAME, seed)
    (_, low, high), (_, _, unstopped_high) = run.auc_differences
    assert 0.015 < run.standard_error < 0.025
    assert unstopped_high < 0
    assert -0.03 < low < 0 and abs(high) < 0.015


@parametrize_seeds
def test_selection_on_test_rows_overestimates_auc_difference(seed):
    run = run_lesson(NAME, seed)
    reported, holdout = np.mean(run.reported_differences), np.mean(run.holdout_differences)
    assert [mask.sum() for mask in run.test_masks] == pytest.approx([100] * 30, abs=5)
    assert np.mean(np.array(run.reported_differences) > 0) > 0.6
    assert reported > 0.01 and holdout < 0 and reported - holdout > 0.02
    assert np.mean(run.unbiased_differences) < reported - 0.01
