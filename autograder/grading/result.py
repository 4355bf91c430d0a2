"""A graded submission, as stored beside its autograded notebook. It holds no hidden case."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from autograder.settings import RESULT_FILE
from autograder.support.filesystem import update_file
from neurona.i18n import Text

FORMAT = 2

type CellKey = tuple[str, str]  # a notebook's name and a grade id


@dataclass
class Item:
    """One cell that carries points."""

    grade_id: str
    name: str  # of its exercise, or else its grade id
    max_points: float
    score: float | None  # None until it is marked by hand
    status: str  # right, wrong, blank, manual or held
    cause: str
    message: Text
    evidence: list[tuple[Text, str]]
    answer: str
    comment_ids: list[str]  # the grade ids of the cells whose comments are about it


@dataclass
class NotebookResult:
    name: str
    state: Literal["graded", "missing", "unreadable"]
    language: str
    notes: list[Text]  # the repairs, or why it could not be read
    file: str = ""
    items: list[Item] = field(default_factory=list)
    unanswered: list[str] = field(default_factory=list)


@dataclass
class Result:
    """It is valid while the three digests are unchanged."""

    notebooks: list[NotebookResult]
    submission_digest: str
    tests_digest: str
    packages_digest: str = ""  # only if an answer is held, which installing a package may change
    submitted_at: str = ""  # the earliest timestamp of this content, as ISO 8601 in UTC
    format: int = FORMAT

    @property
    def items(self) -> dict[CellKey, Item]:
        return {(n.name, item.grade_id): item for n in self.notebooks for item in n.items}

    @property
    def is_unreadable(self) -> bool:
        return any(notebook.state == "unreadable" for notebook in self.notebooks)

    @property
    def has_held_items(self) -> bool:
        return any(item.status == "held" for item in self.items.values())

    @property
    def unreadable_reason(self) -> Text:
        return next(n.notes[0] for n in self.notebooks if n.state == "unreadable")

    def save(self, directory: Path) -> None:
        update_file(directory / RESULT_FILE, json.dumps(self, default=vars))

    @classmethod
    def load(cls, directory: Path) -> Result | None:
        """Return None if there is no usable one, which only costs grading it again."""
        try:
            result = json.loads((directory / RESULT_FILE).read_bytes(), object_hook=_decode_object)
        except OSError, ValueError, TypeError:
            return None
        return result if isinstance(result, cls) and result.format == FORMAT else None


def _decode_object(fields: dict[str, Any]) -> Any:
    for unique_field, kind in (("notebooks", Result), ("state", NotebookResult), ("cause", Item)):
        if unique_field in fields:
            return kind(**fields)
    return Text(fields)
