"""`neurona upgrade` brings in newer chapters, and loses no edit, grade or manual mark."""

import shutil
from unittest.mock import Mock

import pytest
from nbformat.v4 import new_code_cell

from autograder.course.cells import find_cell, read_notebook, write_notebook
from autograder.course.layout import Chapter, Course
from autograder.course.manifest import load_manifest, read_snapshot
from autograder.course.migrations.chapters import _create_manifest
from autograder.upgrade import apply
from classroom import (
    CHAPTER,
    MAX_POINTS,
    Submission,
    load_result,
    make_course,
    read_feedback,
    read_totals,
    run_neurona,
)
from lms_files import read_exported_csv
from stored_course import TOTALS, copy_migrated_course, edit_cell, read_files

WELCOME = "00-welcome"
DECLARATION = "derivative.py"


@pytest.fixture
def course(tmp_path):
    return make_course(tmp_path / "course")


@pytest.fixture
def chapter(course):
    return course.find_chapter(CHAPTER)


@pytest.fixture
def upstream(course, tmp_path, monkeypatch):
    """Replace the bundled chapters with a copy of the course's, with two files changed."""
    upstream_course = make_course(tmp_path / "upstream")
    monkeypatch.setattr(Course, "load_bundled", lambda: upstream_course)
    chapter = upstream_course.find_chapter(CHAPTER)
    edit_cell(chapter.get_notebook_path("source"), "title", lambda text: text + "\n\nCorrected.")
    edit_declaration(chapter, lambda text: "# Corrected.\n" + text)
    return chapter


@pytest.fixture
def stored_course(tmp_path):
    return copy_migrated_course(tmp_path)


def edit_declaration(chapter, edit_text, name=DECLARATION):
    path = chapter.declarations_directory / name
    path.write_text(edit_text(path.read_text("utf-8")), "utf-8")


def append_cell(chapter, source):
    notebook = read_notebook(chapter.get_notebook_path("source"))
    notebook["cells"].append(new_code_cell(source, id="added"))
    write_notebook(chapter.get_notebook_path("source"), notebook)


def is_upgraded(chapter):
    title = find_cell(read_notebook(chapter.get_notebook_path("release")), "title")["source"]
    declaration = read_snapshot(chapter)[DECLARATION]
    return title.endswith("Corrected.") and declaration.startswith("# Corrected.")


def run_without_changes(course, *arguments, fails=False):
    expected = read_files(course.root)
    output = run_neurona(course, "upgrade", *arguments, expect_failure=fails)
    assert read_files(course.root) == expected
    return output


def test_new_course_is_up_to_date(course):
    assert "up to date" in run_without_changes(course, CHAPTER)


def test_unedited_files_are_replaced_and_backed_up(course, chapter, upstream):
    original = read_files(course.root)
    assert f"replace {DECLARATION}" in run_neurona(course, "upgrade")
    assert is_upgraded(chapter)
    (backup,) = (course.root / "backups").iterdir()
    upgraded = read_files(course.root)
    changed = {name: content for name, content in original.items() if upgraded[name] != content}
    assert changed.items() <= read_files(backup).items()
    assert "up to date" in run_without_changes(course)


def test_running_a_source_notebook_is_not_an_edit(course, chapter, upstream):
    notebook = read_notebook(chapter.get_notebook_path("source"))
    find_cell(notebook, "imports")["execution_count"] = 3
    find_cell(notebook, "title")["metadata"] |= {"editable": True, "tags": []}
    notebook["metadata"]["kernelspec"]["name"] = "course-kernel"
    write_notebook(chapter.get_notebook_path("source"), notebook)
    assert f"replace {CHAPTER}.ipynb" in run_neurona(course, "upgrade")
    metadata = read_notebook(chapter.get_notebook_path("source"))["metadata"]
    assert metadata["kernelspec"]["name"] == "course-kernel"


def test_dry_run_lists_the_changes_and_makes_none(course, upstream):
    output = run_without_changes(course, "--dry-run")
    assert "would be upgraded" in output and f"replace {DECLARATION}" in output


def test_edits_to_other_lines_are_merged(course, chapter, upstream):
    edit_declaration(chapter, lambda text: text + "# Mine.\n")
    append_cell(chapter, "print('mine')")
    run_neurona(course, "release", CHAPTER, "--void", "derivative")
    output = run_neurona(course, "upgrade")
    assert f"merge {DECLARATION}" in output and f"merge {CHAPTER}.ipynb" in output
    assert is_upgraded(chapter) and read_snapshot(chapter)[DECLARATION].endswith("# Mine.\n")
    released = read_notebook(chapter.get_notebook_path("release"))
    assert find_cell(released, "added")
    assert find_cell(released, "derivative-test")["metadata"]["nbgrader"]["points"] == 0


def test_one_conflict_leaves_the_whole_chapter_unchanged(course, chapter, upstream):
    edit_declaration(chapter, lambda text: "# Mine.\n" + text)
    assert f"{DECLARATION}: your edit overlaps" in run_without_changes(course)
    assert "Not upgraded" in run_without_changes(course, CHAPTER, fails=True)


def test_overwrite_discards_the_edits_into_the_backup(course, chapter, upstream):
    edit_declaration(chapter, lambda text: "# Mine.\n" + text)
    assert "needs the CHAPTER" in run_without_changes(course, "--overwrite", fails=True)
    run_neurona(course, "upgrade", CHAPTER, "--overwrite")
    assert read_snapshot(chapter) == read_snapshot(upstream)
    (backup,) = course.root.glob(f"backups/*/exercises/*/{DECLARATION}")
    assert backup.read_text("utf-8").startswith("# Mine.")


def test_edit_is_listed_where_git_is_missing(course, chapter, upstream, monkeypatch):
    edit_declaration(chapter, lambda text: text + "# Mine.\n")
    monkeypatch.setattr(shutil, "which", lambda _: None)
    assert "needs git" in run_without_changes(course)


def test_edit_that_uses_a_removed_name_is_a_conflict(course, chapter, upstream):
    append_cell(chapter, "print(SEED)")
    notebook = read_notebook(upstream.get_notebook_path("source"))
    for cell in notebook["cells"]:
        cell["source"] = cell["source"].replace("SEED", "RANDOM_SEED")
    write_notebook(upstream.get_notebook_path("source"), notebook)
    assert "would not define SEED" in run_without_changes(course)


def test_merge_that_would_not_release_is_a_conflict(course, chapter, upstream):
    (chapter.declarations_directory / "mine.py").write_text("from .shared import removed\n")
    assert "would not release: exercises" in run_without_changes(course)


def test_chapter_with_submissions_changes_only_when_named(course, chapter, upstream):
    Submission(course).submit("student")
    assert "has submissions" in run_without_changes(course)
    run_neurona(course, "upgrade", "3")
    assert is_upgraded(chapter)
    run_neurona(course, "grade", CHAPTER)
    assert read_totals(course) == {"student": MAX_POINTS}


def test_removing_an_exercise_that_has_manual_marks_is_a_conflict(course, upstream):
    Submission(course).submit("student")
    run_neurona(course, "grade", CHAPTER)
    run_neurona(
        course, "appeal", CHAPTER, "student", "squared_error", "--points", 0, "--reason", "x"
    )
    notebook = read_notebook(upstream.get_notebook_path("source"))
    notebook["cells"] = [c for c in notebook["cells"] if not c["id"].startswith("squared_error")]
    write_notebook(upstream.get_notebook_path("source"), notebook)
    assert "has manual marks" in run_without_changes(course, CHAPTER, fails=True)


def test_interrupted_upgrade_is_completed_by_the_next_command(
    course, chapter, upstream, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(apply, "release_chapter", Mock(side_effect=KeyboardInterrupt))
        run_neurona(course, "upgrade", expect_failure=True)
    assert "Completing" in run_neurona(course, "export", expect_failure=None)
    assert is_upgraded(chapter)
    assert "up to date" in run_without_changes(course)


def test_missing_chapter_is_added_unless_the_course_had_it(course):
    assert "added" in run_neurona(course, "upgrade", WELCOME)
    chapter = course.find_chapter(WELCOME)
    assert chapter.get_notebook_path("release").exists()
    shutil.rmtree(chapter.get_directory("source"))
    assert "you deleted it" in run_without_changes(course, WELCOME)


def test_course_without_a_manifest_is_refused(course):
    shutil.rmtree(course.root / ".neurona-manifest")
    assert "restore it from git" in run_without_changes(course, fails=True)


def test_manifest_of_a_stored_course_differs_only_by_the_instructors_edits(stored_course):
    edited = {
        name
        for chapter in stored_course.list_chapters()
        for name, _ in read_snapshot(chapter).items() ^ load_manifest(chapter).items()
    }
    assert edited == {"error_gradient.py", "gradient_length.py", f"{CHAPTER}.ipynb"}


def test_stored_english_course_gets_an_english_manifest(course):
    shutil.rmtree(course.root / ".neurona-manifest")
    _create_manifest(course)
    assert "# Welcome to Neurona" in load_manifest(Chapter(course, WELCOME))[f"{WELCOME}.ipynb"]


def test_stored_chapter_without_submissions_becomes_a_new_one(stored_course, tmp_path):
    assert run_neurona(stored_course, "upgrade").count("has submissions") == 12
    expected = make_course(tmp_path / "new", WELCOME, language="es").find_chapter(WELCOME)
    assert read_snapshot(stored_course.find_chapter(WELCOME)) == read_snapshot(expected)


def test_stored_submissions_and_marks_survive_renamed_exercises(stored_course):
    course, name, student = stored_course, "04-descent", "student1@example.edu"
    run_neurona(
        course, "appeal", name, student, "best_rate", "--points", 0.5, "--reason", "Copiado."
    )
    run_neurona(course, "export", name)
    expected = read_totals(course, name)
    assert "rename the exercise best_rate" in run_neurona(course, "upgrade", name)
    assert read_totals(course, name) == expected
    run_neurona(course, "export", name)
    assert read_exported_csv(course, "grades.csv", name)
    assert "Grades that changed: 0" in run_neurona(course, "grade", name)
    assert read_totals(course, name) == expected
    assert "select_learning_rate" in [
        item.name for item in load_result(course, student, name).items
    ]
    assert "Copiado." in read_feedback(course, student, name)


def test_stored_edits_are_kept_or_listed(stored_course):
    run_neurona(stored_course, "upgrade", CHAPTER, expect_failure=None)
    run_neurona(stored_course, "grade", CHAPTER)
    assert read_totals(stored_course) == TOTALS
    assert "Lo triplicaste" in read_feedback(stored_course, "student2@example.edu")
