"""An upload overwrites no LMS data, and is consistent with the feedback and the report."""

import html
import io
import json
import re
import zipfile

import nbformat
import pytest
from nbconvert.filters import markdown2html_mistune

from autograder.course.database import open_gradebook
from classroom import CHAPTER, Submission, read_feedback, run_neurona
from lms_files import build_notebook, build_zip, map_columns, read_exported_csv, write_input_file
from terms import (
    COMMENTS,
    DUE,
    add_assignment,
    answer_assignment,
    build_row,
    export_moodle_grades,
    export_term_grades,
    grade_download,
    read_feedback_zip,
    read_moodle_rows,
    set_policy,
)

GRADEBOOK = [
    ["Student", "ID", "SIS Login ID", "Section", "Gradient (7)", "Quiz (8)"],
    ["    Points Possible", "", "", "", "20.00", "10.00"],
    ["Quispe, Ana", "101", "ana@example.edu", "A", "", ""],
    ["Rojas, Beto", "102", "beto@example.edu", "A", "", ""],
]


def strip_tags(page):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page)).split())


def grade_canvas(course, files, gradebook=GRADEBOOK):
    download, roster = (
        write_input_file(course, "d.zip", files),
        write_input_file(course, "g.csv", gradebook),
    )
    run_neurona(course, "grade", "3", download, "--roster", roster)
    return run_neurona(course, "export", "3")


def test_grade_entered_in_the_lms_is_kept_listed_and_used(course):
    grade_download(
        course,
        {"ana": build_notebook(course, wrong_count=2)},
        [build_row("ana", Calificación="15,50")],
    )
    assert "ana@example.edu (15,50 kept, against 17)" in run_neurona(course, "export", "3")
    assert read_moodle_rows(course) == {} and export_term_grades(course) == {"ana": "16"}
    assert "Nota 15,5 / 20" in strip_tags(read_feedback(course, "ana@example.edu"))
    set_policy(course, chapter='grades = { "Ana Quispe" = 17 }')
    assert export_moodle_grades(course) == {"ana": "17"}


def test_previously_uploaded_grade_is_corrected(course):
    grade_download(course, {"ana": build_notebook(course)}, [build_row("ana", 17)])
    assert export_moodle_grades(course) == {"ana": "16"}
    uploaded = {"Calificación": "16,00", COMMENTS: read_moodle_rows(course)["ana"][COMMENTS]}
    grade_download(course, {}, [build_row("ana", 17, **uploaded)])
    set_policy(course, chapter="due = 2027-03-18")
    assert export_moodle_grades(course) == {"ana": "20"}
    assert read_moodle_rows(course)["ana"][COMMENTS] == ""
    for lms_grade in ("20,00", "16,00"):  # typing an earlier upload's value is a change too
        grade_download(course, {}, [build_row("ana", 17, Calificación=lms_grade)])
    assert export_moodle_grades(course) == {}


@pytest.mark.parametrize("comment", ["Ven a verme.", "Neurona: 2 días. Hablemos."])
def test_row_with_a_typed_comment_has_no_comment_cell(course, comment):
    rows = [build_row("ana", 17, **{COMMENTS: comment}), build_row("beto", 17)]
    grade_download(course, dict.fromkeys(("ana", "beto"), build_notebook(course)), rows)
    assert "kept in place of Neurona's: ana@example.edu" in run_neurona(course, "export", "3")
    rows = read_moodle_rows(course)
    assert COMMENTS not in rows["ana"] and "2 día(s)" in rows["beto"][COMMENTS]
    assert [row["Calificación"] for row in rows.values()] == ["16", "16"]


def test_extra_credit_is_capped_at_the_maximum_that_moodle_accepts(course):
    grade_download(course, {"ana": build_notebook(course)}, [build_row("ana")])
    with open_gradebook(course) as gradebook:
        gradebook.find_grade(
            "derivative-test", CHAPTER, CHAPTER, "ana@example.edu"
        ).extra_credit = 2
        gradebook.db.commit()
    assert "extra credit above" in run_neurona(course, "export", "3")
    assert export_moodle_grades(course) == {"ana": "20"} and export_term_grades(course) == {
        "ana": "23"
    }
    assert "Nota 20 / 20" in strip_tags(read_feedback(course, "ana@example.edu"))


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"Calificación máxima": "", "Escala": "No apto\nApto"}, "grade type is not Point"),
        ({"La calificación puede ser cambiada": "No"}, "locked"),
    ],
)
def test_row_that_moodle_would_skip_is_listed_and_not_written(course, columns, cause):
    grade_download(course, {"ana": build_notebook(course)}, [build_row("ana", **columns)])
    assert cause in run_neurona(course, "export", "3")
    assert (
        read_moodle_rows(course) == {}
        and read_exported_csv(course, "grades.csv")[0]["Nota"] == "20"
    )


def test_export_names_the_moodle_settings(course):
    grade_download(course, {"ana": build_notebook(course)}, [build_row("ana")])
    output = run_neurona(course, "export", "3")
    for setting in ("Offline grading worksheet", "Feedback files", "Allow updating records"):
        assert setting in output


def test_canvas_roster_serves_every_chapter_and_no_blank_cell_is_written(course):
    grade_canvas(course, {"quispeana_101_9_n.ipynb": build_notebook(course)})
    for name, title, expected in (("quiz", "Quiz (8)", "6.00"), ("later", "later", "12")):
        add_assignment(course, name)
        files = {"quispeana_101_10_n.ipynb": answer_assignment(course, name, q1="q1 = 1")}
        grade_download(course, files, chapter=name)
        assert ("Canvas will ask" in run_neurona(course, "export", name)) == (name == "later")
        rows = read_exported_csv(course, "canvas.csv", name)[1:]
        assert map_columns(rows, "ID", title) == {"101": expected}


def test_canvas_excuses_are_imported_and_exported(course):
    set_policy(course, chapter=f'{DUE}excused = ["Beto Rojas"]')
    gradebook = [*GRADEBOOK, ["Huamán, Caro", "103", "caro@example.edu", "A", "EX", ""]]
    grade_canvas(course, {"quispeana_101_9_n.ipynb": build_notebook(course)}, gradebook)
    assert map_columns(read_exported_csv(course, "canvas.csv")[1:], "ID", "Gradient (7)") == {
        "101": "20",
        "102": "EX",
    }
    assert export_term_grades(course) == {"ana": "20", "beto": "", "caro": ""}


def test_canvas_feedback_has_the_type_of_the_attachment(course):
    markup = (
        Submission(course)
        .prepend_to_answer("return None  # ``` <img src=x onerror=alert(1)>")
        .to_bytes()
    )
    files = {
        "quispeana_101_9_<img src=y>.ipynb": markup,
        "rojasbeto_102_10_t.zip": build_zip({"n.ipynb": build_notebook(course)}),
        "huamancaro_103_11_t.pdf": "%PDF",
    }
    grade_canvas(course, files)
    feedback = read_feedback_zip(course)
    page = nbformat.from_dict(json.loads(feedback["quispeana_101_9_feedback.ipynb"]))
    nbformat.validate(page)
    rendered = markdown2html_mistune(page.cells[0].source)
    assert "Nota 18 / 20" in rendered and "onerror" in rendered and "<img" not in rendered
    archive = zipfile.ZipFile(io.BytesIO(feedback["rojasbeto_102_10_feedback.zip"]))
    assert archive.namelist() == [f"{CHAPTER}.html"]
    assert feedback["huamancaro_103_11_feedback.pdf"].startswith(b"%PDF-")


def test_feedback_shows_the_lms_grade_its_penalty_and_the_titles(course):
    row = build_row("ana", 17, **{"Calificación máxima": "5,00"})
    grade_download(course, {"ana": build_notebook(course, wrong_count=1)}, [row])
    assert export_moodle_grades(course) == {"ana": "3,62"}
    (page,) = map(bytes.decode, read_feedback_zip(course).values())
    for text in (
        "Nota 3,62 / 5",
        "12 / 13",
        "2 día(s) de retraso, a 10 %",
        "Ejercicio 1 · La derivada",
    ):
        assert text in strip_tags(page)
    assert page == read_feedback(course, "ana@example.edu")


def test_report_names_students_and_uses_the_decimal_mark(course):
    doubled = Submission(course).prepend_to_answer("return (f(x + h) - f(x - h)) / h").to_bytes()
    files = {"ana": doubled, "beto": doubled, "caro": build_notebook(course, wrong_count=5)}
    grade_download(course, files, [*map(build_row, files), build_row("dani", None)])
    run_neurona(course, "report", "3")
    page = (course.find_chapter("3").export_directory / "report.html").read_text("utf-8")
    assert not re.search(r"\d,\d+em", page)
    text = strip_tags(page)
    assert "mediana 18,5 / 20" in text and "Quién no entregó Dani Flores" in text
    assert "de los puntos) Caro Huamán" in text and "al doble. Ana Quispe · Beto Rojas" in text
