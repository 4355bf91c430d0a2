"""Run steps in the sandbox. One that terminates the process is skipped after a restart."""

import copy
import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from autograder.course.cells import get_grade_id, get_nbgrader_metadata, is_test
from autograder.grading.assignment import AssignmentSpec
from autograder.grading.events import MAX_EVENTS_KEPT, StepResult, reject_malformed_events
from autograder.grading.repair import MergedCell
from autograder.sandbox.client import ProcessTerminatedError, Sandbox, SandboxProcess
from autograder.settings import Limits

MAX_RESTARTS = 100
REDUCED_TIMEOUT_FACTOR = 0.1
MAX_BUDGET_FACTOR = 3  # of notebook_seconds; the remaining steps are then not run
WORD = re.compile(r"\w+")


class Call(NamedTuple):
    """An answer on one set of cases, either where its test cell stands or after the last cell."""

    exercise: str
    cases: Literal["visible", "hidden"]
    position: Literal["test", "end"]


class Explanation(NamedTuple):
    """A request to read the code of a wrong answer, after the last cell."""

    exercise: str


type Step = MergedCell | Call | Explanation
type Results = dict[Step, StepResult]
type RunSteps = Callable[[list[Step]], Results]  # returns the results of the process so far


class Workspace(NamedTuple):
    """Where a submission runs."""

    sandbox: Sandbox
    limits: Limits
    files: Mapping[str, Path]
    location: Path | None  # the directory that relative paths to shared data start from


class StepRunner:
    def __init__(self, spec: AssignmentSpec, workspace: Workspace) -> None:
        self.spec, self.workspace, self.limits = spec, workspace, workspace.limits
        # The termination cause by step and statement; "" stands for the whole step.
        self.terminations: defaultdict[Step, dict[str, str]] = defaultdict(dict)
        self.crash_counts: Counter[tuple[Step, str]] = Counter()
        self.hanging_code: set[str] = set()  # statements and exercises that have timed out
        self.elapsed_seconds = 0.0  # of the processes that have ended

    def clone(self) -> StepRunner:
        """Return a runner that starts from this one's terminations, and does not add to them."""
        clone = copy.copy(self)
        clone.terminations = defaultdict(dict, {k: dict(v) for k, v in self.terminations.items()})
        return clone

    def run_script(self, script: Callable[[RunSteps], object], source: str) -> Results:
        """Call `script` with a new process until it completes. `source` is the code it will run."""
        sandbox, _, files, location = self.workspace
        words, results = set(WORD.findall(source)), dict[Step, StepResult]()
        for _ in range(MAX_RESTARTS):
            if self.elapsed_seconds > MAX_BUDGET_FACTOR * self.limits.notebook_seconds:
                break
            results.clear()
            with sandbox.start_process(files, words, location) as process:
                try:
                    script(partial(self._run_steps, process, results))
                    break
                except ProcessTerminatedError:
                    self.elapsed_seconds += process.monitor.seconds
        return results

    def _run_steps(self, process: SandboxProcess, results: Results, steps: list[Step]) -> Results:
        requests = [self._encode_step(s) for s in steps if "" not in self.terminations[s]]
        if requests:
            process.send_steps(requests, self.limits.cell_seconds)
        for step in steps:
            result = results[step] = StepResult()
            if cause := self.terminations[step].get(""):
                result.skipped.append(("", cause))
            else:
                self._read_result(process, step, result)
        process.monitor.set_timeout(None)
        return results

    def _encode_step(self, step: Step) -> str:
        if isinstance(step, Explanation):
            return json.dumps(["explain_answer", step.exercise])
        if isinstance(step, Call):
            exercise = self.spec.exercises[step.exercise]
            rubric = getattr(exercise, step.cases)
            request = json.dumps(["call_answer", step.exercise, rubric.off_limits, rubric.analytic])
            return (
                f"{request[:-1]},{exercise.hidden_inputs}]" if step.cases == "hidden" else request
            )
        released, source = step.released, step.source
        if released and is_test(released):
            source = self.spec.tests[get_grade_id(released)]
        is_student_cell = step.is_student_written
        keeps_figures = bool(
            released and is_student_cell and get_nbgrader_metadata(released).get("grade")
        )
        # A plain notebook runs in full, so IPython numbers its cells as it does under nbgrader.
        count = step.execution_count if self.spec.is_chapter else 0
        skipped = list(self.terminations[step])
        return json.dumps(["run_cell", source, count, is_student_cell, skipped, keeps_figures])

    def _read_result(self, process: SandboxProcess, step: Step, result: StepResult) -> None:
        statement, restriction_count = "", 0
        is_student_cell = isinstance(step, MergedCell) and step.is_student_written
        process.monitor.set_timeout(self._get_step_timeout(step))
        try:
            with reject_malformed_events():
                while (event := process.read_event())[0] != "result":
                    match event:
                        case "statement", [str(text), str(node_type)] if is_student_cell:
                            statement, restriction_count = text, len(result.restrictions)
                            process.monitor.set_timeout(self._get_timeout(process, text, node_type))
                        case "skip", str(text) if len(result.skipped) < MAX_EVENTS_KEPT:
                            result.skipped.append((text, self.terminations[step][text]))
                        case "restriction", content:
                            result.add_restriction(content)
                        case "error", content:
                            is_restricted = len(result.restrictions) > restriction_count
                            result.add_error(content, is_restricted=is_restricted)
                if isinstance(step, Call):
                    rubric = getattr(self.spec.exercises[step.exercise], step.cases)
                    result.set_call_result(event[1], rubric)
                elif isinstance(step, Explanation):
                    result.set_explanation(event[1])
                else:
                    result.set_cell_result(event[1], int(self.limits.output_characters))
                result.is_finished = True
        except ProcessTerminatedError as error:
            self._record_termination(step, statement, error.cause)
            raise

    def _get_step_timeout(self, step: Step) -> float:
        if isinstance(step, Call | Explanation):
            return max(self.limits.exercise_seconds, self.spec.exercises[step.exercise].min_timeout)
        return self.limits.cell_seconds

    def _get_timeout(self, process: SandboxProcess, statement: str, node_type: str) -> float:
        """A statement that retries code known to hang, and assigns nothing, gets less time."""
        seconds = self.elapsed_seconds + process.monitor.seconds
        if seconds > MAX_BUDGET_FACTOR * self.limits.notebook_seconds:
            raise ProcessTerminatedError("time")
        is_retry = (
            self.hanging_code
            and node_type in ("Expr", "While")
            and not self.hanging_code.isdisjoint([statement, *WORD.findall(statement)])
        )
        is_reduced = is_retry or seconds > self.limits.notebook_seconds
        return self.limits.cell_seconds * (REDUCED_TIMEOUT_FACTOR if is_reduced else 1)

    def _record_termination(self, step: Step, statement: str, cause: str) -> None:
        self.crash_counts[step, statement] += 1
        # The operating system may have killed the process, so a crash gets one retry.
        if cause == "crash" and self.crash_counts[step, statement] == 1:
            return
        # If skipping this statement did not help, the worker misreported it.
        self.terminations[step]["" if statement in self.terminations[step] else statement] = cause
        if cause == "time":
            names = {step.exercise} if isinstance(step, Call) else set(WORD.findall(statement))
            self.hanging_code |= {statement, *names.intersection(self.spec.exercises)}
