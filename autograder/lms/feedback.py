"""A student's feedback: their grade with its derivation, their code, and each diagnosis."""

import io
import json
import re
import textwrap
import zipfile
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

lazy from matplotlib.figure import Figure

from autograder.course.files import NBGRADER_FILES
from autograder.grading.messages import HEADINGS
from autograder.grading.result import Item, NotebookResult
from autograder.lms import messages
from autograder.lms.class_grades import ClassGrades, StudentGrade
from autograder.lms.grade import round_grade
from autograder.lms.policy import POLICY_FILE
from autograder.support.filesystem import update_file
from autograder.support.templating import format_number, render_template
from neurona.i18n import Text


class ExerciseRow(NamedTuple):
    item: Item
    title: str
    status: str
    heading: Text
    points: float | None
    comments: list[str]

    @property
    def shows_message(self) -> bool:
        return self.item.status in ("wrong", "blank") or self.points is None


class StudentFeedback:
    """Implements `formats.base.Feedback`, for a student whose submission has a result."""

    def __init__(self, grades: ClassGrades, own: StudentGrade) -> None:
        assert own.submission and own.submission.result
        self._grades, self._own, self._submission = grades, own, own.submission
        self.notebooks = own.submission.result.notebooks
        self.recipient = own.display_name
        # A plain nbgrader course has no scale, and its points are its grade.
        self.shows_grade = bool(own.rows) or (grades.chapter.course.root / POLICY_FILE).exists()

    def render_page(self, notebook: NotebookResult, template: str = "feedback.html") -> str:
        own, rows = self._own, self.list_rows(notebook)
        grade, max_grade = own.scale_for_lms(own.rows[-1] if own.rows else None)
        return render_template(
            template,
            notebook.language,
            decimal_mark=own.context.policy.decimal_mark,
            messages=messages,
            title=notebook.name,
            student=self.recipient,
            result=notebook,
            rows=rows,
            grade=grade if self.shows_grade else None,
            max_grade=max_grade,
            points=sum(row.points or 0.0 for row in rows) if notebook.state == "graded" else None,
            max_points=float(sum(item.max_points for item in notebook.items)),
            unmarked_points=float(sum(row.item.max_points for row in rows if row.points is None)),
            adjustments=self._list_adjustments(grade),
        )

    def render_pages(self) -> dict[str, bytes]:
        return {
            f"{notebook.name}.html": self.render_page(notebook).encode(errors="replace")
            for notebook in self.notebooks
        }

    def render_as(self, suffix: str) -> bytes | None:
        """Return a file of the type that `suffix` names, or None for a type that is not written."""
        content = io.BytesIO()
        if suffix == ".zip":
            with zipfile.ZipFile(content, "w") as archive:
                for name, page in self.render_pages().items():
                    archive.writestr(zipfile.ZipInfo(name), page, zipfile.ZIP_DEFLATED)
            return content.getvalue()
        if suffix in (".html", ".htm"):
            return b"".join(self.render_pages().values())
        markdown = "\n\n".join(self.render_page(n, "feedback.md") for n in self.notebooks)
        if suffix in (".ipynb", ".json", ""):
            cell = {"cell_type": "markdown", "id": "feedback", "metadata": {}, "source": markdown}
            notebook = {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
            return json.dumps(notebook).encode()
        text = re.sub(r"\\(\W)", r"\1", markdown)
        if suffix == ".pdf":  # it holds no notebook, so the feedback is a few lines
            lines = [textwrap.fill(line.strip("#* "), 80) for line in text.splitlines()]
            figure = Figure(figsize=(8.3, 11.7))
            figure.text(0.1, 0.92, "\n".join(lines), va="top", parse_math=False)
            figure.savefig(content, format="pdf", metadata={"CreationDate": None})
            return content.getvalue()
        return text.encode(errors="replace") if suffix in (".txt", ".md", ".py") else None

    def list_rows(self, notebook: NotebookResult) -> list[ExerciseRow]:
        scores, record, rows = self._submission.scores or {}, self._submission.record, []
        for item in notebook.items:
            key = notebook.name, item.grade_id
            points = self._own.grade.cell_points[key]
            status = "manual" if scores[key].manual is not None else item.status
            is_partial = (
                status == "wrong" and points and not item.score and not scores[key].extra_credit
            )
            comments = [record.get_comment((notebook.name, i)) for i in item.comment_ids if record]
            rows.append(
                ExerciseRow(
                    item,
                    self._grades.titles.get(key, ""),
                    status,
                    messages.PARTIAL_CREDIT if is_partial else HEADINGS[status],
                    None if points is None else float(points),
                    list(filter(None, comments)),
                )
            )
        return rows

    def describe_penalty(self) -> Text | None:
        grade, policy = self._own.grade, self._own.context.policy
        if not grade.penalty or grade.source != "points" or grade.status == "excused":
            return None
        if not policy.late_percent_per_day:
            points = format_number(float(grade.penalty * grade.max_points), policy.decimal_mark)
            return messages.LATE_POINTS.format(points=points)
        percent = format_number(float(policy.late_percent_per_day), policy.decimal_mark)
        return messages.LATE.format(days=grade.days_late, percent=percent)

    def _list_adjustments(self, shown_grade: Decimal | None) -> list[Text]:
        """Return what separates the points from the grade."""
        own, policy = self._own, self._own.context.policy
        attempt_count = len({s.content for s in own.submissions if s.is_readable})
        is_best = attempt_count > 1 and policy.uses_best_attempt(own.context.chapter)
        uncapped = round_grade(own.grade.fraction or Fraction(), policy, own.context.lms_max_grade)
        is_computed = own.grade.source == "points"
        adjustments = [
            messages.BEST_ATTEMPT.format(count=attempt_count) if is_best else None,
            self.describe_penalty(),
            None if is_computed else messages.SET_BY_INSTRUCTOR,
            messages.CAPPED if is_computed and shown_grade and shown_grade < uncapped else None,
            messages.EXCUSED if own.grade.status == "excused" else None,
        ]
        return list(filter(None, adjustments))


def create_feedback(grades: ClassGrades, own: StudentGrade) -> StudentFeedback | None:
    """Return None while the attempt that counts has no result."""
    return StudentFeedback(grades, own) if own.submission and own.submission.result else None


def write_feedback(grades: ClassGrades, own: StudentGrade) -> None:
    """Write the pages to `feedback/<student>/<chapter>/`."""
    if not (own.submission and (feedback := create_feedback(grades, own))):
        return
    directory = grades.chapter.get_directory("feedback", own.submission.student_id)
    for name, page in feedback.render_pages().items():
        update_file(directory / name, page)
    autograded = grades.chapter.get_directory("autograded", own.submission.student_id)
    for name in NBGRADER_FILES:
        if (autograded / name).exists():
            update_file(directory / name, (autograded / name).read_bytes())
