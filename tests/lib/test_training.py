import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_equal
from sklearn.metrics import log_loss

from neurona.backprop import iterate_descent
from neurona.mlp import initialize_network, predict, relu, tanh
from neurona.training import run_early_stopping, train


def follow(losses, patience):
    """Stop early on given losses. The one weight counts the steps, and is updated in place."""
    W = np.zeros((1, 1), int)
    params = [(W, np.zeros(1))]

    def path():
        for _ in losses[1:]:
            W[0, 0] += 1
            yield params

    return run_early_stopping(params, path(), lambda p: losses[p[0][0].item()], patience)


@pytest.mark.parametrize(
    ("losses", "patience", "best", "stop"),
    [
        pytest.param([5, 4, 6, 6, 1], 2, 1, 3, id="runs past the best, then gives up"),
        pytest.param([5, 6, 4, 6, 3, 6, 6, 6], 2, 4, 6, id="an improvement resets patience"),
        pytest.param([5, 4, 4, 4, 4], 2, 1, 3, id="a tie is no improvement"),
        pytest.param([1, 2, 3, 4], 2, 0, 2, id="the start can be the best"),
        pytest.param([5, 4, 3], 1, 2, 2, id="the steps run out first"),
        pytest.param([5, 6, 6, 1, 6], None, 3, 4, id="no patience means no stop"),
        pytest.param([5, 4, np.nan, np.nan, np.nan], 2, 1, 3, id="divergence is never the best"),
        pytest.param([5], 2, 0, 0, id="no steps"),
    ],
)
def test_early_stopping_returns_the_best_and_stop_iterations(losses, patience, best, stop):
    run = follow(losses, patience)
    assert (run.best_iteration, run.stop_iteration) == (best, stop)
    assert (run.params[0][0].item(), run.last_params[0][0].item()) == (best, stop)
    assert_equal(run.validation_curve, losses[: stop + 1])


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 9), min_size=1, max_size=30), st.integers(1, 6))
def test_training_stops_when_the_minimum_is_patience_steps_old(losses, patience):
    stale = [i for i in range(len(losses)) if i - np.argmin(losses[: i + 1]) >= patience]
    run = follow(losses, patience)
    assert run.stop_iteration == min(stale, default=len(losses) - 1)
    assert run.best_iteration == np.argmin(run.validation_curve)


@pytest.mark.parametrize("activation", [tanh, relu])
def test_stopping_early_beats_overfitting(activation):
    rng = np.random.default_rng(0)
    rows = rng.normal(size=(500, 10))
    labels = (rows[:, 0] + rng.normal(size=500) > 0).astype(int)
    X, y, X_val, y_val = rows[:100], labels[:100], rows[100:], labels[100:]
    start = initialize_network([10, 16, 1])
    run = train(start, X, y, X_val, y_val, 0.5, 500, patience=20, activation=activation)
    path = [start, *iterate_descent(start, X, y, 0.5, 500, activation)]
    best, blind = (log_loss(y_val, predict(p, X_val, activation)) for p in (run.params, path[-1]))

    assert 0 < run.best_iteration == run.stop_iteration - 20
    assert_equal(run.params, path[run.best_iteration])
    assert_allclose(run.validation_curve.min(), best)
    assert best < blind / 1.5
