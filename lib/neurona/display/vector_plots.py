"""Figures of vectors, matrices and linear regression (chapters 1 and 2)."""

from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from neurona.arrays import Array
from neurona.display import plots
from neurona.i18n import Text

ORIGIN = np.zeros(2)
UNITS, AMOUNT = Text(en="units", es="unidades"), Text(en="amount (soles)", es="monto (soles)")
FIRST_ENTRY = Text(en="first entry", es="primer componente")
SECOND_ENTRY = Text(en="second entry", es="segundo componente")
PREDICTIONS = Text(en="predictions", es="predicciones")
RESIDUALS = Text(en="residuals", es="residuos")


def create_unit_vector(degrees: Any) -> Array:
    """Return the vector of length 1 at that angle; for an array of angles, one in each column."""
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def draw_quotes(ax: Axes, x: Array, y: Array, color: str = plots.SKY) -> None:
    ax.plot(x, y, ".", color=color, alpha=0.3, markersize=3)
    ax.set(xlabel=str(UNITS), ylabel=str(AMOUNT))


def show_bar_panels(
    labels: Sequence[str], panels: dict[str, Any], number_formats: Sequence[str] = ("%.0f", "%.0f")
) -> None:
    """Draw horizontal bars for each title in `panels`, side by side and each on its own scale."""
    _, axes = plots.create_figure(len(panels), height=2.6, sharey=True)
    for ax, (title, values), number_format in zip(
        axes, panels.items(), number_formats, strict=True
    ):
        ax.bar_label(ax.barh(labels, values), fmt=number_format, padding=3)
        ax.set(title=title, xticks=[], xmargin=0.18)
    plt.show()


def draw_dot_product(a: Array, b_length: float, angle: float) -> Figure:
    """Draw `a` (2,), a vector b at `angle` degrees, and their dot product at every angle."""
    figure, (left, right) = plots.create_figure(2, height=3)
    angles, b = np.arange(181), b_length * create_unit_vector(angle)
    plots.draw_arrow(left, ORIGIN, a, plots.BLUE)
    plots.draw_arrow(left, ORIGIN, b, plots.RED)
    left.text(a[0], a[1] - 0.4, f"a = ({a[0]:g}, {a[1]:g})", ha="center")
    left.text(1.1 * b[0], b[1] + 0.2, f"b = ({b[0]:.2f}, {b[1]:.2f})", ha="center")
    left.set(xlim=(-3.5, 4), ylim=(-0.6, 2.8), aspect="equal")
    left.set(xlabel=str(FIRST_ENTRY), ylabel=str(SECOND_ENTRY))
    right.axhline(0, color=plots.GREY, linewidth=1)
    right.plot(angles, a @ (b_length * create_unit_vector(angles)))
    right.plot(angle, a @ b, "o", color=plots.RED)
    right.set(xlabel=str(Text(en="angle (degrees)", es="ángulo (grados)")), ylabel="a · b")
    right.set(xticks=angles[::45], title=f"a · b = {a @ b:.1f}")
    return figure


def show_broadcast(arrays: dict[str, Array]) -> None:
    """Draw each array by name. Of a square one, only the diagonal is shaded."""
    _, axes = plots.create_figure(len(arrays), height=2.6)
    for ax, (name, values) in zip(axes, arrays.items(), strict=True):
        grid = np.atleast_2d(values)
        for (i, j), value in np.ndenumerate(grid):
            is_shaded = 1 in grid.shape or i == j
            box = {"boxstyle": "square,pad=0.6", "fc": plots.SKY if is_shaded else "white"}
            ax.text(j, -i, f"{value:>3}", family="monospace", size=14, va="center", bbox=box)
        ax.set(title=f"{name}: {values.shape}", xlim=(-0.2, 3.4), ylim=(-2.5, 0.5))
        ax.axis("off")
    plt.show()


def draw_line_and_loss(x: Array, y: Array, slopes: list[int], losses: Any, slope: int) -> Figure:
    """Draw the line through the origin with `slope`, and its place among the `losses`."""
    figure, (left, right) = plots.create_figure(2)
    left.vlines(x, y, slope * x, plots.RED, ":", label=str(RESIDUALS))
    left.plot(x, y, "o", label=str(Text(en="quotes", es="cotizaciones")))
    left.axline((0, 0), slope=slope, color="black", label=str(PREDICTIONS))
    left.set(xlabel=str(UNITS), ylabel=str(AMOUNT), ylim=(0, 125 * x.max()))
    left.legend(loc="upper left")
    right.plot(slopes, np.array(losses) / 1000, ".-", color=plots.GREY)
    right.plot(slope, losses[slopes.index(slope)] / 1000, "o", color=plots.RED, markersize=10)
    right.set_xlabel(str(Text(en="weight of units $w_1$", es="peso de las unidades $w_1$")))
    right.set_ylabel(
        str(Text(en="mean squared error (thousands)", es="error cuadrático medio (miles)"))
    )
    return figure


def show_matrix_product(A: Array, B: Array, row: int, column: int) -> None:
    """Shade the row of A and the column of B that give one entry of A @ B."""
    panels: list[tuple[str, Array, Any]] = [
        ("A", A, np.s_[row, :]),
        ("B", B, np.s_[:, column]),
        ("A @ B", A @ B, (row, column)),
    ]
    _, axes = plots.create_figure(3, height=2.6)
    for ax, (name, matrix, selection) in zip(axes, panels, strict=True):
        mask = np.zeros(matrix.shape)
        mask[selection] = 1
        ax.pcolor(mask, cmap="Blues", vmin=-0.2, vmax=2.2, edgecolors="white", linewidth=3)
        for (i, j), number in np.ndenumerate(matrix):
            ax.text(j + 0.5, i + 0.5, number, ha="center", va="center", size=13)
        ax.set(title=f"{name}   {matrix.shape}", xlim=(0, 4), ylim=(4, 0), aspect="equal")
        ax.axis("off")
    plt.show()


def show_residual_arrows(x: Array, y: Array, residuals: dict[float, Array]) -> None:
    """Draw each weight's residual (2,) from y to the line along x; the shortest is highlighted."""
    _, ax = plots.create_figure()
    line_label = Text(en="every possible prediction", es="todas las predicciones posibles")
    ax.axline((0, 0), x, color="black", linewidth=1, label=str(line_label))
    shortest = min(residuals, key=lambda w: float(np.linalg.norm(residuals[w])))
    for w, residual in residuals.items():
        plots.draw_arrow(ax, y, residual, plots.RED if w == shortest else plots.GREY)
        ax.annotate(f"w = {w}", w * x, (0, -15), textcoords="offset points")
    ax.plot(
        *y, "o", markersize=9, label=str(Text(en="the true values, y", es="los valores reales, y"))
    )
    ax.set_xlabel(str(Text(en="first row", es="primera fila")))
    ax.set_ylabel(str(Text(en="second row", es="segunda fila")))
    ax.set_title(str(Text(en="Three residuals r", es="Tres residuos r")))
    ax.set(xlim=(0, 5.5), ylim=(-0.2, 3.4), aspect="equal")
    ax.legend(loc="upper right")
    plt.show()


def show_fit(x: Array, y: Array, w: Array, residuals: Array) -> None:
    _, (left, right) = plots.create_figure(2)
    draw_quotes(left, x, y)
    left.axline((0, w[0]), slope=w[1], color="black")
    left.set_title(str(Text(en="The best line", es="La mejor recta")))
    draw_quotes(right, x, residuals, plots.RED)
    right.axhline(0, color="black")
    right.set_ylabel(str(Text(en="residual (soles)", es="residuo (soles)")))
    right.set_title(str(Text(en="Its residuals", es="Sus residuos")))
    plt.show()


def show_predictions(x: Array, y: Array, predictions: Array) -> None:
    _, ax = plots.create_figure(height=3.2)
    draw_quotes(ax, x, y)
    order = np.argsort(x)
    ax.plot(x[order], predictions[order], "--", color=plots.RED, label=str(PREDICTIONS))
    ax.axhline(0, color=plots.GREY, linewidth=1)
    ax.set_title(str(Text(en="On the training rows", es="En las filas de entrenamiento")))
    ax.legend(loc="upper left")
    plt.show()


def draw_transformed_vector(S: Array, degrees: float) -> Figure:
    """Draw a unit vector v at that angle and S @ v, inside the curves that they trace."""
    v, circle = create_unit_vector(degrees), create_unit_vector(np.arange(361))
    figure, ax = plots.create_figure()
    ax.plot(
        *circle, ":", color=plots.BLUE, linewidth=1, label=str(Text(en="every v", es="todos los v"))
    )
    ax.plot(
        *(S @ circle),
        "--",
        color=plots.RED,
        linewidth=1,
        label=str(Text(en="every Sv", es="todos los Sv")),
    )
    ax.axline((0, 0), v, color=plots.GREY, linewidth=0.6)
    for name, endpoint, color, offset in (("v", v, plots.BLUE, -14), ("Sv", S @ v, plots.RED, 2)):
        plots.draw_arrow(ax, ORIGIN, endpoint, color)
        ax.annotate(name, endpoint, (offset, 7), textcoords="offset points", color=color, size=13)
    ax.set(xlim=(-2.8, 2.8), ylim=(-1.6, 1.6), aspect="equal")
    ax.set(
        xlabel=str(FIRST_ENTRY),
        ylabel=str(SECOND_ENTRY),
        title=f"‖v‖ = 1     ‖Sv‖ = {np.linalg.norm(S @ v):.2f}",
    )
    ax.legend(loc="lower right")
    return figure


def show_principal_axes(Z: Array, eigenvalues: Array, eigenvectors: Array) -> None:
    """Draw the eigenvectors over the standardised points Z (n, 2), scaled by their spread."""
    _, ax = plots.create_figure(height=4.2)
    draw_quotes(ax, Z[:, 0], Z[:, 1])
    for eigenvalue, v in zip(eigenvalues, eigenvectors.T, strict=True):
        arrow = 2.5 * np.sqrt(eigenvalue) * v * np.sign(v[0])
        plots.draw_arrow(ax, ORIGIN, arrow, "black")
        plots.draw_arrow(ax, ORIGIN, -arrow, "black")
        ax.annotate(f"λ = {eigenvalue:.2f}", arrow, (4, -8), textcoords="offset points")
    ax.set(xlim=(-3, 5), ylim=(-3, 4), aspect="equal")
    ax.set_xlabel(str(Text(en="units, standardised", es="unidades, estandarizadas")))
    ax.set_ylabel(str(Text(en="amount, standardised", es="monto, estandarizado")))
    plt.show()
