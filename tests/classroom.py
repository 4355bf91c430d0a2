"""Temporary courses, command runners, and a builder of submitted notebooks."""

import contextlib
import json
import shutil
import sysconfig
from pathlib import Path
from types import SimpleNamespace

from click.testing import CliRunner

from autograder.cli.course_commands import run_release
from autograder.cli.main import main
from autograder.cli.scaffold import create_course
from autograder.course.cells import is_answer, is_test, read_notebook
from autograder.course.database import open_gradebook
from autograder.course.layout import Course
from autograder.grading.gradebook import AssignmentGradebook
from autograder.grading.result import Result
from forkserver import ForkServer
from shared_cache import get_shared_directory

CHAPTER, MAX_POINTS = "03-gradient", 13
SHORT_TIMEOUTS = "c.Neurona.exercise_seconds = 1\nc.Neurona.cell_seconds = 1\n"
SCRIPTS_DIRECTORY = Path(sysconfig.get_path("scripts"))
NBGRADER_SERVER = ForkServer("""
import nbgrader.apps, numpy, pandas, sqlalchemy.dialects.sqlite, sqlalchemy.orm
sqlalchemy.orm.configure_mappers()
""")


def get_template(names, language):
    """Return the shared directory of a released course with the chapters `names`."""
    chapters = [Course.load_bundled().find_chapter(name) for name in names]

    def build_template(directory):
        run_release(create_course(directory, language, chapters).list_chapters())

    return get_shared_directory("+".join([language, *(c.name for c in chapters)]), build_template)


def get_full_template():
    """Return the shared directory of the course that `neurona init` creates by default."""

    def run_init(directory):
        run_neurona(SimpleNamespace(root=directory.parent), "init", directory.name)

    return get_shared_directory("init", run_init)


def make_course(directory, *names, language="en", config=""):
    """Create in `directory` a released course with the chapters `names`, and append `config`."""
    shutil.copytree(get_template(names or (CHAPTER,), language), directory)
    with (directory / "nbgrader_config.py").open("a") as file:
        file.write(config)
    return Course.find_root(directory)


def run_neurona(course, *arguments, expect_failure=False):
    """Run a command in this process, and return its output on one line.

    With `expect_failure=None`, it may exit with any status.
    """
    with contextlib.chdir(course.root):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert expect_failure in (None, bool(result.exit_code)), result.output
    return " ".join(result.output.split())


def run_nbgrader(directory, *arguments):
    """Run an nbgrader command in its own process, and return its stdout and stderr."""
    status, output = NBGRADER_SERVER.run_command(["-m", "nbgrader", *arguments], directory)
    assert status == 0, output
    return output


def read_totals(course, chapter=CHAPTER):
    with open_gradebook(course) as gradebook:
        records = AssignmentGradebook(gradebook, course.find_chapter(chapter)).load_records()
    return {student: record.total for student, record in records.items()}


def load_result(course, student, chapter=CHAPTER):
    directory = course.find_chapter(chapter).get_directory("autograded", student)
    return Result.load(directory).notebooks[0]


def read_feedback(course, student, chapter=CHAPTER):
    directory = course.find_chapter(chapter).get_directory("feedback", student)
    return (directory / f"{chapter}.html").read_text("utf-8")


class Submission:
    """A mutable copy of a released notebook; with `is_solved`, it contains the solutions."""

    def __init__(self, course, chapter=CHAPTER, *, is_solved=True, name="", email=""):
        self.chapter = course.find_chapter(chapter)
        self.notebook = read_notebook(self.chapter.get_notebook_path("release"))
        self.cells, self.file_name = self.notebook["cells"], f"{self.chapter.name}.ipynb"
        self.raw_content, self.extra_files = None, {}
        self.stubs = {cell["id"]: cell["source"] for cell in self.answer_cells}
        source = read_notebook(self.chapter.get_notebook_path("source"))["cells"]
        self.solutions = {cell["id"]: cell["source"] for cell in source if is_answer(cell)}
        for cell in self.answer_cells if is_solved else []:
            cell["source"] = self.solutions[cell["id"]]
        self["identity"]["source"] = f"student_name = {name!r}\nstudent_email = {email!r}"
        self.first_answer = self.answer_cells[0]
        self.first_exercise = self.first_answer["id"]

    def __getitem__(self, cell_id):
        return next(cell for cell in self.cells if cell.get("id") == cell_id)

    @property
    def answer_cells(self):
        return [cell for cell in self.cells if is_answer(cell)]

    @property
    def test_cells(self):
        return [cell for cell in self.cells if is_test(cell)]

    def insert_cell(self, source, index=None, cell_type="code"):
        """Insert a new cell at `index`; by default, just above the first answer cell."""
        cell = {
            "cell_type": cell_type,
            "id": f"own{len(self.cells)}",
            "metadata": {},
            "source": source,
        }
        self.cells.insert(self.cells.index(self.first_answer) if index is None else index, cell)
        return self

    def prepend_to_answer(self, code, cell=None):
        """Insert `code` at the start of the function in `cell`; by default, the first answer."""
        cell, marker = cell or self.first_answer, "### BEGIN SOLUTION"
        cell["source"] = cell["source"].replace(marker, code.replace("\n", "\n    "))
        return self

    def to_bytes(self):
        return (
            self.raw_content
            if self.raw_content is not None
            else json.dumps(self.notebook, ensure_ascii=False, indent=1).encode()
        )

    def submit(self, student):
        directory = self.chapter.get_directory("submitted", student)
        for name, content in {self.file_name: self.to_bytes(), **self.extra_files}.items():
            (directory / name).parent.mkdir(parents=True, exist_ok=True)
            (directory / name).write_bytes(content)
        return directory
