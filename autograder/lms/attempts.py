"""Every attempt that was collected for a chapter, stored in `lms/<chapter>/`."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from autograder.course.layout import Chapter
from autograder.grading.messages import NOTHING
from autograder.lms.formats import FORMATS
from autograder.lms.formats.base import Sender
from autograder.lms.names import slugify_name
from autograder.lms.storage import get_lms_directory, load_json, save_json
from neurona.i18n import Text

INDEX_FILE = "attempts.json"

type Account = tuple[str, str, str]


def get_account(sender: Sender) -> Account:
    """An id that holds for one assignment can be another section's too, so the name is part."""
    is_unique = FORMATS[sender.lms].has_term_wide_ids
    return sender.lms, sender.key, "" if is_unique else slugify_name(sender.name)


@dataclass(eq=False)
class Attempt:
    """The files of one sender at one time."""

    sender: Sender
    label: str  # its name under `senders` in term.toml
    digest: str  # of the files' names and bytes
    content_digest: str  # of the cells and the auxiliary files alone
    files: dict[str, Text | None]  # by path in the download: why it is no notebook to grade
    answer_count: int | None  # None if no file is such a notebook
    typed_name: str = ""
    typed_email: str = ""
    number: int = 0
    time: str = ""  # ISO 8601, on the LMS's clock
    last_seen_time: str = ""  # the latest that a sheet gave for these same files
    downloaded_at: float = 0
    is_draft: bool = False
    student_ids: list[str] = field(default_factory=list)  # several for a group
    ambiguity: Text | None = None  # why it has no student, or may have more
    is_dismissed: bool = False  # it is known to be no student's

    @property
    def is_readable(self) -> bool:
        return self.answer_count is not None

    @property
    def unreadable_reason(self) -> Text:
        return next(filter(None, self.files.values()), NOTHING)


class AttemptStore:
    def __init__(self, chapter: Chapter) -> None:
        self.chapter, self.directory = chapter, get_lms_directory(chapter)
        stored = load_json(self.directory / INDEX_FILE)
        self.attempts = [_parse_attempt(fields) for fields in stored.get("attempts", [])]
        # The number of the attempt in each student's submitted/ directory; 0 while it is copied.
        self.placed: dict[str, int] = stored.get("placed", {})

    def get_files_directory(self, attempt: Attempt) -> Path:
        return self.directory / "attempts" / str(attempt.number)

    def get_result_directory(self, attempt: Attempt) -> Path:
        """It exists only where the best attempt counts."""
        return self.directory / "results" / attempt.content_digest[:32]

    def save(self) -> None:
        save_json(self.directory / INDEX_FILE, attempts=self.attempts, placed=self.placed)

    def group_by_student(self) -> dict[str, list[Attempt]]:
        groups = defaultdict(list)
        for attempt in self.attempts:
            for student_id in attempt.student_ids:
                groups[student_id].append(attempt)
        return dict(groups)

    def group_by_account(self) -> defaultdict[Account, list[Attempt]]:
        groups = defaultdict(list)
        for attempt in self.attempts:
            groups[get_account(attempt.sender)].append(attempt)
        return groups

    def list_unresolved_attempts(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt.ambiguity and attempt.is_readable]

    def list_resubmission_requests(self) -> list[Attempt]:
        """Return each sender's last attempt, where it cannot be read."""
        last = [
            max(reversed(attempts), key=lambda attempt: attempt.time or "~")
            for attempts in self.group_by_student().values()
        ]
        last += [a for a in self.attempts if not a.student_ids and not a.is_dismissed]
        return [attempt for attempt in dict.fromkeys(last) if not attempt.is_readable]


def _parse_attempt(fields: dict[str, object]) -> Attempt:
    attempt = Attempt(**fields)  # type: ignore[arg-type]
    attempt.sender = Sender(*attempt.sender)
    attempt.files = {path: reason and Text(reason) for path, reason in attempt.files.items()}
    attempt.ambiguity = attempt.ambiguity and Text(attempt.ambiguity)
    return attempt
