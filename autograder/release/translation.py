"""Translate a chapter: Markdown cells by cell id, and labels by their English text."""

import ast
import copy
import hashlib
import re
from pathlib import Path

from autograder.course.cells import Notebook, is_code, parse_cell, read_notebook
from autograder.course.layout import Chapter
from autograder.support.errors import UserError

CELL_HEADING = re.compile(r"^<!-- cell (\S+) (\S+) -->$", re.MULTILINE)
LABELS_HEADING = "<!-- labels -->"


def compute_fingerprint(english: str) -> str:
    """Return a hash of a translation's source text, to detect a stale translation."""
    return hashlib.sha256(english.strip().encode()).hexdigest()[:8]


def list_labels(notebook: Notebook) -> list[str]:
    """Return the text of every `tr(...)` and `say(...)` in the notebook's code."""
    calls = (
        node
        for cell in filter(is_code, notebook["cells"])
        for statement in parse_cell(cell["source"])
        for node in ast.walk(statement)
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("tr", "say")
    )
    first_arguments = (argument for call in calls for argument in call.args[:1])
    return list({str(a.value): None for a in first_arguments if isinstance(a, ast.Constant)})


def load_edition(chapter: Chapter, language: str) -> Notebook:
    """Return the source notebook of a bundled chapter in `language`."""
    notebook = read_notebook(chapter.get_notebook_path("source"))
    if language == "en":
        return notebook
    return translate_notebook(notebook, chapter.get_directory("source") / f"{language}.md")


def translate_notebook(notebook: Notebook, translation: Path) -> Notebook:
    """Return the notebook in the language of `translation`, a file such as `es.md`."""
    if not translation.is_file():
        raise UserError(f"{translation} is missing.")
    markdown, _, label_lines = translation.read_text("utf-8-sig").partition(LABELS_HEADING)
    _, *parts = CELL_HEADING.split(markdown)
    passages = {parts[i]: (parts[i + 1], parts[i + 2].strip()) for i in range(0, len(parts), 3)}
    pairs = (line.partition(" => ") for line in label_lines.splitlines())
    labels = {english: translated for english, _, translated in pairs if translated}

    notebook, errors = copy.deepcopy(notebook), []
    for cell in (cell for cell in notebook["cells"] if not is_code(cell)):
        expected = compute_fingerprint(cell["source"])
        actual, cell["source"] = passages.pop(cell["id"], ("", ""))
        if actual != expected or not cell["source"]:
            state = "stale" if cell["source"] else "missing"
            errors.append(f"{state}: translate it under <!-- cell {cell['id']} {expected} -->")
    errors += [f"no cell has the id {cell_id}" for cell_id in passages]
    used_labels = list_labels(notebook)
    errors += [f"missing label: {label} => " for label in used_labels if label not in labels]
    errors += [f"unused label: {label}" for label in labels if label not in used_labels]
    if errors:
        raise UserError("\n  ".join([f"{translation} does not match the English:", *errors]))
    notebook["metadata"]["neurona"] |= {"language": translation.stem, "labels": labels}
    return notebook
