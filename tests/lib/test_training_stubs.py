import numpy as np
from numpy.testing import assert_equal

from neurona.fixtures.training_stubs import generate_counting_path, make_stub_fit, make_stub_loss


def create_params():
    return [(np.array([[-2.5, 4.0]]), np.array([1.5, 3.0])), (np.ones((2, 1)), np.array([0.25]))]


def test_the_stub_loss_returns_each_iterations_value():
    losses = [0.9, 0.4, 0.7, 0.2]
    assert list(map(make_stub_loss(losses), generate_counting_path(create_params(), 3))) == losses


def test_the_path_mutates_the_params_in_place():
    first, *_ = generate_counting_path(create_params(), 3)
    assert_equal(first, [(W + 3, b + 3) for W, b in create_params()])


def test_the_stub_fit_returns_a_copy_of_the_seeds_row():
    fit = make_stub_fit(np.array([[0.1, 0.2], [0.3, 0.4]]))
    fit(1)[:] = 0
    assert_equal([fit(1), fit(0)], [[0.3, 0.4], [0.1, 0.2]])
