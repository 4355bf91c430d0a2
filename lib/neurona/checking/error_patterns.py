"""Relations between a wrong array and the expected one: a sign, a factor, a term, an order."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from neurona.arrays import Array
from neurona.checking import messages
from neurona.checking.comparison import Tolerance, is_close, to_float_array
from neurona.i18n import Text

Diagnosis = tuple[str, Text]
Inputs = dict[str, Any]

MIN_REPORTED_RATIO = 3


def find_exact_relation(actual: Array, expected: Array, tolerance: Tolerance) -> Diagnosis | None:
    """Return a relation that holds for every entry."""

    def is_right(corrected: Array) -> bool:
        return bool(is_close(corrected, expected, tolerance).all())

    if not np.isfinite(actual[np.isfinite(expected)]).all():
        return "not_finite", messages.NOT_FINITE
    if is_right(-actual):
        return "sign", messages.SIGN_MISMATCH
    if actual.ndim == 2 and len(actual) == len(actual.T) and is_right(actual.T):
        return "transposed", messages.TRANSPOSED
    if abs(actual).max(initial=0) < 1e-12:
        return "zeros", messages.ALL_ZEROS
    if actual.ndim == 1 and is_close(np.sort(actual), np.sort(expected), tolerance).all():
        return "order", messages.ORDER_MISMATCH
    if is_close(actual, expected, Tolerance(1e-3, tolerance.absolute)).all():
        return "imprecise", messages.IMPRECISE
    if is_close(abs(actual), abs(expected), tolerance).all():
        return "some_signs", messages.SOME_SIGNS
    # Whole numbers meet these by chance: 4 is both twice 2 and its square.
    if actual.size > 1 or not _is_round(expected.item()):
        for name, corrected in (
            ("reciprocal", 1 / actual),
            ("root", actual**2),
            ("square", actual**0.5),
        ):
            if is_right(corrected):
                return name, messages.POWERS[name]
    ratio, shift = np.sum(actual * expected) / np.sum(expected**2), np.mean(actual - expected)
    # One number is always some multiple of another, so only a round ratio says anything.
    is_informative = (
        len(np.unique(expected[expected != 0])) > 1 or _is_round(ratio) or _is_round(1 / ratio)
    )
    if is_informative and is_right(actual / ratio):
        is_fraction = abs(ratio) < 1 and _is_round(1 / ratio)
        factor = f"{'-' * bool(ratio < 0)}1/{abs(1 / ratio):.4g}" if is_fraction else f"{ratio:.4g}"
        return "multiple", messages.CONSTANT_FACTOR.format(factor=factor)
    if (len(np.unique(expected)) > 1 or _is_round(shift)) and is_right(actual - shift):
        return "offset", messages.CONSTANT_OFFSET.format(shift=f"{shift:+.4g}")
    if actual.size > 2 and np.ptp(actual) == 0:
        return "all_equal", messages.ALL_EQUAL
    return None


def find_input_relation(
    actual: Array, expected: Array, inputs: Inputs, tolerance: Tolerance
) -> Diagnosis | None:
    for name, value in _list_inputs(inputs):
        argument = to_float_array(value)
        if argument is None or argument.shape not in ((), actual.shape, actual.shape[-1:]):
            continue
        if argument.shape == actual.shape and is_close(actual, argument, tolerance).all():
            return "input_returned", messages.INPUT_RETURNED.format(name=name)
        for kind, corrected in _generate_corrections(actual, argument):
            if is_close(corrected, expected, tolerance).all():
                return f"input_{kind}", messages.OFF_BY_INPUT[kind].format(name=name)
        if argument.shape == actual.shape and actual.size > 1:  # such as an update of weights
            step = find_exact_relation(actual - argument, expected - argument, tolerance)
            if step and step[0] in ("sign", "multiple"):
                return f"step_{step[0]}", messages.WRONG_STEP.format(name=name, relation=step[1])
    return None


def _list_inputs(inputs: Inputs) -> Iterator[tuple[str, Any]]:
    """Yield each input by name, and each array inside a list of layers by its indexes."""
    for name, value in inputs.items():
        if isinstance(value, list | tuple) and to_float_array(value) is None:
            yield from _list_inputs({f"{name}[{i}]": item for i, item in enumerate(value[:8])})
        else:
            yield name, value


def _generate_corrections(actual: Array, argument: Array) -> Iterator[tuple[str, Array]]:
    for power in (1, -1, 2, -2):  # twice: added where it should be taken away, or the reverse
        yield "term", actual + power * argument
        yield "factor", actual * argument**power


def find_error_trend(actual: Array, expected: Array, tolerance: Tolerance) -> Diagnosis | None:
    """Return a weaker pattern, for arrays that have no exact relation."""
    matches = is_close(actual, expected, tolerance)
    size = np.linalg.norm(actual) / np.linalg.norm(expected)
    if actual.ndim == 2 and min(actual.shape) > 1:
        for axis, axis_name in messages.AXIS_NAMES.items():
            for kind, deviation in (("factor", actual / expected), ("term", actual - expected)):
                if is_close(deviation, deviation.take([0], axis), Tolerance(1e-6, 1e-9)).all():
                    return f"line_{kind}", messages.OFF_BY_AXIS[kind].format(line=axis_name)
    if matches.any():
        index = [int(i) for i in np.argwhere(~matches)[0]]
        counts = {"right": int(matches.sum()), "total": matches.size}
        return "some_entries", messages.SOME_ENTRIES.format(where=index, **counts)
    if np.isfinite(size) and not 1 / MIN_REPORTED_RATIO < size < MIN_REPORTED_RATIO:
        message = messages.TOO_LARGE if size > 1 else messages.TOO_SMALL
        return "size", message.format(times=f"{float(f'{max(size, 1 / size):.2g}'):g}")
    if actual.size > 2 and ((actual > expected).all() or (actual < expected).all()):
        return "one_side", messages.ALL_ABOVE if (actual > expected).all() else messages.ALL_BELOW
    if actual.size > 2 and (actual * expected < 0).all():
        return "opposite", messages.OPPOSITE_SIGNS
    return None


def _is_round(number: float) -> bool:
    return bool(0.5 < abs(number) < 1000 and abs(number - round(number)) < 1e-6)
