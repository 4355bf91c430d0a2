"""What each export wrote for each student, to tell it from what was typed in the LMS."""

import hashlib
import html
from dataclasses import dataclass, field

from autograder.course.layout import Chapter
from autograder.lms.formats.base import Entry, parse_grade
from autograder.lms.names import slugify_name
from autograder.lms.storage import get_lms_directory, load_json, save_json

HISTORY_FILE = "uploads.json"
EXCUSED = "excused"


@dataclass
class UploadHistory:
    """Values are keyed by `<lms> <key>`, oldest first."""

    column: str = ""  # from `--column`
    grades: dict[str, list[str]] = field(default_factory=dict)
    comments: dict[str, list[str]] = field(default_factory=dict)

    @classmethod
    def load(cls, chapter: Chapter) -> UploadHistory:
        return cls(**load_json(get_lms_directory(chapter) / HISTORY_FILE))

    def save(self, chapter: Chapter) -> None:
        save_json(get_lms_directory(chapter) / HISTORY_FILE, **vars(self))

    def record_upload(self, lms: str, key: str, grade: str, comment: str) -> None:
        for history, value in (
            (self.grades, _normalize_grade(grade)),
            (self.comments, _hash_comment(comment)),
        ):
            if value and history.get(f"{lms} {key}", [""])[-1] != value:
                history.setdefault(f"{lms} {key}", []).append(value)

    def acknowledge_grade(self, lms: str, entry: Entry) -> None:
        """Forget the uploads before the one that the LMS shows: typing one again is a change."""
        grades = self.grades.get(f"{lms} {entry.key}", [])
        if (shown := _get_shown_grade(entry)) in grades:
            del grades[: grades.index(shown)]

    def has_typed_grade(self, lms: str, entry: Entry) -> bool:
        return _get_shown_grade(entry) not in ("", *self.grades.get(f"{lms} {entry.key}", []))

    def has_typed_comment(self, lms: str, entry: Entry) -> bool:
        ours = self.comments.get(f"{lms} {entry.key}", [])
        return bool(entry.comment) and _hash_comment(entry.comment) not in ours


def _get_shown_grade(entry: Entry) -> str:
    return EXCUSED if entry.is_excused else _normalize_grade(entry.grade)


def _normalize_grade(text: str) -> str:
    """An LMS shows two decimals, whatever was uploaded."""
    number = parse_grade(text)
    return text if number is None else f"{float(number) + 1e-9:.2f}"


def _hash_comment(text: str) -> str:
    """Ignore the escaping and the line breaks, which the LMS changes."""
    slug = slugify_name(html.unescape(text))
    return hashlib.sha256(slug.encode()).hexdigest()[:16] if text else ""
