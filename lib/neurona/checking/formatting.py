"""Format a value in a few lines."""

from typing import Any

import numpy as np

from neurona.checking.serialization import Named, Opaque, instantiate_input

MAX_ITEMS = 8
MAX_CHARACTERS = 600


def format_value(value: Any, prefix: str = "") -> str:
    text = _format_content(value)[:MAX_CHARACTERS]
    return prefix + text.replace("\n", "\n" + " " * len(prefix))


def _format_content(value: Any) -> str:
    if isinstance(value, Named):
        return f"{value.factory.rpartition('.')[2]}({_format_items(list(value.arguments))})"
    if isinstance(value, Opaque):
        return f"<{value.description}>"
    if isinstance(value, np.ndarray):
        if value.size > 60 and value.ndim > 1:
            return f"array {value.shape}"
        if value.dtype.kind == "f":  # a visible point tells floats from integers
            cells = [_format_content(number) for number in value.ravel()[:60].tolist()]
            if value.ndim > 1:
                cells = [cell.rjust(max(map(len, cells))) for cell in cells]
            elif value.size > MAX_ITEMS:
                return f"[{', '.join(cells[:MAX_ITEMS])}, …]"
            value = np.array(cells, dtype=str).reshape(value.shape)
        return np.array2string(value, 88, separator=", ", threshold=60, formatter={"numpystr": str})
    if isinstance(value, float):
        return repr(float(f"{value:.7g}"))
    if isinstance(value, list):
        return f"[{_format_items(value)}]"
    if isinstance(value, tuple):
        return f"({_format_items(list(value))})"
    if isinstance(value, dict):
        return "\n".join(format_value(item, f"{key}: ") for key, item in value.items())
    return repr(value)


def _format_items(items: list[Any]) -> str:
    parts = [_format_content(item) for item in items[:MAX_ITEMS]] + ["…"] * (len(items) > MAX_ITEMS)
    is_wide = any("\n" in part for part in parts) or sum(map(len, parts)) > 80
    return ",\n".join(parts).replace("\n", "\n ") if is_wide else ", ".join(parts)


def format_input(value: Any, prefix: str) -> str:
    """As `format_value`, but with tables laid out. It runs a factory: trusted inputs only."""
    if isinstance(value, Named) and value.factory.startswith(instantiate_input.__module__):
        value = instantiate_input(value)
    if hasattr(value, "to_string"):
        return f"{prefix}\n{value.to_string(max_rows=MAX_ITEMS)}"
    return format_value(value, prefix)
