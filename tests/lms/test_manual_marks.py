"""A manual mark belongs to the answer that was marked."""

from unittest.mock import Mock

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from autograder.course.database import open_gradebook
from autograder.grading.gradebook import AssignmentGradebook
from classroom import (
    CHAPTER,
    Submission,
    load_result,
    read_feedback,
    read_totals,
    run_nbgrader,
    run_neurona,
)
from lms_files import build_notebook
from terms import (
    COMMENTS,
    add_assignment,
    answer_assignment,
    build_row,
    export_moodle_grades,
    grade_download,
    read_moodle_rows,
)

ANA = "ana@example.edu"


@pytest.fixture
def marked_course(course):
    """Ana has 3 points for her code and 4 for her essay, of 10."""
    add_assignment(course, "essay", has_written_answer=True)
    submit_essay(course, "Primera.")
    run_neurona(
        course, "appeal", "essay", ANA, "essay", "--points", 4, "--reason", "Bien <b> & claro."
    )
    return course


def submit_essay(course, text, expect_failure=False, **answers):
    content = answer_assignment(course, "essay", essay=text, q1="q1 = 1", **answers)
    return grade_download(
        course, {"ana": content}, [build_row("ana")], "essay", expect_failure=expect_failure
    )


def test_mark_is_suspended_when_its_answer_changes_and_restored_when_it_reverts(marked_course):
    course = marked_course
    output = submit_essay(course, "Segunda.")
    assert "set aside" in output and f"{ANA} essay (was 4.0)" in output
    assert export_moodle_grades(course, "essay") == {} and "Bien" not in read_feedback(
        course, ANA, "essay"
    )
    with open_gradebook(course) as gradebook:
        assert gradebook.find_submission("essay", ANA).needs_manual_grade
    assert "set aside" not in submit_essay(course, "Primera.")
    assert export_moodle_grades(course, "essay") == {"ana": "14"}
    assert "Bien" in read_feedback(course, ANA, "essay")


def test_mark_stays_when_only_another_answer_changes(marked_course):
    assert "set aside" not in submit_essay(marked_course, "Primera.  \n", q2="q2 = 1")
    assert export_moodle_grades(marked_course, "essay") == {"ana": "18"}


def test_interrupted_run_never_leaves_a_mark_on_a_new_answer(marked_course, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(AssignmentGradebook, "record_results", Mock(side_effect=KeyboardInterrupt))
        submit_essay(marked_course, "Segunda.", expect_failure=True)
    assert export_moodle_grades(marked_course, "essay") == {}
    assert "set aside" in run_neurona(marked_course, "grade", "essay")


def test_comment_is_escaped_in_the_worksheet(marked_course):
    run_neurona(marked_course, "export", "essay")
    comment = read_moodle_rows(marked_course, "essay")["ana"][COMMENTS]
    assert comment == "Neurona: Explain: Bien &lt;b&gt; &amp; claro."


def test_nbgrader_autograde_suspends_the_mark_of_a_changed_answer(course):
    Submission(course).prepend_to_answer("return None").submit("ana")
    run_neurona(course, "grade", "3")
    run_neurona(course, "appeal", "3", "ana", "derivative", "--points", 0.5, "--reason", "Casi.")
    Submission(course).submit("ana")
    assert "set aside" in run_nbgrader(course.root, "autograde", CHAPTER)
    assert read_totals(course) == {"ana": 13}


@pytest.mark.parametrize("create_cell", [new_markdown_cell, new_code_cell])
def test_written_answer_is_found_under_its_placeholder(course, create_cell):
    add_assignment(course, "essay", has_written_answer=True)
    content = answer_assignment(course, "essay", create_cell("Porque la curva baja."))
    assert "ESCRIBE AQUÍ TU RESPUESTA" in content.decode("unicode_escape")
    grade_download(course, {"ana": content}, [build_row("ana")], "essay")
    item = load_result(course, ANA, "essay").items[-1]
    assert (item.answer, item.score) == ("Porque la curva baja.", None)


def test_grade_and_report_count_scores_changed_by_hand_in_both_directions(course):
    files = {
        "ana": build_notebook(course),
        "beto": build_notebook(course, wrong_count=1),
        "caro": build_notebook(course, wrong_count=1),
    }
    grade_download(course, files, list(map(build_row, files)))
    with open_gradebook(course) as gradebook:
        gradebook.find_grade("squared_error-test", CHAPTER, CHAPTER, ANA).manual_score = 0
        gradebook.find_grade(
            "derivative-test", CHAPTER, CHAPTER, "beto@example.edu"
        ).manual_score = 1
        gradebook.db.commit()
    output = run_neurona(course, "grade", "3")
    assert "12 of 13 was 13 of 13" in output and "13 of 13 was 12 of 13" in output
    assert "Grades that changed: 2" in output
    run_neurona(course, "report", "3")
    page = (course.find_chapter("3").export_directory / "report.html").read_text("utf-8")
    assert page.count("<td>67%</td><td>2</td><td>1</td>") == 2
