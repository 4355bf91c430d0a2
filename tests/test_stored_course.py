"""A course stored by release 0.1.0 still exports, regrades and releases with the same grades."""

import base64
import json
import re
import shutil
import zlib
from unittest.mock import Mock

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from autograder.authoring import open_chapter
from autograder.course.cells import find_cell, get_tested_exercise, read_notebook
from autograder.course.layout import Chapter
from autograder.course.migrations import chapters, migrate_course
from autograder.course.migrations.rewrite import resolve_name
from autograder.grading.own_file import grade_own_file
from autograder.lms.roster import Roster
from autograder.release.bundle import extract_bundle
from classroom import CHAPTER, load_result, read_feedback, read_totals, run_nbgrader, run_neurona
from lms_files import read_exported_csv, write_input_file
from neurona.checking.comparison import Tolerance, values_match
from neurona.checking.serialization import decode_value, to_plain_data
from stored_course import TOTALS, copy_migrated_course, edit_cell, extract_course, read_files


@pytest.fixture
def course(tmp_path):
    return copy_migrated_course(tmp_path)


@pytest.fixture
def unmigrated_course(tmp_path):
    return extract_course(tmp_path, CHAPTER)


def pop_grades(course):
    """Return the grades of each exported sheet by student, and delete the files."""
    sheets = {
        (name, chapter): read_exported_csv(course, name, chapter)
        for name, chapter in (("term.csv", ""), ("grades.csv", CHAPTER), ("moodle.csv", CHAPTER))
    }
    for name, chapter in sheets:
        (course.root / "export" / chapter / name).unlink()
    notes = "Cuenta como cero por ahora", "Observaciones"
    term, grades, moodle = (
        [{title: cell for title, cell in row.items() if title not in notes} for row in rows]
        for rows in sheets.values()
    )
    return term, grades, {row["Identificador"]: row["Calificación"] for row in moodle}


def pop_expected_grades(course):
    """Return what 0.1.0 exported, less two things that it should not have written."""
    term, grades, moodle = pop_grades(course)
    term[4]["Nota"] = ""  # it counted a file that could not be read as zero
    assert moodle.pop("Participante306") == ""  # a row that changes nothing
    return term, grades, moodle


def export_grades(course):
    run_neurona(course, "export", CHAPTER)
    run_neurona(course, "export")
    return pop_grades(course)


def test_stored_grades_export_unchanged(course):
    expected = pop_expected_grades(course)
    assert export_grades(course) == expected


def test_regrading_every_chapter_changes_no_grade(course):
    expected = pop_expected_grades(course)
    for chapter in course.list_chapters()[1:]:
        assert "0 as before. Grades that changed: 0" in run_neurona(course, "grade", chapter.name)
    assert export_grades(course) == expected


def test_instructor_edits_and_manual_mark_survive_a_release_and_a_repeated_download(course):
    download = course.root.parent / "downloads" / f"{CHAPTER}.zip"
    run_neurona(course, "release", CHAPTER)
    run_neurona(course, "grade", CHAPTER, download, "--roster", download.with_suffix(".csv"))
    page = read_feedback(course, "student2@example.edu")
    assert read_totals(course) == TOTALS
    assert "Lo triplicaste" in page and "Solo faltó el 2." in page
    assert load_result(course, "student1@example.edu").items[-1].name == "gradient_length"


def test_nbgrader_commands_work_on_the_stored_course(course):
    run_nbgrader(course.root, "generate_feedback", CHAPTER, "--force")
    run_nbgrader(course.root, "autograde", CHAPTER, "--force")
    assert read_totals(course) == TOTALS


def test_migration_backs_up_each_file_that_it_changes_and_runs_once(unmigrated_course):
    course = unmigrated_course
    original = read_files(course.root)
    run_neurona(course, "report", CHAPTER)
    migrated, backups = read_files(course.root), read_files(course.root / "backups" / "format-1")
    changed = {name for name in original if migrated.get(name) != original[name]}
    assert {"lms/roster.json", f"lms/{CHAPTER}/sheet", ".gitignore", "gradebook.db"} < changed
    assert {f"{step}/{CHAPTER}/{CHAPTER}.ipynb" for step in ("source", "release")} < changed
    assert backups == {name: original[name] for name in changed if not name.startswith("export/")}
    run_neurona(course, "report", CHAPTER)
    assert read_files(course.root) == migrated


def test_interrupted_migration_is_completed_by_the_next_command(course, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Roster, "save", Mock(side_effect=KeyboardInterrupt))
        run_neurona(course, "report", CHAPTER, expect_failure=True)
    expected = pop_expected_grades(course)
    assert export_grades(course) == expected


def test_grade_uploaded_by_the_earlier_release_can_be_corrected(course):
    uploaded = (course.root / "export" / CHAPTER / "moodle.csv").read_bytes()
    run_neurona(
        course, "grade", CHAPTER, "--roster", write_input_file(course, "fresh.csv", uploaded)
    )
    run_neurona(
        course,
        "appeal",
        CHAPTER,
        "student3@example.edu",
        "derivative",
        "--points",
        0,
        "--reason",
        "x",
    )
    assert export_grades(course)[2]["Participante303"] == "14,6"


def test_newer_format_is_refused(course):
    (course.root / ".neurona-format").write_text("3")
    assert "upgrade Neurona" in run_neurona(course, "export", expect_failure=True)


def read_embedded_cases(path):
    """Return the arguments and the expected value of each hidden case, by exercise."""
    cases = {}
    for cell in filter(get_tested_exercise, read_notebook(path)["cells"]):
        packed = re.search(r'verify\(\w+, "(.*)"\)', cell["source"])[1]
        text = zlib.decompress(base64.b64decode(packed)).decode()
        text = re.sub(r"neurona(\.\w+)+", lambda name: resolve_name(name[0]), text)
        fields = decode_value(json.loads(text.replace('{"named": ', '{"tuple": ')))
        cases[fields[0]] = to_plain_data([case[:2] for case in fields[3]])
    return cases


def test_exercise_names_and_hidden_cases_are_unchanged(course):
    for chapter in course.list_chapters():
        path = chapter.get_notebook_path("source")
        backup = course.root / "backups" / "format-1" / path.relative_to(course.root)
        actual, expected = read_embedded_cases(path), read_embedded_cases(backup)
        assert list(actual) == list(expected) == list(chapter.exercises)
        for name in expected:
            assert values_match(actual[name], expected[name], Tolerance(1e-8, 1e-9)), name


def test_migrated_bundles_keep_every_module_that_students_could_import(course):
    for chapter in course.list_chapters():
        path = chapter.get_notebook_path("release")
        backup = course.root / "backups" / "format-1" / path.relative_to(course.root)
        actual, original = (
            {name.removesuffix(".py").replace("/", ".") for name in bundle if name.endswith(".py")}
            for bundle in (extract_bundle(read_notebook(p)) for p in (path, backup))
        )
        expected = {resolve_name(name) for name in original if ".checking." not in name}
        assert not expected - actual, chapter.name


def test_every_chapter_still_releases(course):
    assert run_neurona(course, "release").count("Released") == 13


@pytest.mark.parametrize("name", ["05-curvature", "12-project"])
def test_migrated_notebook_runs_with_its_embedded_tests(course, tmp_path, name):
    notebook = nbformat.read(course.find_chapter(name).get_notebook_path("source"), 4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()


def test_nbgrader_without_the_config_grades_with_the_migrated_gradebook(course):
    (course.root / "nbgrader_config.py").write_text("c = get_config()\n")
    run_nbgrader(course.root, "autograde", CHAPTER, "--force", "--student", "student1@example.edu")
    assert read_totals(course) == TOTALS


def test_student_code_that_uses_the_old_library_keeps_its_grade(course):
    chapter = course.find_chapter(CHAPTER)
    path = chapter.get_directory("submitted", "student1@example.edu") / f"{CHAPTER}.ipynb"
    answer = """\
%time import neurona.least_squares as ls
from neurona.language import say
def error_gradient(X, y, w):
    from neurona.least_squares import with_intercept
    plots.figure, ls.with_intercept(X), with_intercept(X), say, sales_table
    return 2 / len(y) * X.T @ (X @ w - y)"""
    edit_cell(path, "error_gradient", lambda _: answer)
    submitted = path.read_bytes()
    run_nbgrader(course.root, "autograde", CHAPTER)
    assert load_result(course, "student1@example.edu").items[4].answer.startswith("%time")
    assert read_totals(course) == TOTALS
    assert path.read_bytes() == submitted


def is_migrated(course):
    chapter = Chapter(course, CHAPTER)
    imports = find_cell(read_notebook(chapter.get_notebook_path("release")), "imports")
    return "neurona.i18n" in imports["source"] and "error_gradient" in chapter.exercises


def test_any_nbgrader_command_migrates_the_course(unmigrated_course):
    run_nbgrader(unmigrated_course.root, "db", "student", "list")
    assert is_migrated(unmigrated_course)


def test_opening_a_source_notebook_migrates_the_course(unmigrated_course, monkeypatch, capsys):
    monkeypatch.chdir(Chapter(unmigrated_course, CHAPTER).get_directory("source"))
    monkeypatch.setattr("autograder.authoring.load_chapter", Mock())
    open_chapter(CHAPTER)
    assert is_migrated(unmigrated_course)
    assert "Reload Notebook" in capsys.readouterr().out


def test_interrupted_rewrite_is_completed_by_the_next_command(unmigrated_course, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(chapters, "_migrate_gradebook", Mock(side_effect=KeyboardInterrupt))
        run_neurona(unmigrated_course, "report", CHAPTER, expect_failure=True)
    assert "Grades that changed: 0" in run_neurona(unmigrated_course, "grade", CHAPTER)


def test_broken_declaration_does_not_stop_the_migration(unmigrated_course, capsys):
    path = Chapter(unmigrated_course, CHAPTER).declarations_directory / "draft.py"
    path.write_text("from neurona.evaluation import auc\ndef unfinished(:\n")
    migrate_course(unmigrated_course)
    assert f"needs `neurona release {CHAPTER}`" in capsys.readouterr().err
    assert path.read_text().startswith("from neurona.metrics import auc")
    path.unlink()
    run_neurona(unmigrated_course, "release", CHAPTER)
    assert "Grades that changed: 0" in run_neurona(unmigrated_course, "grade", CHAPTER)


def test_clone_of_a_migrated_course_is_not_rewritten(course):
    shutil.rmtree(course.root / "backups")
    expected = read_files(course.root)
    (course.root / ".neurona-format").unlink()
    migrate_course(course)
    assert read_files(course.root) == expected


def test_solved_notebook_of_every_chapter_gets_full_points_as_an_own_file(course):
    backups = course.root / "backups" / "format-1"
    paths = [
        backups / "source" / "00-welcome" / "00-welcome.ipynb",
        *sorted(course.root.glob("submitted/student1@example.edu/*/*.ipynb")),
    ]
    assert len(paths) == 13
    for path in paths:
        result = grade_own_file(path)
        assert result.name == path.stem
        assert {item.status for item in result.items} == {"right"}, path.name


STUB = 'def error_gradient(X, y, w):\n    """Stub."""\n    raise NotImplementedError()'
ANSWER = "def error_gradient(X, y, w):\n    return 2 / len(y) * X.T @ (X @ w - y)\n"
HELPER = ANSWER.replace("error_gradient", "compute_mse_gradient")
DELEGATE = "def error_gradient(X, y, w):\n    return compute_mse_gradient(X, y, w)"


@pytest.mark.parametrize(
    ("preceding_code", "answer", "cell_type", "expected"),
    [
        ("", STUB, "code", "blank"),
        (ANSWER, STUB, "code", "right"),
        (HELPER, DELEGATE, "code", "right"),
        ("", HELPER, "code", "right"),
        ("", f"```python\n{ANSWER}```", "markdown", "right"),
    ],
    ids=["unanswered", "other cell", "helper with the new name", "new name", "text cell"],
)
def test_answer_to_a_renamed_exercise_is_found(course, preceding_code, answer, cell_type, expected):
    path = course.root / "submitted" / "student1@example.edu" / CHAPTER / f"{CHAPTER}.ipynb"
    notebook = read_notebook(path)
    cell = find_cell(notebook, "error_gradient")
    cell |= {"source": answer, "cell_type": cell_type}
    notebook["cells"].insert(notebook["cells"].index(cell), new_code_cell(preceding_code))
    path.write_text(json.dumps(notebook))
    statuses = {item.name: item.status for item in grade_own_file(path).items}
    assert statuses["compute_mse_gradient"] == expected
