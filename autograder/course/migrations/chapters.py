"""Move the declarations, notebooks and stored tests of a 0.1.0 course to the current library."""

import copy
import json
import lzma
import sys
import tokenize
from pathlib import Path

lazy import nbformat
lazy from nbgrader import api
lazy from nbgrader.utils import compute_checksum

from autograder.course.cells import (
    EMBEDDED_TEST_PATTERN,
    SETUP,
    Cell,
    Notebook,
    find_cell,
    get_grade_id,
    get_nbgrader_metadata,
    is_code,
    read_notebook,
    strip_embedded_test,
    write_notebook,
)
from autograder.course.layout import Chapter, Course
from autograder.course.manifest import get_manifest_path, normalize_notebook, save_manifest
from autograder.course.migrations.backup import back_up_file
from autograder.course.migrations.rewrite import OLD_SETUP_MARKER, rewrite_cells, rewrite_module
from autograder.support.errors import UserError
from autograder.support.filesystem import replace_file
lazy from autograder.course.database import get_sqlite_path, open_gradebook
lazy from autograder.release.bundle import build_bundle, render_setup_cell
lazy from autograder.release.codegen import embed_tests

# What `neurona init` of release 0.1.0 wrote: a snapshot by language and chapter. Never changes.
ORIGINAL_CHAPTERS = Path(__file__).with_name("chapters-0.1.0.json.xz")


def migrate_chapters(course: Course) -> None:
    notebooks = dict(_read_notebooks(course))
    if not course.translations and any(map(_has_old_bundle, notebooks.values())):
        _log(f"Migrating {course.root} from Neurona 0.1.0. The originals go to backups/format-1/.")
        _create_manifest(course)
    for path in sorted(course.exercises_directory.rglob("*.py")):
        _migrate_module(course, path)
    for path, notebook in notebooks.items():
        _migrate_notebook(course, path, notebook)
    _migrate_gradebook(course)


def _log(message: str) -> None:
    print(message, file=sys.stderr)


def _read_notebooks(course: Course) -> list[tuple[Path, Notebook]]:
    notebooks = []
    for step in ("source", "release"):
        for path in sorted(course.get_directory(step).glob("*/[!.]*.ipynb")):
            try:
                notebooks.append((path, read_notebook(path)))
            except UserError as error:
                _log(f"Not migrated: {error}")
    return notebooks


def _has_old_bundle(notebook: Notebook) -> bool:
    return OLD_SETUP_MARKER in (find_cell(notebook, SETUP) or {}).get("source", "")


def _create_manifest(course: Course) -> None:
    """Record the original chapters with the same rewrite, so that it does not count as an edit."""
    editions = json.loads(lzma.decompress(ORIGINAL_CHAPTERS.read_bytes()))
    for name, snapshot in editions.get(course.language, editions["en"]).items():
        chapter = Chapter(course, name)
        if not get_manifest_path(chapter).exists():
            for filename, text in snapshot.items():
                if filename.endswith(".py"):
                    snapshot[filename] = rewrite_module(text)
                elif filename.endswith(".ipynb"):
                    snapshot[filename] = normalize_notebook(_rewrite_notebook(json.loads(text)))
            save_manifest(chapter, snapshot)


def _migrate_module(course: Course, path: Path) -> None:
    try:
        with tokenize.open(path) as file:
            source, encoding = file.read(), file.encoding
    except (SyntaxError, UnicodeDecodeError) as error:
        return _log(f"Not migrated: {path} does not load: {error}")
    if (rewritten := rewrite_module(source)) != source:
        back_up_file(course, path, 1)
        replace_file(path, rewritten.encode(encoding))


def _rewrite_notebook(notebook: Notebook) -> Notebook:
    notebook = copy.deepcopy(notebook)
    cells = list(filter(is_code, notebook["cells"]))
    for cell, source in zip(cells, rewrite_cells(cell["source"] for cell in cells), strict=True):
        cell["source"] = source
    return notebook


def _migrate_notebook(course: Course, path: Path, original: Notebook) -> None:
    chapter, notebook = Chapter(course, path.parent.name), _rewrite_notebook(original)
    if _has_old_bundle(notebook):
        try:
            setup = find_cell(notebook, SETUP) or {}
            setup["source"] = render_setup_cell(build_bundle(chapter, notebook))
            if any(EMBEDDED_TEST_PATTERN.search(cell["source"]) for cell in notebook["cells"]):
                notebook = embed_tests(chapter, notebook, course.load_secret())
        except UserError as error:  # one chapter's error must not block the others
            _log(f"{path} needs `neurona release {chapter.name}`, after correcting this: {error}")
    if notebook != original:
        for cell in notebook["cells"]:
            if "checksum" in (metadata := get_nbgrader_metadata(cell)):
                metadata["checksum"] = _compute_checksum(cell, cell["source"])
        back_up_file(course, path, 1)
        write_notebook(path, notebook)


def _compute_checksum(cell: Cell, source: str) -> str:
    return compute_checksum(nbformat.from_dict(cell | {"source": source}))


def _migrate_gradebook(course: Course) -> None:
    """Rewrite the stored copy of each nbgrader cell, which holds the hidden tests."""
    database_path = get_sqlite_path(course)
    if database_path and not database_path.exists():
        return
    with open_gradebook(course) as gradebook:
        changes = [
            change
            for notebook in gradebook.db.query(api.Notebook)
            for change in _list_cell_changes(Chapter(course, notebook.assignment.name), notebook)
        ]
        if changes and database_path:
            back_up_file(course, database_path, 1)
        for row, source, checksum in changes:
            row.source, row.checksum = source, checksum
        gradebook.db.commit()


def _list_cell_changes(
    chapter: Chapter, notebook: api.Notebook
) -> list[tuple[api.SourceCell, str, str]]:
    """Return each row that changes, with its new source and checksum."""
    rows = {row.name: row for row in notebook.source_cells}
    if not any("neurona" in (row.source or "") for row in rows.values()):
        return []
    source_cells, released_cells = (
        _read_code_cells(chapter.get_directory(step) / f"{notebook.name}.ipynb")
        for step in ("source", "release")
    )
    current = {get_grade_id(cell): cell["source"] for cell in source_cells}
    cells = released_cells or source_cells
    stored = [
        rows[get_grade_id(cell)].source or "" if get_grade_id(cell) in rows else cell["source"]
        for cell in cells
    ]
    has_old_bundle = any(OLD_SETUP_MARKER in source for source in stored)
    changes = []
    for cell, source in zip(cells, rewrite_cells(stored), strict=True):
        if row := rows.get(get_grade_id(cell)):
            embedded_test = EMBEDDED_TEST_PATTERN.search(current.get(row.name, ""))
            if OLD_SETUP_MARKER in source:
                source = cell["source"]
            elif has_old_bundle and embedded_test and EMBEDDED_TEST_PATTERN.search(source):
                source = strip_embedded_test(source) + embedded_test[0]
            if source != (row.source or ""):
                changes.append((row, source, _compute_checksum(cell, source)))
    return changes


def _read_code_cells(path: Path) -> list[Cell]:
    try:
        return list(filter(is_code, read_notebook(path)["cells"]))
    except FileNotFoundError, UserError:
        return []
