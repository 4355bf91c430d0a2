"""The points of each graded cell. A point needs positive proof, and so does a zero."""

from itertools import takewhile
from pathlib import Path

from autograder.course.cells import Cell, get_grade_id, is_answer, is_test
from autograder.grading import messages
from autograder.grading.assignment import AssignmentSpec
from autograder.grading.events import StepResult
from autograder.grading.execution import NotebookExecution, create_termination_verdict
from autograder.grading.holds import Hold, HoldFinder
from autograder.grading.repair import MergedCell
from autograder.grading.result import Item
from neurona.checking.verdict import NOT_ATTEMPTED_VERDICT, Verdict, create_exception_verdict

FAILED = Verdict("wrong", "test", messages.TEST_FAILED)


def score_cells(
    cells: list[MergedCell], execution: NotebookExecution, spec: AssignmentSpec, source: Path
) -> list[Item]:
    """`source` is the course's source directory."""
    items, answers, holds = [], list[MergedCell](), HoldFinder(execution, source)
    for index, cell in enumerate(cells):
        released = cell.released
        if released and is_answer(released):
            answers.append(cell)
        if released is None or get_grade_id(released) not in spec.points:
            continue
        max_points, name = spec.points[get_grade_id(released)], cell.tested_exercise
        comment_ids = [get_grade_id(a.released) for a in answers if a.released] or [
            get_grade_id(released)
        ]
        score: float | None = 0
        hold: Hold | None = None
        if name in spec.exercises:
            answers = [other for other in cells if other.defines_name(name)] or answers
            verdict = execution.exercises[name].verdict
            score = max_points if verdict.status == "right" else 0
            hold = None if verdict.status == "right" else holds.find_exercise_hold(name)
        elif is_test(released):
            verdict = Verdict("right", "right", messages.TEST_PASSED)
            score = max_points
        elif is_answer(released) and not cell.is_student_written:
            verdict = Verdict("blank", "blank", messages.NO_ANSWER)
        else:
            verdict, score = Verdict("wrong", "manual", messages.BY_HAND), None
            answers += takewhile(lambda added: not added.released, cells[index + 1 :])
        if verdict.status == "right" and get_grade_id(released) in spec.tests:
            verdict, score = _score_plain_test(released, execution.cells.get(cell), spec)
            if verdict is not NOT_ATTEMPTED_VERDICT:
                hold = holds.find_test_hold(cell, answers, has_passed=verdict.status == "right")
        items.append(
            Item(
                grade_id=get_grade_id(released),
                name=name if name in spec.exercises else get_grade_id(released),
                max_points=max_points,
                score=None if hold else score,
                status="held" if hold else "manual" if score is None else verdict.status,
                cause=(hold or verdict).cause,
                message=(hold or verdict).message,
                evidence=list(verdict.details),
                answer="\n\n".join(
                    dict.fromkeys(a.source for a in answers if a.is_student_written)
                ),
                comment_ids=comment_ids,
            )
        )
        answers = []
    return items


def _score_plain_test(
    cell: Cell, result: StepResult | None, spec: AssignmentSpec
) -> tuple[Verdict, float]:
    """As in nbgrader, a number at the end of the cell is the score."""
    max_points = spec.points[get_grade_id(cell)]
    if result and result.skipped:
        return create_termination_verdict(result.skipped[0][1]), 0
    if not (result and result.is_finished):
        return FAILED, 0
    if result.errors:
        outcome = result.errors[0].outcome
        if outcome.error == "NotImplementedError":
            return NOT_ATTEMPTED_VERDICT, 0
        # An error's line and message could be those of a hidden test.
        is_fully_visible = spec.tests[get_grade_id(cell)].split() == cell["source"].split()
        return (create_exception_verdict(outcome) if is_fully_visible else FAILED), 0
    if result.number is None or result.number is True or result.number >= max_points:
        return Verdict("right", "right", messages.TEST_PASSED), max_points
    if result.number > 0:
        return Verdict("wrong", "partial", messages.PARTLY), result.number
    return FAILED, 0
