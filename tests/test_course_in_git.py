"""A course that is kept in git, and edited between releases."""

import shutil
import subprocess

import pytest

from autograder.course.cells import find_cell, get_nbgrader_metadata, read_notebook, write_notebook
from autograder.course.layout import Course
from classroom import CHAPTER, MAX_POINTS, Submission, make_course, read_totals, run_neurona
from lms_files import build_notebook
from terms import build_row, grade_download

pytestmark = pytest.mark.usefixtures("pooled_sandboxes")


@pytest.fixture
def course(tmp_path):
    return make_course(tmp_path / "course")


def run_git(directory, *arguments):
    command = ["git", "-c", "user.name=A", "-c", "user.email=a@example.edu", *map(str, arguments)]
    return subprocess.run(command, cwd=directory, check=True, capture_output=True, text=True).stdout


def commit_all(course):
    for arguments in (["init"], ["add", "-A"], ["commit", "-m", "Course"]):
        run_git(course.root, *arguments)


def test_git_tracks_no_download_roster_or_grade(course):
    grade_download(course, {"ana": build_notebook(course)}, [build_row("ana")])
    run_neurona(course, "export", "3")
    for name in ("d.zip", "w.csv"):
        shutil.copy(course.root.parent / name, course.root)
    shutil.unpack_archive(course.root / "d.zip", course.root / "week 3")
    commit_all(course)
    tracked = {path.partition("/")[0] for path in run_git(course.root, "ls-files").splitlines()}
    assert tracked == {
        ".gitignore",
        ".neurona-manifest",
        "nbgrader_config.py",
        "term.toml",
        "exercises",
        "release",
        "source",
    }


def test_clone_requires_the_secret_key(course, tmp_path):
    commit_all(course)
    run_git(tmp_path, "clone", course.root, "clone")
    clone = Course.find_root(tmp_path / "clone")
    for command in ("release", "grade"):
        assert "secret.key is missing" in run_neurona(clone, command, "3", expect_failure=True)
    assert not (clone.root / "secret.key").exists()
    shutil.copy(course.root / "secret.key", clone.root)
    run_neurona(clone, "release", "3")
    assert run_git(clone.root, "status", "--porcelain") == ""


@pytest.mark.parametrize(
    ("edit", "expected"), [("points", MAX_POINTS + 4), ("test", MAX_POINTS - 1)]
)
def test_grading_stops_after_an_unreleased_edit(course, edit, expected):
    Submission(course).submit("ana")
    path = course.find_chapter("3").get_notebook_path("source")
    source = read_notebook(path)
    cell = find_cell(source, "derivative-test")
    if edit == "points":
        get_nbgrader_metadata(cell)["points"] = 5
    else:
        cell["source"] = f"assert False\n{cell['source']}"
    write_notebook(path, source)
    output = run_neurona(course, "grade", "3", expect_failure=True)
    assert "(derivative-test)" in output and f"neurona release {CHAPTER}" in output
    run_neurona(course, "release", "3")
    run_neurona(course, "grade", "3")
    assert read_totals(course) == {"ana": expected}
