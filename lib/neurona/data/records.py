"""Split the bytes of a CSV or xlsx file into records. Imports neither numpy nor pandas."""

import csv
import io
import warnings
import zipfile
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from datetime import timedelta
from typing import Any, NamedTuple

type Row = list[str]
type HeaderScorer = Callable[[Row], int]

DELIMITERS = "\t;|,"  # the comma loses a tie, since it is the likeliest to be part of a cell
SAMPLE_ROWS = 100
MAX_HEADER_LINE = 30
MAX_UNPACKED_BYTES = 200 * 2**20
_ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")


class Record(NamedTuple):
    line: int  # where the record starts, counted from 1
    cells: Row


class Sheet(NamedTuple):
    """The records of a file, including empty ones, and how they were read."""

    records: list[Record]
    delimiter: str = ""  # empty for a workbook
    encoding: str = ""  # empty for a workbook
    is_spaced: bool = False  # whether a space follows most delimiters
    name: str = ""  # of the worksheet
    other_names: tuple[str, ...] = ()  # of the workbook's other visible worksheets


class UnclosedQuoteError(ValueError):
    def __init__(self, line: int, text: str) -> None:
        super().__init__(f"unclosed quotation mark on line {line}")
        self.line, self.text = line, text


class WorkbookError(ValueError):
    """A zip file that cannot be read as an xlsx workbook."""


class UnknownSheetError(LookupError):
    def __init__(self, names: list[str]) -> None:
        super().__init__(f"the worksheets are {names}")
        self.names = names


def read_records(
    content: bytes,
    *,
    encoding: str | None = None,
    sheet_name: str | None = None,
    score_header: HeaderScorer = lambda row: 0,
) -> Sheet:
    """Read `content` as an xlsx workbook if it is a zip file, and otherwise as CSV.

    `encoding` replaces the default of UTF-8, then Windows-1252; a byte order mark overrides both.
    `sheet_name` replaces the active worksheet. `score_header` counts the titles that the caller
    recognises in a row; the delimiter with the highest score is chosen.
    """
    if content.startswith(_ZIP_SIGNATURES):
        return _read_workbook(content, sheet_name)
    if not content:  # UnicodeDammit would log a decoding warning
        return Sheet([])
    # Imported here, like openpyxl: most notebooks read no file, and Colab has no `lazy import`.
    from bs4 import UnicodeDammit

    decoded = UnicodeDammit(content, user_encodings=[encoding] if encoding else ["utf-8", "cp1252"])
    text = decoded.unicode_markup or ""
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))  # one cell may hold an essay
    lines = io.StringIO(text, newline="").readlines()
    delimiter = max(DELIMITERS, key=lambda option: _rank_delimiter(lines, option, score_header))
    # In a typed file, the space after a delimiter is not part of the cell.
    is_spaced = text.count(f"{delimiter} ") > text.count(delimiter) / 2
    records = _split_records(lines, delimiter, skip_spaces=is_spaced or f'{delimiter} "' in text)
    return Sheet(records, delimiter, decoded.original_encoding or "utf-8", is_spaced)


def _rank_delimiter(lines: list[str], delimiter: str, score_header: HeaderScorer) -> list[int]:
    """Rank by header score, then all rows of equal width, then most such rows, then fewest rows."""
    rows = list(csv.reader(lines[:SAMPLE_ROWS], delimiter=delimiter, skipinitialspace=True))
    width_counts = Counter(len(row) for row in rows if len(row) > 1)
    scores = map(score_header, rows[:MAX_HEADER_LINE])
    complete_rows = rows[:-1] if len(lines) > SAMPLE_ROWS else rows  # the sample can end in a cell
    is_rectangular = bool(width_counts) and len({len(row) for row in complete_rows if row}) == 1
    return [
        max(scores, default=0),
        is_rectangular,
        max(width_counts.values(), default=0),
        -len(rows),
    ]


def _split_records(lines: list[str], delimiter: str, skip_spaces: bool) -> list[Record]:
    dialect: dict[str, Any] = {"delimiter": delimiter, "skipinitialspace": skip_spaces}
    reader, records, start = csv.reader(lines, **dialect), [], 0
    for cells in reader:
        record_lines = lines[start : reader.line_num]
        # Only these can hide an unclosed quote; `strict` also rejects a space after a closing one.
        is_last = reader.line_num == len(lines)
        if len(record_lines) > 1 or (is_last and record_lines[0].count('"') % 2):
            try:
                list(csv.reader(record_lines, strict=True, **dialect))
            except csv.Error:
                raise UnclosedQuoteError(start + 1, record_lines[0].strip()) from None
        records.append(Record(start + 1, cells))
        start = reader.line_num
    return records


def _read_workbook(content: bytes, sheet_name: str | None) -> Sheet:
    try:
        import openpyxl

        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise ValueError(f"it unpacks to over {MAX_UNPACKED_BYTES / 2**20:g} MB")
        # openpyxl warns about styles and extensions, which do not affect cell values.
        with warnings.catch_warnings(action="ignore"):
            workbook = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            with closing(workbook):
                return _read_worksheet(workbook, sheet_name)
    except UnknownSheetError:
        raise
    except Exception as error:  # openpyxl raises many types for a file that is not a workbook
        raise WorkbookError(str(error)) from error


def _read_worksheet(workbook: Any, sheet_name: str | None) -> Sheet:
    names = [sheet.title for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
    if sheet_name is None:
        active_name = getattr(workbook.active, "title", None)
        sheet_name = active_name if active_name in names else names[0]  # a chart may be active
    elif sheet_name not in names:
        raise UnknownSheetError(names)
    worksheet = workbook[sheet_name]
    worksheet.reset_dimensions()  # some exporters declare a range that omits rows
    rows = [list(map(_format_cell, row)) for row in worksheet.iter_rows(values_only=True)]
    width = max(map(get_filled_width, rows), default=0)
    records = [Record(line, (row + [""] * width)[:width]) for line, row in enumerate(rows, start=1)]
    other_names = tuple(name for name in names if name != sheet_name)
    return Sheet(records, name=str(sheet_name), other_names=other_names)


def _format_cell(value: object) -> str:
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    text = "" if value is None else str(value)
    # As text, 1.234 could also mean 1234. A fourth decimal keeps the stored number unambiguous.
    has_three_decimals = isinstance(value, float) and text[-4:-3] == "." and text[-3:].isdigit()
    return text + "0" if has_three_decimals else text


def get_filled_width(cells: Row) -> int:
    """Return the number of cells, not counting trailing empty ones."""
    width = len(cells)
    while width and not cells[width - 1].strip():
        width -= 1
    return width
