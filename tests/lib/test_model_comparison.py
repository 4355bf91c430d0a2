import numpy as np
import pytest
from numpy.testing import assert_equal
from sklearn.metrics import accuracy_score, log_loss
from sklearn.neighbors import KNeighborsClassifier

from neurona.data.cross_validation import create_folds
from neurona.data.model_comparison import (
    ComparisonResult,
    compare_models,
    fit_class_prior,
    fit_linear_models,
)
from neurona.i18n import current_locale

RNG = np.random.RandomState(0)
X = RNG.normal(size=(400, 2))
NOISE = RNG.logistic(size=400)
LINEAR_LABELS, INTERACTION_LABELS, RANDOM_LABELS = (
    (signal + NOISE > 0).astype(int) for signal in (3 * X[:, 0], 8 * X[:, 0] * X[:, 1], 0)
)


def fit_nearest_neighbors(X, y, X_val, y_val):
    for count in (1, 25):
        yield KNeighborsClassifier(count).fit(X, y).predict_proba


@pytest.mark.parametrize(
    ("y", "fit_models", "expected_model", "expected_text"),
    [
        (INTERACTION_LABELS, fit_nearest_neighbors, "network", "gana la red"),
        (LINEAR_LABELS, fit_class_prior, "linear", "gana la línea base"),
        (LINEAR_LABELS, fit_linear_models, "tie", "no hay un ganador"),
        (RANDOM_LABELS, fit_linear_models, "tie", "no digan nada"),
    ],
)
def test_the_verdict_names_the_better_model(
    y, fit_models, expected_model, expected_text, monkeypatch
):
    monkeypatch.setattr(current_locale, "language", "es")
    result = compare_models(lambda _: X, y, fit_models)
    assert result.better_model == expected_model and expected_text in repr(result)
    assert ("Ojo" in repr(result)) == (y is RANDOM_LABELS)


def test_target_leakage_gives_a_warning():
    result = compare_models(
        lambda _: np.column_stack([X, RANDOM_LABELS]), RANDOM_LABELS, fit_class_prior
    )
    assert "gives the target away" in repr(result)


def test_scores_agree_with_scikit_learn():
    y = np.digitize(3 * X[:, 0] + NOISE, [-1, 1])
    result = compare_models(lambda _: X, y, fit_class_prior)
    P = result.probabilities["linear"]
    assert result.compute_row_losses("linear").mean() == pytest.approx(log_loss(y, P))
    assert result.compute_correct_mask("linear").mean() == accuracy_score(y, P.argmax(axis=1))


def test_the_encoder_and_models_are_not_fitted_on_test_rows():
    encoded_rows, fitted_rows = [], []

    def encode_rows(rows):
        encoded_rows.append(rows)
        return np.arange(400.0)[:, None]

    def fit_spy(X, y, X_val, y_val):
        fitted_rows.append((X[:, 0], X_val[:, 0]))
        return fit_class_prior(X, y, X_val, y_val)

    compare_models(encode_rows, RANDOM_LABELS, fit_spy, seed=3)
    assert_equal(encoded_rows, [train for train, *_ in create_folds(RANDOM_LABELS, seed=3)])
    assert_equal(fitted_rows, [split[:2] for split in create_folds(RANDOM_LABELS, seed=3)])


def test_the_model_is_chosen_by_validation_loss_and_never_one_that_diverged():
    def fit_with_diverged_model(*rows):
        yield lambda X: np.full((len(X), 2), np.nan)
        yield from fit_nearest_neighbors(*rows)  # one neighbour is perfect on the training rows

    result = compare_models(lambda _: X, RANDOM_LABELS, fit_with_diverged_model)
    assert result.compute_row_losses("network").mean() < 0.8


def test_the_interval_is_paired_and_duplicates_in_a_group_do_not_narrow_it():
    base_losses, differences = RNG.uniform(1, 9, 400), RNG.normal(0.05, 0.1, 400)

    def create_result(copies, groups):
        losses = {
            "linear": base_losses + differences,
            "network": base_losses,
            "shares": base_losses,
        }
        p = {name: np.repeat(np.exp(-loss), copies) for name, loss in losses.items()}
        P = {name: np.column_stack([p[name], 1 - p[name]]) for name in p}
        return ComparisonResult(np.zeros(400 * copies, int), P, np.repeat(groups, copies), 0)

    difference, low, high = create_result(1, np.arange(400)).compute_loss_difference()
    assert difference == pytest.approx(differences.mean())
    assert (high - low) / 2 == pytest.approx(1.96 * differences.std() / 20, rel=0.15)
    assert create_result(9, np.arange(400)).compute_loss_difference() == pytest.approx(
        (difference, low, high)
    )
    assert "only 8 groups" in repr(create_result(1, np.arange(400) % 8))
