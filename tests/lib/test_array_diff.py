import base64
from xml.etree import ElementTree

import numpy as np
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis.extra.numpy import array_shapes, arrays

from neurona.checking.comparison import Tolerance, find_differences
from neurona.display.array_diff import ArrayDiff, render_array_diff

MATRIX = np.arange(1.0, 13).reshape(3, 4)


def render_diff(actual, expected):
    return render_array_diff(
        next(find_differences(actual, expected, Tolerance()), None), Tolerance()
    )


def render_document(actual, expected):
    return BeautifulSoup(render_diff(actual, expected).html, "html.parser")


def list_entries(document, style="background-color"):
    return [span.get_text() for span in document("span") if style in span["style"]]


def list_boxed_entries(document):
    return list_entries(document, "2px solid;")


def get_curve_paths(document):
    svg = ElementTree.fromstring(base64.b64decode(document.img["src"].partition(",")[2]))
    _, expected, actual_path, markers = (path.get("d") for path in svg.iterfind(".//{*}path"))
    return expected, actual_path, markers


@pytest.mark.parametrize(
    ("actual", "expected"),
    [
        (1.0, 2.0),
        ([1.0, 2.0, 3.0], [1.0, 2.0, 4.0]),
        (3.0, MATRIX),
        (None, MATRIX),
        ("a", "b"),
        (np.ones((2, 2, 2)), MATRIX),
        (MATRIX, MATRIX),
    ],
)
def test_scalars_short_vectors_and_equal_arrays_give_an_empty_diff(actual, expected):
    assert render_diff(actual, expected) == ArrayDiff()


def test_the_entries_that_differ_are_boxed_on_both_sides():
    actual = MATRIX.copy()
    actual[0, 1], actual[2, 3], actual[1, 1] = -5, np.nan, actual[1, 1] + 1e-12
    assert list_boxed_entries(render_document(actual, MATRIX)) == ["-5", "nan", "2", "12"]
    assert "2 of 12" in render_document(actual, MATRIX).get_text()


def test_precision_increases_until_mismatched_entries_differ():
    assert list_boxed_entries(render_document([[1.00001]], np.array([[1.0]]))) == ["1.00001", "1"]


def test_a_large_matrix_is_cropped_around_the_first_mismatch():
    actual = np.zeros((500, 300))
    actual[499, 150] = 7
    document = render_document(actual, np.zeros((500, 300)))
    assert list_boxed_entries(document) == ["7", "0"]
    assert {"499", "150"} <= set(list_entries(document, "opacity"))
    assert "the part around the first" in document.get_text()


def test_the_subscript_is_in_the_label_and_is_escaped():
    document = render_document({"<b>": [MATRIX + 1]}, {"<b>": [MATRIX]})
    assert "Your result ['<b>'][0]" in document.get_text() and document.b is None


def test_a_long_vector_is_two_curves_with_a_cross_at_each_difference():
    expected = np.arange(11.0)
    actual = np.where(expected == 5, 10, expected)
    expected_path, actual_path, markers = get_curve_paths(render_document(actual, expected))
    assert "L190,55" in expected_path and "L190,0" in actual_path
    assert markers.count("M") == 1 and markers.startswith("M190,0")


def test_a_curve_has_a_gap_at_a_nan():
    expected = np.arange(11.0)
    expected_path, actual_path, _ = get_curve_paths(
        render_document(np.where(expected == 5, np.nan, expected), expected)
    )
    assert actual_path.count("M") == expected_path.count("M") + 1


def test_two_shapes_are_outlined_entry_by_entry():
    document = render_document(MATRIX[:2, :3].T, MATRIX[:2, :3])
    assert "".join(list_entries(document)) == "152637" + "123567"
    assert [code.get_text() for code in document("code")] == ["(3, 2)", "(2, 3)"]


def test_a_single_row_is_distinguished_from_a_vector():
    indexes = [
        text
        for text in list_entries(render_document(np.ones((1, 2)), np.ones(2)), "opacity")
        if text
    ]
    assert indexes == ["0", "1", "0"] + ["0", "1"]


@pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")
@given(array_shapes(max_dims=2, min_side=0, max_side=200).flatmap(lambda s: arrays(float, (2, *s))))
def test_any_numbers_give_html_of_bounded_size(pair):
    actual, expected = pair
    for diff in (
        render_diff(actual, expected),
        render_diff(actual.T, expected),
        render_diff(actual.ravel(), expected.ravel()),
    ):
        assert len(diff.html) < 40_000
