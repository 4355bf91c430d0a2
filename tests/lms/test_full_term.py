"""Three chapters, with late work, an extension, a resubmission, duplicate names and a regrade."""

from classroom import Submission, make_course, read_totals, run_neurona
from lms_files import (
    build_notebook,
    build_worksheet,
    format_moodle_path,
    map_columns,
    read_exported_csv,
    write_input_file,
    write_term_file,
)

CHAPTERS = ["03-gradient", "04-descent", "05-curvature"]
STUDENT_NAMES = {"ana1": "Ana Muñoz", "ana2": "Ana Muñoz", "eva": "Eva Paz", "luis": "Luis Soto"}
TERM_TOML = """
scale = 20
decimals = 1
decimal_mark = ","
timezone = "America/Lima"
late_percent_per_day = 10
[chapters.3]
due = 2027-03-16T04:59:00Z
[chapters.descent]
weight = 2
"""
STRICT_TOLERANCE_PATCH = """
for value in list(vars().values()):
    if isinstance(value, Exercise) and value.name == {!r}:
        value.tolerance, value.oracle = type(value.tolerance)(1e-14, 0), None
"""
ON_TIME, TWO_DAYS_LATE = (
    "lunes, 15 de marzo de 2027, 23:59",
    "miércoles, 17 de marzo de 2027, 00:00",
)


def grade_submissions(course, chapter, first_id, files, times=()):
    """Grade `files`. As in Moodle, each assignment has new participant ids, from `first_id`."""
    order = sorted(STUDENT_NAMES, reverse=first_id % 20 > 0)
    ids = {student: first_id + order.index(student) for student in STUDENT_NAMES}
    download = {
        format_moodle_path(STUDENT_NAMES[student], ids[student]): content
        for student, content in files.items()
    }
    sheet = build_worksheet(
        *(
            (ids[w], n, f"{w}@example.edu", dict(times).get(w, ON_TIME))
            for w, n in STUDENT_NAMES.items()
        )
    )
    return run_neurona(
        course,
        "grade",
        chapter,
        write_input_file(course, "d.zip", download),
        "--roster",
        write_input_file(course, "w.csv", sheet),
    )


def map_grades(rows, title="Nota"):
    return {email.partition("@")[0]: v for email, v in map_columns(rows, "Correo", title).items()}


def test_term_grades_after_late_work_resubmission_and_regrading(tmp_path):
    course = make_course(tmp_path / "course", *CHAPTERS, language="es")
    gradient, descent, curvature = CHAPTERS
    write_term_file(course, TERM_TOML)

    correct, late_times = build_notebook(course), {"eva": TWO_DAYS_LATE, "luis": TWO_DAYS_LATE}
    grade_submissions(
        course,
        gradient,
        10,
        {
            "ana1": correct,
            "ana2": build_notebook(course, wrong_count=1),
            "eva": correct,
            "luis": correct,
        },
        late_times,
    )
    run_neurona(course, "export", "3")
    assert map_grades(read_exported_csv(course, "grades.csv")) == {
        "ana1": "20,0",
        "ana2": "18,5",
        "eva": "16,0",
        "luis": "16,0",
    }
    write_term_file(course, TERM_TOML + '[chapters.3.extensions]\n"Eva Paz" = 2027-03-17')
    run_neurona(course, "export", "3")
    assert [row["Calificación"] for row in read_exported_csv(course, "moodle.csv")] == [
        "20,0",
        "18,5",
        "20,0",
        "16,0",
    ]

    correct, blank = (
        build_notebook(course, descent),
        Submission(course, descent, is_solved=False).to_bytes(),
    )
    files = {"ana1": blank, "ana2": correct, "eva": build_notebook(course, gradient)}
    assert "none of this chapter's exercises" in grade_submissions(course, descent, 20, files)
    output = grade_submissions(
        course, descent, 20, files | {"eva": correct}, {"eva": TWO_DAYS_LATE}
    )
    assert "1 graded, 2 as before. Grades that changed: 1" in output and "was no grade" in output

    # A tolerance that is too strict fails a correct answer, until it is restored.
    submission = Submission(course, curvature)
    declaration = (
        course.find_chapter(curvature).declarations_directory / f"{submission.first_exercise}.py"
    )
    original_source = declaration.read_text("utf-8")
    name = submission.first_exercise
    submission.first_answer["source"] += (
        f"\nexact = {name}\n{name} = lambda *a: exact(*a) * (1 + 1e-11)"
    )
    declaration.write_text(
        original_source + STRICT_TOLERANCE_PATCH.format(submission.first_exercise), "utf-8"
    )
    correct = build_notebook(course, curvature)
    grade_submissions(
        course,
        curvature,
        30,
        {"ana1": submission.to_bytes(), "ana2": correct, "eva": correct, "luis": b"%PDF"},
    )
    totals_before = read_totals(course, curvature)
    assert totals_before["ana1@example.edu"] < totals_before["ana2@example.edu"]
    declaration.write_text(original_source, "utf-8")
    assert "Grades that changed: 1" in run_neurona(course, "grade", "5")

    run_neurona(course, "export")
    term = read_exported_csv(course, "term.csv", "")
    assert map_grades(term) == {"ana1": "10,0", "ana2": "19,6", "eva": "20,0", "luis": ""}
    assert map_grades(term, descent) == {
        "ana1": "0,0",
        "ana2": "20,0",
        "eva": "20,0",
        "luis": "no entregó",
    }
    assert map_grades(term, curvature)["luis"] == "no se pudo leer"
    assert map_grades(term, "Observaciones")["luis"] == f"{curvature}: no se pudo leer"
