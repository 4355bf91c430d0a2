import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier

from autograder.exercises.ch08_layers.forward import forward as taught_forward
from autograder.exercises.ch08_layers.initialize_params import initialize_params
from autograder.exercises.ch08_layers.shared import generate_params
from neurona.fixtures.activations import make_softsign
from neurona.mlp import compute_network_loss, forward, initialize_network, predict, relu, tanh


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("hidden", [(), (4,), (6, 3, 2)])
@pytest.mark.parametrize("activation", [tanh, relu])
def test_predictions_and_loss_equal_scikit_learns(hidden, activation):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(30, 5)), rng.integers(0, 2, 30)
    model = MLPClassifier(hidden, activation.__name__, max_iter=2, random_state=0).fit(X, y)
    params, p = list(zip(model.coefs_, model.intercepts_, strict=True)), model.predict_proba(X)
    assert_allclose(predict(params, X, activation), p[:, 1], rtol=1e-12, strict=True)
    assert_allclose(predict(params, X[0], activation), p[0, 1], rtol=1e-12, strict=True)
    assert_allclose(compute_network_loss(params, X, y, activation), log_loss(y, p), rtol=1e-12)


def test_xor_from_weights_typed_as_integers():
    X = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
    hidden = (np.array([[1, 1], [1, 1]]), np.array([0, -1]))
    output = (np.array([[1], [-2]]), np.array([-0.5]))
    assert_array_equal(predict([hidden, output], X, relu) > 0.5, [False, True, True, False])


def test_forward_gives_the_logits_and_each_layers_input():
    logits, activations = forward(initialize_network([5, 4, 2, 3]), np.ones((7, 5)))
    assert logits.shape == (7, 3)
    assert [A.shape for A in activations] == [(7, 5), (7, 4), (7, 2)]


def test_predict_refuses_several_outputs():
    with pytest.raises(ValueError):
        predict(initialize_network([5, 3]), np.ones((7, 5)))


@pytest.mark.parametrize(("units", "count"), [(4, 121), (8, 241), (16, 481), (32, 961)])
def test_parameter_counts(units, count):
    assert sum(W.size + b.size for W, b in initialize_network([28, units, 1])) == count


def test_seed_fixes_the_weights_in_either_precision():
    [(W, _)] = initialize_network([3, 2], seed=1)
    [(single, _)] = initialize_network([3, 2], seed=1, dtype=np.float32)
    assert_array_equal(single, W.astype(np.float32), strict=True)
    assert not np.allclose(W, initialize_network([3, 2], seed=2)[0][0])


def test_weights_shrink_with_the_number_of_inputs():
    [(W, b)] = initialize_network([400, 100], gain=2)
    assert W.std() == pytest.approx(2 / 20, rel=0.02)
    assert not b.any()


@pytest.mark.parametrize("sizes", [[5, 1], [5, 4, 2], [5, 6, 3, 2, 1]])
@pytest.mark.parametrize("activation", [tanh, relu, make_softsign(0.5)])
def test_forward_equals_the_version_that_chapter_8_teaches(sizes, activation):
    rng = np.random.RandomState(0)
    params, X = generate_params(rng, *sizes), rng.normal(size=(7, 5))
    logits, activations = forward(params, X, activation)
    reference_logits, reference_activations = taught_forward(params, X, activation)
    for actual, reference in zip(
        [logits, *activations], [reference_logits, *reference_activations], strict=True
    ):
        assert_allclose(actual, reference, rtol=0, atol=1e-13, strict=True)


def test_initialize_equals_the_version_that_chapter_8_teaches():
    rng = np.random.default_rng(3)
    reference = initialize_params([rng.normal(size=(5, 4)), rng.normal(size=(4, 2))], 1.5)
    for (W, b), (reference_W, reference_b) in zip(
        initialize_network([5, 4, 2], 3, 1.5), reference, strict=True
    ):
        assert_allclose(W, reference_W, rtol=1e-14, strict=True)
        assert_array_equal(b, reference_b, strict=True)


def test_softsign_is_halfway_at_its_width():
    assert_allclose(make_softsign(2)(np.array([-1e12, -2, 0, 2, 1e12])), [-1, -0.5, 0, 0.5, 1])
