"""The gradebook's rows for one student's assignment."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from autograder.grading.result import CellKey, Result


@dataclass
class SubmissionRecord:
    id: str
    timestamp: datetime | None = None  # in UTC
    extension: timedelta | None = None
    max_points: dict[CellKey, float] = field(default_factory=dict)
    notebooks: dict[str, Any] = field(default_factory=dict)
    grades: dict[CellKey, Any] = field(default_factory=dict)
    comments: dict[CellKey, Any] = field(default_factory=dict)

    @property
    def late_penalty(self) -> float:
        """The points that nbgrader's own plugin took off."""
        return sum(row.late_submission_penalty or 0 for row in self.notebooks.values())

    @property
    def total(self) -> float | None:
        """As nbgrader shows it. None while nothing has a score, as for an unreadable file."""
        scores = [score for key in self.grades if (score := self.get_score(key)) is not None]
        return max(0, sum(scores) - self.late_penalty) if scores else None

    def get_score(self, key: CellKey) -> float | None:
        grade = self.grades[key]
        score = grade.auto_score if grade.manual_score is None else grade.manual_score
        # Capped, since an exercise may have been voided after it was marked.
        return (
            None if score is None else min(score, self.max_points[key]) + (grade.extra_credit or 0)
        )

    def get_comment(self, key: CellKey) -> str:
        return (self.comments[key].manual_comment or "") if key in self.comments else ""

    def matches(self, result: Result) -> bool:
        """Return whether the automatic scores are those of `result`."""
        if result.is_unreadable and not result.items:
            return all(grade.auto_score is None for grade in self.grades.values())
        return all(
            key in self.grades and self.grades[key].auto_score == item.score
            for key, item in result.items.items()
        )
