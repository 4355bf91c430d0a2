"""Moodle's blind marking, in which neither the download nor the worksheet has names."""

from classroom import run_neurona
from lms_files import build_notebook, format_moodle_path, map_columns, read_exported_csv
from terms import build_row, export_term_grades, grade_download


def test_blind_rows_get_their_grades_and_the_notebooks_name_the_students(course):
    identity_titles = ("Nombre completo", "Dirección de correo")
    rows = [
        {
            title: cell
            for title, cell in build_row(student, day).items()
            if title not in identity_titles
        }
        for student, day in (("ana", 14), ("beto", 17))
    ]
    grade_download(course, {}, [{"Email": f"{s}@example.edu"} for s in ("ana", "beto")])
    files = {
        format_moodle_path("Participante", key): build_notebook(
            course, email=f"{student}@example.edu"
        )
        for key, student in ((41, "ana"), (42, "beto"))
    }
    grade_download(course, files, rows)
    run_neurona(course, "export", "3")
    grades = map_columns(read_exported_csv(course, "moodle.csv"), "Identificador", "Calificación")
    assert grades == {"Participante41": "20", "Participante42": "16"}
    assert export_term_grades(course) == {"ana": "20", "beto": "16"}


def test_graded_student_without_a_row_is_listed(course):
    grade_download(
        course, dict.fromkeys(("ana", "beto"), build_notebook(course)), [build_row("ana")]
    )
    assert "no row in the LMS's sheet (give a fresh one as --roster): beto" in run_neurona(
        course, "export", "3"
    )
