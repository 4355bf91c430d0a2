"""The course's figure style, plotting helpers and slider widget."""

import base64
import gc
import io
from collections.abc import Callable, Sequence
from functools import cache
from importlib.util import find_spec
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from neurona.arrays import Array, Loss
from neurona.display.cards import format_html, is_in_notebook, load_template, publish_output
from neurona.i18n import Text

# Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
BLUE, ORANGE, GREEN, RED, PURPLE, SKY = (
    "#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9",
)  # fmt: skip
GREY = "#6b6b6b"

LayoutCache = dict[tuple[Any, ...], list[Bbox]]  # axes positions, keyed by axis limits

STYLE: dict[Any, Any] = {
    "axes.prop_cycle": plt.cycler(color=[BLUE, ORANGE, GREEN, RED, PURPLE, SKY]),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 11,
    "axes.titlelocation": "left",
    "figure.facecolor": "white",  # keeps the labels readable in a dark theme
    "legend.fontsize": 9,
    "lines.linewidth": 2,
}

STILL = Text(
    en="{setting}. To move the slider, run the notebook again down to this cell.",
    es="{setting}. Para mover el deslizador, vuelve a ejecutar el cuaderno hasta esta celda.",
)
RENDER_ERROR = Text(
    en="This position could not be drawn (`{error}`). Run this cell again.",
    es="No se pudo dibujar esta posición (`{error}`). Vuelve a ejecutar esta celda.",
)


def create_figure(columns: int = 1, height: float = 3.8, **options: Any) -> tuple[Figure, Any]:
    """Return a figure and its axes: one Axes, or an array of `columns` of them."""
    _freeze_imported_objects()
    plt.rcParams.update(STYLE)
    size = (6.4 if columns == 1 else min(4.6 * columns, 10.5), height)
    return plt.subplots(1, columns, figsize=size, layout="constrained", **options)


@cache
def _freeze_imported_objects() -> None:
    """Exclude imported libraries from the garbage collections that figures trigger."""
    gc.freeze()


def draw_contours(
    ax: Axes, loss: Loss, xs: tuple[float, float], ys: tuple[float, float], levels: int = 12
) -> None:
    """Draw the contours of `loss` (2,) -> float over the ranges `xs` and `ys`; darker is lower."""
    x_grid, y_grid = np.linspace(*xs, 45), np.linspace(*ys, 45)
    losses = np.array([[loss(np.array([x, y])) for x in x_grid] for y in y_grid])
    # Quadratic spacing of the levels gives a quadratic loss evenly spaced contours.
    thresholds = losses.min() + np.ptp(losses) * np.linspace(0, 1, levels + 1) ** 2
    colors = plt.get_cmap("Blues")(np.linspace(0.55, 0.05, levels))
    ax.contourf(x_grid, y_grid, losses, thresholds, colors=colors)
    ax.contour(x_grid, y_grid, losses, thresholds[1:-1], colors="white", linewidths=0.7)
    ax.set(xlim=xs, ylim=ys)


def draw_arrow(ax: Axes, start: Array, step: Array, color: str = RED, label: str = "") -> None:
    """Draw an arrow from `start` (2,) to `start + step`."""
    style = {"arrowstyle": "-|>", "color": color, "linewidth": 2, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", tuple(start + step), tuple(start), arrowprops=style)
    if label:
        ax.plot([], [], color=color, label=label)


def show_slider(
    draw: Callable[[Any], Figure], values: Sequence[Any], label: str, start: Any
) -> None:
    """Show `draw(value)` under a slider; without widgets, show the image for `start`."""
    layouts: LayoutCache = {}
    render_png = cache(lambda value: _render_figure(draw(value), layouts))
    png, caption = base64.b64encode(render_png(start)).decode(), f"{label} = {_format_value(start)}"
    if not (is_in_notebook() and find_spec("ipywidgets")):
        publish_output(caption, {"image/png": png})
        return
    model_id = _create_slider_widget(render_png, values, label, start).model_id
    view = {"model_id": model_id, "version_major": 2, "version_minor": 0}
    publish_output(caption, {"image/png": png, "application/vnd.jupyter.widget-view+json": view})
    # Hidden until the notebook is reopened with another kernel, in which the widget does not exist.
    note = format_html(STILL.format(setting=caption))
    fallback_html = load_template("slider_fallback").substitute(
        png=png, label=format_html(caption), note=note
    )
    publish_output("", {"text/html": fallback_html})


def _create_slider_widget(
    render_png: Callable[[Any], bytes], values: Sequence[Any], label: str, start: Any
) -> Any:
    import ipywidgets

    slider = ipywidgets.SelectionSlider(
        options=[(_format_value(value), value) for value in values],
        value=start,
        description=label,
        style={"description_width": "initial"},
        layout={"width": "32em", "max_width": "95%"},
    )
    image = ipywidgets.Image(value=render_png(start), layout={"align_self": "flex-start"})
    error_label = ipywidgets.HTML()

    def redraw(change: Any) -> None:
        try:
            image.value, error_label.value = render_png(change.new), ""
        except Exception as error:  # otherwise a callback error appears only in the log console
            plt.close()
            error_label.value = format_html(
                RENDER_ERROR.format(error=f"{type(error).__name__}: {error}")
            )
        gc.collect()  # free the closed figure after its image is sent

    gc.collect()
    slider.observe(redraw, "value")
    return ipywidgets.VBox([slider, error_label, image])


def _render_figure(figure: Figure, layouts: LayoutCache) -> bytes:
    png = io.BytesIO()
    plt.close(figure)
    figure.set_dpi(96)
    # Layout takes a third of the time, and equal axis limits give equal tick labels.
    ranges = tuple(ax.axis() for ax in figure.axes)
    if ranges in layouts:
        figure.set_layout_engine("none")
        for ax, bounds in zip(figure.axes, layouts[ranges], strict=True):
            ax.set_position(bounds)
    # `savefig` would render twice: once for the layout and once for the output.
    FigureCanvasAgg(figure).print_png(png, pil_kwargs={"compress_level": 3})
    layouts[ranges] = [ax.get_position(original=True) for ax in figure.axes]
    return png.getvalue()


def _format_value(value: Any) -> str:
    return value if isinstance(value, str) else f"{value:g}"
