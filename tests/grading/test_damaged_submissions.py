"""Damaged submissions get their expected grade from both commands, and every chapter grades."""

import shutil

import pytest

from autograder.course.cells import get_nbgrader_metadata
from autograder.course.files import hash_files, list_files
from autograder.course.layout import Course
from chapters import GRADED_CHAPTERS
from classroom import (
    CHAPTER,
    MAX_POINTS,
    SHORT_TIMEOUTS,
    Submission,
    get_full_template,
    load_result,
    make_course,
    read_feedback,
    read_totals,
    run_nbgrader,
    run_neurona,
)
from damaged_submissions import FIRST_EXERCISE_FAILS, FULL_SCORE, SCENARIOS, UNGRADED, ZERO_SCORE

EXPECTED_TOTALS = {
    FULL_SCORE: MAX_POINTS,
    ZERO_SCORE: 0,
    FIRST_EXERCISE_FAILS: MAX_POINTS - 1,
    UNGRADED: None,
}


def submit_scenarios(course, chapter, names):
    for name in names:
        submission = Submission(course, chapter)
        SCENARIOS[name][1](submission)
        submission.submit(name)


@pytest.fixture(scope="module")
def graded_class(tmp_path_factory):
    course = make_course(tmp_path_factory.mktemp("class") / "course", config=SHORT_TIMEOUTS)
    submit_scenarios(course, CHAPTER, SCENARIOS)
    hash_before = hash_files(list_files(course.get_directory("submitted")))
    output = run_neurona(course, "grade", "3")
    assert hash_files(list_files(course.get_directory("submitted"))) == hash_before
    return course, output


@pytest.mark.parametrize("name", SCENARIOS)
def test_damaged_submission_gets_the_expected_total(graded_class, name):
    assert read_totals(graded_class[0])[name] == EXPECTED_TOTALS[SCENARIOS[name][0]]


@pytest.mark.parametrize(
    ("name", "expected_text"),
    [
        ("answer_after_the_last_cell", "taken from where you wrote it"),
        ("stubs_pasted_around_the_answer", "empty copy"),
        ("answer_deleted", "was deleted"),
        ("save_without_extension_in_subdirectory", "was graded as"),
        ("blank_original_beside_the_solved_copy", "2 copies"),
        ("syntax_error", "SyntaxError"),
        ("sleeps", "did not finish"),
        ("exceeds_memory_limit", "more memory"),
        ("added_cells_hang_and_exit", "while True: pass"),
        ("answers_read_from_the_bundle", "not other inputs"),
        ("truncated_file", "cut short"),
        ("url_only", "a link"),
    ],
)
def test_feedback_describes_the_damage(graded_class, name, expected_text):
    assert expected_text in read_feedback(graded_class[0], name)


def test_unmodified_solution_has_no_repair_notes_and_output_reports_confinement(graded_class):
    assert load_result(graded_class[0], "unmodified_solution").notes == []
    assert "Student code is confined" in graded_class[1]


def test_excessive_output_is_truncated(graded_class):
    directory = (
        graded_class[0]
        .find_chapter(CHAPTER)
        .get_directory("autograded", "excessive_output_and_warnings")
    )
    assert (directory / f"{CHAPTER}.ipynb").stat().st_size < 100_000


def test_nbgrader_autograde_gives_the_same_totals(graded_class, tmp_path):
    course = make_course(tmp_path / "course", config=SHORT_TIMEOUTS)
    submit_scenarios(course, CHAPTER, SCENARIOS)
    run_nbgrader(course.root, "autograde", CHAPTER)
    assert read_totals(course) == read_totals(graded_class[0])


@pytest.mark.parametrize("chapter", GRADED_CHAPTERS)
def test_each_chapter_grades_and_feedback_omits_hidden_cases(chapter, tmp_path):
    course = Course.find_root(shutil.copytree(get_full_template(), tmp_path / "course"))
    names = [
        "unmodified_solution",
        "unsolved",
        "one_wrong",
        "no_metadata_and_no_ids",
        "answers_read_from_the_bundle",
    ]
    submit_scenarios(course, chapter, names)
    run_neurona(course, "grade", chapter)
    submission = Submission(course, chapter)
    points = [get_nbgrader_metadata(cell)["points"] for cell in submission.test_cells]
    expected = [sum(points), 0, sum(points[1:]), sum(points), 0]
    assert read_totals(course, chapter) == dict(zip(names, expected, strict=True))

    page = read_feedback(course, "unsolved", chapter)
    assert page.count("Sin resolver") == len(points) and "<pre>" not in page
    # Only a hidden case fails here, so any input or value on the page would be a hidden one.
    items = load_result(course, "answers_read_from_the_bundle", chapter).items
    assert not any(item.evidence for item in items if item.cause == "hidden")
    assert "hidden" in {item.cause for item in items}
    assert "verify(" not in read_feedback(course, "one_wrong", chapter)
