"""Track the functions whose latest edit did not run, so that no previous version is checked."""

import ast
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from neurona.checking.source import transform_cell
from neurona.session.dependencies import list_dependencies

# Regular expressions, because a cell with a syntax error has no syntax tree.
FUNCTION_DEFINITION = re.compile(r"^(?:async\s+)?def\s+(\w+)", re.MULTILINE)
# Also matches a header that is indented, or whose `def` is misspelled or missing.
EXERCISE_DEFINITION = (
    r"^\s*def\s+{0}\b|^{0}\s*=(?!=)|^(?!if |for |while |with )(?:\w+[^\S\n]+)?{0}\s*\(.*\)\s*:"
)
MAX_ERROR_LENGTH = 300


class CellFailure(NamedTuple):
    """Why the latest run of a cell did not define the function `name`."""

    name: str
    stale_value: Any  # the failure applies for as long as `name` is bound to this object
    error: str = ""  # empty if the cell ran, but no longer defines `name`
    line_number: int = 0
    line: str = ""
    column: int = 0  # starts at 1; 0 if unknown
    is_syntax_error: bool = False


@dataclass
class DefinitionTracker:
    failures: dict[str, CellFailure] = field(default_factory=dict)
    cell_ids: dict[str, str] = field(default_factory=dict)  # the defining cell, by exercise

    def record_cell(
        self,
        source: str,
        cell_id: str | None,
        error: BaseException | None,
        exercises: Collection[str],
        previous_namespace: dict[str, Any],
        namespace: dict[str, Any],
    ) -> list[str]:
        """Record one run of a cell, and return the `exercises` that it is meant to define."""
        targets = []
        for name in exercises:
            is_rebound = namespace.get(name) is not previous_namespace.get(name)
            # In a released notebook, an answer cell's id is its exercise's name.
            is_defining_cell = cell_id == self.cell_ids.get(name, name)
            is_declared = error and re.search(EXERCISE_DEFINITION.format(name), source, re.M)
            if is_rebound or is_defining_cell or is_declared:
                targets.append(name)
            if is_rebound and cell_id:
                self.cell_ids[name] = cell_id
        helpers = FUNCTION_DEFINITION.findall(source) if error else []
        for name in {*targets, *helpers}:
            is_unchanged = namespace.get(name) is previous_namespace.get(name)
            # `derivative = helper` binds the same object on every run.
            if is_unchanged and (
                error or not re.search(rf"^[^#\n]*\b{name}\b(?!\()", source, re.M)
            ):
                if name in exercises and name not in namespace:
                    namespace[name] = _create_placeholder(name)
                self.failures[name] = _create_failure(name, namespace.get(name), source, error)
            else:
                self.failures.pop(name, None)
        return targets

    def find_failure(self, name: str, namespace: dict[str, Any]) -> CellFailure | None:
        """Return the failure of the function `name`, or else of a function that it calls."""
        for dependency in list_dependencies([name], namespace) if self.failures else []:
            failure = self.failures.get(dependency)
            if failure and failure.stale_value is namespace.get(dependency):
                return failure
        return None


def _create_placeholder(name: str) -> Any:
    """Return a value for an undefined exercise, so that `check(name)` runs and reports why."""

    def raise_name_error(*args: Any, **kwargs: Any) -> None:
        raise NameError(f"name {name!r} is not defined", name=name)

    raise_name_error.__name__ = name
    return raise_name_error


def _create_failure(name: str, value: Any, source: str, error: BaseException | None) -> CellFailure:
    if error is None:
        return CellFailure(name, value)
    if isinstance(error, SyntaxError) and error.msg == "incomplete input":
        try:  # IPython's compiler flags hide the specific message, such as "'(' was never closed"
            ast.parse(transform_cell(source))
        except SyntaxError as specific_error:
            error = specific_error
    error_type = type(error).__name__
    if isinstance(error, SyntaxError):
        line_number, line = error.lineno or 0, (error.text or "").rstrip()
        # IPython removes a cell's leading blank lines before it compiles the cell.
        line_number += _count_leading_blank_lines(source) if line_number else 0
        description = f"{error_type}: {error.msg}"
        return CellFailure(name, value, description, line_number, line, error.offset or 0, True)
    description = f"{error_type}: {error}".removesuffix(": ")[:MAX_ERROR_LENGTH]
    traceback = error.__traceback__
    while traceback and traceback.tb_frame.f_globals.get("__name__") != "__main__":
        traceback = traceback.tb_next
    line_number = traceback.tb_lineno + _count_leading_blank_lines(source) if traceback else 0
    line = "".join(source.splitlines()[line_number - 1 : line_number])
    return CellFailure(name, value, description, line_number, line)


def _count_leading_blank_lines(source: str) -> int:
    return source.removesuffix(source.lstrip()).count("\n")
