import base64
import io
from unittest import mock

import ipywidgets
import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pytest

from neurona.display import plots

matplotlib.use("Agg")


def draw_line(slope):
    fig, ax = plots.create_figure()
    ax.plot([0, 1], [0, 1 / slope])
    ax.set(ylim=(0, 1), xlabel="x")
    return fig


@pytest.fixture
def publish():
    with plt.rc_context(), mock.patch.object(plots, "publish_output") as publish:
        yield publish


def get_slider_widgets(draw):
    """Return the slider, error label and image widgets that `show_slider` creates in a notebook."""
    with (
        mock.patch.object(plots, "is_in_notebook", return_value=True),
        mock.patch.object(ipywidgets, "VBox") as box,
    ):
        plots.show_slider(draw, [0, 1, 2.0], "slope", start=1)
    return box.call_args.args[0]


def test_without_widgets_the_image_matches_savefig(publish):
    with mock.patch.object(plots, "is_in_notebook", return_value=False):
        plots.show_slider(draw_line, [1, 2], "slope", start=2)
    text, rich = publish.call_args.args
    assert (text, list(rich)) == ("slope = 2", ["image/png"])
    fig, saved = draw_line(2), io.BytesIO()
    fig.savefig(saved, dpi=96)
    plt.close(fig)
    actual = io.BytesIO(base64.b64decode(rich["image/png"]))
    np.testing.assert_array_equal(plt.imread(actual), plt.imread(io.BytesIO(saved.getvalue())))


def test_each_value_is_drawn_once_and_leaves_no_figure_open(publish):
    draw, open_before = mock.Mock(side_effect=draw_line), plt.get_fignums()
    slider, _, image = get_slider_widgets(draw)
    first_png = image.value
    slider.value = 2.0
    assert image.value != first_png
    slider.value = 1
    assert image.value == first_png
    assert draw.call_count == 2 and plt.get_fignums() == open_before


def test_a_saved_notebook_keeps_the_image(publish):
    get_slider_widgets(draw_line)
    live, fallback = (call.args[1] for call in publish.call_args_list)
    assert "application/vnd.jupyter.widget-view+json" in live
    assert live["image/png"] in fallback["text/html"]


def test_a_draw_error_is_shown_until_a_draw_succeeds(publish):
    open_before = plt.get_fignums()
    slider, error_label, _ = get_slider_widgets(draw_line)
    slider.value = 0
    assert "ZeroDivisionError" in error_label.value and plt.get_fignums() == open_before
    slider.value = 2.0
    assert error_label.value == ""


@pytest.mark.parametrize("get_y_limit", [lambda slope: 1, lambda slope: 1000**slope])
def test_the_layout_cache_does_not_change_the_image(publish, get_y_limit):
    def draw(slope):
        fig = draw_line(slope)
        fig.axes[0].set(ylim=(0, get_y_limit(slope) / 2000), ylabel="y")
        return fig

    slider, _, image = get_slider_widgets(draw)
    slider.value = 2.0
    with mock.patch.object(plots, "is_in_notebook", return_value=False):
        plots.show_slider(draw, [2.0], "slope", start=2.0)
    first_png = base64.b64decode(publish.call_args.args[1]["image/png"])
    np.testing.assert_array_equal(
        plt.imread(io.BytesIO(image.value)), plt.imread(io.BytesIO(first_png))
    )
