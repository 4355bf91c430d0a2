"""Write a chapter's files for the LMS: a sheet and a feedback zip for each section."""

import io
import re
import zipfile
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from autograder.course.layout import Chapter
from autograder.lms import messages
from autograder.lms.class_grades import ClassGrades, StudentGrade
from autograder.lms.class_state import open_class_state
from autograder.lms.feedback import create_feedback, write_feedback
from autograder.lms.formats import FORMATS
from autograder.lms.formats.base import Entry, Upload
from autograder.lms.grade import round_grade
from autograder.lms.names import are_names_compatible
from autograder.lms.notices import format_notices, list_grade_notices
from autograder.lms.sections import Section
from autograder.lms.spreadsheet import write_csv
from autograder.lms.upload_history import EXCUSED
from autograder.support.errors import UserError
from autograder.support.filesystem import list_directory, replace_file

COMMENT_PREFIX = "Neurona: "
UPLOAD_FILE = re.compile(rf"({'|'.join(FORMATS)})(-\d+)?(-grades-only)?\.csv|feedback(-\d+)?\.zip")
GRADE_CONFLICT = (
    "have a grade typed in the LMS, which counts (to replace it, use `grades` in term.toml)"
)
COMMENT_CONFLICT = "have a comment typed in the LMS, which is kept in place of Neurona's"
CAPPED = "have extra credit above the LMS's maximum, and get that maximum"
NO_ROW = "have a grade and no row in the LMS's sheet (give a fresh one as --roster)"
NO_FEEDBACK = "cannot be reached by the feedback zip; their page is in feedback/"


@dataclass
class Export:
    files: dict[Path, str] = field(default_factory=dict)  # with a description, or ""
    warnings: list[str] = field(default_factory=list)
    instructions: list[str] = field(default_factory=list)


def export_chapter(chapter: Chapter, column: str = "") -> Export:
    with open_class_state(chapter, column) as state:
        grades = ClassGrades(state)
        grades.require_valid_inputs()
        if not state.gradebook.load_records():
            raise UserError(f"Nobody has been graded in {chapter.name}: run `neurona grade` first.")
        return ChapterExporter(grades).write_files()


class ChapterExporter:
    def __init__(self, grades: ClassGrades) -> None:
        self._grades, self._state, self._chapter = grades, grades.state, grades.chapter
        self._export, self._notices = Export(), list_grade_notices(grades)
        self._sections = self._state.sections.list_sections()

    def write_files(self) -> Export:
        directory, language = self._chapter.export_directory, self._chapter.course.language
        sheets = dict(sheet for section in self._sections for sheet in self._build_sheets(section))
        if self._sections:  # first, so that no uploaded grade can pass for a typed one
            self._state.uploads.save(self._chapter)
        for path in list_directory(directory):
            if UPLOAD_FILE.fullmatch(path.name):
                path.unlink()
        for name, (rows, description) in sheets.items():
            self._export.files[write_csv(directory / name, rows, language)] = description
        for own in self._grades.enrolled if self._sections else []:
            if own.grade.fraction is not None and not own.rows:
                self._notices[NO_ROW].append(own.student.id)
        self._export.files[self._write_grade_table()] = ""
        self._write_feedback_zips()
        self._export.warnings += format_notices(self._chapter.name, self._notices)
        instructions = dict.fromkeys(
            section.format.upload_instructions for section in self._sections
        )
        self._export.instructions = list(instructions)
        return self._export

    def _get_suffix(self, section: Section | None) -> str:
        index = self._sections.index(section) if section else 0
        return f"-{index + 1}" if index else ""

    def _build_sheets(self, section: Section) -> list[tuple[str, tuple[list[list[str]], str]]]:
        members = [(e, own) for own in self._grades.students for s, e in own.rows if s is section]
        members.sort(key=lambda member: member[0].line)
        uploads = [self._plan_upload(section, entry, own) for entry, own in members]
        files, warnings = section.format.build_uploads(
            section.sheet, self._state.sections.assignment, uploads, self._grades.policy.scale
        )
        self._export.warnings += [f"{self._chapter.name}: {warning}" for warning in warnings]
        description = ""
        if len(self._sections) > 1 and members:
            description = f"the section of {members[0][1].display_name}, from {section.sheet.name}"
        return [
            (f"{section.lms}{self._get_suffix(section)}{suffix}.csv", (rows, description))
            for suffix, rows in files.items()
            if len(rows) > 1
        ]

    def _plan_upload(self, section: Section, entry: Entry, own: StudentGrade) -> Upload:
        """Leave out whatever would replace something typed in the LMS, or be skipped by it."""
        history, student_id = self._state.uploads, own.student.id
        grade, max_grade = own.scale_for_lms((section, entry))
        is_excused = own.grade.status == "excused"
        comment: str | None = self._compose_comment(own)
        if history.has_typed_grade(section.lms, entry) and own.grade.source != "policy":
            if own.grade.source == "lms" or is_excused or grade is None or not entry.max_grade:
                grade, is_excused = None, False
            if grade is None and own.grade.computed_fraction is not None:
                ours = round_grade(
                    own.grade.computed_fraction, self._grades.policy, entry.max_grade
                )
                conflict = f"{student_id} ({entry.grade or 'EX'} kept, against {ours})"
                self._notices[GRADE_CONFLICT].append(conflict)
        if history.has_typed_comment(section.lms, entry):
            if comment:
                self._notices[COMMENT_CONFLICT].append(student_id)
            comment = None
        if entry.read_only_reason:
            if grade is not None:
                self._notices[f"get no grade in the upload, since {entry.read_only_reason}"].append(
                    student_id
                )
            grade, comment, is_excused = None, None, False
        if (
            grade is not None
            and own.grade.fraction
            and own.grade.fraction > 1
            and grade == max_grade
        ):
            self._notices[CAPPED].append(student_id)
        if own.grade.status in ("missing", "pending", "dropped"):
            comment = None
        uploaded = EXCUSED if is_excused else "" if grade is None else f"{grade:f}"
        history.record_upload(section.lms, entry.key, uploaded, comment or "")
        return Upload(entry, grade, comment, is_excused)

    def _compose_comment(self, own: StudentGrade) -> str:
        feedback, language = create_feedback(self._grades, own), self._chapter.course.language
        if not feedback:
            return ""
        reasons = [n.notes[0] for n in feedback.notebooks if n.state == "unreadable"]
        remark = reasons[0] if own.grade.status == "unreadable" else feedback.describe_penalty()
        parts = [remark.localize(language).replace("`", "")] if remark else []
        parts += [
            f"{row.title or row.item.name}: {' '.join(comment.split())}"
            for notebook in feedback.notebooks
            for row in feedback.list_rows(notebook)
            for comment in row.comments
        ]
        return COMMENT_PREFIX + " · ".join(parts) if parts else ""

    def _write_grade_table(self) -> Path:
        policy, max_points = self._grades.policy, self._state.gradebook.max_points
        keys = [key for key in self._grades.titles | dict(max_points.items()) if key in max_points]
        header: list[Any] = [messages.STUDENT, messages.NAME, messages.EMAIL, messages.STATUS]
        header += [f"{key[1].removesuffix('-test')} ({max_points[key]:g})" for key in keys]
        rows = [[*header, messages.POINTS, messages.DAYS_LATE, messages.GRADE, messages.NOTES]]
        for own in self._grades.enrolled:
            grade, student = own.grade, own.student
            points = [
                *map(grade.cell_points.get, keys),
                grade.computed_fraction is not None and grade.points,
            ]
            days_late = "?" if grade.days_late is None else grade.days_late
            rows.append(
                [
                    *(student.id, student.name, student.email, messages.STATUSES[grade.status]),
                    *(
                        None if value is None or value is False else float(value)
                        for value in points
                    ),
                    None if grade.computed_fraction is None else days_late,
                    None if grade.fraction is None else round_grade(grade.fraction, policy),
                    messages.GRADE_SOURCES.get(grade.source, grade.pending_reason),
                ]
            )
        path = self._chapter.export_directory / "grades.csv"
        return write_csv(path, rows, self._chapter.course.language, policy.decimal_mark)

    def _write_feedback_zips(self) -> None:
        archives: defaultdict[str, dict[str, bytes]] = defaultdict(dict)
        groups = defaultdict(list)
        for own in self._grades.enrolled:
            groups[own.submission and own.submission.attempt].append(own)
        for own in self._grades.enrolled:
            write_feedback(self._grades, own)
            if own.submission and own.submission.result:
                section = own.rows[-1][0] if own.rows else None
                files = self._build_feedback_files(own, groups[own.submission.attempt])
                archives[self._get_suffix(section)] |= files
        for suffix, files in sorted(archives.items()):
            content = io.BytesIO()
            with zipfile.ZipFile(content, "w") as archive:
                for name, page in files.items():  # ZipInfo's fixed date makes a repeat identical
                    archive.writestr(zipfile.ZipInfo(name), page, zipfile.ZIP_DEFLATED)
            path = self._chapter.export_directory / f"feedback{suffix}.zip"
            replace_file(path, content.getvalue())
            self._export.files[path] = ""

    def _build_feedback_files(
        self, own: StudentGrade, members: list[StudentGrade]
    ) -> dict[str, bytes]:
        feedback = create_feedback(self._grades, own)
        assert feedback and own.submission
        section, entry = own.rows[-1] if own.rows else (None, None)
        sender = own.submission.attempt.sender if own.submission.attempt else None
        lms = section.format if section else FORMATS[sender.lms if sender else "plain"]
        if sender and len(members) > 1:
            uploaders = [m for m in members if are_names_compatible(m.student.name, sender.name)]
            if not uploaders and sender.lms == lms.name:  # the LMS's group, which shares one file
                feedback.recipient = ", ".join(member.display_name for member in members)
                feedback.shows_grade = len({member.grade.fraction for member in members}) == 1
            elif own not in uploaders:
                sender = None
        files = lms.build_feedback_files(
            sender if sender and sender.lms == lms.name else None, entry, feedback
        )
        if files is None:
            return {
                f"{own.student.id}/{name}": page for name, page in feedback.render_pages().items()
            }
        if not files:
            self._notices[NO_FEEDBACK].append(own.student.id)
        return files
