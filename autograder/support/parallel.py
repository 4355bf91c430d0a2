"""Parallel versions of `map`."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor

MIN_ITEMS_PER_PROCESS = 100


def map_in_threads[Item, Result](
    function: Callable[[Item], Result], items: Iterable[Item]
) -> list[Result]:
    """Use it for a `function` that releases the GIL, such as copying or hashing."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(function, items))


def map_in_processes[Item, Result](
    function: Callable[[Item], Result], items: Sequence[Item]
) -> list[Result]:
    """Use it for a CPU-bound `function` that takes a few milliseconds per item."""
    process_count = min(os.cpu_count() or 1, len(items) // MIN_ITEMS_PER_PROCESS)
    if process_count < 2:
        return list(map(function, items))
    # Unlike an executor's workers, these exit with their parent, releasing the course's lock.
    with multiprocessing.Pool(
        process_count, signal.signal, (signal.SIGINT, signal.SIG_IGN)
    ) as pool:
        return pool.map(function, items)
