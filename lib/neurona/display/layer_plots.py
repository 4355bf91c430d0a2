"""Figures of chapter 8: interactions, hidden activations and initialisation."""

from collections.abc import Callable, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from neurona.arrays import Array
from neurona.display import plots
from neurona.display.styles import TRAINING
from neurona.i18n import Text

_X1, _X2 = np.meshgrid(np.linspace(-0.5, 1.5, 61), np.linspace(-0.5, 1.5, 61))
_SIZES, _DISCOUNTS = np.meshgrid(np.linspace(-1.5, 3, 40), np.linspace(-1.3, 1.7, 40))

_ORDER_SIZE = Text(en="order size (units)", es="tamaño del pedido (unidades)")
_DISCOUNT = Text(en="discount", es="descuento")
_SECOND_LABEL = Text(en="The second label", es="La segunda etiqueta")
_INPUT_SPACE = Text(en="The inputs, with $v_2$ = {v2}", es="Las entradas, con $v_2$ = {v2}")
_HIDDEN_SPACE = Text(en="What the output neuron sees", es="Lo que ve la neurona de salida")
_STEP = Text(en="step", es="paso")
_XOR_LOSS = Text(en="training log-loss on XOR", es="pérdida de entrenamiento en XOR")
_LAYER_TITLE = Text(en="Layer {layer}, gain {gain}", es="Capa {layer}, ganancia {gain}")
_ACTIVATION = Text(en="activation", es="activación")
_FREQUENCY = Text(en="frequency", es="frecuencia")
_SCALED_SIZE = Text(en="order size (standardised)", es="tamaño del pedido (estandarizado)")
_SCALED_DISCOUNT = Text(en="discount (standardised)", es="descuento (estandarizado)")
_SALE_PROBABILITY = Text(en="probability of a sale", es="probabilidad de venta")


def create_input_grid() -> Array:
    """Return (n, 2) evenly spaced points that cover the unit square, with a margin."""
    return np.column_stack([_X1.ravel(), _X2.ravel()])


def show_interactions(X_sales: Array, y_sales: Array, X_xor: Array, y_xor: Array) -> None:
    """Show the labelled rows of `X_sales` (units, discount) beside the four points of XOR."""
    _, (sales_ax, xor_ax) = plots.create_figure(2)
    _draw_points(sales_ax, X_sales, y_sales, marker_size=4)
    sales_ax.set_xscale("log", subs=[])
    sales_ax.set_xticks([2, 5, 10, 20, 50], [2, 5, 10, 20, 50])
    sales_ax.set(xlabel=str(_ORDER_SIZE), ylabel=str(_DISCOUNT), title=str(_SECOND_LABEL))
    _draw_points(xor_ax, X_xor, y_xor)
    xor_ax.set(xlabel="$x_1$", ylabel="$x_2$", xticks=[0, 1], yticks=[0, 1], title="XOR")
    xor_ax.margins(0.3)
    xor_ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    plt.show()


def show_output_contours(architectures: Sequence[Sequence[int]], outputs: Sequence[Array]) -> None:
    """Show the contours of each network's output over the points of `create_input_grid`."""
    _, axes = plots.create_figure(len(outputs), height=3.2, sharey=True)
    for ax, layer_sizes, output in zip(axes, architectures, outputs, strict=True):
        ax.contour(_X1, _X2, output.reshape(_X1.shape), 10, colors=plots.BLUE, linestyles="solid")
        ax.set(xlabel="$x_1$", title=" → ".join(map(str, layer_sizes)))
    axes[0].set_ylabel("$x_2$")
    plt.show()


def draw_hidden_space(
    compute_activations: Callable[[Array], Array], weights: Array, bias: float, X: Array, y: Array
) -> Figure:
    """Return a figure of the region of positive logits, in input space and in hidden space."""
    figure, (input_ax, hidden_ax) = plots.create_figure(2, height=3.5)
    fill_style = {"levels": [0, 100], "colors": [plots.SKY], "alpha": 0.35}
    logits = compute_activations(create_input_grid()) @ weights + bias
    input_ax.contourf(_X1, _X2, logits.reshape(_X1.shape), **fill_style)
    _draw_points(input_ax, X, y)
    title = _INPUT_SPACE.format(v2=f"{weights[1]:g}")
    input_ax.set(xlabel="$x_1$", ylabel="$x_2$", title=str(title))
    a1, a2 = np.meshgrid([-0.5, 2.5], [-0.5, 1.5])
    hidden_ax.contourf(a1, a2, weights[0] * a1 + weights[1] * a2 + bias, **fill_style)
    _draw_points(hidden_ax, compute_activations(X), y)
    hidden_ax.set(xlabel="$a_1$", ylabel="$a_2$", title=str(_HIDDEN_SPACE))
    return figure


def show_training_losses(loss_curves: Sequence[Sequence[float]], names: Sequence[str]) -> None:
    """Show three training curves, which share the training style and differ by marker."""
    _, ax = plots.create_figure(height=3.2)
    for losses, name, marker in zip(loss_curves, names, "s^o", strict=True):
        ax.plot(losses, marker=marker, markevery=40, markersize=8, label=name, **TRAINING)
    ax.set(xlabel=str(_STEP), ylabel=str(_XOR_LOSS), ylim=(0, 1))
    ax.legend(ncols=3, loc="upper right")
    plt.show()


def draw_activation_histograms(activations: Sequence[Array], gain: float) -> Figure:
    """Return a figure of the activations of layers 1, 4 and 8."""
    figure, axes = plots.create_figure(3, height=2.6)
    for ax, layer_index in zip(axes, (1, 4, 8), strict=True):
        ax.hist(activations[layer_index].ravel(), np.linspace(-1, 1, 42), histtype="stepfilled")
        title = _LAYER_TITLE.format(layer=layer_index, gain=gain)
        ax.set(title=str(title), xlabel=str(_ACTIVATION), yticks=[])
    axes[0].set_ylabel(str(_FREQUENCY))
    return figure


def predict_grids(
    models: Sequence[Any], row: Array, size_index: int, discount_index: int
) -> list[Array]:
    """Return each model's (discounts, sizes) probabilities as two features of `row` vary."""
    X = np.tile(row, (_SIZES.size, 1))
    X[:, size_index], X[:, discount_index] = _SIZES.ravel(), _DISCOUNTS.ravel()
    return [model.predict_proba(X)[:, 1].reshape(_SIZES.shape) for model in models]


def show_probability_grids(grids: Sequence[Array], titles: Sequence[str]) -> None:
    """Show the results of `predict_grids` on one colour scale."""
    figure, axes = plots.create_figure(len(grids), sharey=True)
    for ax, grid, title in zip(axes, grids, titles, strict=True):
        contours = ax.contourf(_SIZES, _DISCOUNTS, grid, np.linspace(0, 1, 11), cmap="Blues")
        ax.set(title=title, xlabel=str(_SCALED_SIZE))
    axes[0].set_ylabel(str(_SCALED_DISCOUNT))
    figure.colorbar(contours, label=str(_SALE_PROBABILITY))
    plt.show()


def _draw_points(ax: Axes, X: Array, y: Array, marker_size: float = 11) -> None:
    ax.plot(*X[y == 1].T, "o", color=plots.BLUE, ms=marker_size, label="y = 1")
    ax.plot(*X[y == 0].T, "x", color=plots.RED, ms=marker_size, mew=marker_size / 4, label="y = 0")
