"""Put the attempt that counts in `submitted/<student>/<chapter>/`, where nbgrader expects it."""

import shutil
from datetime import datetime
from pathlib import Path

from autograder.course.files import hash_submission, list_files
from autograder.lms.attempts import Attempt, AttemptStore
from autograder.lms.class_grades import ClassGrades
from autograder.lms.class_state import ClassState
from autograder.lms.intake import fill_directory
from autograder.support.filesystem import update_file
from autograder.support.parallel import map_in_threads


def place_attempts(state: ClassState) -> None:
    store, chapter = state.attempts, state.chapter
    selected = _select_attempts(state)
    for student_id in store.placed.keys() - selected.keys():
        _withdraw_submission(state, student_id, selected)
    outdated = [
        student_id
        for student_id, attempt in selected.items()
        if store.placed.get(student_id) != attempt.number
        or not chapter.get_directory("submitted", student_id).exists()
    ]
    # Saved first, so that after an interruption no directory passes for another attempt's.
    store.placed = {i: 0 if i in outdated else a.number for i, a in selected.items()}
    store.save()
    digests = {attempt.digest for attempt in store.attempts}

    def copy_files(student_id: str) -> None:
        directory = chapter.get_directory("submitted", student_id)
        _clear_directory(store, directory, digests)
        files = list_files(store.get_files_directory(selected[student_id]))
        fill_directory(directory, files, shutil.copyfile)

    map_in_threads(copy_files, outdated)
    by_student = store.group_by_student()
    for student_id, attempt in selected.items():
        copies = [a for a in by_student[student_id] if a.content_digest == attempt.content_digest]
        if times := [datetime.fromisoformat(copy.time) for copy in copies if copy.time]:
            text = f"{min(map(state.policy.convert_to_utc, times)):%Y-%m-%d %H:%M:%S} UTC"
            update_file(chapter.get_directory("submitted", student_id) / "timestamp.txt", text)
        store.placed[student_id] = attempt.number
    store.save()


def _select_attempts(state: ClassState) -> dict[str, Attempt]:
    by_student = state.attempts.group_by_student()
    selected = {student_id: attempts[0] for student_id, attempts in by_student.items()}
    if resubmitters := [student_id for student_id in by_student if len(by_student[student_id]) > 1]:
        grades = ClassGrades(state)
        for student_id in resubmitters:
            person, record = (
                grades.identities.get_primary(student_id),
                state.roster.students[student_id],
            )
            submission = grades.grade_records(person, [record]).submission
            assert submission and submission.attempt
            selected[student_id] = submission.attempt
    return selected


def _clear_directory(store: AttemptStore, directory: Path, stored_digests: set[str]) -> None:
    """Delete a copy of a stored attempt. Move anything else, such as a repaired file, aside."""
    if directory.exists():
        digest = hash_submission(directory)
        backup = store.directory / "replaced" / f"{directory.parent.name}-{digest[:8]}"
        if backup.exists() or digest in stored_digests:
            shutil.rmtree(directory)
        else:
            backup.parent.mkdir(exist_ok=True)
            shutil.move(directory, backup)


def _withdraw_submission(state: ClassState, student_id: str, selected: dict[str, Attempt]) -> None:
    """The attempt proved to be somebody else's. Its manual marks follow it, if they can."""
    store, chapter = state.attempts, state.chapter
    owners = [i for i, attempt in selected.items() if attempt.number == store.placed[student_id]]
    state.gradebook.transfer_submission(student_id, owners)
    digests = {attempt.digest for attempt in store.attempts}
    _clear_directory(store, chapter.get_directory("submitted", student_id), digests)
    for step in ("autograded", "feedback"):
        shutil.rmtree(chapter.get_directory(step, student_id), ignore_errors=True)
