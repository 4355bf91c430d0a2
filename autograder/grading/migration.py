"""Convert a submission of release 0.1.0 to the current names, in memory.

Students keep the notebooks that they received, and submitted files are never altered.
"""

import ast
import dataclasses
import re

from autograder.course.cells import IMPORTS, find_defined_names, parse_cell
from autograder.course.migrations.rewrite import load_renames, rewrite_cells
from autograder.grading.assignment import AssignmentSpec
from autograder.grading.reader import SubmittedCell, SubmittedNotebook

FENCED_CODE = re.compile(r"^```\w*\n(.*?)^```", re.DOTALL | re.MULTILINE)
NOTEBOOK_CALL = re.compile(r"\b(?:check|hint|solved)\([\w, ]+\)")


def migrate_submission(submitted: SubmittedNotebook, spec: AssignmentSpec) -> SubmittedNotebook:
    """Return a copy that uses the current library, and the exercise names of `spec`."""
    cells = [dataclasses.replace(cell) for cell in submitted.cells]
    code_cells = [
        cell for cell in cells if cell.is_code or (cell.is_answer and "def " in cell.source)
    ]
    # The grader runs the released imports cell even if the student deleted it.
    imports = next((cell["source"] for cell in spec.cells if cell["id"] == IMPORTS), "")
    _, *sources = rewrite_cells([imports, *(cell.source for cell in code_cells)])
    for cell, source in zip(code_cells, sources, strict=True):
        cell.source = source
    if spec.is_chapter:
        functions = set().union(*spec.answer_names.values())
        for old_name, new_name in load_renames()["exercises"].items():
            if new_name in functions and old_name not in functions:
                _rename_exercise(cells, old_name, new_name)
    return dataclasses.replace(submitted, cells=cells)


def _rename_exercise(cells: list[SubmittedCell], old_name: str, new_name: str) -> None:
    """Bind `new_name` to the answer. `old_name` stays defined, for the student's other code."""
    ids = {old_name: new_name, f"{old_name}-test": f"{new_name}-test"}
    is_old = any(
        cell.id in ids or cell.grade_id in ids or cell.source.strip() == f"check({old_name})"
        for cell in cells
    )
    if not is_old:
        return
    definitions = [c for c in cells if _defines_name(c, old_name) and not _is_stub(c, old_name)]
    has_collision = definitions and any(_defines_name(cell, new_name) for cell in cells)
    old_pattern = re.compile(rf"\b{old_name}\b")
    for cell in cells:
        cell.id, cell.grade_id = ids.get(cell.id, cell.id), ids.get(cell.grade_id, cell.grade_id)
        if has_collision:  # the student's own helper or variable has the exercise's new name
            cell.source = re.sub(rf"(?<![\w.]){new_name}\b", f"{new_name}_", cell.source)
        if old_name in cell.source:
            cell.source = NOTEBOOK_CALL.sub(
                lambda call: old_pattern.sub(new_name, call[0]), cell.source
            )
    for cell in definitions:
        cell.source = f"{_extract_code(cell)}\n\n{new_name} = {old_name}"


def _extract_code(cell: SubmittedCell) -> str:
    fenced = None if cell.is_code else FENCED_CODE.search(cell.source)
    return fenced[1] if fenced and cell.is_answer else cell.source


def _defines_name(cell: SubmittedCell, name: str) -> bool:
    return name in cell.source and name in find_defined_names(_extract_code(cell))


def _is_stub(cell: SubmittedCell, name: str) -> bool:
    """Return whether the function `name` only raises, in which case the answer is elsewhere."""
    return any(
        isinstance(node, ast.FunctionDef)
        and node.name == name
        and all(isinstance(s, ast.Raise) for s in node.body[bool(ast.get_docstring(node)) :])
        for node in parse_cell(cell.source)
    )
