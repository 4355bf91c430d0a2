"""Migrate a course of release 0.1.0. Each step is idempotent.

`lms/` has its own migration, which needs the LMS formats.
"""

import json
from pathlib import Path

from autograder.course.files import hash_submission
from autograder.course.layout import Course
from autograder.course.migrations.backup import back_up_file
from autograder.course.migrations.chapters import migrate_chapters
from autograder.settings import RESULT_FILE
from autograder.support.filesystem import replace_file
from autograder.support.templating import render_template

ITEM_FIELDS = {"title": "name", "points": "max_points", "commented": "comment_ids"}
IGNORED_PATHS = "secret.key gradebook.db* .neurona.lock submitted autograded feedback lms export"


def migrate_format_1(course: Course) -> None:
    _migrate_gitignore(course)
    migrate_chapters(course)
    for path in course.get_directory("autograded").glob(f"*/*/{RESULT_FILE}"):
        _migrate_result(course, path)


def _migrate_gitignore(course: Course) -> None:
    """Replace the lines that `neurona init` wrote, and keep the instructor's own."""
    path, old_lines = course.root / ".gitignore", [f"/{name}" for name in IGNORED_PATHS.split()]
    lines = path.read_text("utf-8-sig").splitlines() if path.exists() else []
    if {"/lms", "/.neurona.lock"} <= set(lines) and not course.translations:
        back_up_file(course, path, 1)
        own_lines = "".join(f"{line}\n" for line in lines if line not in old_lines)
        replace_file(path, render_template("gitignore.txt", "en") + own_lines)


def _migrate_result(course: Course, path: Path) -> None:
    try:
        result = json.loads(path.read_bytes())
    except ValueError:
        return  # a damaged result is graded again
    if not isinstance(result, dict) or result.get("format") != 1:
        return
    for notebook in result["notebooks"]:
        notebook["items"] = [
            {ITEM_FIELDS.get(name, name): value for name, value in item.items()}
            for item in notebook["items"]
        ]
    submitted = course.get_directory("submitted") / path.parent.parent.name / path.parent.name
    # Grading copies the timestamp, so a different one means that it stopped before this attempt.
    timestamps = [directory / "timestamp.txt" for directory in (submitted, path.parent)]
    is_current = len({file.read_bytes() for file in timestamps if file.exists()}) < 2
    digest = hash_submission(submitted, course.ignored) if is_current else ""
    fields = {"notebooks": result["notebooks"], "submission_digest": digest, "tests_digest": ""}
    back_up_file(course, path, 1)
    replace_file(path, json.dumps(fields | {"format": 2}))
