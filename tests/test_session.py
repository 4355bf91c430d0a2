"""A released chapter in a real kernel, with its cells edited and run out of order.

NEURONA_TEST_PYTHON selects the kernel's interpreter, such as one with Colab's IPython.
"""

import os
import time
from types import SimpleNamespace

import pytest
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import KernelManager

from autograder.course.cells import read_notebook
from autograder.release.restart_reminder import REMINDER, add_restart_reminders
from classroom import CHAPTER, make_course
from kernels import KERNEL_PYTHON

TIMEOUT_SECONDS = 120
CORRECT = "def derivative(f, x, h):\n    return (f(x + h) - f(x - h)) / (2 * h)"
UNCLOSED = CORRECT.removesuffix(")")
NOT_RUN, FAILED, RIGHT = "↻ Not run yet · ", "⚠ Its cell did not run · ", "✓ Right · "


class Kernel:
    def __init__(self, manager, client, sources):
        self.manager, self.client, self.sources = manager, client, sources

    def run_code(self, source, cell_id=None, interrupt_on=None):
        """Return the reply's status, and the text of the cards, streams and tracebacks."""
        content = {"code": source, "silent": False, "stop_on_error": False}
        request = self.client.session.msg("execute_request", content, metadata={"cellId": cell_id})
        self.client.shell_channel.send(request)
        result = SimpleNamespace(cards="", printed="", traceback="")
        while True:
            message = self.client.get_iopub_msg(timeout=TIMEOUT_SECONDS)
            if message["parent_header"].get("msg_id") != request["msg_id"]:
                continue
            content = message["content"]
            card = content.get("data", {}).get("text/plain", "")
            result.cards += card
            result.printed += content.get("text", "")
            result.traceback += "".join(content.get("traceback", []))
            if interrupt_on and interrupt_on in card:
                time.sleep(0.2)  # the loop keeps printing meanwhile
                self.manager.interrupt_kernel()
                interrupt_on = None
            if content.get("execution_state") == "idle":
                break
        reply = self.client.get_shell_msg(timeout=TIMEOUT_SECONDS)
        while reply["msg_type"] != "execute_reply":  # a slow start leaves extra kernel_info replies
            reply = self.client.get_shell_msg(timeout=TIMEOUT_SECONDS)
        result.status = reply["content"]["status"]
        assert "Error in callback" not in result.printed
        return result

    def run_cell(self, cell_id):
        """Run a released cell without sending its id, as Colab does."""
        return self.run_code(self.sources[cell_id])

    def check(self):
        return self.run_cell("derivative-test").cards


@pytest.fixture(scope="module")
def running_kernel(tmp_path_factory):
    directory = tmp_path_factory.mktemp("session")
    path = make_course(directory / "course").find_chapter(CHAPTER).get_notebook_path("release")
    manager = KernelManager(transport="ipc", ip=str(directory / "ipc"))
    manager._kernel_spec = KernelSpec(
        argv=[KERNEL_PYTHON, "-m", "ipykernel", "-f", "{connection_file}"]
    )
    manager.start_kernel(cwd=directory, env=os.environ | {"IPYTHONDIR": str(directory / "ipython")})
    client = manager.client()
    try:
        client.start_channels()
        client.wait_for_ready(TIMEOUT_SECONDS)
        yield Kernel(manager, client, {c["id"]: c["source"] for c in read_notebook(path)["cells"]})
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


@pytest.fixture
def kernel(running_kernel):
    running_kernel.run_code("%reset -f")
    for cell_id in ("setup", "imports"):
        assert running_kernel.run_cell(cell_id).status == "ok"
    return running_kernel


@pytest.mark.parametrize(
    ("edited", "expected"),
    [
        (UNCLOSED, "'(' was never closed"),
        (CORRECT.replace(":", ""), "Line 1 of that cell"),
        (CORRECT.replace("def", "Def"), "SyntaxError"),
        (CORRECT.replace("    ", ""), "IndentationError"),
        (f"\n\n{CORRECT}\n  return 0", "Line 5 of that cell"),
        (f"import numpi\n{CORRECT}", "Line 1 of that cell:\n    import numpi"),
    ],
)
def test_check_reports_a_cell_that_failed_and_not_the_previous_version(kernel, edited, expected):
    kernel.run_code(CORRECT)
    assert kernel.run_code(edited).traceback
    card = kernel.check()
    assert card.startswith(f"{FAILED}derivative") and expected in card
    kernel.run_code(CORRECT)
    assert kernel.check().startswith(RIGHT)


def test_a_failed_cell_earns_nothing_in_the_summary_or_the_lesson(kernel):
    kernel.run_code(CORRECT)
    kernel.run_code(UNCLOSED)
    assert "Solve `derivative` first" in kernel.run_cell("best-h").cards
    summary = kernel.run_cell("check-all").cards
    assert summary.startswith("0 of 13") and f"{FAILED}`derivative`" in summary


def test_a_failure_outlasts_a_second_run_of_the_set_up_cell(kernel):
    kernel.run_code(CORRECT)
    kernel.run_code(UNCLOSED)
    kernel.run_cell("setup")
    kernel.run_cell("imports")
    assert kernel.check().startswith(FAILED)


def test_a_failed_helper_makes_its_caller_stale(kernel):
    kernel.run_code("def double(h):\n    return 2 * h")
    kernel.run_code(CORRECT.replace("(2 * h)", "double(h)"))
    kernel.run_code("def double(h):\n    return 3 *")
    assert kernel.check().startswith(f"{FAILED}double")


def test_a_renamed_function_is_not_checked_under_its_old_name(kernel):
    kernel.run_code(CORRECT, "derivative")
    kernel.run_code(CORRECT.replace("derivative", "derivada"), "derivative")
    assert "no longer defines `derivative`" in kernel.check()


@pytest.mark.parametrize(
    "source", [f"{CORRECT}\n1 / 0", "derivative(np.sin, 1", "def unrelated(:", "if derivative(1):"]
)
def test_an_error_that_leaves_the_answer_current_does_not_block_check(kernel, source):
    kernel.run_code(CORRECT, "derivative")
    kernel.run_code(source, "scratch")
    assert kernel.check().startswith(RIGHT)


def test_an_alias_can_be_assigned_twice(kernel):
    kernel.run_code(CORRECT.replace("derivative", "slope"))
    for _ in range(2):
        kernel.run_code("derivative = slope", "derivative")
    assert kernel.check().startswith(RIGHT)


def test_a_syntax_error_in_a_first_answer_does_not_halt_run_all(kernel):
    results = [kernel.run_code(UNCLOSED), *map(kernel.run_cell, ["derivative-test", "best-h"])]
    assert [result.status for result in results] == ["ok"] * 3
    assert results[1].cards.startswith(FAILED)


def test_an_error_in_another_cell_says_that_run_all_stopped(kernel):
    result = kernel.run_code("undefined_name")
    assert result.status == "error" and "undefined_name" in result.traceback
    assert result.cards.startswith("Execution stopped at this cell")


def test_the_summary_tells_not_run_from_not_attempted(kernel):
    kernel.run_cell("derivative")
    summary = kernel.run_cell("check-all").cards
    assert "○ Not attempted · `derivative`" in summary and f"{NOT_RUN}`squared_error`" in summary
    assert "Run All Cells" in summary


@pytest.mark.parametrize(
    ("cell_id", "name"), [("derivative-test", "derivative"), ("cuts", "compute_loss")]
)
def test_a_name_from_a_cell_that_has_not_run_is_explained(kernel, cell_id, name):
    result = kernel.run_cell(cell_id)
    assert result.cards.startswith(NOT_RUN + name) and not result.traceback


def test_an_answer_that_calls_an_exercise_that_has_not_run_is_not_called_wrong(kernel):
    kernel.run_code("def numerical_gradient(f, w, h):\n    return partial_derivative(f, w, 0, h)")
    assert kernel.run_cell("numerical_gradient-test").cards.startswith(
        f"{NOT_RUN}partial_derivative"
    )


@pytest.mark.parametrize(
    "source", ["X, y, w_start = np.eye(3), np.ones(3), 'mine'", "y *= 0; w_start += 1", "del y, np"]
)
def test_the_students_variables_do_not_reach_the_lesson(kernel, source):
    kernel.run_cell("landscape")
    kernel.run_cell("cuts")
    expected = kernel.run_code("loss_slices[0][0]").cards
    kernel.run_code(source)
    assert kernel.run_cell("cuts").status == "ok"
    assert kernel.run_code("loss_slices[0][0]").cards == expected


def test_the_students_variables_survive_a_lesson_cell(kernel):
    kernel.run_cell("landscape")
    kernel.run_code("w_start = 'mine'")
    assert "the lesson's own `w_start`" in kernel.run_cell("cuts").cards
    assert kernel.run_code("w_start").cards == "'mine'"


def test_running_the_imports_again_restores_a_name_that_the_student_overwrote(kernel):
    kernel.run_code("np = None")
    kernel.run_cell("imports")
    assert kernel.run_code("np.__name__").cards == "'numpy'"


def test_an_edited_lesson_cell_changes_the_lesson(kernel):
    kernel.run_cell("landscape")
    kernel.run_code(kernel.sources["landscape"].replace("[200.0, 20.0]", "[100.0, 20.0]"))
    assert "the lesson's own" not in kernel.run_cell("cuts").cards
    assert kernel.run_code("loss_slices[0][30] == compute_loss([100, 20])").cards in (
        "True",
        "np.True_",
    )


@pytest.mark.parametrize(
    ("call", "line_count"), [("check(derivative)", 100), ("derivative(0, 0, 1)", 1000)]
)
def test_an_infinite_loop_prints_a_bounded_number_of_lines(kernel, call, line_count):
    kernel.run_code("def derivative(f, x, h):\n    while True:\n        print(x)")
    result = kernel.run_code(call, interrupt_on="Too much output")
    assert result.status == "error" and result.printed.count("\n") == line_count
    assert kernel.run_code("print('next')").printed == "next\n"


def test_a_nested_cell_leaves_the_hooks_working(kernel):
    kernel.run_code(f"%%capture\n{CORRECT}")
    kernel.run_code(UNCLOSED)
    assert kernel.check().startswith(FAILED)


def test_a_test_cell_carries_one_restart_reminder(running_kernel):
    source = running_kernel.sources["derivative-test"]
    assert source == f"check(derivative){REMINDER}"
    metadata = {"nbgrader": {"grade": True, "grade_id": "derivative-test"}}
    notebook = {"cells": [{"cell_type": "code", "metadata": metadata, "source": source}]}
    assert add_restart_reminders(notebook) == notebook


def test_hint_defaults_to_the_exercise_that_was_last_run(kernel):
    kernel.run_cell("squared_error")
    assert "· squared_error" in kernel.run_code("hint()").cards
