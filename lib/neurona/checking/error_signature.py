"""Identify a failed operation by its operands, since an exception's text varies by version."""

import ast
import copy
import dis
import hashlib
import itertools
import linecache
from functools import lru_cache
from types import CodeType, TracebackType
from typing import Any

import numpy as np

from neurona.checking.serialization import to_plain_data
from neurona.checking.source import parse_python

# Operations with no syntax of their own, by the prefix of their instruction's name.
IMPLICIT_OPERATIONS = {
    "TO_BOOL": "truth",
    "POP_JUMP": "truth",
    "GET_ITER": "iterate",
    "UNPACK": "unpack",
    "RAISE": "raise",
}
OPERATORS = {ast.MatMult: "matmul", ast.BitXor: "xor"}
MAX_OPERANDS = 20


def compute_error_signature(error: BaseException, module_name: str) -> str:
    """Hash the failed operation and its operands' shapes; "" if they cannot be determined.

    The operation is the innermost one in `module_name`'s package or in `neurona`, so calling a
    helper gives the same signature as writing its formula inline.
    """
    packages = {module_name.partition(".")[0], "neurona"}
    innermost: TracebackType | None = None
    entry = error.__traceback__ and error.__traceback__.tb_next  # the first is the caller's
    while entry:
        if entry.tb_frame.f_globals.get("__name__", "").partition(".")[0] in packages:
            innermost = entry
        entry = entry.tb_next
    try:
        description = innermost and _describe_operation(FailedOperation(innermost))
    except Exception:  # an operand can no longer be evaluated
        return ""
    return hashlib.sha256(ascii(description).encode()).hexdigest()[:12] if description else ""


class FailedOperation:
    """The instruction that raised an exception, in a frame whose operands can still be read."""

    def __init__(self, entry: TracebackType) -> None:
        frame, self.line_number = entry.tb_frame, entry.tb_lineno
        self.code, self.local_values = frame.f_code, dict(frame.f_locals)
        self.variables = frame.f_globals | self.local_values
        opname = dis.opname[self.code.co_code[entry.tb_lasti]]
        kinds = (kind for prefix, kind in IMPLICIT_OPERATIONS.items() if opname.startswith(prefix))
        self.implicit_kind = next(kinds, "")
        self.source = "".join(linecache.getlines(self.code.co_filename, frame.f_globals))
        self.node = _find_node(self.code, entry.tb_lasti, self.source)

    def evaluate(self, expression: ast.expr) -> Any:
        if hasattr(expression, "ctx"):  # the target of `+=` is read here, not assigned
            expression = copy.copy(expression)
            expression.ctx = ast.Load()
        try:
            return eval(compile(ast.Expression(expression), "<operand>", "eval"), self.variables)
        except NameError:  # a comprehension's variable is cleared when an exception leaves it
            return None


def _describe_operation(failure: FailedOperation) -> tuple[str, list[str]] | None:
    evaluate = failure.evaluate
    if failure.implicit_kind:
        return failure.implicit_kind, []
    match failure.node:
        case ast.BinOp(left, operator, right) | ast.AugAssign(left, operator, right):
            operation = OPERATORS.get(type(operator), "elementwise")
            return operation, [_describe_operand(evaluate(side)) for side in (left, right)]
        case ast.Compare(left, _, [right]):
            return "elementwise", [_describe_operand(evaluate(side)) for side in (left, right)]
        case ast.Name():
            return "undefined", []
        case ast.Attribute(value, attribute):
            return f".{attribute}", [type(evaluate(value)).__name__]
        case ast.Subscript(value, index):
            key = index.value if isinstance(index, ast.Constant) else None
            return f"[{key if isinstance(key, str) else ''}]", [_describe_operand(evaluate(value))]
        case ast.Call(callee, arguments, keywords):
            values = [evaluate(value) for value in (*arguments, *(k.value for k in keywords))]
            return _describe_call(evaluate(callee), values)
    return None


def _describe_call(callee: Any, arguments: list[Any]) -> tuple[str, list[str]]:
    if not callable(callee):
        return "not callable", [_describe_operand(callee)]
    if callee in (any, all, bool):  # Python 3.14 and later compile the first two to truth tests
        return "truth", []
    name, receiver = getattr(callee, "__name__", ""), getattr(callee, "__self__", None)
    operands = [receiver]
    for argument in arguments:
        operands += argument[:MAX_OPERANDS] if isinstance(argument, list | tuple) else [argument]
    arrays = [_describe_operand(operand) for operand in operands if getattr(operand, "ndim", 0)]
    if name in ("dot", "matmul"):
        return "matmul", arrays
    # Two shapes identify the mismatch, whichever of hstack or concatenate met it.
    operation = "call" if len(arrays) > 1 else name
    return operation, [*arrays, *(operand for operand in operands if isinstance(operand, str))]


def _describe_operand(value: Any) -> str:
    if isinstance(value, int | float | np.number):
        return "number"
    if not getattr(value, "ndim", 0):
        return type(value).__name__
    content = to_plain_data(value)
    # Parsing fails on a text's content, and arithmetic on an array's shape.
    return ascii(content if isinstance(content, list) else value.shape)


@lru_cache(maxsize=64)
def _find_node(code: CodeType, offset: int, source: str) -> ast.AST | None:
    """Return the smallest node of `source` that contains the instruction at `offset`."""
    line, end_line, column, end_column = next(
        itertools.islice(code.co_positions(), offset // 2, None)
    )
    statements = (s for s in parse_python(source) or [] if s.lineno <= (line or 0))
    candidates = [
        node
        for statement in list(statements)[-1:]
        for node in ast.walk(statement)
        if isinstance(node, ast.expr | ast.AugAssign)
        if (node.end_lineno, node.end_col_offset) == (end_line, end_column)
        if (node.lineno, node.col_offset) <= (line, column)
    ]
    return candidates[-1] if candidates else None
