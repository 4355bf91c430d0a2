"""Copies of the course that release 0.1.0 stored."""

import shutil
import tarfile
import tempfile
from functools import cache
from pathlib import Path

from autograder.course.cells import find_cell, read_notebook, write_notebook
from autograder.course.layout import Course
from autograder.course.migrations import migrate_course

ARCHIVE = Path(__file__).parent / "fixtures" / "course-0.1.0.tar.xz"
TEMPLATE = tempfile.TemporaryDirectory()
TOTALS = {
    f"student{number}@example.edu": total
    for number, total in enumerate([14, 11.5, 14, 14, None], 1)
}


def extract_course(directory, *chapter_names):
    """With `chapter_names`, delete the other chapters' notebooks, which shortens the migration."""
    with tarfile.open(ARCHIVE) as archive:
        archive.extractall(directory)
    course = Course.find_root(directory / "course")
    for chapter in course.list_chapters():
        if chapter_names and chapter.name not in chapter_names:
            shutil.rmtree(chapter.get_directory("source"))
            shutil.rmtree(chapter.get_directory("release"))
    return course


@cache
def _create_template():
    return migrate_course(extract_course(Path(TEMPLATE.name))).root.parent


def copy_migrated_course(directory):
    """`lms/` keeps its old format until a command opens it."""
    shutil.copytree(_create_template(), directory, dirs_exist_ok=True)
    return Course.find_root(directory / "course")


def read_files(directory):
    paths = (path for path in directory.rglob("*") if path.is_file())
    return {path.relative_to(directory).as_posix(): path.read_bytes() for path in paths}


def edit_cell(path, cell_id, edit_source):
    notebook = read_notebook(path)
    cell = find_cell(notebook, cell_id)
    cell["source"] = edit_source(cell["source"])
    write_notebook(path, notebook)
