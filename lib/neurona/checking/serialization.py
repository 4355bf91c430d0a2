"""Inputs and results as plain data, so that they are sent as JSON and never as a pickle."""

import base64
import numbers
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cache
from importlib import import_module
from typing import Any

import numpy as np

MAX_RESULT_SIZE = 200_000  # numbers in one array or list
ARRAY_KINDS = "biufM"
SCALAR_TYPES = frozenset({type(None), bool, int, float, str})


@dataclass(frozen=True)
class Named:
    """A value given as the name of a `neurona` function and the numbers to call it with."""

    factory: str
    arguments: tuple[Any, ...]


@dataclass(frozen=True)
class Opaque:
    """A result that is not data, such as a generator. Only its description is kept."""

    description: str


def named(factory: Callable[..., Any], *numbers: Any) -> Named:
    return Named(f"{factory.__module__}.{factory.__name__}", numbers)


def create_dataframe(columns: dict[str, Any], index: Any) -> Any:
    import pandas as pd

    return pd.DataFrame(columns, index=index)


def create_series(values: Any, index: Any, name: str | None) -> Any:
    import pandas as pd

    return pd.Series(values, index=index, name=name)


def instantiate_input(value: Any) -> Any:
    """Return a fresh copy of an input, with each Named value instantiated."""
    if isinstance(value, Named):
        return _import_factory(value.factory)(*instantiate_input(value.arguments))
    if isinstance(value, (list, tuple)):
        return type(value)(
            [item if type(item) in SCALAR_TYPES else instantiate_input(item) for item in value]
        )
    if isinstance(value, dict):
        return {key: instantiate_input(item) for key, item in value.items()}
    return value.copy() if hasattr(value, "copy") else value


@cache
def _import_factory(path: str) -> Callable[..., Any]:
    module, _, name = path.rpartition(".")
    return getattr(import_module(module), name)


def to_plain_data(value: Any) -> Any:
    """Convert any return value to numbers, text, arrays, lists, tuples and dicts."""
    if type(value) in SCALAR_TYPES:
        return value
    if isinstance(value, (int, float, str)):
        return value.item() if isinstance(value, np.generic) else value
    if isinstance(value, (np.ndarray, np.generic)):
        return _convert_array(np.asarray(value))
    if isinstance(value, (list, tuple, range)):
        if len(value) > MAX_RESULT_SIZE:
            return Opaque(f"list ({len(value)})")
        items = [item if type(item) in SCALAR_TYPES else to_plain_data(item) for item in value]
        return tuple(items) if isinstance(value, tuple) else items
    # Asking the class spares a Series the search of its index for the attribute.
    if isinstance(value, Mapping) or hasattr(type(value), "columns"):
        return {str(key): to_plain_data(item) for key, item in value.items()}
    if type(value).__name__ in ("NAType", "NaTType"):
        return None
    if hasattr(value, "to_numpy"):
        return to_plain_data(value.to_numpy())
    if isinstance(value, date):
        return to_plain_data(np.datetime64(value))
    if isinstance(value, numbers.Real | Decimal):
        return float(value)
    return Opaque(type(value).__name__)


def _convert_array(array: np.ndarray) -> Any:
    if array.size > MAX_RESULT_SIZE:
        return Opaque(f"array {array.shape}")
    if array.dtype.kind == "c" and not array.imag.any():
        array = array.real
    if array.dtype.kind == "M":
        text = np.char.replace(np.datetime_as_string(array, unit="s"), "T00:00:00", "")
        return np.where(np.isnat(array), np.array(None), text).tolist()
    if array.dtype.kind in "biuf" and array.ndim:
        return array.astype(float if array.dtype.kind == "f" else array.dtype)
    return to_plain_data(float(array) if array.dtype.kind == "f" else array.tolist())


def encode_value(value: Any) -> Any:
    """Convert an input or a plain result to JSON-serialisable data."""
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, np.ndarray):
        if value.dtype.kind not in ARRAY_KINDS:
            return encode_value(value.tolist())
        data = base64.b64encode(value.tobytes()).decode()
        return {"array": [value.dtype.str, list(value.shape), data]}
    if isinstance(value, list):
        return [encode_value(item) for item in value]
    if isinstance(value, tuple):
        return {"tuple": [encode_value(item) for item in value]}
    if isinstance(value, dict):
        return {"dict": {key: encode_value(item) for key, item in value.items()}}
    if isinstance(value, Named):
        return {"named": [value.factory, encode_value(value.arguments)]}
    if isinstance(value, Opaque):
        return {"opaque": value.description}
    if hasattr(value, "columns"):
        columns = {name: _convert_column(column) for name, column in value.items()}
        return encode_value(named(create_dataframe, columns, _convert_column(value.index)))
    if hasattr(value, "to_numpy"):
        return encode_value(
            named(create_series, _convert_column(value), _convert_column(value.index), value.name)
        )
    return value


def _convert_column(column: Any) -> Any:
    values = column.to_numpy()
    return values if values.dtype.kind in ARRAY_KINDS else to_plain_data(values)


def decode_value(data: Any) -> Any:
    """The reverse of `encode_value`. It runs nothing, so it is safe on untrusted `data`."""
    if isinstance(data, list):
        return [decode_value(item) for item in data]
    if not isinstance(data, dict):
        return data
    match data:
        case {"array": [str(dtype), list(shape), str(text)]} if dtype[1:2] in ARRAY_KINDS:
            return np.frombuffer(base64.b64decode(text), dtype).reshape(shape)
        case {"tuple": list(items)}:
            return tuple(decode_value(items))
        case {"dict": dict(items)}:
            return {key: decode_value(item) for key, item in items.items()}
        case {"named": [str(factory), arguments]}:
            return Named(factory, decode_value(arguments))
        case {"opaque": str(description)}:
            return Opaque(description)
    raise ValueError("not an encoded value")
