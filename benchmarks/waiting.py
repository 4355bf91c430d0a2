"""Measure the latency of cells, checks and sliders, in each released chapter and a real kernel.

Run with `python -m benchmarks.waiting [--cpu] [CHAPTER ...]`. It fails if a target is missed.
"""

import argparse
import ast
import os
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from jupyter_client.blocking.client import BlockingKernelClient
from jupyter_client.manager import start_new_kernel

from autograder.course.cells import SETUP, is_answer, is_code, is_test, read_notebook
from autograder.course.layout import Chapter, Course
from autograder.release.bundle import extract_bundle

# The "check" target also applies to exercises that train a model.
TARGET_SECONDS = {
    "set-up": 0.3,
    "check": 0.05,
    "again": 0.05,
    "slider": 0.3,
    "cell": float("inf"),
    "silence": 2,
    "untouched": 20,
    "solved": 20,
}
HELP_TARGET_SECONDS = 0.3
LEGEND = """\
set-up     the set-up and imports cells, once the libraries are loaded
check      the slowest first call of `check`; again: the slowest second call
slider     the slowest redraw, over every position of every slider
cell       the slowest cell; silence: the longest that any cell shows nothing new
untouched  the whole notebook as released, libraries included; solved: with its solutions"""
KERNEL_TIMEOUT_SECONDS = 300


class Latency(NamedTuple):
    seconds: float
    cell_id: str = ""


class TimedKernel:
    """Sends a frontend's messages, and reads the kernel's `clock` before and after each."""

    def __init__(self, client: BlockingKernelClient, clock: str) -> None:
        self.client, self.clock = client, f"__import__('time').{clock}()"
        self.sliders: list[tuple[str, dict[str, Any]]] = []  # (cell id, comm_open content)
        self.output_gaps: list[Latency] = []

    def execute_cell(self, code: str, cell_id: str) -> Latency:
        start_time, output_times = self._read_clock(), [time.perf_counter()]
        for message in self._read_until_idle(self.client.execute(code)):
            kind, content = message["msg_type"], message["content"]
            if kind == "error":
                raise RuntimeError(f"{cell_id}: {content['ename']}: {content['evalue']}")
            if kind in ("stream", "display_data", "update_display_data"):
                output_times.append(time.perf_counter())
            if kind == "comm_open" and "_options_labels" in content["data"]["state"]:
                self.sliders.append((cell_id, content))
        longest_gap = max(b - a for a, b in pairwise([*output_times, time.perf_counter()]))
        seconds = self._read_clock() - start_time
        # Gaps are measured in the client's wall time, so scale them to the kernel's clock.
        self.output_gaps.append(
            Latency(seconds * longest_gap / (time.perf_counter() - output_times[0]), cell_id)
        )
        return Latency(seconds, cell_id)

    def measure_redraws(self) -> Iterator[Latency]:
        for cell_id, open_message in self.sliders:
            state = open_message["data"]["state"]
            for index in set(range(len(state["_options_labels"]))) - {state["index"]}:
                data = {"method": "update", "state": {"index": index}, "buffer_paths": []}
                update_message = self.client.session.msg(
                    "comm_msg", {"comm_id": open_message["comm_id"], "data": data}
                )
                start_time = self._read_clock()
                self.client.shell_channel.send(update_message)
                replies = list(self._read_until_idle(update_message["header"]["msg_id"]))
                if not any(reply["buffers"] for reply in replies):
                    raise RuntimeError(f"{cell_id}: no image was received for slider index {index}")
                yield Latency(self._read_clock() - start_time, cell_id)

    def _read_clock(self) -> float:
        expressions = {"now": self.clock}
        reply: Any = self.client.execute(
            "",
            silent=True,
            user_expressions=expressions,
            reply=True,
            timeout=KERNEL_TIMEOUT_SECONDS,
        )
        return float(reply["content"]["user_expressions"]["now"]["data"]["text/plain"])

    def _read_until_idle(self, request_id: str) -> Iterator[dict[str, Any]]:
        while True:
            message = self.client.get_iopub_msg(timeout=KERNEL_TIMEOUT_SECONDS)
            if message["parent_header"].get("msg_id") == request_id:
                if message["content"].get("execution_state") == "idle":
                    return
                yield message


@contextmanager
def start_kernel(clock: str) -> Iterator[TimedKernel]:
    with tempfile.TemporaryDirectory() as directory:
        manager, client = start_new_kernel(cwd=directory, stderr=subprocess.DEVNULL)
        try:
            yield TimedKernel(client, clock)
        finally:
            client.stop_channels()
            manager.shutdown_kernel(now=True)


def extract_library_imports(sources: list[str]) -> str:
    """Return the statements in `sources` that import third-party libraries."""
    excluded_packages = {"neurona", *sys.stdlib_module_names}
    statements = (node for source in sources for node in ast.parse(source).body)
    imports = [ast.unparse(s) for s in statements if isinstance(s, ast.Import | ast.ImportFrom)]
    return "\n".join(
        line for line in imports if line.split()[1].partition(".")[0] not in excluded_packages
    )


def measure_chapter(chapter: Chapter, clock: str) -> dict[str, Latency]:
    release, source = (
        read_notebook(chapter.get_notebook_path(step)) for step in ("release", "source")
    )
    cells = {cell["id"]: cell["source"] for cell in filter(is_code, release["cells"])}
    answers = {cell["id"]: cell["source"] for cell in filter(is_answer, source["cells"])}
    tests = [cell["id"] for cell in filter(is_test, release["cells"])]
    modules = [text for name, text in extract_bundle(release).items() if name.endswith(".py")]

    with start_kernel(clock) as kernel:
        untouched = [kernel.execute_cell(code, name) for name, code in cells.items()]
    with start_kernel(clock) as kernel:
        # The collection that importing leaves pending is the libraries' cost, not the next cell's.
        imports = extract_library_imports([cells["imports"], *modules])
        libraries = kernel.execute_cell(f"{imports}\n__import__('gc').collect()", "libraries")
        solved = {name: kernel.execute_cell(code, name) for name, code in (cells | answers).items()}
        second_checks = [kernel.execute_cell(cells[name], name) for name in tests]
        redraws = list(kernel.measure_redraws())
    return {
        "set-up": Latency(solved[SETUP].seconds + solved["imports"].seconds),
        "check": max((solved[name] for name in tests), default=Latency(0)),
        "again": max(second_checks, default=Latency(0)),
        "slider": max(redraws, default=Latency(0)),
        "cell": max(solved.values()),
        "silence": max(
            latency for latency in kernel.output_gaps if latency.cell_id != libraries.cell_id
        ),
        "untouched": Latency(sum(latency.seconds for latency in untouched)),
        "solved": Latency(sum(latency.seconds for latency in [libraries, *solved.values()])),
    }


def measure_help_seconds(use_cpu_time: bool) -> float:
    """Return the median time of five runs of `neurona --help`."""

    def read_clock() -> float:
        times = os.times()
        return times.children_user + times.children_system if use_cpu_time else time.perf_counter()

    timestamps = [read_clock()]
    for _ in range(5):
        command = [str(Path(sysconfig.get_path("scripts"), "neurona")), "--help"]
        subprocess.run(command, check=True, capture_output=True)
        timestamps.append(read_clock())
    return sorted(b - a for a, b in pairwise(timestamps))[2]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chapters", nargs="*", metavar="CHAPTER")
    parser.add_argument("--cpu", action="store_true", help="processor time, for a busy machine")
    options = parser.parse_args()
    course, missed_targets = Course.load_bundled("en"), []
    print(f"Seconds {'of processor time' if options.cpu else 'on the clock'}\n{LEGEND}\n")
    print(f"{'':18}" + "".join(f"{name:>10}" for name in TARGET_SECONDS))
    print(
        f"{'target':18}"
        + "".join(f"{t:>10g}".replace("inf", "  -") for t in TARGET_SECONDS.values())
    )
    for chapter in [
        course.find_chapter(name) for name in options.chapters
    ] or course.list_chapters():
        latencies = measure_chapter(chapter, "process_time" if options.cpu else "perf_counter")
        row = "".join(f"{latency.seconds:>10.3f}" for latency in latencies.values())
        print(f"{chapter.name:18}{row}", flush=True)
        missed_targets += [
            f"{chapter.name}, {name}: {latency.seconds:.3f} {latency.cell_id}"
            for name, latency in latencies.items()
            if latency.seconds >= TARGET_SECONDS[name]
        ]
    seconds = measure_help_seconds(options.cpu)
    print(f"\nneurona --help: {seconds:.3f} (target {HELP_TARGET_SECONDS})")
    missed_targets += ["neurona --help"] * (seconds >= HELP_TARGET_SECONDS)
    if missed_targets:
        sys.exit("\n  ".join(["Over the target:", *missed_targets]))


if __name__ == "__main__":
    main()
