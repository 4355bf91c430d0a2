"""The interface of an LMS: parse a download's paths, read its sheet, write its uploads."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from fractions import Fraction
from typing import Literal, NamedTuple, Protocol

from autograder.lms.table import Row, Table, find_columns

type State = Literal["", "submitted", "draft", "reopened"]


class Sender(NamedTuple):
    """What a file's path in a download says about it."""

    lms: str
    key: str  # the LMS's id of a student or a group; for a plain file, its path
    name: str
    file: str  # the path inside the submission
    prefix: str = ""  # the start of the name that the LMS gave it
    time: str = ""  # ISO 8601, on the LMS's clock
    is_late: bool = False
    attachment: int = 0


class Assignment(NamedTuple):
    chapter: str
    column: str = ""  # the title that the instructor chose, in a sheet of several assignments


@dataclass(eq=False)
class Entry:
    """One student's row in a sheet."""

    line: int
    key: str  # as in `Sender`; empty in a plain class list
    name: str
    identifiers: dict[str, list[str]]  # one value of each kind
    group: str = ""
    submitted_at: datetime | None = None
    state: State = ""
    due: datetime | None = None  # the class's
    extension: datetime | None = None
    grade: str = ""
    max_grade: Fraction | None = None
    comment: str = ""
    is_excused: bool = False
    read_only_reason: str = ""  # why the LMS would skip an uploaded grade
    row: Row = field(default_factory=list)


class Upload(NamedTuple):
    entry: Entry
    grade: Decimal | None  # None leaves the LMS's grade as it is
    comment: str | None  # likewise
    is_excused: bool = False


class Feedback(Protocol):
    """One student's feedback, in each file type that an LMS may need."""

    def render_pages(self) -> dict[str, bytes]: ...
    def render_as(self, suffix: str) -> bytes | None: ...


class LmsFormat:
    name: str
    titles: dict[str, str] = {}  # a regular expression for each column's normalised title
    has_term_wide_ids = False  # whether `Sender.key` identifies a student across chapters
    has_sheet_times = False
    allows_extra_credit = True
    upload_instructions = ""

    def parse_name(self, name: str, is_directory: bool) -> Sender | None:
        """Parse one component of a path."""
        return None

    def parse_path(
        self, path: str, parse_name: Callable[[str, bool], Sender | None] | None = None
    ) -> Sender | None:
        """Skip any directories above the LMS's own names, which zipping again adds."""
        parts = path.split("/")
        for index, part in enumerate(parts):
            is_directory = index < len(parts) - 1 and not part.lower().endswith(".zip")
            if sender := (parse_name or self.parse_name)(part, is_directory):
                file = "/".join(filter(None, [sender.file, *parts[index + 1 :]]))
                return sender._replace(file=file or part)
        return None

    def parse_paths(self, paths: list[str], known_ids: set[str]) -> dict[str, Sender]:
        return {path: sender for path in paths if (sender := self.parse_path(path))}

    def list_index_files(self, paths: list[str]) -> list[str]:
        """Return the files that the LMS itself adds to a download."""
        return []

    def split_attempts(self, senders: dict[str, Sender]) -> list[dict[str, Sender]]:
        """Split the files that share an account and a time into attempts."""
        return [senders]

    def get_cohort(self, chapter: str) -> str:
        """Return the scope in which two of this LMS's accounts are two people."""
        return self.name if self.has_term_wide_ids else f"{self.name} {chapter}"

    def is_test_account(self, name: str) -> bool:
        return False

    def list_test_account_keys(self, sheet: Table) -> set[str]:
        return set()

    def may_be_group(self, sender: Sender, student_name: str) -> bool:
        """Return whether a file that carries this student's id may be a whole group's."""
        return False

    def count_known_titles(self, header: Row) -> int:
        return len(find_columns(header, self.titles))

    def select_columns(self, table: Table) -> Table | None:
        """Return the columns that are worth storing, or None if `table` is not this LMS's."""
        return None

    def list_text_columns(self, sheet: Table) -> set[int]:
        """Return the indexes of the columns in which line breaks are normal."""
        return set()

    def list_assignment_ids(self, sheet: Table) -> set[str]:
        return set()

    def read_entries(self, sheet: Table, assignment: Assignment) -> list[Entry]:
        return []

    def build_uploads(
        self, sheet: Table, assignment: Assignment, uploads: list[Upload], scale: float
    ) -> tuple[dict[str, list[Row]], list[str]]:
        """Return the rows of each file by the suffix of its name, and any warnings."""
        return {}, []

    def build_feedback_files(
        self, sender: Sender | None, entry: Entry | None, feedback: Feedback
    ) -> dict[str, bytes] | None:
        """Return files by their name in the feedback zip, or None if the LMS takes none.

        `sender` is the student's or their group's account, if the attempt came from one.
        """
        return None


def parse_grade(text: str) -> Fraction | None:
    """Parse a number with either decimal mark; return None for anything else."""
    number = re.fullmatch(r"-?\d+([.,]\d+)?", text)
    return Fraction(text.replace(",", ".")) if number else None


def format_grade(grade: Decimal, example: str) -> str:
    """Use the decimal mark of `example`, a number from the same sheet."""
    return f"{grade:f}".replace(".", "," if "," in example else ".")
