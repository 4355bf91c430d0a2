"""Figures of chapter 6: the sigmoid, thresholds and decision boundaries."""

from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure

from neurona.arrays import Array
from neurona.display import plots
from neurona.i18n import Text

_SAMPLE_SIZE = 120

_EXAMPLE_ROW = Text(en="our row", es="nuestra fila")
_PROBABILITY = Text(en="probability p", es="probabilidad p")
_SIGMOID = Text(en="The sigmoid", es="La sigmoide")
_DERIVATIVE = Text(en="Its derivative", es="Su derivada")
_CENTRAL_DIFFERENCE = Text(en="central difference", es="diferencia central")
_ORIGINAL_PROBABILITY = Text(en="probability before", es="probabilidad original")
_CHANGE = Text(en="shift in the probability", es="cambio en la probabilidad")
_DOUBLED_WEIGHT = Text(
    en="Doubling the weight of the rating (satisfaccion)",
    es="Al duplicar el peso de la calificación (satisfaccion)",
)
_SALE = Text(en="sale", es="venta")
_NO_SALE = Text(en="no sale", es="sin venta")
_CUTOFF = Text(en="cut at {value}", es="corte en {value}")
_TRAINING_ROWS = Text(en="training rows", es="filas de entrenamiento")
_POSITIVE_LABEL = Text(en="label: yes", es="etiqueta: sí")
_NEGATIVE_LABEL = Text(en="label: no", es="etiqueta: no")
_BOUNDARY = Text(en="decision boundary", es="frontera de decisión")
_UNITS = Text(en="units", es="unidades")
_DISCOUNT = Text(en="discount (%)", es="descuento (%)")


def show_sigmoid(z: Array, p: Array, derivatives: Array, estimates: Array, logit: float) -> None:
    """Show `p` with a marker at `logit`, and `derivatives` with their numerical `estimates`."""
    _, (value_ax, derivative_ax) = plots.create_figure(2, height=3.2)
    value_ax.plot(z, p)
    value_ax.plot(logit, np.interp(logit, z, p), "o", color=plots.RED, label=str(_EXAMPLE_ROW))
    value_ax.set(xlabel="logit z", ylabel=str(_PROBABILITY), title=str(_SIGMOID))
    derivative_ax.plot(z, derivatives, label="p (1 − p)")
    derivative_ax.plot(z[::8], estimates[::8], "x", color="black", label=str(_CENTRAL_DIFFERENCE))
    derivative_ax.set(xlabel="logit z", ylabel="σ′(z)", title=str(_DERIVATIVE))
    value_ax.legend()
    derivative_ax.legend()
    plt.show()


def show_probability_changes(p: Array, changes: Array, ratings: Array) -> None:
    """Show each row's change against its probability `p`, in one colour per rating (1 to 5)."""
    _, ax = plots.create_figure()
    for rating in range(1, 6):
        group_p, group_changes = p[ratings == rating], changes[ratings == rating]
        ax.plot(group_p, group_changes, ".", markersize=4)
        ax.text(group_p.max() + 0.015, group_changes[group_p.argmax()], f"{rating} ★", va="center")
    ax.axhline(0, color=plots.GREY, linewidth=1)
    ax.set(xlabel=str(_ORIGINAL_PROBABILITY), ylabel=str(_CHANGE), xlim=(0, 1))
    ax.set_title(str(_DOUBLED_WEIGHT))
    plt.show()


def draw_logit_histograms(z: Array, y: Array, cutoff: float, title: str) -> Figure:
    """Return a figure of the logits `z` for each label in `y`, with a line at `cutoff`."""
    figure, ax = plots.create_figure()
    bins = np.linspace(-4, 2, 31)
    ax.hist(z[y == 0], bins, histtype="stepfilled", color=plots.SKY, label=str(_NO_SALE))
    ax.hist(z[y == 1], bins, histtype="step", color=plots.RED, linewidth=2, label=str(_SALE))
    ax.axvline(cutoff, color="black", ls="--", label=str(_CUTOFF.format(value=f"{cutoff:.2f}")))
    ax.set(xlabel="logit z", ylabel=str(_TRAINING_ROWS), title=title)
    ax.legend(loc="upper right")
    return figure


def show_decision_boundaries(
    models: Sequence[Any], X: Array, label_sets: Sequence[Array], rows: Array, titles: Sequence[str]
) -> None:
    """Show each linear model's boundary over a sample of `X[rows]` (units, discount in %)."""
    figure, axes = plots.create_figure(len(models), height=4.4, sharey=True)
    units, discounts = np.meshgrid([0, 30], [-1, 26])
    corners = np.column_stack([units.ravel(), discounts.ravel()])
    # One row per cell of a coarse grid keeps markers from covering each other.
    rows = rows[X[rows, 0] < 30]
    _, first_indices = np.unique(np.round(X[rows] / [1, 2.5]), axis=0, return_index=True)
    rows = np.random.RandomState(0).permutation(rows[first_indices])[:_SAMPLE_SIZE]
    for ax, model, labels, title in zip(axes, models, label_sets, titles, strict=True):
        logits = model.decision_function(corners).reshape(units.shape)
        ax.contourf(units, discounts, logits, [0, 1e6], colors=[plots.SKY], alpha=0.25)
        ax.contour(units, discounts, logits, [0], colors="black", linewidths=2)
        positives, negatives = X[rows[labels[rows]]], X[rows[~labels[rows]]]
        ax.plot(*positives.T, "o", color=plots.BLUE, label=str(_POSITIVE_LABEL))
        ax.plot(*negatives.T, "x", color=plots.RED, mew=1.8, label=str(_NEGATIVE_LABEL))
        ax.plot([], [], color="black", label=str(_BOUNDARY))
        ax.set(xlabel=str(_UNITS), title=title)
    axes[0].set_ylabel(str(_DISCOUNT))
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    plt.show()
