"""Figures of derivatives, loss surfaces and gradient descent (chapters 3 and 4)."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from neurona.arrays import Array, Loss
from neurona.display import plots, styles
from neurona.display.vector_plots import draw_quotes
from neurona.i18n import Text

LOSS_IN_THOUSANDS = Text(en="loss (thousands)", es="pérdida (miles)")
ITERATION = Text(en="iteration", es="iteración")


class LossSurface(NamedTuple):
    """A loss of two weights, with the ranges in which to draw it."""

    loss: Loss
    minimum: Array
    w0_range: tuple[float, float]
    w1_range: tuple[float, float]

    def draw(self, ax: Axes) -> None:
        plots.draw_contours(ax, self.loss, self.w0_range, self.w1_range)
        ax.plot(*self.minimum, "*", color="black", markersize=12, zorder=3)
        ax.set_xlabel(str(Text(en="intercept $w_0$", es="intercepto $w_0$")))
        ax.set_ylabel(str(Text(en="weight $w_1$", es="peso $w_1$")))


def draw_secant(h: float) -> Figure:
    """Draw sin(x), its tangent at 1, and the secant through 1 - h and 1 + h."""
    figure, ax = plots.create_figure()
    xs, endpoints = np.linspace(-1.2, 3.2, 200), np.array([1 - h, 1 + h])
    ax.plot(xs, np.sin(xs), label="f(x) = sin(x)")
    tangent_label = str(Text(en="tangent at 1", es="tangente en 1"))
    ax.axline((1, np.sin(1)), slope=np.cos(1), color=plots.GREY, ls=":", label=tangent_label)
    ax.axline(
        *np.column_stack([endpoints, np.sin(endpoints)]), color=plots.RED, ls="--", label=f"h = {h}"
    )
    ax.plot(endpoints, np.sin(endpoints), "o", color=plots.RED)
    ax.plot(1, np.sin(1), "s", color="black")
    ax.set(xlabel="x", ylabel="f(x)", ylim=(-1.1, 1.6))
    ax.legend(loc="lower right")
    return figure


def show_lines_and_surface(x: Array, y: Array, w: Array, surface: LossSurface) -> None:
    """Draw the line of `w` and the best line, and both as points on the loss surface."""
    _, (left, right) = plots.create_figure(2)
    draw_quotes(left, x, y)
    poor, best = (
        Text(en="a poor line", es="una recta mala"),
        Text(en="the best line", es="la mejor recta"),
    )
    left.axline((0, w[0]), slope=w[1], color=plots.RED, ls="--", label=str(poor))
    left.axline((0, surface.minimum[0]), slope=surface.minimum[1], color="black", label=str(best))
    left.set_title(str(Text(en="Two lines", es="Dos rectas")))
    left.legend()
    surface.draw(right)
    right.plot(*w, "o", color=plots.RED)
    right.set_title(
        str(Text(en="Their loss (darker is lower)", es="Su pérdida (más oscuro, más baja)"))
    )
    plt.show()


def show_loss_slices(w: Array, offsets: Array, slices: Sequence[Sequence[float]]) -> None:
    """`slices[j]` is the loss as `w[j]` alone moves by `offsets`, whose middle one is 0."""
    _, axes = plots.create_figure(len(slices), height=3.2, sharey=True)
    title = Text(en="Only $w_{j}$ moves", es="Solo se mueve $w_{j}$")
    for j, ax in enumerate(axes):
        ax.plot(w[j] + offsets, np.array(slices[j]) / 1000)
        ax.plot(w[j], slices[j][len(offsets) // 2] / 1000, "o", color=plots.RED)
        ax.set(xlabel=f"$w_{j}$", title=str(title.format(j=j)))
    axes[0].set_ylabel(str(LOSS_IN_THOUSANDS))
    plt.show()


def measure_angles(directions: Array, reference: Array) -> Array:
    """Return the signed angle in degrees from `reference` (2,) to each row of `directions`."""
    perpendicular = np.array([-reference[1], reference[0]])
    return np.degrees(np.arctan2(directions @ perpendicular, directions @ reference))


def show_rises(angles: Array, rises: Any, gradient_rise: float) -> None:
    _, ax = plots.create_figure()
    ax.axhline(0, color=plots.GREY, linewidth=1)
    ax.plot(angles, rises, ".", label=str(Text(en="random directions", es="direcciones al azar")))
    ax.plot(
        0,
        gradient_rise,
        "*",
        color=plots.RED,
        markersize=14,
        label=str(Text(en="the gradient", es="el gradiente")),
    )
    ax.set_xlabel(
        str(Text(en="angle from the gradient (degrees)", es="ángulo con el gradiente (grados)"))
    )
    ax.set(
        xticks=range(-180, 181, 90),
        ylabel=str(Text(en="rise in the loss", es="subida de la pérdida")),
    )
    ax.legend()
    plt.show()


def draw_step(surface: LossSurface, w: Array, w_new: Array) -> Figure:
    figure, ax = plots.create_figure()
    surface.draw(ax)
    ax.plot(*w, "o", color=plots.RED)
    plots.draw_arrow(ax, w, w_new - w)
    title = Text(
        en="The loss goes from {old:.0f} to {new:.0f}",
        es="La pérdida pasa de {old:.0f} a {new:.0f}",
    )
    ax.set_title(str(title.format(old=surface.loss(w), new=surface.loss(w_new))))
    return figure


def show_directions(surface: LossSurface, points: Array, directions: Array) -> None:
    """Draw an arrow of one length at each of `points` (n, 2), along `directions` (n, 2)."""
    _, ax = plots.create_figure(height=4.4)
    surface.draw(ax)
    unit_directions = directions / np.linalg.norm(directions, axis=1, keepdims=True)
    ax.quiver(*points.T, *unit_directions.T, color=plots.RED, angles="xy", pivot="middle", scale=16)
    title = Text(
        en="Against the gradient (darker is lower)", es="Contra el gradiente (más oscuro, más bajo)"
    )
    ax.set(title=str(title), aspect="equal")
    plt.show()


def draw_path(surface: LossSurface, path: Array, title: str) -> Figure:
    """Draw `path` (steps + 1, 2) on the surface, beside its loss curve."""
    figure, (left, right) = plots.create_figure(2)
    surface.draw(left)
    left.plot(*path.T, ".-", color=plots.RED, linewidth=1.2)
    left.set(title=title, aspect="equal")
    right.plot([surface.loss(w) / 1000 for w in path], marker=".", linewidth=1.2, **styles.TRAINING)
    minimum_label = str(Text(en="the minimum loss", es="la pérdida mínima"))
    right.axhline(surface.loss(surface.minimum) / 1000, color="black", ls=":", label=minimum_label)
    right.set(xlabel=str(ITERATION), ylabel=str(LOSS_IN_THOUSANDS), ylim=(0, 1500))
    right.legend(loc="upper right")
    for ax in (left, right):
        ax.locator_params(nbins=4)
    return figure


def show_parabola_steps(iterates: dict[float, Array]) -> None:
    """Draw the weights that descent visits on w², for each learning rate."""
    _, axes = plots.create_figure(len(iterates), height=2.8, sharey=True)
    grid = np.linspace(-2.3, 2.3, 100)
    for ax, (learning_rate, w) in zip(axes, iterates.items(), strict=True):
        ax.plot(grid, grid**2, color=plots.SKY)
        ax.plot(w, w**2, ".-", color=plots.RED, linewidth=1.2)
        ax.plot(w[0], w[0] ** 2, "o", color="black")
        ax.set(xlabel="w", title=f"η = {learning_rate}: factor {w[1] / w[0]:.1f}")
    axes[0].set_ylabel("L(w)")
    plt.show()


def show_excess_losses(losses: dict[float, Array], min_loss: float, target: float) -> None:
    """Draw how far each momentum's loss curve is above `min_loss`, on a logarithmic axis."""
    _, ax = plots.create_figure()
    for (beta, curve), color in zip(losses.items(), (plots.GREY, plots.BLUE), strict=True):
        ax.semilogy(curve - min_loss, color=color, label=f"β = {beta}")
    ax.axhline(
        target - min_loss, color="black", ls=":", label=str(Text(en="target", es="objetivo"))
    )
    ax.set_ylabel(str(Text(en="loss above the minimum", es="pérdida por encima del mínimo")))
    ax.set(xlabel=str(ITERATION), ylim=(1, 1e6))
    ax.legend()
    plt.show()


def show_paths_on_curve(loss: Callable[[Array], Array], paths: list[Array]) -> None:
    """Draw a loss of one weight, with up to two `paths` (steps + 1, 1) on it."""
    _, ax = plots.create_figure(height=3.2)
    grid, label = np.linspace(-1.6, 1.5, 200), Text(en="from {start}", es="desde {start}")
    ax.plot(grid, loss(grid), color=plots.SKY)
    for path, marker, color in zip(paths, "os", (plots.GREEN, plots.RED), strict=False):
        ax.plot(
            path, loss(path), marker, color=color, ms=4, label=str(label.format(start=path[0, 0]))
        )
    ax.set(xlabel="w", ylabel="L(w)")
    if paths:
        ax.legend()
    plt.show()
