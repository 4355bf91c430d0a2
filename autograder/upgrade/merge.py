"""Three-way merge of a declaration or a normalized notebook, by `git merge-file`."""

import ast
import builtins
import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from autograder.course.cells import Notebook, is_code, parse_cell
from autograder.course.manifest import normalize_notebook

# Line prefixes in the text form of a notebook.
HEADER, FIELDS, SOURCE = "cell ", "json ", "text "


class MergeConflictError(Exception):
    """The message says why the instructor's edit cannot be merged."""


def merge_file(name: str, base: str, local: str, upstream: str) -> str:
    """Return `upstream` with the edits that turned `base` into `local`."""
    if name.endswith(".ipynb"):
        versions = (_format_notebook(json.loads(text)) for text in (base, local, upstream))
        merged = normalize_notebook(_parse_notebook(_merge_text(*versions)))
    else:
        merged = _merge_text(base, local, upstream)
    # Edits to different lines merge cleanly even if one uses a name that the other removes.
    known = _find_undefined_names(name, local) | _find_undefined_names(name, upstream)
    if undefined := _find_undefined_names(name, merged) - known:
        raise MergeConflictError(f"the merged code would not define {', '.join(sorted(undefined))}")
    return merged


def _merge_text(base: str, local: str, upstream: str) -> str:
    if not shutil.which("git"):
        raise MergeConflictError("merging your edit needs git, which is not installed")
    with tempfile.TemporaryDirectory() as directory:
        versions = {"local": local, "base": base, "upstream": upstream}
        for filename, text in versions.items():
            Path(directory, filename).write_bytes(text.encode())
        command = ["git", "merge-file", "--stdout", *versions]
        process = subprocess.run(command, cwd=directory, capture_output=True)
    if process.returncode:
        raise MergeConflictError("your edit overlaps a change in the new version")
    return process.stdout.decode()


def _format_notebook(notebook: Notebook) -> str:
    """Return one line for each line of source or of metadata, with the notebook's own first."""
    lines = []
    for cell in [{"metadata": notebook["metadata"], "source": ""}, *notebook["cells"]]:
        fields = {key: value for key, value in cell.items() if key != "source"}
        lines.append(HEADER + cell.get("id", ""))
        lines += [FIELDS + line for line in json.dumps(fields, indent=0).split("\n")]
        lines += [SOURCE + line for line in cell["source"].split("\n")]
    return "\n".join(lines) + "\n"


def _parse_notebook(text: str) -> Notebook:
    cells = []
    for block in f"\n{text}".split(f"\n{HEADER}")[1:]:
        lines = block.split("\n")
        fields, source = (
            "\n".join(line.removeprefix(prefix) for line in lines[1:] if line.startswith(prefix))
            for prefix in (FIELDS, SOURCE)
        )
        try:
            cells.append(json.loads(fields) | {"source": source})
        except ValueError:
            raise MergeConflictError(f"both versions change the cell {lines[0]}") from None
    ids = [cell["id"] for cell in cells if "id" in cell]
    if len(ids) != len(set(ids)):
        raise MergeConflictError("the merged notebook would have two cells with the same id")
    return {"metadata": cells[0]["metadata"], "cells": cells[1:]}


def _find_undefined_names(filename: str, text: str) -> set[str]:
    """Return the names that the code reads and that nothing in it binds, in any scope."""
    if filename.endswith(".ipynb"):
        sources = [cell["source"] for cell in json.loads(text)["cells"] if is_code(cell)]
    else:
        sources = [text] if filename.endswith(".py") else []
    loaded, bound = set(), set(dir(builtins))
    for node in (n for source in sources for root in parse_cell(source) for n in ast.walk(root)):
        match node:
            case ast.Name(name, ast.Load()):
                loaded.add(name)
            case ast.alias(name, local_name):
                bound.add(local_name or name.partition(".")[0])
            case ast.Name(name) | ast.arg(name) | ast.FunctionDef(name) | ast.ClassDef(name):
                bound.add(name)
            case ast.ExceptHandler(name=str(name)):
                bound.add(name)
    return loaded - bound
