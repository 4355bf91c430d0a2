"""Access to the running IPython shell, without importing IPython."""

import sys
from collections.abc import Callable
from types import TracebackType
from typing import Any


def get_shell() -> Any:
    """Return the running IPython shell, or None."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def get_kernel_shell() -> Any:
    """Return the running shell if it belongs to a Jupyter kernel, or None."""
    shell = get_shell()
    return shell if getattr(shell, "kernel", None) else None


def set_name_error_handler(shell: Any, explain_name: Callable[[str], bool]) -> None:
    """Call `explain_name` when a cell raises NameError. Show the traceback if it returns False."""

    def handle_error(
        shell: Any,
        error_type: type[NameError],
        error: NameError,
        traceback: TracebackType,
        tb_offset: int | None = None,
    ) -> None:
        if not (error.name and explain_name(error.name)):
            shell.showtraceback((error_type, error, traceback), running_compiled_code=True)

    shell.set_custom_exc((NameError,), handle_error)
