"""Diagrams of the chain rule and of the forward and backward passes (chapter 9)."""

from collections.abc import Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from neurona.arrays import Array
from neurona.display import plots

NODE_MARGIN = 27  # points between a node's centre and the ends of its arrows


def show_graph(
    nodes: Sequence[tuple[float, float, str]],
    edges: Sequence[tuple[int, int, float]],
    height: float,
) -> None:
    """Show `nodes` (x, y, text), joined by `edges` (source index, target index, derivative)."""
    _, ax = plots.create_figure(height=height)
    for x, y, text in nodes:
        ax.text(x, y, text, ha="center", va="center", bbox={"boxstyle": "round", "fc": "white"})
    for source, target, derivative in edges:
        start, end = np.add(nodes[source][:2], [0.3, 0]), np.add(nodes[target][:2], [-0.3, 0])
        plots.draw_arrow(ax, start, end - start, plots.BLUE)
        x, y = (start + end) / 2
        ax.text(x, y + np.copysign(0.33, y), f"× {derivative:.2f}", ha="center", va="center")
    ax.set(xlim=(-0.3, nodes[-1][0] + 0.3), ylim=(-1, 1))
    ax.axis("off")
    plt.show()


def draw_pass(
    ax: Axes,
    title: str,
    layers: Sequence[tuple[str, Array]],
    edge_values: Sequence[Array],
    is_backward: bool = False,
) -> None:
    """Draw a fully connected network with a number on each unit and on each edge.

    `layers` holds (symbol, values (units,)) from the inputs to the output, and `edge_values`
    one (inputs, units) matrix for each pair of consecutive layers.
    """
    color = plots.RED if is_backward else plots.BLUE
    heights = [(len(values) - 1) / 2 - np.arange(len(values)) for _, values in layers]
    arrow_style = {"arrowstyle": "<|-" if is_backward else "-|>", "color": color, "linewidth": 1.5}
    arrow_style |= {"shrinkA": NODE_MARGIN, "shrinkB": NODE_MARGIN}
    for layer, matrix in enumerate(edge_values):
        for source, target in np.ndindex(matrix.shape):
            start, end = float(heights[layer][source]), float(heights[layer + 1][target])
            ax.annotate("", (layer + 1, end), (layer, start), arrowprops=arrow_style)
            # Labels of crossing edges are moved away from the intersection.
            fraction = 0.35 if abs(end - start) >= 1 else 0.5
            ax.text(
                layer + fraction,
                start + fraction * (end - start),
                f"{matrix[source, target]:.2f}",
                color=color,
                ha="center",
                va="center",
                bbox={"facecolor": "white", "edgecolor": "none", "pad": 1},
            )
    for layer, (symbol, values) in enumerate(layers):
        for unit, value in enumerate(values):
            name = symbol + ("₁₂₃₄"[unit] if len(values) > 1 else "")
            y = heights[layer][unit]
            ax.plot(layer, y, "o", markersize=50, color="white", markeredgecolor=plots.GREY)
            ax.text(layer, y, f"{name}\n{value:.2f}", ha="center", va="center")
    y_limit = max(layer_heights[0] for layer_heights in heights) + 0.3
    ax.set(title=title, xlim=(-0.25, len(layers) - 0.75), ylim=(-y_limit, y_limit))
    ax.axis("off")


def plot_norms_by_layer(ax: Axes, norms_by_gain: Mapping[float, Array], gain: float) -> None:
    """Plot each gain's norms (layers,) on a logarithmic axis, highlighting those of `gain`."""
    layers = range(1, len(norms_by_gain[gain]) + 1)
    for other_gain, norms in norms_by_gain.items():
        ax.semilogy(layers, norms, color="lightgrey", linewidth=1)
        ax.text(0.8, norms[0], str(other_gain), ha="right", va="center")
    ax.semilogy(layers, norms_by_gain[gain], "o-")
    ax.set(xticks=layers, xlim=(-0.2, len(layers) + 0.5))
