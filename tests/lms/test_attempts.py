"""Selection of the attempt to grade, and of its submission time."""

import json
from unittest.mock import Mock

import pytest

from autograder.grading.batch import BatchGrader
from autograder.grading.gradebook import AssignmentGradebook
from autograder.lms import placement
from classroom import Submission, make_course, run_neurona
from lms_files import build_notebook, build_zip, format_moodle_path
from terms import (
    add_assignment,
    answer_assignment,
    build_row,
    export_moodle_grades,
    export_term_grades,
    export_term_rows,
    grade_download,
)


def submit(course, content, day, **columns):
    return grade_download(course, {"ana": content}, [build_row("ana", day, **columns)])


@pytest.mark.parametrize("is_saved_again", [False, True])
def test_identical_content_keeps_its_on_time_date(course, is_saved_again):
    submit(course, build_notebook(course), 14)
    content = (
        json.dumps(json.loads(build_notebook(course))).encode()
        if is_saved_again
        else build_notebook(course)
    )
    path = format_moodle_path("Ana Quispe", 41, "n (1).ipynb" if is_saved_again else "n.ipynb")
    grade_download(course, {path: content}, [build_row("ana", 19)])
    assert export_moodle_grades(course) == {"ana": "20"}
    assert "later time" not in run_neurona(course, "export", "3")


def test_resubmitted_earlier_file_counts_with_its_first_date(course):
    for wrong_count, day in ((0, 14), (2, 16), (0, 19)):
        submit(course, build_notebook(course, wrong_count=wrong_count), day)
    assert export_moodle_grades(course) == {"ana": "20"}


def test_resubmitted_earlier_file_counts_without_an_lms(course):
    for name, wrong_count in (("a.ipynb", 0), ("b.ipynb", 2), ("a.ipynb", 0)):
        grade_download(
            course, {name: build_notebook(course, wrong_count=wrong_count, email="ana@example.edu")}
        )
    assert export_term_grades(course) == {"ana": "20"}


def test_reopened_status_does_not_create_an_attempt(course):
    submit(course, build_notebook(course), 19, Estado="Reabierto")
    assert export_moodle_grades(course) == {"ana": "20"}
    submit(course, build_notebook(course, wrong_count=2), 20, Estado="Reabierto")
    assert export_moodle_grades(course) == {"ana": "20"}


def test_draft_is_reported_and_counts_only_once_submitted(course):
    submit(course, build_notebook(course), 14)
    output = submit(
        course, build_notebook(course, wrong_count=2), 15, Estado="Borrador (no enviado)"
    )
    assert "left a draft unsubmitted" in output and export_moodle_grades(course) == {"ana": "20"}
    assert "draft" not in submit(course, build_notebook(course, wrong_count=2), 15)
    assert export_moodle_grades(course) == {"ana": "17"}


@pytest.mark.parametrize("has_metadata", [True, False])
@pytest.mark.parametrize("is_released_here", [True, False])
def test_notebook_of_another_chapter_does_not_replace_a_valid_attempt(
    tmp_path, has_metadata, is_released_here
):
    chapter, two_chapter_course = (
        "02-least-squares",
        make_course(tmp_path / "both", "2", "3", language="es"),
    )
    course = (
        two_chapter_course
        if is_released_here
        else make_course(tmp_path / "course", "2", language="es")
    )
    other = Submission(two_chapter_course, "3")
    for cell in [] if has_metadata else other.cells:
        cell["metadata"] = {}
    for day, content in ((1, build_notebook(course, chapter)), (2, other.to_bytes())):
        output = grade_download(course, {"ana": content}, [build_row("ana", day)], chapter)
    assert "none of this chapter's exercises" in output
    assert export_moodle_grades(course, chapter) == {"ana": "20"}


def test_assignment_with_the_same_grade_ids_does_not_replace_a_valid_attempt(course):
    for name in ("first", "second"):
        add_assignment(course, name)
    solved = answer_assignment(course, "first", q1="q1 = 1", q2="q2 = 1")
    for day, content in ((1, solved), (2, answer_assignment(course, "second"))):
        grade_download(course, {"ana": content}, [build_row("ana", day)], "first")
    assert export_moodle_grades(course, "first") == {"ana": "20"}


def test_helper_module_is_found_beside_its_notebook(course):
    module = "def central(f, x, h): return (f(x + h) - f(x - h)) / (2 * h)"

    def build_dependent_notebook(student):
        submission = Submission(course, email=f"{student}@example.edu")
        return submission.prepend_to_answer(
            "from helpers import central\nreturn central(f, x, h)"
        ).to_bytes()

    def build_archive(student):
        return build_zip(
            {"tarea/n.ipynb": build_dependent_notebook(student), "tarea/helpers.py": module}
        )

    downloads = [
        {format_moodle_path("Ana", 1, "tarea.zip"): build_archive("ana")},
        {
            format_moodle_path("Beto", 2): build_dependent_notebook("beto"),
            format_moodle_path("Beto", 2, "m.zip"): build_zip({"helpers.py": module}),
        },
        {"caro.zip": build_archive("caro")},
        {"dani_7_1_n-1.ipynb": build_dependent_notebook("dani"), "dani_7_2_helpers-1.py": module},
    ]
    for files in downloads:
        grade_download(course, files, command="collect")
    run_neurona(course, "grade", "3")
    assert list(export_term_grades(course).values()) == ["20"] * 4


@pytest.mark.parametrize(
    ("owner", "function"),
    [
        (placement, "fill_directory"),
        (BatchGrader, "grade_students"),
        (AssignmentGradebook, "record_results"),
    ],
)
def test_interrupted_run_never_pairs_a_score_with_another_date(
    course, monkeypatch, owner, function
):
    submit(course, build_notebook(course, wrong_count=2), 14)
    with monkeypatch.context() as patch:
        patch.setattr(owner, function, Mock(side_effect=KeyboardInterrupt))
        grade_download(
            course, {"ana": build_notebook(course)}, [build_row("ana", 19)], expect_failure=True
        )
    assert export_moodle_grades(course) == {}
    row = export_term_rows(course)["ana"]
    assert row["Nota"] == "" and "ejecuta neurona grade" in row["Observaciones"]
    run_neurona(course, "grade", "3")
    assert export_moodle_grades(course) == {"ana": "12"}


def test_resubmission_never_takes_its_date_from_the_earlier_worksheet(course):
    submit(course, build_notebook(course, wrong_count=2), 14)
    grade_download(course, {"ana": build_notebook(course)})
    run_neurona(course, "grade", "3", "../d.zip", "--roster", "../w.csv")
    assert export_moodle_grades(course) == {}
    grade_download(course, {}, [build_row("ana", 19)])
    assert export_moodle_grades(course) == {"ana": "12"}


def test_earlier_attempt_never_takes_its_date_from_a_later_worksheet(course):
    submit(course, build_notebook(course), 14)
    assert "later time in the worksheet" in grade_download(course, {}, [build_row("ana", 19)])
    assert export_moodle_grades(course) == {"ana": "20"}


def test_submission_that_the_download_lacks_is_not_a_zero(course):
    rows = [build_row("ana"), build_row("beto"), build_row("caro", None)]
    grade_download(course, {"ana": build_notebook(course)}, rows)
    assert export_term_grades(course) == {"ana": "20", "beto": "", "caro": "0"}
