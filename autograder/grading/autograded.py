"""The notebook that the formgrader opens: the repaired cells, with their outputs."""

import json
import re
from typing import Any

from autograder.course.cells import SETUP, Cell, get_grade_id, is_test
from autograder.grading.assignment import AssignmentSpec
from autograder.grading.events import StepResult
from autograder.grading.execution import NotebookExecution
from autograder.grading.messages import HEADINGS
from autograder.grading.repair import MergedCell
from autograder.grading.result import Item
from neurona.display.cards import format_card_text

BASE64 = re.compile(r"[A-Za-z0-9+/=\n]*")
# The formgrader does not sanitise Markdown. A space turns each of these into text, and is
# harmless inside a formula.
ACTIVE_MARKUP = re.compile(
    r"""  <(?=[A-Za-z/!?])                                   # a tag
        | \](?=:|\((?!https?://|attachment:|[\w./-]+\)))     # a link that could be a script
        | \\(?=href)""",
    re.VERBOSE,
)


def render_autograded_notebook(
    cells: list[MergedCell], execution: NotebookExecution, items: list[Item], spec: AssignmentSpec
) -> str:
    items_by_id = {item.grade_id: item for item in items}
    rendered = []
    for index, merged in enumerate(cells):
        kind = "code" if merged.is_code else "markdown"
        cell = dict(merged.released or {"cell_type": kind, "id": f"added-{index}", "metadata": {}})
        cell["source"] = merged.source
        if merged.is_code:
            result = execution.cells.get(merged)
            cell |= {"outputs": _render_outputs(result) if result else [], "execution_count": None}
        elif merged.is_student_written:
            cell["source"] = ACTIVE_MARKUP.sub(r"\g<0> ", merged.source)
            cell["attachments"] = _select_images(merged.attachments)
        if spec.is_chapter and cell["id"] == SETUP:  # the bundle would be most of every file
            imports = "from autograder.authoring import open_chapter"
            cell["source"] = f"{imports}\n\nopen_chapter({spec.name!r})"
        if is_test(cell) and get_grade_id(cell) in items_by_id:
            _append_verdict(cell, items_by_id[get_grade_id(cell)], spec)
        rendered.append(cell)
    return json.dumps(spec.notebook | {"cells": rendered, "nbformat_minor": 5}, ensure_ascii=False)


def _render_outputs(result: StepResult) -> list[dict[str, Any]]:
    outputs = [_create_stream(result.output)] if result.output else []
    for png in filter(BASE64.fullmatch, result.figures):
        outputs.append({"output_type": "display_data", "data": {"image/png": png}, "metadata": {}})
    for outcome, *_ in result.errors:
        text = f"{outcome.line}\n{outcome.error}: {outcome.message}"
        outputs.append(_create_error(outcome.error, text))
    return outputs


def _append_verdict(cell: Cell, item: Item, spec: AssignmentSpec) -> None:
    language = spec.language
    evidence = [(label.localize(language), text) for label, text in item.evidence]
    text = format_card_text(
        HEADINGS[item.status].localize(language), item.message.localize(language), evidence
    )
    if item.name not in spec.exercises:
        cell["source"] = spec.tests.get(item.grade_id, cell["source"])
    cell["outputs"].append(_create_stream(text) if item.score else _create_error("NotPassed", text))


def _create_stream(text: str) -> dict[str, Any]:
    return {"output_type": "stream", "name": "stdout", "text": text}


def _create_error(name: str, text: str) -> dict[str, Any]:
    return {"output_type": "error", "ename": name, "evalue": "", "traceback": text.splitlines()}


def _select_images(attachments: dict[str, Any]) -> dict[str, Any]:
    return {
        name: {kind: bundle[kind]}
        for name, bundle in attachments.items()
        for kind in ("image/jpeg", "image/png")
        if isinstance(bundle, dict) and isinstance(bundle.get(kind), str)
        if BASE64.fullmatch(bundle[kind])
    }
