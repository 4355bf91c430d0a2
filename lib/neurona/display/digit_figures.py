"""Figures of the 8 × 8 handwritten digits (chapter 12)."""

from collections.abc import Iterable

import matplotlib.pyplot as plt

from neurona.arrays import Array
from neurona.display import plots


def show_digits(rows: Array, captions: Iterable[object]) -> None:
    """Show `rows` (n, 64) as images side by side, each above its caption."""
    _, ax = plots.create_figure(height=1.3)
    for index, (row, caption) in enumerate(zip(rows, captions, strict=True)):
        ax.imshow(row.reshape(8, 8), cmap="Greys", extent=(index, index + 0.85, 0, 0.85))
        ax.text(index + 0.425, -0.1, str(caption), ha="center", va="top")
    ax.set(xlim=(0, len(rows)), ylim=(-0.6, 0.9))
    ax.axis("off")
    plt.show()
