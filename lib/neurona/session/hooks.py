"""The callbacks that the set-up cell registers for the kernel's events."""

import os
import re
from collections.abc import Callable
from typing import Any

from neurona.checking.chapter import current_chapter
from neurona.session import notices
from neurona.session.definitions import CellFailure, DefinitionTracker
from neurona.session.lesson_cells import LessonCell, find_lesson_cell
from neurona.session.lesson_variables import LessonVariables
from neurona.session.output_limit import OutputLimit
from neurona.session.shell import get_kernel_shell, set_name_error_handler

# The hooks are stored on the shell, because running the set-up cell again reloads this module.
SHELL_ATTRIBUTE = "neurona_hooks"
MAX_CELL_OUTPUT_LINES = 1000
IMPORTS_CELL_ID = "imports"


class KernelHooks:
    """A cell triggers pre_execute, pre_run_cell, post_execute and post_run_cell, in that order.

    A slider's callback triggers only pre_execute and post_execute.
    """

    def __init__(self, shell: Any, definitions: DefinitionTracker) -> None:
        self.shell, self.definitions = shell, definitions
        self.variables = LessonVariables(shell.user_ns, current_chapter.rubrics)
        self.output_limit = OutputLimit(0)
        self.lesson_cell: LessonCell | None = None
        self.previous_namespace: dict[str, Any] | None = None  # None unless a cell is running
        self.cell_info: Any = None
        self.is_error_explained = False
        self.callbacks: dict[str, Callable[..., None]] = {
            "pre_execute": self.activate_lesson_variables,
            "pre_run_cell": self.start_cell,
            "post_execute": self.deactivate_lesson_variables,
            "post_run_cell": self.finish_cell,
        }

    def register(self) -> None:
        for event, callback in self.callbacks.items():
            self.shell.events.register(event, callback)
        set_name_error_handler(self.shell, self.explain_name)

    def unregister(self) -> None:
        self.output_limit.uninstall()
        for event, callback in self.callbacks.items():
            self.shell.events.unregister(event, callback)

    def activate_lesson_variables(self) -> None:
        if self.previous_namespace is None:
            self.variables.activate()

    def deactivate_lesson_variables(self) -> None:
        if self.previous_namespace is None:
            self.variables.deactivate()

    def start_cell(self, info: Any) -> None:
        if self.previous_namespace is not None:  # a magic such as %%capture runs a nested cell
            return
        self.cell_info, self.is_error_explained = info, False
        self.variables.deactivate()
        self.lesson_cell = find_lesson_cell(
            current_chapter.lesson_cells, info.raw_cell, getattr(info, "cell_id", None)
        )
        if self.lesson_cell:
            self.variables.revert_mutations()
            words = set(re.findall(r"\w+", info.raw_cell)).difference(self.lesson_cell.bound_names)
            if names := [name for name in self.variables.activate() if name in words]:
                notices.show_lesson_values_notice(names)
        self.previous_namespace = dict(self.shell.user_ns)
        self.output_limit = OutputLimit(MAX_CELL_OUTPUT_LINES, notices.show_truncation_notice)
        self.output_limit.install()

    def finish_cell(self, result: Any) -> None:
        # `result` is None if an asynchronous cell was cancelled.
        if self.previous_namespace is None or (result and result.info is not self.cell_info):
            return
        previous_namespace, self.previous_namespace = self.previous_namespace, None
        self.output_limit.uninstall()
        namespace = self.shell.user_ns
        error = result and (result.error_before_exec or result.error_in_exec)
        if self.lesson_cell:
            names = {n for n, value in namespace.items() if previous_namespace.get(n) is not value}
            names.update(self.lesson_cell.bound_names)  # a second `import` binds the same object
            self.variables.record_values(name for name in names if not name.startswith("_"))
            self.variables.deactivate()
        exercises = self.definitions.record_cell(
            self.cell_info.raw_cell,
            getattr(self.cell_info, "cell_id", None),
            error,
            current_chapter.rubrics,
            previous_namespace,
            namespace,
        )
        if exercises:
            current_chapter.current_exercise = exercises[-1]
        if not isinstance(error, Exception):  # an interrupt must still halt "Run All"
            return
        if exercises:
            # The traceback is already displayed. With no error in the kernel's reply, "Run All"
            # continues to the summary, and `check` reports the failure on the way.
            result.error_before_exec = result.error_in_exec = None
        elif not self.is_error_explained:
            notices.show_halted_notice()

    def explain_name(self, name: str) -> bool:
        """Show a card if `name` is undefined because a cell of the course has not run."""
        if name in current_chapter.rubrics and (failure := find_cell_failure(name)):
            notices.show_failure_notice(failure)
        elif name in current_chapter.rubrics or any(
            name in cell.bound_names
            for cell in current_chapter.lesson_cells
            # In a student's cell, a name such as `X` may be an unrelated mistake.
            if self.lesson_cell or cell.id == IMPORTS_CELL_ID
        ):
            notices.show_not_run_notice(name)
        else:
            return False
        self.is_error_explained = True
        return True


def install_hooks() -> None:
    """Register the hooks in a student's kernel, replacing those of an earlier set-up cell."""
    shell = get_kernel_shell()
    if shell is None or os.environ.get("NBGRADER_EXECUTION"):
        return
    if previous_hooks := getattr(shell, SHELL_ATTRIBUTE, None):
        previous_hooks.unregister()
    hooks = KernelHooks(
        shell, previous_hooks.definitions if previous_hooks else DefinitionTracker()
    )
    hooks.register()
    setattr(shell, SHELL_ATTRIBUTE, hooks)


def find_cell_failure(name: str) -> CellFailure | None:
    """Return why the function `name`, or one that it calls, is older than its cell's code."""
    hooks = getattr(get_kernel_shell(), SHELL_ATTRIBUTE, None)
    return hooks and hooks.definitions.find_failure(name, hooks.shell.user_ns)
