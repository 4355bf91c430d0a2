"""Figures of images, kernels and feature maps."""

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pytest

from neurona.display import image_plots
from neurona.display.styles import TRAINING, VALIDATION

matplotlib.use("Agg")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def test_signed_values_get_colour_scale_centred_on_zero():
    figure = image_plots.draw_images({"signed": np.array([[-1, 3]]), "blank": np.zeros((1, 2))})
    assert [ax.images[0].get_clim() for ax in figure.axes] == [(-3, 3), (0, 1)]


def test_matrices_show_rounded_values_and_outline_window():
    matrix = np.array([[-1e-9, 0.126, 2.0]])
    first, _ = image_plots.draw_matrices({"a": matrix, "b": matrix}, window=(0, 2, 1)).axes
    assert [text.get_text() for text in first.texts] == ["0", "0.13", "2"]
    assert first.patches[0].get_xy() == (1.5, -0.5)


def test_gallery_captions_every_image_on_one_colour_scale():
    (ax,) = image_plots.draw_gallery(np.arange(-2, 10).reshape(3, 2, 2), "abc", columns=2).axes
    assert [text.get_text() for text in ax.texts] == ["a", "b", "c"]
    assert [image.get_clim() for image in ax.images] == [(-9, 9)] * 3


def test_learning_curves_use_shared_line_styles():
    curves = dict.fromkeys("ab", ([2, 1], [3, 2]))
    for ax in image_plots.draw_learning_curves(curves, ("t", "v"), "x", "y").axes:
        assert [line.get_color() for line in ax.lines] == [TRAINING["color"], VALIDATION["color"]]
