from unittest import mock

import pytest
from bs4 import BeautifulSoup

from neurona.checking.chapter import current_chapter
from neurona.display import cards
from neurona.display.quiz import quiz
from neurona.i18n import current_locale

OPTIONS = [
    {"text": {"en": "`a<b`"}, "why": {"en": "Too small."}},
    {"text": {"en": "`a>b`"}, "why": {"en": "Just so."}, "right": True},
]


@pytest.fixture(autouse=True)
def two_questions(monkeypatch):
    questions = [{"text": {"en": text}, "options": OPTIONS} for text in ("First?", "Second?")]
    monkeypatch.setattr(current_chapter, "questions", questions)
    monkeypatch.setattr(current_locale, "language", "en")
    monkeypatch.setattr(cards, "is_in_notebook", lambda: False)


def test_the_text_omits_the_solutions(capsys):
    quiz()
    output = capsys.readouterr().out
    assert "1. First?\n   a) `a<b`\n   b) `a>b`" in output and 'quiz(2, "a")' in output
    assert "Just so" not in output and "✓" not in output


@pytest.mark.parametrize(("choice", "verdict"), [(" B ", "✓ That is"), ("a", "✗ Not that")])
def test_an_answer_in_code_explains_every_option(choice, verdict, capsys):
    quiz(2, choice)
    output = capsys.readouterr().out
    assert output.startswith(verdict) and "✗ a) Too small.\n✓ b) Just so." in output


def test_a_letter_that_is_no_option_asks_that_question_again(capsys):
    quiz(2, "z")
    assert capsys.readouterr().out.startswith("2. Second?")


def test_each_question_has_its_own_buttons_and_hides_its_answers():
    with mock.patch("neurona.display.quiz.publish_output") as publish:
        quiz()
    html = "".join(call.args[1]["text/html"] for call in publish.call_args_list)
    document = BeautifulSoup(html, "html.parser")
    assert len({button["name"] for button in document("input")}) == 2
    assert document.code.get_text() == "a<b"
    # Inline, because an untrusted notebook loses its style sheets.
    solution_elements = document.select(".neurona-why, .neurona-verdict")
    assert ["display:none" in part["style"] for part in solution_elements] == [True] * 8
