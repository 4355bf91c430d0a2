"""Rewrite Python code from the library of release 0.1.0 to the current one, by `renames.toml`.

An import keeps the name that it bound (`import new as old`), so no variable changes. Current code
is returned unchanged, so the rewrite can be repeated.
"""

import ast
import re
import tomllib
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

type Bindings = dict[str, str]  # the current dotted name of each imported name
type Position = tuple[int, int]  # as in `ast`: a line number, and an offset in UTF-8 bytes

PACKAGES = ("neurona", "autograder")
EXERCISE_CLASS = "autograder.declare.Exercise"
OLD_SETUP_MARKER = 'import_module("neurona.chapter")'
TIMING_MAGIC = re.compile(r"^([ \t]*)(%time(?:it)?)(?= +\w)", re.MULTILINE)
OTHER_MAGIC = re.compile(r"^([ \t]*)[%!].*", re.MULTILINE)


class Edit(NamedTuple):
    start: Position
    end: Position
    text: str


@cache
def load_renames() -> dict[str, dict[str, Any]]:
    return tomllib.loads(Path(__file__).with_name("renames.toml").read_text("utf-8"))


def resolve_name(dotted_name: str) -> str:
    """Return the current name of a module or a member, followed by any attributes of it."""
    renames, parts = load_renames(), dotted_name.split(".")
    for length in range(len(parts), 1, -1):
        prefix, suffix = ".".join(parts[:length]), parts[length:]
        target = renames["members"].get(prefix) or renames["modules"].get(prefix)
        if target and not (suffix and target.startswith(f"{prefix}.")):  # a package now
            return ".".join([target, *suffix])
    return dotted_name


def rewrite_module(source: str) -> str:
    return rewrite_cells([source])[0]


def rewrite_cells(sources: Iterable[str]) -> list[str]:
    """Rewrite a notebook's code cells. The imports of each cell apply to those after it."""
    bindings, rewritten = frozendict[str, str](), []
    for source in sources:
        source, bindings = _rewrite_cell(source, bindings)
        rewritten.append(source)
    return rewritten


@lru_cache(maxsize=1024)  # the submissions of a class share most of their cells
def _rewrite_cell(source: str, bindings: frozendict[str, str]) -> tuple[str, frozendict[str, str]]:
    if source.startswith("# @title ▶ Neurona") or not (bindings or _mentions_package(source)):
        return source, bindings
    rewriter = _Rewriter(dict(bindings))
    try:
        source = rewriter.rewrite_source(source)
    except SyntaxError, ValueError, RecursionError:
        # The grader runs the valid statements of a cell that has a syntax error.
        source = "\n".join(map(rewriter.rewrite_line, source.split("\n")))
    return source, frozendict(rewriter.bindings)


def _mentions_package(source: str) -> bool:
    return any(package in source for package in PACKAGES)


@cache
def _list_renamed_members(module: str) -> dict[str, str]:
    """Return the current dotted name of each 0.1.0 member of the current `module`."""
    members = ((*old.rsplit(".", 1), new) for old, new in load_renames()["members"].items())
    return {name: new for parent, name, new in members if resolve_name(parent) == module}


def _mask_magics(source: str) -> str:
    """Replace IPython's syntax with Python, keeping the position of all other code."""
    source = TIMING_MAGIC.sub(lambda match: match[1] + "0;".ljust(len(match[2])), source)
    return OTHER_MAGIC.sub(r"\g<1>0", source)


def _get_start(node: Any) -> Position:
    return node.lineno, node.col_offset


def _get_end(node: Any) -> Position:
    return node.end_lineno, node.end_col_offset


def _format_alias(name: str, local_name: str | None) -> str:
    return name if local_name in (None, name) else f"{name} as {local_name}"


class _Rewriter(ast.NodeVisitor):
    """Edit the text at the positions of syntax nodes, which keeps comments and formatting."""

    def __init__(self, bindings: Bindings) -> None:
        self.bindings = bindings
        self.edits: list[Edit] = []
        self.old_names: dict[str, str] = {}  # of the renamed members that this code imports

    def rewrite_source(self, source: str) -> str:
        self.edits = []
        try:
            tree = ast.parse(source)
        except SyntaxError:
            tree = ast.parse(_mask_magics(source))
        self.visit(tree)
        content, line_offsets = source.encode(), [0, 0]
        for line in content.splitlines(keepends=True):
            line_offsets.append(line_offsets[-1] + len(line))
        for edit in sorted(self.edits, reverse=True):
            start, end = (line_offsets[line] + offset for line, offset in (edit.start, edit.end))
            content = content[:start] + edit.text.encode() + content[end:]
        return content.decode()

    def rewrite_line(self, line: str) -> str:
        code = line.lstrip()
        try:
            return line.removesuffix(code) + self.rewrite_source(code)
        except SyntaxError, ValueError, RecursionError:
            return line

    def visit_Import(self, node: ast.Import) -> None:
        for alias in node.names:
            package, module = alias.name.partition(".")[0], resolve_name(alias.name)
            if package not in PACKAGES:
                self.bindings.pop(alias.asname or package, None)
                continue
            self.bindings[alias.asname or package] = module if alias.asname else package
            if module != alias.name:
                self._replace_node(alias, _format_alias(module, alias.asname))

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        if node.level or not node.module or node.module.partition(".")[0] not in PACKAGES:
            for alias in node.names:
                self.bindings.pop(alias.asname or alias.name, None)
            return
        if node.names[0].name == "*":
            return self._rewrite_star_import(node, resolve_name(node.module))
        imports: dict[str, list[str]] = {}
        is_changed = False
        for alias in node.names:
            local_name, old_target = alias.asname or alias.name, f"{node.module}.{alias.name}"
            target = self.bindings[local_name] = resolve_name(old_target)
            self.bindings.pop(f"*{local_name}", None)
            module, _, member = target.rpartition(".")
            imports.setdefault(module, []).append(_format_alias(member, local_name))
            is_changed = is_changed or target != old_target
            if member != alias.name:
                self.old_names[local_name] = alias.name
        if is_changed:
            statements = [f"from {m} import {', '.join(items)}" for m, items in imports.items()]
            self._replace_node(node, ("; " if node.col_offset else "\n").join(statements))

    def _rewrite_star_import(self, node: ast.ImportFrom, module: str) -> None:
        """It cannot bind an old name, so the key `*name` marks one to replace where it is used."""
        if module != node.module:
            self._replace_node(node, f"from {module} import *")
        for function in load_renames()["parameters"]:
            if function.rpartition(".")[0] == module:
                self.bindings[function.rpartition(".")[2]] = function
        for name, target in _list_renamed_members(module).items():
            self.bindings[name] = self.bindings[f"*{name}"] = target
            self.old_names[name] = name

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.Lambda) -> None:
        if isinstance(node, ast.FunctionDef):
            self.bindings.pop(node.name, None)
        outer = self.bindings
        parameters = {child.arg for child in ast.walk(node.args) if isinstance(child, ast.arg)}
        self.bindings = {name: target for name, target in outer.items() if name not in parameters}
        self.generic_visit(node)
        self.bindings = outer

    def visit_Lambda(self, node: ast.Lambda) -> None:
        self.visit_FunctionDef(node)

    def visit_Assign(self, node: ast.Assign) -> None:
        self.visit(node.value)  # before the targets hide the imported names
        for target in node.targets:
            self.visit(target)

    def visit_Name(self, node: ast.Name) -> None:
        if isinstance(node.ctx, ast.Store):
            self.bindings.pop(node.id, None)
        elif node.id in self.bindings and f"*{node.id}" in self.bindings:
            self._replace_node(node, self.bindings[node.id].rpartition(".")[2])

    def visit_Attribute(self, node: ast.Attribute) -> None:
        parent, target = self._resolve_node(node.value), self._resolve_node(node)
        if not parent:
            self.generic_visit(node)
        elif (text := ast.unparse(node)).partition(".")[0] in PACKAGES:
            if resolve_name(text) != text:
                self._replace_node(node, resolve_name(text))
        elif parent in PACKAGES:  # as in `import neurona as n`
            if target != f"{parent}.{node.attr}":
                self._rename_attribute(node, target.partition(".")[2])
        else:
            if not target.endswith(f".{node.attr}"):
                self._rename_attribute(node, target.rpartition(".")[2])
            self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> None:
        function, renames = self._resolve_node(node.func), load_renames()
        for keyword in node.keywords:
            if name := renames["parameters"].get(function, {}).get(keyword.arg):
                end = keyword.lineno, keyword.col_offset + len(keyword.arg or "")
                self.edits.append(Edit(_get_start(keyword), end, name))
        if function == EXERCISE_CLASS:
            self._preserve_exercise_name(node)
        elif not function and isinstance(node.func, ast.Attribute):
            # The object's type is unknown, so an import of its factory stands in for it.
            for factory, methods in renames["methods"].items():
                if node.func.attr in methods and factory in self.bindings.values():
                    self._rename_attribute(node.func, methods[node.func.attr])
        self.generic_visit(node)

    def visit_Constant(self, node: ast.Constant) -> None:
        """Rewrite a dotted name in a string, as in `off_limits`."""
        is_name = isinstance(node.value, str) and re.fullmatch(r"neurona(\.\w+)+", node.value)
        if is_name and (target := resolve_name(is_name[0])) != node.value:
            self._replace_node(node, f'"{target}"')

    def visit_JoinedStr(self, node: ast.JoinedStr) -> None:
        for value in node.values:
            if not isinstance(value, ast.Constant):
                self.visit(value)

    def visit_ListComp(self, node: ast.ListComp) -> None:
        """Expand `[f"neurona.module.{name}" for name in (...)]` if a name in it has changed."""
        match node.elt, node.generators:
            case (
                ast.JoinedStr([ast.Constant(str(prefix)), ast.FormattedValue(ast.Name())]),
                [ast.comprehension(iter=ast.Tuple(items) | ast.List(items), ifs=[])],
            ) if all(isinstance(item, ast.Constant) for item in items):
                names = [f"{prefix}{ast.literal_eval(item)}" for item in items]
                if (targets := list(map(resolve_name, names))) != names:
                    return self._replace_node(node, repr(targets).replace("'", '"'))
        outer, self.bindings = self.bindings, dict(self.bindings)
        self.generic_visit(node)
        self.bindings = outer

    def _preserve_exercise_name(self, call: ast.Call) -> None:
        """Add `name=` if the reference was renamed, since the name seeds the exercise's cases."""
        keywords = {keyword.arg: keyword.value for keyword in call.keywords}
        reference = call.args[0] if call.args else keywords.get("reference")
        if isinstance(reference, ast.Attribute) and (target := self._resolve_node(reference)):
            name = "" if target.endswith(f".{reference.attr}") else reference.attr
        elif isinstance(reference, ast.Name) and reference.id in self.bindings:
            name = self.old_names.get(reference.id, "")
        else:
            return
        if not name or "name" in keywords:
            return
        if call.keywords:
            first = call.keywords[0]
            separator = "\n" + " " * first.col_offset if first.lineno > call.lineno else " "
            self.edits.append(
                Edit(_get_start(first), _get_start(first), f'name="{name}",{separator}')
            )
        else:
            end = _get_end(call.args[-1])
            self.edits.append(Edit(end, end, f', name="{name}"'))

    def _resolve_node(self, node: ast.expr) -> str:
        """Return the current dotted name of an expression, or "" if it is not imported from us."""
        if isinstance(node, ast.Name):
            return self.bindings.get(node.id, "")
        if isinstance(node, ast.Attribute) and (parent := self._resolve_node(node.value)):
            member = _list_renamed_members(parent).get(node.attr)
            return member or resolve_name(f"{parent}.{node.attr}")
        return ""

    def _replace_node(self, node: ast.AST, text: str) -> None:
        self.edits.append(Edit(_get_start(node), _get_end(node), text))

    def _rename_attribute(self, node: ast.Attribute, name: str) -> None:
        line, offset = _get_end(node)
        self.edits.append(Edit((line, offset - len(node.attr)), (line, offset), name))
