"""Compare a result with the expected one: shapes first, with no broadcasting."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

import numpy as np

from neurona.checking.serialization import SCALAR_TYPES

Path = tuple[int | str, ...]


class Tolerance(NamedTuple):
    """A number passes within `absolute + relative * |expected|`."""

    relative: float = 1e-7
    absolute: float = 1e-9


class Difference(NamedTuple):
    kind: Literal["type", "length", "keys", "shape", "values"]
    path: Path
    actual: Any
    expected: Any


def to_float_array(value: Any) -> np.ndarray | None:
    """Return None if `value` is not a number or a rectangular array of numbers."""
    try:
        array = np.asarray(value)
    except ValueError:  # ragged
        return None
    return array.astype(float, copy=False) if array.dtype.kind in "biuf" else None


def is_close(actual: np.ndarray, expected: np.ndarray, tolerance: Tolerance) -> np.ndarray:
    """Entry by entry; a NaN or an infinity passes only where the same is expected."""
    with np.errstate(all="ignore"):
        is_near = abs(actual - expected) <= tolerance.absolute + tolerance.relative * abs(expected)
    return (
        (is_near & np.isfinite(expected))
        | (actual == expected)
        | ((actual != actual) & (expected != expected))
    )


def is_numeric(expected: Any) -> bool:
    """Whether an expected value is compared as one array, rather than part by part."""
    if isinstance(expected, list):
        return bool(expected) and all(isinstance(item, int | float) for item in expected)
    return isinstance(expected, np.ndarray | int | float)


def find_differences(
    actual: Any, expected: Any, tolerance: Tolerance, path: Path = ()
) -> Iterator[Difference]:
    if path and _is_missing(actual) and _is_missing(expected):
        return
    if is_numeric(expected):
        expected_array, actual_array = np.asarray(expected, dtype=float), to_float_array(actual)
        if actual_array is None:
            yield Difference("type", path, actual, expected)
        elif actual_array.shape != expected_array.shape:
            yield Difference("shape", path, actual_array, expected_array)
        elif (
            actual_array.tobytes() != expected_array.tobytes()
            and not is_close(actual_array, expected_array, tolerance).all()
        ):
            yield Difference("values", path, actual_array, expected_array)
    elif isinstance(expected, list | tuple):
        if not (isinstance(actual, list | tuple) or getattr(actual, "ndim", 0) > 0):
            yield Difference("type", path, actual, expected)
        elif len(actual) != len(expected):
            yield Difference("length", path, actual, expected)
        else:
            for index, part in enumerate(expected):
                yield from find_differences(actual[index], part, tolerance, (*path, index))
    elif type(actual) is not type(expected):
        yield Difference("type", path, actual, expected)
    elif isinstance(expected, dict):
        if actual.keys() != expected.keys():
            yield Difference("keys", path, actual, expected)
        else:
            for key, part in expected.items():
                yield from find_differences(actual[key], part, tolerance, (*path, key))
    elif actual != expected:
        yield Difference("values", path, actual, expected)


def values_match(actual: Any, expected: Any, tolerance: Tolerance) -> bool:
    return (
        _is_identical(actual, expected)
        or next(find_differences(actual, expected, tolerance), None) is None
    )


def _is_identical(actual: Any, expected: Any) -> bool:
    """A fast path for the commonest comparison: of an input with its unchanged copy."""
    kind = type(expected)
    if type(actual) is not kind:
        return False
    if kind is np.ndarray:
        has_same_layout = actual.shape == expected.shape and actual.dtype == expected.dtype
        return has_same_layout and actual.tobytes() == expected.tobytes()
    if kind is list or kind is tuple:
        return len(actual) == len(expected) and all(map(_is_identical, actual, expected))
    if kind is dict:
        return _is_identical(list(actual.items()), list(expected.items()))
    return kind in SCALAR_TYPES and (
        actual == expected or _is_missing(actual) & _is_missing(expected)
    )


def _is_missing(value: Any) -> bool:
    return value is None or (isinstance(value, float) and value != value)
