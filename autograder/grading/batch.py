"""Grade a class: only what changed, in parallel, then one write to the gradebook.

Each result is saved as soon as it exists, and every run synchronises the gradebook and the
feedback with the saved results. So an interrupted run loses nothing.
"""

import hashlib
import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from nbgrader.utils import parse_utc

from autograder.course.layout import Chapter
from autograder.grading.compiled_tests import list_installed_packages
from autograder.grading.feedback import display_name, feedback_page
from autograder.grading.files import NBGRADER_FILES, hash_files, list_files
from autograder.grading.gradebook import AssignmentGradebook, Marks, open_gradebook
from autograder.grading.grader import Grader
from autograder.grading.result import Item, Result
from autograder.support.errors import GraderError, describe_os_error
from autograder.support.filesystem import replace_file, update_file

MAX_WORKERS = 8


@dataclass
class Options:
    force: bool = False
    unconfined: bool = False
    feedback: bool = True
    log: Callable[[str], Any] = print
    track: Callable[[Iterable[Any], int], Iterable[Any]] = lambda items, _: items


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
class ClassResult:
    """Each field is keyed by student id."""

    results: dict[str, Result] = field(default_factory=dict)
    regraded: set[str] = field(default_factory=set)  # run in this command
    faults: dict[str, str] = field(default_factory=dict)  # not graded, through no fault of theirs
    previous_totals: dict[str, Total] = field(default_factory=dict)
    totals: dict[str, Total] = field(default_factory=dict)
    held: dict[str, list[Item]] = field(default_factory=dict)  # waiting for a manual score

    def list_changed_students(self) -> list[str]:
        previous = self.previous_totals
        return [s for s, total in self.totals.items() if total.differs_from(previous.get(s, total))]

    def describe_holds(self) -> list[str]:
        return [
            f"{student} {item.title}: {item.message.localize('en')}"
            for student, items in sorted(self.held.items())
            for item in items
        ]


def grade_class(grader: Grader, students: list[str], options: Options) -> ClassResult:
    chapter, course = grader.chapter, grader.chapter.course
    with course.acquire_lock(options.log), open_gradebook(course) as book:
        gradebook, outcome = AssignmentGradebook(book, chapter), ClassResult()
        fingerprint = grader.load_tests(gradebook.tests_of)
        marks, timestamps = gradebook.marks(), dict[str, datetime | None]()
        gradebook.db.rollback()  # ends the transaction, which would block the formgrader
        allows_unconfined = options.unconfined or course.allows_unconfined
        options.log(grader.verify_confinement(allows_unconfined=allows_unconfined))

        def grade_student(student: str) -> None:
            saved = Result.load(chapter.get_directory("autograded", student))
            if student in marks:
                outcome.previous_totals[student] = _compute_total(marks[student], saved)
            try:
                timestamps[student] = _read_timestamp(chapter.get_directory("submitted", student))
                reusable = None if options.force else saved
                outcome.results[student] = _update_result(grader, student, fingerprint, reusable)
            except OSError as error:
                outcome.faults[student] = describe_os_error(error)
            except Exception as error:
                is_described = isinstance(error, GraderError)
                outcome.faults[student] = str(error) if is_described else repr(error)
            if outcome.results.get(student, saved) is not saved:
                outcome.regraded.add(student)

        _run_in_parallel(grade_student, students, grader, options)
        gradebook.record(outcome.results, timestamps, outcome.regraded)
        marks, rows = gradebook.marks(), gradebook.students()
        for student, result in outcome.results.items():
            outcome.totals[student] = _compute_total(marks[student], result)
            outcome.held[student] = [
                item
                for notebook in result.notebooks
                for item in notebook.items
                if item.status == "held"
                if marks[student].score((notebook.name, item.grade_id)) is None
            ]
            if options.feedback:
                name = display_name(rows[student])
                write_feedback(chapter, student, name, result, marks[student])
    return outcome


def write_feedback(chapter: Chapter, student: str, name: str, result: Result, marks: Marks) -> None:
    directory = chapter.get_directory("feedback", student)
    for notebook in result.notebooks:
        update_file(directory / f"{notebook.name}.html", feedback_page(notebook, name, marks))
    for file_name in NBGRADER_FILES:
        if (path := chapter.get_directory("autograded", student) / file_name).exists():
            update_file(directory / file_name, path.read_bytes())


def _compute_total(marks: Marks, result: Result | None) -> Total:
    """Use the points that each cell had when `result` was made; a release may have changed them."""
    graded_points = result.points if result else {}
    graded = {notebook for notebook, _ in graded_points}
    points = graded_points | {key: p for key, p in marks.points.items() if key[0] not in graded}
    return Total(replace(marks, points=marks.points | graded_points).total, sum(points.values()))


def _run_in_parallel(
    grade_student: Callable[[str], None], students: list[str], grader: Grader, options: Options
) -> None:
    # One more than the cores, to use a core while a thread waits for its child.
    with ThreadPoolExecutor(min(MAX_WORKERS, (os.process_cpu_count() or 1) + 1)) as pool:
        try:
            for _ in options.track(pool.map(grade_student, students), len(students)):
                pass
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)
            grader.close()  # kills the children, so that their threads end too
            raise


def _update_result(grader: Grader, student: str, fingerprint: str, saved: Result | None) -> Result:
    """Return `saved` if it is still valid, and otherwise grade the submission."""
    chapter = grader.chapter
    files = list_files(chapter.get_directory("submitted", student), chapter.course.ignored)
    directory, content = chapter.get_directory("autograded", student), hash_files(files)

    def compute_stamp(result: Result) -> str:
        # Installing a package may release a held answer.
        packages = list_installed_packages() if result.has_held_items else []
        return hashlib.sha256(f"{fingerprint} {content} {packages}".encode()).hexdigest()

    if saved and saved.stamp == compute_stamp(saved):
        names = [notebook.name for notebook in saved.notebooks if notebook.state == "graded"]
        if all((directory / f"{name}.ipynb").exists() for name in names):
            return saved
    graded = grader.grade_files(files, student)
    for name, path in grader.select_working_files(files).items():
        update_file(directory / name, path.read_bytes())
    for notebook in graded:
        path = directory / f"{notebook.result.name}.ipynb"
        if notebook.autograded:
            replace_file(path, notebook.autograded)
        else:
            path.unlink(missing_ok=True)
    result = Result("", [notebook.result for notebook in graded])
    result.stamp = compute_stamp(result)
    result.save(directory)
    return result


def _read_timestamp(directory: Path) -> datetime | None:
    path = directory / "timestamp.txt"
    text = path.read_text("utf-8-sig").strip() if path.is_file() else ""
    try:
        return parse_utc(text) if text else None
    except ValueError as error:
        raise GraderError(f"{path} does not hold a date and time.") from error
