"""Figures of chapter 5: Jacobians, critical points, convergence and Newton's step."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from neurona.arrays import Array, Loss
from neurona.display import plots
from neurona.i18n import Text

_OUTPUT = Text(en="output", es="salida")
_CURVATURE = Text(en="curvature {value}", es="curvatura {value}")
_RELATIVE_LOSS = Text(en="loss, relative to the dot", es="pérdida, respecto del punto")
_FLAT_DIRECTION = Text(en="flat direction", es="dirección plana")
_SHARP_DIRECTION = Text(en="sharp direction", es="dirección curvada")
_INTERCEPT = Text(en="intercept $w_0$", es="intercepto $w_0$")
_UNIT_WEIGHT = Text(en="weight of units $w_1$", es="peso de las unidades $w_1$")
_FIRST_STEPS = Text(en="The first 40 steps, close up", es="Los primeros 40 pasos, de cerca")
_PREDICTED = Text(en="predicted from κ", es="previsto con κ")
_MEASURED = Text(en="measured", es="medido")
_STEP = Text(en="step", es="paso")
_DISTANCE = Text(en="share of the distance left", es="fracción de la distancia que falta")
_CURVE = Text(en="the curve", es="la curva")
_PARABOLA = Text(en="Newton's parabola", es="la parábola de Newton")
_START = Text(en="start", es="partida")
_AFTER_STEP = Text(en="after one step", es="tras un paso")
_FIRST_STEP = Text(en="The first step from {start}", es="El primer paso desde {start}")


def show_jacobians(
    jacobians: Sequence[Array], titles: Sequence[str], input_names: Sequence[str]
) -> None:
    """Show each Jacobian as a table, with its non-zero entries shaded."""
    _, axes = plots.create_figure(len(jacobians), height=2.9)
    for ax, jacobian, title in zip(axes, jacobians, titles, strict=True):
        ax.imshow(jacobian != 0, cmap="Blues", vmin=0, vmax=4, aspect=0.7)
        for (row, column), derivative in np.ndenumerate(jacobian):
            ax.text(column, row, f"{derivative:.3g}", ha="center", va="center")
        ax.set_xticks(range(len(input_names)), input_names)
        ax.set(yticks=range(len(jacobian)), ylabel=str(_OUTPUT), title=f"{title}: {jacobian.shape}")
    plt.show()


def show_parabolas(w_values: Array, parabolas: Mapping[float, Array]) -> None:
    """Show three parabolas through (0, 2), keyed by their curvature."""
    _, ax = plots.create_figure(height=3.2)
    for (curvature, losses), line_style in zip(parabolas.items(), ["-", "--", ":"], strict=True):
        ax.plot(w_values, losses, line_style, label=str(_CURVATURE.format(value=curvature)))
    ax.plot(0, 2, "o", color="black")
    ax.set(xlabel="w", ylabel="L(w)", ylim=(-1, 4))
    ax.legend(loc="lower left")
    plt.show()


def show_critical_points(hessians: Mapping[str, Array]) -> None:
    """Show the quadratic of each (2, 2) Hessian, keyed by title, on one diverging colour scale."""
    figure, axes = plots.create_figure(len(hessians), height=3.6)
    grid = np.array(np.meshgrid(np.linspace(-2, 2, 45), np.linspace(-2, 2, 45)))
    levels = [-6, -4, -2, -1, -0.3, 0, 0.3, 1, 2, 4, 6]
    # The near-white middle of the colour map is skipped, so that a small loss keeps its hue.
    colors = plt.get_cmap("PuOr_r")(np.r_[np.linspace(0.05, 0.38, 6), np.linspace(0.6, 0.92, 6)])
    for ax, (title, hessian) in zip(axes, hessians.items(), strict=True):
        losses = np.einsum("iyx,ij,jyx->yx", grid, hessian, grid) / 2
        contours = ax.contourf(*grid, losses, levels, colors=colors, extend="both")
        eigenvalues, eigenvectors = np.linalg.eigh(hessian)
        for eigenvalue, eigenvector in zip(eigenvalues, eigenvectors.T, strict=True):
            plots.draw_arrow(ax, np.zeros(2), eigenvector, color="black")
            caption = f"λ = {eigenvalue:.1f}"
            ax.text(*1.5 * eigenvector, caption, ha="center", size=9, backgroundcolor="white")
        ax.plot(0, 0, "o", color="black", zorder=4)
        ax.set(title=title, aspect="equal", xlabel="$w_0$", ylabel="$w_1$", xticks=[], yticks=[])
    figure.colorbar(contours, ax=axes, label=str(_RELATIVE_LOSS), ticks=[-6, 0, 6], shrink=0.8)
    plt.show()


def draw_path(ax: Axes, path: Array, minimum: Array) -> None:
    """Draw the iterates `path` (steps, 2), and a star at `minimum` (2,)."""
    ax.plot(*path.T, ".-", color=plots.RED, linewidth=1.2)
    ax.plot(*minimum, "*", color="black", markersize=12)


def draw_quadratic_descent(loss: Loss, path: Array, title: str) -> Figure:
    """Return a figure of `path` over the contours of `loss`, whose minimum is the origin."""
    figure, ax = plots.create_figure(height=3.2)
    plots.draw_contours(ax, loss, (-10, 4), (-3, 3))
    draw_path(ax, path, np.zeros(2))
    ax.set(aspect="equal", xlabel=str(_FLAT_DIRECTION), ylabel=str(_SHARP_DIRECTION), title=title)
    return figure


def show_convergence(loss: Loss, path: Array, predicted: Array, measured: Array) -> None:
    """Show the first 40 steps of `path`, and its predicted and measured relative distances."""
    _, (path_ax, distance_ax) = plots.create_figure(2)
    plots.draw_contours(path_ax, loss, (-410, -345), (25, 155))
    path_ax.plot(*path[:41].T, ".-", color=plots.RED, linewidth=1)
    path_ax.set(xlabel=str(_INTERCEPT), ylabel=str(_UNIT_WEIGHT), title=str(_FIRST_STEPS))
    steps = np.arange(0, len(measured), 200)
    distance_ax.semilogy(predicted, label=str(_PREDICTED))
    distance_ax.semilogy(steps, measured[steps], "o", color=plots.RED, label=str(_MEASURED))
    distance_ax.set(xlabel=str(_STEP), ylabel=str(_DISTANCE))
    distance_ax.legend()
    plt.show()


def show_first_newton_steps(
    evaluate_curve: Callable[[Any], tuple[Any, Any, Any]], paths: Sequence[Sequence[float]]
) -> None:
    """Show each path's first step. `evaluate_curve` returns a loss and its two derivatives."""
    _, axes = plots.create_figure(len(paths), height=3.4, sharey=True)
    grid = np.linspace(-3, 3, 121)
    for ax, (w_start, w_next, *_) in zip(axes, paths, strict=True):
        loss, derivative, curvature = evaluate_curve(w_start)
        next_loss, offsets = evaluate_curve(w_next)[0], grid - w_start
        parabola = loss + derivative * offsets + curvature / 2 * offsets**2
        ax.plot(grid, evaluate_curve(grid)[0], label=str(_CURVE))
        ax.plot(grid, parabola, "--", label=str(_PARABOLA))
        ax.plot(w_start, loss, "o", color="black", label=str(_START))
        ax.plot(w_next, next_loss, "s", color=plots.RED, label=str(_AFTER_STEP))
        ax.vlines(w_next, parabola.min(), next_loss, color=plots.GREY, linestyle=":")
        ax.set(xlabel="w", ylim=(0.2, 3.2), title=str(_FIRST_STEP.format(start=w_start)))
    axes[0].legend(loc="upper center")
    plt.show()
