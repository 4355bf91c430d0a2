"""Files with no LMS's names, and a class list in any spreadsheet."""

import posixpath
import re
from collections import defaultdict

from autograder.lms.formats.base import Assignment, Entry, LmsFormat, Sender
from autograder.lms.names import normalize_words
from autograder.lms.table import Row, Table, find_columns, get_cells, parse_id
from autograder.support.errors import UserError

PERSON_TITLES = {
    "name": "student|(full |student )?name|nombre completo|nombres? y apellidos?"
    "|apellidos? y nombres?|alumn[oa]( a)?|estudiante|nombre del (alumno|estudiante)",
    "first_name": "(student )?(first|given|fore) ?names?( s)?|(primer )?nombres?( s)?",
    "middle_name": "middle ?name|segundo nombre",
    "last_name": "(student )?((last|family) ?names?|(first )?surnames?)( s)?|last|apellidos?( s)?"
    "|(apellido|ap|ape|a) ?paterno|paterno|(primer|1er|1) apellido|apellido ?1"
    "|apellidos? del (alumno|estudiante)",
    "second_last_name": "(apellido|ap|ape|a) ?materno|materno|(segundo|2do|2o?) apellido"
    "|apellido ?2|second (surname|last name)",
    "email": "e ?mail( address)?|(direccion (de )?)?(correo|e ?mail)( electronico| institucional)?",
    "username": "user ?name|(nombre de )?usuario|sis login id|login( id)?",
    "group": "(group|team)( name)?|grupo|equipo",
}
NAME_PARTS = ("first_name", "middle_name", "last_name", "second_last_name")
SUMMARY = r"(total(es|s)?|promedio|media|average|mean)( (de )?(\d+|alumnos|estudiantes|students))*"
AUXILIARY_SUFFIXES = (".py", ".csv", ".tsv", ".txt", ".json", ".npy", ".npz", ".xlsx")


class Plain(LmsFormat):
    name = "plain"
    titles = PERSON_TITLES | {
        "id": "id|sis user id|student id|id number|numero de id|org ?defined ?id|codigo"
        "|codigo de (alumno|estudiante)",
        "canvas": "canvas user id",  # in Canvas's export of a group set
    }

    def parse_paths(self, paths: list[str], known_ids: set[str]) -> dict[str, Sender]:
        """Each file is a sender of its own, except a notebook's modules and data."""
        notebooks = defaultdict(list)
        for path in paths:
            if path.lower().endswith(".ipynb"):
                notebooks[posixpath.dirname(path)].append(path)
        senders = {}
        for path in paths:
            directory = posixpath.dirname(path)
            while directory and directory not in notebooks:
                directory = posixpath.dirname(directory)
            owners = notebooks.get(directory, [])
            if len(owners) == 1 and path.lower().endswith(AUXILIARY_SUFFIXES):
                senders[path] = Sender(
                    self.name, owners[0], "", posixpath.relpath(path, directory or ".")
                )
            else:
                senders[path] = Sender(self.name, path, "", posixpath.basename(path))
        return senders

    def select_columns(self, table: Table) -> Table | None:
        columns = find_columns(table.header, self.titles)
        return table if columns.keys() - {"id", "group"} else None

    def list_text_columns(self, sheet: Table) -> set[int]:
        # Notes may span lines; the rows that a stray quote swallows also hold e-mails.
        known = set(find_columns(sheet.header, self.titles).values())
        return {
            index
            for index in range(len(sheet.header))
            if index not in known
            if not any(_holds_rows(row[index], sheet.header) for row in sheet.rows.values())
        }

    def read_entries(self, sheet: Table, assignment: Assignment) -> list[Entry]:
        columns, entries = find_columns(sheet.header, self.titles), []
        for line, row in sheet.rows.items():
            cells = defaultdict(str, get_cells(row, columns))
            entry = read_person(sheet, line, "", cells)
            if "username" not in entry.identifiers and cells["id"]:
                entry.identifiers["username"] = [parse_id(cells["id"], sheet).lower()]
            if cells["canvas"]:
                entry.identifiers["canvas"] = [parse_id(cells["canvas"], sheet)]
            is_summary = not cells["email"] and re.fullmatch(SUMMARY, normalize_words(entry.name))
            if (entry.name or cells["email"] or cells["username"]) and not is_summary:
                entries.append(entry)
        return entries


def _holds_rows(cell: str, header: Row) -> bool:
    lines = cell.splitlines()[1:]
    return any(max(map(line.count, ",;\t|")) >= len(header) - 1 for line in lines)


def read_person(sheet: Table, line: int, key: str, cells: defaultdict[str, str]) -> Entry:
    """Return an entry with the cells of `PERSON_TITLES` filled in."""
    email, username = cells["email"].lower().removeprefix("mailto:"), cells["username"].lower()
    if email and not re.fullmatch(r"[^@\s]+@[^@\s]+", email):
        raise UserError(f"{sheet.name}, line {line}: {email!r} is not an e-mail address.")
    values = {"email": email or (username if "@" in username else ""), "username": username}
    identifiers = {kind: [value] for kind, value in values.items() if value}
    return Entry(line, key, _join_name(cells), identifiers, cells["group"], row=sheet.rows[line])


def _join_name(cells: defaultdict[str, str]) -> str:
    name, parts = cells["name"], [cells[part] for part in NAME_PARTS]
    words, surname = normalize_words(name).split(), normalize_words(cells["last_name"]).split()
    if not name or not set(surname) < set(words):  # beside "Surname", "Name" is the given name
        name = " ".join(filter(None, [parts[0] or name, *parts[1:]]))
    last_name, comma, first_name = name.partition(",")
    return f"{first_name.strip()} {last_name}".strip() if comma else name
