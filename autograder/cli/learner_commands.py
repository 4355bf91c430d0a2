"""`neurona lab`, `neurona grade FILE.ipynb` and `neurona grade DIRECTORY`."""

import shlex
from pathlib import Path

from rich.table import Table

from autograder.cli.lab import build_jupyter_config, run_jupyterlab
from autograder.cli.learner_directory import (
    copy_notebooks,
    detect_language,
    find_learner_directory,
    save_language,
)
from autograder.cli.terminal import console, print_item, print_line, print_list, shorten_path
from autograder.course.layout import CONFIG_FILE, Course
from autograder.support.errors import UserError
from neurona.i18n import Text
lazy from autograder.cli.learner_progress import (
    ChapterProgress,
    list_notebooks,
    measure_progress,
    select_next_chapter,
)
lazy from autograder.grading.own_file import grade_own_file

BAR_WIDTH = 10

NOTEBOOKS_LOCATION = Text(
    en="Your notebooks are in {directory} (new: {count}).",
    es="Tus cuadernos están en {directory} (nuevos: {count}).",
)
COPIED_BESIDE = Text(
    en="Your notebooks in the other language are unchanged. Beside them, in English: {names}.",
    es="Tus cuadernos en el otro idioma siguen intactos. Junto a ellos, en español: {names}.",
)
STARTING_LAB = Text(
    en="JupyterLab opens in your browser. Keep this window open; to finish, save and press Ctrl+C "
    "twice here.",
    es="JupyterLab se abre en tu navegador. Deja esta ventana abierta; para terminar, guarda y "
    "pulsa Ctrl+C dos veces aquí.",
)
UNOFFICIAL = Text(en="unofficial", es="no oficial")
NO_NOTEBOOKS = Text(
    en="{directory} has no notebook of the course. Get them with `neurona lab`.",
    es="{directory} no tiene ningún cuaderno del curso. Obtenlos con `neurona lab`.",
)
COLUMN_TITLES = [
    Text(en="Chapter", es="Capítulo"),
    Text(en="Exercises", es="Ejercicios"),
    Text(en="Points", es="Puntos"),
]
NOT_STARTED = Text(en="not started", es="sin empezar")
NO_FILE = Text(en="no notebook", es="sin cuaderno")
NOT_GRADED = Text(en="Not graded:", es="Sin calificar:")
TOTAL = Text(
    en="{complete_count} of {chapter_count} notebooks complete; {points:g} of {max_points:g} "
    "points (unofficial).",
    es="{complete_count} de {chapter_count} cuadernos completos; {points:g} de {max_points:g} "
    "puntos (no oficial).",
)
NEXT_EXERCISE = Text(
    en="Next: `{name}`, in {path}. For that notebook's details: neurona grade {argument}",
    es="Sigue con `{name}`, en {path}. Para ver el detalle: neurona grade {argument}",
)
NEXT_CHAPTER = Text(
    en="Next: start {name}. Open it with: neurona lab {argument}",
    es="Ahora empieza {name}. Ábrelo con: neurona lab {argument}",
)
COURSE_COMPLETE = Text(
    en="You have finished the course. Next: try chapter 12 on a table of your own.",
    es="Terminaste el curso. Ahora prueba el capítulo 12 con una tabla tuya.",
)


def run_lab(directory: Path | None, language: str | None, jupyter_options: tuple[str, ...]) -> int:
    """Return JupyterLab's exit status. A `directory` or `language` that is None is detected."""
    directory = directory or find_learner_directory(Path.cwd())
    previous_language = detect_language(directory)
    language = language or previous_language
    paths = copy_notebooks(directory, language)
    save_language(directory, language)
    location = NOTEBOOKS_LOCATION.format(directory=directory.resolve(), count=len(paths))
    print_line(location.localize(language), "bold")
    if names := [path.name for path in paths if path.name.endswith(f".{language}.ipynb")]:
        print_line(COPIED_BESIDE.format(names=", ".join(names)).localize(language))
    print_line(STARTING_LAB.localize(language))
    # JupyterLab creates .ipynb_checkpoints when it first opens a notebook.
    is_first_start = (
        language != previous_language or not (directory / ".ipynb_checkpoints").exists()
    )
    config = build_jupyter_config(directory, language, is_first_start=is_first_start)
    return run_jupyterlab(directory, config, jupyter_options)


def run_grade_file(path: Path) -> None:
    result = grade_own_file(path)
    for item in result.items:
        print_item(item, item.score, result.language)
    for note in result.notes:
        print_line(note.localize(result.language))
    points = sum(item.score or 0 for item in result.items)
    max_points = sum(item.max_points for item in result.items)
    label = UNOFFICIAL.localize(result.language)
    print_line(f"\n{result.name}: {points:g} / {max_points:g} ({label})", "bold")


def is_directory_argument(argument: str) -> bool:
    """Return whether `argument` is a directory, and not also a chapter of the enclosing course."""
    if not Path(argument).is_dir():
        return False
    if not any((path / CONFIG_FILE).is_file() for path in (Path.cwd(), *Path.cwd().parents)):
        return True
    course, key = Course.find_root(Path.cwd()), Path(argument).name.casefold()
    if Path(argument).resolve() == course.root:
        return False
    return not any(key == c.name.casefold() or c.matches_key(key) for c in course.list_chapters())


def run_grade_directory(directory: Path) -> None:
    paths = list_notebooks(directory)
    language = detect_language(paths[0].parent if paths else directory)
    chapters, errors = measure_progress(directory, language)
    if not errors and not any(chapter.path for chapter in chapters):
        raise UserError(NO_NOTEBOOKS.format(directory=directory.resolve()).localize("en"))
    table = Table(*(title.localize(language) for title in COLUMN_TITLES), box=None, pad_edge=False)
    table.columns[-1].justify = "right"
    for chapter in chapters:
        style = "green" if chapter.is_complete else None if chapter.items else "dim"
        table.add_row(*_format_row(chapter, language), style=style)
    console.print(table)
    total = TOTAL.format(
        complete_count=sum(chapter.is_complete for chapter in chapters),
        chapter_count=len(chapters),
        points=sum(chapter.points for chapter in chapters),
        max_points=sum(chapter.max_points for chapter in chapters),
    )
    print_line(f"\n{total.localize(language)}")
    print_list(NOT_GRADED.localize(language), errors)
    print_line(_describe_next_step(chapters, directory).localize(language), "bold")


def _format_row(chapter: ChapterProgress, language: str) -> tuple[str, str, str]:
    if chapter.items:
        filled_width = BAR_WIDTH * chapter.solved_count // len(chapter.items)
        bar = ("█" * filled_width).ljust(BAR_WIDTH, "░")
        status = f"{bar} {chapter.solved_count}/{len(chapter.items)}{' ✓' * chapter.is_complete}"
    else:
        status = (NOT_STARTED if chapter.path else NO_FILE).localize(language)
    points = f"{chapter.points:g} / {chapter.max_points:g}" if chapter.max_points else ""
    return chapter.title, status, points


def _describe_next_step(chapters: list[ChapterProgress], directory: Path) -> Text:
    chapter = select_next_chapter(chapters)
    if chapter is None:
        return COURSE_COMPLETE
    path = chapter.path or directory / f"{chapter.name}.ipynb"
    if chapter.items:
        name = chapter.unsolved_items[0].name
        return NEXT_EXERCISE.format(name=name, path=path.name, argument=_quote_path(path))
    return NEXT_CHAPTER.format(name=path.name, argument=_quote_path(directory))


def _quote_path(path: Path) -> str:
    """Quote `path` if it needs it, with the double quotes that every platform's shell accepts."""
    text = shorten_path(path).as_posix()
    return text if shlex.quote(text) == text else f'"{text}"'
