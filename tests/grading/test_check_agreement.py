"""`neurona grade` gives an exercise its points exactly when `check` accepts it in a real kernel."""

import os
import sys

import pytest
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import KernelManager
from nbgrader.api import Gradebook

from autograder.course.cells import is_code, is_demo
from classroom import make_course, run_neurona
from usage_patterns import BLANK, PATTERNS, RIGHT, WRONG

CHAPTERS = sorted({pattern.chapter for pattern in PATTERNS.values()})
KERNEL_TIMEOUT_SECONDS = 60

# Runs once per kernel. The function is an attribute of the shell, so it outlives the namespace.
DEFINE_RESET = """
import decimal, gc, importlib, logging, os, signal, sys, warnings, zipimport
import _imp
import matplotlib.pyplot as plt
import numpy as np

shell = get_ipython()
sys_path, environment, filters = sys.path[:], dict(os.environ), warnings.filters[:]
error_modes, print_options = np.geterr(), np.get_printoptions()
recursion_limit, compiler_flags = sys.getrecursionlimit(), shell.compile.flags
root_directory = os.getcwd()

# Each notebook's set-up cell imports the same modules again, from a new zip file.
compile_source, code_by_source = zipimport._compile_source, {}

def compile_source_once(path, source, *arguments):
    key = os.path.basename(path), source
    if key not in code_by_source:
        code_by_source[key] = compile_source(path, source, *arguments)
    _imp._fix_co_filename(code_by_source[key], path)
    return code_by_source[key]

zipimport._compile_source = compile_source_once

def reset_state(working_directory):
    gc.freeze()  # `reset` runs a full collection, which would scan every library
    shell.reset(new_session=True)
    shell.displayhook._ = shell.displayhook.__ = shell.displayhook.___ = ""
    shell.compile.flags = compiler_flags
    for name, module in list(sys.modules.items()):
        if (getattr(module, "__dict__", {}).get("__file__") or "").startswith(root_directory):
            del sys.modules[name]
    os.chdir(working_directory)
    os.environ.clear()
    os.environ.update(environment)
    sys.path[:] = sys_path
    importlib.invalidate_caches()
    sys.setrecursionlimit(recursion_limit)
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    warnings.resetwarnings()
    warnings.filters[:] = filters
    logging.root.handlers.clear()
    logging.root.setLevel(logging.WARNING)
    decimal.setcontext(decimal.Context())
    np.seterr(**error_modes)
    np.set_printoptions(**print_options)
    np.random.seed()
    plt.close("all")

shell.reset_state = reset_state
"""


class ReusableKernel:
    """An ipykernel that runs many notebooks, because starting one costs more than running them."""

    def __init__(self, root_directory):
        self.root_directory = root_directory
        self.manager = self.client = None

    def start(self):
        self.manager = KernelManager(transport="ipc", ip=str(self.root_directory / "ipc"))
        self.manager._kernel_spec = KernelSpec(
            argv=[sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        )
        # IPYTHONDIR keeps `%store` and the history out of the developer's profile.
        environment = os.environ | {"IPYTHONDIR": str(self.root_directory / "ipython")}
        self.manager.start_kernel(cwd=self.root_directory, env=environment)
        self.client = self.manager.client()
        self.client.start_channels()
        self.client.wait_for_ready(KERNEL_TIMEOUT_SECONDS)
        self.execute_silently(f"exec({DEFINE_RESET!r}, {{}})")

    def stop(self):
        if self.client:
            self.client.stop_channels()
        if self.manager:
            self.manager.shutdown_kernel(now=True)
        self.manager = self.client = None

    def reset_state(self, working_directory):
        if not self.manager:
            self.start()
        self.execute_silently(f"get_ipython().reset_state({str(working_directory)!r})")

    def execute_silently(self, source):
        reply = self.client.execute(
            source, silent=True, reply=True, timeout=KERNEL_TIMEOUT_SECONDS
        )["content"]
        assert reply["status"] == "ok", reply

    def execute_cell(self, source):
        """Run `source` with errors allowed, and return the plain text of what it displayed."""
        messages = []
        self.client.execute_interactive(
            source,
            allow_stdin=False,
            stop_on_error=False,
            output_hook=messages.append,
            timeout=KERNEL_TIMEOUT_SECONDS,
        )
        return [
            message["content"]["data"].get("text/plain", "")
            for message in messages
            if message["msg_type"] == "display_data"
        ]


def run_until_test_cell(kernel, pattern, submission):
    """Run the cells of `submission` in order; return the texts that the test cell displayed."""
    for cell in submission.cells[: submission.cells.index(submission[pattern.test_cell_id])]:
        if is_code(cell) and (pattern.needs_demo_cells or not is_demo(cell)):
            kernel.execute_cell(cell["source"])
    return kernel.execute_cell(submission[pattern.test_cell_id]["source"])


def parse_verdict(displayed_texts):
    """Return the last verdict in `displayed_texts`, or None if `check` displayed none."""
    titles = [text.partition(" · ")[0] for text in displayed_texts]
    return next((title for title in reversed(titles) if title in (RIGHT, WRONG, BLANK)), None)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return make_course(tmp_path_factory.mktemp("patterns") / "course", *CHAPTERS)


@pytest.fixture(scope="module")
def gradebook(course):
    """The gradebook after grading a class with one student per pattern."""
    for name, pattern in PATTERNS.items():
        pattern.create_submission(course).submit(name)
    for chapter in CHAPTERS:
        run_neurona(course, "grade", chapter)
    with Gradebook(f"sqlite:///{course.root / 'gradebook.db'}") as gradebook:
        yield gradebook


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    kernel = ReusableKernel(tmp_path_factory.mktemp("kernel"))
    yield kernel
    kernel.stop()


@pytest.fixture
def displayed_texts(name, course, kernel):
    """What the test cell of pattern `name` displays in the kernel."""
    pattern = PATTERNS[name]
    submission = pattern.create_submission(course)
    working_directory = kernel.root_directory / name
    for relative_path, content in {
        submission.file_name: submission.to_bytes(),
        **submission.extra_files,
    }.items():
        path = working_directory / relative_path
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    is_reusable = False  # a kernel that times out or dies must not fail the next pattern
    try:
        kernel.reset_state(working_directory)
        texts = run_until_test_cell(kernel, pattern, submission)
        is_reusable = not pattern.needs_kernel_restart
        return texts
    finally:
        if not is_reusable:
            kernel.stop()


@pytest.mark.parametrize("name", PATTERNS)
def test_score_agrees_with_check(name, gradebook, displayed_texts):
    pattern = PATTERNS[name]
    verdict = parse_verdict(displayed_texts)
    assert verdict == pattern.verdict, f"the kernel displayed {displayed_texts}"

    grade = gradebook.find_grade(pattern.test_cell_id, pattern.chapter, pattern.chapter, name)
    expected_score = grade.max_score if verdict == RIGHT else 0
    assert grade.max_score > 0
    assert grade.auto_score == expected_score, f"check displayed {verdict!r}"
