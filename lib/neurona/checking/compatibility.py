"""Reject, on older libraries such as Colab's, an answer that would fail on the grader's."""

import ast
import contextlib
import functools
import io
import os
import re
import sys
import textwrap
from collections.abc import Iterator
from typing import Any

import numpy as np

from neurona.checking import messages, replacements
from neurona.checking.execution import Execution, Outcome, run_answer
from neurona.checking.history import find_definitions
from neurona.checking.rubric import Rubric
from neurona.checking.serialization import Named, create_dataframe, create_series
from neurona.checking.verdict import Verdict, evaluate_answer, evaluate_execution, explain_failure
from neurona.i18n import Text

# The minimum versions in pyproject.toml.
GRADER_VERSIONS = {"python": (3, 15), "numpy": (2, 6), "pandas": (3, 1), "sklearn": (1, 10)}
PANDAS_3_OPTIONS = ("mode.copy_on_write", True, "future.no_silent_downcasting", True)
TABLE_FACTORIES = {
    f"{factory.__module__}.{factory.__name__}" for factory in (create_dataframe, create_series)
}


def evaluate_with_grader_compatibility(
    function: Any, rubric: Rubric, *, explain: bool = True
) -> Verdict:
    """Judge `function` in this process, predicting its behaviour on the grader's libraries.

    Without `explain`, the status is the same and a wrong answer's code is not inspected.
    """
    is_older = any(_get_version(name) < version for name, version in GRADER_VERSIONS.items())
    if not is_older or os.environ.get("NBGRADER_EXECUTION") == "autograde":
        if explain:
            return evaluate_answer(function, rubric)
        return evaluate_execution(rubric, _run_answer(function, rubric))
    with _set_pandas_2_options(*PANDAS_3_OPTIONS), _return_complex_eigenvalues():
        execution = _run_answer(function, rubric)
    verdict = evaluate_execution(rubric, execution)
    if verdict.status == "blank" or (verdict.status == "wrong" and not explain):
        return verdict
    definitions = find_definitions(rubric.name).values()
    lines = [line.strip() for node in definitions for line in ast.unparse(node).splitlines()]
    with contextlib.redirect_stdout(io.StringIO()):
        if verdict.status == "right":
            return _find_removed_feature(function, rubric, execution, lines) or verdict
        changed = _find_changed_behaviour(function, rubric, execution, lines)
    with _set_pandas_2_options(*PANDAS_3_OPTIONS):
        return changed or explain_failure(function, rubric, execution, verdict)


def _find_removed_feature(
    function: Any, rubric: Rubric, execution: Execution, lines: list[str]
) -> Verdict | None:
    """For an answer that passes with the grader's behaviour, as far as that can be enabled."""
    if warned := next((outcome for outcome in execution.outcomes if outcome.message), None):
        return _reject(warned, replacements.find_replacement(warned.line, warned.message))
    if line := _find_line(replacements.REMOVED_ARGUMENT_PATTERN, lines):  # it gives no warning
        return _reject(Outcome(line=line), replacements.REMOVED_ARGUMENTS)
    has_tables = any(
        isinstance(argument, Named) and argument.factory in TABLE_FACTORIES
        for argument in rubric.inputs[0]
    )
    if has_tables and _get_version("pandas") < (3,):
        # pandas 2's "string" type resembles pandas 3's only in part, so only two failures count.
        typed = _run_answer(lambda *arguments: function(*map(_type_text, arguments)), rubric)
        failed_lines = [o.line for o in typed.outcomes if o.error in ("TypeError", "ValueError")]
        line = _find_line(r"\]\s*=[^=]", failed_lines) or _find_line(
            r"dtypes? [!=]= .?(object|O)", lines
        )
        if line and evaluate_execution(rubric, typed).status != "right":
            return _reject(Outcome(line=line), replacements.TEXT_TYPE)
    return None


def _find_changed_behaviour(
    function: Any, rubric: Rubric, execution: Execution, lines: list[str]
) -> Verdict | None:
    """For an answer that fails with the grader's behaviour: does it pass without it?"""
    with _set_pandas_2_options("mode.copy_on_write", "warn"):
        legacy = _run_answer(function, rubric)
    if evaluate_execution(rubric, legacy).status != "right":
        return None
    if line := _find_line(r"\beig(vals)?\(", lines):
        return _reject(Outcome(line=line), replacements.COMPLEX_EIGENVALUES)
    if warned := next((outcome for outcome in legacy.outcomes if outcome.message), None):
        return _reject(warned, replacements.find_replacement(warned.line, warned.message))
    failed = next((outcome for outcome in execution.outcomes if outcome.line), None)
    return failed and _reject(failed, replacements.COPY_ON_WRITE)


def _run_answer(function: Any, rubric: Rubric) -> Execution:
    return run_answer(function, rubric.inputs, rubric.off_limits, rubric.analytic)


def _get_version(name: str) -> tuple[int, ...]:
    """A library that is not loaded cannot affect the answer, and counts as the grader's."""
    if name == "python":
        return sys.version_info[:2]
    if name not in sys.modules:
        return GRADER_VERSIONS[name]
    return tuple(map(int, re.findall(r"\d+", sys.modules[name].__version__)[:2]))


def _set_pandas_2_options(*options: object) -> contextlib.AbstractContextManager[None]:
    if (2, 2) <= _get_version("pandas") < (3,):
        return sys.modules["pandas"].option_context(*options)
    return contextlib.nullcontext()


@contextlib.contextmanager
def _return_complex_eigenvalues() -> Iterator[None]:
    """Make `eig` and `eigvals` return complex numbers for any matrix, as the grader's do."""
    linalg: Any = np.linalg
    eig, eigvals = linalg.eig, linalg.eigvals

    @functools.wraps(eig)
    def complex_eig(matrix: Any) -> Any:
        result = eig(matrix)
        return type(result)(*(array + 0j for array in result))

    linalg.eig = complex_eig
    linalg.eigvals = functools.wraps(eigvals)(lambda matrix: eigvals(matrix) + 0j)
    try:
        yield
    finally:
        linalg.eig, linalg.eigvals = eig, eigvals


def _type_text(value: Any) -> Any:
    """Give a table's text columns the type "string", in place of "object"."""
    options = dict.fromkeys(["convert_integer", "convert_boolean", "convert_floating"], False)
    return value.convert_dtypes(**options) if hasattr(value, "convert_dtypes") else value


def _find_line(pattern: str, lines: list[str]) -> str:
    return next((line for line in lines if re.search(pattern, line)), "")


def _reject(outcome: Outcome, replacement: Text | None) -> Verdict:
    details = [(messages.SOURCE_LINE_LABEL, outcome.line)] if outcome.line else []
    if replacement is None:
        details.append((messages.WARNING_LABEL, textwrap.fill(outcome.message, 80)))
    message = messages.DEPRECATED_USAGE.format(advice=replacement or messages.FOLLOW_WARNING)
    return Verdict("wrong", "outdated", message, tuple(details))
