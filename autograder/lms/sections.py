"""The LMS sheets that the instructor has supplied: one for each section of the class."""

from dataclasses import dataclass, field
from pathlib import Path

from autograder.course.layout import Chapter
from autograder.lms.formats import FORMATS
from autograder.lms.formats.base import Assignment, Entry, LmsFormat
from autograder.lms.names import are_names_compatible
from autograder.lms.roster import Roster
from autograder.lms.storage import get_lms_directory, load_json, save_json
from autograder.lms.table import Table

SECTIONS_FILE = "sections.json"


@dataclass(eq=False)
class Section:
    lms: str
    sheet: Table
    modified_at: float  # of the newest file in it
    student_ids: dict[str, str] = field(default_factory=dict)  # by the LMS's key

    @property
    def format(self) -> LmsFormat:
        return FORMATS[self.lms]

    def read_entries(self, assignment: Assignment) -> list[Entry]:
        return self.format.read_entries(self.sheet, assignment)

    def enroll_students(
        self, roster: Roster, assignment: Assignment, senders: dict[str, tuple[str, str]]
    ) -> None:
        """`senders` has the name and student id of those who have already submitted, by key."""
        entries = self.read_entries(assignment)
        known_ids = {
            entry.key: senders[entry.key][1]
            for entry in entries
            if entry.key in senders and are_names_compatible(senders[entry.key][0], entry.name)
        } | self.student_ids
        enrolled = roster.enroll_entries(entries, known_ids, self.sheet.name)
        self.student_ids = known_ids | {
            entry.key: student.id for entry, student in enrolled.items()
        }
        for student in enrolled.values():
            student.join_cohort(self.format.get_cohort(assignment.chapter))


class SectionStore:
    """A chapter's own sheets, and the course's sheets that cover every chapter."""

    def __init__(self, chapter: Chapter, column: str = "") -> None:
        self.assignment = Assignment(chapter.name, column)
        self._chapter_path = get_lms_directory(chapter) / SECTIONS_FILE
        self._course_path = chapter.course.root / "lms" / SECTIONS_FILE
        self._sections = _load_sections(self._chapter_path) + _load_sections(self._course_path)

    def list_sections(self) -> list[Section]:
        own = [section for section in self._sections if not section.format.has_term_wide_ids]
        return own or self._sections

    def merge_section(self, new: Section) -> tuple[Section, bool]:
        """Add `new`, or merge it into the sections that share a student with it.

        Return the stored section, and whether `new` is more recent than what was stored.
        """
        overlapping = [old for old in self._sections if self._are_same_section(old, new)]
        is_newer = all(new.modified_at > old.modified_at for old in overlapping)
        merged, *older = sorted([*overlapping, new], key=lambda s: s.modified_at, reverse=True)
        for old in older:
            self._append_missing_rows(merged, old)
        index = self._sections.index(overlapping[0]) if overlapping else len(self._sections)
        self._sections = [section for section in self._sections if section not in overlapping]
        self._sections.insert(index, merged)
        return merged, is_newer

    def _are_same_section(self, old: Section, new: Section) -> bool:
        old_ids, new_ids = (s.format.list_assignment_ids(s.sheet) for s in (old, new))
        if old.lms != new.lms or (old_ids and new_ids and old_ids.isdisjoint(new_ids)):
            return False
        stored = {entry.key: entry for entry in old.read_entries(self.assignment)}
        return any(
            entry.identifiers == other.identifiers or are_names_compatible(entry.name, other.name)
            for entry in new.read_entries(self.assignment)
            if (other := stored.get(entry.key))
        )

    def _append_missing_rows(self, merged: Section, old: Section) -> None:
        """A sheet can be filtered to one group, so a row that it lacks is not a dropout."""
        keys = {entry.key for entry in merged.read_entries(self.assignment)}
        line = max(merged.sheet.rows)
        for entry in old.read_entries(self.assignment):
            if entry.key not in keys:
                cells, line = dict(zip(old.sheet.header, entry.row, strict=True)), line + 1
                row = [cells.get(title, "") for title in merged.sheet.header]
                if set(merged.sheet.header[:1]) <= cells.keys():  # unless the language changed
                    merged.sheet.rows[line] = row
        merged.student_ids = old.student_ids | merged.student_ids

    def save(self) -> None:
        for path, is_term_wide in ((self._chapter_path, False), (self._course_path, True)):
            if sections := [
                s for s in self._sections if s.format.has_term_wide_ids == is_term_wide
            ]:
                save_json(path, sections=sections)


def _load_sections(path: Path) -> list[Section]:
    sections = []
    for fields in load_json(path).get("sections", []):
        sheet = Table(**fields.pop("sheet"))
        sheet.rows = {int(line): row for line, row in sheet.rows.items()}
        sections.append(Section(sheet=sheet, **fields))
    return sections
