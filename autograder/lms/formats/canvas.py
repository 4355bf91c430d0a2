"""Canvas: `<name>[_LATE]_<user id>_<attachment id>_<file>`, and the gradebook's export."""

import re
from collections import defaultdict
from functools import partial
from pathlib import PurePosixPath

from autograder.lms.formats.base import (
    Assignment,
    Entry,
    Feedback,
    LmsFormat,
    Sender,
    Upload,
    format_grade,
    parse_grade,
)
from autograder.lms.formats.plain import PERSON_TITLES, read_person
from autograder.lms.names import (
    are_names_compatible,
    list_name_slugs,
    normalize_words,
    slugify_name,
)
from autograder.lms.table import Row, Table, find_columns, get_cells, parse_id
from autograder.support.errors import UserError

FILE = r"(?:(?P<attachment>\d+)_(?P<file>.+)|(?:text|link)\.html)"
AFTER_NAME = re.compile(rf"(?P<late>LATE_|late_)?(?P<key>\d+)_{FILE}")
ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<key>anon_\w{{5}})_{FILE}")
DUPLICATE_SUFFIX = re.compile(r"-(\d+|[0-9a-f-]{36})(?=\.\w+$)")
TEST_STUDENT_SLUGS = list_name_slugs("Test Student") | list_name_slugs("Estudiante de prueba")
# In the order in which the import needs them.
IDENTITY_TITLES = (
    *("student", "lastname", "firstname", "id", "sis user id", "sis login id"),
    *("integration id", "root account", "section"),
)


class Canvas(LmsFormat):
    name = "canvas"
    titles = PERSON_TITLES | {"id": "id", "section": "section"}
    has_term_wide_ids = True
    upload_instructions = (
        'In Canvas, use the gradebook\'s "Import", and the assignment\'s "Re-Upload Submissions". '
        "If you have typed grades for this assignment since you exported the gradebook, give a "
        "fresh export as --roster first, and they will be kept."
    )

    def parse_name(self, name: str, is_directory: bool) -> Sender | None:
        return _parse_file_name(set(), name, is_directory)

    def parse_paths(self, paths: list[str], known_ids: set[str]) -> dict[str, Sender]:
        parse_name = partial(_parse_file_name, known_ids)
        senders = {path: s for path in paths if (s := self.parse_path(path, parse_name))}
        # A few people name their own files like ana_2027_03_tarea.ipynb.
        return senders if 2 * len(senders) > len(paths) else {}

    def split_attempts(self, senders: dict[str, Sender]) -> list[dict[str, Sender]]:
        """A file whose name repeats starts another attempt."""
        attempts: list[dict[str, Sender]] = [{}]
        names: set[str] = set()
        for path, sender in senders.items():
            name = DUPLICATE_SUFFIX.sub("", sender.file)
            if name in names:
                attempts, names = [*attempts, {}], set()
            names.add(name)
            # The notebook imports a module by the name that it had before Canvas numbered it.
            attempts[-1][path] = sender._replace(file=name) if name.endswith(".py") else sender
        return attempts

    def is_test_account(self, name: str) -> bool:
        return slugify_name(name) in TEST_STUDENT_SLUGS

    def list_test_account_keys(self, sheet: Table) -> set[str]:
        """Its name is translated, and its login is always a hash."""
        columns = find_columns(sheet.header, self.titles)
        rows = (defaultdict(str, get_cells(row, columns)) for row in sheet.rows.values())
        return {
            parse_id(cells["id"], sheet)
            for cells in rows
            if re.fullmatch("[0-9a-f]{40}", cells["username"])
            or self.is_test_account(cells["name"] or cells["first_name"] + cells["last_name"])
        }

    def may_be_group(self, sender: Sender, student_name: str) -> bool:
        return not are_names_compatible(student_name, sender.name)

    def select_columns(self, table: Table) -> Table | None:
        titles = set(map(normalize_words, table.header))
        is_gradebook = {"id", "section"} <= titles and titles & {"student", "lastname"}
        has_emails = "email" in find_columns(table.header, self.titles)
        return table if is_gradebook and ("sis login id" in titles or not has_emails) else None

    def list_assignment_ids(self, sheet: Table) -> set[str]:
        return {sheet.header[index].rpartition("(")[2] for index in _list_assignments(sheet)}

    def read_entries(self, sheet: Table, assignment: Assignment) -> list[Entry]:
        columns, entries = find_columns(sheet.header, self.titles), []
        matches, test_keys = (
            _match_assignment(sheet, assignment),
            self.list_test_account_keys(sheet),
        )
        column = matches[0] if len(matches) == 1 else None
        max_grade = parse_grade(_get_points_possible(sheet, column))
        for line, row in sheet.rows.items():
            cells = defaultdict(str, get_cells(row, columns))
            key = parse_id(cells["id"], sheet)
            entry = read_person(sheet, line, key, cells)
            if key.isdecimal() and key not in test_keys:
                grade = "" if column is None else row[column].strip()
                entry.identifiers[self.name], entry.max_grade = [key], max_grade or None
                entry.is_excused = grade.upper() in ("EX", "EXCUSED")
                entry.grade = "" if entry.is_excused or grade.upper() in ("-", "N/A") else grade
                if grade.upper() == "N/A" or max_grade == 0:
                    entry.read_only_reason = "the assignment has no points for them in Canvas"
                entries.append(entry)
        return entries

    def build_uploads(
        self, sheet: Table, assignment: Assignment, uploads: list[Upload], scale: float
    ) -> tuple[dict[str, list[Row]], list[str]]:
        """Write one assignment's column, and no blank cell: the import reads that as a change."""
        matches, warnings = _match_assignment(sheet, assignment), []
        choices = ", ".join(map(repr, _list_assignments(sheet).values()))
        if len(matches) > 1 or (assignment.column and not matches):
            raise UserError(
                f"Say which of Canvas's assignments is {assignment.chapter}, with --column: "
                f"{choices}."
            )
        if choices and not matches:
            warnings.append(
                f"no assignment in {sheet.name} has this chapter's name, so Canvas will ask which "
                f"it is. To fill in one of these instead, use --column: {choices}"
            )
        titles = [normalize_words(title) for title in sheet.header]
        indexes = [titles.index(title) for title in IDENTITY_TITLES if title in titles]
        max_grade = _get_points_possible(sheet, matches[0]) if matches else f"{scale:g}"
        title = sheet.header[matches[0]] if matches else assignment.chapter
        rows = [[*(sheet.header[index] for index in indexes), title]]
        if max_grade:
            rows.append(["    Points Possible", *[""] * (len(indexes) - 1), max_grade])
        for entry, grade, _, is_excused in uploads:
            identity = [entry.key if titles[i] == "id" else entry.row[i] for i in indexes]
            if is_excused or grade is not None:
                rows.append([*identity, "EX" if grade is None else format_grade(grade, max_grade)])
        return {"": rows}, warnings

    def build_feedback_files(
        self, sender: Sender | None, entry: Entry | None, feedback: Feedback
    ) -> dict[str, bytes]:
        """Canvas gives the file the attachment's name, and shows it to the whole group."""
        if not (sender and sender.attachment):
            return {}
        suffix = PurePosixPath(sender.file.partition("/")[0]).suffix.lower()
        content = feedback.render_as(suffix)
        return {f"{sender.prefix}feedback{suffix}": content} if content else {}


def _parse_file_name(known_ids: set[str], file_name: str, is_directory: bool) -> Sender | None:
    """A group's name may end in `_1`, so the roster's ids decide where the name ends."""
    readings = [("", ANONYMOUS.fullmatch(file_name))] + [
        (file_name[: underscore.start()], AFTER_NAME.fullmatch(file_name, underscore.end()))
        for underscore in re.finditer("_", file_name)
    ]
    matches = [(name, m) for name, m in readings if m and not re.search(r"[\sA-Z]", name)]
    known = [(name, match) for name, match in matches if match["key"] in known_ids]
    simple = [(name, match) for name, match in matches if "_" not in name]
    if is_directory or not (known or simple):
        return None
    name, match = (known or simple)[0]
    file = match["file"] or ""
    prefix = file_name.removesuffix(file) if file else ""
    is_late, attachment = bool(match["late"]), int(match["attachment"] or 0)
    return Sender(Canvas.name, match["key"], name, file, prefix, "", is_late, attachment)


def _list_assignments(sheet: Table) -> dict[int, str]:
    """Return each assignment's title, by the index of its column."""
    matches = (re.fullmatch(r"(.*) \(\d+\)", title.strip()) for title in sheet.header)
    return {index: match[1] for index, match in enumerate(matches) if match}


def _match_assignment(sheet: Table, assignment: Assignment) -> list[int]:
    titles = {index: normalize_words(title) for index, title in _list_assignments(sheet).items()}
    if column := normalize_words(assignment.column):
        return [i for i in titles if column in (titles[i], normalize_words(sheet.header[i]))]
    name = normalize_words(assignment.chapter)
    word = normalize_words(assignment.chapter.partition("-")[2]) or name
    exact = [index for index, title in titles.items() if title in (name, word)]
    return exact or [index for index, title in titles.items() if re.search(rf"\b{word}", title)]


def _get_points_possible(sheet: Table, column: int | None) -> str:
    for row in list(sheet.rows.values())[:5]:
        if column is not None and "points possible" in map(normalize_words, row):
            return row[column].strip()
    return ""
