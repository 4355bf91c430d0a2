"""Decide whose each attempt is. The LMS outranks the notebook, and ambiguity is reported."""

from collections import Counter, defaultdict

from autograder.lms import messages
from autograder.lms.attempts import Account, Attempt, get_account
from autograder.lms.formats import FORMATS
from autograder.lms.formats.base import Entry, Sender
from autograder.lms.names import are_names_compatible, normalize_words, slugify_name
from autograder.lms.policy import Policy
from autograder.lms.roster import Roster, Student, build_identifiers
from neurona.i18n import Text


class EntryIndex:
    """Finds the rows that belong to a sender, in the sheets of one chapter."""

    def __init__(self) -> None:
        self._by_key = defaultdict[tuple[str, str], list[Entry]](list)
        self._by_group = defaultdict[tuple[str, str], list[list[Entry]]](list)

    def add_entries(self, lms: str, entries: list[Entry]) -> None:
        groups = defaultdict(list)
        for entry in entries:
            self._by_key[lms, entry.key].append(entry)
            groups[slugify_name(entry.group)].append(entry)
        groups.pop("", None)
        for slug, members in groups.items():
            self._by_group[lms, slug].append(members)

    def list_groups(self, sender: Sender) -> list[list[Entry]]:
        """Return the members of each section's group that has the sender's name."""
        return self._by_group.get((sender.lms, slugify_name(sender.name)), [])

    def find_entries(self, sender: Sender) -> list[Entry]:
        """A group's id can equal a student's, so an id counts only with a compatible name."""
        if groups := self.list_groups(sender):
            return groups[0] if len(groups) == 1 else []
        entries = self._by_key.get((sender.lms, sender.key), [])
        if not FORMATS[sender.lms].has_term_wide_ids:
            entries = [entry for entry in entries if are_names_compatible(entry.name, sender.name)]
        return entries[-1:]


class Attributor:
    def __init__(self, roster: Roster, policy: Policy, chapter: str, test_keys: set[str]) -> None:
        self._test_keys = test_keys
        self._roster, self._chapter = roster, chapter
        self._stated = policy.get_chapter(chapter).senders
        self._policy_groups = {
            slugify_name(name): members for name, members in policy.groups.items()
        }
        self._roster_groups = defaultdict[str, list[Student]](list)
        for student in roster.students.values():
            if student.group:
                self._roster_groups[slugify_name(student.group)].append(student)

    def attribute_attempts(
        self, attempts: list[Attempt], sheet_students: dict[Account, list[Student]]
    ) -> None:
        """Set each attempt's students or ambiguity. `sheet_students` are from the LMS's sheets."""
        senders = defaultdict[tuple[str, ...], list[Attempt]](list)
        for attempt in attempts:
            is_plain = attempt.sender.lms == "plain"
            senders[("plain", attempt.label) if is_plain else get_account(attempt.sender)].append(
                attempt
            )
        unsigned_counts = Counter(
            normalize_words(group[-1].typed_name)
            for (lms, *_), group in senders.items()
            if lms == "plain" and not group[-1].typed_email
        )
        inferred: dict[tuple[str, ...], Student | Text | None] = {}
        for key, group in senders.items():
            signed = max(reversed(group), key=lambda attempt: bool(attempt.typed_email))
            if not self._attribute_known_sender(
                group, sheet_students.get(get_account(signed.sender))
            ):
                inferred[key] = self._infer_student(signed)
                if not inferred[key] and key[0] == "plain":
                    is_unique = unsigned_counts[normalize_words(signed.typed_name)] == 1
                    inferred[key] = self._add_unlisted_student(signed, is_unique)
        claim_counts = Counter[tuple[str, str]]()
        for key, group in senders.items():
            match = inferred.get(key)
            student_ids = [match.id] if isinstance(match, Student) else group[-1].student_ids
            claim_counts.update((key[0], student_id) for student_id in student_ids)
        for key, match in inferred.items():
            match = match or self._add_lms_student(senders[key][-1])
            # Two accounts of one LMS are two people, whatever their names and notebooks say.
            if (
                isinstance(match, Student)
                and key[0] != "plain"
                and claim_counts[key[0], match.id] > 1
            ):
                match = messages.NAMESAKES.format(name=match.name)
            if isinstance(match, Student):
                self._assign(senders[key], [match])
            else:
                self._assign(senders[key], [], match)

    def _attribute_known_sender(self, group: list[Attempt], listed: list[Student] | None) -> bool:
        roster, sender = self._roster, group[-1].sender
        lms, slug = FORMATS[sender.lms], slugify_name(sender.name)
        stated = next((self._stated[a.label] for a in group if a.label in self._stated), None)
        if stated is not None:
            references = [stated] if isinstance(stated, str) else stated
            self._assign(group, [roster.find_student(r) for r in references if r])
        elif lms.is_test_account(sender.name) or sender.key in self._test_keys:
            self._assign(group, [])
        elif slug and slug in self._policy_groups:
            self._assign(group, list(map(roster.find_student, self._policy_groups[slug])))
        elif students := (
            self._find_roster_group(sender, listed)
            or listed
            or self._find_by_lms_id(sender)
            or [roster.students[i] for a in group for i in a.student_ids if i in roster.students]
        ):
            is_group = len(students) == 1 and lms.may_be_group(sender, students[0].name)
            is_known_group = slug in self._roster_groups
            ambiguity = messages.UNKNOWN_GROUP.format(name=sender.name, member=students[0].name)
            self._assign(group, students, ambiguity if is_group and not is_known_group else None)
        else:
            return False
        return True

    def _find_roster_group(self, sender: Sender, listed: list[Student] | None) -> list[Student]:
        """A class list's group counts unless the LMS's sheet names other students."""
        members = self._roster_groups.get(slugify_name(sender.name), [])
        return members if set(listed or []) <= set(members) and len(listed or []) < 2 else []

    def _assign(
        self, group: list[Attempt], students: list[Student], ambiguity: Text | None = None
    ) -> None:
        for attempt in group:
            attempt.student_ids = list(dict.fromkeys(student.id for student in students))
            attempt.ambiguity, attempt.is_dismissed = ambiguity, not students and not ambiguity
        sender = group[-1].sender
        if sender.lms != "plain":
            for student in students:
                student.join_cohort(FORMATS[sender.lms].get_cohort(self._chapter))
            if len(students) == 1 and group[-1].label not in self._stated and not ambiguity:
                for kind, values in _get_lms_identifiers(sender).items():
                    students[0].identifiers.setdefault(kind, values)

    def _find_by_lms_id(self, sender: Sender) -> list[Student]:
        find = self._roster.find_by_identifier
        found = find(sender.lms, sender.key) if _get_lms_identifiers(sender) else []
        if sender.lms == "blackboard" and not found:  # its id is the student's username
            found = [
                s for s in find("login", sender.key) or find("email", sender.key) if s.is_listed
            ]
        return found if len(found) == 1 else []

    def _infer_student(self, attempt: Attempt) -> Student | Text | None:
        roster, sender = self._roster, attempt.sender
        name, lms_ids = sender.name or attempt.typed_name, _get_lms_identifiers(sender)
        by_name = [
            s for s in roster.find_by_name(name) if s.is_listed and not s.contradicts(lms_ids)
        ]
        by_email = roster.find_by_identifier("email", attempt.typed_email)
        by_email = [student for student in by_email if not student.contradicts(lms_ids)]
        by_both = [student for student in by_email if are_names_compatible(student.name, name)]
        if sender.name and len(by_name) == 1:
            return by_name[0]
        if len(by_both) == 1 and (not by_name or by_both[0] in by_name):
            return by_both[0]
        if by_email and sender.lms == "plain":
            return messages.EMAIL_MISMATCH.format(
                name=name, other=by_email[0].name or by_email[0].id
            )
        if len(by_name) > 1:
            return messages.NAMESAKES.format(name=name)
        return by_name[0] if by_name and not by_email else None

    def _add_lms_student(self, attempt: Attempt) -> Student:
        """The LMS vouches that this account is one person, who gets an id of their own."""
        sender = attempt.sender
        is_slug = sender.lms == "canvas"  # its file names run the words together
        name = (
            (attempt.typed_name or sender.name) if is_slug else (sender.name or attempt.typed_name)
        )
        is_username = sender.lms == "blackboard"
        student_id = sender.key if is_username else f"{normalize_words(name)} {sender.key}"
        identifiers = build_identifiers(email=attempt.typed_email) | _get_lms_identifiers(sender)
        return self._roster.add_student(Student(student_id, name, identifiers))

    def _add_unlisted_student(self, attempt: Attempt, has_unique_name: bool) -> Student | Text:
        name, email = attempt.typed_name, attempt.typed_email
        if not (name or email):
            return messages.UNSIGNED if attempt.is_readable else attempt.unreadable_reason
        if self._roster.has_class_list:
            return messages.NOT_LISTED.format(name=name or email)
        if not (email or has_unique_name):
            return messages.NAMESAKES.format(name=name)
        # A name alone cannot follow anyone into the next chapter.
        student_id = email or f"{normalize_words(name)} {self._chapter}"
        return self._roster.add_student(Student(student_id, name, build_identifiers(email=email)))


def _get_lms_identifiers(sender: Sender) -> dict[str, list[str]]:
    is_lasting = FORMATS[sender.lms].has_term_wide_ids and not sender.key.startswith("anon_")
    return {sender.lms: [sender.key]} if is_lasting else {}
