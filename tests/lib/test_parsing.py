from datetime import date

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from neurona.data.parsing import (
    parse_categories,
    parse_dates,
    parse_numbers,
    parse_times,
    parse_yes_no,
)
from neurona.data.table_reader import TableError


def create_column(*cells):
    return pd.Series(cells, name="x")


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("812,50", 812.5),
        ("S/. 1,234.50", 1234.5),
        ("1\u00a0234,5 €", 1234.5),
        ("1.234.567", 1234567),
        ("0,125", 0.125),
        ("5 %", 0.05),
        ("(3.5)", -3.5),
        ("−1e-3", -0.001),
        ("\u200b12.5\ufeff", 12.5),
    ],
)
def test_number_formats_are_parsed(text, number):
    assert parse_numbers(create_column(text))[0] == number


@settings(derandomize=True, deadline=None)
@given(st.integers(-(10**11), 10**11), st.sampled_from([",.", ".,", " ,", "'."]))
def test_a_formatted_amount_is_read_back(cents, separators):
    text = f"{cents / 100:,.2f}".translate(str.maketrans(",.", separators))
    assert parse_numbers(create_column(text))[0] == cents / 100


@pytest.mark.parametrize(
    "text", ["doce", "1,23,4", "1 2", "inf", "1e999", ".", "%", "1_000", "12€50"]
)
def test_an_invalid_number_is_reported_with_its_row(text):
    with pytest.raises(TableError, match="Row 1, column x: .* is not a number"):
        parse_numbers(create_column("1", text))


def test_a_column_holds_one_currency():
    assert parse_numbers(create_column("S/ 1", "2", None, "3 PEN")).sum() == 6
    with pytest.raises(TableError, match="Row 2, column x: 'USD 3' is in another currency"):
        parse_numbers(create_column("S/ 1", "2", "USD 3"))


def test_the_column_or_an_option_disambiguates_an_ambiguous_number():
    assert parse_numbers(create_column("1.234", "2,5"))[0] == 1234
    assert parse_numbers(create_column("1.234", "2.5"))[0] == 1.234
    assert parse_numbers(create_column("1.234"), decimal=",")[0] == 1234
    for others in (["7"], ["2,5", "2.5"]):
        with pytest.raises(TableError, match="'1.234' is ambiguous"):
            parse_numbers(create_column("1.234", *others))


@pytest.mark.parametrize(
    "text",
    [
        "2025/3/9",
        "20250309",
        "2025-03-09T10:30:00Z",
        "9 de marzo de 2025",
        "09-Mar-25",
        "domingo, 9 de marzo de 2025, 01:12",
        "Sun March 9th, 2025 at 5 pm",
        "9 de marzo del 2025 a las 17:05 h",
        "Sunday, March 9, 2025",
        "March 9, 2025 1:05 PM",
    ],
)
def test_date_formats_are_parsed(text):
    assert parse_dates(create_column(text))[0] == pd.Timestamp(2025, 3, 9)


@settings(derandomize=True, deadline=None)
@given(
    st.dates(date(1970, 1, 1), date(2068, 1, 1)),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%Y-%m-%d"]),
)
def test_one_unambiguous_date_determines_the_column_order(day, date_format):
    cells = create_column(day.strftime(date_format), date(2025, 3, 25).strftime(date_format))
    assert parse_dates(cells)[0].date() == day


def test_an_ambiguous_date_needs_an_option():
    assert parse_dates(create_column("09/03/2025"), day_first=False)[0].month == 9
    for others in ([], ["25/03/2025", "03/25/2025"]):
        with pytest.raises(TableError, match="'09/03/2025' is ambiguous"):
            parse_dates(create_column("09/03/2025", *others))


@pytest.mark.parametrize(
    "text", ["31/02/2025", "45658", "ayer", "2025-13-01", "1/1/202", "2025-03-09 25:00"]
)
def test_an_invalid_date_is_rejected(text):
    with pytest.raises(TableError, match="is not a date"):
        parse_dates(create_column(text))


@pytest.mark.parametrize("parse", [parse_numbers, parse_dates, parse_times, parse_yes_no])
def test_empty_cells_stay_empty(parse):
    assert parse(create_column("", " ", "N/A", None)).isna().all()


@settings(derandomize=True, deadline=None)
@given(st.text("0123456789.,-/: e%()²mar", max_size=12))
def test_any_text_gives_a_value_or_a_table_error(text):
    for parse in (parse_numbers, parse_dates, parse_times, parse_yes_no):
        try:
            assert len(parse(create_column(text))) == 1
        except TableError as error:
            assert repr(text) in str(error)


def test_yes_and_no_are_parsed_as_one_and_zero():
    assert parse_yes_no(create_column("Sí", "no", "TRUE", "0,0", "1")).tolist() == [1, 0, 1, 0, 1]
    with pytest.raises(TableError, match="neither"):
        parse_yes_no(create_column("10"))


def test_categories_merge_spelling_variants_only():
    cells = create_column(" HUANUCO", "ica", "Ica", "Ica ", "Ica.", "A+", "A-")
    assert parse_categories(cells, ["Huánuco"]).tolist() == ["Huánuco", *["Ica"] * 4, "A+", "A-"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("7:05", "07:05:00"),
        ("12:10 a.\u00a0m.", "00:10:00"),
        ("12:10:30 PM", "12:10:30"),
        ("5 p.m.", "17:00:00"),
        ("18:30 hrs", "18:30:00"),
        ("36:15:00", "36:15:00"),
    ],
)
def test_time_formats_are_parsed(text, expected):
    assert parse_times(create_column(text))[0] == pd.Timedelta(expected)


@pytest.mark.parametrize("text", ["7", "7:60", "13:00 pm", "5 a"])
def test_an_invalid_time_is_rejected(text):
    with pytest.raises(TableError, match="is not a time"):
        parse_times(create_column(text))


def test_keep_time_gives_the_local_time():
    cells = create_column("2025-03-09T23:30:00-05:00")
    assert parse_dates(cells, keep_time=True)[0] == pd.Timestamp(2025, 3, 9, 23, 30)
