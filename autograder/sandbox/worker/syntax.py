"""Remove the lines of a cell that do not compile, so that the other statements can run."""

import ast
import codeop
import keyword
import re
import warnings

MAX_REPAIRS = 20
TOP_LEVEL_LINE = re.compile(r"[^\s#]")


def repair_syntax(source: str) -> tuple[str, list[SyntaxError]]:
    """Return `source` with its invalid statements blanked, and the error of each.

    If that does not make it compile, `source` is returned unchanged, with no errors.
    """
    lines, errors = source.split("\n"), list[SyntaxError]()
    for _ in range(MAX_REPAIRS):
        error = find_syntax_error(lines)
        if error is None:
            return "\n".join(lines), errors
        error, invalid = _locate_first_error(lines, error)
        errors.append(error)
        lines[invalid.start : invalid.stop] = [""] * len(invalid)
    return source, []


def find_syntax_error(lines: list[str]) -> SyntaxError | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            # Parsing alone would accept `return` outside a function.
            compile("\n".join(lines), "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError) as error:
        return SyntaxError(str(error))
    return None


def _locate_first_error(lines: list[str], error: SyntaxError) -> tuple[SyntaxError, range]:
    """Return the topmost error, given any `error` of `lines`, and the indexes of its lines."""
    index = min(error.lineno or 1, len(lines)) - 1
    # Python reports a stray quote in preference to an invalid line above it.
    while (earlier := _find_error_above(lines, index)) is not None:
        error, index = earlier, min(earlier.lineno or 1, index) - 1
    invalid = _select_invalid_lines(lines, index)
    error.text = lines[index if index in invalid else invalid.start]
    return error, invalid


def _find_error_above(lines: list[str], index: int) -> SyntaxError | None:
    """Return an error in `lines[:index]`, other than that they are incomplete."""
    source, flags = "\n".join(lines[:index]), ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    try:
        with warnings.catch_warnings(action="ignore"):
            codeop.compile_command(source, symbol="exec", flags=flags)
    except SyntaxError as error:
        return error
    except ValueError, RecursionError, MemoryError:
        pass
    return None


def _select_invalid_lines(lines: list[str], error_index: int) -> range:
    starts = [index for index, line in enumerate(lines) if TOP_LEVEL_LINE.match(line)]
    end = next((index for index in starts if index > error_index), len(lines))
    first_word = re.split(r"\W", lines[error_index])[0]
    if find_syntax_error(lines[:error_index]) is None:
        if error_index in starts:  # prose, unless it opens a block
            opens_block = keyword.iskeyword(first_word)
            return range(error_index, end if opens_block else error_index + 1)
        if _ends_statement(lines[:error_index]):
            return range(error_index, end)
    # Part of a function is not that function, so the whole statement is removed.
    candidates = [index for index in reversed(starts) if index <= error_index][:MAX_REPAIRS]
    start = next((index for index in candidates if find_syntax_error(lines[:index]) is None), 0)
    # At the start of a line, the error may only show that the previous statement is unfinished.
    return range(start, error_index if start < error_index in starts else end)


def _ends_statement(lines: list[str]) -> bool:
    """Return whether an indented line after `lines` could not affect their last statement."""
    match ast.parse("\n".join(lines)).body:
        case [*_, ast.FunctionDef(body=[*_, last])]:
            return isinstance(last, ast.Return)
        case [*_, last]:
            return not hasattr(last, "body")
    return True
