"""A system error produces an error message, never a traceback or a score of zero."""

import errno
import os
import shutil
import sqlite3
import sys
from pathlib import Path

import pytest

from autograder.grading.gradebook import AssignmentGradebook
from autograder.sandbox import client
from classroom import (
    CHAPTER,
    MAX_POINTS,
    SCRIPTS_DIRECTORY,
    Submission,
    make_course,
    read_totals,
    run_nbgrader,
    run_neurona,
)
from forkserver import ForkServer

SHORT_LOCK_TIMEOUT = "c.CourseDirectory.db_url = 'sqlite:///gradebook.db?timeout=0.1'\n"
DROP_CAPABILITIES = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"]
UNPRIVILEGED_SERVER = ForkServer(
    "import nbgrader.api, numpy", launcher=DROP_CAPABILITIES if os.geteuid() == 0 else []
)


@pytest.fixture
def course(tmp_path):
    course = make_course(tmp_path / "course", config=SHORT_LOCK_TIMEOUT)
    Submission(course).submit("ana")
    return course


def run_without_root_privileges(course, *arguments):
    """Return the output of a command that fails. Root would ignore the permissions."""
    status, output = UNPRIVILEGED_SERVER.run_command(
        [SCRIPTS_DIRECTORY / "neurona", *arguments], course.root
    )
    assert status == 1 and "Traceback" not in output
    return output


@pytest.mark.parametrize("mode", ["exclusive", "immediate"])
@pytest.mark.usefixtures("pooled_sandboxes")
def test_locked_gradebook_is_reported_and_a_retry_succeeds(course, mode):
    connection = sqlite3.connect(course.root / "gradebook.db")
    connection.execute(f"begin {mode}")
    assert "has gradebook.db open" in run_neurona(course, "grade", "3", expect_failure=True)
    connection.close()
    run_neurona(course, "grade", "3")
    assert read_totals(course) == {"ana": MAX_POINTS}


@pytest.mark.parametrize("command", ["export 3", "report 3", "appeal 3 ana", "release 3"])
@pytest.mark.usefixtures("pooled_sandboxes")
def test_every_command_reports_a_locked_gradebook(course, command):
    run_neurona(course, "grade", "3")
    connection = sqlite3.connect(course.root / "gradebook.db")
    connection.execute("begin exclusive")
    assert "database is locked" in run_neurona(course, *command.split(), expect_failure=True)
    connection.close()


def test_corrupt_gradebook_is_reported(course):
    (course.root / "gradebook.db").write_text("not a database" * 100)
    assert "restore gradebook.db" in run_neurona(course, "grade", "3", expect_failure=True)


def test_full_course_disk_records_no_grade(course, monkeypatch):
    def raise_disk_full(path, content):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(Path, "write_bytes", raise_disk_full)
    assert f"{CHAPTER}.ipynb is full" in run_neurona(course, "grade", "3", expect_failure=True)
    assert read_totals(course) == {}


def test_full_sandbox_disk_records_no_grade(course, monkeypatch):
    usage = shutil.disk_usage(course.root)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=0))
    assert "is full" in run_neurona(course, "grade", "3", expect_failure=True)
    assert read_totals(course) == {}


@pytest.mark.parametrize("was_graded", [False, True])
@pytest.mark.parametrize("options", [[], ["derivative", "--points", "1", "--reason", "Agreed."]])
@pytest.mark.usefixtures("pooled_sandboxes")
def test_appeal_after_an_interrupted_run_asks_to_grade_again(
    course, monkeypatch, was_graded, options
):
    def interrupt(*_):
        raise KeyboardInterrupt

    if was_graded:
        run_neurona(course, "grade", "3")
    Submission(course).prepend_to_answer("return None").submit("ana")
    monkeypatch.setattr(AssignmentGradebook, "record_results", interrupt)
    run_neurona(course, "grade", "3", expect_failure=True)
    assert f"run `neurona grade {CHAPTER}`" in run_neurona(
        course, "appeal", "3", "ana", *options, expect_failure=True
    )


@pytest.mark.parametrize("name", ["¿qué? 100%41 #1", "a [b]*"])
@pytest.mark.usefixtures("pooled_sandboxes")
def test_special_characters_in_the_courses_path(tmp_path, name):
    course = make_course(tmp_path / name / "course")
    run_neurona(course, "release", "3")
    Submission(course).submit("ana")
    run_neurona(course, "grade", "3")
    assert read_totals(course) == {"ana": MAX_POINTS}
    run_nbgrader(course.root, "export")
    assert f",{MAX_POINTS}.0," in (course.root / "grades.csv").read_text()
    assert list(tmp_path.iterdir()) == [tmp_path / name]


@pytest.mark.parametrize(
    "path",
    [
        "submitted",
        "submitted/ana",
        f"submitted/ana/{CHAPTER}",
        f"submitted/ana/{CHAPTER}/{CHAPTER}.ipynb",
        f"source/{CHAPTER}",
        f"release/{CHAPTER}",
        "exercises/ch03_gradient",
    ],
)
def test_unreadable_path_is_reported(course, path):
    (course.root / path).chmod(0)
    output = run_without_root_privileges(course, "grade", "3")
    (course.root / path).chmod(0o700)
    assert f"Permission to access {course.root / path}" in " ".join(output.split())
    assert read_totals(course) == {}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux confines")
def test_libraries_that_confined_code_cannot_read_stop_grading(course, monkeypatch):
    ignore_grants = (
        "import py_landlock as l; grant = l.Landlock.add_path_rule;"
        "l.Landlock.add_path_rule = lambda rules, path, access:"
        " rules if str(path).endswith('site-packages') else grant(rules, path, access=access);"
    )
    site_packages = next(path for path in sys.path if path.endswith("site-packages"))
    prefix = f"import sys; sys.path.append({site_packages!r}); {ignore_grants}"
    monkeypatch.setattr(client, "BOOTSTRAP", prefix + client.BOOTSTRAP)
    assert f"cannot use the files in {site_packages}" in run_neurona(
        course, "grade", "3", expect_failure=True
    )
    assert read_totals(course) == {}
    assert "NOT confined" in run_neurona(course, "grade", "3", "--unconfined")
    assert read_totals(course) == {"ana": MAX_POINTS}
