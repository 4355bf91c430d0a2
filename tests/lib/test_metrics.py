import autograd
import autograd.numpy as anp
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import stats
from scipy.special import expit
from sklearn import metrics

from neurona.metrics import (
    auc,
    compute_bootstrap_interval,
    log_loss,
    log_loss_from_logits,
    log_loss_gradient,
)

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
seeded = settings(derandomize=True, deadline=None, max_examples=40)
seeds = st.integers(0, 2**32 - 1)


def both_classes(rng, n):
    return rng.permutation(np.r_[0, 1, rng.integers(0, 2, n - 2)])


@seeded
@given(seeds, st.integers(2, 50))
def test_both_log_losses_equal_scikit_learns(seed, n):
    rng = np.random.default_rng(seed)
    y, z = both_classes(rng, n), rng.uniform(-8, 8, n)
    expected = metrics.log_loss(y, expit(z))
    assert_allclose([log_loss(y, expit(z)), log_loss_from_logits(y, z)], expected, rtol=1e-11)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_loss_at_probability_one_is_zero_or_finite(dtype):
    y, p = np.array([0, 1]), np.array([0, 1], dtype)
    assert log_loss(y, p) == 0
    assert log_loss(y, 1 - p) == pytest.approx(15 * np.log(10))
    assert log_loss_from_logits(y, np.array([1000, -1000], dtype)) == 1000


@seeded
@given(seeds, st.integers(2, 20), st.integers(1, 6))
def test_gradient_agrees_with_autograd(seed, n, d):
    rng = np.random.default_rng(seed)
    X, y, w, b = rng.normal(size=(n, d)), both_classes(rng, n), rng.normal(size=d), rng.normal()

    def loss(w, b):
        z = anp.dot(X, w) + b
        return anp.mean(anp.logaddexp(0, z) - y * z)

    dw, db = log_loss_gradient(X, y, w, b)
    assert_allclose(dw, autograd.grad(loss, 0)(w, b), atol=1e-13, strict=True)
    assert_allclose(db, autograd.grad(loss, 1)(w, b), atol=1e-13)


def test_integer_labels_keep_the_gradient_in_float32():
    X = np.ones((3, 2), np.float32)
    assert log_loss_gradient(X, np.array([0, 1, 1]), X[0], 0.5)[0].dtype == np.float32


@seeded
@given(seeds, st.integers(2, 200), st.sampled_from([1, 2, 5, 10**9]))
def test_auc_equals_scikit_learns_from_all_ties_to_none(seed, n, distinct_scores):
    rng = np.random.default_rng(seed)
    y, scores = both_classes(rng, n), rng.integers(0, distinct_scores, n) / distinct_scores
    assert_allclose(auc(y, scores), metrics.roc_auc_score(y, scores), atol=1e-14)


@pytest.mark.parametrize(
    ("y", "scores"), [([], []), ([1, 1], [0.2, 0.4]), ([0, 0], [0.2, 0.4]), ([0, 1], [0.2, np.nan])]
)
def test_undefined_auc_is_nan(y, scores):
    assert np.isnan(auc(np.array(y), np.array(scores)))


def test_bootstrap_interval_agrees_with_scipys():
    sample = np.random.default_rng(0).exponential(size=200)
    actual = compute_bootstrap_interval(lambda rows: sample[rows].mean(), len(sample), draws=5000)
    expected = stats.bootstrap([sample], np.mean, method="percentile", random_state=0)
    # A 90% interval would be 0.3 standard errors shorter at each end.
    assert_allclose(actual, expected.confidence_interval, atol=0.15 * expected.standard_error)


def test_seed_and_the_draws_decide_the_resamples():
    seen = []
    compute_bootstrap_interval(lambda rows: seen.append(rows) or 0.0, 7, draws=30)
    assert np.shape(seen) == (30, 7) and set(np.ravel(seen)) == set(range(7))
    assert compute_bootstrap_interval(np.mean, 50, seed=1) == compute_bootstrap_interval(
        np.mean, 50, seed=1
    )
    assert compute_bootstrap_interval(np.mean, 50, seed=1) != compute_bootstrap_interval(
        np.mean, 50, seed=2
    )


def test_undefined_draws_are_left_out():
    y = np.array([0, 0, 1])
    assert compute_bootstrap_interval(lambda rows: auc(y[rows], y[rows]), 3) == (1, 1)
    assert np.isnan(compute_bootstrap_interval(lambda rows: auc(y[rows], y[rows]), 2)).all()


@pytest.mark.parametrize(("n", "draws"), [(0, 10), (10, 0)])
def test_bootstrap_needs_rows_and_draws(n, draws):
    with pytest.raises(ValueError, match="at least 1"):
        compute_bootstrap_interval(np.mean, n, draws)
