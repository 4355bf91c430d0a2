import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_equal

from neurona.flattening import flatten, unflatten
from neurona.mlp import initialize_network


def test_weights_come_before_biases_layer_by_layer():
    params = [(np.array([[1, 2], [3, 4]]), np.array([5, 6])), (np.array([[7], [8]]), np.array([9]))]
    assert_equal(flatten(params), np.arange(1, 10))


@given(st.lists(st.integers(1, 5), min_size=2, max_size=5))
def test_unflatten_undoes_flatten(sizes):
    params = [(W, W[0] + 1) for W, _ in initialize_network(sizes)]
    assert_equal(unflatten(flatten(params), initialize_network(sizes, seed=1)), params)
