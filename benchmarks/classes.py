"""Synthetic submissions for the benchmarks, and a timer for a command."""

import ast
import contextlib
import json
import random
import subprocess
import sysconfig
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import nbformat
import psutil
from nbclient import NotebookClient

from autograder.cli.scaffold import create_course
from autograder.course.cells import IDENTITY, Notebook, read_notebook
from autograder.course.layout import Chapter, Course
from autograder.support.filesystem import replace_file
from benchmarks.mutation import (
    CpuTimeout,
    create_student_namespace,
    define_function,
    generate_mutants,
    limit_cpu_time,
    load_solutions,
)
from neurona.checking.execution import run_answer
from neurona.checking.verdict import evaluate_execution

CORRECT_PROBABILITY, WRONG_PROBABILITY, BLANK_PROBABILITY = 0.65, 0.25, 0.10


class Timing(NamedTuple):
    seconds: float
    megabytes: float  # the peak over all of its processes, counting shared pages once


def create_released_chapter(name: str, directory: Path) -> Chapter:
    chapter = create_course(
        directory, "es", [Course.load_bundled().find_chapter(name)]
    ).find_chapter(name)
    time_command(directory, "neurona", "release", name)
    return chapter


def generate_notebooks(chapter: Chapter, count: int) -> Iterator[str]:
    """Yield `count` notebooks as JSON, with distinct answers and the outputs of a real run."""
    solutions, released = (
        load_solutions(chapter),
        read_notebook(chapter.get_notebook_path("release")),
    )
    wrong_answers = {
        name: _find_wrong_answers(chapter, name, code) for name, code in solutions.items()
    }
    stubs = {cell["id"]: cell["source"] for cell in released["cells"]}
    notebook, rng = _execute_notebook(released, solutions), random.Random(0)
    for student_index in range(count):
        for cell in notebook["cells"]:
            if (name := cell["id"]) == IDENTITY:
                cell["source"] = (
                    f'student_name = "S {student_index}"\n'
                    f'student_email = "s{student_index}@example.edu"'
                )
            elif name in solutions:
                options = [solutions[name], rng.choice(wrong_answers[name]), stubs[name]]
                (code,) = rng.choices(
                    options, [CORRECT_PROBABILITY, WRONG_PROBABILITY, BLANK_PROBABILITY]
                )
                cell["source"] = code if code is stubs[name] else _make_unique(code, student_index)
        yield json.dumps(notebook, indent=1)


def write_submissions(chapter: Chapter, contents: list[str]) -> None:
    for student_index, content in enumerate(contents):
        replace_file(
            chapter.get_directory("submitted", f"s{student_index}") / f"{chapter.name}.ipynb",
            content,
        )


def _find_wrong_answers(chapter: Chapter, name: str, solution: str) -> list[str]:
    """Return the failing mutants of `solution` that terminate, so that no timeout is measured."""
    namespace, wrong_answers = create_student_namespace(chapter), []
    rubric = chapter.visible[name]
    for code in generate_mutants(solution):
        try:
            with limit_cpu_time(1):
                function = define_function(code, name, namespace)
                execution = run_answer(function, rubric.inputs, rubric.off_limits, rubric.analytic)
                verdict = evaluate_execution(rubric, execution)
        except CpuTimeout:
            continue
        wrong_answers += [code] * (verdict.status == "wrong")
    return wrong_answers


def _make_unique(code: str, student_index: int) -> str:
    tree = ast.parse(code)
    function = tree.body[-1]
    assert isinstance(function, ast.FunctionDef)
    function.body.insert(1, ast.parse(f"own_{student_index} = {student_index}").body[0])
    return ast.unparse(tree)


def _execute_notebook(released: Notebook, answers: dict[str, str]) -> Notebook:
    notebook = nbformat.from_dict(released)
    for cell in notebook.cells:
        cell.source = answers.get(cell.id, cell.source)
    return NotebookClient(notebook, extra_arguments=["--log-level=ERROR"]).execute()


def time_command(
    directory: Path, program: str, *arguments: object, measure_memory: bool = False
) -> Timing:
    """Run `program` in a new process in `directory`, and return its wall time and peak memory."""
    command = [str(Path(sysconfig.get_path("scripts"), program)), *map(str, arguments)]
    start_time, peak_bytes = time.perf_counter(), 0
    with (directory / "log.txt").open("w") as log:
        process = subprocess.Popen(command, cwd=directory, stdout=log, stderr=subprocess.STDOUT)
        while measure_memory and process.poll() is None:
            peak_bytes = max(peak_bytes, _measure_memory(process.pid))
            time.sleep(0.2)
        if process.wait():
            raise RuntimeError((directory / "log.txt").read_text())
    return Timing(time.perf_counter() - start_time, peak_bytes / 2**20)


def _measure_memory(pid: int) -> int:
    total_bytes = 0
    with contextlib.suppress(psutil.Error):
        process = psutil.Process(pid)
        for member in [process, *process.children(recursive=True)]:
            with contextlib.suppress(psutil.Error):
                total_bytes += member.memory_full_info().pss
    return total_bytes
