"""An answer that fails for a reason other than a mistake gets no score, and is listed."""

import copy
import sys

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from autograder.course.cells import is_code, is_demo
from classroom import (
    CHAPTER,
    MAX_POINTS,
    Submission,
    load_result,
    make_course,
    read_feedback,
    read_totals,
    run_nbgrader,
    run_neurona,
)
from kernels import run_in_kernel
from lms_files import read_exported_csv

ANSWER = "def derivative(f, x, h):\n    return (f(x + h) - f(x - h)) / ({} * h)"
HELPER = "def read_factor():\n    return int(open('factor.txt').read())\n"
READS_LOCAL_FILE = HELPER + ANSWER.format("read_factor()")
HELD_ANSWERS = {
    "unresolved_import": ("import absent as a\n" + ANSWER.format("a.TWO"), "missing_module"),
    "inner_import": (ANSWER.format("__import__('absent').TWO"), "missing_module"),
    "derived_value": ("import absent\nT = absent.TWO\n" + ANSWER.format("T"), "missing_module"),
    "decorator": ("from absent import jit\n@jit\n" + ANSWER.format("2"), "missing_module"),
    "star_import": ("from absent import *\n" + ANSWER.format("TWO"), "missing_module"),
    "shell_output": ("T = !echo 2\n" + ANSWER.format("int(T[0])"), "restricted"),
    "typed_input": ("T = int(input())\n" + ANSWER.format("T"), "restricted"),
    "process_pool": (
        "from concurrent.futures import ProcessPoolExecutor as Pool\n"
        + ANSWER.format("Pool(1).submit(abs, 2).result()"),
        "restricted",
    ),
}
WRONG_ANSWERS = {
    "wrong_beside_unused_import": "import absent\n" + ANSWER.format("3"),
    "misspelt_beside_unused_import": "import absent\n" + ANSWER.format("two"),
    "wrong_after_shell_command": "!ls\n" + ANSWER.format("3"),
    "local_file_without_output": READS_LOCAL_FILE,
}


def create_submission(course, answer, outputs=()):
    submission = Submission(course)
    submission.first_answer["source"], submission.test_cells[0]["outputs"] = answer, list(outputs)
    return submission


@pytest.fixture(scope="module")
def graded_class(tmp_path_factory):
    """(course, output of `neurona grade`)."""
    directory = tmp_path_factory.mktemp("holds")
    course = make_course(directory / "course")
    (directory / "factor.txt").write_text("2")
    cells = [
        c
        for c in create_submission(course, READS_LOCAL_FILE).cells
        if is_code(c) and not is_demo(c)
    ]
    notebook = new_notebook() | {"cells": [*cells[:5], new_code_cell("check_all()")]}
    check_outputs, summary_outputs = (
        cell.outputs for cell in run_in_kernel(notebook, directory).cells[-2:]
    )
    text_only = copy.deepcopy(check_outputs)
    del text_only[0]["data"]["text/html"]
    for name, answer, outputs in [
        *((name, answer, []) for name, (answer, _) in HELD_ANSWERS.items()),
        *((name, answer, []) for name, answer in WRONG_ANSWERS.items()),
        ("checked", READS_LOCAL_FILE, check_outputs),
        ("checked_by_summary", READS_LOCAL_FILE, summary_outputs),
        ("commented_after_check", f"# done\n{READS_LOCAL_FILE}  # yes\nprint(1)", check_outputs),
        ("without_fingerprint", READS_LOCAL_FILE, text_only),
        ("edited_after_check", ANSWER.format("3"), check_outputs),
        ("helper_deleted", READS_LOCAL_FILE.replace(HELPER, ""), check_outputs),
        ("helper_edited", READS_LOCAL_FILE.replace("return int", "return 3 or int"), check_outputs),
        ("redefined", f"{READS_LOCAL_FILE}\nderivative = lambda f, x, h: 0", check_outputs),
        ("forged", ANSWER.format("3"), text_only),
    ]:
        create_submission(course, answer, outputs).submit(name)
    return course, run_neurona(course, "grade", "3")


@pytest.mark.parametrize("name", HELD_ANSWERS)
def test_answer_that_cannot_run_is_held_with_its_cause(graded_class, name):
    item = load_result(graded_class[0], name).items[0]
    assert (item.score, item.cause) == (None, HELD_ANSWERS[name][1])
    assert f"{name} derivative: {item.message['en']}" in graded_class[1]
    assert read_totals(graded_class[0])[name] == MAX_POINTS - 1


@pytest.mark.parametrize(
    "name", [*WRONG_ANSWERS, "edited_after_check", "helper_edited", "redefined"]
)
def test_wrong_answer_is_not_held(graded_class, name):
    assert load_result(graded_class[0], name).items[0].score == 0


@pytest.mark.parametrize(
    "name", ["checked", "checked_by_summary", "commented_after_check", "without_fingerprint"]
)
def test_answer_that_passed_check_is_held_with_the_graders_error(graded_class, name):
    item = load_result(graded_class[0], name).items[0]
    assert (item.score, item.cause) == (None, "check_passed")
    assert "FileNotFoundError" in item.message["en"]


def test_answer_whose_helper_was_deleted_after_check_is_held(graded_class):
    assert load_result(graded_class[0], "helper_deleted").items[0].cause == "check_passed"


def test_forged_output_earns_no_points(graded_class):
    assert read_totals(graded_class[0])["forged"] == MAX_POINTS - 1


def test_held_answer_withholds_the_grade_until_it_is_scored(tmp_path):
    course = make_course(tmp_path / "course")
    create_submission(course, HELD_ANSWERS["unresolved_import"][0]).submit("ana")
    assert "absent" in run_nbgrader(course.root, "autograde", CHAPTER)
    assert "1 held" in run_neurona(course, "grade", "3")
    assert "provisional" in read_feedback(course, "ana")
    assert "marked by hand: ana" in run_neurona(course, "export", "3")
    run_neurona(course, "export")
    (row,) = read_exported_csv(course, "term.csv", "")
    assert (row["Student"], row[CHAPTER], row["Grade"]) == ("ana", "not graded yet", "")
    assert "must be marked by hand" in row["Notes"]
    run_neurona(
        course, "appeal", "3", "ana", "derivative", "--points", "1", "--reason", "It works."
    )
    assert "held" not in run_neurona(course, "grade", "3") + run_neurona(course, "export", "3")
    assert read_totals(course) == {"ana": MAX_POINTS} and "provisional" not in read_feedback(
        course, "ana"
    )


def test_installing_the_package_releases_the_answer(tmp_path, monkeypatch):
    course = make_course(tmp_path / "course")
    create_submission(course, HELD_ANSWERS["unresolved_import"][0]).submit("ana")
    Submission(course).submit("ben")
    run_neurona(course, "grade", "3")
    (tmp_path / "site-packages").mkdir()
    (tmp_path / "site-packages" / "absent.py").write_text("TWO = 2")
    monkeypatch.setattr(sys, "path", [*sys.path, str(tmp_path / "site-packages")])
    assert "1 graded, 1 as before" in run_neurona(course, "grade", "3")
    assert read_totals(course) == {"ana": MAX_POINTS, "ben": MAX_POINTS}
