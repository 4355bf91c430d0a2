"""A network's parameters as one vector, for methods that ignore the layers."""

import numpy as np

from neurona.arrays import Array
from neurona.mlp import Params


def flatten(params: Params) -> Array:
    """Every weight and bias, layer by layer, in a new vector (count,)."""
    return np.concatenate([np.ravel(array) for layer in params for array in layer])


def unflatten(w: Array, like: Params) -> Params:
    """The vector w (count,) split into layers of the same shapes as `like`. They are views of w."""
    w, params, start = np.asarray(w), [], 0
    for W, b in like:
        middle, end = start + W.size, start + W.size + b.size
        params.append((w[start:middle].reshape(W.shape), w[middle:end]))
        start = end
    return params
