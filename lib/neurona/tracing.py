"""Record a Python function's operations on a tape, by operator overloading (chapter 13)."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass

from neurona.operations import Tape


@dataclass
class Tracer:
    """A placeholder for an array. Each operation on it appends an entry to `tape`."""

    name: str
    tape: Tape

    def record_operation(self, operation: str, *others: "Tracer") -> "Tracer":
        """Append `operation` on this tracer and `others`, and return the result's tracer."""
        for other in others:
            if not isinstance(other, Tracer):
                raise TypeError(
                    f"{operation} cannot record an operand of type {type(other).__name__}: "
                    "make it a parameter of the traced function."
                )
        # No Python parameter can have this name, so it never collides with an input's.
        name = f"#{len(self.tape) + 1}"
        self.tape.append((name, operation, [operand.name for operand in (self, *others)]))
        return Tracer(name, self.tape)

    def __add__(self, other: "Tracer") -> "Tracer":
        return self.record_operation("add", other)

    def __sub__(self, other: "Tracer") -> "Tracer":
        return self.record_operation("subtract", other)

    def __mul__(self, other: "Tracer") -> "Tracer":
        return self.record_operation("multiply", other)

    def __matmul__(self, other: "Tracer") -> "Tracer":
        return self.record_operation("matmul", other)

    def square(self) -> "Tracer":
        return self.record_operation("square")

    def tanh(self) -> "Tracer":
        return self.record_operation("tanh")

    def softplus(self) -> "Tracer":
        return self.record_operation("softplus")

    def logsumexp(self) -> "Tracer":
        return self.record_operation("logsumexp")

    def row_sum(self) -> "Tracer":
        return self.record_operation("row_sum")

    def mean(self) -> "Tracer":
        return self.record_operation("mean")


def record_tape(function: Callable[..., Tracer]) -> Tape:
    """Call `function` on one tracer per parameter, and return the tape that ends in its result.

    The tape's inputs have the names of the parameters.
    """
    tape: Tape = []
    result = function(*[Tracer(name, tape) for name in inspect.signature(function).parameters])
    names = [name for name, _, _ in tape]
    if not isinstance(result, Tracer) or result.name not in names:
        raise TypeError("function must return the result of an operation on its parameters.")
    return tape[: names.index(result.name) + 1]
