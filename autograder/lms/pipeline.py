"""The steps of `neurona collect` and `neurona grade`, in order."""

import contextlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from autograder.course.layout import Chapter
from autograder.grading.batch import BatchGrader, ClassResult, Options
from autograder.grading.compiled_tests import CACHE_DIRECTORY
from autograder.grading.grader import Grader
from autograder.lms.class_grades import ClassGrades, StudentGrade
from autograder.lms.class_state import ClassState, open_class_state
from autograder.lms.feedback import write_feedback
from autograder.support.errors import UserError
from autograder.support.filesystem import update_file
lazy from autograder.lms.collect import collect_attempts
lazy from autograder.lms.file_log import write_file_log
lazy from autograder.lms.placement import place_attempts


class Total(NamedTuple):
    points: float | None
    max_points: float

    def __str__(self) -> str:
        return "no grade" if self.points is None else f"{self.points:g} of {self.max_points:g}"

    def differs_from(self, other: Total) -> bool:
        if self.points is None or other.points is None or self.points != other.points:
            return self.points != other.points
        return bool(self.points) and self.max_points != other.max_points


@dataclass
class GradingRun:
    batch: ClassResult
    grades: ClassGrades
    previous_totals: dict[str, Total]  # by student id, only where they changed
    set_aside_marks: list[str]


def collect_chapter(chapter: Chapter, download: Path | None, roster: Path | None) -> ClassState:
    with open_class_state(chapter) as state:
        collect_attempts(state, download, roster)
        _place_attempts(state)
    return state


def grade_chapter(
    grader: Grader, download: Path | None, roster: Path | None, options: Options
) -> GradingRun:
    chapter = grader.chapter
    with open_class_state(chapter) as state:
        if download or roster or state.attempts.attempts:
            collect_attempts(state, download, roster)
        elif not chapter.list_students():
            raise UserError(f"Nothing has been handed in for {chapter.name}: give the DOWNLOAD.")
        batch_grader = BatchGrader(grader, state.gradebook, options)
        previous_totals = _load_totals(state)
        errors = _grade_competing_attempts(state, batch_grader)
        if download or state.attempts.attempts:
            _place_attempts(state)
        batch = batch_grader.grade_students(chapter.list_students())
        batch.errors |= errors
        grades = ClassGrades(state, batch.results)
        for own in grades.students:
            write_feedback(grades, own)
        totals = {own.student.id: get_total(own) for own in grades.students if own.submissions}
        with contextlib.suppress(OSError):
            update_file(_get_totals_path(chapter), json.dumps(totals))
        changed = {
            i: old for i, old in previous_totals.items() if totals.get(i, old).differs_from(old)
        }
        return GradingRun(batch, grades, changed, list_set_aside_marks(grades))


def get_total(own: StudentGrade) -> Total:
    points = own.grade.points
    return Total(None if points is None else float(points), float(own.grade.max_points))


def list_set_aside_marks(grades: ClassGrades) -> list[str]:
    manual_marks = grades.state.gradebook.manual_marks
    return [
        f"{own.student.id} {description}"
        for own in grades.students
        if (submission := own.submission) and submission.record and submission.result
        for description in manual_marks.list_set_aside(submission.record, submission.result)
    ]


def _place_attempts(state: ClassState) -> None:
    place_attempts(state)
    write_file_log(state.attempts, state.policy.decimal_mark)


def _grade_competing_attempts(state: ClassState, batch_grader: BatchGrader) -> dict[str, str]:
    """Where the best attempt counts, score each of them. Return the errors, by student id."""
    store, jobs = state.attempts, {}
    if state.policy.uses_best_attempt(state.chapter.name):
        for student_id, attempts in store.group_by_student().items():
            for attempt in attempts if len(attempts) > 1 else []:
                if attempt.is_readable:
                    source = store.get_files_directory(attempt)
                    jobs[store.get_result_directory(attempt)] = student_id, source
    errors = batch_grader.grade_directories(jobs) if jobs else {}
    return {jobs[directory][0]: error for directory, error in errors.items()}


def _get_totals_path(chapter: Chapter) -> Path:
    return chapter.course.root / CACHE_DIRECTORY / chapter.name / ".totals.json"


def _load_totals(state: ClassState) -> dict[str, Total]:
    """Return those that the last run printed, so that a change made by hand since then counts."""
    max_points = sum(state.gradebook.max_points.values())
    totals = {i: Total(r.total, max_points) for i, r in state.gradebook.load_records().items()}
    with contextlib.suppress(OSError, ValueError, TypeError):
        stored = json.loads(_get_totals_path(state.chapter).read_bytes())
        totals |= {student_id: Total(*values) for student_id, values in stored.items()}
    return totals
