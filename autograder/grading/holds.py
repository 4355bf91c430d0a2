"""Decide when a failure proves nothing, so that the instructor scores the answer instead."""

from pathlib import Path
from typing import NamedTuple

from autograder.course.cells import is_test
from autograder.grading import messages
from autograder.grading.events import StepResult
from autograder.grading.execution import NOT_RUN, NotebookExecution
from autograder.grading.repair import MergedCell
from autograder.sandbox.worker.restrictions import Restriction
from neurona.i18n import Text

OWN_PACKAGES = ("autograder", "neurona")  # importing an answer from these is no missing package
FILE_ERRORS = ("FileNotFoundError", "ImportError", "OSError")


class Hold(NamedTuple):
    cause: str
    message: Text


NOT_RUN_HOLD = Hold(NOT_RUN.cause, NOT_RUN.message)


class HoldFinder:
    def __init__(self, execution: NotebookExecution, source_directory: Path) -> None:
        self.execution, self.source_directory = execution, source_directory
        # The names left undefined by a statement that could not run here.
        self.blocked_names: dict[str, Hold] = {}
        for cell, result in execution.cells.items():
            restriction = self._find_restriction(cell)
            for outcome, names, _, is_restricted in result.errors:
                hold = self._check_missing_name(outcome.error, outcome.missing_name)
                if outcome.error == "EOFError":
                    hold = Hold("restricted", messages.RESTRICTIONS["input"])
                if hold := hold or (restriction if is_restricted else None):
                    self.blocked_names |= dict.fromkeys(names, hold)

    def find_exercise_hold(self, name: str) -> Hold | None:
        """Return the hold on a declared exercise that did not pass, if it needs one."""
        exercise = self.execution.exercises[name]
        step = exercise.visible_step
        if exercise.verdict is NOT_RUN:
            return NOT_RUN_HOLD
        if exercise.hidden_failure:
            return None
        hold = self._find_missing_dependency(step) or self.blocked_names.get(name)
        if not hold and step.restrictions and any(o.error for o in step.list_outcomes()):
            hold = _describe_restriction(step.restrictions[0])
        if not hold and exercise.has_receipt:
            hold = Hold("check_passed", messages.CHECK_PASSED.format(why=exercise.verdict.message))
        return hold

    def find_test_hold(
        self, test: MergedCell, answers: list[MergedCell], *, has_passed: bool
    ) -> Hold | None:
        """Return the hold on a plain nbgrader test, which follows `answers`, if it needs one."""
        result = self.execution.cells.get(test, StepResult())
        if result.skipped:
            return _find_exceeded_limit(result)
        if not result.is_finished:
            return NOT_RUN_HOLD
        if has_passed:
            direct = next((r for r in result.restrictions if r.is_direct), None)
            return direct and _describe_restriction(direct)
        denied = next((r for r in result.restrictions if r.kind != "stderr"), None)
        return (
            self._find_missing_dependency(result)
            or (denied and _describe_restriction(denied))
            or self._find_earlier_restriction(test, answers)
        )

    def _find_earlier_restriction(self, test: MergedCell, answers: list[MergedCell]) -> Hold | None:
        """An earlier command that did not run may have been meant to prepare this test."""
        lacks_file = any(e.outcome.error in FILE_ERRORS for e in self.execution.cells[test].errors)
        cells = list(self.execution.cells)
        for cell in reversed(cells[: cells.index(test)]):  # the nearest is the likeliest cause
            is_setup = not cell.is_student_written
            is_other_test = cell.released and is_test(cell.released)
            if not is_other_test and (is_setup or lacks_file or cell in answers):
                hold = _find_exceeded_limit(self.execution.cells[cell])
                if hold := hold or self._find_restriction(cell):
                    return hold
        return None

    def _find_restriction(self, cell: MergedCell) -> Hold | None:
        result = self.execution.cells[cell]
        for restriction in result.restrictions:
            reads_solutions = Path(restriction.path).is_relative_to(self.source_directory)
            if restriction.kind == "stderr" or (reads_solutions and cell.is_student_written):
                continue
            if restriction.is_direct or result.errors:
                return _describe_restriction(restriction)
        return None

    def _find_missing_dependency(self, result: StepResult) -> Hold | None:
        holds = (self._check_missing_name(o.error, o.missing_name) for o in result.list_outcomes())
        return next(filter(None, holds), None)

    def _check_missing_name(self, error: str, name: str) -> Hold | None:
        if error == "NameError":  # "*" stands for whatever a failed star import would define
            return self.blocked_names.get(name) or self.blocked_names.get("*")
        if error == "ModuleNotFoundError" and name.partition(".")[0] not in OWN_PACKAGES:
            return Hold("missing_module", messages.MISSING_MODULE.format(name=name))
        return None


def _find_exceeded_limit(result: StepResult) -> Hold | None:
    """nbgrader limits time, but neither memory nor disk."""
    causes = (cause for _, cause in result.skipped if cause in ("memory", "disk"))
    return next((Hold(cause, messages.TERMINATIONS[cause]) for cause in causes), None)


def _describe_restriction(restriction: Restriction) -> Hold:
    message = messages.RESTRICTIONS.get(restriction.kind, messages.RESTRICTIONS["system_call"])
    return Hold("restricted", message.format(path=restriction.path))
