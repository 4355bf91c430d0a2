"""Detect operations that the sandbox denies, so that their failure is not taken for a mistake."""

import errno
import multiprocessing.context
import os
import re
import socket
import sys
import threading
from collections.abc import Callable
from types import FrameType
from typing import Any, NamedTuple

AUDITED_OPERATIONS = {
    **dict.fromkeys(("os.exec", "os.fork", "os.forkpty", "os.posix_spawn"), "process"),
    **dict.fromkeys(("os.system", "subprocess.Popen", "_posixsubprocess.fork_exec"), "process"),
    **dict.fromkeys(("socket.__new__", "socket.getaddrinfo", "socket.gethostbyname"), "network"),
}
# A package that is not installed is detected when it is imported.
INSTALL_COMMAND = re.compile(r"\b(pip3?|conda|mamba|uv|apt(-get)?)\b.*\b(install|update|add)\b")


class Restriction(NamedTuple):
    kind: str  # process, network, file, system_call or stderr
    path: str = ""
    is_direct: bool = True  # false if a library attempted it, and may have recovered


def monitor_restrictions(report: Callable[[Restriction], None]) -> None:
    """Report each attempt to start a process or use the network, even if it raises nothing.

    So too for listing a directory, since `glob` and `os.walk` hide that error.
    """

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "os.scandir" and _is_called_by_notebook(sys._getframe(1)):
            try:
                os.listdir(arguments[0])
            except OSError as error:
                if restriction := find_restriction(error):
                    report(restriction)
        kind = AUDITED_OPERATIONS.get(event)
        if kind is None or (event == "socket.__new__" and arguments[1] == socket.AF_UNIX):
            return
        if kind == "network" or not INSTALL_COMMAND.search(str(arguments[:2])):
            report(Restriction(kind, is_direct=_is_called_by_notebook(sys._getframe(1))))

    sys.addaudithook(audit)


def patch_multiprocessing() -> None:
    """Let its ThreadPool work, and make its processes fail as any other process does."""

    def deny_process(process: Any) -> None:
        sys.audit("os.fork")
        raise PermissionError(errno.EPERM, "processes cannot be started during grading")

    multiprocessing.process.BaseProcess.start = deny_process  # type: ignore[assignment,method-assign]
    # Its locks live in /dev/shm, which is denied. Within one process, a thread's are equivalent.
    for name in ("Lock", "RLock", "Semaphore", "BoundedSemaphore"):
        setattr(multiprocessing.context.BaseContext, name, staticmethod(getattr(threading, name)))


def find_restriction(error: BaseException) -> Restriction | None:
    """Return the denied operation that caused `error`, if there is one."""
    cause: BaseException | None = error
    for _ in range(10):  # a chain of exceptions can be cyclic
        if isinstance(cause, PermissionError):
            return Restriction("file" if cause.filename else "system_call", str(cause.filename))
        # The working directory is a copy, so a path that leaves it finds nothing.
        if isinstance(cause, FileNotFoundError) and "../" in str(cause):
            return Restriction("file", str(cause.filename or cause))
        cause = cause and (cause.__cause__ or cause.__context__)
    return None


def _is_called_by_notebook(frame: FrameType | None) -> bool:
    while frame:
        package = frame.f_globals.get("__name__", "").partition(".")[0]
        if package not in sys.stdlib_module_names and package != "IPython":
            return "-packages" not in frame.f_code.co_filename
        frame = frame.f_back
    return False
