"""Bounded replacements for stdout and stderr."""

import io
import sys
from collections.abc import Callable
from types import FrameType

from .shell import STUDENT_FILE_PREFIX


class BoundedOutput(io.TextIOBase):
    """Keeps the first `max_characters` that a notebook prints, and discards the rest."""

    encoding = "utf-8"

    def __init__(self, max_characters: int) -> None:
        self._remaining, self._chunks = max_characters, list[str]()

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        if self._remaining > 0:
            self._chunks.append(text[: self._remaining] + "…\n" * (len(text) > self._remaining))
            self._remaining -= len(text)
        return len(text)

    def pop_text(self) -> str:
        text, self._chunks = "".join(self._chunks), []
        return text


class ErrorOutput(BoundedOutput):
    """Forwards to `output`, and reports text from the course's own code other than warnings."""

    def __init__(self, output: BoundedOutput, on_course_text: Callable[[], None]) -> None:
        self._output, self._on_course_text = output, on_course_text

    def write(self, text: str) -> int:
        frame: FrameType | None = sys._getframe(1)
        while frame and not _is_exempt(frame):
            frame = frame.f_back
        if frame is None and text.strip():
            self._on_course_text()
        return self._output.write(text)


def _is_exempt(frame: FrameType) -> bool:
    is_warning = frame.f_globals.get("__name__") in ("warnings", "_py_warnings")
    return is_warning or frame.f_code.co_filename.startswith(STUDENT_FILE_PREFIX)
