"""The grader's side of the sandbox: start the fork server, and exchange steps with its children."""

import contextlib
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence, Set
from pathlib import Path
from typing import IO, Any

import platformdirs
import psutil

import neurona
from autograder import PACKAGE
from autograder.sandbox.watchdog import MonitoredProcess, start_watchdog
from autograder.settings import MEGABYTE, Limits
from autograder.support.errors import GraderError, describe_os_error

CAN_FORK = sys.platform == "linux"  # macOS has fork, but its system libraries do not survive one
MAX_REPLY_BYTES = 32 * MEGABYTE
BOOTSTRAP = (
    "import sys; sys.modules['worker'] = package = type(sys)('worker');"
    "package.__path__ = [sys.argv.pop()]; from worker.forkserver import main; main()"
)
ENVIRONMENT = {
    "JOBLIB_MULTIPROCESSING": "0",  # scikit-learn's n_jobs then uses threads
    "LANG": "C.UTF-8",
    "MALLOC_ARENA_MAX": "1",  # each further arena reserves 64 MB of the address space limit
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    "NBGRADER_EXECUTION": "autograde",
    "PYTHONHASHSEED": "0",
    **{f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")},
}
# What an interpreter needs in order to start at all, on some systems.
INHERITED_VARIABLES = ("SYSTEMROOT", "USERPROFILE", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE")


class ProcessTerminatedError(Exception):
    """The student's process ended during a step. `cause` is time, memory, disk or crash."""

    def __init__(self, cause: str) -> None:
        self.cause = cause


class SandboxProcess:
    """A connection to one child. Student code can forge its events, so they are only data."""

    def __init__(self, requests: IO[bytes], replies: IO[bytes], monitor: MonitoredProcess) -> None:
        self.requests, self.replies, self.monitor = requests, replies, monitor

    def send_steps(self, steps: Sequence[str], timeout: float) -> None:
        """Queue `steps`: each is JSON for a method of the worker's Session, and its arguments."""
        self.monitor.set_timeout(timeout)
        with contextlib.suppress(OSError):  # if the child has ended, `read_event` says why
            _send_line(self.requests, f"[{','.join(steps)}]")

    def read_event(self) -> tuple[str, Any]:
        """Return the next (kind, content). An event of the kind `result` ends its step."""
        try:
            kind, content = json.loads(self.replies.readline(MAX_REPLY_BYTES))
        except OSError, ValueError, TypeError, RecursionError:
            raise ProcessTerminatedError(self.monitor.exceeded_limit or "crash") from None
        return kind, content


class Sandbox(contextlib.ExitStack):
    """Starts the fork server at once, so that it loads while the grader loads its own libraries."""

    def __init__(
        self,
        warm_up: list[str],
        limits: Limits,
        private_paths: list[Path],
        readable_paths: list[Path],
        disabled_reason: str = "",
    ) -> None:
        """`warm_up` is code to import from. With a `disabled_reason`, nothing is confined."""
        super().__init__()
        self.directory = Path(tempfile.mkdtemp(prefix="neurona-")).resolve()
        self.callback(_remove_directory, self.directory)
        for name in ("bundle", "scratch"):
            (self.directory / name).mkdir()
        self.library_paths = [path for path in sys.path if _is_library_directory(Path(path))]
        # The copy that is running, and any other that is installed among the libraries.
        own_paths = [PACKAGE, Path(neurona.__file__).parent]
        own_paths += [
            Path(p, name) for p in self.library_paths for name in ("autograder", "neurona")
        ]
        self.private_paths = [*filter(Path.exists, own_paths), *private_paths]
        self.readable_paths = readable_paths
        self._config = {
            "library_paths": self.library_paths,
            "readable_paths": list(map(str, readable_paths)),
            "private_paths": list(map(str, self.private_paths)),
            "disabled_reason": disabled_reason,
            "warm_up": warm_up,
            "scratch": str(self.directory / "scratch"),
            "max_memory_bytes": int(limits.memory_megabytes * MEGABYTE),
            "max_written_bytes": int(limits.written_megabytes * MEGABYTE),
            "max_output_characters": int(limits.output_characters),
        }
        self._monitored = self.enter_context(start_watchdog(limits))
        self._control: socket.socket | None = None
        self._first_cells_path = self.directory / "first-cells.json"
        self._trigger_words, self.policy_error = set[str](), ""
        if CAN_FORK:
            self._control, server_end = socket.socketpair(type=socket.SOCK_SEQPACKET)
            with server_end:
                self.server = self.enter_context(self._launch_worker(server_end.fileno()))
            self.enter_context(self._control)

    def load_bundle(self, setup_source: str, imports_source: str) -> None:
        """Start running the cells that every notebook begins with. The first loads a bundle."""
        # Through a file, since writing it to the pipe would block until the worker has started.
        self._first_cells_path.write_text(json.dumps([setup_source, imports_source]))
        if self._control:
            self._send_first_cells(self.server)

    def wait_until_ready(self) -> None:
        if self._control:
            self._read_status(self.server)

    @contextlib.contextmanager
    def start_process(
        self, files: Mapping[str, Path], words: Set[str] = frozenset(), location: Path | None = None
    ) -> Iterator[SandboxProcess]:
        """Yield a new child, whose working directory holds copies of `files`.

        `words` are those of the code to be run. From the working directory, a relative path
        reaches the readable paths as it would from `location`.
        """
        with contextlib.ExitStack() as stack:
            try:
                scratch = Path(tempfile.mkdtemp(dir=self.directory / "scratch"))
                stack.callback(_remove_directory, scratch)
                request = {
                    "scratch": str(scratch),
                    "working_directory": str(self._fill_scratch(scratch, files, location)),
                    "words": list(self._trigger_words & words),
                }
                requests, replies = self._connect(json.dumps(request), stack)
                monitor = MonitoredProcess(psutil.Process(int(replies.readline())), scratch)
            except (OSError, ValueError, psutil.Error) as error:
                cause = describe_os_error(error) if isinstance(error, OSError) else "It has ended."
                raise GraderError(f"The sandbox did not start a process. {cause}") from error
            self._monitored.add(monitor)
            stack.callback(self._monitored.discard, monitor)
            stack.callback(monitor.kill)
            yield SandboxProcess(requests, replies, monitor)
            # The student's code may have failed to write, and caught the error.
            if shutil.disk_usage(scratch).free < MEGABYTE:
                raise GraderError(f"The disk that holds {self.directory.parent} is full.")

    def _fill_scratch(
        self, scratch: Path, files: Mapping[str, Path], location: Path | None
    ) -> Path:
        def relocate(path: Path) -> Path:
            return scratch.joinpath(*path.parts[1:])

        working_directory = relocate(location) if location else scratch
        for name, path in files.items():
            (working_directory / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, working_directory / name)
        if location:
            working_directory.mkdir(parents=True, exist_ok=True)
            for path in sorted(self.readable_paths):
                if not relocate(path).exists():
                    relocate(path).parent.mkdir(parents=True, exist_ok=True)
                    relocate(path).symlink_to(path, target_is_directory=True)
        return working_directory

    def _connect(self, request: str, stack: contextlib.ExitStack) -> tuple[Any, Any]:
        if self._control is None:
            process = stack.enter_context(self._launch_worker(None))
            self._send_first_cells(process)
            self._read_status(process)
            _send_line(process.stdin, request)
            return process.stdin, process.stdout
        client_end, child_end = socket.socketpair()
        with client_end, child_end:
            socket.send_fds(self._control, [request.encode()], [child_end.fileno()])
            requests = client_end.makefile("wb")
            stack.callback(_close_stream, requests)
            return requests, stack.enter_context(client_end.makefile("rb"))

    @contextlib.contextmanager
    def _launch_worker(self, control_fd: int | None) -> Iterator[subprocess.Popen[bytes]]:
        variables = {name: os.environ[name] for name in INHERITED_VARIABLES if name in os.environ}
        variables["TMPDIR"] = str(self.directory / "bundle")
        variables["MPLCONFIGDIR"] = str(self._get_font_cache_directory())
        process = subprocess.Popen(
            [sys.executable, "-sSPB", "-c", BOOTSTRAP, str(PACKAGE / "sandbox" / "worker")],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=self.directory,
            env=ENVIRONMENT | variables,
            pass_fds=[] if control_fd is None else [control_fd],
            start_new_session=True,
        )
        try:
            _send_line(process.stdin, json.dumps(self._config | {"control_fd": control_fd}))
            yield process
        finally:
            process.kill()
            process.wait()
            _close_stream(process.stdin)
            _close_stream(process.stdout)

    def _get_font_cache_directory(self) -> Path:
        """matplotlib takes seconds to list the fonts, so the list is kept between runs."""
        try:
            return platformdirs.user_cache_path("neurona-matplotlib", ensure_exists=True)
        except OSError:  # a read-only home directory
            return self.directory / "bundle"

    def _send_first_cells(self, process: Any) -> None:
        with contextlib.suppress(BrokenPipeError):  # `_read_status` says why
            _send_line(process.stdin, json.dumps(str(self._first_cells_path)))

    def _read_status(self, process: Any) -> None:
        status = json.loads(process.stdout.readline() or '{"fault": "its process ended"}')
        if "fault" in status:
            raise GraderError(f"The sandbox did not start: {status['fault']}")
        self.policy_error, self._trigger_words = (
            status["policy_error"],
            set(status["trigger_words"]),
        )


def _is_library_directory(path: Path) -> bool:
    """Exclude the current directory, and a checkout that an editable install points to."""
    standard_library = Path(os.__file__).parent
    is_standard = standard_library in (path, path.parent) or path.name == "DLLs"
    return is_standard or path.name in ("site-packages", "dist-packages")


def _send_line(stream: Any, line: str) -> None:
    stream.write(line.encode() + b"\n")
    stream.flush()


def _close_stream(stream: Any) -> None:
    with contextlib.suppress(OSError):  # buffered data has no reader left
        stream.close()


def _remove_directory(directory: Path) -> None:
    with contextlib.suppress(RecursionError):
        shutil.rmtree(directory, ignore_errors=True)
