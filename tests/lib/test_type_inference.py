import numpy as np
import pandas as pd
import pytest

from neurona.data.table_reader import TableError
from neurona.data.type_inference import ColumnType, parse_columns

ROWS = range(100)


def parse_table(options=None, **columns):
    return parse_columns(pd.DataFrame(columns, dtype=object), **(options or {}))


@pytest.mark.parametrize(
    ("name", "cells", "expected_type"),
    [
        ("amount", [f"S/ {i * 37},50" for i in ROWS], ColumnType.NUMBER),
        ("salary", [str(1000 + i * i) for i in ROWS], ColumnType.NUMBER),
        ("age", [str(20 + i % 45) for i in ROWS], ColumnType.NUMBER),
        ("paid", [f"{i}.5" for i in ROWS], ColumnType.NUMBER),
        ("rating", ["", "3", "", "", "5"], ColumnType.NUMBER),
        ("member", ["Sí", "no", "", "TRUE"], ColumnType.YES_NO),
        ("day", [f"{1 + i % 28}/03/2025" for i in ROWS], ColumnType.DATE),
        ("day", ["20250309", "20241231"], ColumnType.DATE),
        ("hour", [f"{i % 24}:{i % 60:02}" for i in ROWS], ColumnType.TIME),
        ("hour", ["9:30 a. m.", "", "5 PM"], ColumnType.TIME),
        ("score", ["2:1", "0:0"], ColumnType.CATEGORY),
        ("seen", ["2025-03-09 10:30", "2025-03-10"], ColumnType.TIMESTAMP),
        ("city", ["Lima", "Cusco"], ColumnType.CATEGORY),
        ("doors", ["1", "2", "3"] * 30 + ["4 or more"], ColumnType.CATEGORY),
        ("store_id", [str(i % 4) for i in ROWS], ColumnType.CATEGORY),
        ("row", [str(500 + i) for i in ROWS], ColumnType.IDENTIFIER),
        ("customerid", [str(i % 40 * 977) for i in ROWS], ColumnType.IDENTIFIER),
        ("email", [f"{i}@example.com" for i in ROWS], ColumnType.IDENTIFIER),
        ("country", ["Perú", "PERU", "Perú."], ColumnType.CONSTANT),
        ("notes", ["", ""], ColumnType.CONSTANT),
    ],
)
def test_column_type_is_inferred(name, cells, expected_type):
    assert parse_table(**{name: cells})[1] == {name: expected_type}


def test_excel_serials_are_dates_only_in_a_date_column():
    values, column_types = parse_table(
        fecha_alta=["45725", "", "45726"], sueldo=["45725", "", "45726"]
    )
    assert column_types == {"fecha_alta": ColumnType.DATE, "sueldo": ColumnType.NUMBER}
    assert values["fecha_alta"][0] == pd.Timestamp("2025-03-09")


def test_numbers_can_be_declared_labels():
    values, column_types = parse_table({"categories": ["region"]}, region=["3", "7"])
    assert column_types["region"] is ColumnType.CATEGORY and list(values["region"]) == ["3", "7"]


@pytest.mark.parametrize("cell_template", ["{}.5", "2025-03-{}"])
def test_one_invalid_cell_raises_instead_of_making_the_column_categorical(cell_template):
    with pytest.raises(TableError, match="Row 20, column x: 'pending'"):
        parse_table(x=[cell_template.format(10 + i) for i in range(20)] + ["pending"])


def test_other_columns_disambiguate_an_ambiguous_one():
    values, _ = parse_table(
        a=["1.234", "987"], b=["0,5", "2"], c=["01/02/2025", ""], d=["25/03/2025", "01/01/2025"]
    )
    np.testing.assert_equal(values["a"].to_numpy(), [1234, 987])
    assert values["c"][0] == pd.Timestamp("2025-02-01")


def test_an_ambiguous_table_requires_the_decimal_option():
    with pytest.raises(TableError, match="column a: '1.234' is ambiguous"):
        parse_table(a=["1.234", "987"], b=["5", "2"])
    assert parse_table({"decimal": "."}, a=["1.234", "987"])[0]["a"][0] == 1.234
