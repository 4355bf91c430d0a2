import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from neurona.neuron import logit, neuron, sigmoid, sigmoid_derivative

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
seeded = settings(derandomize=True, deadline=None)


def test_worked_example():
    p = neuron(np.array([2, -0.5, 1]), np.array([0.8, -0.3, 0.2]), -0.1)
    assert np.shape(p) == ()
    assert round(p, 4) == 0.8641
    assert logit(p) == pytest.approx(1.85)
    assert round(logit(0.14), 4) == -1.8153


def test_logistic_regression_is_this_neuron():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(300, 7))
    model = LogisticRegression().fit(X, X[:, 0] + rng.normal(size=300) > 0.5)
    p = neuron(X, model.coef_[0], model.intercept_[0])
    assert_allclose(p, model.predict_proba(X)[:, 1], rtol=0, atol=1e-12, strict=True)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_extreme_logits_are_safe_and_keep_their_precision(dtype):
    z = np.array([-np.inf, -1000, 0, 1000, np.inf], dtype)
    assert_array_equal(sigmoid(z), np.array([0, 0, 0.5, 1, 1], dtype), strict=True)
    assert_array_equal(sigmoid_derivative(z), np.array([0, 0, 0.25, 0, 0], dtype), strict=True)
    assert logit(np.array([0.3], dtype)).dtype == dtype


@seeded
@given(st.floats(-700, 700))
def test_sigmoid_and_derivative_are_accurate_far_into_the_tails(z):
    assert_allclose(sigmoid(z), expit(z), rtol=1e-14)
    assert_allclose(sigmoid_derivative(z), 1 / (2 + 2 * np.cosh(z)), rtol=1e-14)


@seeded
@given(st.floats(1e-12, 1 - 1e-12))
def test_sigmoid_undoes_logit(p):
    assert_allclose(sigmoid(logit(p)), p, rtol=1e-13)
