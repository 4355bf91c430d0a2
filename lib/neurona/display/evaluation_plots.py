"""Figures of chapter 7: positive-negative pairs, the ROC curve and the bootstrap."""

from collections.abc import Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure

from neurona.arrays import Array
from neurona.display import plots
from neurona.i18n import Text

_NEGATIVE_SCORE = Text(en="score of the negative", es="puntaje del negativo")
_POSITIVE_SCORE = Text(en="score of the positive", es="puntaje del positivo")
_RANDOM_SCORES = Text(en="random scores", es="puntajes al azar")
_FALSE_POSITIVE_RATE = Text(en="false positive rate", es="tasa de falsos positivos")
_TRUE_POSITIVE_RATE = Text(en="true positive rate (recall)", es="tasa de verdaderos positivos")
_ALL_FEATURES = Text(en="every feature", es="todas las características")
_NO_CITY = Text(en="no city", es="sin la ciudad")
_RESAMPLES = Text(en="resamples", es="remuestreos")
_AUC_TITLE = Text(en="Each AUC varies widely…", es="Cada AUC varía mucho…")
_DIFFERENCE_TITLE = Text(en="…but their difference does not", es="…pero su diferencia no")
_DIFFERENCE = Text(
    en="gap in AUC, on the same resample", es="diferencia de AUC en el mismo remuestreo"
)


def show_pair_scores(
    pair_scores: Sequence[Sequence[float]],
    positive_scores: Sequence[float],
    negative_scores: Sequence[float],
    title: str,
) -> None:
    """Show `pair_scores` as a table, with a row per positive and a column per negative."""
    _, ax = plots.create_figure(height=3)
    ax.imshow(pair_scores, cmap="Blues", vmin=0, vmax=2, origin="lower")
    for (row, column), pair_score in np.ndenumerate(pair_scores):
        ax.text(column, row, f"{pair_score:g}", ha="center", va="center", size=14)
    ax.set_xticks(range(len(negative_scores)), negative_scores)
    ax.set_yticks(range(len(positive_scores)), positive_scores)
    ax.set(xlabel=str(_NEGATIVE_SCORE), ylabel=str(_POSITIVE_SCORE), title=title)
    plt.show()


def draw_roc_curve(
    false_positive_rates: Array,
    true_positive_rates: Array,
    point: tuple[float, float],
    curve_label: str,
    point_label: str,
) -> Figure:
    """Return a figure of the ROC curve, and of the area under the one threshold at `point`."""
    figure, ax = plots.create_figure(height=4.2)
    binary_curve = [0, point[0], 1], [0, point[1], 1]
    ax.plot(false_positive_rates, true_positive_rates, label=curve_label)
    ax.plot(*binary_curve, "o--", label=point_label)
    ax.fill_between(*binary_curve, color=plots.ORANGE, alpha=0.15)
    ax.plot([0, 1], [0, 1], ":", color=plots.GREY, label=str(_RANDOM_SCORES))
    ax.set(xlabel=str(_FALSE_POSITIVE_RATE), ylabel=str(_TRUE_POSITIVE_RATE))
    ax.legend(loc="lower right")
    return figure


def show_bootstrap(full_aucs: Array, no_city_aucs: Array) -> None:
    """Show two models' AUCs over the same resamples, and their differences on the same scale."""
    _, (auc_ax, difference_ax) = plots.create_figure(2, height=3.4)
    bins = np.linspace(-0.08, 0.08, 41)
    auc_bins = bins + full_aucs.mean()
    auc_ax.hist(
        full_aucs, auc_bins, histtype="stepfilled", color=plots.SKY, label=str(_ALL_FEATURES)
    )
    auc_ax.hist(no_city_aucs, auc_bins, histtype="step", edgecolor="black", label=str(_NO_CITY))
    auc_ax.set(xlabel="AUC", ylabel=str(_RESAMPLES), title=str(_AUC_TITLE))
    auc_ax.margins(y=0.3)
    auc_ax.legend(ncols=2)
    difference_ax.hist(full_aucs - no_city_aucs, bins, histtype="stepfilled", color=plots.SKY)
    difference_ax.axvline(0, color="black", linestyle=":")
    difference_ax.set(xticks=bins[::10], xlabel=str(_DIFFERENCE), ylabel=str(_RESAMPLES))
    difference_ax.set_title(str(_DIFFERENCE_TITLE))
    plt.show()
