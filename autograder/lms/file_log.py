"""Write what became of every collected file, and who should submit again."""

from typing import Any

from autograder.lms import messages
from autograder.lms.attempts import Attempt, AttemptStore
from autograder.lms.formats.plain import AUXILIARY_SUFFIXES
from autograder.lms.spreadsheet import write_csv
from neurona.i18n import Text


def write_file_log(store: AttemptStore, decimal_mark: str) -> None:
    directory, language = store.chapter.export_directory, store.chapter.course.language
    placed_numbers = set(store.placed.values())
    header = [messages.SENDER, messages.STUDENT]
    rows: list[list[Any]] = [
        [messages.FILE, *header, messages.TIME, messages.STATUS, messages.REASON]
    ]
    for attempt in store.attempts:
        for path in attempt.files:
            status = _describe_file(attempt, path, attempt.number in placed_numbers)
            rows.append([path, attempt.label, " ".join(attempt.student_ids), attempt.time, *status])
    write_csv(directory / "files.csv", rows, language, decimal_mark)
    rows = [[*header, messages.REASON]] + [
        [attempt.label, " ".join(attempt.student_ids), attempt.unreadable_reason]
        for attempt in store.list_resubmission_requests()
    ]
    write_csv(directory / "resubmit.csv", rows, language, decimal_mark)


def _describe_file(attempt: Attempt, path: str, is_placed: bool) -> tuple[Text, Text | None]:
    """Return its status, and the reason for it."""
    if attempt.is_dismissed:
        return messages.NOT_GRADED, messages.DISMISSED
    if attempt.is_readable and attempt.files[path] and path.lower().endswith(AUXILIARY_SUFFIXES):
        return messages.AUXILIARY, None
    if attempt.files[path] or not attempt.student_ids:
        return messages.NOT_GRADED, attempt.files[path] or attempt.ambiguity
    status = messages.STATUSES["graded"] if is_placed else messages.SUPERSEDED
    return status, attempt.ambiguity or (messages.DRAFT if attempt.is_draft else None)
