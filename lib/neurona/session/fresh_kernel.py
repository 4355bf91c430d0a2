"""Explain a NameError in a kernel whose set-up cell has not run. `neurona lab` installs this."""

import json
import os
from pathlib import Path

from neurona.i18n import current_locale
from neurona.session.notices import show_fresh_kernel_notice
from neurona.session.shell import get_kernel_shell, set_name_error_handler

SET_UP_VARIABLE = "_kit"  # the set-up cell of every release assigns it


def install_fresh_kernel_handler() -> None:
    """Do nothing unless this process is the kernel of a chapter's notebook."""
    shell = get_kernel_shell()
    language = read_notebook_language(Path(os.environ.get("JPY_SESSION_NAME", "")))
    if shell is None or language is None:
        return
    current_locale.language = language

    def explain_name(name: str) -> bool:
        if is_fresh := SET_UP_VARIABLE not in shell.user_ns:
            show_fresh_kernel_notice(name)
        return is_fresh

    set_name_error_handler(shell, explain_name)


def read_notebook_language(path: Path) -> str | None:
    """Return the edition of the chapter at `path`, or None if the file is not a chapter."""
    try:
        return str(json.loads(path.read_bytes())["metadata"]["neurona"].get("language", "en"))
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None
