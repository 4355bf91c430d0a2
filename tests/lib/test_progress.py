import sys
import time
from unittest import mock

import pytest

from neurona.display import progress


@pytest.fixture
def display(monkeypatch):
    monkeypatch.setattr(progress, "is_in_notebook", lambda: True)
    monkeypatch.setitem(sys.modules, "IPython.display", module := mock.Mock())
    return module.display


def test_a_fast_loop_shows_nothing(display, monkeypatch):
    monkeypatch.setattr(progress, "DELAY_SECONDS", 3600)
    assert list(progress.track_progress("abc")) == ["a", "b", "c"]
    display.assert_not_called()


@pytest.mark.parametrize("arguments", [["abc"], [(letter for letter in "abc"), 3]])
def test_a_slow_loop_has_one_bar_that_is_cleared_at_the_end(arguments, display, monkeypatch):
    monkeypatch.setattr(progress, "DELAY_SECONDS", 0.001)
    items = []
    for item in progress.track_progress(*arguments):
        time.sleep(0.01)
        items.append(item)
    calls = display.call_args_list + display.return_value.update.call_args_list
    texts = [call.args[0]["text/plain"] for call in calls]
    assert items == ["a", "b", "c"] and display.call_count == 1
    assert "1/3" in texts[0] and texts[-1] == ""
