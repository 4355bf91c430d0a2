"""Render the templates of the files that Neurona writes, escaping values in HTML and Markdown."""

import re
from decimal import Decimal
from functools import cache
from typing import Any

import jinja2
from markupsafe import Markup

from autograder import PACKAGE
from neurona.display.cards import format_html
from neurona.i18n import Text


def render_template(template: str, language: str, decimal_mark: str = ".", **values: Any) -> str:
    environment = _create_environment(language, decimal_mark, template.endswith(".md"))
    return environment.get_template(template).render(language=language, **values)


def format_number(value: Decimal | float, decimal_mark: str) -> str:
    return format(value, "f" if isinstance(value, Decimal) else "g").replace(".", decimal_mark)


@cache
def _create_environment(language: str, decimal_mark: str, is_markdown: bool) -> jinja2.Environment:
    def format_value(value: Any) -> Any:
        if isinstance(value, Decimal | float):
            return format_number(value, decimal_mark)
        if is_markdown and not isinstance(value, Markup):
            return _escape_markdown(
                value.localize(language) if isinstance(value, Text) else str(value)
            )
        return Markup(format_html(value.localize(language))) if isinstance(value, Text) else value

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(PACKAGE / "templates"),
        autoescape=jinja2.select_autoescape(["html"]),
        keep_trailing_newline=True,
        auto_reload=False,
        finalize=format_value,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.globals["text"] = Text
    environment.filters["fence"] = _fence_code
    return environment


def _escape_markdown(text: str) -> str:
    """Keep inline code, in which Markdown interprets nothing, and escape all other markup."""
    text = " ".join(text.split())
    return re.sub(
        r"(?<!`)(`[^`]+`)(?!`)|([\\`*_\[\]<>&$#|~!])", lambda m: m[1] or "\\" + m[2], text
    )


def _fence_code(code: str) -> Markup:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", code)), default=0))
    return Markup(f"{fence}\n{code}\n{fence}")
