"""Load IPython and the chapter's bundle once, then fork for each submission."""

import contextlib
import gc
import json
import os
import shutil
import signal
import site
import socket
import sys
import tempfile
import traceback
from typing import IO, Any

from .lazy_imports import defer_imports
from .preloading import Preloader
from .restrictions import patch_multiprocessing

if sys.platform == "linux":
    import resource

MAX_REQUEST_BYTES = 65536
MAX_OPEN_FILES = 256


def main() -> None:
    """Read two lines of JSON from stdin: the configuration, then the path of the first cells."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for descriptor in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    config = json.loads(requests.readline())
    sys.path[:] = config["library_paths"]
    site.setquit()
    gc.disable()  # importing creates little garbage, and collecting takes a fifth of the time
    try:
        from .shell import GradingShell  # these imports need sys.path, and then the bundle

        shell = GradingShell.create(tempfile.gettempdir())
        for source in config["warm_up"]:
            with contextlib.suppress(Exception), defer_imports():
                exec(source, {})
        with open(json.loads(requests.readline()), "rb") as first_cells:
            setup_source, imports_source = json.load(first_cells)
        exec(setup_source, shell.user_ns)
        from .session import Session

        session = Session(shell, config["max_output_characters"])
        preloader = Preloader(shell.user_ns)
        preloader.run_imports(imports_source)
        session.warm_up_shell()
        policy, policy_error = _create_policy(config)
        with contextlib.suppress(OSError):  # the grader's probes report an unreadable library
            session.warm_up_caches()
    except Exception as error:
        _send(replies, {"fault": traceback.format_exception_only(error)[-1].strip()})
        return
    _send(replies, {"policy_error": policy_error, "trigger_words": preloader.list_trigger_words()})

    if config["control_fd"] is None:  # without fork, this process serves one submission itself
        request = json.loads(requests.readline())
    else:
        requests.close()
        replies.close()
        request, socket_fd = _fork_on_request(config, preloader, session)
        requests, replies = os.fdopen(socket_fd, "rb"), os.fdopen(os.dup(socket_fd), "wb")
    try:
        gc.enable()
        _prepare_process(request["scratch"], request["working_directory"], config)
        if policy:
            policy.confine_child(request["scratch"])
        _send(replies, os.getpid())
        session.serve(requests, replies, is_confined=bool(policy))
    finally:
        os._exit(0)


def _send(replies: IO[bytes], message: Any) -> None:
    replies.write(json.dumps(message).encode() + b"\n")
    replies.flush()


def _create_policy(config: dict[str, Any]) -> tuple[Any, str]:
    """Return the SandboxPolicy; or None, and the reason that there is none."""
    if config["disabled_reason"] or sys.platform != "linux":
        return None, config["disabled_reason"] or "only Linux supports it"
    try:
        from .policy import SandboxPolicy

        readable = [*config["library_paths"], *config["readable_paths"], tempfile.gettempdir()]
        policy = SandboxPolicy(
            readable, config["private_paths"], config["scratch"], os.environ["MPLCONFIGDIR"]
        )
    except Exception as error:  # an old kernel, no libseccomp, a container that forbids either
        return None, str(error)
    patch_multiprocessing()
    return policy, ""


def _fork_on_request(
    config: dict[str, Any], preloader: Preloader, session: Any
) -> tuple[dict[str, Any], int]:
    """Fork once per request. In the child, return (request, socket_fd)."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    control, loaded_words = socket.socket(fileno=config["control_fd"]), set[str]()
    while True:
        message, descriptors, _, _ = socket.recv_fds(control, MAX_REQUEST_BYTES, 1)
        if not descriptors:  # the grader has exited, perhaps killed, and cannot clean up
            shutil.rmtree(config["scratch"], ignore_errors=True)
            os.killpg(0, signal.SIGKILL)
        request = json.loads(message)
        if not loaded_words.issuperset(request["words"]):
            loaded_words.update(request["words"])
            module_count = len(sys.modules)
            preloader.load(loaded_words)
            if len(sys.modules) > module_count:
                session.warm_up_caches()
        gc.freeze()  # otherwise a child's collector writes to, and so copies, every shared page
        if os.fork() == 0:
            control.close()
            return request, descriptors[0]
        os.close(descriptors[0])


def _prepare_process(scratch: str, working_directory: str, config: dict[str, Any]) -> None:
    os.chdir(working_directory)
    # As in a kernel, the current directory comes after the standard library and before packages.
    packages = (index for index, path in enumerate(sys.path) if path.endswith("-packages"))
    sys.path.insert(next(packages, len(sys.path)), "")
    os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = scratch
    if sys.platform != "linux":
        return
    with open("/proc/self/statm", "rb") as statistics:
        mapped_bytes = int(statistics.read().split()[0]) * resource.getpagesize()
    for kind, limit in (
        (resource.RLIMIT_CORE, 0),
        (resource.RLIMIT_NOFILE, MAX_OPEN_FILES),
        (resource.RLIMIT_FSIZE, config["max_written_bytes"]),
        (resource.RLIMIT_AS, mapped_bytes + config["max_memory_bytes"]),
    ):
        with contextlib.suppress(ValueError):  # a lower limit is already in force
            resource.setrlimit(kind, (limit, limit))
