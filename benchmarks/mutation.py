"""Mutation operators: each mutant is a solution with one operator, constant or term changed."""

import ast
import contextlib
import copy
import signal
from collections.abc import Iterator
from typing import Any

from autograder.course.cells import IMPORTS, is_answer, read_notebook
from autograder.course.layout import Chapter

OPERATOR_SWAPS: dict[type, list[type]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult],
    ast.FloorDiv: [ast.Mult],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.Lt: [ast.Gt, ast.LtE],
    ast.LtE: [ast.GtE, ast.Lt],
    ast.Gt: [ast.Lt, ast.GtE],
    ast.GtE: [ast.LtE, ast.Gt],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
}
NAME_PAIRS = "sum mean, min max, argmin argmax, minimum maximum, std var, zeros ones, any all"
NAME_SWAPS = {a: b for pair in NAME_PAIRS.split(",") for a, b in (pair.split(), pair.split()[::-1])}


class CpuTimeout(BaseException):
    """A BaseException, because the checker catches and records every Exception."""


@contextlib.contextmanager
def limit_cpu_time(seconds: float) -> Iterator[None]:
    def raise_timeout(*_: Any) -> None:
        raise CpuTimeout

    signal.signal(signal.SIGPROF, raise_timeout)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def load_solutions(chapter: Chapter) -> dict[str, str]:
    cells = read_notebook(chapter.get_notebook_path("source"))["cells"]
    return {cell["id"]: ast.unparse(ast.parse(cell["source"])) for cell in cells if is_answer(cell)}


def create_student_namespace(chapter: Chapter) -> dict[str, Any]:
    cells = read_notebook(chapter.get_notebook_path("source"))["cells"]
    namespace: dict[str, Any] = {"__name__": "__main__"}
    exec(next(cell["source"] for cell in cells if cell["id"] == IMPORTS), namespace)
    return namespace


def define_function(code: str, name: str, namespace: dict[str, Any]) -> Any:
    local_namespace = dict(namespace)
    exec(code, local_namespace)
    return local_namespace[name]


def generate_mutants(solution: str) -> list[str]:
    tree, variants = ast.parse(solution), dict[str, None]()
    for parent in ast.walk(tree):
        for field, value in ast.iter_fields(parent):
            children = value if isinstance(value, list) else [value]
            for index, child in enumerate(list(children)):
                for replacement in _generate_replacements(child):
                    new_children = [*children[:index], replacement, *children[index + 1 :]]
                    setattr(parent, field, new_children if isinstance(value, list) else replacement)
                    variants[ast.unparse(ast.fix_missing_locations(tree))] = None
            setattr(parent, field, value)
    return [code for code in variants if code != solution]


def _generate_replacements(node: Any) -> Iterator[ast.AST]:
    yield from (operator() for operator in OPERATOR_SWAPS.get(type(node), []))
    match node:
        case ast.BinOp(left=left, right=right):  # a dropped term
            yield from (left, right)
        case ast.UnaryOp(operand=inner) | ast.Attribute(value=inner, attr="T"):
            yield inner
        case ast.Call(func=ast.Attribute(value=inner, attr="copy")):
            yield inner
        case ast.Call(keywords=keywords) if keywords:  # a dropped keyword, such as axis
            for keyword in keywords:
                yield ast.Call(node.func, node.args, [k for k in keywords if k is not keyword])
        case ast.Constant(value=bool(flag)):
            yield ast.Constant(not flag)
        case ast.Constant(value=int(number) | float(number)):
            yield from (ast.Constant(number + 1), *[ast.Constant(number - 1)] * (number >= 1))
        case ast.Attribute(attr=name) if name in NAME_SWAPS:
            yield ast.Attribute(node.value, NAME_SWAPS[name])
        case ast.Name(id="min" | "max" as name):
            yield ast.Name(NAME_SWAPS[name])
        case ast.Return(value=ast.expr() as value):
            yield ast.Expr(copy.copy(value))
