"""Print to the terminal."""

from collections.abc import Callable, Iterable
from pathlib import Path
from textwrap import indent
from typing import Any

from rich.console import Console
lazy from rich.progress import track

lazy from autograder.grading.messages import HEADINGS
lazy from autograder.grading.result import Item
lazy from neurona.display.cards import format_card_text
lazy from neurona.i18n import Text

console = Console(markup=False, highlight=False, emoji=False)


def print_line(text: object = "", style: str | None = None) -> None:
    """Control characters become spaces, so that a student's text cannot steer the terminal."""
    printable = "".join(c if c.isprintable() or c == "\n" else " " for c in str(text))
    console.print(printable, style=style, soft_wrap=True)


def print_list(heading: str, lines: list[str]) -> None:
    if lines:
        print_line(heading, "bold")
        print_line("\n".join(f"  {line}" for line in lines))


def shorten_path(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def create_tracker(label: str) -> Callable[[Iterable[Any], int], Iterable[Any]]:
    """Return a function that shows a progress bar over its items, if there is a terminal."""

    def track_items(items: Iterable[Any], total: int) -> Iterable[Any]:
        if not console.is_terminal:
            return items
        return track(items, label, total, console=console, transient=True)

    return track_items


def print_item(item: Item, points: float | None, language: str) -> None:
    score = "no grade" if points is None else f"{points:g}"
    print_line(
        f"{HEADINGS[item.status].localize(language)} · {item.name} · {score} / {item.max_points:g}",
        "green" if item.status == "right" else "bold",
    )
    if item.status in ("wrong", "held"):
        print_details(item.message, item.evidence, language)


def print_details(message: Text, details: Iterable[tuple[Text, str]], language: str) -> None:
    localized = [(label.localize(language), text) for label, text in details]
    print_line(indent(format_card_text("", message.localize(language), localized).strip(), "    "))
