"""Rewrite a student's cell so that a statement that fails does not stop the next one."""

import ast
import copy
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from types import TracebackType
from typing import Any

GUARD_NAME = "__neurona_guard__"
MAX_TEXT_LENGTH = 300


@dataclass
class Statement:
    """A top-level statement. As a context manager, it reports its start and absorbs its error."""

    node: ast.stmt
    text: str
    is_last: bool
    on_start: Callable[[Statement], None]
    on_error: Callable[[BaseException], None]

    def __enter__(self) -> None:
        self.on_start(self)

    def __exit__(self, _: Any, error: BaseException | None, __: TracebackType | None) -> bool:
        if error is not None:
            self.on_error(error)
        return True


def split_statements(module: ast.Module, source: str) -> Iterator[tuple[ast.stmt, str]]:
    """Yield each statement with its text. `import a, b` yields one statement for each name."""
    lines = source.encode().split(b"\n")  # column offsets count bytes
    for node in module.body:
        if isinstance(node, ast.Import | ast.ImportFrom) and len(node.names) > 1:
            for alias in node.names:
                single = copy.copy(node)
                single.names = [alias]
                yield single, ast.unparse(single)
        else:
            text = b"\n".join(lines[node.lineno - 1 : node.end_lineno])[node.col_offset :]
            yield node, text[:MAX_TEXT_LENGTH].decode(errors="ignore")


def guard_statement(statement: Statement, index: int) -> list[ast.stmt]:
    """Return `with GUARD_NAME[index]: <statement>`."""
    node = statement.node
    position: dict[str, Any] = {"lineno": node.lineno, "col_offset": node.col_offset}
    guards = ast.Name(GUARD_NAME, **position)
    item = ast.withitem(ast.Subscript(guards, ast.Constant(index, **position), **position))
    if isinstance(node, ast.ImportFrom) and node.module == "__future__":
        return [node]  # it is valid only at the top level
    if statement.is_last and isinstance(node, ast.Expr):  # IPython displays only a bare expression
        return [ast.With([item], [ast.Pass(**position)], **position), node]
    return [ast.With([item], [node], **position)]
