"""Open a course's nbgrader gradebook."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from nbgrader import api
from sqlalchemy import make_url, select
from sqlalchemy.exc import DBAPIError

from autograder.settings import put_scripts_on_path
from autograder.support.errors import UserError

if TYPE_CHECKING:
    from autograder.course.layout import Course

SQLITE_ADVICE = {
    sqlite3.SQLITE_BUSY: "close the program that has gradebook.db open, such as the formgrader",
    sqlite3.SQLITE_FULL: "free some disk space",
    sqlite3.SQLITE_IOERR: "check that the disk is not full",
    sqlite3.SQLITE_CANTOPEN: "check the disk space and the permissions of gradebook.db",
    sqlite3.SQLITE_READONLY: "make gradebook.db and its directory writable",
    sqlite3.SQLITE_CORRUPT: "restore gradebook.db from a backup",
    sqlite3.SQLITE_NOTADB: "restore gradebook.db from a backup",
}


@contextmanager
def open_gradebook(course: Course) -> Iterator[api.Gradebook]:
    """Any database error inside the block becomes a UserError."""
    put_scripts_on_path()
    course_id = course.config.CourseDirectory.get("course_id") or "default_course"
    try:
        with api.Gradebook(course.db_url, course_id) as gradebook:
            yield gradebook
    except DBAPIError as error:
        code = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF  # without the extended bits
        advice = SQLITE_ADVICE.get(code, "correct that")
        raise UserError(
            f"The gradebook could not be used ({error.orig}), and no grade changed: {advice}, and "
            "run the command again."
        ) from error


def get_sqlite_path(course: Course) -> Path | None:
    """Return the gradebook's file, or None if the gradebook is on a database server."""
    url = make_url(course.db_url)
    return Path(url.database) if url.get_backend_name() == "sqlite" and url.database else None


def list_graded_assignments(course: Course) -> list[str]:
    """Return the name of each assignment that has a submission in the gradebook."""
    if (path := get_sqlite_path(course)) and not path.exists():
        return []
    with open_gradebook(course) as gradebook:
        names = select(api.Assignment.name).join(api.SubmittedAssignment).distinct()
        return list(gradebook.db.scalars(names))
