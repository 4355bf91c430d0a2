"""Verify the numerical claims in the prose of chapter 14."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.signal import convolve2d

from chapters import parametrize_seeds, run_lesson
from neurona import convolution
from neurona.flattening import flatten

NAME = "14-convolution"


@parametrize_seeds
def test_shifts_preserve_every_pixel_and_splits_are_disjoint(seed):
    run = run_lesson(NAME, seed)
    assert run.shifted.shape == run.centered.shape == (len(run.images), 12, 12)
    assert_allclose(run.shifted.sum(axis=(1, 2)), run.images.sum(axis=(1, 2)))
    assert sorted([*run.train, *run.validation, *run.test]) == list(range(len(run.images)))


@parametrize_seeds
def test_shift_ruins_mlp_and_pixel_permutation_does_not(seed):
    run = run_lesson(NAME, seed)
    centered, one_pixel, two_pixels = run.accuracy_by_shift
    assert centered > 0.92 and one_pixel < 0.55 and two_pixels < 0.2
    assert run.scrambled_accuracy == pytest.approx(centered, abs=0.03)


def test_edge_kernel_is_positive_where_stroke_begins_and_negative_where_it_ends():
    run = run_lesson(NAME, 0)
    feature_map = run.convolve_image(run.small_image, run.edge_kernel)
    assert feature_map.shape == (3, 4)
    assert (feature_map[:, :2] > 0).all() and (feature_map[:, 2:] < 0).all()


def test_edge_kernel_responds_to_sides_of_zero_and_its_transpose_to_top_and_bottom():
    run = run_lesson(NAME, 0)
    assert run.labels[0] == 0 and run.labels[3] == 3
    vertical = abs(run.convolve_image(run.centered[0], run.edge_kernel))
    horizontal = abs(run.convolve_image(run.centered[0], run.edge_kernel.T))
    assert vertical[4:6].sum() > 3 * horizontal[4:6].sum()
    assert horizontal[[0, 1, 8, 9], 4:6].sum() > vertical[[0, 1, 8, 9], 4:6].sum()


def test_padding_preserves_size_and_stride_halves_it():
    run = run_lesson(NAME, 0)
    assert [panel.shape for panel in run.panels.values()] == [(10, 10), (12, 12), (6, 6)]


def test_parameter_sharing_makes_layer_hundreds_of_times_smaller():
    run = run_lesson(NAME, 0)
    assert 200 < run.dense_count / run.convolution_count < 1000


def test_worked_examples_of_prose_and_quiz():
    run = run_lesson(NAME, 0)
    assert run.apply_max_pooling(run.small_map[:, :, :2], 2).tolist() == [[[[4, 5]]]]
    assert [run.compute_output_size(28, 5, padding, 2) for padding in (2, 0)] == [14, 12]
    dA = run.backpropagate_pooling(np.array([[[[2, 7], [5, 1]]]]), np.full((1, 1, 1, 1), 4), 2)
    assert dA.tolist() == [[[[0, 4], [0, 0]]]]


@pytest.mark.parametrize("shift", [-2, -1, 1, 2])
def test_feature_map_is_equivariant_and_only_global_maximum_is_invariant(shift):
    run = run_lesson(NAME, 0)
    original, moved = (
        run.relu(run.detect_edges(run.shift_images(run.images[:1], (0, offset)), 1, 1))
        for offset in (0, shift)
    )
    assert_allclose(moved, np.roll(original, shift, axis=3))
    assert moved.max() == original.max()
    assert not np.allclose(run.apply_max_pooling(moved, 2), run.apply_max_pooling(original, 2))


def test_input_gradient_of_ones_counts_windows_and_padding_raises_corner_count():
    unpadded, padded, strided = run_lesson(NAME, 0).window_counts.values()
    for counts, axis_counts in (
        (unpadded, [1, 2, 3, 2, 1]),
        (padded, [2, 3, 3, 3, 2]),
        (strided, [1, 1, 2, 1, 1]),
    ):
        assert_array_equal(counts, np.outer(axis_counts, axis_counts))


def test_flawed_pooling_gradient_is_correct_only_at_each_maximum():
    run = run_lesson(NAME, 0)
    is_correct = np.isclose(run.flawed_gradient, run.true_gradient)
    assert run.small_map[0, 0][is_correct].tolist() == [4, 5, 7, 8]
    assert (run.true_gradient[~is_correct] == 0).all()


def test_blank_background_causes_ties_in_pooling_windows():
    run = run_lesson(NAME, 0)
    _, A, _ = run.forward_cnn(run.cnn.params, run.shifted[:50])
    is_maximum = run.apply_max_pooling(A, 2).repeat(2, axis=2).repeat(2, axis=3) == A
    assert A.shape == (50, 24, 8, 8)
    assert is_maximum.mean() > 0.35  # without ties it would be 0.25


@parametrize_seeds
def test_cnn_gradient_matches_finite_differences(seed):
    assert run_lesson(NAME, seed).gradient_error.max() < 1e-7


def test_lesson_cnn_matches_library_cnn():
    run = run_lesson(NAME, 0)
    params, X, y = convolution.initialize_cnn(24, 5, 10), run.shifted[:20], run.labels[:20]
    assert_allclose(flatten(params), flatten(run.initialize_cnn(24)))
    assert_allclose(
        flatten(convolution.compute_cnn_gradients(params, X, y)),
        flatten(run.compute_cnn_gradients(params, X, y)),
        atol=1e-12,
    )


def test_small_mlp_matches_cnn_parameter_count_and_wide_mlp_has_twenty_times_more():
    run = run_lesson(NAME, 0)
    cnn_count = flatten(run.cnn.params).size
    assert 1 < flatten(run.small_mlp.params).size / cnn_count < 1.1
    assert flatten(run.wide_mlp.params).size > 20 * cnn_count


@parametrize_seeds
def test_both_mlps_train_until_early_stopping(seed):
    run = run_lesson(NAME, seed)
    for result in (run.small_mlp, run.wide_mlp):
        assert result.stop_iteration == result.best_iteration + 8 < 300


@parametrize_seeds
def test_small_mlp_underfits_wide_mlp_overfits_and_cnn_has_lowest_validation_loss(seed):
    run = run_lesson(NAME, seed)
    assert min(run.small_mlp_losses) > 1
    assert run.wide_mlp_losses[-1] < 0.1 and run.wide_mlp.validation_curve.min() > 0.5
    for result in (run.small_mlp, run.wide_mlp):
        assert run.cnn.validation_curve[-1] < result.validation_curve.min() / 2


@parametrize_seeds
def test_cnn_beats_both_mlps_on_test_set_by_paired_interval(seed):
    run = run_lesson(NAME, seed)
    assert run.cnn_correct.mean() > 0.92
    assert run.small_interval[0] > 0.4
    assert run.wide_interval[0] > 0.05


@parametrize_seeds
def test_best_patches_have_ink_on_positive_weights(seed):
    run = run_lesson(NAME, seed)
    assert run.best_patches[run.kernels > 0].mean() > 2 * run.best_patches[run.kernels < 0].mean()


@parametrize_seeds
def test_one_filter_separates_threes_from_eights(seed):
    assert run_lesson(NAME, seed).detector_auc > 0.93


def test_two_stacked_kernels_of_size_three_have_receptive_field_of_five():
    run, impulse, kernel = run_lesson(NAME, 0), np.zeros((11, 11)), np.ones((3, 3))
    impulse[5, 5] = 1
    assert np.count_nonzero(run.convolve_image(run.convolve_image(impulse, kernel), kernel)) == 25


def test_mathematical_convolution_flips_kernel():
    run = run_lesson(NAME, 0)
    image, kernel = run.centered[0], run.kernels[0]
    expected = convolve2d(image, kernel[::-1, ::-1], mode="valid")
    assert_allclose(run.convolve_image(image, kernel), expected, atol=1e-12)


@parametrize_seeds
def test_training_on_shifted_copies_lowers_mlp_validation_loss(seed):
    run, rng = run_lesson(NAME, seed), np.random.RandomState(seed)
    rows = np.tile(run.train, 8)
    X = run.shift_images(run.images[rows], rng.randint(-2, 3, size=(len(rows), 2)))
    initial_params = run.initialize_network([144, 128, 10], seed, gain=np.sqrt(2))
    *_, params = run.iterate_adam_epochs(
        initial_params, run.compute_mlp_gradients, X, run.labels[rows], 0.01, 3, seed
    )
    logits = run.compute_mlp_logits(params, run.shifted[run.validation])
    assert run.compute_loss(logits, run.y_val) < run.wide_mlp.validation_curve.min()
