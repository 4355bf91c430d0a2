"""Give the lesson its own variables back while its code runs, whatever the student has assigned."""

import re
from collections.abc import Collection, Iterable
from typing import Any

import numpy as np

from neurona.session.dependencies import list_dependencies

SETTING_NAME = re.compile(r"[A-Z_]{3,}")  # such as SEED, which a student overrides on purpose
UNDEFINED = object()


class LessonVariables:
    def __init__(self, namespace: dict[str, Any], exercises: Collection[str]) -> None:
        self._namespace, self._exercises = namespace, exercises
        self._lesson_values: dict[str, Any] = {}
        self._snapshots: dict[str, Any] = {}  # copies of the arrays and tables
        self._student_values: dict[str, Any] = {}  # saved between `activate` and `deactivate`

    def activate(self) -> list[str]:
        """Bind the lesson's values, and return the names that the student had bound otherwise."""
        names = [
            name
            for name, value in self._lesson_values.items()
            if self._namespace.get(name, UNDEFINED) is not value
        ]
        answer_globals = list_dependencies(self._exercises, self._namespace) if names else []
        for name in names:
            value = self._namespace.get(name, UNDEFINED)
            # The lesson calls the answers, which need the student's own helpers and constants.
            if name not in answer_globals or value is UNDEFINED or hasattr(value, "shape"):
                self._student_values[name] = value
                self._namespace[name] = self._lesson_values[name]
        return [name for name, value in self._student_values.items() if value is not UNDEFINED]

    def deactivate(self) -> None:
        """Bind the student's values again, except for names that have just been assigned."""
        for name, value in self._student_values.items():
            if self._namespace.get(name) is self._lesson_values[name]:
                self._namespace[name] = value
                if value is UNDEFINED:
                    del self._namespace[name]
        self._student_values = {}

    def revert_mutations(self) -> None:
        """Replace each array or table that was modified in place with its snapshot."""
        for name, snapshot in self._snapshots.items():
            if not _is_equal(self._lesson_values[name], snapshot):
                self._lesson_values[name] = snapshot.copy()

    def record_values(self, names: Iterable[str]) -> None:
        """Save the current values of `names`, which a lesson cell has assigned."""
        for name in names:
            self._student_values.pop(name, None)
            value = self._namespace.get(name)
            if value is None or name in self._exercises or SETTING_NAME.fullmatch(name):
                self._lesson_values.pop(name, None)
            else:
                self._lesson_values[name] = value
        # All of them, since a lesson cell may modify an earlier cell's array.
        self._snapshots = {
            name: value.copy() for name, value in self._lesson_values.items() if _is_data(value)
        }


def _is_data(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return value.dtype.kind in "biuf"
    value_type = type(value)
    return value_type.__module__.startswith("pandas") and value_type.__name__ in (
        "DataFrame",
        "Series",
    )


def _is_equal(value: Any, snapshot: Any) -> bool:
    if isinstance(value, np.ndarray):
        return np.array_equal(value, snapshot, equal_nan=True)
    return bool(value.equals(snapshot))
