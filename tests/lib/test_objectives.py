import autograd.numpy as anp
import numpy as np
import pytest
from autograd import grad
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from autograder.oracles import finite_differences
from neurona.fixtures.objectives import (
    make_quadratic,
    make_quadratic_gradient,
    make_sine_map,
    make_sine_sum,
    make_sine_sum_gradient,
    make_sinusoid,
)

rngs = st.integers(0, 2**32 - 1).map(np.random.default_rng)
sizes = st.integers(1, 5)


def test_values_match_manual_calculations():
    A, b, w = np.array([[2, 1], [3, 4]]), np.array([1, -1]), np.array([1, 2])
    assert make_quadratic(A, b, 5)(w) == 17
    assert make_sine_map(A * np.pi / 2, b * np.pi / 6)(w) == pytest.approx([0.5, -(3**0.5) / 2])
    assert make_sine_sum(A * np.pi / 2, b * np.pi / 6)(w) == pytest.approx(0.5 - 3**0.5 / 2)
    assert make_sinusoid(3, 2)(np.pi / 12) == pytest.approx(1.5)


@given(rngs, sizes)
def test_the_gradient_of_a_quadratic_holds_for_an_asymmetric_matrix(rng, d):
    A, (b, w) = rng.normal(size=(d, d)), rng.normal(size=(2, d))
    actual = make_quadratic_gradient(A, b)(w)
    assert_allclose(actual, grad(lambda v: v @ A @ v / 2 + b @ v)(w), atol=1e-12, strict=True)
    assert_allclose(actual, finite_differences(make_quadratic(A, b, 3), w), atol=1e-9)


@given(rngs, sizes, sizes)
def test_the_sine_sum_gradient_matches_autograd_and_finite_differences(rng, m, d):
    A, b, w = rng.normal(size=(m, d)), rng.normal(size=m), rng.normal(size=d)
    actual = make_sine_sum_gradient(A, b)(w)
    assert_allclose(actual, grad(lambda v: anp.sum(anp.sin(A @ v + b)))(w), atol=1e-12, strict=True)
    assert_allclose(actual, finite_differences(make_sine_sum(A, b), w), atol=1e-9)
