"""Invariants of every exercise of every chapter."""

import ast
import inspect
from functools import cache

import numpy as np
import pytest

from chapters import (
    CHAPTERS,
    DECLARED_CHAPTERS,
    ROOT,
    WELCOME,
    execute_as_student,
    load_release,
    load_solutions,
)
from neurona.checking.comparison import Tolerance, values_match
from neurona.checking.execution import run_case
from neurona.checking.serialization import instantiate_input, to_plain_data
from neurona.checking.verdict import evaluate_answer

EXERCISES = [
    (name, exercise) for name in DECLARED_CHAPTERS for exercise in CHAPTERS[name].exercises
]
parametrize_exercises = pytest.mark.parametrize(("name", "exercise"), EXERCISES)


@cache
def build_hidden_rubric(name, exercise, secret=0):
    return CHAPTERS[name].exercises[exercise].hidden(f"secret {secret}")


@cache
def load_alternatives(name):
    return execute_as_student(
        name,
        (ROOT / f"tests/alternatives/{CHAPTERS[name].declarations_directory.name}.py").read_text(),
    )


@parametrize_exercises
def test_solution_passes_with_no_other_exercise_defined(name, exercise):
    solution = execute_as_student(name, load_solutions(name)[exercise])[exercise]
    assert evaluate_answer(solution, CHAPTERS[name].visible[exercise]).status == "right"
    assert evaluate_answer(solution, build_hidden_rubric(name, exercise)).status == "right"


@parametrize_exercises
def test_stub_is_blank_and_has_the_reference_parameters(name, exercise):
    code = next(
        cell["source"] for cell in load_release(name, "en")["cells"] if cell["id"] == exercise
    )
    stub = execute_as_student(name, code)[exercise]
    assert evaluate_answer(stub, CHAPTERS[name].visible[exercise]).status == "blank"
    assert list(inspect.signature(stub).parameters) == CHAPTERS[name].visible[exercise].parameters


@parametrize_exercises
def test_each_known_mistake_fails_with_its_own_diagnosis(name, exercise):
    declared, visible = CHAPTERS[name].exercises[exercise], CHAPTERS[name].visible[exercise]
    assert len({message["en"] for _, message in declared.mistakes}) >= 3
    for function, message in declared.mistakes:
        verdict = evaluate_answer(function, visible._replace(off_limits=[]))
        assert (verdict.status, verdict.cause) == ("wrong", function.__name__)
        assert verdict.message == message


@parametrize_exercises
def test_hints_and_diagnoses_are_in_both_languages(name, exercise):
    declared = CHAPTERS[name].exercises[exercise]
    assert len(declared.hints) >= 2
    for text in [*declared.hints, *(message for _, message in declared.mistakes)]:
        assert text["es"] and text["en"] and text["es"] != text["en"]


@parametrize_exercises
def test_alternative_solution_passes_on_twenty_secrets(name, exercise):
    alternative = load_alternatives(name)[exercise]
    rubrics = [build_hidden_rubric(name, exercise, secret) for secret in range(20)]
    for rubric in [CHAPTERS[name].visible[exercise], *rubrics]:
        verdict = evaluate_answer(alternative, rubric)
        assert verdict.status == "right", (str(verdict.message), verdict.details)


@parametrize_exercises
def test_lookup_table_of_visible_cases_fails_the_hidden_cases(name, exercise):
    visible, reference = (
        CHAPTERS[name].visible[exercise],
        CHAPTERS[name].exercises[exercise].reference,
    )
    lookup_table = [
        (to_plain_data(instantiate_input(c.arguments)), run_case(reference, c.arguments).value)
        for c in visible.cases
    ]

    def look_up_result(*arguments):
        matches = (
            value
            for stored_arguments, value in lookup_table
            if values_match(to_plain_data(arguments), stored_arguments, Tolerance())
        )
        return next(matches, lookup_table[0][1])

    if not any(callable(argument) for argument in instantiate_input(visible.cases[0].arguments)):
        assert evaluate_answer(look_up_result, visible._replace(off_limits=[])).status == "right"
    for secret in range(3):
        assert (
            evaluate_answer(look_up_result, build_hidden_rubric(name, exercise, secret)).status
            == "wrong"
        )


@pytest.mark.skipif(WELCOME not in CHAPTERS, reason="another chapter was chosen")
@pytest.mark.parametrize("language", ["en", "es"])
def test_mistake_suggested_in_the_welcome_chapter_is_diagnosed(language):
    prose = "".join(cell["source"] for cell in load_release(WELCOME, language)["cells"])
    line = next(code for code in prose.split("`") if code.startswith("return a"))
    answer = execute_as_student(WELCOME, f"def compute_mean(a, b): {line}")["compute_mean"]
    assert (
        evaluate_answer(answer, CHAPTERS[WELCOME].visible["compute_mean"]).cause
        == "omit_parentheses"
    )


def generate_guess(shape_template, create_array):
    if isinstance(shape_template, list | tuple):
        return [generate_guess(part, create_array) for part in shape_template]
    return create_array(np.shape(shape_template))


@pytest.mark.parametrize(
    ("name", "exercise"),
    [(n, e) for n, e in EXERCISES if any(case.measure for case in CHAPTERS[n].visible[e].cases)],
)
def test_constant_or_random_predictor_is_out_of_range(name, exercise):
    rng = np.random.default_rng(0)
    for secret in range(20):
        rubric = build_hidden_rubric(name, exercise, secret)
        for case in rubric.cases:
            for create_array in (np.ones, rng.random):
                guess = generate_guess(case.shape_template, create_array)
                single_case_rubric = rubric._replace(cases=[case])
                assert (
                    evaluate_answer(lambda *_, guess=guess: guess, single_case_rubric).cause
                    == "out_of_range"
                )


@pytest.mark.parametrize("name", DECLARED_CHAPTERS)
def test_hints_contain_no_return_expression_of_the_solution(name):
    for exercise, declared in CHAPTERS[name].exercises.items():
        return_expressions = [
            ast.unparse(node.value).replace(" ", "")
            for node in ast.walk(ast.parse(load_solutions(name)[exercise]))
            if isinstance(node, ast.Return) and len(ast.unparse(node)) > 24
        ]
        messages = [*declared.hints, *(message for _, message in declared.mistakes)]
        assert not [
            code
            for code in return_expressions
            for text in messages
            if code in text["en"].replace(" ", "")
        ]


@pytest.mark.parametrize("name", DECLARED_CHAPTERS)
def test_declarations_import_no_sibling_exercise(name):
    imported_siblings = {
        (path.name, node.module)
        for path in CHAPTERS[name].declarations_directory.glob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.ImportFrom) and node.level and node.module != "shared"
    }
    assert imported_siblings == set()


@pytest.mark.skipif("02-least-squares" not in CHAPTERS, reason="another chapter was chosen")
def test_forbidden_class_does_not_forbid_the_methods_of_every_named_tuple():
    import statistics

    assert issubclass(statistics.LinearRegression, tuple)  # it shares its methods' code objects
    chapter = CHAPTERS["02-least-squares"]
    namespace = execute_as_student(chapter.name, load_solutions(chapter.name)["normal_equations"])
    verdict = evaluate_answer(namespace["normal_equations"], chapter.visible["normal_equations"])
    assert verdict.status == "right"
