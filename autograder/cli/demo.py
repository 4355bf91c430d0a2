"""`neurona demo`: grade a synthetic class on one chapter, from Moodle's download to the upload."""

import contextlib
import itertools
import json
import re
import zipfile
from pathlib import Path

from autograder.cli.class_commands import run_export, run_grade, run_report
from autograder.cli.course_commands import run_release
from autograder.cli.scaffold import create_course
from autograder.cli.terminal import print_line, shorten_path
from autograder.course.cells import IDENTITY, is_answer, read_notebook
from autograder.course.layout import Chapter, Course
from autograder.lms.spreadsheet import write_csv

# Mistakes, as (old, new) edits to an exercise's solution. None leaves the exercise blank.
HALF_DENOMINATOR = {"derivative": ("(2 * h)", "h"), "numerical_gradient": ("(2 * h)", "h")}
MISSING_FACTOR = {"compute_mse_gradient": ("2 / len(y)", "1 / len(y)")}
INTEGER_DTYPE = {"partial_derivative": ("np.zeros(len(w))", "np.zeros_like(w)")}
WRONG_SIGN = {"take_gradient_step": ("w - learning_rate", "w + learning_rate")}
UNFINISHED = {"compare_directions": None, "compare_scaled_gradients": None}
SolutionEdits = dict[str, tuple[str, str] | None]
STUDENT_EDITS: list[SolutionEdits] = [
    {},
    {**HALF_DENOMINATOR},
    {**INTEGER_DTYPE},
    {**MISSING_FACTOR, **UNFINISHED},
    {**INTEGER_DTYPE, **MISSING_FACTOR},
    {},
    {**HALF_DENOMINATOR, **WRONG_SIGN, **UNFINISHED},
    {**INTEGER_DTYPE},
    {**INTEGER_DTYPE, **MISSING_FACTOR, **WRONG_SIGN},
    {},
]
LATE_STUDENT, PDF_STUDENT, ABSENT_STUDENT = 6, 11, 12
HEADER = (
    "Identificador|Nombre completo|Dirección de correo|Calificación|Calificación máxima|"
    "Última modificación (entrega)|Última modificación (calificación)|"
    "Comentarios de retroalimentación"
)
TERM_SETTINGS = """scale = 20
decimal_mark = ","
timezone = "America/Lima"
late_percent_per_day = 10

[chapters.03-gradient]
due = 2027-03-15T23:59:00
"""


def run_demo(directory: Path, language: str) -> None:
    numbered_paths = (
        directory.with_name(f"{directory.name}-{number}") for number in itertools.count(2)
    )
    unused_paths = (
        path
        for path in itertools.chain([directory], numbered_paths)
        if not path.exists() or not any(path.iterdir())
    )
    directory = next(unused_paths).resolve()
    print_line(f"A demo course with twelve made-up students, in {shorten_path(directory)}")
    chapter = create_course(
        directory, language, [Course.load_bundled().find_chapter("3")]
    ).find_chapter("3")
    (directory / "term.toml").write_text(TERM_SETTINGS)
    with contextlib.chdir(directory):
        _print_command("neurona release 3")
        run_release([chapter])
        download, worksheet = _write_moodle_download(chapter)
        _print_command(f"neurona grade 3 {download} --roster {worksheet}")
        run_grade(chapter, download, worksheet, force=False, unconfined=True)
        _print_command("neurona export 3")
        run_export(chapter)
        _print_command("neurona report 3")
        run_report(chapter)
    feedback_path = chapter.get_directory("feedback", "demo04@example.edu") / f"{chapter.name}.html"
    print_line("\nOpen these in a browser:", "bold")
    for path in (feedback_path, chapter.export_directory / "report.html"):
        print_line(f"  {shorten_path(path)}")


def _print_command(command: str) -> None:
    print_line(f"\n$ {command}", "bold cyan")


def _write_moodle_download(chapter: Chapter) -> tuple[Path, Path]:
    rows = [HEADER.split("|")]
    with zipfile.ZipFile("moodle.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(1, ABSENT_STUDENT + 1):
            name, email = f"Estudiante {number:02}", f"demo{number:02}@example.edu"
            directory = f"{name}_{100 + number}_assignsubmission_file"
            if number == PDF_STUDENT:
                archive.writestr(f"{directory}/tarea.pdf", "%PDF-1.7")
            elif number != ABSENT_STUDENT:
                filename = f"{'Copia de ' * (number == 3)}{chapter.name}.ipynb"
                archive.writestr(
                    f"{directory}/{filename}",
                    _create_submission(chapter, name, email, STUDENT_EDITS[number - 1]),
                )
            day = "martes, 16" if number == LATE_STUDENT else "lunes, 15"
            time = "-" if number == ABSENT_STUDENT else f"{day} de marzo de 2027, 18:{number:02}"
            rows.append([f"Participante{100 + number}", name, email, "", "20,00", time, "-", ""])
    return Path("moodle.zip"), write_csv(Path("worksheet.csv"), rows, "es")


def _create_submission(chapter: Chapter, name: str, email: str, edits: SolutionEdits) -> str:
    solutions = {
        cell["id"]: cell["source"]
        for cell in read_notebook(chapter.get_notebook_path("source"))["cells"]
    }
    notebook = read_notebook(chapter.get_notebook_path("release"))
    for cell in notebook["cells"]:
        if cell["id"] == IDENTITY:
            cell["source"] = f'student_name = "{name}"\nstudent_email = "{email}"'
        elif is_answer(cell) and (edit := edits.get(cell["id"], ("", ""))):
            solution = re.sub(r"\n *### \w+ SOLUTION", "", solutions[cell["id"]])
            cell["source"] = solution.replace(*edit)
    return json.dumps(notebook, ensure_ascii=False)
