"""Bring a course directory to the current format, once, with a backup of each changed file."""

import sys
from pathlib import Path

from autograder.course.layout import CONFIG_FILE, Course
from autograder.support.errors import UserError
from autograder.support.filesystem import replace_file
lazy from autograder.course.migrations.format_1 import migrate_format_1

FORMAT = 2
# Not tracked by git: each working copy has its own grades, which need their own migration.
FORMAT_FILE = ".neurona-format"


def migrate_course(course: Course) -> Course:
    version = read_format(course.root)
    if version not in ("1", str(FORMAT)):
        raise UserError(
            f"{course.root} has format {version}, and this Neurona reads format {FORMAT}: upgrade "
            "Neurona."
        )
    if version == "1":
        with course.acquire_lock():
            migrate_format_1(course)
            mark_current_format(course)
    return course


def migrate_configured_course(config_directory: Path) -> None:
    """Migrate the course whose config nbgrader is loading from `config_directory`."""
    try:
        has_config = (config_directory / CONFIG_FILE).is_file()
        if has_config and read_format(config_directory) != str(FORMAT):
            course = Course.find_root(config_directory)
            if course.get_directory("source").is_dir():  # else it is a user's global config
                migrate_course(course)
    except Exception as error:
        # nbgrader discards a config that raises, and would then grade without Neurona's engine.
        print(f"Neurona could not migrate this course: {error}", file=sys.stderr)


def read_format(root: Path) -> str:
    path = root / FORMAT_FILE
    return path.read_text().strip() if path.exists() else "1"


def mark_current_format(course: Course) -> None:
    replace_file(course.root / FORMAT_FILE, f"{FORMAT}\n")
