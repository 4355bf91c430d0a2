"""Assertions for the numerical claims in the prose of the welcome."""

import matplotlib.pyplot as plt

from chapters import parametrize_seeds
from neurona.display.digit_demo import show_digit_classifier


@parametrize_seeds
def test_digit_classifier_reads_most_unseen_images(seed, monkeypatch):
    monkeypatch.setattr(plt, "show", plt.close)
    assert show_digit_classifier(seed) > 0.85
