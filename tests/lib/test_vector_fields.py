import numpy as np
from numpy.testing import assert_allclose, assert_equal

from autograder.oracles import finite_differences
from neurona.fixtures.objectives import make_sine_sum
from neurona.fixtures.vector_fields import make_matrix_vector_product, make_sine_sum_gradient


def test_the_sine_sum_gradient_matches_finite_differences():
    rng = np.random.RandomState(0)
    A, b, w = rng.normal(size=(3, 4)), rng.normal(size=3), rng.normal(size=4)
    assert_allclose(
        make_sine_sum_gradient(A, b)(w), finite_differences(make_sine_sum(A, b), w), atol=1e-9
    )


def test_the_matrix_vector_product_multiplies_from_the_left():
    assert_equal(make_matrix_vector_product(np.array([[1, 2], [3, 4]]))(np.array([1, 0])), [1, 3])
