"""The practice quiz. It explains every option once the student has chosen one."""

from string import ascii_lowercase
from typing import Any
from uuid import uuid4

from neurona.checking.chapter import current_chapter
from neurona.display.cards import (
    STATUS_COLORS,
    format_html,
    load_template,
    publish_output,
    show_card,
)
from neurona.i18n import Text

HOW_TO_ANSWER = Text(
    en='Answer with quiz({number}, "a"), using your own letter.',
    es='Responde con quiz({number}, "a"), con la letra que elijas.',
)
# In an untrusted notebook, Jupyter disables the inputs and strips the style that hides this text.
UNTRUSTED = Text(
    en="To choose an option, run this cell again.",
    es="Para elegir una opción, vuelve a ejecutar esta celda.",
)
CORRECT_TITLE = Text(en="✓ That is the one", es="✓ Esa es")
INCORRECT_TITLE = Text(en="✗ Not that one", es="✗ Esa no es")


def quiz(number: int | None = None, choice: str = "") -> None:
    """Show the clickable questions; or answer question `number`, as in `quiz(2, "b")`."""
    questions = dict(enumerate(current_chapter.questions, start=1))
    if number in questions and choice.strip().lower() in _index_options(questions[number]):
        _show_explanations(questions[number], choice.strip().lower())
        return
    for index, question in questions.items():
        if number not in questions or index == number:
            _show_question(index, question)


def _index_options(question: dict[str, Any]) -> dict[str, dict[str, Any]]:
    return dict(zip(ascii_lowercase, question["options"], strict=False))


def _get_symbol(option: dict[str, Any]) -> str:
    return "✓" if option.get("right") else "✗"


def _show_question(number: int, question: dict[str, Any]) -> None:
    options, group = _index_options(question), uuid4().hex
    rows = [
        load_template("option").substitute(
            group=group,
            letter=letter,
            option=format_html(Text(option["text"])),
            explanation=format_html(Text(option["why"])),
            mark=_get_symbol(option),
            verdict=CORRECT_TITLE if option.get("right") else INCORRECT_TITLE,
            color=STATUS_COLORS["right" if option.get("right") else "wrong"],
        )
        for letter, option in options.items()
    ]
    html = load_template("question").substitute(
        number=number,
        question=format_html(Text(question["text"])),
        options="".join(rows),
        untrusted=UNTRUSTED,
    )
    lines = [f"{number}. {Text(question['text'])}"]
    lines += [f"   {letter}) {Text(option['text'])}" for letter, option in options.items()]
    publish_output(
        "\n".join([*lines, str(HOW_TO_ANSWER.format(number=number))]), {"text/html": html}
    )


def _show_explanations(question: dict[str, Any], choice: str) -> None:
    options = _index_options(question)
    explanations = [f"{_get_symbol(o)} {letter}) {Text(o['why'])}" for letter, o in options.items()]
    kind, title = (
        ("right", CORRECT_TITLE) if options[choice].get("right") else ("wrong", INCORRECT_TITLE)
    )
    show_card(kind, title, "\n".join(explanations))
