import io

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from neurona.data.cleaning import clean_sales, load_clean_sales
from neurona.data.loading import load_sales
from neurona.data.synthetic import COLUMNS, generate_sales
from neurona.data.table_reader import TableError
from neurona.i18n import current_locale

CSV_TEXT = f"""{";".join(COLUMNS)}
A;25/03/2025;09/03/2025; HUANUCO;Bodega;Web;Bebidas;4;1.000,50;5%;4;0
A;2025-03-09;;Huánuco;Bodega;Web;Bebidas;2;30.00;;;1
A;09/03/2025;;huánuco;Bodega;Web;Bebidas;2;30,00;;;1
Total;;;;;;;8;1060.50;;;2
"""


@pytest.fixture
def raw(tmp_path):
    (tmp_path / "sales.csv").write_text(CSV_TEXT, encoding="utf-8")
    return load_sales(tmp_path / "sales.csv")


def test_a_small_file_is_cleaned_to_the_expected_values(raw):
    table, _ = clean_sales(raw)
    expected = {
        "fecha": [pd.Timestamp(2025, 3, 25), pd.Timestamp(2025, 3, 9)],
        "ciudad": ["Huánuco", "Huánuco"],
        "monto": [1000.5, 30],
        "descuento": [0.05, 0],
        "satisfaccion": [4, 3],
        "precio_unitario": [250.125, 15],
        "visita_numero": [2, 1],
        "sin_compra_previa": [0, 1],
        "sin_descuento": [0, 1],
        "sin_satisfaccion": [0, 1],
    }
    assert table[list(expected)].to_dict("list") == expected


def test_the_report_gives_the_lines_that_each_step_changed(raw):
    _, report = clean_sales(raw)
    assert {name: (step.repaired, step.dropped) for name, step in report.steps.items()} == {
        "incomplete": ((), (5,)),
        "dates": ((2, 4), ()),
        "numbers": ((2, 4), ()),
        "categories": ((2, 4), ()),
        "duplicates": ((), (4,)),
        "discount": ((3,), ()),
        "rating": ((3,), ()),
    }


@pytest.mark.parametrize(
    ("language", "summary", "location"),
    [("en", "4 rows read, 2 kept", "(lines 5)"), ("es", "4 filas leídas, 2 ", "(líneas 5)")],
)
def test_the_report_prints_in_the_current_language(raw, monkeypatch, language, summary, location):
    _, report = clean_sales(raw)
    monkeypatch.setattr(current_locale, "language", language)
    assert summary in str(report) and location in str(report)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("unidades", "0"),
        ("unidades", "2.5"),
        ("monto", "-3"),
        ("monto", "mucho"),
        ("descuento", "5"),
        ("satisfaccion", "6"),
        ("fecha_ultima_compra", "2025-12-01"),
        ("compro", "2"),
    ],
)
def test_an_invalid_value_is_named_with_its_line(raw, name, value):
    raw.loc[3, name] = value
    with pytest.raises(TableError, match=f"Line 3, column {name}: '{value}'"):
        clean_sales(raw)


def test_the_report_notes_skipped_titles_and_unknown_categories(raw, tmp_path):
    assert clean_sales(raw)[1].notes == ()
    mojibake = "Ventas\n" + CSV_TEXT.replace("Huánuco", "HuÃ¡nuco").replace("HUANUCO", "Lima.")
    (tmp_path / "garbled.csv").write_text(mojibake, encoding="utf-8")
    table, report = clean_sales(load_sales(tmp_path / "garbled.csv"))
    assert table["ciudad"].tolist() == ["Lima", "HuÃ¡nuco", "Huánuco"]
    assert str(report).splitlines()[-2:] == [
        "Lines above the header, skipped as titles: 1",
        "Kept as new values of ciudad; check their spelling: 'HuÃ¡nuco'",
    ]


def test_an_empty_column_is_named(raw):
    with pytest.raises(TableError, match="canal is the emptiest"):
        clean_sales(raw.assign(canal=""))


def test_ambiguous_dates_require_day_first(raw):
    with pytest.raises(TableError, match="Line 4, column fecha: '09/03/2025' is ambiguous"):
        clean_sales(raw.loc[[4]])
    assert clean_sales(raw.loc[[4]], day_first=True)[0]["fecha"][0].month == 3


def test_the_course_table_loses_only_its_duplicates_and_is_not_altered():
    raw = load_sales()
    table, report = clean_sales(raw)
    assert_frame_equal(raw, load_sales())
    assert_frame_equal(table, load_clean_sales())
    assert report.steps["duplicates"].dropped == tuple(raw.index[raw.duplicated()])
    assert table.shape == (3000, 17)
    assert list(table.columns[table.isna().any()]) == ["fecha_ultima_compra"]


def test_later_rows_change_nothing_in_earlier_ones():
    raw = generate_sales(rows=400)
    first_rows, _ = clean_sales(raw.iloc[:200])
    assert_frame_equal(first_rows, clean_sales(raw)[0].iloc[: len(first_rows)])


def test_tables_that_pandas_read_or_joined_give_the_same_result():
    raw = generate_sales(rows=100)
    for other in (pd.read_csv(io.StringIO(raw.to_csv())), pd.concat([raw, raw])):
        assert_frame_equal(clean_sales(other)[0], load_clean_sales(rows=100))
