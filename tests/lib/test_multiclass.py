import autograd
import autograd.numpy as anp
import numpy as np
import scipy.special
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from neurona.backprop import iterate_descent
from neurona.mlp import initialize_network
from neurona.multiclass import compute_multiclass_gradients, softmax


@given(arrays(float, (3, 4), elements=st.floats(-1000, 1000)))
def test_softmax_agrees_with_scipy(Z):
    np.testing.assert_allclose(softmax(Z), scipy.special.softmax(Z, axis=1), atol=1e-15)


def test_step_of_descent_follows_autograds_gradient():
    rng = np.random.default_rng(0)
    X, y, params = rng.normal(size=(7, 5)), rng.integers(3, size=7), initialize_network([5, 4, 3])

    def loss(params):
        (W, b), (V, c) = params
        Z = anp.tanh(X @ W + b) @ V + c
        return anp.mean(anp.log(anp.sum(anp.exp(Z), axis=1)) - Z[np.arange(7), y])

    (after,) = iterate_descent(params, X, y, 0.5, 1, gradient_function=compute_multiclass_gradients)
    for moved, start, gradients in zip(after, params, autograd.grad(loss)(params), strict=True):
        for new, old, gradient in zip(moved, start, gradients, strict=True):
            np.testing.assert_allclose(new, old - 0.5 * gradient, atol=1e-14)
