"""What is recorded about an exercise: inputs, and the outputs of right and wrong answers."""

from typing import Any, NamedTuple

from neurona.checking.comparison import Tolerance
from neurona.checking.execution import Outcome
from neurona.checking.serialization import Named
from neurona.i18n import Text


class Case(NamedTuple):
    """One call. With a `measure`, such as an AUC, that is compared in place of the result."""

    arguments: tuple[Any, ...]
    expected: Any
    measure: Named | None = None
    shape_template: Any = None  # with a measure: zeros in the shapes that the result must have
    input_preview: str = ""  # set only by the grader, which formats it once for a class


class KnownMistake(NamedTuple):
    name: str
    message: Text
    outcomes: list[Outcome]


class Rubric(NamedTuple):
    name: str
    parameters: list[str]
    tolerance: Tolerance
    cases: list[Case]
    mistakes: list[KnownMistake]
    hints: list[Text]
    off_limits: list[str]
    analytic: bool = False  # whether finite differences are refused

    @property
    def inputs(self) -> list[tuple[Any, ...]]:
        return [case.arguments for case in self.cases]

    @classmethod
    def from_fields(cls, fields: tuple[Any, ...]) -> "Rubric":
        """Rebuild one from the plain tuples that `decode_value` returns."""
        name, parameters, tolerance, cases, mistakes, hints, off_limits, analytic = fields
        return cls(
            name,
            parameters,
            Tolerance(*tolerance),
            [Case(*case) for case in cases],
            [
                KnownMistake(n, Text(m), [Outcome(*o) for o in outcomes])
                for n, m, outcomes in mistakes
            ],
            [Text(hint) for hint in hints],
            off_limits,
            analytic,
        )
