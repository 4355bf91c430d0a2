"""A learner's directory of notebooks: finding it, its language, and adding the missing chapters."""

import contextlib
import os
from collections import Counter
from pathlib import Path

from autograder import LANGUAGES
from autograder.course.layout import Course
from autograder.support.filesystem import replace_file
from neurona.session.fresh_kernel import read_notebook_language

DEFAULT_DIRECTORY = Path("neurona-notebooks")
DEFAULT_LANGUAGE = "es"
LANGUAGE_FILE = ".neurona-language"  # holds the language of the last start


def find_learner_directory(working_directory: Path) -> Path:
    """Return the learner's directory that contains `working_directory`, or the default in it."""
    default = working_directory / DEFAULT_DIRECTORY
    candidates = [default, working_directory, *working_directory.parents]
    return next(filter(_is_learner_directory, candidates), default)


def _is_learner_directory(directory: Path) -> bool:
    # Release 0.1.0 wrote no LANGUAGE_FILE. A few notebooks alone may be mere downloads.
    names = [path.name for path in _list_released_notebooks(DEFAULT_LANGUAGE)]
    notebook_count = sum((directory / name).is_file() for name in names)
    min_count = 1 if directory.name == DEFAULT_DIRECTORY.name else len(names) / 2
    return (directory / LANGUAGE_FILE).is_file() or notebook_count >= min_count


def detect_language(directory: Path) -> str:
    """Return the language of the last start, or else that of most notebooks in `directory`."""
    with contextlib.suppress(OSError, ValueError):
        if (language := (directory / LANGUAGE_FILE).read_text("utf-8").strip()) in LANGUAGES:
            return language
    counts = Counter(map(read_notebook_language, directory.glob("*.ipynb")))
    return max([DEFAULT_LANGUAGE, *LANGUAGES], key=lambda language: counts[language])


def save_language(directory: Path, language: str) -> None:
    replace_file(directory / LANGUAGE_FILE, f"{language}\n")


def copy_notebooks(directory: Path, language: str) -> list[Path]:
    """Give `directory` each chapter in `language`, and return the paths written.

    A file is overwritten only if it is byte for byte the current release in another language.
    Beside any other notebook in another language, the copy is named `CHAPTER.LANGUAGE.ipynb`.
    """
    directory.mkdir(parents=True, exist_ok=True)
    written_paths = []
    for released_path in _list_released_notebooks(language):
        path = directory / released_path.name
        suffixed_path = path.with_suffix(f".{language}.ipynb")
        if os.path.lexists(suffixed_path):
            continue
        if os.path.lexists(path):
            current_language = read_notebook_language(path)
            if current_language == language or current_language not in LANGUAGES:
                continue
            if not _is_unmodified(path, current_language):
                path = suffixed_path
        replace_file(path, released_path.read_bytes())
        written_paths.append(path)
    return written_paths


def _is_unmodified(path: Path, language: str) -> bool:
    released_path = (
        Course.load_bundled(language).find_chapter(path.stem).get_notebook_path("release")
    )
    return not path.is_symlink() and path.read_bytes() == released_path.read_bytes()


def _list_released_notebooks(language: str) -> list[Path]:
    chapters = Course.load_bundled(language).list_chapters()
    return [chapter.get_notebook_path("release") for chapter in chapters]
