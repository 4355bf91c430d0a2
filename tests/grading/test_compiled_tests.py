"""The cache of compiled tests saves time, and never changes what is graded."""

import shutil

import pytest

from autograder.course.cells import read_notebook, write_notebook
from autograder.grading import compiled_tests
from classroom import CHAPTER, MAX_POINTS, Submission, make_course, read_totals, run_neurona

pytestmark = pytest.mark.usefixtures("pooled_sandboxes")


@pytest.fixture
def course(tmp_path):
    return make_course(tmp_path / "course")


def load_rubrics(course):
    chapter = course.find_chapter(CHAPTER)
    notebook = read_notebook(chapter.get_notebook_path("release"))
    return compiled_tests.load_compiled_tests(chapter, CHAPTER, notebook).rubrics


def test_grading_after_a_release_compiles_nothing(course, monkeypatch):
    shutil.rmtree(course.root / compiled_tests.CACHE_DIRECTORY)
    run_neurona(course, "release", "3")
    monkeypatch.setattr(compiled_tests, "compile_tests", lambda *_: pytest.fail("it compiled"))
    Submission(course).submit("ana")
    run_neurona(course, "grade", "3")
    assert read_totals(course) == {"ana": MAX_POINTS}


def test_another_secret_changes_only_the_hidden_cases(course):
    visible, hidden = load_rubrics(course)["derivative"]
    (course.root / "secret.key").write_text("another")
    new_visible, new_hidden = load_rubrics(course)["derivative"]
    assert new_visible == visible and new_hidden != hidden


def test_edited_shared_module_is_compiled_again(course):
    path = course.find_chapter(CHAPTER).declarations_directory / "shared.py"
    path.write_text(path.read_text("utf-8").replace("comes out doubled", "is twice too"), "utf-8")
    assert "is twice too" in str(load_rubrics(course))


@pytest.mark.parametrize("content", ["", "[1]", "7"])
def test_corrupt_cache_is_compiled_again(course, content):
    expected = load_rubrics(course)
    (path,) = (course.root / compiled_tests.CACHE_DIRECTORY).rglob("*.json")
    path.write_text(content)
    assert load_rubrics(course) == expected


def test_imports_cell_may_use_magics_and_shell_commands(course):
    path = course.find_chapter(CHAPTER).get_notebook_path("source")
    notebook = read_notebook(path)
    cell = next(cell for cell in notebook["cells"] if cell["id"] == "imports")
    cell["source"] = f"%matplotlib inline\n!echo ready\n{cell['source']}"
    write_notebook(path, notebook)
    run_neurona(course, "release", "3")
    Submission(course).submit("ana")
    run_neurona(course, "grade", "3")
    assert read_totals(course) == {"ana": MAX_POINTS}
