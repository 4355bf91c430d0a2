"""Read a student's attempts and their scores, as the inputs of `compute_grade`."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property

from autograder.course.files import hash_submission
from autograder.grading.gradebook import SubmissionRecord
from autograder.grading.result import CellKey, Result
from autograder.lms.attempts import Attempt
from autograder.lms.class_state import ClassState
from autograder.lms.formats import FORMATS
from autograder.lms.grade import Score, Submission


@dataclass(eq=False, kw_only=True)
class StoredSubmission(Submission):
    student_id: str  # of the record that it is filed under
    attempt: Attempt | None = None  # None if it came through nbgrader's exchange
    result: Result | None = None
    record: SubmissionRecord | None = None  # if it is the one in the gradebook


class SubmissionLoader:
    def __init__(self, state: ClassState, results: dict[str, Result] | None = None) -> None:
        """`results` are those just made from `submitted/`, which need no verification."""
        self._state, self._verified_results = state, results or {}
        self._records = state.gradebook.load_records()
        self._attempts = state.attempts.group_by_student()
        self._submitters = set(state.chapter.list_students())
        self.has_outdated_points = False  # whether a release changed them after grading

    @cached_property
    def student_ids(self) -> set[str]:
        return self._submitters | self._records.keys() | self._attempts.keys()

    def load_submissions(self, student_id: str) -> list[StoredSubmission]:
        if student_id not in self.student_ids:
            return []
        current = self._load_current_submission(student_id)
        attempts = self._attempts.get(student_id, [])
        placed_number = self._state.attempts.placed.get(student_id)
        if not attempts:  # an attempt that was withdrawn by an interrupted run is not theirs
            return [current] if placed_number is None else []
        placed = next((attempt for attempt in attempts if attempt.number == placed_number), None)
        submissions = []
        for attempt in attempts:
            if attempt is placed:
                submission = replace(current)
                submission.is_readable = (
                    current.is_readable if current.result else attempt.is_readable
                )
                self._share_group_marks(submission, attempt)
            else:
                submission = StoredSubmission(0, "", student_id=student_id)
                submission.is_readable = attempt.is_readable
                if placed and attempt.content_digest == placed.content_digest:
                    submission.scores = current.scores
                elif self._state.policy.uses_best_attempt(self._state.chapter.name):
                    self._load_attempt_scores(submission, attempt, current)
            submissions.append(self._describe_attempt(submission, attempt, attempts))
        return submissions

    def _load_current_submission(self, student_id: str) -> StoredSubmission:
        """Return what is in `submitted/`, with scores only if the gradebook's are its own."""
        chapter, record = self._state.chapter, self._records.get(student_id)
        submission = StoredSubmission(0, student_id, student_id=student_id)
        result = self._verified_results.get(student_id)
        if not result:
            result = Result.load(chapter.get_directory("autograded", student_id))
            directory = chapter.get_directory("submitted", student_id)
            is_verifiable = result and student_id in self._submitters
            digest = hash_submission(directory, chapter.course.ignored) if is_verifiable else ""
            if result and digest not in ("", result.submission_digest):
                return submission
        if record is None or (result and not self._is_recorded(result, record)):
            return submission
        submission.result, submission.record = result, record
        submission.is_readable = not (result and result.is_unreadable)
        submission.nbgrader_penalty = record.late_penalty
        stored_time = result.submitted_at if result else ""
        time = datetime.fromisoformat(stored_time) if stored_time else record.timestamp
        submission.time = time.replace(tzinfo=UTC) if time else None
        submission.scores = _build_scores(result)
        for key, row in record.grades.items():
            submission.scores[key] = submission.scores.get(key, Score(None))._replace(
                automatic=row.auto_score,
                manual=row.manual_score,
                extra_credit=row.extra_credit or 0,
            )
        return submission

    def _is_recorded(self, result: Result, record: SubmissionRecord) -> bool:
        gradebook = self._state.gradebook
        for notebook in result.notebooks:
            max_points = {item.grade_id: item.max_points for item in notebook.items}
            if max_points and max_points != gradebook.get_max_points(notebook.name):
                self.has_outdated_points = True
                return False
        return record.matches(result) and gradebook.manual_marks.are_current(record, result)

    def _load_attempt_scores(
        self, submission: StoredSubmission, attempt: Attempt, current: StoredSubmission
    ) -> None:
        result = Result.load(self._state.attempts.get_result_directory(attempt))
        if not result or (current.result and result.tests_digest != current.result.tests_digest):
            return
        submission.scores = _build_scores(result)
        if record := self._records.get(submission.student_id):
            for key, mark in self._state.gradebook.manual_marks.find_scores(record, result).items():
                manual, extra_credit = mark["manual_score"], mark["extra_credit"] or 0
                score = submission.scores[key]
                submission.scores[key] = score._replace(manual=manual, extra_credit=extra_credit)

    def _share_group_marks(self, submission: StoredSubmission, attempt: Attempt) -> None:
        """A mark or a comment given to one member holds for those who have none of their own."""
        placed = self._state.attempts.placed
        members = [i for i in attempt.student_ids if placed.get(i) == attempt.number]
        if len(members) < 2 or submission.scores is None or submission.record is None:
            return
        scores, comments = dict(submission.scores), dict(submission.record.comments)
        for record in filter(None, map(self._records.get, members)):
            for key, row in record.grades.items():
                if scores[key].manual is None and row.manual_score is not None:
                    scores[key] = scores[key]._replace(manual=row.manual_score)
            for key, row in record.comments.items():
                if row.manual_comment and not comments[key].manual_comment:
                    comments[key] = row
        submission.scores, submission.record = scores, replace(submission.record, comments=comments)

    def _describe_attempt(
        self, submission: StoredSubmission, attempt: Attempt, attempts: list[Attempt]
    ) -> StoredSubmission:
        lms = attempt.sender.lms
        time = datetime.fromisoformat(attempt.time) if attempt.time else None
        submission.attempt, submission.number = attempt, attempt.number
        submission.content = attempt.content_digest
        submission.time = self._state.policy.convert_to_utc(time) if time else None
        submission.is_draft, submission.is_flagged_late = attempt.is_draft, attempt.sender.is_late
        submission.lacks_time = FORMATS[lms].has_sheet_times and any(
            other.time and other.sender.lms == lms and other.number < attempt.number
            for other in attempts
        )
        return submission


def _build_scores(result: Result | None) -> dict[CellKey, Score]:
    return {
        key: Score(item.score, exercise=item.name, mistake=item.cause)
        for key, item in (result.items.items() if result else ())
    }
