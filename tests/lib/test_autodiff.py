"""The engine of chapter 13 against finite differences, on random graphs and shapes."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import mutually_broadcastable_shapes
from numpy.testing import assert_allclose

from autograder.oracles import finite_differences
from neurona.autodiff import ALL_VJPS, run_backward, run_tape, sort_tape, train_network
from neurona.operations import OPERATIONS
from neurona.tracing import record_tape

seeds = st.integers(0, 2**32 - 1)
BINARY_OPERATIONS = ["add", "subtract", "multiply", "matmul"]


def generate_graph(rng):
    """Return (tape, inputs): a random graph on 3 × 3 matrices, with shared and unused nodes."""
    inputs = {name: rng.uniform(-0.5, 0.5, (3, 3)) for name in "ABC"}
    tape = []
    for index in range(6):
        operation = str(rng.choice([name for name in OPERATIONS if name != "mean"]))
        values = run_tape(tape, inputs)
        names = [name for name in values if operation != "matmul" or values[name].shape == (3, 3)]
        input_names = rng.choice(names, 1 + (operation in BINARY_OPERATIONS)).tolist()
        tape.append((f"node_{index}", operation, input_names))
    return [*tape, ("loss", "mean", [tape[-1][0]])], inputs


def assert_gradients_match_finite_differences(tape, inputs):
    grads = run_backward(tape, run_tape(tape, inputs))
    for name, value in inputs.items():
        expected = finite_differences(
            lambda point, name=name: run_tape(tape, inputs | {name: point})[tape[-1][0]], value
        )
        assert_allclose(grads[name], expected, rtol=1e-6, atol=1e-8, strict=True)


def test_every_operation_has_a_vjp():
    assert ALL_VJPS.keys() == OPERATIONS.keys()


@given(seeds)
def test_gradients_of_a_random_graph_match_finite_differences(seed):
    assert_gradients_match_finite_differences(*generate_graph(np.random.default_rng(seed)))


@given(
    seeds,
    st.sampled_from(["add", "subtract", "multiply"]),
    mutually_broadcastable_shapes(num_shapes=2, max_dims=3, max_side=3),
)
def test_gradients_of_broadcast_inputs_match_finite_differences(seed, operation, shapes):
    rng = np.random.default_rng(seed)
    a, b = (rng.normal(size=shape) for shape in shapes.input_shapes)
    tape = [("c", operation, ["a", "b"]), ("d", "square", ["c"]), ("loss", "mean", ["d"])]
    assert_gradients_match_finite_differences(tape, {"a": a, "b": b})


def test_large_logits_do_not_overflow():
    tape = record_tape(lambda Z: Z.logsumexp().softplus().mean())
    values = run_tape(tape, {"Z": np.array([[1000.0, -1000.0]])})
    assert values[tape[-1][0]] == 1000
    assert run_backward(tape, values)["Z"].tolist() == [[1, 0]]


def test_backward_pass_rejects_a_non_scalar_output():
    tape = [("b", "tanh", ["a"])]
    with pytest.raises(ValueError, match=r"scalar, but has shape \(2,\)"):
        run_backward(tape, run_tape(tape, {"a": np.ones(2)}))


@given(seeds)
def test_sorted_tape_has_every_entry_after_its_inputs(seed):
    rng = np.random.default_rng(seed)
    tape, inputs = generate_graph(rng)
    actual = sort_tape([tape[index] for index in rng.permutation(len(tape))], inputs)
    order = [*inputs, *(name for name, _, _ in actual)]
    assert sorted(actual) == sorted(tape)
    assert all(order.index(key) < order.index(name) for name, _, keys in actual for key in keys)


def test_sort_rejects_a_cycle():
    with pytest.raises(ValueError, match="cycle"):
        sort_tape([("a", "tanh", ["b"]), ("b", "tanh", ["a"])], [])


@given(st.lists(st.floats(-5, 5), max_size=6))
def test_each_training_step_applies_only_its_own_gradient(gradients):
    def accumulate_gradients(params, grads, X, y):
        grads[0] += X

    batches = [(gradient, None) for gradient in gradients]
    [actual] = train_network([np.zeros(1)], batches, 0.5, accumulate_gradients)
    assert_allclose(actual, -0.5 * sum(gradients), atol=1e-12)


@given(seeds)
def test_recorded_tape_computes_the_traced_function(seed):
    A, B = np.random.default_rng(seed).normal(size=(2, 3, 3))
    tape = record_tape(lambda A, B: ((A @ B - A).tanh() * B + A.square()).row_sum().mean())
    expected = np.mean(np.sum(np.tanh(A @ B - A) * B + A**2, axis=1))
    assert run_tape(tape, {"A": A, "B": B})[tape[-1][0]] == pytest.approx(expected)


def test_recorded_tape_ends_at_the_returned_node():
    assert record_tape(lambda a: [a.mean(), a.tanh()][0]) == [("#1", "mean", ["a"])]


def test_recording_rejects_a_constant_operand():
    with pytest.raises(TypeError, match="make it a parameter"):
        record_tape(lambda a: a * 2)


def test_recording_rejects_a_result_that_no_operation_produced():
    with pytest.raises(TypeError, match="result of an operation"):
        record_tape(lambda a: a)
