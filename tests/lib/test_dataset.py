from unittest import mock

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_equal

from neurona.data import parsing, type_inference
from neurona.data.cross_validation import create_folds
from neurona.data.dataset import read_dataset
from neurona.data.loading import load_sales
from neurona.data.table_reader import TableError
from neurona.i18n import current_locale

ROW_COUNT = 120


def create_table(**overrides):
    i = np.arange(ROW_COUNT)
    columns = {
        "Row": i + 1,
        "Joined": pd.date_range("2025-01-01", periods=ROW_COUNT).strftime("%Y-%m-%d"),
        "City": np.array(["Lima", "Huánuco", "Cusco"])[i % 3],
        "Amount": 900.5 + 37 * i,
        "Rating": np.where(i % 10 == 0, "", (1 + i % 5).astype(str)),
        "Member": np.where(i % 4 == 0, "yes", "no"),
        "Country": "Perú",
        "Plan": np.array(["pro", "basic", "team"])[i // 40],
    }
    return pd.DataFrame(columns | overrides)


def test_every_row_and_column_is_in_the_report(tmp_path):
    cells = create_table()
    cells.loc[[0, 5], "Plan"] = ["", "N/A"]
    cells.to_csv(tmp_path / "plans.csv", index=False)
    data = read_dataset(tmp_path / "plans.csv", " PLAN", ignore=["Joined"])
    assert repr(data).splitlines() == [
        "120 rows read, 118 used.",
        "Rows left out, with plan empty or marked as missing (NA, None, ?): 2 (line(s) 2, 7).",
        "Classes of plan: basic (40), pro (38), team (40).",
        "Numbers: amount, rating.",
        "Yes or no: member.",
        "Categories: city.",
        "Left out, as identifiers or free text: row.",
        "Left out, as empty or constant: country.",
        "Left out at your request: joined.",
        "Empty cells, kept and marked as empty: rating (11).",
    ]
    assert list(data.inputs) == ["city", "amount", "rating", "member"]
    assert_equal(data.y, np.repeat([1, 0, 2], [38, 40, 40]))


def test_the_report_uses_the_current_language(monkeypatch):
    monkeypatch.setattr(current_locale, "language", "es")
    assert "Clases de member: no (90), sí (30)." in repr(read_dataset(create_table(), "member"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_spanish_excel_csv_needs_no_option(tmp_path, encoding):
    plain = create_table()
    saved = plain.assign(
        Joined=pd.to_datetime(plain["Joined"]).dt.strftime("%d/%m/%Y"),
        Amount=[f"{x:,.2f}".translate(str.maketrans(",.", ".,")) for x in plain["Amount"]],
        Member=plain["Member"].map({"yes": "VERDADERO", "no": "FALSO"}),
    ).rename(columns=str.upper)
    text = "Planes 2025;;;;;;;\r\n" + saved.to_csv(sep=";", index=False, lineterminator="\r\n")
    (tmp_path / "excel.csv").write_bytes(text.encode(encoding))
    expected = read_dataset(plain, "Plan")
    actual = read_dataset(tmp_path / "excel.csv", "Plan")
    assert "title above the header: line(s) 1." in repr(actual)
    pd.testing.assert_frame_equal(expected.inputs, actual.inputs.reset_index(drop=True))
    assert_equal(expected.y, actual.y)


@pytest.mark.parametrize(
    ("cells", "options", "english", "spanish"),
    [
        (
            create_table().drop(columns="Plan"),
            {},
            "no column called 'Plan'.* city",
            "ninguna columna",
        ),
        (create_table(), {"ignore": ["Twon"]}, "no column called 'Twon'", "ninguna columna"),
        (create_table(), {"group": "plan"}, "is the target", "es el objetivo"),
        (
            create_table(),
            {"numbers": ["City"], "ignore": ["City"]},
            "another option",
            "otra opción",
        ),
        (create_table(plan=1), {}, "Two columns", "Dos columnas"),
        (create_table(Plan=np.arange(ROW_COUNT) * 1.5), {}, "continuous .*120", "continua"),
        (create_table(Plan=np.arange(ROW_COUNT) % 24), {}, "continuous .*24", "continua"),
        (
            create_table(Plan=np.arange(ROW_COUNT) ** 0.5 // 1 / 4),
            {},
            "continuous .*11",
            "continua",
        ),
        (
            create_table(Plan=[f"p{i}" for i in range(ROW_COUNT)]),
            {},
            "limit is 50 classes",
            "límite",
        ),
        (create_table(Plan=["Pro", "PRO "] * 60), {}, "only one class", "una sola clase"),
        (
            create_table(Plan=["a", "b"] * 59 + ["b", "bb"]),
            {},
            r"bb .*1 row.*row\(s\) 119",
            "La clase bb",
        ),
        (create_table()[:49], {}, "Too few rows: 49", "pocas filas: 49"),
        (create_table(Plan=""), {}, "Too few rows: 0", "pocas filas: 0"),
        (create_table()[["Row", "Country", "Plan"]], {}, "No column is left", "No queda"),
    ],
)
def test_invalid_input_raises_a_bilingual_error(cells, options, english, spanish):
    with pytest.raises(TableError, match=english) as error_info:
        read_dataset(cells, "Plan", **options)
    assert spanish in error_info.value.message["es"]


def test_numbered_classes_are_ordered_as_numbers():
    data = read_dataset(create_table(Plan=["10", "2", "2.0"] * 40), "Plan")
    assert list(map(str, data.classes)) == ["2", "10"]
    assert_equal(data.y[:3], [1, 0, 0])


def test_a_repeated_identifier_groups_its_rows_and_an_empty_one_groups_none():
    customer_ids = [f"C{i // 3}" for i in range(ROW_COUNT - 3)] + [""] * 3
    data = read_dataset(create_table(customer_id=customer_ids), "Plan")
    assert_equal(data.groups, [*np.arange(ROW_COUNT - 3) // 3, 39, 40, 41])
    assert "customer_id" not in data.inputs and "(42 groups)" in repr(data)


def test_a_named_group_is_not_an_input():
    data = read_dataset(create_table(), "Plan", group="City")
    assert_equal(data.groups, np.arange(ROW_COUNT) % 3)
    assert "city" not in data.inputs


def test_duplicates_are_grouped_unless_most_rows_are_duplicates():
    data = read_dataset(pd.concat([create_table(), create_table()[:2]], ignore_index=True), "Plan")
    assert_equal(data.groups, [*range(ROW_COUNT), 0, 1])
    assert_equal(
        read_dataset(create_table()[["City", "Plan"]], "Plan").groups, np.arange(ROW_COUNT)
    )


@pytest.mark.parametrize("excel_error", ["#DIV/0!", "#¡DIV/0!", "#¿NOMBRE?"])
def test_an_excel_error_is_an_empty_cell_and_is_counted(excel_error):
    cells = create_table().astype(str)
    cells.loc[[3, 50], "Amount"] = excel_error
    data = read_dataset(cells, "Plan")
    assert_equal(np.flatnonzero(data.inputs["amount"].isna()), [3, 50])
    assert "amount (2)" in repr(data)


def test_an_empty_target_name_lists_the_columns():
    with pytest.raises(TableError, match="name the column to predict.*city, amount"):
        read_dataset(create_table(), "")


def test_an_xlsx_file_needs_no_option(tmp_path):
    cells = create_table(Amount=1.001 + np.arange(ROW_COUNT) // 2)  # ambiguous if it were text
    typed = cells.assign(Joined=pd.to_datetime(cells["Joined"]), Member=cells["Member"] == "yes")
    typed.to_excel(tmp_path / "plans.xlsx", index=False)
    actual = read_dataset(tmp_path / "plans.xlsx", "Plan").inputs.reset_index(drop=True)
    pd.testing.assert_frame_equal(actual, read_dataset(cells, "Plan", decimal=".").inputs)


@pytest.mark.parametrize("name", ["cod_distrito", "ZIP Code", "Código postal del cliente"])
def test_a_repeating_code_does_not_group_the_rows(name):
    data = read_dataset(create_table(**{name: 15_000 + np.arange(ROW_COUNT) % 40}), "Plan")
    assert_equal(data.groups, np.arange(ROW_COUNT))
    assert 'suggests a code, not a person. Add group="' in repr(data)


def test_a_person_code_is_preferred_to_an_earlier_identifier():
    rows = np.arange(ROW_COUNT)
    data = read_dataset(create_table(store_id=rows % 40, cod_cliente=rows // 2), "Plan")
    assert_equal(data.groups, rows // 2)


SKEWED_IDS = np.where(np.arange(ROW_COUNT) % 4 == 0, 0, np.arange(ROW_COUNT))


@pytest.mark.parametrize(
    "customer_ids", [SKEWED_IDS, np.maximum(np.arange(ROW_COUNT), 15)], ids=["size", "class"]
)
def test_an_identifier_that_unbalances_the_folds_does_not_group_the_rows(customer_ids):
    data = read_dataset(create_table(customer_id=customer_ids), "Plan")
    assert {len(test) for *_, test in create_folds(data.y, data.groups)} == {ROW_COUNT / 5}
    assert "customer_id repeats, but does not group the rows: the folds would" in repr(data)


def test_a_requested_group_is_used_with_a_warning_if_unbalanced():
    data = read_dataset(create_table(customer_id=SKEWED_IDS), "Plan", group="customer_id")
    assert np.bincount(data.groups).max() == 30
    assert "unbalances the folds. Its largest group has 25%" in repr(data)


def test_duplicates_that_unbalance_the_folds_are_not_grouped():
    data = read_dataset(create_table(Amount=SKEWED_IDS / 2)[["Amount", "Plan"]], "Plan")
    assert_equal(data.groups, np.arange(ROW_COUNT))
    assert "inputs: 29. They are not kept together" in repr(data)


def test_the_course_table_is_grouped_by_customer():
    assert read_dataset(load_sales(), "compro").groups.max() + 1 == 600


def test_a_time_of_day_is_an_input():
    times = pd.date_range("2025-03-19 08:00", periods=ROW_COUNT, freq="7min")
    cells = create_table(Hora=times.strftime("%H:%M"), Joined=times.strftime("%d/%m/%Y %H:%M"))
    data = read_dataset(cells, "Plan")
    assert "Dates with a time of day: joined.\nTimes: hora." in repr(data)
    assert data.inputs["hora"][1] == pd.Timedelta(hours=8, minutes=7)
    assert data.inputs["joined"].tolist() == times.tolist()


def create_floor_table(invalid_count):
    floors = [str(row % 20) for row in range(ROW_COUNT - invalid_count)]
    return create_table(Floor=floors + ["2A"] * invalid_count)


def test_a_few_non_numeric_cells_raise_an_error_that_names_the_options():
    pattern = r"""'2A' is not a number.* numbers=\["floor"\].*\(3\).* categories=\["floor"\]"""
    with pytest.raises(TableError, match=pattern):
        read_dataset(create_floor_table(3), "Plan")


def test_the_numbers_option_reads_non_numeric_cells_as_missing_and_reports_them():
    data = read_dataset(create_floor_table(3), "Plan", numbers=["Floor"])
    assert_equal(data.inputs["floor"].to_numpy()[-4:], [16, np.nan, np.nan, np.nan])
    assert "read as empty: 3, such as '2A' (row(s) 117, 118, 119)" in repr(data)


def test_a_mostly_numeric_column_that_is_read_as_text_is_reported():
    report = repr(read_dataset(create_floor_table(40), "Plan"))
    assert "floor holds mostly numbers" in report and 'numbers=["floor"]' in report


def test_a_target_of_numbers_and_labels_is_categorical():
    classes = read_dataset(create_floor_table(20), "Floor").classes
    assert len(classes) == 21 and "2A" in map(str, classes)


def test_parsing_work_is_linear_in_the_number_of_ambiguous_columns():
    def count_parsed_cells(column_count):
        columns = {
            f"x{i}": [f"{i + 1}.{100 + 7 * row}" for row in range(60)] for i in range(column_count)
        }
        cells = pd.DataFrame(columns).assign(price=["0,5", "1,5"] * 30, y=["a", "b"] * 30)
        parse = mock.Mock(wraps=parsing.parse_number_candidates)
        with (
            mock.patch.object(parsing, "parse_number_candidates", parse),
            mock.patch.dict(
                type_inference._CANDIDATE_PARSERS, {type_inference.ColumnType.NUMBER: parse}
            ),
        ):
            assert read_dataset(cells, "y").inputs["x0"][0] == 1100
        return parse.call_count

    assert count_parsed_cells(30) <= 10 * count_parsed_cells(3)
