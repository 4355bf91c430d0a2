"""Figures of images, kernels and feature maps (chapter 14). Callers pass localised labels."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from neurona.arrays import Array
from neurona.display import plots
from neurona.display.styles import TRAINING, VALIDATION

Window = tuple[int, int, int]  # top row, left column, size


def _select_colors(values: Array) -> dict[str, Any]:
    """Greys for non-negative values; otherwise red below zero and blue above it."""
    limit = float(np.abs(values).max()) or 1.0
    if values.min() >= 0:
        return {"cmap": "Greys", "vmin": 0, "vmax": limit}
    return {"cmap": "RdBu", "vmin": -limit, "vmax": limit}


def _draw_matrix(ax: Axes, matrix: Array, title: str, **colors: Any) -> None:
    ax.imshow(matrix, **colors)
    ax.set(title=title, xticks=[], yticks=[])
    ax.spines[:].set(visible=True, color=plots.GREY)


def draw_images(panels: Mapping[str, Array]) -> Figure:
    """Two or more matrices side by side, keyed by title, each on its own colour scale."""
    figure, axes = plots.create_figure(len(panels), height=2.8)
    for ax, (title, matrix) in zip(axes, panels.items(), strict=True):
        _draw_matrix(ax, matrix, title, **_select_colors(matrix))
    return figure


def draw_matrices(panels: Mapping[str, Array], window: Window | None = None) -> Figure:
    """Two or more small matrices with their values. `window` is outlined on the first."""
    figure, axes = plots.create_figure(len(panels), height=2.8)
    for ax, (title, matrix) in zip(axes, panels.items(), strict=True):
        limit = 2.2 * (float(np.abs(matrix).max()) or 1.0)  # pale, so that black text is legible
        _draw_matrix(ax, matrix, title, cmap="RdBu", vmin=-limit, vmax=limit)
        for (row, column), value in np.ndenumerate(matrix):
            # Adding 0.0 turns a negative zero into 0.
            ax.text(column, row, f"{round(value, 2) + 0.0:g}", ha="center", va="center")
    if window:
        top, left, size = window
        outline = Rectangle((left - 0.5, top - 0.5), size, size, fill=False, clip_on=False)
        outline.set(edgecolor=plots.ORANGE, linewidth=4, zorder=3)
        axes[0].add_patch(outline)
    return figure


def draw_gallery(images: Array, captions: Sequence[Any], columns: int = 8) -> Figure:
    """images (n, height, width) in a grid, on one colour scale, with a caption under each."""
    rows = -(-len(images) // columns)
    figure, ax = plots.create_figure(height=1.05 * rows)
    colors = _select_colors(images)
    for index, (image, caption) in enumerate(zip(images, captions, strict=True)):
        row, left = divmod(index, columns)
        bottom = -1.25 * row
        ax.imshow(image, extent=(left, left + 0.88, bottom, bottom + 0.88), **colors)
        ax.add_patch(Rectangle((left, bottom), 0.88, 0.88, fill=False, edgecolor=plots.GREY))
        ax.text(left + 0.44, bottom - 0.06, str(caption), ha="center", va="top", fontsize=9)
    ax.set(xlim=(-0.05, columns), ylim=(-1.25 * (rows - 1) - 0.3, 0.93))
    ax.axis("off")
    return figure


def draw_learning_curves(
    curves: Mapping[str, tuple[Sequence[float], Sequence[float]]],
    split_labels: tuple[str, str],
    xlabel: str,
    ylabel: str,
) -> Figure:
    """A panel for each of two or more models: title -> (training losses, validation losses)."""
    figure, axes = plots.create_figure(len(curves), height=3.2, sharey=True)
    for ax, (title, (training, validation)) in zip(axes, curves.items(), strict=True):
        ax.plot(training, label=split_labels[0], **TRAINING)
        ax.plot(validation, label=split_labels[1], **VALIDATION)
        ax.set(title=title, xlabel=xlabel)
        ax.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    axes[0].set_ylabel(ylabel)
    axes[0].set_ylim(bottom=0)
    axes[0].legend()
    return figure
