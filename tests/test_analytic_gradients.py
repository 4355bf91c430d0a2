"""An exercise that asks for an analytic gradient refuses finite differences, and only them."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.course.layout import Course
from autograder.oracles import independent_loss
from chapters import ROOT
from neurona.checking.verdict import evaluate_answer

COURSE = Course.find_root(ROOT)
RUBRICS = {
    name: rubric
    for chapter in ("3", "7", "9", "10", "11")
    for name, rubric in COURSE.find_chapter(chapter).visible.items()
    if rubric.analytic
}


def differentiate(loss, point, h, *, is_central=True):
    point = np.array(point, dtype=float)
    steps = h * np.eye(point.size).reshape(-1, *point.shape)
    differences = [loss(point + step) - loss(point - step * is_central) for step in steps]
    return np.reshape(differences, point.shape) / (h * (1 + is_central))


def differentiate_layers(loss, params, h):
    def replace(layer, index, value):
        pair = [value if i == index else array for i, array in enumerate(params[layer])]
        return [pair if k == layer else other for k, other in enumerate(params)]

    return [
        [
            differentiate(lambda v, k=k, i=i: loss(replace(k, i, v)), array, h)
            for i, array in enumerate(pair)
        ]
        for k, pair in enumerate(params)
    ]


def create_numerical_answers(h):
    def compute_log_loss(z, y):
        return np.mean(np.logaddexp(0, z) - y * z)

    def differentiate_chain(w, x, v, y):
        return differentiate(lambda u: np.sum((v * np.tanh(u * x) - y) ** 2), w, h)

    def take_training_step(params, X, y, learning_rate):
        grads = differentiate_layers(lambda p: independent_loss(p, X, y), params, h)
        return [
            (W - learning_rate * dW, b - learning_rate * db)
            for (W, b), (dW, db) in zip(params, grads, strict=True)
        ]

    return {
        "compute_mse_gradient": lambda X, y, w: differentiate(
            lambda v: np.mean((X @ v - y) ** 2), w, h
        ),
        "log_loss_gradient": lambda X, y, w, b: (
            differentiate(lambda v: compute_log_loss(X @ v + b, y), w, h),
            differentiate(lambda c: compute_log_loss(X @ w + c, y), b, h),
        ),
        "apply_chain_rule": differentiate_chain,
        "sum_branch_gradients": differentiate_chain,
        "output_delta": lambda z, y: differentiate(lambda u: compute_log_loss(u[:, 0], y), z, h),
        "training_step": take_training_step,
        "penalized_gradients": lambda params, X, y, alpha: differentiate_layers(
            lambda p: independent_loss(p, X, y) + alpha / 2 * sum(np.sum(W**2) for W, _ in p),
            params,
            h,
        ),
    }


@pytest.mark.parametrize("name", create_numerical_answers(1))
@settings(max_examples=25)
@given(exponent=st.floats(-8, -3))
def test_numerical_gradient_is_rejected_and_diagnosed_if_accurate(name, exponent):
    answer, rubric = create_numerical_answers(10**exponent)[name], RUBRICS[name]
    verdict = evaluate_answer(answer, rubric)
    is_accurate = evaluate_answer(answer, rubric._replace(analytic=False)).status == "right"
    assert verdict.status == "wrong"
    assert verdict.cause == "finite_differences" or not is_accurate


@pytest.mark.parametrize("name", create_numerical_answers(1))
def test_numerical_gradient_with_a_typical_step_is_diagnosed(name):
    verdict = evaluate_answer(create_numerical_answers(1e-5)[name], RUBRICS[name])
    assert verdict.cause == "finite_differences"


@pytest.mark.parametrize(("h", "is_central"), [(1, True), (0.1, True), (0.01, True), (1e-6, False)])
def test_finite_differences_are_detected_on_a_quadratic_for_any_step(h, is_central):
    def answer(X, y, w):
        return differentiate(lambda v: np.mean((X @ v - y) ** 2), w, h, is_central=is_central)

    assert (
        "finite differences"
        in evaluate_answer(answer, RUBRICS["compute_mse_gradient"]).message["en"]
    )


@pytest.mark.parametrize(
    "answer",
    [
        lambda X, y, w: 2 * (X.T @ X @ w - X.T @ y) / len(y),
        lambda X, y, w: np.round(2 * X.T @ (X @ w - y) / len(y), 10),
        lambda X, y, w: 2 * X.T @ (X @ w - y) / (len(y) + 1e-12),
        lambda X, y, w: [2 * sum(X[:, j] * (X @ w - y)) / len(y) for j in range(len(w))],
    ],
)
def test_equivalent_analytic_formulas_are_accepted(answer):
    assert evaluate_answer(answer, RUBRICS["compute_mse_gradient"]).status == "right"


def test_unsimplified_chain_rule_is_accepted():
    def answer(X, y, w, b):
        e = np.exp(-(X @ w + b))
        p = np.clip(1 / (1 + e), 1e-15, 1 - 1e-15)
        delta = np.where(y == 1, -1 / p, 1 / (1 - p)) * p * (1 - p) / len(y)
        return X.T @ delta, delta.sum()

    assert evaluate_answer(answer, RUBRICS["log_loss_gradient"]).status == "right"
