"""Convert columns of text cells to numbers, dates, times and categories.

An ambiguous cell (1.234, 01/02/2025) follows the convention of the rest of its column: the decimal
mark, or whether the day comes first. If the column does not determine it, a TableError is raised.
"""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable
from datetime import datetime, time, timedelta
from typing import Any

import pandas as pd

from neurona.data.dates import parse_date, parse_time
from neurona.data.table_reader import LINE_INDEX_NAME, TableError
from neurona.data.text import fold_text
from neurona.i18n import Text

# Maps a cell to its value under each convention that accepts it; empty if the cell is invalid.
CandidateParser = Callable[[str], dict[Any, Any]]

_MISSING_MARKERS = {
    "",
    "-",
    "–",
    "—",
    "na",
    "n/a",
    "#n/a",
    "n/d",
    "#n/d",
    "nan",
    "nat",
    "null",
    "none",
}
_TRUE_VALUES = {"1", "si", "yes", "true", "verdadero"}
_FALSE_VALUES = {"0", "no", "false", "falso"}

_CURRENCY = re.compile(r"s/\.?|us\$|[$€£]|\b(?:pen|usd|eur|soles)\b", re.IGNORECASE)
_CURRENCY_ALIASES = {"s/.": "s/", "pen": "s/", "soles": "s/", "us$": "$", "usd": "$", "eur": "€"}
_ZERO_WIDTH = re.compile("[\u200b\u200e\u200f\u2060\ufeff]")  # common in text copied from the web
_NUMBER_BY_DECIMAL_MARK = {
    decimal: re.compile(
        rf"[+-]?(?=\{decimal}?\d)(?:\d*|[1-9]\d{{0,2}}([{thousands} '’])\d{{3}}(?:\1\d{{3}})*)"
        rf"(?:\{decimal}\d*)?(?:[eE][+-]?\d+)?"
    )
    for decimal, thousands in (".,", ",.")
}

_LINE_ERROR = Text(
    en="Line {label}, column {column}: {value!r} {problem}",
    es="Línea {label}, columna {column}: {value!r} {problem}",
)
_ROW_ERROR = Text(
    en="Row {label}, column {column}: {value!r} {problem}",
    es="Fila {label}, columna {column}: {value!r} {problem}",
)
_NOT_A_NUMBER = Text(
    en="is not a number. Write it like 1234.50, or leave the cell empty.",
    es="no es un número. Escríbelo como 1234.50, o deja la celda vacía.",
)
_AMBIGUOUS_NUMBER = Text(
    en="is ambiguous: its mark may separate decimals or thousands. Write it without a thousands "
    'separator, or name the decimal mark with decimal="." or decimal=",".',
    es="es ambiguo: su signo puede separar decimales o miles. Escríbelo sin separador de miles, "
    'o indica el signo decimal con decimal="." o decimal=",".',
)
_MIXED_CURRENCIES = Text(
    en="is in another currency than the cells above it. Convert the column to one currency.",
    es="está en otra moneda que las celdas de más arriba. Pasa la columna a una sola moneda.",
)
_NOT_A_DATE = Text(
    en="is not a date. Write it as year-month-day, like 2025-03-09; in a spreadsheet, give the "
    "column a date format.",
    es="no es una fecha. Escríbela como año-mes-día, por ejemplo 2025-03-09; en una hoja de "
    "cálculo, dale formato de fecha a la columna.",
)
_AMBIGUOUS_DATE = Text(
    en="is ambiguous: the day or the month may come first. Write it like 2025-03-09, or pass "
    "day_first=True or day_first=False.",
    es="es ambigua: puede empezar por el día o por el mes. Escríbela como 2025-03-09, o indica "
    "day_first=True o day_first=False.",
)
_NOT_YES_OR_NO = Text(
    en="is neither yes nor no. Write 1 or 0.", es="no es ni sí ni no. Escribe 1 o 0."
)
_NOT_A_TIME = Text(
    en="is not a time. Write it like 14:30, or leave the cell empty.",
    es="no es una hora. Escríbela como 14:30, o deja la celda vacía.",
)


def normalize_cells(cells: pd.Series) -> pd.Series:
    """Collapse whitespace, and replace each missing-value marker with ""."""
    texts = [str(cell) for cell in cells.to_numpy(object, na_value="")]
    normalized = {text: _normalize_text(text) for text in set(texts)}
    values = [normalized[text] for text in texts]
    return pd.Series(values, index=cells.index, name=cells.name, dtype=object)


def _normalize_text(text: str) -> str:
    text = " ".join(_ZERO_WIDTH.sub("", text).split())
    return "" if text.lower() in _MISSING_MARKERS else text


def reject_invalid_cells(cells: pd.Series, invalid_mask: pd.Series, problem: Text) -> None:
    """Raise a TableError that names the first cell in `invalid_mask`, if there is one."""
    if invalid_mask.any():
        index = invalid_mask.to_numpy().argmax()
        raise TableError(
            _LINE_ERROR if cells.index.name == LINE_INDEX_NAME else _ROW_ERROR,
            label=cells.index[index],
            column=cells.name,
            value=cells.iloc[index],
            problem=problem,
        )


def parse_numbers(cells: pd.Series, decimal: str | None = None) -> pd.Series:
    """Return floats, NaN where empty, from 1234.5, 1.234,50, S/ 1,234.50, 5 % and the like.

    `decimal`, "." or ",", disambiguates cells such as 1.234.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}')
    numbers = _parse_column(
        cells, parse_number_candidates, _NOT_A_NUMBER, decimal, _AMBIGUOUS_NUMBER
    )
    currencies = {cell: _find_currency(str(cell)) for cell in cells.unique()}
    expected = next(filter(None, currencies.values()), "")
    mismatches = [cell for cell, currency in currencies.items() if currency not in ("", expected)]
    reject_invalid_cells(cells, cells.isin(mismatches), _MIXED_CURRENCIES)
    return numbers.astype(float)


def parse_dates(
    cells: pd.Series, day_first: bool | None = None, *, keep_time: bool = False
) -> pd.Series:
    """Return dates, NaT where empty, from 2025-03-09, 09/03/2025, 9 de marzo de 2025 and the like.

    `day_first` disambiguates cells such as 09/03/2025. The time of day requires `keep_time`.
    """
    values = _parse_column(cells, parse_date_candidates, _NOT_A_DATE, day_first, _AMBIGUOUS_DATE)
    timestamps = pd.to_datetime(values).astype("datetime64[ns]")
    return timestamps if keep_time else timestamps.dt.normalize()


def parse_times(cells: pd.Series) -> pd.Series:
    """Return the time since midnight, NaT where empty, from 14:30, 2:30 p. m. and the like."""
    values = _parse_column(cells, parse_time_candidates, _NOT_A_TIME)
    return pd.to_timedelta(values).astype("timedelta64[ns]")


def parse_yes_no(cells: pd.Series) -> pd.Series:
    """Return 1.0 or 0.0, NaN where empty, from 1 and 0, sí and no, true and false."""
    return _parse_column(cells, parse_yes_no_candidates, _NOT_YES_OR_NO).astype(float)


def parse_categories(cells: pd.Series, known: Iterable[str] = ()) -> pd.Series:
    """Merge values that differ only in case, accents, spaces or a final full stop.

    The merged spelling is the one in `known` if there is one, and otherwise the most frequent.
    """
    texts = normalize_cells(cells)
    spellings = {_get_category_key(name): name for name in known}
    replacements = {}
    for text, _ in Counter(texts).most_common():
        replacements[text] = spellings.setdefault(_get_category_key(text), text)
    return texts.map(replacements).astype(str)


def _get_category_key(text: str) -> str:
    return re.sub(r"(?<=\w)\.$", "", fold_text(text))


def infer_day_first(cells: pd.Series) -> bool | None:
    """Infer `day_first` from dates such as 25/03/2025; None if there are none, or they conflict."""
    return infer_convention(map(parse_date_candidates, normalize_cells(cells).unique()))


def infer_convention(candidates_by_cell: Iterable[dict[Any, Any]]) -> Any:
    """Return the convention of the cells that accept only one; None unless they all agree."""
    conventions = {next(iter(options)) for options in candidates_by_cell if len(options) == 1}
    return conventions.pop() if len(conventions) == 1 else None


def _parse_column(
    cells: pd.Series,
    parse_candidates: CandidateParser,
    invalid_message: Text,
    convention: Any = None,
    ambiguous_message: Text | None = None,
) -> pd.Series:
    texts = normalize_cells(cells)
    candidates = {text: parse_candidates(text) for text in texts.unique() if text}
    invalid = [text for text, options in candidates.items() if not options]
    reject_invalid_cells(cells, texts.isin(invalid), invalid_message)
    if convention is None:
        convention = infer_convention(candidates.values())
    if convention is None and ambiguous_message:
        ambiguous = [text for text, options in candidates.items() if len(set(options.values())) > 1]
        reject_invalid_cells(cells, texts.isin(ambiguous), ambiguous_message)
    values = {
        text: options.get(convention, next(iter(options.values())))
        for text, options in candidates.items()
    }
    return texts.map(values)


def _find_currency(text: str) -> str:
    symbol = match[0].lower() if (match := _CURRENCY.search(text)) else ""
    return _CURRENCY_ALIASES.get(symbol, symbol)


def parse_number_candidates(text: str) -> dict[str, float]:
    """Return the value of `text` under each decimal mark that accepts it."""
    segments = _CURRENCY.split(text)
    if sum(any(map(str.isdigit, segment)) for segment in segments) > 1:  # 12€50 is not 1250
        return {}
    text = "".join(segments).strip().replace("−", "-").replace("- ", "-")
    if text.startswith("(") and text.endswith(")"):  # accounting notation for a negative number
        text = "-" + text[1:-1].strip()
    divisor = 100 if text.endswith("%") else 1
    text = text.removesuffix("%").strip()
    candidates = {}
    for mark, pattern in _NUMBER_BY_DECIMAL_MARK.items():
        if match := pattern.fullmatch(text):
            number = float(text.replace(match[1] or " ", "").replace(mark, "."))
            if math.isfinite(number):
                candidates[mark] = number / divisor
    return candidates


def parse_date_candidates(text: str) -> dict[bool, datetime]:
    """Return the local date and time of `text` under each value of day_first that accepts it."""
    dates, time_of_day = parse_date(text)
    return {
        day_first: datetime.combine(value, time_of_day or time(), tzinfo=None)
        for day_first, value in dates.items()
        if pd.Timestamp.min.year < value.year < pd.Timestamp.max.year
    }


def parse_time_candidates(text: str) -> dict[None, timedelta]:
    value = parse_time(text)
    return {} if value is None else {None: value}


def parse_yes_no_candidates(text: str) -> dict[None, int]:
    word = re.sub(r"[.,]0+$", "", text.lower().replace("í", "i"))
    return {None: int(word in _TRUE_VALUES)} if word in _TRUE_VALUES | _FALSE_VALUES else {}
