"""The settings of an ordinary nbgrader course that uses Neurona's engine."""

import shutil

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from autograder.course.cells import read_notebook, write_notebook
from classroom import CHAPTER, load_result, make_course, run_nbgrader, run_neurona

SOLUTION = "### BEGIN SOLUTION\nanswer = 42\n### END SOLUTION"


def create_assignment(course, tests, language="python"):
    """Write the assignment `own`, with one answer and `tests`, and submit its solution."""

    def create_cell(name, source, **metadata):
        defaults = {"schema_version": 3, "grade": False, "locked": False, "solution": False}
        return new_code_cell(
            source, metadata={"nbgrader": defaults | {"grade_id": name} | metadata}
        )

    cells = [create_cell("answer", SOLUTION, solution=True)]
    cells += [create_cell(f"t{i}", test, grade=True, points=1) for i, test in enumerate(tests)]
    kernelspec = {"name": "python3", "display_name": "Python", "language": language}
    source = course.get_directory("source") / "own"
    write_notebook(
        source / "own.ipynb", new_notebook(cells=cells, metadata={"kernelspec": kernelspec})
    )
    shutil.copytree(source, course.get_directory("submitted") / "ana" / "own")


def grade_assignment(course):
    run_neurona(course, "release", "own")
    run_neurona(course, "grade", "own")
    return load_result(course, "ana", "own").items


@pytest.mark.parametrize(
    ("config", "stub"),
    [("", "# YOUR CODE HERE"), ("c.ClearSolutions.code_stub = {'python': '# TODO'}", "# TODO")],
)
def test_plain_assignment_keeps_the_courses_stub(tmp_path, config, stub):
    course = make_course(tmp_path / "course", config=config)
    create_assignment(course, ["assert answer == 42"])
    run_nbgrader(course.root, "generate_assignment", "own")
    released = read_notebook(course.find_chapter("own").get_notebook_path("release"))
    assert released["cells"][0]["source"].splitlines()[0] == stub
    assert "Tu código aquí" in course.find_chapter(CHAPTER).get_notebook_path("release").read_text(
        "utf-8"
    )


@pytest.mark.parametrize(
    ("config", "cell_seconds", "notebook_seconds"),
    [
        ("", 30, 300),
        ("c.ExecutePreprocessor.timeout = 120", 120, 1200),
        ("c.ExecutePreprocessor.timeout = 120\nc.Execute.timeout = 5", 5, 300),
        ("c.Execute.timeout = None", 3600, 36000),
        ("c.Execute.timeout = -1", 3600, 36000),
        ("c.Execute.timeout = 120\nc.Neurona.cell_seconds = 7", 7, 300),
    ],
)
def test_nbgraders_timeout_sets_the_limits(tmp_path, config, cell_seconds, notebook_seconds):
    limits = make_course(tmp_path / "course", config=config).limits
    assert (limits.cell_seconds, limits.notebook_seconds) == (cell_seconds, notebook_seconds)


@pytest.mark.parametrize(("readable", "score"), [(["data"], 1), ([], None)])
def test_shared_data_is_read_if_allowed_and_otherwise_unscored(tmp_path, readable, score):
    course = make_course(tmp_path / "course", config=f"c.Neurona.readable_directories = {readable}")
    (course.root / "data").mkdir()
    (course.root / "data" / "rows.txt").write_text("7")
    paths = [str(course.root / "data" / "rows.txt"), "../../../data/rows.txt"]
    tests = [f"assert open({path!r}).read() == '7'" for path in paths]
    tests += [f"import numpy\nassert numpy.loadtxt({paths[1]!r}) == 7"]
    tests += [f"import glob\nassert glob.glob({path.replace('rows', '*')!r})" for path in paths]
    create_assignment(course, tests)
    items = grade_assignment(course)
    assert [item.score for item in items] == [score] * 5
    assert all(("/data" in item.message["en"]) == (score is None) for item in items)


def test_shared_data_cannot_be_written(tmp_path):
    course = make_course(tmp_path / "course", config="c.Neurona.readable_directories = ['data']")
    (course.root / "data").mkdir()
    create_assignment(course, ["open('../../../data/new.txt', 'w')"])
    assert grade_assignment(course)[0].score is None and not any((course.root / "data").iterdir())


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (["."], "would let student code read"),
        ([".."], "would let student code read"),
        (["source"], "would let student code read"),
        (["absent"], "is not a directory"),
        ("data", "must be a list"),
    ],
)
def test_invalid_readable_directory_is_refused(tmp_path, value, message):
    course = make_course(tmp_path / "course", config=f"c.Neurona.readable_directories = {value!r}")
    assert message in run_neurona(course, "grade", "3", expect_failure=True)


def test_symlinked_source_directory_with_a_cycle_is_copied(tmp_path):
    course = make_course(tmp_path / "course")
    create_assignment(course, ["assert open('data/rows.txt').read() == '7'"])
    run_neurona(course, "release", "own")
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "rows.txt").write_text("7")
    (tmp_path / "data" / "cycle").symlink_to(tmp_path / "data")
    (course.get_directory("source") / "own" / "data").symlink_to(tmp_path / "data")
    run_neurona(course, "grade", "own")
    assert load_result(course, "ana", "own").items[0].score == 1


def test_assignment_in_another_language_is_refused_rather_than_failed(tmp_path):
    course = make_course(tmp_path / "course")
    create_assignment(course, ["stopifnot(answer == 42)"], language="R")
    run_neurona(course, "release", "own")
    assert "grades only Python" in run_neurona(course, "grade", "own", expect_failure=True)
