"""Figures that compare training runs (chapters 9 to 12)."""

from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from neurona.arrays import Array
from neurona.display import plots
from neurona.display.styles import TRAINING, VALIDATION
from neurona.i18n import Text

TRAINING_LABEL = Text(en="training", es="entrenamiento")
VALIDATION_LABEL = Text(en="validation", es="validación")
RUN_COLORS = (plots.RED, plots.PURPLE, plots.ORANGE, "black")
RUN_MARKERS = "os^v"


def plot_split_curves(
    ax: Axes, x: Any, training_values: Any, validation_values: Any, marker: str = ""
) -> None:
    """Plot one metric on the training and validation sets, each in its own style."""
    for values, style, label in (
        (training_values, TRAINING, TRAINING_LABEL),
        (validation_values, VALIDATION, VALIDATION_LABEL),
    ):
        options: dict[str, Any] = {**style, "marker": marker, "label": str(label)}
        ax.plot(x, values, **options)
    ax.legend()


def plot_validation_curves(ax: Axes, curves: Mapping[str, tuple[Any, Any]]) -> None:
    """Plot up to four validation curves, label -> (x, y), which differ in colour and marker."""
    for index, (label, (x, y)) in enumerate(curves.items()):
        options: dict[str, Any] = {**VALIDATION, "color": RUN_COLORS[index], "label": label}
        ax.plot(x, y, marker=RUN_MARKERS[index], markersize=5, markevery=0.15, **options)
    ax.legend()


def plot_points(ax: Axes, points: Mapping[str, tuple[float, float]]) -> None:
    """Plot up to four points, label -> (x, y), each with its own marker."""
    for marker, (label, (x, y)) in zip(RUN_MARKERS, points.items(), strict=False):
        ax.plot(x, y, marker, color="black", fillstyle="none", markersize=10, label=label)
    ax.legend()


def plot_class_histograms(
    ax: Axes, p: Array, y: Array, negative_label: str, positive_label: str
) -> None:
    """Plot the histogram of the probabilities `p` (n,) for each class of `y` (n,)."""
    bins = np.linspace(0, 1, 21).tolist()
    ax.hist(p[y == 0], bins, histtype="stepfilled", color=plots.SKY, label=negative_label)
    ax.hist(p[y == 1], bins, histtype="step", color=plots.RED, linewidth=2, label=positive_label)
    ax.legend(loc="upper center")


def show_seed_scores(
    split_results: Sequence[tuple[Array, float, float]], title: str, xlabel: str, ylabel: str
) -> None:
    """Show each split's (scores, range, baseline score): a dot per seed, a tick per baseline."""
    _, ax = plots.create_figure(height=2.8)
    splits = range(1, len(split_results) + 1)
    for split, (scores, _, baseline_score) in zip(splits, split_results, strict=True):
        ax.plot(scores, [split] * len(scores), "o", color=plots.BLUE, alpha=0.5)
        ax.plot(baseline_score, split, "|", color=plots.RED, markersize=26, markeredgewidth=2)
    ax.set(title=title, xlabel=xlabel, ylabel=ylabel, yticks=splits, ylim=(0.5, len(splits) + 0.5))
    plt.show()


def show_paired_values(values: Mapping[str, Sequence[float]], ylabel: str) -> None:
    """Show two equally long samples, label -> values, with each pair and the means joined."""
    _, ax = plots.create_figure(height=3.4)
    pairs = np.array(list(values.values()))
    ax.axhline(0, color=plots.GREY, linestyle=":")
    ax.plot(pairs, "o-", color=plots.BLUE, alpha=0.25, linewidth=1)
    ax.plot(pairs.mean(axis=1), "o-", color="black", linewidth=3)
    ax.set_xticks([0, 1], list(values))
    ax.set(xlim=(-0.4, 1.4), ylabel=ylabel)
    plt.show()


def show_intervals(intervals: Mapping[str, Sequence[float]], xlabel: str) -> None:
    """Show each label -> (estimate, low, high) as a horizontal interval, against zero."""
    _, ax = plots.create_figure(height=0.8 + 0.6 * len(intervals))
    ax.axvline(0, color=plots.GREY, linestyle=":")
    for label, (estimate, low, high) in intervals.items():
        ax.plot([low, high], [label, label], "|-", color=plots.BLUE, markersize=9)
        ax.plot([estimate], [label], "o", color=plots.BLUE)
    ax.set(xlabel=xlabel, ylim=(-0.5, len(intervals) - 0.5))
    plt.show()


def show_difference(
    interval: Sequence[float], xlabel: str, negative_label: str, positive_label: str
) -> None:
    """Show one (estimate, low, high) on an axis centred on zero, with a label for each sign."""
    estimate, low, high = interval
    _, ax = plots.create_figure(height=1.7)
    ax.axvline(0, color=plots.GREY, linestyle=":")
    ax.plot([low, high], [0, 0], "|-", [estimate], [0], "o", color=plots.BLUE, markersize=9)
    axis_limit = 1.2 * max(-low, high)
    ax.set(xlim=(-axis_limit, axis_limit), yticks=[], xlabel=xlabel)
    ax.set_title(negative_label, loc="left")
    ax.set_title(positive_label, loc="right")
    plt.show()
