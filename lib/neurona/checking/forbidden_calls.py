"""Detect calls to the library functions that an exercise forbids, however they are reached."""

import contextlib
import inspect
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from types import CodeType, FrameType, FunctionType
from typing import Any

import numpy as np

TOOL_ID = 4  # 0, 1, 2 and 5 are reserved for debuggers, coverage, profilers and optimizers


def monitor_forbidden_calls[Result](
    off_limits: Sequence[str], run: Callable[[], Result]
) -> tuple[Result, str]:
    """Return the result of `run()`, and the first entry of `off_limits` that it called, or ""."""
    if not off_limits:
        return run(), ""
    targets = _find_targets(tuple(off_limits), len(sys.modules))
    with _record_calls(targets) as calls:
        result = run()
    # Only loaded libraries can be monitored, and `run` may have imported one.
    if not calls and (imported := _find_targets(tuple(off_limits), len(sys.modules))) != targets:
        with _record_calls(imported) as calls:
            result = run()
    return result, next(iter(calls), "")


@lru_cache(maxsize=64)
def _find_targets(off_limits: tuple[str, ...], module_count: int) -> dict[Any, str]:
    """Map each forbidden code object or compiled callable to its entry of `off_limits`.

    An entry matches by its last name in any library. `module_count` invalidates the cache.
    """
    namespaces = [getattr(module, "__dict__", {}) for module in list(sys.modules.values())]
    targets: dict[Any, str] = {}
    for entry in off_limits:
        name = entry.rpartition(".")[2]
        values = [
            namespace[name]
            for namespace in namespaces
            if name in namespace and _is_library(namespace)
        ]
        module, _, owner = entry.removesuffix(f".{name}").rpartition(".")
        # A method of one of a module's objects, such as scipy.stats.logistic.cdf.
        instance = vars(sys.modules[module]).get(owner) if module in sys.modules else None
        for value in (
            *values,
            *(getattr(kind, name, None) for kind in (np.ndarray, type(instance))),
        ):
            if callable(value) and getattr(value, "__name__", None) == name:
                targets |= dict.fromkeys(_list_entry_points(value), entry)
    return targets


def _list_entry_points(value: Any) -> list[Any]:
    members = vars(value).values() if isinstance(value, type) else [value]
    # A decorator's wrapper shares its code with every other function that it decorates.
    functions = [inspect.unwrap(member) for member in members if callable(member)]
    codes = [function.__code__ for function in functions if isinstance(function, FunctionType)]
    if isinstance(value, type):  # generated methods, such as a named tuple's, share their code too
        codes = [code for code in codes if code.co_qualname.startswith(f"{value.__qualname__}.")]
    return codes or [value]


def _is_library(namespace: dict[str, Any]) -> bool:
    package = str(namespace.get("__name__")).partition(".")[0]
    is_known = package == "neurona" or package in sys.stdlib_module_names
    return is_known or "-packages" in str(namespace.get("__file__"))


@contextlib.contextmanager
def _record_calls(targets: dict[Any, str]) -> Iterator[dict[str, None]]:
    calls: dict[str, None] = {}
    monitoring, events = sys.monitoring, sys.monitoring.events
    if not targets or monitoring.get_tool(TOOL_ID):  # in use when an answer itself calls `check`
        yield calls
        return
    codes = [target for target in targets if isinstance(target, CodeType)]
    compiled = {id(t): entry for t, entry in targets.items() if not isinstance(t, CodeType)}

    def record(entry: str, caller: FrameType | None) -> None:
        if entry not in calls and not _is_internal_call(entry.rpartition(".")[2], caller):
            calls[entry] = None

    def on_start(code: CodeType, offset: int) -> None:
        record(targets[code], sys._getframe(1).f_back)

    def on_call(code: CodeType, offset: int, callee: Any, first_argument: Any) -> None:
        # `map(expit, z)` and `partial(expit)` call from C, which raises no event.
        wrapped = callee.func if type(callee).__name__ == "partial" else None
        for value in (callee, first_argument, wrapped):
            if id(value) in compiled:
                record(compiled[id(value)], sys._getframe(1))

    monitoring.use_tool_id(TOOL_ID, "neurona")
    try:
        monitoring.register_callback(TOOL_ID, events.PY_START, on_start)
        monitoring.register_callback(TOOL_ID, events.CALL, on_call)
        for code in codes:
            monitoring.set_local_events(TOOL_ID, code, events.PY_START)
        # Monitoring every call is slow, and only compiled functions need it.
        monitoring.set_events(TOOL_ID, events.CALL if compiled else events.NO_EVENTS)
        yield calls
    finally:
        monitoring.set_events(TOOL_ID, events.NO_EVENTS)
        for code in codes:
            monitoring.set_local_events(TOOL_ID, code, events.NO_EVENTS)
        monitoring.free_tool_id(TOOL_ID)


def _is_internal_call(name: str, frame: FrameType | None) -> bool:
    """Return whether a library chose to call `name`, rather than receiving it from the answer."""
    while frame and _is_library(frame.f_globals):
        if name in frame.f_code.co_names:
            return True
        frame = frame.f_back
    return False
