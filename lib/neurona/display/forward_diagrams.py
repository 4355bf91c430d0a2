"""Diagrams of a neuron and of a two-layer network, labelled with precomputed values."""

from collections.abc import Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle

from neurona.arrays import Array
from neurona.display import plots
from neurona.i18n import Text

Point = tuple[float, float]

_RADIUS = 0.56
_INPUT_COLOR, _HIDDEN_COLOR, _OUTPUT_COLOR = "#e8e8e8", "#cfe8f7", "#fbe3b3"

_FEATURES = Text(en="features", es="características")
_WEIGHTS = Text(en="weights", es="pesos")
_BIAS = Text(en="bias", es="sesgo")
_LOGIT = Text(en="weighted sum\n(logit)", es="suma ponderada\n(logit)")
_ACTIVATION = Text(en="activation\nfunction", es="función de\nactivación")
_SIGMOID = Text(en="sigmoid", es="sigmoide")
_PROBABILITY = Text(en="probability", es="probabilidad")
_HIDDEN_LAYER = Text(en="hidden layer (tanh)", es="capa oculta (tanh)")
_OUTPUT_LAYER = Text(en="output layer (logit)", es="capa de salida (logit)")


def show_neuron(
    inputs: Sequence[float], weights: Sequence[float], bias: float, logit: float, probability: float
) -> None:
    """Show a neuron with three `inputs`, and the arithmetic that gives `logit`."""
    ax = _create_canvas(y_limits=(-2.7, 2.9))
    sum_center, output_center = (4.7, 0.0), (9.0, 0.0)
    for index, (value, weight) in enumerate(zip(inputs, weights, strict=True)):
        center = (1.0, 1.4 - 1.4 * index)
        _draw_node(ax, center, f"x{index + 1} = {value:g}", _INPUT_COLOR)
        _draw_edge(ax, center, sum_center, f"× {weight:g}")
    _draw_node(ax, sum_center, f"z = {logit:.2f}", _HIDDEN_COLOR)
    _draw_edge(ax, (4.7, -1.75), sum_center)
    _draw_text(ax, (4.7, -1.4), f"{_BIAS} b = {bias:g}")
    _draw_edge(ax, sum_center, output_center, f"{_SIGMOID} σ(z)", label_fraction=0.5)
    _draw_node(ax, output_center, f"p = {probability:.2f}", _OUTPUT_COLOR)
    headings = {1: _FEATURES, 2.7: _WEIGHTS, 4.7: _LOGIT, 6.85: _ACTIVATION, 9: _PROBABILITY}
    for x, heading in headings.items():
        _draw_text(ax, (x, 2.45), str(heading), is_bold=True)
    _draw_text(ax, (5, -2.4), f"z = {_format_sum(inputs, weights, bias)} = {logit:.2f}")
    plt.show()


def show_network(
    params: Sequence[tuple[Array, Array]], X: Array, Z1: Array, A1: Array, Z2: Array
) -> None:
    """Show a 2-3-1 network for the single row of `X`, with the shape of every array."""
    (W1, b1), (W2, b2) = params
    ax = _create_canvas(y_limits=(-3.3, 3.3))
    input_centers, output_center = [(0.9, 1.0), (0.9, -1.0)], (8.9, 0.0)
    for input_index, center in enumerate(input_centers):
        _draw_node(ax, center, f"x{input_index + 1} = {X[0, input_index]:g}", _INPUT_COLOR)
    for unit in range(len(b1)):
        center, color = (4.9, 1.55 - 1.55 * unit), plots.RED if unit == 0 else plots.GREY
        _draw_node(ax, center, f"z = {Z1[0, unit]:g}\na = {A1[0, unit]:.2f}", _HIDDEN_COLOR)
        _draw_text(ax, (4.9, center[1] - 0.74), f"b = {b1[unit]:g}")
        for start, weight in zip(input_centers, W1[:, unit], strict=True):
            _draw_edge(ax, start, center, _format_weight(weight), label_fraction=0.72, color=color)
        _draw_edge(ax, center, output_center, _format_weight(W2[unit, 0]))
    _draw_node(ax, output_center, f"z = {Z2[0, 0]:.2f}", _OUTPUT_COLOR)
    _draw_text(ax, (8.9, -0.74), f"b = {b2[0]:g}")
    for x, heading in {0.9: _FEATURES, 4.9: _HIDDEN_LAYER, 8.7: _OUTPUT_LAYER}.items():
        _draw_text(ax, (x, 3.05), str(heading), is_bold=True)
    shapes = {
        0.9: f"X {X.shape}",
        2.9: f"W1 {W1.shape}\nb1 {b1.shape}",
        4.9: f"A1 {A1.shape}",
        6.9: f"W2 {W2.shape}\nb2 {b2.shape}",
        8.9: f"Z2 {Z2.shape}",
    }
    for x, shape in shapes.items():
        _draw_text(ax, (x, 2.55), shape)
    hidden_sum = f"z = {_format_sum(X[0], W1[:, 0], b1[0])} = {Z1[0, 0]:g}"
    hidden_activation = f"a = tanh({Z1[0, 0]:g}) = {A1[0, 0]:.2f}"
    output_sum = f"z = {_format_sum(A1[0].round(2), W2[:, 0], b2[0])} = {Z2[0, 0]:.2f}"
    _draw_text(ax, (5, -2.75), f"{hidden_sum},   {hidden_activation}", color=plots.RED)
    _draw_text(ax, (5, -3.12), output_sum)
    plt.show()


def _create_canvas(y_limits: Point) -> Axes:
    _, ax = plots.create_figure(height=0.64 * (y_limits[1] - y_limits[0]))
    ax.set(xlim=(0, 10), ylim=y_limits, aspect="equal")
    ax.set_axis_off()
    return ax


def _format_sum(
    inputs: Sequence[float] | Array, weights: Sequence[float] | Array, bias: float
) -> str:
    def format_number(value: float) -> str:
        return f"({value:g})" if value < 0 else f"{value:g}"

    pairs = zip(inputs, weights, strict=True)
    products = [f"{format_number(value)} × {format_number(weight)}" for value, weight in pairs]
    return " + ".join([*products, format_number(bias)])


def _format_weight(weight: float) -> str:
    """Return `weight` with an explicit sign, so that an edge is not mistaken for a minus."""
    return f"{weight:+g}".replace("-", "−")


def _draw_text(
    ax: Axes, center: Point, text: str, color: str = "black", is_bold: bool = False
) -> None:
    weight = "bold" if is_bold else "normal"
    ax.text(*center, text, ha="center", va="center", size=9, color=color, weight=weight)


def _draw_node(ax: Axes, center: Point, text: str, color: str) -> None:
    ax.add_patch(Circle(center, _RADIUS, facecolor=color, edgecolor=plots.GREY))
    ax.text(*center, text, ha="center", va="center", size=8.5)


def _draw_edge(
    ax: Axes,
    start: Point,
    end: Point,
    label: str = "",
    label_fraction: float = 0.45,
    color: str = plots.GREY,
) -> None:
    """Draw an arrow between the circles centred at `start` and `end`."""
    offset = np.subtract(end, start)
    margin = _RADIUS * offset / np.linalg.norm(offset)
    (x, y), (dx, dy) = start + margin, offset - 2 * margin
    ax.arrow(x, y, dx, dy, head_width=0.1, length_includes_head=True, color=color)
    if label:
        x, y = start + label_fraction * offset
        background = {"facecolor": "white", "edgecolor": "none", "pad": 2}
        ax.text(x, y, label, ha="center", va="center", size=9, bbox=background)
