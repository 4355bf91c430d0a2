"""Find the statement that defined a global name, in the history of the running IPython shell."""

import ast
from collections.abc import Iterable
from types import ModuleType
from typing import Any

from neurona.checking.source import expand_magics, find_bound_names, parse_python
from neurona.session.shell import get_shell


def find_definitions(name: str) -> dict[str, ast.stmt]:
    """Return the latest definition of `name`, and of each notebook name that it depends on."""
    shell = get_shell()
    history = shell.history_manager.input_hist_parsed if shell else []
    definitions, pending = {}, {name}
    while pending:
        current = pending.pop()
        sources = (source for source in history if current in source)
        statements = [s for source in sources for s in expand_magics(parse_python(source) or [])]
        if statement := find_last_definition(current, statements):
            definitions[current] = statement
            used = _find_global_reads(statement) - definitions.keys()
            pending |= {other for other in used if _is_notebook_value(shell.user_ns.get(other))}
    return definitions


def find_last_definition(name: str, statements: Iterable[ast.stmt]) -> ast.stmt | None:
    return next((s for s in reversed(list(statements)) if name in find_bound_names(s)), None)


def _find_global_reads(statement: ast.stmt) -> set[str]:
    nodes = list(ast.walk(statement))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    local_names = {node.arg for node in nodes if isinstance(node, ast.arg)}
    local_names |= {node.id for node in names if isinstance(node.ctx, ast.Store)}
    return {node.id for node in names} - local_names


def _is_notebook_value(value: Any) -> bool:
    if callable(value):
        return getattr(value, "__module__", None) == "__main__"
    return value is not None and not isinstance(value, ModuleType)
