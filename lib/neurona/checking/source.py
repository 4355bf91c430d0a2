"""Static analysis of a notebook's code."""

import ast
import dis
import hashlib
import itertools
from functools import lru_cache
from types import FunctionType
from typing import Any

# The magics whose argument runs in the notebook's namespace.
TRANSPARENT_MAGICS = ("time", "capture", "prun")
PARSE_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError)


@lru_cache(maxsize=512)
def parse_python(source: str) -> list[ast.stmt] | None:
    """Return the top-level statements, or None if `source` is not valid Python."""
    try:
        return ast.parse(source).body
    except PARSE_ERRORS:
        return None


@lru_cache(maxsize=512)
def transform_cell(source: str) -> str:
    """Return `source` with IPython's syntax (`%time`, `!ls`, `np.sum?`) translated to calls."""
    if parse_python(source) is not None:
        return source
    from IPython.core.inputtransformer2 import TransformerManager

    try:
        return TransformerManager().transform_cell(source)
    except Exception:  # it raises many types of error on malformed code
        return source


def expand_magics(statements: list[ast.stmt]) -> list[ast.stmt]:
    """Replace each call to one of TRANSPARENT_MAGICS with the statements that it runs."""
    expanded = []
    for statement in statements:
        match statement:
            case ast.Expr(
                ast.Call(
                    ast.Attribute(attr="run_cell_magic" | "run_line_magic"),
                    [ast.Constant(magic), *_, ast.Constant(str(body))],
                )
            ) if magic in TRANSPARENT_MAGICS:
                expanded += expand_magics(parse_python(transform_cell(body)) or [])
            case _:
                expanded.append(statement)
    return expanded


@lru_cache(maxsize=1024)
def find_bound_names(statement: ast.AST) -> frozenset[str]:
    """Return the global names that a top-level statement may assign."""
    names, pending = set(), [statement]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        else:
            pending += ast.iter_child_nodes(node)
    return frozenset(names)


@lru_cache(maxsize=64)
def compute_fingerprint(statement: ast.AST) -> str:
    """Hash a statement's syntax tree. Comments, spacing and Python's version do not affect it."""
    # ast.dump is not used because its fields differ between Python versions.
    nodes, pending = [], [statement]
    while pending:
        node = pending.pop()
        children, fields = list(ast.iter_child_nodes(node)), vars(node)
        label = fields.get("id") or fields.get("name") or fields.get("attr") or fields.get("arg")
        value = node.value if isinstance(node, ast.Constant) else isinstance(label, str) and label
        nodes.append((type(node).__name__, len(children), value))
        pending += children
    return hashlib.sha256(ascii(nodes).encode()).hexdigest()[:16]


def find_unused_parameter(function: Any, parameter_count: int) -> int:
    """Return the index of the first of the leading parameters that is never read, or -1."""
    if not isinstance(function, FunctionType):
        return -1
    code = function.__code__
    loaded = set(map(code.co_varnames.index, set(code.co_cellvars) & set(code.co_varnames)))
    # The bytecode is read directly, since `dis` takes longer than most answers do.
    for opcode, argument in itertools.batched(code.co_code, 2, strict=True):
        if "LOAD_FAST" in (opname := dis.opname[opcode]):  # one instruction may name two variables
            loaded.update(divmod(argument, 16) if opname.count("FAST") > 1 else [argument])
    indexes = range(min(code.co_argcount, parameter_count))
    return next((index for index in indexes if index not in loaded), -1)
