"""`neurona lab` and `neurona grade DIRECTORY`. JupyterLab itself runs in tests/browser."""

import json
import tarfile
from types import SimpleNamespace

import pytest

from autograder.cli import learner_commands
from autograder.cli.learner_directory import LANGUAGE_FILE, copy_notebooks
from autograder.cli.learner_progress import ChapterProgress, select_next_chapter
from chapters import ROOT
from classroom import CHAPTER, MAX_POINTS, Submission, make_course, run_neurona
from neurona.session.fresh_kernel import read_notebook_language

NOTEBOOK = f"{CHAPTER}.ipynb"


def run_in_directory(directory, *arguments, **options):
    return run_neurona(SimpleNamespace(root=directory), *arguments, **options)


def read_notebook_files(directory):
    return {path.name: path.read_bytes() for path in directory.glob("*.ipynb")}


@pytest.fixture
def starts(monkeypatch):
    """The arguments of each start of JupyterLab, which is replaced with a stub."""
    calls = []

    def record_start(directory, config, options):
        overrides = config["labconfig/default_setting_overrides.json"]
        locale = overrides["@jupyterlab/translation-extension:plugin"]["locale"]
        calls.append(SimpleNamespace(directory=directory.resolve(), locale=locale, options=options))
        return 0

    monkeypatch.setattr(learner_commands, "run_jupyterlab", record_start)
    return calls


def test_lab_defaults_to_spanish_and_forwards_options(tmp_path, starts):
    assert "Tus cuadernos están en" in run_in_directory(tmp_path, "lab", "--no-browser")
    assert vars(starts[0]) == {
        "directory": tmp_path / "neurona-notebooks",
        "locale": "es_ES",
        "options": ("--no-browser",),
    }


def test_lab_keeps_the_language_of_the_last_start(tmp_path, starts):
    run_in_directory(tmp_path, "lab", "--lang", "en")
    assert "(new: 0)" in run_in_directory(tmp_path, "lab")
    assert [start.locale for start in starts] == ["en", "en"]


def test_another_language_goes_beside_a_modified_notebook(tmp_path, starts):
    run_in_directory(tmp_path, "lab", ".")
    modified = (tmp_path / NOTEBOOK).read_bytes() + b"\n"
    (tmp_path / NOTEBOOK).write_bytes(modified)
    assert f"{CHAPTER}.en.ipynb" in run_in_directory(tmp_path, "lab", "--lang", "en")
    assert (tmp_path / NOTEBOOK).read_bytes() == modified
    spanish = [p.name for p in tmp_path.glob("*.ipynb") if read_notebook_language(p) != "en"]
    assert spanish == [NOTEBOOK]


def test_switching_back_and_forth_keeps_the_work_in_both_languages(tmp_path):
    for language, name in [("es", NOTEBOOK), ("en", f"{CHAPTER}.en.ipynb")]:
        copy_notebooks(tmp_path, language)
        (tmp_path / name).write_bytes((tmp_path / name).read_bytes() + b"\n")
    expected = read_notebook_files(tmp_path)
    copy_notebooks(tmp_path, "es")
    copy_notebooks(tmp_path, "en")
    assert read_notebook_files(tmp_path) == expected


@pytest.mark.parametrize("options", [[], ["--lang", "es"], ["--lang", "en"]])
def test_lab_finds_and_keeps_the_notebooks_of_release_0_1_0(tmp_path, starts, options):
    with tarfile.open(ROOT / "tests/fixtures/course-0.1.0.tar.xz") as archive:
        for member in archive:
            if member.name.startswith("course/release/") and member.name.endswith(".ipynb"):
                path = tmp_path / member.name.rpartition("/")[2]
                path.write_bytes(archive.extractfile(member).read())
    expected = read_notebook_files(tmp_path)
    run_in_directory(tmp_path, "lab", *options)
    assert starts[0].directory == tmp_path
    assert expected.items() <= read_notebook_files(tmp_path).items()


@pytest.mark.parametrize("subdirectory", [".", "data"])
def test_lab_finds_its_directory_from_inside(tmp_path, starts, subdirectory):
    run_in_directory(tmp_path, "lab", "work")
    (tmp_path / "work" / subdirectory).mkdir(exist_ok=True)
    run_in_directory(tmp_path / "work" / subdirectory, "lab")
    assert starts[1].directory == tmp_path / "work"


def test_one_downloaded_notebook_does_not_make_a_learners_directory(tmp_path, starts):
    (tmp_path / NOTEBOOK).write_text("{}")
    run_in_directory(tmp_path, "lab")
    assert starts[0].directory == tmp_path / "neurona-notebooks"


def test_progress_names_the_next_exercise(tmp_path):
    directory = tmp_path / "work"
    copy_notebooks(directory, "en")
    work = Submission(make_course(tmp_path / "course"))
    work["squared_error"]["source"] = work.stubs["squared_error"]
    (directory / "my copy.ipynb").write_bytes(work.to_bytes())
    (directory / "05-curvature.ipynb").write_text("{ damaged")
    (directory / "06-neuron.ipynb").unlink()
    unrelated = {"cells": [{"cell_type": "code", "source": "1"}]}
    (directory / "notes.ipynb").write_text(json.dumps(unrelated))
    output = run_in_directory(directory, "grade", ".")
    assert f"3 · The gradient ████████░░ 7/8 {MAX_POINTS - 1} / {MAX_POINTS}" in output
    assert "not started" in output and "The neuron no notebook" in output
    assert "Not graded: `05-curvature.ipynb`" in output and "notes.ipynb" not in output
    assert "Next: `squared_error`" in output and 'neurona grade "my copy.ipynb"' in output


def test_progress_inside_a_course_is_in_the_learners_language(tmp_path):
    course = make_course(tmp_path / "course")
    copy_notebooks(course.root / "neurona-notebooks", "es")
    assert "Ahora empieza 00-welcome.ipynb" in run_neurona(course, "grade", "neurona-notebooks")
    assert not (course.root / "neurona-notebooks" / LANGUAGE_FILE).exists()


@pytest.mark.parametrize("argument", [f"source/{CHAPTER}", f"release/{CHAPTER}/", "gradient"])
def test_a_chapter_that_is_also_a_directory_is_still_a_chapter(tmp_path, argument):
    course = make_course(tmp_path / "course")
    (course.root / "gradient").mkdir()
    assert "Nothing has been handed in" in run_neurona(
        course, "grade", argument, expect_failure=True
    )


def test_a_directory_with_no_notebook_is_an_error(tmp_path):
    assert "has no notebook of the course" in run_in_directory(
        tmp_path, "grade", ".", expect_failure=True
    )


@pytest.mark.parametrize(
    ("statuses", "expected"),
    [
        ([None, "right", None], "2"),
        ([None, "wrong", "right", None], "1"),
        ([None, "right"], "0"),
        (["right", "right"], None),
    ],
)
def test_the_next_chapter_follows_the_work_done(statuses, expected):
    chapters = [
        ChapterProgress(str(index), "", 1, items=[SimpleNamespace(status=status)] if status else [])
        for index, status in enumerate(statuses)
    ]
    assert getattr(select_next_chapter(chapters), "name", None) == expected
