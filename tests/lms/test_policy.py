"""Deadlines, exceptions and totals."""

from datetime import date, timedelta
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.course.database import open_gradebook
from autograder.lms.grade import Context, Grade, compute_grade, compute_term_grade
from autograder.lms.policy import ChapterPolicy, Policy
from classroom import CHAPTER, Submission, make_course, read_feedback, run_neurona
from lms_files import build_notebook, read_exported_csv, write_term_file
from terms import (
    DUE,
    POLICY,
    SUBMITTED,
    add_assignment,
    answer_assignment,
    build_row,
    export_moodle_grades,
    export_term_grades,
    export_term_rows,
    format_day,
    grade_download,
    set_policy,
)


@pytest.mark.parametrize(
    "extension",
    [
        f"Plazo ampliado hasta: {format_day(20)}",
        f"Se otorgó extensión hasta: {format_day(20)} -  - ",
        "Graded - Extension granted until: Saturday, 20 March 2027, 10:00 AM",
    ],
)
def test_moodle_extension_counts_and_term_toml_overrides_it(course, extension):
    rows = [build_row("ana", 18, Estado=f"{SUBMITTED} - {extension}")]
    grade_download(course, {"ana": build_notebook(course)}, rows)
    assert export_moodle_grades(course) == {"ana": "20"}
    set_policy(course, chapter=f'{DUE}extensions = {{ "Ana Quispe" = 2027-03-17 }}')
    assert export_moodle_grades(course) == {"ana": "18"}


def test_moodle_due_dates_count_and_term_toml_overrides_the_class_one(course):
    due_days = {"ana": 16, "beto": 20}
    rows = [build_row(s, 18, **{"Fecha de entrega": format_day(d)}) for s, d in due_days.items()]
    set_policy(course, chapter="")
    grade_download(course, dict.fromkeys(due_days, build_notebook(course)), rows)
    assert export_moodle_grades(course) == {"ana": "16", "beto": "20"}
    set_policy(course, chapter="due = 2027-03-17")
    assert export_moodle_grades(course) == {"ana": "18", "beto": "20"}


def test_nbgrader_due_date_and_extension_count_and_term_toml_overrides_them(course):
    set_policy(course, chapter="")
    for student in ("ana", "beto"):
        (Submission(course).submit(student) / "timestamp.txt").write_text("2027-03-17 12:00:00 UTC")
    run_neurona(course, "grade", "3")
    with open_gradebook(course) as gradebook:
        gradebook.update_or_create_assignment(CHAPTER, duedate="2027-03-15 12:00:00 UTC")
        gradebook.find_submission(CHAPTER, "beto").extension = timedelta(days=2)
        gradebook.db.commit()
    assert export_term_grades(course) == {"ana": "16", "beto": "20"}
    (Submission(course).submit("ana") / "timestamp.txt").write_text("2027-03-25 12:00:00 UTC")
    run_neurona(course, "grade", "3")  # identical content, later
    set_policy(course, chapter="due = 2027-03-16")
    assert export_term_grades(course) == {"ana": "18", "beto": "20"}


@pytest.mark.parametrize(
    ("term", "chapter", "expected"),
    [
        ("", DUE, "6"),
        ("", 'excused = ["Beto Rojas"]', "12"),
        ('joined = { "Beto Rojas" = "quiz" }', DUE, "12"),
        ('joined = { "Beto Rojas" = 2027-03-16 }', DUE, "12"),
        ('joined = { "Beto Rojas" = 2027-03-15 }', DUE, "6"),
        ("drop_lowest = 1", DUE, "12"),
        ('dropped = ["Beto Rojas"]', DUE, ""),
        ("", 'grades = { "Beto Rojas" = 10 }', "11"),
    ],
)
def test_exception_for_a_missing_chapter(shared_term, term, chapter, expected):
    set_policy(shared_term, term, chapter)
    assert export_term_grades(shared_term)["beto"] == expected


@pytest.fixture(scope="module")
def shared_term(tmp_path_factory):
    """Beto has 12 in `quiz`, and nothing in the chapter before it."""
    course = make_course(tmp_path_factory.mktemp("term") / "course", language="es")
    add_assignment(course, "quiz")
    grade_download(
        course, {"ana": build_notebook(course)}, [build_row("ana"), build_row("beto", None)]
    )
    content = answer_assignment(course, "quiz", q1="q1 = 1")
    grade_download(course, {"beto": content}, [build_row("beto")], "quiz")
    return course


def test_unknown_student_in_term_toml_stops_the_export(shared_term):
    set_policy(shared_term, chapter='excused = ["beto@example.ed"]')
    assert "try beto@example.edu" in run_neurona(shared_term, "export", expect_failure=True)


def test_best_attempt_is_chosen_after_penalties(course):
    for wrong_count, day in ((2, 14), (1, 15), (0, 19)):  # 17, 18, and 20 less 8
        grade_download(
            course,
            {"ana": build_notebook(course, wrong_count=wrong_count)},
            [build_row("ana", day)],
        )
    assert export_moodle_grades(course) == {"ana": "12"}
    set_policy(course, 'attempt = "best"')
    assert export_moodle_grades(course) == {}
    run_neurona(course, "grade", "3")
    assert export_moodle_grades(course) == {"ana": "18"}
    assert "el mejor de tus 3 intentos" in read_feedback(course, "ana@example.edu")


def test_partial_credit_applies_only_to_the_named_mistake(course):
    doubled = Submission(course).prepend_to_answer("return (f(x + h) - f(x - h)) / h").to_bytes()
    files = {"ana": doubled, "beto": build_notebook(course, wrong_count=1)}
    set_policy(course, chapter="partial_credit = { derivative.divide_by_h = 0.5 }")
    output = grade_download(course, files, [build_row("ana"), build_row("beto")])
    assert "12.5 of 13" in output and "Puntaje parcial · 0,5 / 1" in read_feedback(
        course, "ana@example.edu"
    )
    assert export_moodle_grades(course) == {"ana": "19", "beto": "18"}
    set_policy(course, chapter="partial_credit = { derivative.typo = 0.5 }")
    assert "has these mistakes: divide_by_h" in run_neurona(
        course, "export", "3", expect_failure=True
    )


def test_assignment_worth_no_points_has_no_grade(course):
    add_assignment(course, "survey", points=[0])
    grade_download(
        course, {"ana": answer_assignment(course, "survey")}, [build_row("ana")], "survey"
    )
    grade_download(course, {"ana": build_notebook(course, wrong_count=2)}, [build_row("ana")])
    assert export_moodle_grades(course, "survey") == {}
    assert read_exported_csv(course, "grades.csv", "survey")[0]["Nota"] == ""
    assert export_term_grades(course) == {"ana": "17"}


def test_term_total_with_ungraded_work_is_empty_with_a_reason(course):
    add_assignment(course, "essay", has_written_answer=True)
    write_term_file(course, POLICY)
    files = {"ana": answer_assignment(course, "essay", essay="Porque sí."), "beto": b"%PDF"}
    grade_download(course, files, [build_row("ana"), build_row("beto")], "essay")
    rows = export_term_rows(course).values()
    assert [(row["Nota"], row["Observaciones"]) for row in rows] == [
        ("", "essay: falta calificar a mano una respuesta"),
        ("", "essay: no se pudo leer"),
    ]


@given(st.lists(st.tuples(st.fractions(0, 1), st.integers(1, 5)), min_size=1), st.integers(0, 9))
def test_dropping_one_more_chapter_never_lowers_the_total(chapters, drop_count):
    grades = {
        str(i): Grade("graded", fraction=fraction) for i, (fraction, _) in enumerate(chapters)
    }
    rules = {str(i): ChapterPolicy(weight) for i, (_, weight) in enumerate(chapters)}
    fewer, more = (
        compute_term_grade(grades, Policy(drop_lowest=count, chapters=rules)).fraction
        for count in (drop_count, drop_count + 1)
    )
    assert min(chapters)[0] <= fewer <= more <= max(chapters)[0]


def test_grade_in_term_toml_overrides_an_excuse_and_an_lms_grade():
    rules = ChapterPolicy(due=date(2027, 3, 15), grades={"ana": 15}, excused=["ana"])
    context = Context(Policy(20, chapters={"c": rules}), "c", "ana", {("c", "q"): 1})
    context.lms_fraction = Fraction(1, 2)
    assert compute_grade([], context).fraction == Fraction(3, 4)
