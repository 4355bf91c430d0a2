"""Correct solutions to chapter 13, implemented differently from the references."""

from graphlib import TopologicalSorter

import numpy as np

from neurona.operations import OPERATIONS


def run_tape(tape, inputs):
    definitions = {name: (operation, input_names) for name, operation, input_names in tape}

    def evaluate_node(name):
        if name in inputs:
            return inputs[name]
        operation, input_names = definitions[name]
        return OPERATIONS[operation](*map(evaluate_node, input_names))

    return {name: evaluate_node(name) for name in [*definitions, *inputs]}


def compute_matmul_vjp(g, A, B):
    return np.einsum("nm,km->nk", g, B), np.einsum("nk,nm->km", A, g)


def compute_logsumexp_vjp(g, Z):
    return (np.exp(Z - np.logaddexp.reduce(Z, axis=1, keepdims=True)) * g,)


def run_backward(tape, values, vjps):
    grads = {tape[-1][0]: 1}
    for name, operation, input_names in tape[::-1]:
        contributions = vjps[operation](grads[name], *map(values.get, input_names))
        for index, input_name in enumerate(input_names):
            grads[input_name] = grads.get(input_name, 0) + contributions[index]
    return grads


def sort_tape(entries, leaf_names):
    entries_by_name = {entry[0]: entry for entry in entries}
    order = TopologicalSorter({entry[0]: entry[2] for entry in entries}).static_order()
    return [entries_by_name[name] for name in order if name not in leaf_names]


def sum_to_shape(g, shape):
    padded_shape = (1,) * (g.ndim - len(shape)) + shape
    axes = tuple(axis for axis in range(g.ndim) if g.shape[axis] != padded_shape[axis])
    return g.sum(axis=axes).reshape(shape)


def train_network(params, batches, learning_rate, accumulate_gradients):
    params = [param.copy() for param in params]
    grads = [np.zeros(param.shape) for param in params]
    for batch in batches:
        accumulate_gradients(params, grads, *batch)
        for param, grad in zip(params, grads, strict=True):
            param -= grad * learning_rate
            grad.fill(0)
    return tuple(params)
