"""Help, error messages and first use of the command line, and the installed wheel."""

import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path
from types import SimpleNamespace

import click
import pytest

from autograder.cli.learner_directory import copy_notebooks
from autograder.cli.main import main
from autograder.course.layout import Course
from chapters import ROOT
from classroom import (
    MAX_POINTS,
    SCRIPTS_DIRECTORY,
    Submission,
    get_full_template,
    make_course,
    run_neurona,
)


@pytest.fixture
def empty_directory(tmp_path):
    return SimpleNamespace(root=tmp_path)


@pytest.mark.parametrize("name", main.commands)
def test_command_help_describes_the_command_and_each_option(name, empty_directory):
    command, output = main.commands[name], run_neurona(empty_directory, name, "--help")
    options = [parameter for parameter in command.params if isinstance(parameter, click.Option)]
    for description in [command.help, *(option.help for option in options)]:
        assert len((description or "").split()) >= 2
        assert " ".join(description.split()[:3]) in output


def test_main_help_lists_every_command(empty_directory):
    listed = run_neurona(empty_directory, "--help").partition("Commands:")[2].split()
    expected = {"appeal", "collect", "demo", "export", "grade", "init", "lab", "release", "report"}
    assert expected <= set(listed)


def test_cli_import_loads_no_large_library():
    code = (
        "import sys, autograder.cli.main; print({'numpy', 'nbgrader', 'rich'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        ("grade 7", "'7' is not a chapter; choose from: 03-gradient."),
        ("grade 3", "Nothing has been handed in"),
        ("grade 3 .", "holds this course"),
        ("grade missing.ipynb", "Give one notebook that exists"),
        ("grade term.toml", "is not a notebook"),
        ("export 3", "Nobody has been graded"),
        ("export", "No chapter that counts"),
        ("report 3", "Nobody has been graded"),
        ("appeal 3 ana", "is not a student"),
        ("release 3 --void nothing", "has no exercise nothing"),
        ("init .", "is not empty"),
    ],
)
def test_user_error_prints_a_message_without_traceback(arguments, expected_message, tmp_path):
    output = run_neurona(make_course(tmp_path / "course"), *arguments.split(), expect_failure=True)
    assert output.startswith("Error: ") and expected_message in output


def test_missing_course_and_unknown_setting_are_reported(empty_directory):
    assert "neurona init" in run_neurona(empty_directory, "release", expect_failure=True)
    course = make_course(empty_directory.root / "course", config="c.Neurona.seconds = 3")
    assert "c.Neurona.seconds is not a setting" in run_neurona(
        course, "grade", "3", expect_failure=True
    )


def test_single_notebook_is_graded_without_a_course(empty_directory):
    submission = Submission(make_course(empty_directory.root / "course", language="es"))
    (empty_directory.root / "mío.ipynb").write_bytes(
        submission.prepend_to_answer("return (f(x + h) - f(x)) / h").to_bytes()
    )
    output = run_neurona(empty_directory, "grade", "mío.ipynb")
    assert "Usa un punto a cada lado" in output and f"{MAX_POINTS - 1} / {MAX_POINTS}" in output


def test_grade_prints_to_an_ascii_terminal(tmp_path, monkeypatch):
    path = tmp_path / "solved.ipynb"
    path.write_bytes(Submission(make_course(tmp_path / "course")).to_bytes())
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    output = subprocess.check_output([SCRIPTS_DIRECTORY / "neurona", "grade", path], text=True)
    assert f"{MAX_POINTS} / {MAX_POINTS}" in output


def test_lab_does_not_overwrite_existing_notebooks(tmp_path):
    (tmp_path / "03-gradient.ipynb").write_text("mine")
    assert len(copy_notebooks(tmp_path, "en")) == len(Course.load_bundled().list_chapters()) - 1
    assert (tmp_path / "03-gradient.ipynb").read_text() == "mine"


def test_init_releases_every_chapter_in_one_language():
    course = Course.find_root(get_full_template())
    assert [c.name for c in course.list_chapters()] == [
        c.name for c in Course.load_bundled().list_chapters()
    ]
    secret = course.load_secret()
    for chapter in course.list_chapters():
        released = chapter.get_notebook_path("release").read_text("utf-8")
        assert "Ejercicio" in released and "BEGIN" not in released and secret not in released
    assert course.language == "es" and (course.root / "secret.key").stat().st_mode & 0o077 == 0


def test_installed_wheel_runs_the_confined_demo_without_venv_activation(tmp_path):
    build_command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build_command, cwd=ROOT, check=True, capture_output=True)
    venv.create(tmp_path / "venv")
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": tmp_path / "venv"}))
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(packages)
    # Reuse this environment's libraries, without its editable link to the checkout.
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    (tmp_path / "venv/bin/alembic").symlink_to(Path(sysconfig.get_path("scripts"), "alembic"))

    def run_python(code, *arguments):
        command = [tmp_path / "venv/bin/python", "-c", code, *arguments]
        options = {"cwd": tmp_path, "env": {"PATH": "/usr/bin:/bin", "LANG": "C.UTF-8"}}
        return subprocess.check_output(command, text=True, **options)

    output = run_python("from autograder.cli.main import main; main()", "demo")
    assert "Student code is confined" in output and "demo04@example.edu" in output
    assert len(list(tmp_path.glob("neurona-demo/feedback/*/*/*.html"))) == 11

    course = Course.find_root(tmp_path / "neurona-demo")
    assert "def numerical_gradient(" in (packages / "neurona/calculus.py").read_text("utf-8")
    submission = Submission(course, is_solved=False)
    submission.insert_cell(
        f"exec(open({str(packages / 'neurona/calculus.py')!r}).read())", len(submission.cells)
    )
    submission.submit("reader")
    grade_source = (
        "import os; os.chdir('neurona-demo'); from autograder.cli.main import main; main()"
    )
    assert f"reader 0 of {MAX_POINTS}" in " ".join(run_python(grade_source, "grade", "3").split())
