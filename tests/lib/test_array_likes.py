"""The mathematics gives the same result for lists and scalars as for arrays."""

import numpy as np
import pytest

from neurona import (
    backprop,
    calculus,
    descent,
    hessian,
    least_squares,
    metrics,
    mlp,
    multiclass,
    neuron,
    regularization,
)

X, W = [[1.0, 2.0], [0.5, -1.0], [3.0, 0.0]], [0.3, -0.2]
Y, P, H = [1, 0, 1], [0.9, 0.2, 0.6], [[2.0, 0.5], [0.5, 1.0]]
MASK = [[True, False], [True, True], [False, True]]
PARAMS = tuple(mlp.initialize_network([2, 2, 1]))
ELEMENTWISE = [
    *(neuron.sigmoid, neuron.sigmoid_derivative, neuron.logit),
    *(mlp.tanh, mlp.tanh_derivative, mlp.relu, mlp.relu_derivative),
]


def compute_bowl_gradient(w):
    return 2 * w


CALLS = [
    *((function, P) for function in ELEMENTWISE),
    (metrics.log_loss, Y, P),
    (metrics.log_loss_from_logits, Y, P),
    (metrics.log_loss_gradient, X, Y, W, 0.1),
    (metrics.auc, Y, P),
    (neuron.neuron, X, W, 0.1),
    (least_squares.add_intercept, X),
    (least_squares.mean_squared_error, Y, P),
    (least_squares.normal_equations, X, Y),
    (least_squares.standardize, X),
    (calculus.squared_error, X, Y, W),
    (calculus.compute_mse_gradient, X, Y, W),
    (calculus.numerical_gradient, np.sum, W, 0.1),
    (descent.record_descent_path, compute_bowl_gradient, W, 0.1, 3),
    (descent.record_momentum_path, compute_bowl_gradient, W, 0.1, 0.9, 3),
    (descent.run_until_convergence, compute_bowl_gradient, W, 0.1, 0.01, 50),
    (hessian.numerical_jacobian, np.sin, W, 0.1),
    (hessian.numerical_hessian, np.prod, W, 0.1),
    (hessian.compute_mse_hessian, X),
    (hessian.condition_number, H),
    (hessian.newton_step, W, W, H),
    (mlp.predict, PARAMS, X),
    (mlp.compute_network_loss, PARAMS, X, Y),
    (backprop.compute_gradients, PARAMS, X, Y),
    (multiclass.softmax, X),
    (regularization.penalized_loss, PARAMS, X, Y, 0.1),
    (regularization.dropout, X, MASK, 0.5, True),
    (regularization.dropout_gradients, PARAMS, X, Y, MASK, 0.5),
]


@pytest.mark.parametrize("call", CALLS, ids=lambda call: call[0].__name__)
def test_lists_give_the_result_of_arrays(call):
    function, *arguments = call
    arrays = [np.array(value) if isinstance(value, list) else value for value in arguments]
    np.testing.assert_equal(function(*arguments), function(*arrays))


@pytest.mark.parametrize("function", ELEMENTWISE)
def test_scalar_gives_the_result_of_one_entry(function):
    assert function(0.25) == pytest.approx(function(np.array([0.25]))[0], rel=1e-15)
