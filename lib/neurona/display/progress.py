"""Show a tqdm progress bar for a slow loop in a notebook."""

import sys
from collections.abc import Iterable, Iterator
from typing import Any

from tqdm import tqdm

from neurona.display.cards import is_in_notebook

DELAY_SECONDS = 0.4


class _DisplayStream:
    """A file for tqdm that overwrites one notebook output.

    On stdout the bar would mix with the loop's prints, and tqdm's widget leaves an error in a
    notebook that is reopened.
    """

    handle: Any = None

    def write(self, text: str) -> None:
        if not text:
            return
        content = {"text/plain": text.strip()}
        if self.handle:
            self.handle.update(content, raw=True)
        else:
            self.handle = sys.modules["IPython.display"].display(content, raw=True, display_id=True)


def track_progress[Item](items: Iterable[Item], total: int | None = None) -> Iterator[Item]:
    """Yield `items`. In a notebook, show a bar from DELAY_SECONDS until the loop ends."""
    if not is_in_notebook():
        yield from items
        return
    yield from tqdm(
        items,
        total=total,
        file=_DisplayStream(),
        delay=DELAY_SECONDS,
        mininterval=DELAY_SECONDS,
        leave=False,
        position=0,  # nested bars have separate outputs
        ascii=False,
    )
