"""A learner's progress through the course, from the notebooks in one directory."""

import ast
from dataclasses import dataclass, field
from pathlib import Path

from autograder.cli.terminal import create_tracker
from autograder.course.cells import (
    find_defined_names,
    get_nbgrader_metadata,
    is_test,
    parse_cell,
    read_notebook,
)
from autograder.course.layout import Course
from autograder.grading.own_file import grade_own_file
from autograder.grading.reader import (
    SubmittedNotebook,
    UnreadableFileError,
    read_submitted_notebook,
)
from autograder.grading.result import Item
from autograder.settings import Limits
from autograder.support.errors import UserError
from neurona.i18n import Text

GRADING = Text(en="Grading", es="Calificando")


@dataclass
class ChapterProgress:
    name: str
    title: str
    max_points: float
    path: Path | None = None  # of its best notebook
    items: list[Item] = field(default_factory=list)  # empty until an exercise is attempted

    @property
    def solved_count(self) -> int:
        return sum(item.status == "right" for item in self.items)

    @property
    def points(self) -> float:
        return sum(item.score or 0 for item in self.items)

    @property
    def unsolved_items(self) -> list[Item]:
        return [item for item in self.items if item.status != "right"]

    @property
    def is_complete(self) -> bool:
        return bool(self.items) and not self.unsolved_items


def measure_progress(directory: Path, language: str) -> tuple[list[ChapterProgress], list[str]]:
    """Return every chapter's progress, and a message for each file that could not be graded."""
    chapters = {chapter.name: chapter for chapter in _list_chapters(language)}
    paths, errors = list_notebooks(directory), []
    for path in create_tracker(GRADING.localize(language))(paths, len(paths)):
        named_chapter = next((c for name, c in chapters.items() if name in path.name), None)
        try:
            notebook = read_submitted_notebook(path, path.name, Limits())
            result = None if _is_unattempted(notebook) else grade_own_file(path)
        except UnreadableFileError as error:
            errors.append(error.reason.localize(language))
            continue
        except (UserError, OSError) as error:
            if named_chapter:  # any other file is the learner's unrelated notebook
                errors.append(str(error))
            continue
        if result is None:
            if named_chapter and not named_chapter.items:
                is_preferred = named_chapter.path is None or notebook.language == language
                named_chapter.path = path if is_preferred else named_chapter.path
            continue
        chapter = chapters[result.name]
        items = [item for item in result.items if item.status != "manual"]
        if not chapter.items or _rank_items(items) > _rank_items(chapter.items):
            chapter.path, chapter.items = path, items
    return list(chapters.values()), errors


def select_next_chapter(chapters: list[ChapterProgress]) -> ChapterProgress | None:
    """Return the first one in progress; or else the first after the last complete one."""
    start = max((index for index, c in enumerate(chapters) if c.is_complete), default=0)
    candidates = [*(c for c in chapters if c.items), *chapters[start:], *chapters]
    return next((chapter for chapter in candidates if not chapter.is_complete), None)


def list_notebooks(directory: Path) -> list[Path]:
    """Return the notebooks in `directory` and in its immediate subdirectories, unless hidden."""
    paths = [*directory.glob("*.ipynb"), *directory.glob("*/*.ipynb")]
    return sorted(
        path
        for path in paths
        if path.is_file() and not any(p.startswith(".") for p in path.relative_to(directory).parts)
    )


def _list_chapters(language: str) -> list[ChapterProgress]:
    chapters = []
    for chapter in Course.load_bundled(language).list_chapters():
        cells = read_notebook(chapter.get_notebook_path("release"))["cells"]
        title = cells[0]["source"].partition("\n")[0].lstrip("# ")
        points = [get_nbgrader_metadata(cell)["points"] for cell in filter(is_test, cells)]
        chapters.append(ChapterProgress(chapter.name, title, sum(points)))
    return chapters


def _rank_items(items: list[Item]) -> tuple[float, int]:
    return sum(item.score or 0 for item in items), sum(item.status == "right" for item in items)


def _is_unattempted(notebook: SubmittedNotebook) -> bool:
    """Return whether every exercise is still a stub, so that the notebook need not be run."""
    exercises = {cell.grade_id for cell in notebook.cells if cell.is_answer and cell.is_code}
    return bool(exercises) and all(
        _is_stub(cell.source)
        for cell in notebook.cells
        if cell.grade_id in exercises or exercises & find_defined_names(cell.source)
    )


def _is_stub(source: str) -> bool:
    match parse_cell(source):
        case [ast.FunctionDef(body=[ast.Expr(ast.Constant()), ast.Raise()] | [ast.Raise()])]:
            return True
    return False
