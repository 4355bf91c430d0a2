import threading
from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest

from neurona import notebook
from neurona.checking.chapter import current_chapter
from neurona.checking.comparison import Tolerance
from neurona.checking.rubric import Case, Rubric
from neurona.display import cards
from neurona.i18n import Text, current_locale

MATRIX = np.array([[1.0, 2.0, 3.0], [4.0, 5.0, 7.0]])
HINTS = [Text(en="First hint."), Text(en="Second hint.")]


@pytest.fixture(autouse=True)
def shown_cards(monkeypatch):
    """The cards shown, in a chapter whose one exercise is `twice`."""
    rubric = Rubric("twice", ["X"], Tolerance(), [Case((MATRIX,), 2 * MATRIX)], [], HINTS, [])
    monkeypatch.setattr(current_chapter, "rubrics", {"twice": rubric})
    monkeypatch.setattr(current_chapter, "points", {"twice": 2})
    monkeypatch.setattr(current_chapter, "hint_counts", Counter())
    monkeypatch.setattr(current_chapter, "current_exercise", "")
    monkeypatch.setattr(current_locale, "language", "en")
    monkeypatch.delenv("NBGRADER_EXECUTION", raising=False)
    published = []

    def publish(text, rich):
        published.append(SimpleNamespace(text=text, html=rich["text/html"]))

    monkeypatch.setattr(cards, "publish_output", publish)
    return published


def name_as_exercise(function):
    function.__name__ = "twice"
    return function


def test_a_right_answer_gets_no_picture_and_no_offer_of_a_hint(shown_cards):
    notebook.check(name_as_exercise(lambda X: X + X))
    assert [card.text for card in shown_cards] == ["✓ Right · twice\nRight on every case."]
    assert "neurona-picture" not in shown_cards[0].html


def test_a_wrong_matrix_is_drawn_and_still_listed_in_text(shown_cards):
    notebook.check(name_as_exercise(lambda X: X * X))
    (card,) = shown_cards
    assert "neurona-picture" in card.html and card.html.count("Expected") == 1
    assert "49.0" in card.text.partition("Your result:")[2].partition("Expected:")[0]
    assert card.text.endswith("Run `hint(twice)` in a new cell.")


def test_what_an_answer_returns_or_raises_stays_text(shown_cards):
    def raises(X):
        raise ValueError("<script>1</script>")

    notebook.check(name_as_exercise(raises))
    notebook.check(name_as_exercise(lambda X: "<script>1</script>"))
    assert [("<script" in c.html, "&lt;script" in c.html) for c in shown_cards] == [
        (False, True)
    ] * 2


def test_only_nbgrader_sees_an_error(monkeypatch):
    monkeypatch.setenv("NBGRADER_EXECUTION", "validate")
    notebook.check(name_as_exercise(lambda X: 2 * X))
    with pytest.raises(notebook.NotPassed):
        notebook.check(name_as_exercise(lambda X: X))


def test_hints_come_one_at_a_time_and_say_when_there_is_another(shown_cards):
    for _ in range(3):
        notebook.hint(name_as_exercise(lambda X: X))
    assert "Second" not in shown_cards[0].text and "again" in shown_cards[0].text
    assert "Second" in shown_cards[1].text and "again" not in shown_cards[1].text
    assert shown_cards[2] == shown_cards[1]


@pytest.mark.parametrize("call", [notebook.check, notebook.solved])
def test_an_interrupt_names_the_line_and_still_halts_the_notebook(call, shown_cards):
    def interrupted(X):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stopped:
        call(name_as_exercise(interrupted))
    assert "a loop that never ends" in shown_cards[0].text
    assert "Your line:\n    raise KeyboardInterrupt" in shown_cards[0].text
    assert len(stopped.value._render_traceback_()) == 1


def test_a_slow_answer_says_how_to_stop_it_while_it_runs(monkeypatch):
    texts, is_notified = [], threading.Event()
    monkeypatch.setattr(
        cards, "publish_output", lambda text, _: (texts.append(text), is_notified.set())
    )
    monkeypatch.setattr(notebook, "is_in_notebook", lambda: True)
    monkeypatch.setattr(notebook, "SLOW_SECONDS", 0)
    notebook.check(name_as_exercise(lambda X: is_notified.wait(60) * 2 * X))
    assert "■ button" in texts[0] and texts[1].startswith("✓ Right")


def test_a_lesson_cell_waits_for_its_exercise(shown_cards):
    assert notebook.solved(name_as_exercise(lambda X: 2 * X)) and not shown_cards
    assert not notebook.solved(name_as_exercise(lambda X: X))
    assert "Solve `twice` first" in shown_cards[0].text


def test_the_summary_adds_up_and_asks_for_a_name(shown_cards):
    exec(
        "check_all()",
        {
            "check_all": notebook.check_all,
            "student_name": "",
            "twice": name_as_exercise(lambda X: 2 * X),
        },
    )
    assert (
        shown_cards[0].text.startswith("2 of 2 points") and "name or e-mail" in shown_cards[0].text
    )


def test_a_result_in_place_of_the_function_is_explained(shown_cards):
    notebook.check(MATRIX)
    assert "as in `check(twice)`" in shown_cards[0].text


def test_without_the_set_up_cell_it_says_to_run_it(shown_cards):
    current_chapter.rubrics = {}
    notebook.check(name_as_exercise(lambda X: X))
    notebook.check_all()
    assert ["Run All Cells" in card.text for card in shown_cards] == [True, True]


@pytest.mark.parametrize("arguments", [(), ("twice",), (" twice(X)",)])
def test_hint_accepts_a_name_or_no_argument(arguments, shown_cards):
    notebook.hint(*arguments)
    assert shown_cards[0].text.startswith("Hint 1 of 2 · twice")


@pytest.mark.parametrize("argument", ["thrice", None])
def test_an_unknown_argument_lists_the_exercises(argument, shown_cards):
    notebook.hint(argument)
    assert "exercises are: twice" in shown_cards[0].text


def test_check_accepts_a_name(monkeypatch, shown_cards):
    notebook.check("twice")
    monkeypatch.setattr("__main__.twice", lambda X: 2 * X, raising=False)
    notebook.check("twice")
    assert [card.text[:9] for card in shown_cards] == ["↻ Not run", "✓ Right ·"]


def test_one_long_line_is_truncated_and_the_verdict_follows(shown_cards, capsys):
    notebook.check(name_as_exercise(lambda X: print("x" * 10**6) or 2 * X))
    assert len(capsys.readouterr().out) == 20_000
    assert [card.text[:8] for card in shown_cards] == ["Too much", "✓ Right "]
