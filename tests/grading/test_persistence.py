"""Grades persist through interruptions, regrading, manual marks, edits and internal errors."""

import os
import re
import signal
import sqlite3
import subprocess
import time
from contextlib import closing

import nbformat
import psutil
import pytest
from nbconvert.filters import markdown2html

from autograder.course.cells import get_nbgrader_metadata, read_notebook, write_notebook
from autograder.course.database import open_gradebook
from autograder.grading import submission
from autograder.sandbox.client import SandboxProcess
from classroom import (
    CHAPTER,
    MAX_POINTS,
    SCRIPTS_DIRECTORY,
    Submission,
    load_result,
    make_course,
    read_feedback,
    read_totals,
    run_neurona,
)

INCREASE_DRAW_COUNT = """
for value in list(vars().values()):
    if isinstance(value, Exercise):
        value.draws += 1
"""


@pytest.fixture
def course(tmp_path):
    course = make_course(tmp_path / "course")
    Submission(course).submit("ana")
    Submission(course).prepend_to_answer("return (f(x + h) - f(x - h)) / h").submit("ben")
    return course


def set_manual_grade(course, student, score, comment):
    with open_gradebook(course) as gradebook:
        gradebook.find_grade("derivative-test", CHAPTER, CHAPTER, student).manual_score = score
        gradebook.find_comment("derivative", CHAPTER, CHAPTER, student).manual_comment = comment
        gradebook.db.commit()


@pytest.mark.usefixtures("pooled_sandboxes")
def test_second_run_regrades_only_changed_submissions_or_tests(course):
    assert "2 graded, 0 as before" in run_neurona(course, "grade", "3")
    assert "0 graded, 2 as before" in run_neurona(course, "grade", "3")
    Submission(course).submit("ben")
    output = run_neurona(course, "grade", "3")
    assert "1 graded, 1 as before. Grades that changed: 1" in output and "was 12" in output
    declaration = course.find_chapter(CHAPTER).declarations_directory / "derivative.py"
    declaration.write_text(declaration.read_text("utf-8") + INCREASE_DRAW_COUNT, "utf-8")
    assert "2 graded, 0 as before. Grades that changed: 0" in run_neurona(course, "grade", "3")


@pytest.mark.usefixtures("pooled_sandboxes")
def test_manual_marks_survive_a_regrade_and_are_escaped_in_feedback(course):
    run_neurona(course, "grade", "3")
    set_manual_grade(course, "ben", 0.5, "<b>Nearly</b>")
    run_neurona(course, "grade", "3", "--force")
    assert read_totals(course) == {"ana": MAX_POINTS, "ben": MAX_POINTS - 0.5}
    assert "&lt;b&gt;Nearly&lt;/b&gt;" in read_feedback(course, "ben")
    with open_gradebook(course) as gradebook:
        assert gradebook.find_submission(CHAPTER, "ben").score == MAX_POINTS - 0.5


@pytest.mark.usefixtures("pooled_sandboxes")
def test_feedback_is_localized_and_escapes_student_text(course):
    student_submission = Submission(course).prepend_to_answer(
        "raise ValueError('<script>alert(1)</script>')"
    )
    student_submission.notebook["metadata"]["neurona"]["language"] = "es"
    student_submission.file_name = "<img src=x>.ipynb"
    student_submission.insert_cell("<script>alert(1)</script>", cell_type="markdown").submit("eva")
    run_neurona(course, "grade", "3")
    assert "the two points are <code>2h</code> apart" in read_feedback(course, "ben")
    page = read_feedback(course, "eva")
    assert "Tu código lanzó" in page and "<script" not in page and "<img" not in page
    assert len(page) < 20_000 and "://" not in page
    path = course.find_chapter(CHAPTER).get_directory("autograded", "eva") / f"{CHAPTER}.ipynb"
    nbformat.validate(notebook := nbformat.read(path, 4))
    assert not any("<script" in c.source for c in notebook.cells if c.cell_type == "markdown")


@pytest.mark.usefixtures("pooled_sandboxes")
def test_student_markdown_renders_no_script(course):
    links = (
        "[a](javascript:x) [b](&#106;avascript:x) [c][r] <javascript:x> [d](https://example.edu)"
    )
    Submission(course).insert_cell(f"{links}\n\n[r]: javascript:x", cell_type="markdown").submit(
        "eva"
    )
    run_neurona(course, "grade", "3")
    path = course.find_chapter(CHAPTER).get_directory("autograded", "eva") / f"{CHAPTER}.ipynb"
    (added,) = (cell for cell in read_notebook(path)["cells"] if "[a]" in cell["source"])
    assert re.findall(r'href="(.*?)"', markdown2html(added["source"])) == ["https://example.edu"]


def test_answer_can_use_a_lesson_variable(course):
    student_submission = Submission(course)
    student_submission.prepend_to_answer(
        "assert len(table) == 3000", student_submission["squared_error"]
    ).submit("eva")
    run_neurona(course, "grade", "3")
    assert read_totals(course)["eva"] == MAX_POINTS


@pytest.mark.usefixtures("pooled_sandboxes")
def test_forbidden_library_call_is_diagnosed(course):
    student_submission = Submission(course)
    student_submission.prepend_to_answer(
        "return mean_squared_error(y, X @ w)", student_submission["squared_error"]
    ).submit("eva")
    run_neurona(course, "grade", "3")
    assert load_result(course, "eva").items[1].cause == "shortcut"


@pytest.mark.usefixtures("pooled_sandboxes")
def test_unreadable_file_is_flagged_until_it_is_replaced(course):
    directory = Submission(course).submit("eva")
    (directory / f"{CHAPTER}.ipynb").write_text("{")
    for is_flagged, total in ((True, None), (False, MAX_POINTS)):
        run_neurona(course, "grade", "3")
        with open_gradebook(course) as gradebook:
            assert gradebook.find_submission_notebook(CHAPTER, CHAPTER, "eva").flagged == is_flagged
        assert read_totals(course)["eva"] == total
        Submission(course).submit("eva")


@pytest.mark.usefixtures("pooled_sandboxes")
def test_missing_secret_stops_grading_when_grades_exist(course):
    run_neurona(course, "grade", "3")
    (course.root / "secret.key").unlink()
    assert "restore it from a backup" in run_neurona(course, "grade", "3", expect_failure=True)


def test_internal_error_is_reported_and_changes_no_grade(course, monkeypatch):
    run_neurona(course, "grade", "3")
    totals_before = read_totals(course)
    with monkeypatch.context() as patch:
        patch.setattr(submission, "score_cells", lambda *_: 1 / 0)
        assert "a fault that is not theirs" in run_neurona(
            course, "grade", "3", "--force", expect_failure=True
        )
    original = submission.execute_notebook

    def kill_sandbox_and_execute(notebook, spec, workspace):
        workspace.sandbox.server.kill()
        workspace.sandbox.server.wait()
        return original(notebook, spec, workspace)

    with monkeypatch.context() as patch:
        patch.setattr(submission, "execute_notebook", kill_sandbox_and_execute)
        assert "a fault that is not theirs" in run_neurona(
            course, "grade", "3", "--force", expect_failure=True
        )
    assert read_totals(course) == totals_before


def test_externally_killed_process_is_retried(course, monkeypatch):
    original, kill_results = SandboxProcess.send_steps, []

    def kill_first_submission(process, steps, timeout):
        if any("call_answer" in step for step in steps) and not kill_results:
            kill_results.append(process.monitor.kill())
        return original(process, steps, timeout)

    monkeypatch.setattr(SandboxProcess, "send_steps", kill_first_submission)
    run_neurona(course, "grade", "3")
    assert kill_results and read_totals(course) == {"ana": MAX_POINTS, "ben": MAX_POINTS - 1}


def submit_slow_notebooks(course):
    for number in range(12):
        Submission(course).insert_cell("import time; time.sleep(0.3)").submit(f"s{number:02}")
    return {"ana": MAX_POINTS, "ben": MAX_POINTS - 1} | {
        f"s{number:02}": MAX_POINTS for number in range(12)
    }


def start_grading(course):
    return subprocess.Popen(
        [SCRIPTS_DIRECTORY / "neurona", "grade", "3"],
        cwd=course.root,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGKILL])
def test_interrupted_run_is_resumed_by_the_next(course, signal_number):
    expected = submit_slow_notebooks(course)
    with start_grading(course) as grading:
        while len(list(course.get_directory("autograded").glob("*/*/result.json"))) < 3:
            assert grading.poll() is None
            time.sleep(0.01)
        descendants = psutil.Process(grading.pid).children(recursive=True)
        os.kill(grading.pid, signal_number)
        assert "Traceback" not in grading.communicate()[0]
    alive = psutil.wait_procs(descendants, timeout=2)[1]
    assert descendants and all(process.status() == psutil.STATUS_ZOMBIE for process in alive)
    with closing(sqlite3.connect(course.root / "gradebook.db")) as database:
        assert database.execute("pragma integrity_check").fetchone() == ("ok",)
    assert " 0 as before" not in run_neurona(course, "grade", "3")
    assert read_totals(course) == expected


def test_concurrent_runs_are_serialized(course):
    expected = submit_slow_notebooks(course)
    with start_grading(course) as first_run, start_grading(course) as second_run:
        output = first_run.communicate()[0] + second_run.communicate()[0]
    assert (first_run.returncode, second_run.returncode) == (0, 0)
    assert "14 graded" in output and "14 as before" in output
    assert read_totals(course) == expected


@pytest.mark.usefixtures("pooled_sandboxes")
def test_exercise_can_be_voided_removed_and_added_after_grading(course):
    chapter = course.find_chapter(CHAPTER)
    run_neurona(course, "grade", "3")
    set_manual_grade(course, "ana", 1, "Good")
    run_neurona(course, "release", "3", "--void", "derivative")
    assert "has changed since it was graded" in run_neurona(
        course, "export", "3", expect_failure=True
    )
    assert "ana 12 of 12 was 13 of 13 ben 12 of 12 was 12 of 13" in run_neurona(
        course, "grade", "3"
    )
    assert read_totals(course) == {"ana": MAX_POINTS - 1, "ben": MAX_POINTS - 1}

    notebook = read_notebook(chapter.get_notebook_path("source"))
    test = next(cell for cell in notebook["cells"] if cell["id"] == "take_gradient_step-test")
    metadata = {"nbgrader": get_nbgrader_metadata(test) | {"grade_id": "own", "points": 3}}
    source = "assert derivative(abs, 1.0, 0.5) == 1"
    notebook["cells"].append(test | {"id": "own", "metadata": metadata, "source": source})
    write_notebook(chapter.get_notebook_path("source"), notebook)
    run_neurona(course, "release", "3")
    assert "ana 15 of 15 was 12 of 12" in run_neurona(course, "grade", "3")
    assert read_totals(course) == {"ana": MAX_POINTS + 2, "ben": MAX_POINTS - 1}

    notebook["cells"].pop()
    write_notebook(chapter.get_notebook_path("source"), notebook)
    run_neurona(course, "release", "3")
    run_neurona(course, "grade", "3")
    assert read_totals(course) == {"ana": MAX_POINTS - 1, "ben": MAX_POINTS - 1}
    assert "Good" in read_feedback(course, "ana")
