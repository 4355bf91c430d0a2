"""Helpers that run a term's commands on Moodle files. All students are synthetic."""

import json
import zipfile

from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from autograder.course.cells import read_notebook, write_notebook
from classroom import CHAPTER, run_neurona
from lms_files import format_moodle_path, read_exported_csv, write_input_file, write_term_file

NAMES = {"ana": "Ana Quispe", "beto": "Beto Rojas", "caro": "Caro Huamán", "dani": "Dani Flores"}
POLICY = 'scale = 20\ndecimal_mark = ","\ntimezone = "America/Lima"\nlate_percent_per_day = 10\n'
DUE = "due = 2027-03-15T23:59:00\n"
SUBMITTED, COMMENTS = "Enviado para calificar", "Comentarios de retroalimentación"


def set_policy(course, term="", chapter=DUE, name=CHAPTER):
    write_term_file(course, f"{POLICY}{term}\n[chapters.{name}]\n{chapter}")


def format_day(day):
    return f"lunes, {day} de marzo de 2027, 10:00" if day else "-"


def get_participant_id(student):
    return list(NAMES).index(student) + 41


def build_row(student, day=14, **columns):
    """Return a row of Moodle's worksheet. Without `day`, nothing was submitted."""
    return {
        "Identificador": f"Participante{get_participant_id(student)}",
        "Nombre completo": NAMES[student],
        "Dirección de correo": f"{student}@example.edu",
        "Estado": SUBMITTED if day else "Sin entrega",
        "Calificación": "",
        "Calificación máxima": "20,00",
        "La calificación puede ser cambiada": "Sí",
        "Última modificación (entrega)": format_day(day),
        "Última modificación (calificación)": "-",
        COMMENTS: "",
    } | columns


def grade_download(
    course, notebooks, rows=(), chapter=CHAPTER, *, command="grade", expect_failure=False
):
    """`notebooks` is keyed by student, or by a path in the download."""
    files = {
        format_moodle_path(NAMES[key], get_participant_id(key)) if key in NAMES else key: content
        for key, content in notebooks.items()
    }
    arguments = [write_input_file(course, "d.zip", files)] if files else []
    if rows:
        table = [list(rows[0]), *(list(row.values()) for row in rows)]
        arguments += ["--roster", write_input_file(course, "w.csv", table)]
    return run_neurona(course, command, chapter, *arguments, expect_failure=expect_failure)


def read_moodle_rows(course, chapter=CHAPTER):
    """Return the rows of every exported worksheet, by student."""
    students = {name: student for student, name in NAMES.items()}
    paths = (course.root / "export" / chapter).glob("moodle*.csv")
    rows = [row for path in paths for row in read_exported_csv(course, path.name, chapter)]
    return {students[row["Nombre completo"]]: row for row in rows}


def export_moodle_grades(course, chapter=CHAPTER):
    run_neurona(course, "export", chapter)
    return {
        student: row["Calificación"] for student, row in read_moodle_rows(course, chapter).items()
    }


def export_term_rows(course):
    run_neurona(course, "export")
    return {
        row["Estudiante"].partition("@")[0]: row
        for row in read_exported_csv(course, "term.csv", "")
    }


def export_term_grades(course):
    return {student: row["Nota"] for student, row in export_term_rows(course).items()}


def read_feedback_zip(course, name="feedback.zip", chapter=CHAPTER):
    with zipfile.ZipFile(course.root / "export" / chapter / name) as archive:
        return {entry: archive.read(entry) for entry in archive.namelist()}


def add_assignment(course, name, *, has_written_answer=False, points=(3, 2)):
    """Release a plain nbgrader assignment, with an answer `q<n>` for each of `points`."""

    def build_metadata(grade_id, **flags):
        defaults = {"grade": False, "locked": False, "solution": False, "schema_version": 3}
        return {"nbgrader": defaults | {"grade_id": grade_id} | flags}

    cells = [new_markdown_cell(f"# Assignment {name}")]
    for number, value in enumerate(points, 1):
        solution = f"### BEGIN SOLUTION\nq{number} = True\n### END SOLUTION"
        cells += [
            new_markdown_cell(f"## Question {number} of {name}"),
            new_code_cell(solution, metadata=build_metadata(f"q{number}", solution=True)),
            new_code_cell(
                f"assert q{number}",
                metadata=build_metadata(f"q{number}-test", grade=True, points=value),
            ),
        ]
    if has_written_answer:
        metadata = build_metadata("essay", solution=True, grade=True, points=5)
        cells += [new_markdown_cell("## Explain"), new_markdown_cell("Because.", metadata=metadata)]
        cells.append(new_markdown_cell("The end."))
    kernel = {"name": "python3", "display_name": "Python", "language": "python"}
    notebook = new_notebook(cells=cells, metadata={"kernelspec": kernel})
    write_notebook(course.get_directory("source") / name / f"{name}.ipynb", notebook)
    run_neurona(course, "release", name)


def answer_assignment(course, name, added_cell=None, **answers):
    """Return the notebook's bytes. `added_cell` goes under the cell `essay`."""
    notebook = read_notebook(course.find_chapter(name).get_notebook_path("release"))
    for cell in notebook["cells"]:
        cell["source"] = answers.get(
            cell["metadata"].get("nbgrader", {}).get("grade_id"), cell["source"]
        )
    if added_cell:
        notebook["cells"].insert(-1, added_cell)
    return json.dumps(notebook).encode()
