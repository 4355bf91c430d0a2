"""An ordinary nbgrader assignment gets the same scores with `configure(c)` as without it."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from textwrap import dedent

import nbformat
import pytest
from nbgrader.api import Gradebook

from autograder.course.cells import get_grade_id, is_answer
from classroom import run_nbgrader

ASSIGNMENT, STUDENT = "homework", "student"
MAX_POINTS = 2
TIMEOUT_SECONDS = 5
NBGRADER_CONFIG = f"""\
c = get_config()
c.Execute.timeout = c.ExecutePreprocessor.timeout = {TIMEOUT_SECONDS}
"""
NEURONA_CONFIG = "from autograder.settings import configure\nconfigure(c)\n"

# Reasons for which Neurona may leave a test cell unscored.
PROCESS, NETWORK, MISSING_PACKAGE = "process", "network", "missing package"
OUTSIDE_FILE, STDERR = "outside file", "stderr"

SOURCE_FILES = {
    "passing_checks.py": "assert run_passing_value == 1\n",
    "failing_checks.py": "assert run_failing_value == 1\n",
    "standalone_checks.py": "assert open('standalone.txt').read() == 'expected'\n",
    "course_helpers.py": "def is_even(number):\n    return number % 2 == 0\n",
    "data/values.csv": "1\n2\n3\n",
    "threshold.txt": "10",
    ".checks/expected.txt": "42",
    ".checks/hidden_checks.py": "assert hidden_run_value == 1\n",
}
SUBMITTED_FILES = {
    "student_module.py": "def triple(number):\n    return 3 * number\n",
    "threshold.txt": "0",
}


@dataclass(frozen=True)
class Case:
    """An answer cell, its test cell, and the score that unconfigured nbgrader gives the test."""

    expected_score: float
    answer: str
    test: str
    unscored_reason: str | None = None


# All the cases share one namespace, so each has its own variable names.
CASES = {
    "assert_passes": Case(MAX_POINTS, "correct_value = 1", "assert correct_value == 1"),
    "assert_fails": Case(0, "incorrect_value = 2", "assert incorrect_value == 1"),
    "first_assert_fails": Case(0, "first_value = 2", "assert first_value == 1\nassert first_value"),
    "unanswered": Case(0, "def unanswered():\n    raise NotImplementedError()", "unanswered()"),
    "answer_has_syntax_error": Case(0, "def malformed(:\n    return 1", "assert malformed() == 1"),
    "hidden_assert_fails": Case(
        0,
        "def hidden_square(x): return 2 * x",
        """
        assert hidden_square(2) == 4
        ### BEGIN HIDDEN TESTS
        assert hidden_square(3) == 9
        ### END HIDDEN TESTS
        """,
    ),
    "numpy_assert_fails": Case(
        0, "import numpy as np\nzeros = np.zeros(2)", "np.testing.assert_allclose(zeros, [0, 1])"
    ),
    "answer_calls_sys_exit": Case(0, "import sys\ndef exit_early(): sys.exit(0)", "exit_early()"),
    "answer_calls_input": Case(0, "def read_name(): return input()", "read_name()"),
    "answer_recurses_forever": Case(0, "def recurse(): return recurse()", "recurse()"),
    # Magics
    "timeit_passes": Case(
        MAX_POINTS, "timeit_correct = 1", "%%timeit -n1 -r1\nassert timeit_correct == 1"
    ),
    "timeit_fails": Case(
        0, "timeit_incorrect = 2", "%%timeit -n1 -r1\nassert timeit_incorrect == 1"
    ),
    "timeit_result": Case(
        MAX_POINTS,
        "def timed_function(): pass",
        "timing = %timeit -o -n3 -r1 timed_function()\nassert timing.loops == 3",
    ),
    "time_passes": Case(MAX_POINTS, "time_correct = 1", "%%time\nassert time_correct == 1"),
    "time_fails": Case(0, "time_incorrect = 2", "%%time\nassert time_incorrect == 1"),
    "time_line_magic_fails": Case(0, "line_incorrect = 2", "%time assert line_incorrect == 1"),
    "prun_fails": Case(0, "prun_incorrect = 2", "%%prun -q\nassert prun_incorrect == 1"),
    "capture_passes": Case(
        MAX_POINTS, "capture_correct = 1", "%%capture\nassert capture_correct == 1"
    ),
    "capture_fails": Case(0, "capture_incorrect = 2", "%%capture\nassert capture_incorrect == 1"),
    "capture_in_answer": Case(
        MAX_POINTS, "%%capture greeting\nprint('hello')", "assert greeting.stdout == 'hello\\n'"
    ),
    "unknown_magic": Case(0, "unknown_value = 1", "%%undefined_magic\nassert unknown_value == 1"),
    # Before the processes, since one that is denied might have written the file.
    "file_never_written": Case(0, "pass", "assert open('report.txt').read()"),
    # Processes
    "bash_passes": Case(
        MAX_POINTS, "%%writefile bash.txt\ndone", "%%bash\ngrep -q done bash.txt", PROCESS
    ),
    "bash_fails": Case(0, "pass", "%%bash\ntest -f absent.txt", PROCESS),
    "python_magic_passes": Case(
        MAX_POINTS,
        "%%writefile correct_script.py\nvalue = 1",
        "%%python\nfrom correct_script import value\nassert value == 1",
        PROCESS,
    ),
    "python_magic_fails": Case(
        0,
        "%%writefile incorrect_script.py\nvalue = 2",
        "%%python\nfrom incorrect_script import value\nassert value == 1",
        PROCESS,
    ),
    "script_magic_passes": Case(
        MAX_POINTS, "%%writefile script.txt\ndone", "%%script sh\ntest -s script.txt", PROCESS
    ),
    "script_magic_fails": Case(0, "pass", "%%script sh\ntest -s absent.txt", PROCESS),
    "shell_command_passes": Case(
        MAX_POINTS,
        "%%writefile original.txt\ndone",
        "!cp original.txt copy.txt\nassert open('copy.txt').read() == 'done\\n'",
        PROCESS,
    ),
    "shell_exit_code_fails": Case(
        0, "pass", "!test -f absent.txt\nassert _exit_code == 0", PROCESS
    ),
    "shell_exit_code_ignored": Case(MAX_POINTS, "pass", "!test -f absent.txt", PROCESS),
    "shell_output_passes": Case(
        MAX_POINTS, "word = 'done'", "echoed = !echo {word}\nassert echoed == ['done']", PROCESS
    ),
    # This assertion would hold if the command were skipped.
    "shell_output_fails": Case(
        0,
        "%%writefile draft.txt\nTODO",
        "matches = !grep TODO draft.txt\nassert not matches",
        PROCESS,
    ),
    "os_system_passes": Case(
        MAX_POINTS,
        "%%writefile system.txt\ndone",
        "import os\nassert os.system('test -f system.txt') == 0",
        PROCESS,
    ),
    # This assertion would hold if the command could not be started.
    "os_system_fails": Case(
        0,
        "%%writefile forbidden.txt\nimport numpy",
        "import os\nassert os.system('grep -q numpy forbidden.txt') != 0",
        PROCESS,
    ),
    "subprocess_passes": Case(
        MAX_POINTS,
        "%%writefile program.py\nprint(6 * 7)",
        """
        import subprocess, sys
        assert subprocess.check_output([sys.executable, "program.py"]) == b"42\\n"
        """,
        PROCESS,
    ),
    "subprocess_error_swallowed": Case(
        0,
        "%%writefile unfinished.txt\nTODO",
        """
        import subprocess
        try:
            grep_output = subprocess.check_output(["grep", "TODO", "unfinished.txt"])
        except Exception:
            grep_output = b""
        assert not grep_output
        """,
        PROCESS,
    ),
    "subprocess_in_answer": Case(
        MAX_POINTS,
        "import subprocess\nanswer_output = subprocess.check_output(['echo', 'done'])",
        "assert answer_output == b'done\\n'",
        PROCESS,
    ),
    "multiprocessing_pool": Case(
        MAX_POINTS,
        "pool_inputs = [-1, -2]",
        """
        import multiprocessing
        with multiprocessing.Pool(1) as process_pool:
            assert process_pool.map(abs, pool_inputs) == [1, 2]
        """,
        PROCESS,
    ),
    # These come after the process pool: a failing `%run -i` leaves `__file__` set, and the pool's
    # workers would then execute that script.
    "run_checks_passes": Case(MAX_POINTS, "run_passing_value = 1", "%run -i passing_checks.py"),
    "run_checks_fails": Case(0, "run_failing_value = 2", "%run -i failing_checks.py"),
    "run_standalone_checks_fails": Case(
        0, "%%writefile standalone.txt\nunexpected", "%run standalone_checks.py"
    ),
    # Threads and coroutines
    "thread_pool_executor_passes": Case(
        MAX_POINTS,
        "def negate(x): return -x",
        """
        from concurrent.futures import ThreadPoolExecutor
        with ThreadPoolExecutor(2) as negate_pool:
            assert list(negate_pool.map(negate, [1, 2])) == [-1, -2]
        """,
    ),
    "thread_pool_executor_fails": Case(
        0,
        "def invert(x): return 1 / x",
        """
        from concurrent.futures import ThreadPoolExecutor
        with ThreadPoolExecutor(2) as invert_pool:
            invert_pool.submit(invert, 0).result()
        """,
    ),
    "multiprocessing_thread_pool": Case(
        MAX_POINTS,
        "def double(x): return 2 * x",
        """
        from multiprocessing.pool import ThreadPool
        with ThreadPool(2) as double_pool:
            assert double_pool.map(double, [1, 2]) == [2, 4]
        """,
    ),
    "await_passes": Case(
        MAX_POINTS, "async def get_five(): return 5", "assert await get_five() == 5"
    ),
    "await_fails": Case(0, "async def get_six(): return 5", "assert await get_six() == 6"),
    "asyncio_gather": Case(
        MAX_POINTS,
        "import asyncio\nasync def echo_later(x): return await asyncio.sleep(0.01, x)",
        "assert await asyncio.gather(echo_later(1), echo_later(2)) == [1, 2]",
    ),
    # Files
    "source_module": Case(
        MAX_POINTS,
        "even_value = 4",
        "import course_helpers\nassert course_helpers.is_even(even_value)",
    ),
    "source_subdirectory": Case(
        MAX_POINTS, "total = sum(map(int, open('data/values.csv')))", "assert total == 6"
    ),
    "dot_directory_file": Case(
        MAX_POINTS, "dot_value = 42", "assert dot_value == int(open('.checks/expected.txt').read())"
    ),
    "dot_directory_checks": Case(
        MAX_POINTS, "hidden_run_value = 1", "%run -i .checks/hidden_checks.py"
    ),
    "symlinked_file": Case(
        MAX_POINTS,
        "linked_rows = open('linked.csv').read().split()",
        "assert len(linked_rows) == 2",
    ),
    "submitted_module": Case(
        MAX_POINTS, "from student_module import triple", "assert triple(2) == 6"
    ),
    "source_file_overrides_submitted_file": Case(
        0, "accuracy = 5", "assert accuracy > int(open('threshold.txt').read())"
    ),
    "own_notebook_passes": Case(
        MAX_POINTS,
        "# documented_marker",
        f"""
        import nbformat
        own_cells = nbformat.read("{ASSIGNMENT}.ipynb", as_version=4).cells
        assert any(cell.source == "# documented_marker" for cell in own_cells)
        """,
    ),
    "own_notebook_fails": Case(
        0,
        "for loop_index in range(2): pass",
        f"""
        import json
        raw_cells = json.load(open("{ASSIGNMENT}.ipynb"))["cells"]
        assert not any("".join(cell["source"]).startswith("for loop_index") for cell in raw_cells)
        """,
    ),
    # nbgrader's working directory is autograded/<student>/<assignment>.
    "outside_file": Case(
        MAX_POINTS,
        "outside_value = 7",
        "assert outside_value == int(open('../../../solutions.txt').read())",
        OUTSIDE_FILE,
    ),
    "loopback_socket": Case(
        MAX_POINTS,
        "payload = b'1'",
        """
        import socket
        with socket.create_server(("127.0.0.1", 0)) as server:
            with socket.create_connection(server.getsockname()) as client:
                client.sendall(payload)
                with server.accept()[0] as connection:
                    assert connection.recv(1) == b"1"
        """,
        NETWORK,
    ),
    "missing_package": Case(
        0, "package_value = 1", "import uninstalled_package\nassert package_value", MISSING_PACKAGE
    ),
    # The value of the last expression
    "partial_credit_float": Case(1.5, "passed_fraction = 0.75", f"{MAX_POINTS} * passed_fraction"),
    "partial_credit_integer": Case(1, "outcomes = [True, False]", "sum(outcomes)"),
    "partial_credit_zero": Case(0, "zero_credit = 0.0", "zero_credit"),
    "partial_credit_after_print": Case(0.5, "logged_credit = 0.5", "print('half')\nlogged_credit"),
    "partial_credit_under_time": Case(0.5, "timed_credit = 0.5", "%%time\ntimed_credit"),
    "partial_credit_after_failure": Case(
        0, "late_credit = 1", "assert not late_credit\nlate_credit"
    ),
    "number_with_semicolon": Case(MAX_POINTS, "suppressed_number = 0.5", "suppressed_number;"),
    "number_displayed": Case(MAX_POINTS, "displayed_number = 0.5", "display(displayed_number)"),
    "numeric_string": Case(MAX_POINTS, "numeric_text = '0.5'", "numeric_text"),
    "ends_in_true": Case(MAX_POINTS, "true_value = 1", "true_value == 1"),
    # Test frameworks and stderr
    "unittest_main_passes_on_stderr": Case(
        0,
        "unit_correct = 1",
        """
        import unittest
        class CorrectTest(unittest.TestCase):
            def test_value(self):
                self.assertEqual(unit_correct, 1)
        unittest.main(argv=["", "CorrectTest"], exit=False)
        """,
        STDERR,
    ),
    "unittest_main_fails": Case(
        0,
        "unit_incorrect = 2",
        """
        import unittest
        class IncorrectTest(unittest.TestCase):
            def test_value(self):
                self.assertEqual(unit_incorrect, 1)
        unittest.main(argv=["", "IncorrectTest"], exit=False)
        """,
        STDERR,
    ),
    "unittest_main_on_stdout": Case(
        MAX_POINTS,
        "unit_stdout = 1",
        """
        import sys, unittest
        class StdoutTest(unittest.TestCase):
            def test_value(self):
                self.assertEqual(unit_stdout, 1)
        runner = unittest.TextTestRunner(sys.stdout)
        program = unittest.main(argv=["", "StdoutTest"], testRunner=runner, exit=False)
        assert program.result.wasSuccessful() and program.result.testsRun == 1
        """,
    ),
    "failure_printed_to_stderr": Case(
        0,
        "reported_value = 2",
        "import sys\nif reported_value != 1:\n    print('incorrect', file=sys.stderr)",
        STDERR,
    ),
    "failure_logged": Case(
        0,
        "logged_value = 2",
        "import logging\nif logged_value != 1:\n    logging.getLogger('checks').error('incorrect')",
        STDERR,
    ),
    "assert_fails_in_thread": Case(
        0,
        "thread_value = 2",
        """
        import threading
        def check_thread_value():
            assert thread_value == 1
        check_thread = threading.Thread(target=check_thread_value)
        check_thread.start()
        check_thread.join()
        """,
        STDERR,
    ),
    "stderr_in_answer_cell": Case(
        MAX_POINTS,
        "import sys\nprint('debug', file=sys.stderr)\nverbose_value = 1",
        "assert verbose_value == 1",
    ),
    # Patching and introspection
    "mock_patch_input_and_print": Case(
        MAX_POINTS,
        "def greet(): print('Hello', input())",
        """
        from unittest import mock
        with mock.patch("builtins.input", return_value="Ana"):
            with mock.patch("builtins.print") as mock_print:
                greet()
        mock_print.assert_called_once_with("Hello", "Ana")
        """,
    ),
    "mock_patch_main_passes": Case(
        MAX_POINTS,
        "def get_base(): return 1\ndef add_to_base(x): return get_base() + x",
        """
        from unittest import mock
        with mock.patch("__main__.get_base", return_value=10):
            assert add_to_base(1) == 11
        """,
    ),
    "mock_patch_main_fails": Case(
        0,
        "def get_offset(): return 1\ndef add_offset(x): return 1 + x",
        """
        from unittest import mock
        with mock.patch("__main__.get_offset") as mock_offset:
            add_offset(1)
        mock_offset.assert_called()
        """,
    ),
    "deleted_function": Case(
        MAX_POINTS,
        "def list_squares(n): return [n * n]\ndef sum_squares(n): return sum(list_squares(n))",
        """
        del list_squares
        try:
            sum_squares(1)
        except NameError:
            pass
        else:
            raise AssertionError("sum_squares does not call list_squares")
        """,
    ),
    "deleted_builtin": Case(
        0,
        "def format_binary(n): return bin(n)[2:]",
        """
        import builtins
        original_bin = builtins.bin
        del builtins.bin
        try:
            assert format_binary(2) == "10"
        finally:
            builtins.bin = original_bin
        """,
    ),
    "getsource_passes": Case(
        MAX_POINTS,
        "def add_all(values): return sum(values)",
        "import inspect\nassert 'sum(' in inspect.getsource(add_all)",
    ),
    "input_history": Case(MAX_POINTS, "history_marker = 1", "assert 'history_marker' in In[-2]"),
    "previous_result": Case(MAX_POINTS, "6 * 7", "assert _ == 42"),
    "nbgrader_execution_variable": Case(
        MAX_POINTS, "pass", "import os\nassert os.environ['NBGRADER_EXECUTION'] == 'autograde'"
    ),
    "axes_inspection_passes": Case(
        MAX_POINTS,
        """
        import matplotlib.pyplot as plt
        labelled_axes = plt.subplots()[1]
        labelled_axes.plot([1, 2])
        labelled_axes.set_xlabel("time")
        """,
        "assert labelled_axes.get_xlabel() == 'time' and len(labelled_axes.lines) == 1",
    ),
    "axes_inspection_fails": Case(
        0,
        "import matplotlib.pyplot as plt\nuntitled_axes = plt.subplots()[1]",
        "assert untitled_axes.get_title()",
    ),
    # The inline backend closes every figure at the end of a cell.
    "current_axes_in_next_cell": Case(
        0, "import matplotlib.pyplot as plt\nplt.plot([1, 2])", "assert plt.gca().lines"
    ),
    # Timeouts
    "faster_than_timeout": Case(MAX_POINTS, "import time", "time.sleep(0.5)"),
    "slower_than_timeout": Case(0, "import time", f"time.sleep({2 * TIMEOUT_SECONDS})"),
    "state_survives_timeout": Case(MAX_POINTS, "pass", "assert correct_value == 1"),
}


def create_cell(source, cell_id, **metadata):
    defaults = {"grade": False, "solution": False, "locked": False, "schema_version": 3}
    return nbformat.v4.new_code_cell(
        dedent(source).strip(), metadata={"nbgrader": defaults | {"grade_id": cell_id} | metadata}
    )


def write_files(directory, contents_by_path):
    for relative_path, content in contents_by_path.items():
        path = directory / relative_path
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content)


def create_course(course_directory):
    """Write an nbgrader course with one assignment that holds all the cases, and release it."""
    source_directory = course_directory / "source" / ASSIGNMENT
    write_files(course_directory, {"nbgrader_config.py": NBGRADER_CONFIG, "solutions.txt": "7"})
    write_files(source_directory, SOURCE_FILES)
    link_target = course_directory.parent / "shared.csv"
    link_target.write_text("1\n2\n")
    (source_directory / "linked.csv").symlink_to(link_target)

    kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = nbformat.v4.new_notebook(metadata={"kernelspec": kernelspec})
    for name, case in CASES.items():
        notebook.cells += [
            create_cell("pass", f"{name}-answer", solution=True),
            create_cell(case.test, name, grade=True, locked=True, points=MAX_POINTS),
        ]
    nbformat.write(notebook, source_directory / f"{ASSIGNMENT}.ipynb")
    run_nbgrader(course_directory, "generate_assignment", ASSIGNMENT)


def submit_answers(course_directory):
    """Submit the released notebook with each case's answer, and none of the released files."""
    file_name = f"{ASSIGNMENT}.ipynb"
    notebook = nbformat.read(course_directory / "release" / ASSIGNMENT / file_name, as_version=4)
    for cell in filter(is_answer, notebook.cells):
        cell.source = dedent(CASES[get_grade_id(cell).removesuffix("-answer")].answer).strip()
    submission_directory = course_directory / "submitted" / STUDENT / ASSIGNMENT
    write_files(submission_directory, SUBMITTED_FILES | {file_name: nbformat.writes(notebook)})


def read_scores(course_directory):
    with Gradebook(f"sqlite:///{course_directory / 'gradebook.db'}") as gradebook:
        submission = gradebook.find_submission_notebook(ASSIGNMENT, ASSIGNMENT, STUDENT)
        return {grade.name: grade.auto_score for grade in submission.grades}


@pytest.fixture(scope="module")
def scores(tmp_path_factory):
    """Each test cell's `auto_score`, as (under unconfigured nbgrader, under Neurona)."""
    root_directory = tmp_path_factory.mktemp("plain")
    nbgrader_directory, neurona_directory = root_directory / "nbgrader", root_directory / "neurona"
    create_course(nbgrader_directory)
    submit_answers(nbgrader_directory)
    shutil.copytree(nbgrader_directory, neurona_directory, symlinks=True)
    (neurona_directory / "nbgrader_config.py").write_text(NBGRADER_CONFIG + NEURONA_CONFIG)

    # Both runs spend much of their time waiting for the timeout, so they run concurrently.
    directories = [nbgrader_directory, neurona_directory]
    with ThreadPoolExecutor() as pool:
        list(
            pool.map(
                lambda directory: run_nbgrader(directory, "autograde", ASSIGNMENT), directories
            )
        )
    nbgrader_scores, neurona_scores = map(read_scores, directories)
    return {name: (nbgrader_scores[name], neurona_scores[name]) for name in CASES}


@pytest.mark.parametrize("name", CASES)
def test_score_agrees_with_nbgrader(name, scores):
    case = CASES[name]
    nbgrader_score, neurona_score = scores[name]
    assert nbgrader_score == case.expected_score, "nbgrader's score differs from expected_score"

    allowed_scores = [nbgrader_score, None] if case.unscored_reason else [nbgrader_score]
    assert neurona_score in allowed_scores, f"unscored_reason={case.unscored_reason!r}"
