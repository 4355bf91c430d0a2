"""Show a message in a notebook, as a coloured card and as plain text."""

import html
import re
import sys
import textwrap
from collections.abc import Iterable, Sequence
from functools import cache
from importlib import resources
from string import Template

STATUS_COLORS = {"right": "#009e73", "wrong": "#d55e00", "blank": "#8a8a8a", "hint": "#0072b2"}


def format_html(text: object) -> str:
    """Escape `text`, and wrap each span between backticks in a <code> element."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(str(text)))


@cache
def load_template(name: str) -> Template:
    path = resources.files("neurona.display").joinpath(f"templates/{name}.html")
    return Template(path.read_text("utf-8").strip())


def is_in_notebook() -> bool:
    return "ipykernel" in sys.modules


def publish_output(text: str, rich: dict[str, object]) -> None:
    """Send `rich` (content by MIME type) to a notebook, or print `text` outside a notebook."""
    if is_in_notebook():
        sys.modules["IPython.display"].display({"text/plain": text, **rich}, raw=True)
    else:
        print(text)


def format_card_text(
    title: str, message: object, details: Iterable[tuple[object, str]] = ()
) -> str:
    blocks = [f"{label}:\n{textwrap.indent(text, '    ')}" for label, text in details]
    return "\n".join([title, str(message), *blocks])


def show_card(
    kind: str,
    title: object,
    message: object,
    details: Sequence[tuple[object, str]] = (),
    *,
    picture: str = "",
    replaced_labels: Sequence[object] = (),
    footer: object = "",
    receipts: str = "",
) -> None:
    """`picture` is HTML. It replaces the `details` named in `replaced_labels`, except in text."""
    blocks = [
        load_template("evidence").substitute(label=format_html(label), text=html.escape(text))
        for label, text in details
        if label not in replaced_labels
    ]
    card = load_template("card").substitute(
        color=STATUS_COLORS[kind],
        title=format_html(title),
        message=format_html(message),
        first_detail="".join(blocks[:1]),
        # These wrap as one element, so that the actual and expected values stay side by side.
        other_details="".join(blocks[1:]),
        picture=picture,
        receipts=html.escape(receipts),
        footer=format_html(footer),
        footer_padding=0.4 if footer else 0,
    )
    text = f"{format_card_text(str(title), message, details)}\n{footer}".strip()
    publish_output(text, {"text/html": card})
