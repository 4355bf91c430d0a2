"""Render an actual and an expected array as HTML, without the import time of matplotlib."""

import base64
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from neurona.arrays import Array
from neurona.checking.comparison import Difference, Tolerance, is_close
from neurona.checking.messages import ACTUAL_LABEL, EXPECTED_LABEL
from neurona.display.cards import format_html, load_template
from neurona.i18n import Text

Indexes = Sequence[int | None]  # None marks omitted indexes

MAX_ROWS, MAX_COLUMNS = 10, 6
MAX_TEXT_VECTOR_LENGTH = 6
MAX_POINTS = 120
WIDTH, HEIGHT = 380, 110  # of the curves, inside the margins that their template adds
POSITIVE_RGB, NEGATIVE_RGB = "58,147,208", "230,159,0"

HEAT_MAP_CAPTION = Text(
    en="Boxed: the entries that differ, {count} of {total}.",
    es="En recuadro, los valores que difieren: {count} de {total}.",
)
CURVES_CAPTION = Text(
    en="× marks the entries that differ, {count} of {total}.",
    es="× señala los valores que difieren: {count} de {total}.",
)
EXCERPT_CAPTION = Text(
    en="{caption} Shown: the part around the first.",
    es="{caption} Se muestra la zona del primero.",
)


class ArrayDiff(NamedTuple):
    html: str = ""
    has_numbers: bool = False  # if so, the card omits the values as text


def render_array_diff(difference: Difference | None, tolerance: Tolerance) -> ArrayDiff:
    """Render a mismatch of 1-D or 2-D arrays. Other differences give an empty ArrayDiff."""
    if difference is None:
        return ArrayDiff()
    kind, path, actual, expected = difference
    if not all(
        isinstance(value, np.ndarray) and value.ndim in (1, 2) for value in (actual, expected)
    ):
        return ArrayDiff()
    subscript = "".join(f"[{step!r}]" for step in path)
    labels = [f"{ACTUAL_LABEL} {subscript}".strip(), f"{EXPECTED_LABEL} {subscript}".strip()]
    if kind == "shape":
        panels = _render_shape(labels[0], actual) + _render_shape(labels[1], expected)
        return ArrayDiff(_render_container(panels), has_numbers=True)
    if kind != "values" or (actual.ndim == 1 and len(actual) <= MAX_TEXT_VECTOR_LENGTH):
        return ArrayDiff()
    mismatches = ~is_close(actual, expected, tolerance)
    if actual.ndim == 1:
        return ArrayDiff(_render_curves(labels, actual, expected, mismatches))
    return ArrayDiff(_render_heat_maps(labels, actual, expected, mismatches), has_numbers=True)


def _render_heat_maps(labels: list[str], actual: Array, expected: Array, mismatches: Array) -> str:
    rows, columns = _select_window(mismatches, MAX_ROWS, MAX_COLUMNS)
    caption = _format_caption(HEAT_MAP_CAPTION, mismatches, len(rows) * len(columns))
    actual, expected, mismatches = (
        array[np.ix_(rows, columns)] for array in (actual, expected, mismatches)
    )
    digits = _find_min_precision(actual[mismatches], expected[mismatches])
    max_magnitude = abs(_select_finite(actual, expected)).max() or 1
    width = _measure_width(f"{x:.{digits}g}" for x in (*actual.flat, *expected.flat))

    def render_entry(value: float, is_mismatch: bool) -> str:
        opacity = 0.45 * (abs(value) / max_magnitude) if np.isfinite(value) else 0
        return load_template("entry").substitute(
            text=f"{value:.{digits}g}",
            width=width,
            background=f"rgba({NEGATIVE_RGB if value < 0 else POSITIVE_RGB},{opacity:.2f})",
            border="2px solid" if is_mismatch else "2px solid transparent",
        )

    def render_heat_map(label: str, values: Array) -> str:
        lines = ["".join(map(render_entry, *row)) for row in zip(values, mismatches, strict=True)]
        return _render_grid(label, lines, rows, columns, width)

    return _render_container(
        render_heat_map(labels[0], actual) + render_heat_map(labels[1], expected), caption
    )


def _render_shape(label: str, array: Array) -> str:
    """Only a matrix has numbered rows, which distinguishes (n,) from (1, n)."""
    matrix = np.atleast_2d(array)
    rows, columns = (
        _abbreviate_indexes(len(matrix), MAX_ROWS),
        _abbreviate_indexes(matrix.shape[1], MAX_COLUMNS),
    )
    texts = [
        ["…" if i is None or j is None else f"{matrix[i, j]:.4g}" for j in columns] for i in rows
    ]
    width = _measure_width(text for line in texts for text in line)

    def render_entry(text: str) -> str:
        border = "2px solid transparent" if text == "…" else "2px solid rgba(128,128,128,.7)"
        return load_template("entry").substitute(
            text=text, width=width, background="transparent", border=border
        )

    lines = ["".join(map(render_entry, line)) for line in texts]
    row_labels = rows if array.ndim == 2 else [None]
    return _render_grid(f"{label} · `{array.shape}`", lines, row_labels, columns, width)


def _render_curves(labels: list[str], actual: Array, expected: Array, mismatches: Array) -> str:
    (indexes,) = _select_window(mismatches, MAX_POINTS)
    caption = _format_caption(CURVES_CAPTION, mismatches, len(indexes))
    actual, expected, mismatches = actual[indexes], expected[indexes], mismatches[indexes]
    low, high = _select_finite(actual, expected).min(), _select_finite(actual, expected).max()
    xs = np.linspace(0, WIDTH, len(indexes))

    def format_points(values: Array) -> list[str]:
        # Halved, so that no difference overflows. A `nan` goes to the top edge.
        y_fractions = (high / 2 - np.clip(values, low, high) / 2) / (high / 2 - low / 2 or 1)
        return [
            f"{x:.0f},{y:.0f}" for x, y in zip(xs, np.nan_to_num(y_fractions) * HEIGHT, strict=True)
        ]

    def format_path(values: Array) -> str:
        """Return SVG path data, with a gap at each non-finite value."""
        is_finite = np.isfinite(values)
        commands = np.where(np.r_[False, is_finite[:-1]], "L", "M")
        return "".join(np.char.add(commands, format_points(values))[is_finite])

    svg = load_template("curves").substitute(
        actual_path=format_path(actual),
        expected_path=format_path(expected),
        markers="".join(
            f"M{point}m-4-4l8,8m0-8l-8,8" for point in np.array(format_points(actual))[mismatches]
        ),
        actual_label=format_html(labels[0]),
        expected_label=format_html(labels[1]),
        high=f"{high:.3g}",
        low=f"{low:.3g}",
        first=indexes[0],
        last=indexes[-1],
    )
    # As an image, since Jupyter strips inline SVG from a notebook that it does not trust.
    encoded_svg = base64.b64encode(svg.encode()).decode()
    return _render_container(
        load_template("svg_image").substitute(svg=encoded_svg, alt=format_html(caption)), caption
    )


def _render_grid(label: str, lines: list[str], rows: Indexes, columns: Indexes, width: int) -> str:
    def render_index(index: int | None, width: int) -> str:
        return load_template("index").substitute(text="" if index is None else index, width=width)

    margin = _measure_width((str(row) for row in rows if row is not None), padding=6)
    heading = "".join(render_index(column, width) for column in columns)
    labelled_lines = zip([None, *rows], [heading, *lines], strict=True)
    body = [
        load_template("row").substitute(entries=render_index(row, margin) + line)
        for row, line in labelled_lines
    ]
    return load_template("grid").substitute(label=format_html(label), rows="".join(body))


def _measure_width(texts: Iterable[str], padding: int = 16) -> int:
    """Return pixels, since the sanitiser of untrusted notebooks removes a width in `ch`."""
    return max((8 * len(text) + padding for text in texts), default=0)


def _render_container(panels: str, caption: object = "") -> str:
    return load_template("array_diff").substitute(panels=panels, caption=format_html(caption))


def _format_caption(template: Text, mismatches: Array, shown_count: int) -> Text:
    caption = template.format(count=mismatches.sum(), total=mismatches.size)
    return EXCERPT_CAPTION.format(caption=caption) if shown_count < mismatches.size else caption


def _select_window(mismatches: Array, *max_sizes: int) -> list[range]:
    """Return a range per axis, no longer than its `max_sizes`, that includes the first mismatch."""
    first = np.unravel_index(mismatches.argmax(), mismatches.shape)
    axes = zip(map(int, first), mismatches.shape, max_sizes, strict=True)
    return [range(size)[max(0, min(center - n // 2, size - n)) :][:n] for center, size, n in axes]


def _abbreviate_indexes(count: int, max_count: int) -> Indexes:
    return range(count) if count <= max_count else [*range(max_count - 2), None, count - 1]


def _find_min_precision(actual: Array, expected: Array) -> int:
    """Return the fewest significant digits, from 4, that distinguish every pair of entries."""
    pairs = list(zip(actual, expected, strict=True))
    precisions = (n for n in range(4, 17) if all(f"{a:.{n}g}" != f"{b:.{n}g}" for a, b in pairs))
    return next(precisions, 17)


def _select_finite(*arrays: Array) -> Array:
    values = np.concatenate(arrays, axis=None)
    return values[np.isfinite(values)] if np.isfinite(values).any() else np.zeros(1)
