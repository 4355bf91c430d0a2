"""Validate the sandbox's events. Student code could have written any of them."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from autograder.sandbox.client import ProcessTerminatedError
from autograder.sandbox.worker.restrictions import Restriction
from neurona.checking.execution import MAX_MESSAGE_LENGTH, Execution, Outcome
from neurona.checking.rubric import Rubric
from neurona.checking.serialization import decode_value
from neurona.checking.verdict import Verdict
from neurona.i18n import Text

MAX_EVENTS_KEPT, MAX_TEXT_LENGTH = 200, 4000


class StatementError(NamedTuple):
    outcome: Outcome
    bound_names: list[str]  # the names that the statement would have defined
    is_recovered: bool  # whether the grader went on where a notebook would have stopped
    is_restricted: bool  # whether the statement attempted an operation that the sandbox denies


@dataclass
class StepResult:
    """What running one cell, or calling one answer, did."""

    output: str = ""
    figures: list[str] = field(default_factory=list)
    number: float | bool | None = None  # the value that a cell displayed
    errors: list[StatementError] = field(default_factory=list)
    restrictions: list[Restriction] = field(default_factory=list)
    skipped: list[tuple[str, str]] = field(default_factory=list)  # (statement, termination cause)
    execution: Execution | None = None  # of a call; None if its function is undefined
    explanation: Verdict | None = None
    is_finished: bool = False

    def add_error(self, content: Any, *, is_restricted: bool) -> None:
        fields, names, is_recovered = content
        outcome = _parse_outcome(*fields)
        if len(self.errors) < MAX_EVENTS_KEPT:
            names = list(map(str, names))
            self.errors.append(StatementError(outcome, names, bool(is_recovered), is_restricted))

    def add_restriction(self, content: Any) -> None:
        kind, path, is_direct = content
        if len(self.restrictions) < MAX_EVENTS_KEPT:
            path = str(path)[:MAX_MESSAGE_LENGTH]
            self.restrictions.append(Restriction(str(kind), path, bool(is_direct)))

    def set_cell_result(self, content: Any, max_characters: int) -> None:
        self.output = str(content["output"])[: max_characters + 2]
        self.figures = [png for png in content["figures"] if isinstance(png, str)]
        self.number = content["number"] if isinstance(content["number"], int | float) else None

    def set_call_result(self, content: Any, rubric: Rubric) -> None:
        if content is None:
            return
        outcomes, forbidden_call, unused_parameter, uses_finite_differences = content
        outcomes = [_parse_outcome(*fields) for fields in outcomes]
        indexes = [unused_parameter, *(outcome.modified_index for outcome in outcomes)]
        if not (
            len(outcomes) == len(rubric.cases)
            and forbidden_call in ["", *rubric.off_limits]
            and all(type(index) is int and index < len(rubric.parameters) for index in indexes)
        ):
            raise ValueError("the reply does not fit the rubric")
        self.execution = Execution(
            outcomes, forbidden_call, unused_parameter, bool(uses_finite_differences)
        )

    def set_explanation(self, content: Any) -> None:
        if content is not None:
            cause, message, details = content
            lines = [(_parse_text(label), str(text)[:MAX_TEXT_LENGTH]) for label, text in details]
            cause = str(cause)[:MAX_MESSAGE_LENGTH]
            self.explanation = Verdict("wrong", cause, _parse_text(message), tuple(lines[:10]))

    def list_outcomes(self) -> list[Outcome]:
        return self.execution.outcomes if self.execution else [e.outcome for e in self.errors]

    def list_missing_names(self, error_type: str = "NameError") -> list[str]:
        return [o.missing_name for o in self.list_outcomes() if o.error == error_type]


@contextlib.contextmanager
def reject_malformed_events() -> Iterator[None]:
    try:
        yield
    except ValueError, TypeError, KeyError, OverflowError, RecursionError:
        raise ProcessTerminatedError("crash") from None


def _parse_text(content: Any) -> Text:
    return Text({language: str(content[language])[:MAX_TEXT_LENGTH] for language in ("en", "es")})


def _parse_outcome(
    value: Any, error: Any, message: Any, line: Any, changed: Any, signature: Any, name: Any
) -> Outcome:
    if error == "MemoryError":  # the memory that it holds would make later answers fail
        raise ProcessTerminatedError("memory")
    texts = (str(text)[:MAX_MESSAGE_LENGTH] for text in (error, message, line, signature, name))
    error, message, line, signature, name = texts
    return Outcome(decode_value(value), error, message, line, changed, signature, name)
