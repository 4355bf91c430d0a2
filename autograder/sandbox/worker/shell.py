"""IPython's shell, configured as a notebook's kernel that has no front end."""

import ast
import builtins
import sys
import tempfile
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from IPython.core.compilerop import CachingCompiler
from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from IPython.external.pickleshare import PickleShareDB
from traitlets.config import Config

from .recovery import GUARD_NAME, Statement, guard_statement, split_statements
from .syntax import find_syntax_error, repair_syntax

STUDENT_FILE_PREFIX = "<student cell "
GUARDED_MAGICS = ("time", "capture")


class Compiler(CachingCompiler):
    """Names a cell's code after its author, so that a stack frame can be attributed."""

    is_student_cell = False

    def get_code_name(self, raw_code: str, transformed_code: str, number: int) -> str:
        prefix = STUDENT_FILE_PREFIX if self.is_student_cell else "<course cell "
        return f"{prefix}{number}-{hash(transformed_code):x}>"


class Publisher(DisplayPublisher):
    shell: Any

    def publish(self, data: Any, *args: Any, **options: Any) -> None:
        self.shell.on_display(data)

    def clear_output(self, wait: bool = False) -> None:
        """Earlier output is kept, since the instructor may want to read it."""


class ResultHook(DisplayHook):
    shell: Any

    def write_output_prompt(self) -> None:
        """A notebook's front end draws `Out[n]:`; it is not part of the output."""

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        self.shell.on_display(format_dict)


class GradingShell(InteractiveShell):
    """Reports errors, displays and shell commands to the callbacks that the session assigns."""

    compile: Compiler
    display_formatter: Any
    extension_manager: Any
    history_manager: Any

    on_display: Callable[[dict[str, Any]], None]
    on_statement: Callable[[Statement], None]
    on_error: Callable[[BaseException], None]
    on_skip: Callable[[str], None]
    on_shell_command: Callable[[str], None]

    skipped_statements: Collection[str] = ()
    unguarded_statements: Collection[ast.stmt] = ()
    _guards_next_source = False
    _transformed_source = ""

    @classmethod
    def create(cls, ipython_directory: str) -> GradingShell:
        shell = cls.instance(
            config=Config({"HistoryManager": {"enabled": False}}),
            ipython_dir=ipython_directory,
            compiler_class=Compiler,
            display_pub_class=Publisher,
            displayhook_class=ResultHook,
            display_page=True,
            xmode="Minimal",
            colors="nocolor",
        )
        shell.extension_manager.load_extension("storemagic")  # a kernel loads it by default
        setattr(builtins, GUARD_NAME, [])
        return shell

    @property  # type: ignore[misc]
    def db(self) -> PickleShareDB:
        """Where `%store` and `%cd` write: in this child's own scratch directory."""
        return PickleShareDB(Path(tempfile.gettempdir(), ".ipython"))

    async def execute_cell(self, source: str, *, is_student_cell: bool) -> Any:
        """Run a cell as ipykernel does, and return the value that it displays."""
        self.compile.is_student_cell = self._guards_next_source = is_student_cell
        self.unguarded_statements = ()
        try:
            transformed = self.transform_cell(source)
        except Exception as error:
            self.on_error(error)
            return None
        result = await self.run_cell_async(source, True, transformed_cell=transformed)
        self.events.trigger("post_execute")
        self.events.trigger("post_run_cell", result)
        self._guards_next_source = False
        return result.result

    def set_execution_count(self, count: int, source: str) -> None:
        """Number the next cell `count`, so that `In[count]` and `Out[count]` refer to it."""
        self.execution_count = count
        for inputs in self.history_manager.input_hist_parsed, self.history_manager.input_hist_raw:
            inputs += [""] * (count - len(inputs))
            if count < len(inputs):
                inputs[count] = source

    def run_cell_magic(self, magic_name: str, line: str, cell: str) -> Any:
        self._guards_next_source = self.compile.is_student_cell and magic_name in GUARDED_MAGICS
        try:
            return super().run_cell_magic(magic_name, line, cell)
        finally:
            self._guards_next_source = False

    def transform_cell(self, raw_cell: str) -> str:
        if not self._guards_next_source:
            return super().transform_cell(raw_cell)
        source = raw_cell.removesuffix("\n") + "\n"
        # Tokenizing is slow, and leaves valid Python as it is unless a line could be a magic or a
        # pasted prompt.
        if source.count("\n") < 2 or "In [" in source or find_syntax_error([source]):
            source, errors = repair_syntax(super().transform_cell(raw_cell))
            for error in errors:
                self.on_error(error)
        self._transformed_source = source
        return source

    def transform_ast(self, node: ast.Module) -> ast.Module:
        node = super().transform_ast(node)
        if not self._guards_next_source:
            return node
        self._guards_next_source = False
        if len(node.body) == 1 and isinstance(node.body[0], ast.FunctionDef):
            # The commonest cell: nothing follows the statement, so it needs no guard.
            self.unguarded_statements = node.body
            return node
        guards, body = getattr(builtins, GUARD_NAME), []
        statements = list(split_statements(node, self._transformed_source))
        for child, text in statements:
            if text in self.skipped_statements:
                self.on_skip(text)
                continue
            is_last = child is statements[-1][0]
            guards.append(Statement(child, text, is_last, self.on_statement, self.on_error))
            body += guard_statement(guards[-1], len(guards) - 1)
        return ast.Module(body)

    def showtraceback(self, exc_tuple: Any = None, *args: Any, **options: Any) -> None:
        if (error := exc_tuple[1] if exc_tuple else sys.exception()) is not None:
            self.on_error(error)

    def showsyntaxerror(self, *args: Any, **options: Any) -> None:
        self.showtraceback()

    def system(self, cmd: str) -> None:
        """Do not run `!cmd`. As in a notebook, a command that fails raises nothing."""
        self.on_shell_command(cmd)

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> Any:
        self.on_shell_command(cmd)
        raise ChildProcessError("shell commands do not run during grading")

    def enable_gui(self, gui: str | None = None) -> None:
        """`%matplotlib` calls this; there is no window, so there is no event loop to start."""

    def ask_exit(self) -> None:
        """`exit()` calls this; the remaining cells still run."""
