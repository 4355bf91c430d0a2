"""From a download and a roster to stored attempts, each with its time and its students."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from autograder.course.layout import Course
from autograder.lms import messages
from autograder.lms.attempts import Account, Attempt, AttemptStore, get_account
from autograder.lms.attribution import Attributor, EntryIndex
from autograder.lms.class_state import ClassState
from autograder.lms.download import Unpacker, get_download_time
from autograder.lms.formats import parse_senders, read_sheet
from autograder.lms.formats.base import Entry, Sender
from autograder.lms.intake import FileSet, group_files, store_new_attempts
from autograder.lms.roster import Student
from autograder.lms.sections import Section
from autograder.support.errors import UserError


def collect_attempts(state: ClassState, download: Path | None, roster_path: Path | None) -> None:
    """With neither path, only apply what `term.toml` now says about senders and groups."""
    course, store = state.chapter.course, state.attempts
    if download and course.root.is_relative_to(download.resolve()):
        raise UserError(f"{download} holds this course: give the download's own directory or zip.")
    given, is_given_newer = _add_roster(state, roster_path) if roster_path else (None, False)
    given_index = EntryIndex()
    if given:
        given_index.add_entries(given.lms, given.read_entries(state.sections.assignment))

    new_attempts = []
    if download:
        with _create_staging_directory(course) as staging_directory:
            files = Unpacker(staging_directory, course.limits).unpack(download)
            file_sets = group_files(
                files, parse_senders(list(files), state.roster.list_identifiers())
            )
            if given:
                _require_same_assignment(given, given_index, file_sets)
            new_attempts = store_new_attempts(
                store,
                file_sets,
                get_download_time(download),
                lambda sender: _get_time(given_index.find_entries(sender)),
            )
    _apply_given_times(store, new_attempts, given_index, is_given_newer)

    index, students = _index_sections(state)
    _apply_stored_states(store, index)
    sheet_students = {
        account: [students[e] for e in index.find_entries(attempts[-1].sender) if e in students]
        for account, attempts in store.group_by_account().items()
    }
    # The worksheet that comes with a download says which section's "Group 1" it holds.
    for attempt in new_attempts:
        if given and len(index.list_groups(attempt.sender)) > 1:
            ids = (given.student_ids[e.key] for e in given_index.find_entries(attempt.sender))
            sheet_students[get_account(attempt.sender)] = [state.roster.students[i] for i in ids]
    _attribute_attempts(state, index, sheet_students)
    state.save()


def _attribute_attempts(
    state: ClassState, index: EntryIndex, sheet_students: dict[Account, list[Student]]
) -> None:
    sections, attributable = state.sections.list_sections(), []
    stated = state.policy.get_chapter(state.chapter.name).senders
    for attempt in state.attempts.attempts:
        is_settled = attempt.student_ids or sheet_students[get_account(attempt.sender)]
        if is_settled or attempt.label in stated or len(index.list_groups(attempt.sender)) < 2:
            attributable.append(attempt)
        else:
            attempt.ambiguity = messages.AMBIGUOUS_GROUP.format(name=attempt.sender.name)
    test_keys = {key for s in sections for key in s.format.list_test_account_keys(s.sheet)}
    attributor = Attributor(state.roster, state.policy, state.chapter.name, test_keys)
    attributor.attribute_attempts(attributable, sheet_students)
    # Under blind marking a row names nobody, so it belongs to whoever submitted under its key.
    senders = {
        (a.sender.lms, a.sender.key): a.student_ids for a in attributable if not a.sender.name
    }
    for section in sections:
        for entry in section.read_entries(state.sections.assignment) if senders else []:
            if not entry.name and (student_ids := senders.get((section.lms, entry.key))):
                section.student_ids[entry.key] = student_ids[0]


def _add_roster(state: ClassState, path: Path) -> tuple[Section | None, bool]:
    """Enroll its students. Return an LMS's sheet as given, and whether it is the most recent."""
    (lms, sheet), roster = read_sheet(path), state.roster
    entries = lms.read_entries(sheet, state.sections.assignment)
    if lms.name == "plain":
        enrolled = roster.enroll_entries(entries, {}, sheet.name)
        ids = " ".join(sorted(student.id for student in enrolled.values()))
        cohort = f"list {hashlib.sha256(ids.encode()).hexdigest()[:8]}"
        for entry, student in enrolled.items():
            student.group = entry.group or student.group
            student.join_cohort(cohort)
        return None, False

    given = Section(lms.name, sheet, path.stat().st_mtime)
    section, is_newer = state.sections.merge_section(
        Section(lms.name, sheet.select_columns(list(range(len(sheet.header)))), given.modified_at)
    )
    stated = state.policy.get_chapter(state.chapter.name).senders
    senders = {
        attempt.sender.key: (attempt.sender.name, attempt.student_ids[0])
        for attempt in state.attempts.attempts
        if attempt.sender.lms == lms.name and len(attempt.student_ids) == 1
        if attempt.label not in stated
    }
    section.enroll_students(roster, state.sections.assignment, senders)
    given.student_ids = section.student_ids
    if is_newer:
        for entry in entries:
            state.uploads.acknowledge_grade(lms.name, entry)
    return given, is_newer


def _index_sections(state: ClassState) -> tuple[EntryIndex, dict[Entry, Student]]:
    index, students = EntryIndex(), {}
    for section in state.sections.list_sections():
        entries = section.read_entries(state.sections.assignment)
        index.add_entries(section.lms, entries)
        for entry in entries:
            if student := state.roster.students.get(section.student_ids.get(entry.key, "")):
                students[entry] = student
    return index, students


def _get_time(entries: list[Entry]) -> str:
    """A reopened attempt's time is that of the reopening."""
    times = [e.submitted_at for e in entries if e.submitted_at and e.state != "reopened"]
    return max(times).isoformat() if times else ""


def _apply_given_times(
    store: AttemptStore, new_attempts: list[Attempt], index: EntryIndex, is_sheet_newer: bool
) -> None:
    by_account = store.group_by_account()
    for attempt in new_attempts:
        entries = index.find_entries(attempt.sender)
        time, history = _get_time(entries), by_account[get_account(attempt.sender)]
        # A worksheet that was given before holds the time of an earlier attempt.
        if entries and (is_sheet_newer or all(other.time != time for other in history)):
            attempt.time = attempt.time or time
            attempt.is_draft = _is_draft(entries, history)


def _apply_stored_states(store: AttemptStore, index: EntryIndex) -> None:
    """A sheet describes each sender's last attempt, unless it is older than that attempt."""
    for history in store.group_by_account().values():
        last, entries = history[-1], index.find_entries(history[-1].sender)
        time = _get_time(entries)
        if not last.time and time > max(attempt.time for attempt in history):
            last.time, last.is_draft = time, _is_draft(entries, history)
        elif last.time and time >= last.time and not _is_draft(entries, history):
            last.is_draft = False


def _is_draft(entries: list[Entry], history: list[Attempt]) -> bool:
    """The first file seen of a reopened assignment is the one that was submitted before."""
    state = entries[0].state
    return state == "draft" or (state == "reopened" and len(history) > 1)


def _require_same_assignment(section: Section, index: EntryIndex, file_sets: list[FileSet]) -> None:
    senders: list[Sender] = [f.sender for f in file_sets if f.sender.lms == section.lms]
    if (
        senders
        and not section.format.has_term_wide_ids
        and not any(map(index.find_entries, senders))
    ):
        raise UserError(
            f"{section.sheet.name} and the download share no participant or group, so they are of "
            "different assignments. Give this assignment's worksheet as --roster."
        )


@contextmanager
def _create_staging_directory(course: Course) -> Iterator[Path]:
    """It is on the course's own disk, so that storing an unpacked file is only a rename."""
    directory = course.root / ".unpacking"
    shutil.rmtree(directory, ignore_errors=True)  # left by an interrupted run
    directory.mkdir()
    try:
        yield directory
    finally:
        shutil.rmtree(directory)
