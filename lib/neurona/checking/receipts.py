"""Receipts: the record, in a card's saved output, of which code passed `check`.

A receipt can be forged, so the grader uses it only to refer an answer to the instructor.
"""

import ast
import re
from collections.abc import Iterable
from typing import NamedTuple

from neurona.checking.history import find_definitions, find_last_definition
from neurona.checking.messages import STATUS_LABELS
from neurona.checking.source import compute_fingerprint

RECEIPT_ATTRIBUTE = re.compile(r'data-passed="([^"]*)"')
PASSED_LINE = re.compile(
    rf"^(?:{'|'.join(STATUS_LABELS['right'].values())}) · `?(\w+)", re.MULTILINE
)
MAX_FINGERPRINTS = 50


class Receipt(NamedTuple):
    exercise: str
    # (name, fingerprint) for the exercise, then for what it depends on. Empty if unknown.
    fingerprints: tuple[tuple[str, str], ...]

    def matches(self, statements: list[ast.stmt]) -> bool:
        """Return whether `statements` hold the same code. A dependency may be absent."""
        for name, fingerprint in self.fingerprints:
            definition = find_last_definition(name, statements)
            if (
                compute_fingerprint(definition) != fingerprint
                if definition
                else name == self.exercise
            ):
                return False
        return True


def create_receipts(exercises: Iterable[str]) -> str:
    """Return one word for each exercise: `name:fingerprint`, then its dependencies' likewise."""
    return " ".join(
        ",".join(
            f"{name}:{compute_fingerprint(s)}" for name, s in find_definitions(exercise).items()
        )
        for exercise in exercises
    )


def parse_receipts(text: str, html: str) -> set[Receipt]:
    """Return a receipt for each pass on a card, given its plain text and its HTML."""
    exercises = PASSED_LINE.findall(text) if "✓" in text else []
    attribute = RECEIPT_ATTRIBUTE.search(html) if exercises else None
    fingerprints = {
        word.partition(":")[0]: tuple(re.findall(r"\b(\w+):(\w+)", word)[:MAX_FINGERPRINTS])
        for word in (attribute[1].split() if attribute else [])
    }
    return {Receipt(exercise, fingerprints.get(exercise, ())) for exercise in exercises}
