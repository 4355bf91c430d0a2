import csv
import io
import subprocess
import sys
import threading
from datetime import datetime, time, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import openpyxl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from neurona.data import records, table_reader
from neurona.data.table_reader import NOTES_ATTRIBUTE, TITLES_ATTRIBUTE, TableError, read_table
from neurona.i18n import current_locale

CSV_TEXT = "ciudad,monto_total,canal\nHuánuco,1,Web\nLima,2,\n"
EXPECTED_CELLS = {"ciudad": ["Huánuco", "Lima"], "monto_total": ["1", "2"], "canal": ["Web", ""]}


@pytest.fixture
def read_content(tmp_path):
    def read_content(content, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, **options)

    return read_content


@pytest.fixture(scope="module")
def server_url():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = CSV_TEXT.encode()
            self.send_response(
                200 if self.path in ("/mi%20a%C3%B1o.csv", "/truncated.csv") else 404
            )
            self.send_header(
                "Content-Length", str(len(body) + 50 * (self.path == "/truncated.csv"))
            )
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *arguments):
            pass

    with (
        HTTPServer(("127.0.0.1", 0), Handler) as server,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize(
    "content",
    [
        CSV_TEXT,
        "\ufeff" + CSV_TEXT,
        *(CSV_TEXT.replace(",", delimiter) for delimiter in ";\t|"),
        *(CSV_TEXT.replace("\n", end) for end in ("\r\n", "\r", "\n\n", "\n,,\n", ",\n")),
        CSV_TEXT.replace("ciudad,monto_total,canal", " CIUDAD ,Monto Total,Canál"),
        "Ventas de marzo\n\n" + CSV_TEXT,
        "Ventas de marzo,,\n" + CSV_TEXT,
        "sep=;\n" + CSV_TEXT.replace(",", ";"),
        "Curso:,Álgebra,\n" + CSV_TEXT,
        "Exportado el,2025-03-09,\n,,\n" + CSV_TEXT,
        "Ventas, marzo\n\n" + CSV_TEXT,
        f"```csv\n{CSV_TEXT}```\n",
        CSV_TEXT.replace(",", ", "),
        CSV_TEXT.replace("canal\n", "canal\n-,-,-\n"),
        CSV_TEXT.replace("canal\n", "canal\n-----------\n"),
        CSV_TEXT.replace("Web\n", "Web,\n").replace("2,\n", "2,,\n"),
    ],
)
def test_formatting_variants_give_the_same_cells(read_content, content):
    assert read_content(content).to_dict("list") == EXPECTED_CELLS


def test_decimal_commas_are_not_delimiters(read_content):
    assert read_content("a;b\n1,5;2,5\n3,5;4,5\n").to_dict("list") == {
        "a": ["1,5", "3,5"],
        "b": ["2,5", "4,5"],
    }


@pytest.mark.parametrize(
    ("content", "rows"),
    [
        ("Apellido, Nombre;correo\nPaz, Ana;a@example.edu\n", [["Paz, Ana", "a@example.edu"]]),
        ("Apellido, Nombre;Nota, sobre 20\nPaz, Ana;15,5\n", [["Paz, Ana", "15,5"]]),
        ('id, nombre\n007, "Paz, Ana"\n', [["007", "Paz, Ana"]]),
        ("Curso:,Álgebra\nid,nombre\n007,Ana\n", [["007", "Ana"]]),
        ("Lista\n\nid,nombre\n007,Ana\n", [["007", "Ana"]]),
        ("sep=,\nid,nombre\n007,Ana\n", [["007", "Ana"]]),
        ("Nombre:,Nota:\nAna,15\n", [["Ana", "15"]]),
        ("correo\na@example.edu\n", [["a@example.edu"]]),
        ("nombre,2024,2025\nAna,15,17\n", [["Ana", "15", "17"]]),
        ("nombre,1,2\nAna,15,17\n", [["Ana", "15", "17"]]),
        ("nombre,09/03/2025\nAna,1\n", [["Ana", "1"]]),
        ("pago,n\nTotal,1\nTotal,2\n", [["Total", "1"], ["Total", "2"]]),
    ],
)
def test_a_narrow_roster_or_an_unusual_header_keeps_its_rows(read_content, content, rows):
    assert read_content(content).to_numpy().tolist() == rows


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "mac-roman"])
def test_another_encoding_is_read_when_it_is_named(read_content, encoding):
    assert (
        read_content(CSV_TEXT.encode(encoding), encoding=encoding).to_dict("list") == EXPECTED_CELLS
    )


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16"])
def test_excel_encodings_need_no_option(read_content, encoding):
    assert read_content(CSV_TEXT.encode(encoding)).to_dict("list") == EXPECTED_CELLS


def test_a_fallback_encoding_is_reported(read_content):
    (note,) = read_content(CSV_TEXT.encode("cp1252")).attrs[NOTES_ATTRIBUTE]
    assert "decoded as cp1252" in note["en"]


def create_workbook(**rows_by_sheet):
    workbook, content = openpyxl.Workbook(), io.BytesIO()
    workbook.remove(workbook.active)
    for name, rows in rows_by_sheet.items():
        worksheet = workbook.create_sheet(name)
        for row in rows:
            worksheet.append(row)
    workbook.save(content)
    return content.getvalue()


WORKSHEET = [["Ventas"], [], ["Ciudad", "Monto total", "Canal"], ["Huánuco", 1, "Web"], ["Lima", 2]]


def test_a_workbook_gives_the_same_cells_indexed_by_row_number(read_content):
    table = read_content(create_workbook(Datos=WORKSHEET))
    assert table.to_dict("list") == EXPECTED_CELLS
    assert list(table.index) == [4, 5]


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (1.234, "1.2340"),
        (datetime(2025, 3, 9, 14, 30), "2025-03-09 14:30:00"),
        (time(14, 30), "14:30:00"),
        (timedelta(hours=36, minutes=5), "36:05:00"),
    ],
)
def test_a_typed_workbook_cell_becomes_unambiguous_text(read_content, value, expected):
    assert read_content(create_workbook(Datos=[["x"], [value]]))["x"].tolist() == [expected]


def test_a_worksheet_is_selected_by_name(read_content):
    content = create_workbook(Portada=[["Informe"]], Datos=WORKSHEET)
    assert read_content(content, sheet="Datos").to_dict("list") == EXPECTED_CELLS


@pytest.mark.parametrize(
    ("sheet", "expected_message"),
    [(None, "no data.* pass sheet='Datos'"), ("x", "are: Portada, Datos")],
)
def test_an_empty_or_unknown_worksheet_lists_the_others(read_content, sheet, expected_message):
    with pytest.raises(TableError, match=expected_message):
        read_content(create_workbook(Portada=[["Informe"]], Datos=WORKSHEET), sheet=sheet)


def test_the_unpacked_size_of_a_workbook_is_limited(read_content, monkeypatch):
    monkeypatch.setattr(records, "MAX_UNPACKED_BYTES", 100)
    with pytest.raises(TableError, match="unpacks to over"):
        read_content(create_workbook(Datos=WORKSHEET))


@pytest.mark.parametrize(
    "path",
    [
        r"C:\Users\ana\tabla.csv",
        r'"C:\Users\ana\tabla.csv"',  # Explorer's "Copy as path"
        "\u202aC:/Users/ana/tabla.csv",
        "D:\notas\tabla.csv",  # without the r prefix
        r"\\servidor\datos\tabla.csv",
    ],
)
def test_a_windows_path_falls_back_to_the_uploaded_file(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tabla.csv").write_text(CSV_TEXT, encoding="utf-8")
    table = read_table(path)
    assert table.to_dict("list") == EXPECTED_CELLS
    assert "read instead: tabla.csv" in table.attrs[NOTES_ATTRIBUTE][0]["en"]


def test_a_relative_path_with_backslashes_is_opened(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "datos").mkdir()
    (tmp_path / "datos/ventas.csv").write_text(CSV_TEXT, encoding="utf-8")
    assert read_table("datos\ventas.csv").to_dict("list") == EXPECTED_CELLS


def test_a_missing_windows_path_is_shown_as_it_was_typed():
    with pytest.raises(TableError, match=r"path D:\\notas\\absent.csv.* upload it.* 'absent.csv'"):
        read_table("D:\notas\absent.csv")


def test_the_lms_readers_import_no_large_library():
    code = "import sys, autograder.lms.table, autograder.lms.dates; print(*sys.modules)"
    modules = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "neurona.data.records" in modules
    assert not modules & {"numpy", "pandas", "openpyxl", "bs4"}


def test_skipped_title_lines_are_recorded(read_content):
    assert read_content("Ventas\nMarzo\n\n" + CSV_TEXT).attrs[TITLES_ATTRIBUTE] == (1, 2)
    assert read_content(CSV_TEXT).attrs[TITLES_ATTRIBUTE] == ()


def test_a_row_of_totals_can_be_kept(read_content):
    assert read_content(CSV_TEXT + "Total,3,\n", keep_totals=True)["ciudad"].iloc[-1] == "Total"


def test_the_index_is_the_line_in_the_file(read_content):
    assert list(read_content('Title\na,b\n\n1,"two\nlines"\n3,4\n').index) == [4, 6]


def test_a_column_without_a_name_keeps_its_values(read_content):
    assert read_content(",a,b\n0,1,2\n")["column_1"].tolist() == ["0"]


@pytest.mark.parametrize(
    ("content", "expected_message"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "xls"),
        (b"PK\x03\x04\x00\x00", "workbook"),
        (CSV_TEXT.replace("Lima", "Lima\0"), "Line 3: .* NUL"),
        ("", "no data"),
        ("a,b\n", "no data"),
        ("<!DOCTYPE html>\n<html>", "web page"),
        (CSV_TEXT + "Piura,3,50,Web\n", "Line 4: 'Piura,3,50,Web' has 4 cells"),
        (CSV_TEXT + "Piura,3\n", "Line 4: 'Piura,3' has 2 cells"),
        (CSV_TEXT + '"Piura,3,Web\nCusco,4,Web\n', "Line 4: .* quotation mark"),
        (CSV_TEXT + "Piura,3,50,\n", "Line 4: 'Piura,3,50,' has 4 cells"),
        (CSV_TEXT + 'Piura,3,"\nCusco,4,"\n', "Line 4: .* lone quotation mark"),
        (CSV_TEXT + '",3,Web\n",4,Web\n', "Line 4: .* lone quotation mark"),
        (CSV_TEXT + "\ufeff" + CSV_TEXT, "Line 4 repeats the header"),
        (CSV_TEXT + "TOTAL:,3,\n", "Line 4: .* row of totals"),
        ("Ana,a@example.edu\nLuis,l@example.edu\n", "Line 1: .* Add a header"),
        ("a@example.edu\nl@example.edu\n", "Line 1: .* Add a header"),
        ("20250123,Ana\n20250456,Luis\n", "Line 1: .* Add a header"),
        ("Ana,15\nLuis,\nEva,12\n", "Line 1: .* Add a header"),
        ("nombre,,\nAna,A,2025-03-09\nLuis,B,2025-03-10\n", "Line 2: .* Add a header"),
        ("nombre\nPaz, Ana\nSoto, Luis\n", "Line 1: 'nombre' may be a title"),
        ("Año,ano\n1,2\n", "Line 1: two columns are called 'ano'"),
        ("1,2\n3,4\n", "Line 1: .* Add a header"),
        ("monto\n1,5\n2,5\n", "Line 2: .* Add a header"),
    ],
)
def test_a_file_that_cannot_be_read_raises_a_bilingual_error(
    read_content, monkeypatch, content, expected_message
):
    with pytest.raises(TableError, match=expected_message) as error_info:
        read_content(content)
    monkeypatch.setattr(current_locale, "language", "es")
    assert str(error_info.value) == error_info.value.message["es"] != error_info.value.message["en"]


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(TableError, match="Cannot open .*absent.csv"):
        read_table(tmp_path / "absent.csv")


def test_the_size_limit_is_exact(read_content, monkeypatch):
    monkeypatch.setattr(table_reader, "MAX_BYTES", len(CSV_TEXT.encode()))
    assert len(read_content(CSV_TEXT)) == 2
    with pytest.raises(TableError, match="over the limit"):
        read_content(CSV_TEXT + "\n")


@pytest.mark.parametrize("name", ["mi año.csv", "mi%20a%C3%B1o.csv"])
def test_a_url_is_read_like_a_file(server_url, name):
    assert read_table(f"{server_url}/{name}").to_dict("list") == EXPECTED_CELLS


@pytest.mark.parametrize(
    ("name", "expected_message"), [("absent.csv", "404"), ("truncated.csv", "IncompleteRead")]
)
def test_a_failed_download_reports_its_cause(server_url, name, expected_message):
    with pytest.raises(TableError, match=f"Cannot open .*{expected_message}"):
        read_table(f"{server_url}/{name}")


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.text('ab1,,;:" \n\n', max_size=30))
def test_any_text_gives_a_table_or_a_table_error(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_text(text, encoding="utf-8")
    try:
        table = read_table(path)
    except TableError as error:
        assert error.message["en"] != error.message["es"]
        return
    if '"' not in text:  # then a row is a line, and each is a title, the header or in the table
        lines = {n for n, line in enumerate(text.split("\n"), 1) if set(line) & set("ab1:")}
        assert len(lines - {*table.attrs[TITLES_ATTRIBUTE], *table.index}) <= 1


cell_strategy = st.text('añ1 ,;\t"\n', max_size=6).map("x{}".format)


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.lists(cell_strategy, min_size=3, max_size=3), min_size=1), st.sampled_from(",;\t|")
)
@example(rows=[["x", "x;", "x\n;1"], ["x", "x;\n1", "x;"]], delimiter=",")
def test_what_a_csv_writer_writes_is_read_back(tmp_path_factory, rows, delimiter):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=delimiter).writerows([["a", "b", "c"], *rows])
    assert read_table(path).to_numpy().tolist() == rows
