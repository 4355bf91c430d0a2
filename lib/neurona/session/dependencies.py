"""The global names that a notebook's functions read."""

import dis
from collections.abc import Iterable
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any


def list_dependencies(names: Iterable[str], namespace: dict[str, Any]) -> list[str]:
    """Return `names`, then every global that their functions in `namespace` read, transitively."""
    dependencies = list(names)
    for name in dependencies:  # the list grows during the loop
        function = namespace.get(name)
        if isinstance(function, FunctionType) and function.__globals__ is namespace:
            dependencies += sorted(_find_global_reads(function.__code__).difference(dependencies))
    return dependencies


@lru_cache(maxsize=256)
def _find_global_reads(code: CodeType) -> frozenset[str]:
    names = {i.argval for i in dis.get_instructions(code) if i.opname == "LOAD_GLOBAL"}
    nested_code = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return frozenset(names.union(*map(_find_global_reads, nested_code)))
