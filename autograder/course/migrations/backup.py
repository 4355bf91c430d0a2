"""Keep the original of each file that a migration or an upgrade changes."""

from pathlib import Path

from autograder.course.layout import Course
from autograder.support.filesystem import replace_file


def back_up_file(course: Course, path: Path, version: int) -> None:
    copy_to_backup(course, path, f"format-{version}")


def copy_to_backup(course: Course, path: Path, backup_name: str) -> None:
    """Copy `path` to `backups/<backup_name>/`, unless an interrupted run already has."""
    base = course.root if path.is_relative_to(course.root) else path.anchor
    backup = course.root / "backups" / backup_name / path.relative_to(base)
    if path.exists() and not backup.exists():
        replace_file(backup, path.read_bytes())
