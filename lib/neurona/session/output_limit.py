"""Limit printed output, so that an infinite loop that prints cannot freeze the page."""

import sys
from collections.abc import Callable, Iterable
from typing import Any, Self

STREAM_NAMES = ("stdout", "stderr")
MAX_MEAN_LINE_LENGTH = 200


class OutputLimit:
    """Discards what stdout and stderr receive after `max_lines`, and calls `on_exceeded` once."""

    def __init__(self, max_lines: int, on_exceeded: Callable[[], None] = lambda: None) -> None:
        self._remaining_lines = max_lines
        self._remaining_characters = max_lines * MAX_MEAN_LINE_LENGTH
        self._on_exceeded, self._is_exceeded = on_exceeded, False
        self._streams: dict[str, LimitedStream] = {}

    def install(self) -> None:
        for name in STREAM_NAMES:
            self._streams[name] = LimitedStream(getattr(sys, name), self)
            setattr(sys, name, self._streams[name])

    def uninstall(self) -> None:
        for name, stream in self._streams.items():
            stream.limit = None  # a logging handler may keep a reference to the stream
            if getattr(sys, name) is stream:  # otherwise the student has redirected it
                setattr(sys, name, stream.target)
        self._streams = {}

    def __enter__(self) -> Self:
        self.install()
        return self

    def __exit__(self, *exception: object) -> None:
        self.uninstall()

    def write(self, text: str, target: Any) -> None:
        if self._is_exceeded:
            return
        allowed = text[: self._remaining_characters]
        allowed = allowed.removesuffix(
            "".join(allowed.split("\n", self._remaining_lines)[self._remaining_lines :])
        )
        self._remaining_lines -= allowed.count("\n")
        self._remaining_characters -= len(allowed)
        target.write(allowed)
        if len(allowed) < len(text):
            self._is_exceeded = True
            self._on_exceeded()


class LimitedStream:
    """A proxy for the text stream `target`, whose writes count towards `limit`."""

    def __init__(self, target: Any, limit: OutputLimit | None) -> None:
        self.target, self.limit = target, limit

    def write(self, text: str) -> int:
        if self.limit is None or not isinstance(text, str):
            return self.target.write(text)
        self.limit.write(text, self.target)
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.write(line)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.target, name)
