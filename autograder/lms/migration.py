"""Migrate `lms/` from format 1. Each step can be repeated after an interruption."""

import contextlib
import json
from pathlib import Path
from typing import Any

from nbgrader import api

from autograder.course.files import list_files
from autograder.course.layout import Chapter, Course
from autograder.course.migrations.backup import back_up_file
from autograder.grading.reader import UnreadableFileError, read_submitted_notebook
from autograder.lms.attempts import INDEX_FILE
from autograder.lms.formats import FORMATS, read_sheet
from autograder.lms.formats.base import Assignment
from autograder.lms.intake import hash_content
from autograder.lms.roster import Roster, Student, build_identifiers
from autograder.lms.sections import Section, SectionStore
from autograder.lms.storage import get_lms_directory, load_json, save_json
from autograder.lms.upload_history import UploadHistory
from autograder.support.errors import UserError


def migrate_lms_directory(course: Course, gradebook: api.Gradebook) -> None:
    roster_path = course.root / "lms" / "roster.json"
    chapters = [
        Chapter(course, p.parent.name) for p in sorted(course.root.glob(f"lms/*/{INDEX_FILE}"))
    ]
    people = json.loads(roster_path.read_bytes()) if roster_path.exists() else []
    roster = Roster(course, gradebook, list(map(_convert_person, people)))
    for chapter in chapters:
        attempts = _migrate_attempts(chapter)
        for attempt in attempts:
            _enroll_sender(roster, attempt, chapter)
        if (get_lms_directory(chapter) / "sheet").exists():
            _migrate_sheet(chapter, roster, attempts)
    for student in roster.students.values():
        if student.is_listed and not student.cohorts:  # format 1 did not keep plain class lists
            student.join_cohort("list")
    back_up_file(course, roster_path, 1)
    roster.save()
    for chapter in chapters:
        (get_lms_directory(chapter) / "sheet").unlink(missing_ok=True)


def _convert_person(person: dict[str, Any]) -> Student:
    values = {"email": person["email"], "username": person["username"], "canvas": person["lms_id"]}
    return Student(person["id"], person["name"], build_identifiers(**values), is_listed=True)


def _migrate_attempts(chapter: Chapter) -> list[dict[str, Any]]:
    path = get_lms_directory(chapter) / INDEX_FILE
    stored = json.loads(path.read_bytes())
    if stored["format"] == 1:
        placed = {a["placed"]: a["number"] for a in stored["attempts"] if a["placed"]}
        for attempt in stored["attempts"]:
            directory = path.parent / "attempts" / str(attempt["number"])
            student_id, _ = attempt.pop("student"), attempt.pop("placed")
            attempt["sender"][0] = attempt["sender"][0] or "plain"
            attempt["student_ids"] = [student_id] if student_id else []
            attempt["answer_count"] = attempt.pop("answered")
            attempt["ambiguity"] = attempt.pop("doubt")
            attempt["content_digest"] = _hash_stored_files(chapter, directory)
            attempt["downloaded_at"] = path.stat().st_mtime
        back_up_file(chapter.course, path, 1)
        save_json(path, attempts=stored["attempts"], placed=placed)
    return load_json(path)["attempts"]


def _hash_stored_files(chapter: Chapter, directory: Path) -> str:
    files, sources = list_files(directory), {}
    for name, path in files.items():
        with contextlib.suppress(UnreadableFileError):
            sources[name] = read_submitted_notebook(
                path, name, chapter.course.limits
            ).join_sources()
    return hash_content(files, sources)


def _enroll_sender(roster: Roster, attempt: dict[str, Any], chapter: Chapter) -> None:
    """Format 1 kept a student who was on no roster in the gradebook alone."""
    lms = attempt["sender"][0]
    for student in filter(None, map(roster.students.get, attempt["student_ids"])):
        student.cohorts = [cohort for cohort in student.cohorts if cohort != "nbgrader"]
        if lms != "plain":
            student.join_cohort(FORMATS[lms].get_cohort(chapter.name))


def _migrate_sheet(chapter: Chapter, roster: Roster, attempts: list[dict[str, Any]]) -> None:
    path, sections = get_lms_directory(chapter) / "sheet", SectionStore(chapter)
    back_up_file(chapter.course, path, 1)
    lms, sheet = read_sheet(path)
    section, _ = sections.merge_section(Section(lms.name, sheet, path.stat().st_mtime))
    senders = {
        attempt["sender"][1]: (attempt["sender"][2], attempt["student_ids"][0])
        for attempt in attempts
        if attempt["sender"][0] == lms.name and attempt["student_ids"]
    }
    section.enroll_students(roster, sections.assignment, senders)
    sections.save()

    history = UploadHistory.load(chapter)
    with contextlib.suppress(OSError, UserError):  # without the last export, nothing is ours
        exported = read_sheet(chapter.export_directory / f"{lms.name}.csv")[1]
        history.column = exported.header[-1] if lms.list_assignment_ids(exported) else ""
        for entry in lms.read_entries(exported, Assignment(chapter.name, history.column)):
            comment = entry.comment if entry.comment.startswith("Neurona: ") else ""
            student_id = section.student_ids.get(entry.key, "")
            # It also copied the LMS's grade for a student who had submitted nothing.
            was_graded = chapter.get_directory("autograded", student_id).exists()
            history.record_upload(lms.name, entry.key, entry.grade * was_graded, comment)
    history.save(chapter)
