"""A failing statement is skipped alone, and hidden cases run in the state of the visible ones."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.sandbox.worker.syntax import find_syntax_error, repair_syntax
from classroom import (
    MAX_POINTS,
    SHORT_TIMEOUTS,
    Submission,
    load_result,
    make_course,
    read_totals,
    run_neurona,
)

ANSWER = "def derivative(f, x, h):\n    return (f(x + h) - f(x - h)) / (TWO * h)"
RECOVERED = {
    "prose_below": f"TWO = 2\n{ANSWER}\n\nlisto, ya funciona!",
    "indented_prose": f"TWO = 2\n{ANSWER}\n    listo, ya funciona!",
    "prose_above": f"Here's my answer\nTWO = 2\n{ANSWER}",
    "unclosed_bracket": f"creo que sí (no sé\nTWO = 2\n{ANSWER}",
    "broken_helper": f"def unused(:\n    pass\nTWO = 2\n{ANSWER}",
    "return_outside_function": f"TWO = 2\nreturn 1\n{ANSWER}",
    "missing_module": f"import not_installed, math\nTWO = math.floor(2.5)\n{ANSWER}",
    "missing_name_in_import": f"from math import nothing, floor\nTWO = floor(2.5)\n{ANSWER}",
    "failure_under_time": f"%%time\n1 / 0\nTWO = 2\n{ANSWER}",
    "prose_under_time": f"%%time\nTWO = 2\n{ANSWER}\nya está, profe",
    "failure_under_capture": f"%%capture\n%%time\nundefined\nTWO = 2\n{ANSWER}",
    "hang_under_time": f"%%time\nwhile True: pass\nTWO = 2\n{ANSWER}",
    "unknown_magic": f"%tensorflow_version 2\nTWO = 2\n{ANSWER}",
    "after_semicolon": f"1 / 0; TWO = 2\n{ANSWER}",
}
BROKEN_BODY = "def derivative(f, x, h):\n    y = (\n    return (f(x + h) - f(x - h)) / (2 * h)"
HANGING_CALL = "derivative(abs, 1.0, 0.1)"


def create_submission(course, answer):
    submission = Submission(course)
    submission.first_answer["source"] = answer
    return submission


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = make_course(tmp_path_factory.mktemp("recovery") / "course", config=SHORT_TIMEOUTS)
    for name, answer in (RECOVERED | {"broken_body": BROKEN_BODY}).items():
        create_submission(course, answer).submit(name)

    submission = Submission(course).prepend_to_answer("while True: pass")
    for source in (HANGING_CALL, f"print({HANGING_CALL})", f"result = {HANGING_CALL}"):
        submission.insert_cell(source, submission.cells.index(submission.test_cells[0]) + 1)
    submission.insert_cell("ONES = np.ones(1)", submission.cells.index(submission["squared_error"]))
    submission.prepend_to_answer("w = w * ONES", submission["squared_error"]).submit(
        "three_retries"
    )

    for name, mutation in (("mutated", "TWO[0] = 5"), ("deleted", "del TWO")):
        submission = create_submission(course, f"TWO = [2]\n{ANSWER.replace('TWO', 'TWO[0]')}")
        submission.insert_cell(mutation, len(submission.cells)).submit(name)
    submission = create_submission(course, f"TWO = [2]\n{ANSWER.replace('TWO', 'TWO[0]')}")
    submission.prepend_to_answer("TWO[0] = 5", submission["squared_error"]).submit(
        "mutated_by_later_answer"
    )
    run_neurona(course, "grade", "3")
    return course


@pytest.mark.parametrize("name", RECOVERED)
def test_failing_line_is_skipped_and_listed_without_losing_points(course, name):
    assert read_totals(course)[name] == MAX_POINTS
    assert [note["en"][:22] for note in load_result(course, name).notes] == [
        "This code was skipped:"
    ]


def test_function_with_a_broken_body_is_not_repaired(course):
    item = load_result(course, "broken_body").items[0]
    assert item.score == 0 and "SyntaxError" in item.message["en"]


def test_repeated_calls_to_a_hanging_answer_fail_only_that_exercise(course):
    assert read_totals(course)["three_retries"] == MAX_POINTS - 1


@pytest.mark.parametrize("name", ["mutated", "deleted", "mutated_by_later_answer"])
def test_later_change_of_state_does_not_fail_the_hidden_cases(course, name):
    assert read_totals(course)[name] == MAX_POINTS


def test_exercises_beyond_the_time_budget_are_held_rather_than_failed(tmp_path):
    config = f"{SHORT_TIMEOUTS}c.Neurona.notebook_seconds = 0.3\n"
    course = make_course(tmp_path / "course", config=config)
    submission = Submission(course)
    submission.insert_cell(
        "import time\n" + "time.sleep(0.05)\n" * 40,
        submission.cells.index(submission.test_cells[0]) + 1,
    )
    submission.submit("slow")
    run_neurona(course, "grade", "3")
    assert {(item.cause, item.score) for item in load_result(course, "slow").items} == {
        ("not_run", None)
    }


STATEMENTS = ["a = 1", "def f(x):\n    y = x\n    return y", "if a:\n    b = 2\nelse:\n    b = 3"]
PROSE = ["ya funciona!", "it's done", "ver (arriba", "¿está bien?", "1) first", "for example this"]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(STATEMENTS + PROSE), max_size=8))
def test_repair_keeps_every_statement_and_its_line_number(chunks):
    repaired, errors = repair_syntax("\n".join(chunks))
    assert repaired == "\n".join(chunk if chunk in STATEMENTS else "" for chunk in chunks)
    assert sorted(error.text for error in errors) == sorted(c for c in chunks if c in PROSE)


@given(st.text("ab =:()'\n #\\", max_size=40))
def test_repair_either_compiles_or_changes_nothing(source):
    repaired, errors = repair_syntax(source)
    assert find_syntax_error([repaired]) is None if errors else repaired == source
