"""The figures of chapter 15. Each function returns its figure."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from neurona.arrays import Array
from neurona.display import plots
from neurona.display.styles import TRAINING, VALIDATION
from neurona.i18n import Text

CHARACTER = Text(en="character (_ is the space)", es="carácter (_ es el espacio)")
PROBABILITY = Text(en="probability", es="probabilidad")
WEIGHT = Text(en="attention weight", es="peso de atención")
LOSS = Text(en="cross-entropy", es="entropía cruzada")
TRAINING_LABEL = Text(en="training", es="entrenamiento")
VALIDATION_LABEL = Text(en="validation", es="validación")
BIGRAM_LABEL = Text(en="bigram (validation)", es="bigrama (validación)")


def _format_characters(characters: Sequence[str]) -> list[str]:
    return [character.replace(" ", "_") for character in characters]


def _label_cells(ax: Axes, characters: Sequence[str], font_size: int) -> None:
    labels = _format_characters(characters)
    ax.set_xticks(range(len(labels)), labels, fontsize=font_size)
    ax.set_yticks(range(len(labels)), labels, fontsize=font_size)
    ax.tick_params(length=0)


def draw_distribution(
    probabilities: Array, vocabulary: Sequence[str], title: str, y_max: float | None = None
) -> Figure:
    """Draw one bar for each character of `vocabulary`."""
    figure, ax = plots.create_figure(height=2.9)
    ax.bar(range(len(vocabulary)), probabilities, tick_label=_format_characters(vocabulary))
    ax.set(title=title, xlabel=str(CHARACTER), ylabel=str(PROBABILITY), ylim=(0, y_max))
    ax.margins(x=0.01)
    return figure


def draw_bigram(
    table: Array,
    vocabulary: Sequence[str],
    candidates: Sequence[float],
    training_losses: Sequence[float],
    validation_losses: Sequence[float],
) -> Figure:
    """Draw the probabilities `table`, beside the losses of each smoothing in `candidates`."""
    figure, (table_ax, loss_ax) = plots.create_figure(2, height=4.8, width_ratios=[3, 2])
    image = table_ax.imshow(table, cmap="Blues", vmin=0, vmax=1, aspect="auto")
    _label_cells(table_ax, vocabulary, font_size=8)
    table_ax.set_xlabel(str(Text(en="next character", es="carácter siguiente")))
    table_ax.set_ylabel(str(Text(en="current character", es="carácter actual")))
    figure.colorbar(image, ax=table_ax, label=str(PROBABILITY))
    loss_ax.plot(candidates, training_losses, label=str(TRAINING_LABEL), **TRAINING)
    loss_ax.plot(candidates, validation_losses, label=str(VALIDATION_LABEL), **VALIDATION)
    loss_ax.set_xscale("log", subs=[])
    loss_ax.set_xticks(candidates, [f"{candidate:g}" for candidate in candidates])
    loss_ax.set(xlabel=str(Text(en="smoothing α", es="suavizado α")), ylabel=str(LOSS))
    loss_ax.legend()
    return figure


def draw_query_weights(weights_by_title: dict[str, Array]) -> Figure:
    """Draw two panels, each with one query's attention weights (key_count,)."""
    figure, axes = plots.create_figure(2, height=2.7, sharey=True)
    for ax, (title, weights) in zip(axes, weights_by_title.items(), strict=True):
        ax.bar(range(len(weights)), weights)
        ax.set(title=title, xlabel=str(Text(en="key", es="clave")), ylim=(0, 1))
    axes[0].set_ylabel(str(WEIGHT))
    return figure


def draw_block() -> Figure:
    """Draw the data flow through one transformer block."""
    figure, ax = plots.create_figure(height=2.1)
    arrow_style = {"arrowstyle": "-|>", "color": plots.GREY, "linewidth": 1.5, "shrinkB": 0}
    box_style = {"boxstyle": "round,pad=0.45", "facecolor": "#e3f1fa", "edgecolor": plots.BLUE}
    sum_style = {"boxstyle": "circle,pad=0.2", "facecolor": "white", "edgecolor": plots.GREY}
    centered = {"ha": "center", "va": "center"}
    residual_label = str(Text(en="residual connection", es="conexión residual"))
    ax.annotate("", (10, 1), (0, 1), arrowprops=arrow_style)
    for start, names in ((0.5, ("norm1", "attention")), (5.3, ("norm2", "mlp"))):
        end = start + 3.9
        ax.plot([start, start, end, end], [1, 0, 0, 0.5], color=plots.GREY, linewidth=1.5)
        ax.annotate("", (end, 0.84), (end, 0.4), arrowprops=arrow_style)
        for offset, name in zip((1, 2.7), names, strict=True):
            ax.text(start + offset, 0, name, bbox=box_style, **centered)
        ax.text(end, 1, "+", fontsize=13, bbox=sum_style, **centered)
        ax.text(start + 1.8, 1.17, residual_label, color=plots.GREY, **centered)
    for x in (-0.25, 10.25):
        ax.text(x, 1, "$H$", fontsize=13, **centered)
    ax.set(xlim=(-0.5, 10.5), ylim=(-0.35, 1.45))
    ax.set_axis_off()
    return figure


def draw_training(history: Sequence[Sequence[float]], losses: Array, bigram_loss: float) -> Figure:
    """Draw the learning curves, beside the mean of the validation `losses` at each position.

    history: [(step, training loss, validation loss), ...], losses: (window_count, T).
    """
    figure, (step_ax, position_ax) = plots.create_figure(2, height=3.3, sharey=True)
    steps, training_losses, validation_losses = np.transpose(history)
    step_ax.plot(steps, training_losses, label=str(TRAINING_LABEL), **TRAINING)
    step_ax.plot(steps, validation_losses, label=str(VALIDATION_LABEL), **VALIDATION)
    step_ax.set(xlabel=str(Text(en="step", es="paso")), ylabel=str(LOSS))
    position_ax.plot(losses.mean(axis=0), marker="o", markersize=4, **VALIDATION)
    position_ax.set_xticks(range(0, losses.shape[1], 3))
    position_ax.set_xlabel(str(Text(en="position in the window", es="posición en la ventana")))
    step_ax.set_title(str(Text(en="During training", es="Durante el entrenamiento")))
    position_ax.set_title(str(Text(en="After training", es="Después del entrenamiento")))
    for ax in (step_ax, position_ax):
        ax.axhline(bigram_loss, color=plots.GREY, linewidth=1, label=str(BIGRAM_LABEL))
    step_ax.legend(loc="upper right")
    return figure


def draw_attention(weights_by_title: dict[str, Array], text: str) -> Figure:
    """Draw two panels, each with a matrix (T, T) of attention weights on `text`, of length T."""
    figure, axes = plots.create_figure(2, height=4.3)
    for ax, (title, weights) in zip(axes, weights_by_title.items(), strict=True):
        image = ax.imshow(weights, cmap="Blues", vmin=0, vmax=1)
        ax.axline((0, 0), slope=1, color=plots.GREY, linewidth=0.6)
        _label_cells(ax, text, font_size=10)
        ax.set(title=title, xlabel=str(Text(en="key (is read)", es="clave (es leída)")))
    axes[0].set_ylabel(str(Text(en="query (reads)", es="consulta (lee)")))
    figure.colorbar(image, ax=axes, label=str(WEIGHT), shrink=0.8)
    return figure
