"""Moodle: `<name>_<id>_assignsubmission_file/<file>`, and the offline grading worksheet."""

import html
import re
from collections import defaultdict
from datetime import datetime

from autograder.lms.dates import parse_lms_time
from autograder.lms.formats.base import (
    Assignment,
    Entry,
    Feedback,
    LmsFormat,
    Sender,
    State,
    Upload,
    format_grade,
    parse_grade,
)
from autograder.lms.formats.plain import PERSON_TITLES, read_person
from autograder.lms.names import normalize_words, slugify_name
from autograder.lms.table import Row, Table, find_columns, get_cells
from autograder.support.errors import UserError

NAME = re.compile(r"(?P<name>.*?)(_(?P<key>\d+))?_assignsubmission_(file|onlinetext)_?(?P<file>.*)")
ANONYMOUS_NAMES = ("participant", "participante")
STATES: dict[State, str] = {
    "draft": r"\b(draft|borrador)\b",
    "reopened": r"\b(reopened|re ?abiert[oa])\b",
    "submitted": r"^(submitted for grading|enviado para calificar)",
}
ONLINE_TEXT = {"online_text": "online text|texto en linea"}


class Moodle(LmsFormat):
    name = "moodle"
    titles = PERSON_TITLES | {
        "participant": "identifier|identificador",
        "status": "status|estado|estatus",
        "grade": "grade|calificacion",
        "max_grade": "maximum grade|calificacion maxima",
        "scale": "scale|escala",
        "is_editable": "grade can be changed|(la )?calificacion (se )?puede .*",
        "due": "due date|fecha (limite )?de entrega( esperada)?",
        "time": "last modified submission|ultima modificacion (?!.*calific).+",
        "graded_at": "last modified grade|ultima modificacion .*calific.*",
        "comment": "feedback comments|comentarios de retroalimentacion",
    }
    has_sheet_times = True
    allows_extra_credit = False  # the import skips a grade above the maximum
    upload_instructions = (
        'In Moodle, the assignment\'s "Feedback types" must include "Offline grading worksheet", '
        '"Feedback comments" and "Feedback files". Upload the worksheet first, then the zip. If '
        'it has been graded before, tick "Allow updating records that have been modified more '
        'recently in Moodle than in the spreadsheet", or those rows are skipped; give a fresh '
        "worksheet as --roster before you export, so that what you typed in Moodle is kept."
    )

    def parse_name(self, name: str, is_directory: bool) -> Sender | None:
        if not (match := NAME.fullmatch(name)):
            return None
        sender_name = match["name"].replace("_", " ")
        # The default group has no id, and so no way to receive feedback.
        prefix = _format_prefix(sender_name, match["key"]) if match["key"] else ""
        sender_name = "" if normalize_words(sender_name) in ANONYMOUS_NAMES else sender_name
        return Sender(self.name, match["key"] or "0", sender_name, match["file"], prefix)

    def select_columns(self, table: Table) -> Table | None:
        columns = find_columns(table.header, self.titles)
        if not {"participant", "grade"} <= columns.keys():
            if _has_worksheet_structure(table):
                raise UserError(
                    f"{table.name} is a Moodle worksheet in a language that Neurona cannot read "
                    f"(its first column is {table.header[0]!r}). Set your language in Moodle to "
                    "English or Spanish, download it again, and keep that language for the upload."
                )
            return None
        online_text = find_columns(table.header, ONLINE_TEXT).values()
        return table.select_columns([i for i in range(len(table.header)) if i not in online_text])

    def list_text_columns(self, sheet: Table) -> set[int]:
        columns = find_columns(sheet.header, self.titles)
        identifiers = (row[columns["participant"]] for row in sheet.rows.values())
        row_start = re.compile(
            rf"\n\"?{re.escape(next(identifiers).rstrip('0123456789'))}\d+\"?[,;\t]"
        )
        return {
            index
            for index in range(len(sheet.header))
            if index == columns.get("comment") or index not in columns.values()
            if not any(row_start.search(row[index]) for row in sheet.rows.values())
        }

    def read_entries(self, sheet: Table, assignment: Assignment) -> list[Entry]:
        columns, entries = find_columns(sheet.header, self.titles), []
        for line, row in sheet.rows.items():
            cells = defaultdict(str, get_cells(row, columns))
            if key := re.search(r"\d+$", cells["participant"]):
                entries.append(_read_entry(read_person(sheet, line, key[0], cells), cells, sheet))
        # The column appears when someone has an override. The earliest date is the class's.
        class_due = min((entry.due for entry in entries if entry.due), default=None)
        for entry in entries:
            override = entry.due if entry.due != class_due else None
            entry.due, entry.extension = class_due, entry.extension or override
        return entries

    def build_uploads(
        self, sheet: Table, assignment: Assignment, uploads: list[Upload], scale: float
    ) -> tuple[dict[str, list[Row]], list[str]]:
        """A blank grade changes nothing, but the import stores any comment that differs.

        The export has stripped a comment's HTML, so a row with a typed comment goes in a file
        that has no comments column.
        """
        columns = find_columns(sheet.header, self.titles)
        comment_index, commented, uncommented = columns.get("comment"), [], []
        for entry, grade, comment, _ in uploads:
            row = list(entry.row)
            example = row[columns["max_grade"]] if "max_grade" in columns else ""
            row[columns["grade"]] = "" if grade is None else format_grade(grade, example)
            if comment_index is not None and comment is not None:
                row[comment_index] = html.escape(comment, quote=False)
                is_new_comment = comment != html.unescape(entry.comment)
                commented += [row] * (grade is not None or is_new_comment)
            elif grade is not None:
                uncommented.append(row)
        if comment_index is None or not uncommented:
            return {"": [sheet.header, *commented, *uncommented]}, []

        def drop_comments(rows: list[Row]) -> list[Row]:
            return [row[:comment_index] + row[comment_index + 1 :] for row in [sheet.header, *rows]]

        if not any(
            upload.comment or upload.entry.comment
            for upload in uploads
            if upload.comment is not None
        ):
            return {"": drop_comments(sorted(commented + uncommented))}, []
        return {"": [sheet.header, *commented], "-grades-only": drop_comments(uncommented)}, []

    def build_feedback_files(
        self, sender: Sender | None, entry: Entry | None, feedback: Feedback
    ) -> dict[str, bytes]:
        """Under a group's id the import gives the file to every member, and takes no other id."""
        prefix = sender.prefix if sender else ""
        if entry and not sender and not entry.group:
            prefix = _format_prefix(slugify_name(entry.name), entry.key)
        return {prefix + name: page for name, page in feedback.render_pages().items() if prefix}


def _format_prefix(name: str, key: str) -> str:
    return f"{name}_{key}_assignsubmission_file_"


def _has_worksheet_structure(table: Table) -> bool:
    """Look for one numbered word in the first column, and a constant maximum or dates."""
    rows = list(table.rows.values())
    words = {re.sub(r"\d+$", "#", row[0].strip()) for row in rows}
    if len(words) != 1 or not re.fullmatch(r"\D{2,}#", words.pop()):
        return False
    return any(
        (len(set(column)) == 1 and re.fullmatch(r"\d+[.,]\d\d", column[0]))
        or any(re.search(r"\d{4}\D.*\d:\d\d", cell[:100]) for cell in column)
        for column in zip(*rows, strict=True)
    )


def _read_entry(entry: Entry, cells: defaultdict[str, str], sheet: Table) -> Entry:
    def parse_time(text: str) -> datetime | None:
        try:
            return None if text in ("", "-") else parse_lms_time(text)
        except ValueError as error:
            raise UserError(
                f"{sheet.name}, line {entry.line}: the time {text!r} is unclear ({error}). "
                "Download the worksheet again, or write it as 2027-03-15 23:59."
            ) from error

    entry.submitted_at, entry.due = parse_time(cells["time"]), parse_time(cells["due"])
    # The parts of a status are joined by " - ", and only an extension has a year.
    for part in cells["status"].split(" - "):
        if re.search(r"\b\d{4}\b", part):
            entry.extension = parse_time(re.sub(r"^\D*?(:|hasta|until):?\s*", "", part).strip(" -"))
    status = normalize_words(cells["status"])
    entry.state = next((state for state, words in STATES.items() if re.search(words, status)), "")
    entry.grade, entry.comment = cells["grade"].strip("-"), cells["comment"]
    entry.max_grade = parse_grade(cells["max_grade"]) or None
    if cells["scale"] or (cells["max_grade"] and not entry.max_grade):
        entry.read_only_reason = "the assignment's grade type is not Point with a maximum"
    elif normalize_words(cells["is_editable"]) == "no":
        entry.read_only_reason = "the grade is locked or overridden in Moodle's gradebook"
    return entry
