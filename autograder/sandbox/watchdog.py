"""Kill a student's process that exceeds a limit. Load on the machine never counts against it."""

import contextlib
import itertools
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import psutil

from autograder.settings import MEGABYTE, Limits

POLL_INTERVAL = 0.1
MAX_FILES, MAX_THREADS = 5000, 64


@dataclass(eq=False)
class MonitoredProcess:
    process: psutil.Process
    scratch: Path
    timeout: float | None = None  # seconds for the current step
    step_start: float | None = None  # set at the step's first poll, so a quick step costs nothing
    sleep_seconds: float = 0
    seconds: float = 0  # processor time plus sleep_seconds
    initial_memory: int = 0
    exceeded_limit: str = ""

    def set_timeout(self, timeout: float | None) -> None:
        self.step_start, self.timeout = None, timeout

    def kill(self) -> None:
        with contextlib.suppress(psutil.NoSuchProcess):
            self.process.kill()


@contextlib.contextmanager
def start_watchdog(limits: Limits) -> Iterator[set[MonitoredProcess]]:
    """Yield a set whose members are polled for as long as they are in it."""
    processes: set[MonitoredProcess] = set()
    stopped = threading.Event()

    def poll_processes() -> None:
        while not stopped.wait(POLL_INTERVAL):
            for monitored in list(processes):
                with contextlib.suppress(psutil.Error):
                    monitored.exceeded_limit = monitored.exceeded_limit or _poll(monitored, limits)
                if monitored.exceeded_limit:
                    monitored.kill()

    threading.Thread(target=poll_processes, daemon=True).start()
    try:
        yield processes
    finally:
        stopped.set()
        for monitored in list(processes):
            monitored.kill()


def _poll(monitored: MonitoredProcess, limits: Limits) -> str:
    """Update the process's time, and return the limit that it exceeds, or ""."""
    process, timeout, step_start = monitored.process, monitored.timeout, monitored.step_start
    with process.oneshot():
        # Time spent waiting for a processor is neither sleep nor processor time, so it is free.
        if timeout is not None and _is_sleeping(process):
            monitored.sleep_seconds += POLL_INTERVAL
        monitored.seconds = sum(process.cpu_times()[:2]) + monitored.sleep_seconds
        memory, thread_count = process.memory_info().rss, process.num_threads()
        written_bytes = process.io_counters().write_chars if psutil.LINUX else 0
    monitored.initial_memory = monitored.initial_memory or memory
    if step_start is None:
        monitored.step_start = monitored.seconds
    elif timeout is not None and monitored.seconds - step_start > timeout:
        return "time"
    memory_growth = memory - monitored.initial_memory
    if memory_growth > limits.memory_megabytes * MEGABYTE or thread_count > MAX_THREADS:
        return "memory"
    if written_bytes > limits.written_megabytes * MEGABYTE or _exceeds_max_files(monitored.scratch):
        return "disk"
    return ""


def _is_sleeping(process: psutil.Process) -> bool:
    """Return whether every thread sleeps: the main one also does while it waits for a pool."""
    if process.status() != psutil.STATUS_SLEEPING:
        return False
    with contextlib.suppress(psutil.Error):  # a thread can end at any time
        threads = process.threads() if psutil.LINUX else []
        return all(psutil.Process(t.id).status() == psutil.STATUS_SLEEPING for t in threads)
    return False


def _exceeds_max_files(directory: Path) -> bool:
    try:
        return any(itertools.islice(directory.rglob("*"), MAX_FILES, None))
    except RecursionError:
        return True
    except OSError:  # files are created and deleted during the count
        return False
