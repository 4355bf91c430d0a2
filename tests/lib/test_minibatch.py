"""Mini-batch training with Adam."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from neurona.flattening import flatten
from neurona.minibatch import iterate_adam_epochs
from neurona.mlp import initialize_network


@given(st.integers(1, 20), st.integers(1, 25), st.integers(0, 100))
def test_each_epoch_visits_every_row_once_with_its_label(row_count, batch_size, seed):
    params, y, visited = initialize_network([1, 1]), np.arange(row_count), []

    def record_batch(params, X_batch, y_batch):
        assert_array_equal(X_batch, -y_batch)
        assert 0 < len(y_batch) <= batch_size
        visited.extend(y_batch)
        return params

    path = list(iterate_adam_epochs(params, record_batch, -y, y, 0.1, 2, seed, batch_size))
    assert len(path) == 2
    assert sorted(visited[:row_count]) == sorted(visited[row_count:]) == list(y)


@given(st.floats(1e-2, 1e4))
def test_constant_gradient_of_any_scale_moves_weights_by_learning_rate(scale):
    params, y = initialize_network([2, 1]), np.zeros(6)
    gradients = [(np.array([[scale], [-scale]]), np.zeros(1))]
    path = list(iterate_adam_epochs(params, lambda *_: gradients, y, y, 0.1, 2, batch_size=2))
    for step_count, actual in zip((3, 6), path, strict=True):
        expected = 0.1 * step_count * np.array([-1, 1, 0])
        assert_allclose(flatten(actual) - flatten(params), expected, atol=1e-5)
