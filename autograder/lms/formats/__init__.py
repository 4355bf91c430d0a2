"""One module for each LMS, behind the interface of `base.LmsFormat`."""

from pathlib import Path

from autograder.lms.formats.base import LmsFormat, Sender
from autograder.lms.formats.blackboard import Blackboard
from autograder.lms.formats.canvas import Canvas
from autograder.lms.formats.d2l import D2L
from autograder.lms.formats.moodle import Moodle
from autograder.lms.formats.plain import Plain
from autograder.lms.table import Row, Table, read_table, reject_merged_rows
from autograder.support.errors import UserError

# From the most distinctive names to the least.
FORMATS: dict[str, LmsFormat] = {
    lms.name: lms for lms in (Moodle(), Blackboard(), D2L(), Canvas(), Plain())
}


def parse_senders(paths: list[str], known_ids: set[str]) -> dict[str, Sender]:
    """Return the sender of each path in a download. `known_ids` are the roster's identifiers."""
    senders: dict[str, Sender] = {}
    for lms in FORMATS.values():
        if parsed := lms.parse_paths(paths, known_ids):
            consumed = {*parsed, *lms.list_index_files(paths)}
            senders, paths = senders | parsed, [path for path in paths if path not in consumed]
    return senders


def is_submission_path(path: str) -> bool:
    """Return whether an LMS named `path` as one student's."""
    return any(lms.parse_path(path) for lms in FORMATS.values())


def read_sheet(path: Path) -> tuple[LmsFormat, Table]:
    """Return a roster's format, and the columns of it that Neurona uses."""
    table = read_table(path, _score_header)
    for lms in FORMATS.values():
        if sheet := lms.select_columns(table):
            if not sheet.rows:
                raise UserError(f"{path.name} has a header, but no students under it.")
            reject_merged_rows(sheet, lms.list_text_columns(sheet))
            return lms, sheet
    raise UserError(
        f"{path.name} has no header that Neurona knows. It must be a CSV or xlsx file with a "
        "column such as Name, Email, Nombre or Correo."
    )


def _score_header(row: Row) -> int:
    return sum(lms.count_known_titles(row) for lms in FORMATS.values())
