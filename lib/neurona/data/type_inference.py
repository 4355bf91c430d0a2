"""Infer the type of each column of an unknown table, and parse the column as that type."""

import re
from collections.abc import Collection
from enum import Enum, auto
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from neurona.data.parsing import (
    CandidateParser,
    infer_convention,
    normalize_cells,
    parse_date_candidates,
    parse_dates,
    parse_number_candidates,
    parse_numbers,
    parse_time_candidates,
    parse_times,
    parse_yes_no,
    parse_yes_no_candidates,
)
from neurona.data.table_reader import TableError
from neurona.data.text import fold_text
from neurona.i18n import Text

MAX_CATEGORIES = 30
PERSON_NAMES = "customer|cliente?|user|usuario|patient|paciente"  # a pattern for column names
_SAMPLE_SIZE = 200
_MIN_VALID_FRACTION = 0.8  # of the sample
_MAX_ENUMERATION_SIZE = 12
_EXCEL_EPOCH = pd.Timestamp("1899-12-30")
_MISSING_MARKERS = [
    "?",
    *("#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"),  # Excel's errors
    *("#¡DIV/0!", "#¡VALOR!", "#¡REF!", "#¡NUM!", "#¿NOMBRE?", "#¡NULO!"),  # and in Spanish
]
_IDENTIFIER_NAME = re.compile(
    rf"(^|_)(id|uuid|dni|ruc|cod|code|codigo)(_|$)|^(id)?({PERSON_NAMES})(id)?$|(order|product)id$"
)

_NUMBER_OPTIONS = Text(
    en='Or add an option: numbers=["{column}"] reads the cells that are not numbers ({count}) as '
    'empty, and categories=["{column}"] reads every value as a label.',
    es='O agrega una opción: numbers=["{column}"] lee como vacías las celdas que no son números '
    '({count}), y categories=["{column}"] lee cada valor como una etiqueta.',
)
_IGNORE_OPTION = Text(
    en='Or leave the column out, with ignore=["{column}"].',
    es='O descarta la columna, con ignore=["{column}"].',
)


class ColumnType(Enum):
    NUMBER = auto()
    DATE = auto()
    TIMESTAMP = auto()  # a date with a time of day
    TIME = auto()
    YES_NO = auto()
    CATEGORY = auto()
    IDENTIFIER = auto()  # or free text: too many distinct values to learn from
    CONSTANT = auto()


_CANDIDATE_PARSERS: dict[ColumnType, CandidateParser] = {
    ColumnType.NUMBER: parse_number_candidates,
    ColumnType.DATE: parse_date_candidates,
    ColumnType.TIME: parse_time_candidates,
}


def normalize_missing_cells(cells: pd.Series) -> pd.Series:
    """Apply `normalize_cells`, and also replace Excel's errors and "?" with ""."""
    texts = normalize_cells(cells)
    return texts.mask(texts.isin(_MISSING_MARKERS), "")


def normalize_label(text: str) -> str:
    """Remove a category's case, accents and final full stop."""
    return fold_text(text).rstrip(".") or text


def is_identifier_name(name: str) -> bool:
    return _IDENTIFIER_NAME.search(name) is not None


def find_invalid_cells(cells: pd.Series, column_type: ColumnType) -> pd.Series:
    """Return the mask of non-empty `cells` that cannot be parsed as NUMBER, DATE or TIME."""
    parse = _CANDIDATE_PARSERS[column_type]
    return cells.isin([text for text in cells.unique() if text and not parse(text)])


def infer_cell_format(cells: pd.Series) -> ColumnType:
    """Return YES_NO, DATE, NUMBER, TIME or CATEGORY for a column of normalised cells.

    Many distinct numbers with a few words are NUMBER, so that parsing reports the words. A short
    enumeration such as 1, 2, 3, "4 or more" is CATEGORY.
    """
    texts = [text for text in cells.tolist() if text]
    distinct = set(texts)
    if all(map(parse_yes_no_candidates, distinct)):
        return ColumnType.YES_NO
    if all(
        re.fullmatch(r"(19|20)\d{6}", text) and parse_date_candidates(text) for text in distinct
    ):
        return ColumnType.DATE
    if len(distinct) <= _MAX_ENUMERATION_SIZE:
        sample, min_fraction = list(distinct), 1.0
    else:
        indexes = np.linspace(0, len(texts) - 1, min(len(texts), _SAMPLE_SIZE)).astype(int)
        sample, min_fraction = [texts[index] for index in indexes], _MIN_VALID_FRACTION
    for column_type, parse in _CANDIDATE_PARSERS.items():
        if sum(bool(parse(text)) for text in sample) >= min_fraction * len(sample):
            return column_type
    return ColumnType.CATEGORY


def parse_columns(
    table: pd.DataFrame,
    categories: Collection[str] = (),
    decimal: str | None = None,
    day_first: bool | None = None,
    numbers: Collection[str] = (),
) -> tuple[pd.DataFrame, dict[str, ColumnType]]:
    """Parse normalised cells into floats, dates, times or labels. Also return each column's type.

    `categories` and `numbers` name columns whose type is declared instead of inferred. In those of
    `numbers`, a cell that is not a number becomes NaN.
    """
    columns = {str(name): cells for name, cells in table.items()}
    declared_types = dict.fromkeys(categories, ColumnType.CATEGORY)
    for name in numbers:
        declared_types[name] = ColumnType.NUMBER
        columns[name] = columns[name].mask(find_invalid_cells(columns[name], ColumnType.NUMBER), "")
    formats = {
        name: declared_types.get(name)
        or (ColumnType.CATEGORY if is_identifier_name(name) else infer_cell_format(cells))
        for name, cells in columns.items()
    }
    conventions = {ColumnType.NUMBER: decimal, ColumnType.DATE: day_first}

    @cache  # once per table, so that the time is linear in the number of columns
    def infer_table_convention(cell_format: ColumnType) -> Any:
        names = [name for name in columns if formats[name] is cell_format]
        texts = {text for name in names for text in columns[name].unique()}
        return infer_convention(map(_CANDIDATE_PARSERS[cell_format], texts))

    def parse_column(cells: pd.Series, cell_format: ColumnType) -> pd.Series:
        try:
            return _parse_cells(cells, cell_format, conventions.get(cell_format))
        except TableError as error:
            if invalid_count := find_invalid_cells(cells, cell_format).sum():
                options = _NUMBER_OPTIONS if cell_format is ColumnType.NUMBER else _IGNORE_OPTION
                note = options.format(column=cells.name, count=invalid_count)
                raise error.add_context(note) from None
        # Other columns may disambiguate 1.234 or 01/02/2025.
        return _parse_cells(cells, cell_format, infer_table_convention(cell_format))

    values, column_types = {}, {}
    for name, column_type in formats.items():
        column, is_inferred = parse_column(columns[name], column_type), name not in declared_types
        if is_inferred and column_type is ColumnType.NUMBER and _has_excel_serials(name, column):
            column = _EXCEL_EPOCH + pd.to_timedelta(column // 1, unit="D")
            column_type = ColumnType.DATE
        if column.nunique(dropna=False) == 1:
            column_type = ColumnType.CONSTANT
        elif is_inferred and _is_identifier(name, column, column_type):
            column_type = ColumnType.IDENTIFIER
        elif column_type is ColumnType.DATE and (column > column.dt.normalize()).any():
            column_type = ColumnType.TIMESTAMP
        values[name], column_types[name] = column, column_type
    return pd.DataFrame(values, index=table.index), column_types


def _parse_cells(cells: pd.Series, cell_format: ColumnType, convention: Any) -> pd.Series:
    match cell_format:
        case ColumnType.NUMBER:
            return parse_numbers(cells, convention)
        case ColumnType.DATE:
            return parse_dates(cells, convention, keep_time=True)
        case ColumnType.TIME:
            return parse_times(cells)
        case ColumnType.YES_NO:
            return parse_yes_no(cells).map({0: "no", 1: "yes"}).fillna("")
    return cells.map({text: normalize_label(text) for text in cells.unique()})


def _has_excel_serials(name: str, column: pd.Series) -> bool:
    """Return whether `column` holds Excel's serial numbers for dates from 1927 to 2064."""
    has_date_name = {"date", "fecha"} & set(name.split("_"))
    return bool(has_date_name and column.dropna().between(10_000, 60_000).all())


def _is_identifier(name: str, column: pd.Series, cell_format: ColumnType) -> bool:
    if cell_format not in (ColumnType.NUMBER, ColumnType.CATEGORY):
        return False
    values = column[column.notna() & (column != "")]
    distinct_count = values.nunique()
    if distinct_count <= MAX_CATEGORIES:
        return False
    if cell_format is ColumnType.NUMBER:  # a counter: integers with few duplicates and few gaps
        is_dense = values.max() - values.min() < 1.5 * distinct_count
        return bool(is_dense and distinct_count > 0.95 * len(values) and (values % 1 == 0).all())
    return is_identifier_name(name) or distinct_count > len(values) / 2
