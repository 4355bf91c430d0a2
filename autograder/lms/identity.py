"""Decide which student records are one person, and which may be.

Records are joined only when they are read, so a mistaken line in `term.toml` can be taken back.
"""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator

from autograder.lms.names import normalize_words
from autograder.lms.policy import Policy
from autograder.lms.roster import Roster, Student


class Identities:
    def __init__(self, roster: Roster, policy: Policy) -> None:
        self.roster = roster
        self._records = {student: [student] for student in roster.students.values()}
        self._different = {
            frozenset(pair)
            for references in policy.different_students
            for pair in itertools.combinations(map(roster.find_student, references), 2)
        }
        for references in policy.same_student:
            self._merge(map(roster.find_student, references))
        self._merge_unlisted_records()

    def _merge(self, students: Iterable[Student]) -> None:
        records = list(dict.fromkeys(r for student in students for r in self._records[student]))
        records.sort(key=lambda record: not record.is_listed)
        self._records |= dict.fromkeys(records, records)

    def _merge_unlisted_records(self) -> None:
        """Join records made before there was a class list to its only student of that name."""
        claims: defaultdict[Student, list[Student]] = defaultdict(list)
        for record in self.roster.students.values():
            if not record.is_listed and len(self._records[record]) == 1:
                named = [s for s in self.roster.find_by_name(record.name) if s.is_listed]
                if len(named) == 1 and not self._are_different(record, named[0]):
                    claims[named[0]].append(record)
        for student, records in claims.items():
            if not any(itertools.starmap(self._are_different, itertools.combinations(records, 2))):
                self._merge([student, *records])

    def _are_different(self, student: Student, other: Student) -> bool:
        return any(
            frozenset((first, second)) in self._different
            or set(first.cohorts) & set(second.cohorts)
            for first, second in itertools.product(self._records[student], self._records[other])
        )

    def get_primary(self, student_id: str) -> Student:
        """Return the record that stands for the person."""
        student = self.roster.students.get(student_id)
        return self._records[student][0] if student else Student(student_id)

    def list_people(self) -> dict[Student, list[Student]]:
        """Return each person's records by their primary record, sorted by name."""
        people = {records[0]: records for records in self._records.values()}
        return dict(sorted(people.items(), key=lambda p: (normalize_words(p[0].name), p[0].id)))

    def find_person(self, reference: str) -> Student:
        found = {self._records[student][0] for student in self.roster.find_candidates(reference)}
        return found.pop() if len(found) == 1 else self.roster.find_student(reference)

    def find_possible_duplicates(
        self, students: list[Student], typed_emails: dict[str, set[str]]
    ) -> list[tuple[Student, Student]]:
        """Return the undecided pairs among `students`. `typed_emails` is by student id."""
        included, pairs = set(students), set()
        for record, other in self._list_similar_records(typed_emails):
            first, second = self._records[record][0], self._records[other][0]
            is_pair = first is not second and first in included and second in included
            if is_pair and not self._are_different(first, second):
                pairs.add((first, second) if first.id < second.id else (second, first))
        return sorted(pairs, key=lambda pair: (pair[0].id, pair[1].id))

    def _list_similar_records(
        self, typed_emails: dict[str, set[str]]
    ) -> Iterator[tuple[Student, Student]]:
        """Yield pairs with a shared login or typed e-mail, or with one name inside the other."""
        roster, by_word = self.roster, defaultdict[str, set[Student]](set)
        words = {s: set(normalize_words(s.name).split()) for s in roster.students.values()}
        for student, own_words in words.items():
            for word in own_words:
                by_word[word].add(student)
        for student, own_words in words.items():
            similar = set(roster.find_by_name(student.name))
            if len(own_words) > 1:
                similar |= set.intersection(*sorted((by_word[w] for w in own_words), key=len))
            for login in {student.id, *student.identifiers.get("email", [])}:
                similar.update(roster.find_by_identifier("login", login.partition("@")[0]))
            for email in typed_emails.get(student.id, ()):
                similar.update(roster.find_by_identifier("email", email))
            yield from ((student, other) for other in similar)
