"""The course's students. Each has one id, and every identifier that they have ever had."""

import difflib
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

from nbgrader import api
from sqlalchemy import insert, select, update

from autograder.course.layout import Course
from autograder.lms.formats.base import Entry
from autograder.lms.names import (
    are_names_compatible,
    list_name_slugs,
    normalize_words,
    slugify_name,
)
from autograder.lms.storage import load_json, save_json
from autograder.support.errors import UserError

NBGRADER_COHORT = "nbgrader"

type Identifiers = dict[str, list[str]]  # by kind: email, username, or an LMS's name


@dataclass(eq=False)
class Student:
    id: str
    name: str = ""
    identifiers: Identifiers = field(default_factory=dict)  # the current value is the last
    is_listed: bool = False  # on a roster, and not known only from a submission
    group: str = ""
    cohorts: list[str] = field(default_factory=list)  # two members of one are different people

    @property
    def email(self) -> str:
        return self.identifiers.get("email", [""])[-1]

    @property
    def is_from_nbgrader(self) -> bool:
        return NBGRADER_COHORT in self.cohorts

    def contradicts(self, identifiers: Identifiers) -> bool:
        shared_kinds = identifiers.keys() & self.identifiers.keys()
        return any(set(self.identifiers[k]).isdisjoint(identifiers[k]) for k in shared_kinds)

    def join_cohort(self, cohort: str) -> None:
        if cohort not in self.cohorts:
            self.cohorts.append(cohort)


def build_identifiers(**values: str) -> Identifiers:
    return {kind: [value] for kind, value in values.items() if value}


class Roster:
    """The students of `lms/roster.json`, and those whom only nbgrader's gradebook has."""

    def __init__(
        self, course: Course, gradebook: api.Gradebook, students: list[Student] | None = None
    ) -> None:
        """`students` replaces the content of `lms/roster.json`."""
        self._path, self._db = course.root / "lms" / "roster.json", gradebook.db
        self._rows = self._load_rows()
        self._index: defaultdict[tuple[str, str], dict[Student, None]] = defaultdict(dict)
        self.students: dict[str, Student] = {}
        if students is None:
            students = [Student(**fields) for fields in load_json(self._path).get("students", [])]
        for student in students:
            self._register(student)
        for row in self._rows.values():
            if row.id not in self.students:
                name = " ".join(filter(None, [row.first_name, row.last_name]))
                email, lms_id = (row.email or "").lower(), row.lms_user_id or ""
                identifiers = build_identifiers(email=email, canvas=lms_id, blackboard=lms_id)
                self._register(Student(row.id, name, identifiers, cohorts=[NBGRADER_COHORT]))
        self.has_class_list = any(student.is_listed for student in self.students.values())

    def _register(self, student: Student) -> Student:
        self.students[student.id] = student
        keys = [(kind, value) for kind, values in student.identifiers.items() for value in values]
        keys += [
            ("login", v.partition("@")[0]) for kind, v in keys if kind in ("email", "username")
        ]
        keys += [("name", slug) for slug in list_name_slugs(student.name)]
        for key in keys:
            self._index[key][student] = None
        return student

    def find_by_identifier(self, kind: str, value: str) -> list[Student]:
        return list(self._index.get((kind, value), ()))

    def find_by_name(self, name: str) -> list[Student]:
        return self.find_by_identifier("name", slugify_name(name))

    def list_identifiers(self) -> set[str]:
        return {value for kind, value in self._index if kind != "name"}

    def find_candidates(self, reference: str) -> list[Student]:
        """`reference` is an id, an e-mail or a name, as an instructor types it."""
        if student := self.students.get(reference):
            return [student]
        return self.find_by_identifier("email", reference.lower()) or self.find_by_name(reference)

    def find_student(self, reference: str) -> Student:
        found = self.find_candidates(reference)
        if len(found) == 1:
            return found[0]
        similar = [s.id for s in found] or difflib.get_close_matches(reference, self.students)
        problem = "could be more than one student" if found else "is not a student of this course"
        advice = f"; try {' or '.join(similar)}." if similar else "."
        raise UserError(f"'{reference}' {problem}{advice}")

    def add_student(self, student: Student) -> Student:
        """Its id is made safe as a directory name, and numbered if it is taken."""
        stem = re.sub(r"[^\w@.+-]+", "-", student.id.lower()).strip(".-+@")[:100] or "student"
        student.id, number = stem, 1
        while student.id in self.students:
            number += 1
            student.id = f"{stem}-{number}"
        return self._register(student)

    def add_nbgrader_student(self, student_id: str) -> None:
        """Add one who has a directory under `submitted/` and no row in the gradebook yet."""
        self._register(Student(student_id, cohorts=[NBGRADER_COHORT]))

    def enroll_entries(
        self, entries: list[Entry], known_ids: dict[str, str], file_name: str
    ) -> dict[Entry, Student]:
        """Add or update a sheet's students. `known_ids` maps LMS keys to student ids."""
        name_counts = Counter(min(list_name_slugs(entry.name), default="") for entry in entries)
        enrolled: dict[Student, Entry] = {}
        for entry in filter(lambda entry: entry.name or entry.identifiers, entries):
            has_unique_name = name_counts[min(list_name_slugs(entry.name), default="")] == 1
            if not (has_unique_name or entry.key or entry.identifiers):
                raise UserError(
                    f"{file_name}, line {entry.line}: two students are called {entry.name}. Add a "
                    "column of e-mails to tell them apart."
                )
            known = self.students.get(known_ids.get(entry.key, ""))
            student = self._match_entry(entry, known, has_unique_name) or self._add_entry(entry)
            earlier = enrolled.setdefault(student, entry)
            if (earlier.key, earlier.name) != (entry.key, entry.name):
                raise UserError(
                    f"{file_name}: lines {earlier.line} and {entry.line} have the same e-mail or "
                    "id. Correct or delete one."
                )
            self._update_student(student, entry)
        self.has_class_list = self.has_class_list or bool(enrolled)
        return {entry: student for student, entry in enrolled.items()}

    def _add_entry(self, entry: Entry) -> Student:
        values = [*entry.identifiers.get("email", []), *entry.identifiers.get("username", [])]
        student_id = values[0] if values else f"{normalize_words(entry.name)} {entry.key}"
        return self.add_student(Student(student_id))

    def _match_entry(
        self, entry: Entry, known: Student | None, has_unique_name: bool
    ) -> Student | None:
        certain, probable = [], []
        for kind, (value,) in entry.identifiers.items():
            for student in self.find_by_identifier(kind, value):
                is_compatible = are_names_compatible(student.name, entry.name)
                if kind == "email" and not student.is_listed:
                    # A typed e-mail may be a friend's, left in a copied notebook.
                    probable += [student] * is_compatible
                elif is_compatible or kind != "username":  # two lists may both number rows from 1
                    certain.append(student)
        if certain or known:
            return certain[0] if certain else known
        if len(probable) == 1:
            return probable[0]
        named = [
            student
            for student in self.find_by_name(entry.name)
            if student.is_listed and not student.contradicts(entry.identifiers)
        ]
        return named[0] if has_unique_name and len(named) == 1 else None

    def _update_student(self, student: Student, entry: Entry) -> None:
        if not student.is_listed and "email" in entry.identifiers:
            for typed_email in student.identifiers.pop("email", []):
                del self._index["email", typed_email][student]
        for kind, (value,) in entry.identifiers.items():
            earlier = [other for other in student.identifiers.get(kind, []) if other != value]
            student.identifiers[kind] = [*earlier, value]
        student.name, student.is_listed = entry.name or student.name, True
        self._register(student)

    def save(self) -> None:
        students = self.students.values()
        save_json(
            self._path,
            students=[s for s in students if s.is_listed or s.cohorts != [NBGRADER_COHORT]],
        )
        new_rows, changed_rows = [], []
        for student in students:
            first_name, _, last_name = student.name.partition(" ")
            values = {"id": student.id, "first_name": first_name, "last_name": last_name}
            values["email"] = student.email
            values["lms_user_id"] = student.identifiers.get("canvas", [""])[-1]
            row, stored = (
                {k: value or None for k, value in values.items()},
                self._rows.get(student.id),
            )
            if not stored:
                new_rows.append(row)
            elif student.is_listed and any(getattr(stored, k) != v for k, v in row.items()):
                changed_rows.append(row)
        if new_rows:
            self._db.execute(insert(api.Student.__table__), new_rows)
        if changed_rows:
            self._db.execute(update(api.Student), changed_rows)
        self._db.commit()
        self._rows = self._load_rows()

    def _load_rows(self) -> dict[str, Any]:
        return {row.id: row for row in self._db.execute(select(api.Student.__table__))}
