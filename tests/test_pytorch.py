"""Chapter 13's engine agrees with real PyTorch.

This file imports only `neurona`, so it also runs on a Python that is too old for `autograder`:
`PYTHONPATH=lib pytest --noconftest tests/test_pytorch.py`.
"""

import json
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import numpy as np
import pytest
from numpy.testing import assert_allclose

from neurona import autodiff

torch = pytest.importorskip("torch")

NOTEBOOK_PATH = Path(__file__).parent.parent / "source/13-autograd/13-autograd.ipynb"
five_seeds = pytest.mark.parametrize("seed", range(5))


@cache
def run_lesson(seed):
    """Return the variables of the solved notebook, run with this SEED and without figures."""
    namespace = {"__name__": "__main__"}
    stubs = dict.fromkeys(["check", "check_all", "quiz", "graphs", "plots", "plt"], mock.Mock())
    for cell in json.loads(NOTEBOOK_PATH.read_text("utf-8"))["cells"]:
        if cell["cell_type"] == "code" and cell["id"] != "setup":
            exec("".join(cell["source"]), namespace)
            namespace |= stubs | {"SEED": seed, "solved": lambda *_: True}
    return SimpleNamespace(**namespace)


@five_seeds
def test_engine_loss_and_gradients_equal_pytorchs(seed):
    run = run_lesson(seed)
    assert run.engine_loss == pytest.approx(run.torch_loss.item(), abs=1e-13)
    for actual, expected in zip(run.engine_grads, run.torch_grads, strict=True):
        assert_allclose(actual, expected, rtol=0, atol=1e-14, strict=True)


@five_seeds
def test_trained_parameters_equal_pytorchs(seed):
    run = run_lesson(seed)
    for actual, expected in zip(run.history[-1], run.torch_params, strict=True):
        assert_allclose(actual, expected, rtol=0, atol=1e-11, strict=True)


@five_seeds
def test_library_gradients_equal_pytorchs_on_the_residual_network(seed):
    run = run_lesson(seed)
    inputs = run.residual_inputs
    tensors = {name: torch.tensor(value, requires_grad=True) for name, value in inputs.items()}
    A = (tensors["X"] @ tensors["W1"] + tensors["b1"]).tanh()
    z = (A + (A @ tensors["V"]).tanh()) @ tensors["W2"] + tensors["b2"]
    torch.nn.functional.binary_cross_entropy_with_logits(z, tensors["y"]).backward()
    grads = autodiff.run_backward(run.residual_tape, autodiff.run_tape(run.residual_tape, inputs))
    for name, tensor in tensors.items():
        assert_allclose(grads[name], tensor.grad.numpy(), rtol=0, atol=1e-14, strict=True)


def test_second_backward_call_doubles_the_gradient_buffer():
    run = run_lesson(0)
    tensors = [torch.tensor(param, requires_grad=True) for param in run.initial_params]
    for _ in range(2):
        run.compute_torch_loss(tensors, *run.epochs[0][0]).backward()
    assert_allclose(tensors[0].grad.numpy(), 2 * run.engine_grads[0], atol=1e-14)


@pytest.mark.parametrize("shape", [(), (4,), (3, 1), (1, 3, 1), (2, 3, 4)])
def test_sum_to_shape_equals_sum_to_size(shape):
    g = np.random.default_rng(0).normal(size=(2, 3, 4))
    assert_allclose(autodiff.sum_to_shape(g, shape), torch.tensor(g).sum_to_size(shape).numpy())


def test_linear_module_stores_transposed_weights():
    assert torch.nn.Linear(64, 32).weight.shape == (32, 64)
