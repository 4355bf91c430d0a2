"""The grade, as a pure function of a student's submissions, their LMS row and the policy.

The uploads, the feedback, the report and the term's total all print this one result.
"""

import math
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from typing import Literal, NamedTuple

from autograder.grading.result import CellKey
from autograder.lms import messages
from autograder.lms.policy import Policy
from neurona.i18n import Text

type Status = Literal[
    "graded", "missing", "unreadable", "pending", "excused", "dropped", "no_points"
]

EARLIEST = datetime.min.replace(tzinfo=UTC)


class Score(NamedTuple):
    """One graded cell of one submission."""

    automatic: float | None
    manual: float | None = None
    extra_credit: float = 0
    exercise: str = ""
    mistake: str = ""


@dataclass(eq=False)
class Submission:
    number: int  # in the order of collection
    content: str  # equal for identical content
    time: datetime | None = None
    scores: dict[CellKey, Score] | None = None  # None until this content has been graded
    is_readable: bool = True
    is_draft: bool = False
    is_flagged_late: bool = False  # by an LMS that gives no time
    lacks_time: bool = False  # the LMS has its time, and the instructor has not supplied it
    nbgrader_penalty: float = 0  # in points, from nbgrader's own plugin


@dataclass
class Context:
    """Everything other than the submissions that one student's chapter grade depends on."""

    policy: Policy  # with students named by id
    chapter: str
    student_id: str
    max_points: dict[CellKey, float]
    due: date | None = None  # the class's, from the LMS or nbgrader
    extension: date | None = None  # the student's own, from the same
    is_excused_in_lms: bool = False
    lms_fraction: Fraction | None = None  # a grade in the LMS that no export of ours wrote
    lms_max_grade: Fraction | None = None
    absence_ambiguity: Text | None = None  # why having no submission may not mean a zero


@dataclass
class Grade:
    """A chapter grade with its derivation. Fractions are of the full grade, and unrounded."""

    status: Status
    submission: Submission | None = None
    cell_points: dict[CellKey, Fraction | None] = field(default_factory=dict)
    max_points: Fraction = Fraction()
    deadline: datetime | None = None
    submitted_at: datetime | None = None
    days_late: int | None = 0  # None if it is late by an unknown time
    penalty: Fraction = Fraction()
    computed_fraction: Fraction | None = None  # from the points and the penalty
    fraction: Fraction | None = None  # the grade
    source: Literal["points", "lms", "policy"] = "points"
    pending_reason: Text | None = None

    @property
    def points(self) -> Fraction | None:
        scored = [points for points in self.cell_points.values() if points is not None]
        return sum(scored, Fraction()) if scored else None


def compute_grade(submissions: list[Submission], context: Context) -> Grade:
    policy, student_id = context.policy, context.student_id
    rules = policy.get_chapter(context.chapter)
    if submissions:
        grade = _evaluate_submission(select_submission(submissions, context), submissions, context)
    elif student_id in policy.dropped:
        grade = Grade("dropped")
    elif context.absence_ambiguity:
        grade = Grade("pending", pending_reason=context.absence_ambiguity)
    else:
        grade = Grade("missing")
    grade.max_points = sum(map(to_fraction, context.max_points.values()), Fraction())

    if student_id in rules.grades:
        grade.status, grade.source = "graded", "policy"
        grade.fraction = to_fraction(rules.grades[student_id]) / to_fraction(policy.scale)
    elif _is_excused(context):
        grade.status = "excused"
    elif not grade.max_points:
        grade.status = "no_points"
    elif context.lms_fraction is not None and not _agrees_with_lms(grade, context):
        grade.status, grade.source, grade.fraction = "graded", "lms", context.lms_fraction
    else:
        grade.fraction = grade.computed_fraction
    return grade


def select_submission(submissions: list[Submission], context: Context) -> Submission:
    """Return the one that counts. A draft or an unreadable file never replaces a good one."""
    ordered = _sort_submissions(submissions)
    readable = [submission for submission in ordered if submission.is_readable]
    eligible = [submission for submission in readable if not submission.is_draft] or readable
    if not context.policy.uses_best_attempt(context.chapter) or not eligible:
        return (eligible or ordered)[-1]
    if ungraded := [submission for submission in eligible if submission.scores is None]:
        return ungraded[-1]

    def compute_upper_bound(submission: Submission) -> Fraction:
        # An unmarked answer counts in full, so its attempt is selected and comes up for marking.
        grade = _evaluate_submission(submission, submissions, context)
        unmarked = (key for key, points in grade.cell_points.items() if points is None)
        points = sum((to_fraction(context.max_points[key]) for key in unmarked), grade.points or 0)
        return max(Fraction(), points - grade.penalty * grade.max_points)

    return max(reversed(eligible), key=compute_upper_bound)


def _sort_submissions(submissions: list[Submission]) -> list[Submission]:
    """Oldest first. One without a time follows all those that were collected before it."""
    latest, keys = EARLIEST, {}
    for submission in sorted(submissions, key=lambda submission: submission.number):
        latest = max(latest, submission.time or latest)
        keys[submission] = submission.time or latest
    return sorted(keys, key=keys.__getitem__)


def _evaluate_submission(
    submission: Submission, submissions: list[Submission], context: Context
) -> Grade:
    policy, ordered = context.policy, _sort_submissions(submissions)
    rules = policy.get_chapter(context.chapter)
    grade = Grade("pending", submission, deadline=_find_deadline(context))
    grade.max_points = sum(map(to_fraction, context.max_points.values()), Fraction())

    first_copy = next(other for other in ordered if other.content == submission.content)
    latest = next((other for other in reversed(ordered) if other.is_readable), submission)
    stated_time = rules.handed_in.get(context.student_id)
    is_time_stated = stated_time and submission.content == latest.content
    grade.submitted_at = (
        policy.convert_to_utc(stated_time) if stated_time and is_time_stated else first_copy.time
    )
    if grade.submitted_at and grade.deadline:
        grade.days_late = count_days_late(grade.submitted_at, grade.deadline)
    elif first_copy.is_flagged_late and not grade.submitted_at:
        grade.days_late = 0 if context.student_id in rules.extensions else None
    daily_penalty = to_fraction(policy.late_percent_per_day) / 100
    grade.penalty = (grade.days_late or 0) * daily_penalty
    is_excepted = grade.days_late == 0 and (rules.due or context.student_id in rules.extensions)
    if not daily_penalty and not is_excepted and grade.max_points:
        grade.penalty = to_fraction(submission.nbgrader_penalty) / grade.max_points

    if submission.scores is not None:
        grade.cell_points = {
            key: _compute_points(submission.scores.get(key, Score(None)), maximum, context)
            for key, maximum in context.max_points.items()
        }
    if submission.scores is None and submission.is_readable:
        grade.pending_reason = messages.NOT_GRADED_YET
    elif submission.scores is None or any(
        points is None and context.max_points[key] for key, points in grade.cell_points.items()
    ):
        grade.status = "pending" if submission.is_readable else "unreadable"
        grade.pending_reason = messages.NEEDS_MARKING if submission.is_readable else None
    elif first_copy.lacks_time and not grade.submitted_at and grade.deadline and daily_penalty:
        grade.pending_reason = messages.TIME_UNKNOWN
    elif grade.max_points:
        earned = (grade.points or 0) / grade.max_points
        grade.status, grade.computed_fraction = "graded", max(Fraction(), earned - grade.penalty)
    return grade


def _compute_points(score: Score, max_points: float, context: Context) -> Fraction | None:
    points = score.manual
    if points is None and score.automatic is not None:
        credits = context.policy.get_chapter(context.chapter).partial_credit
        points = max(score.automatic, credits.get(score.exercise, {}).get(score.mistake, 0))
    if points is None:
        return None
    # Capped, since an exercise may have been voided after it was marked.
    return to_fraction(min(points, max_points)) + to_fraction(score.extra_credit)


def _find_class_deadline(context: Context) -> datetime | None:
    due = context.policy.get_chapter(context.chapter).due or context.due
    return context.policy.convert_to_utc(due) if due else None


def _find_deadline(context: Context) -> datetime | None:
    policy, deadline = context.policy, _find_class_deadline(context)
    if extension := policy.get_chapter(context.chapter).extensions.get(context.student_id):
        return policy.convert_to_utc(extension)
    if context.extension:
        return max(policy.convert_to_utc(context.extension), deadline or EARLIEST)
    return deadline


def _is_excused(context: Context) -> bool:
    policy, start = context.policy, context.policy.joined.get(context.student_id)
    if isinstance(start, date):
        deadline = _find_class_deadline(context)
        joined_at = start if isinstance(start, datetime) else start - timedelta(days=1)
        predates_joining = bool(deadline and deadline <= policy.convert_to_utc(joined_at))
    else:
        predates_joining = bool(start and context.chapter < start)
    is_listed = context.student_id in policy.get_chapter(context.chapter).excused
    return is_listed or predates_joining or context.is_excused_in_lms


def _agrees_with_lms(grade: Grade, context: Context) -> bool:
    if grade.computed_fraction is None or not context.lms_max_grade:
        return False
    rounded = round_grade(grade.computed_fraction, context.policy, context.lms_max_grade)
    return Fraction(rounded) / context.lms_max_grade == context.lms_fraction


class TermGrade(NamedTuple):
    fraction: Fraction | None
    waiting_for: list[str]  # the chapters whose work has no grade yet
    dropped_chapters: list[str]


def compute_term_grade(grades: dict[str, Grade], policy: Policy) -> TermGrade:
    """Return the weighted mean over `grades`, which is keyed by chapter. Missing work is zero."""
    weights = {
        chapter: weight
        for chapter, grade in grades.items()
        if grade.status not in ("excused", "no_points")
        if (weight := to_fraction(policy.get_chapter(chapter).weight))
    }
    waiting_for = [c for c in weights if grades[c].status in ("pending", "unreadable")]
    if waiting_for or not weights:
        return TermGrade(None, waiting_for, [])
    fractions = {chapter: grades[chapter].fraction or Fraction() for chapter in weights}
    ranked = sorted(weights, key=lambda chapter: (fractions[chapter], -weights[chapter]))
    drop_count = min(policy.drop_lowest, len(ranked) - 1)
    dropped, kept = ranked[:drop_count], ranked[drop_count:]
    total = sum(weights[chapter] * fractions[chapter] for chapter in kept)
    return TermGrade(total / sum((weights[c] for c in kept), Fraction()), [], dropped)


def count_days_late(submitted_at: datetime, deadline: datetime) -> int:
    return max(0, math.ceil((submitted_at - deadline) / timedelta(days=1)))


def round_grade(fraction: Fraction, policy: Policy, max_grade: Fraction | None = None) -> Decimal:
    """Round half up, on the term's scale; on another `max_grade`, to at least two decimals."""
    scale = to_fraction(policy.scale)
    decimals = policy.decimals if max_grade in (None, scale) else max(2, policy.decimals)
    steps = fraction * (max_grade or scale) * 10**decimals
    return Decimal(math.floor(steps + Fraction(1, 2))).scaleb(-decimals)


def to_fraction(number: float) -> Fraction:
    """Return the number as it was written: 0.1 is exactly one tenth."""
    return Fraction(int(number)) if number == int(number) else Fraction(f"{number:.12g}")
