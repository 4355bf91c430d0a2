"""Read a CSV or xlsx file into a DataFrame of text cells."""

import re
import string
from collections import Counter
from collections.abc import Iterator
from http.client import HTTPException
from itertools import pairwise
from os import PathLike, fspath
from os.path import expanduser, isfile
from pathlib import PureWindowsPath
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import urlopen

import pandas as pd

from neurona.data.records import (
    SAMPLE_ROWS,
    Record,
    Sheet,
    UnclosedQuoteError,
    UnknownSheetError,
    WorkbookError,
    get_filled_width,
    read_records,
)
from neurona.data.text import fold_text
from neurona.i18n import Text

Source = str | PathLike[str]

MAX_BYTES = 50_000_000
LINE_INDEX_NAME = "line"  # the name of an index that holds line numbers
TITLES_ATTRIBUTE = "titles"  # the key, in a table's `attrs`, of the lines above its header
NOTES_ATTRIBUTE = "notes"  # the key of the messages about the path, encoding and worksheet used
_TIMEOUT_SECONDS = 30
_MAX_EXCERPT_LENGTH = 120

# An empty row, a horizontal rule, a code fence, or Excel's delimiter declaration.
_IGNORED_ROW = re.compile(r"[\s\-–—]*|(```\w*|sep=.?)\s*")
_TOTAL_LABELS = {"total", "totals", "totales", "total_general", "grand_total", "suma", "sum"}
_VALUE_PATTERNS = {
    "e-mail": re.compile(r"[^@\s]+@[^@\s]+\.\w+"),
    "date": re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}"),
    "number": re.compile(r"[+-]?\d[\d.,]*"),
}
# Windows adds quotation marks in "Copy as path", and U+202A in a file's properties.
_PATH_PADDING = " \"'“”\u202a\u202c"
# Without the r prefix, Python has turned the \t of "C:\tables" into a tab.
_ESCAPE_SEQUENCES = str.maketrans(
    {"\a": r"\a", "\b": r"\b", "\f": r"\f", "\n": r"\n", "\r": r"\r", "\t": r"\t", "\v": r"\v"}
)

_OPEN_FAILED = Text(
    en="Cannot open {source} ({cause}). Check the path or the address.",
    es="No se puede abrir {source} ({cause}). Revisa la ruta o la dirección.",
)
_WINDOWS_PATH_NOT_FOUND = Text(
    en="Cannot find the Windows path {path}. Copy the file to this notebook's folder (in Colab, "
    "which cannot see your disk, upload it) and write only its name, such as {name!r}. On Windows, "
    r"a whole path needs an r before its quotes: r'C:\Users\ana\data.csv'.",
    es="No se encuentra la ruta de Windows {path}. Copia el archivo a la carpeta de este cuaderno "
    "(en Colab, que no ve tu disco, súbelo) y escribe solo su nombre, como {name!r}. En Windows, "
    r"una ruta completa necesita una r antes de las comillas: r'C:\Users\ana\datos.csv'.",
)
_TOO_LARGE = Text(
    en="The file is over the limit of {limit:g} MB. Save a sample of its rows and use that.",
    es="El archivo supera el límite de {limit:g} MB. Guarda una muestra de sus filas y úsala.",
)
_NUL_CHARACTER = Text(
    en="Line {line}: there is a NUL character, which is not text. The file may be an old (.xls) or "
    "password-protected workbook. Open it in a spreadsheet and save it as xlsx or “CSV UTF-8”.",
    es="Línea {line}: hay un carácter NUL, que no es texto. Puede que el archivo sea un libro "
    "antiguo (.xls) o con contraseña. Ábrelo en una hoja de cálculo y guárdalo como xlsx o "
    "«CSV UTF-8».",
)
_INVALID_WORKBOOK = Text(
    en="The file is not a readable xlsx workbook ({cause}). If it is a zip, extract it; otherwise "
    "open it in a spreadsheet and save it as xlsx or “CSV UTF-8”.",
    es="El archivo no es un libro xlsx legible ({cause}). Si es un zip, descomprímelo; si no, "
    "ábrelo en una hoja de cálculo y guárdalo como xlsx o «CSV UTF-8».",
)
_UNKNOWN_SHEET = Text(
    en="The workbook has no sheet called {name!r}. Its sheets are: {names}.",
    es="El libro no tiene ninguna hoja llamada {name!r}. Sus hojas son: {names}.",
)
_WEB_PAGE = Text(
    en="This is a web page, not a CSV file. Use the link that downloads the file itself.",
    es="Esto es una página web, no un CSV. Usa el enlace que descarga el archivo mismo.",
)
_NO_ROWS = Text(
    en="The file has no data. It needs a header with the column names and a row below it.",
    es="El archivo no tiene datos. Necesita un encabezado con las columnas y una fila debajo.",
)
_UNCLOSED_QUOTE = Text(
    en="Line {line}: {value!r} has an unclosed quotation mark. Close it, or write a mark inside a "
    "cell twice.",
    es="Línea {line}: {value!r} tiene unas comillas sin cerrar. Ciérralas, o duplica las que van "
    "dentro de una celda.",
)
_DITTO_MARK = Text(
    en="Line {line}: {value!r} has a lone quotation mark, which would merge it with the next "
    "row. Write out the value that it stands for.",
    es="Línea {line}: {value!r} tiene unas comillas sueltas, que la unirían con la fila "
    "siguiente. Escribe el valor que representan.",
)
_CELL_COUNT_MISMATCH = Text(
    en="Line {line}: {value!r} has {actual} cells and the header (line {header}) has {expected}. "
    "Put quotation marks around any cell that holds {delimiter!r}, complete the row or delete it.",
    es="Línea {line}: {value!r} tiene {actual} celdas y el encabezado (línea {header}) tiene "
    "{expected}. Pon entre comillas las celdas que contengan {delimiter!r}, completa la fila o "
    "bórrala.",
)
_NO_HEADER = Text(
    en="Line {line}: {value!r} looks like data, where the column names should be. Add a header "
    "that names every column with a word.",
    es="Línea {line}: {value!r} parece un dato, y ahí deberían ir los nombres de las columnas. "
    "Agrega un encabezado que nombre cada una con una palabra.",
)
_TITLE_OR_HEADER = Text(
    en="Line {line}: {value!r} may be a title, or belong to a single column that has commas in its "
    "cells. Leave an empty line below a title; or put quotation marks around those cells.",
    es="Línea {line}: {value!r} puede ser un título o parte de una sola columna con comas en sus "
    "celdas. Deja una línea vacía debajo del título, o pon esas celdas entre comillas.",
)
_REPEATED_HEADER = Text(
    en="Line {line} repeats the header, as if two files had been joined. Delete that line.",
    es="La línea {line} repite el encabezado, como si se hubieran unido dos archivos. Bórrala.",
)
_TOTALS_ROW = Text(
    en="Line {line}: {value!r} looks like a row of totals. Delete it; if it is data, move it up.",
    es="Línea {line}: {value!r} parece una fila de totales. Bórrala; si es un dato, súbela.",
)
_DUPLICATE_COLUMN = Text(
    en="Line {line}: two columns are called {value!r}. Rename one, or add the header if it is "
    "missing.",
    es="Línea {line}: dos columnas se llaman {value!r}. Renombra una, o agrega el encabezado si "
    "falta.",
)
_ERROR_WITH_NOTE = Text(en="{error} {note}", es="{error} {note}")
_PATH_NOTE = Text(
    en="That Windows path does not exist here, so this file was read instead: {path}.",
    es="Esa ruta de Windows no existe aquí, así que se leyó este archivo en su lugar: {path}.",
)
_ENCODING_NOTE = Text(
    en="The file was decoded as {encoding}. If its accents look wrong, name its encoding, such as "
    'encoding="mac-roman" for an old Mac or encoding="cp850" for MS-DOS.',
    es="El archivo se decodificó como {encoding}. Si las tildes se ven mal, indica su "
    'codificación, como encoding="mac-roman" (Mac antiguo) o encoding="cp850" (MS-DOS).',
)
_SHEET_NOTE = Text(
    en="Sheet {name!r} was read. For another one ({names}), pass sheet={example!r}.",
    es="Se leyó la hoja {name!r}. Para usar otra ({names}), indica sheet={example!r}.",
)


class TableError(ValueError):
    """An invalid or ambiguous table. Prints in the notebook's language."""

    def __init__(self, message: Text, **values: Any) -> None:
        self.message = message.format(**values) if values else message
        super().__init__(self.message)

    def add_context(self, note: Text) -> "TableError":
        """Return a new error whose message is followed by `note`."""
        return TableError(_ERROR_WITH_NOTE, error=self.message, note=note)


def normalize_column_name(text: str) -> str:
    """Convert a column name to snake case: " Última Compra" -> "ultima_compra"."""
    return re.sub(r"[\W_]+", "_", fold_text(text)).strip("_")


def read_table(
    source: Source,
    *,
    encoding: str | None = None,
    sheet: str | None = None,
    keep_totals: bool = False,
) -> pd.DataFrame:
    """Read a CSV or xlsx file of up to 50 MB, from a path or an http(s) URL, as text cells.

    Column names pass through `normalize_column_name`, and the index is each row's line in the file.
    Empty rows are skipped, and so are titles above the header, whose lines are in
    `attrs[TITLES_ATTRIBUTE]`. Any other row is kept or raises a TableError; a final row of totals
    requires `keep_totals`. `encoding` and `sheet` override those of `records.read_records`.
    """
    location, notes = _resolve_source(source)
    parsed_sheet = _parse_content(_read_bytes(location), encoding, sheet)
    notes += _describe_sheet(parsed_sheet, encoding, sheet)
    try:
        table = _build_table(parsed_sheet, keep_totals)
    except TableError as error:
        if parsed_sheet.other_names and sheet is None:  # the data may be on another worksheet
            raise error.add_context(notes[-1]) from None
        raise
    table.attrs[NOTES_ATTRIBUTE] = tuple(notes)
    return table


def _is_url(location: str) -> bool:
    return location.lower().startswith(("http://", "https://"))


def _resolve_source(source: Source) -> tuple[str, list[Text]]:
    """Return the URL or path to open, and a note if another file replaces a Windows path."""
    if isfile(path := expanduser(source)):
        return path, []
    location = fspath(source).rstrip().strip(_PATH_PADDING)
    windows_path = location.translate(_ESCAPE_SEQUENCES)
    if _is_url(location) or not re.search(r"^[A-Za-z]:|\\", windows_path):
        return expanduser(location), []
    if isfile(path := expanduser(windows_path.replace("\\", "/"))):
        return path, []
    name = PureWindowsPath(windows_path).name
    if isfile(name):  # uploaded to Colab, or copied next to the notebook
        return name, [_PATH_NOTE.format(path=name)]
    raise TableError(_WINDOWS_PATH_NOT_FOUND, path=windows_path, name=name)


def _read_bytes(location: str) -> bytes:
    try:
        with (
            urlopen(quote(location, safe=string.punctuation), timeout=_TIMEOUT_SECONDS)
            if _is_url(location)
            else open(location, "rb")
        ) as file:
            content: bytes = file.read(MAX_BYTES + 1)
            if len(content) <= MAX_BYTES:
                file.read()  # raises if a download is incomplete
                return content
    except (OSError, HTTPException, ValueError) as error:
        if isinstance(error, HTTPError):
            error.close()  # it holds the connection open
        cause = getattr(error, "strerror", None) or error
        raise TableError(_OPEN_FAILED, source=location, cause=cause) from None
    raise TableError(_TOO_LARGE, limit=MAX_BYTES / 1e6)


def _parse_content(content: bytes, encoding: str | None, sheet_name: str | None) -> Sheet:
    if re.match(rb"(\xef\xbb\xbf)?\s*<(!doctype|html)", content, re.IGNORECASE):
        raise TableError(_WEB_PAGE)
    if content.startswith(b"\xd0\xcf\x11\xe0"):  # the signature of .xls and of encrypted xlsx
        raise TableError(_NUL_CHARACTER, line=1)
    try:
        return read_records(content, encoding=encoding, sheet_name=sheet_name)
    except UnclosedQuoteError as error:
        excerpt = error.text[:_MAX_EXCERPT_LENGTH]
        raise TableError(_UNCLOSED_QUOTE, line=error.line, value=excerpt) from None
    except WorkbookError as error:
        raise TableError(_INVALID_WORKBOOK, cause=error) from None
    except UnknownSheetError as error:
        raise TableError(_UNKNOWN_SHEET, name=sheet_name, names=", ".join(error.names)) from None


def _describe_sheet(sheet: Sheet, encoding: str | None, sheet_name: str | None) -> Iterator[Text]:
    """Yield a note for each choice that the caller did not make and may need to override."""
    if sheet.encoding not in ("", encoding) and not sheet.encoding.startswith("utf"):
        yield _ENCODING_NOTE.format(encoding=sheet.encoding)
    if sheet.other_names and sheet_name is None:
        names = ", ".join(sheet.other_names)
        yield _SHEET_NOTE.format(name=sheet.name, names=names, example=sheet.other_names[0])


def _build_table(sheet: Sheet, keep_totals: bool) -> pd.DataFrame:
    delimiter = sheet.delimiter or " | "  # a workbook has none, and this one is only displayed
    for record in sheet.records:
        if "\0" in "".join(record.cells):
            raise TableError(_NUL_CHARACTER, line=record.line)
        if sheet.delimiter and _has_ditto_marks(record, delimiter):
            raise TableError(_DITTO_MARK, **_describe_record(record, delimiter))
    records = [
        record for record in sheet.records if not _IGNORED_ROW.fullmatch("".join(record.cells))
    ]
    header_index = _find_header_index(records)
    if len(records) < header_index + 2:
        raise TableError(_NO_ROWS)
    titles, (header, *body) = records[:header_index], records[header_index:]
    _validate_header(header, body, delimiter)
    is_typed_list = delimiter == "," and sheet.is_spaced
    if titles and is_typed_list and _may_be_single_column(titles[-1], header):
        raise TableError(_TITLE_OR_HEADER, **_describe_record(titles[-1], delimiter))
    _validate_rows(header, body, delimiter)
    if not keep_totals and _has_totals_row(body):
        raise TableError(_TOTALS_ROW, **_describe_record(body[-1], delimiter))

    width = len(header.cells)
    rows = [(cells + [""] * width)[:width] for _, cells in body]
    names = _select_column_names(header, rows)
    table = pd.DataFrame(
        rows, index=pd.Index([line for line, _ in body], name=LINE_INDEX_NAME), dtype=str
    )
    table = table[list(names)].set_axis(list(names.values()), axis="columns")
    table.attrs[TITLES_ATTRIBUTE] = tuple(line for line, _ in titles)
    return table


def _has_ditto_marks(record: Record, delimiter: str) -> bool:
    """Return whether ditto marks on two lines were parsed as the quotes around one cell."""
    boundaries = (delimiter, "\r", "\n")
    return any(
        cell.startswith(boundaries) and cell.endswith(boundaries) and delimiter in cell
        for cell in record.cells
        if "\n" in cell or "\r" in cell
    )


def _find_header_index(records: list[Record]) -> int:
    """Return the index of the first record that is not a title."""
    sample = records[:SAMPLE_ROWS]
    filled_cells = [[cell.strip() for cell in cells if cell.strip()] for _, cells in sample]
    width_counts = Counter(map(len, filled_cells))
    modal_width = max(width_counts, key=lambda width: (width_counts[width], width), default=0)
    for index, (record, next_record) in enumerate(pairwise(sample)):
        cells = filled_cells[index]
        is_short = len(cells) <= modal_width / 2
        is_key_value = cells[0].endswith(":") and not cells[-1].endswith(":")  # Course:,Algebra
        next_width = min(modal_width, get_filled_width(next_record.cells))
        precedes_empty_row = next_record.line > record.line + 1
        is_detached = precedes_empty_row and get_filled_width(record.cells) < next_width
        if not (is_short or is_key_value or is_detached):
            return index
    return max(len(sample) - 1, 0)


def _validate_header(header: Record, body: list[Record], delimiter: str) -> None:
    """Reject a header that looks like data, since that row would otherwise be silently lost."""
    names = [name.strip() for name in header.cells]
    numbers = [int(name) for name in names if name.isdecimal() and len(name) < 5]
    are_labels = all(1900 <= number <= 2100 for number in numbers) or (  # years, or 1, 2, 3
        len(numbers) > 1 and all(b == a + 1 for a, b in pairwise(numbers))
    )
    matches_column_values = any(
        index < len(cells) and pattern.fullmatch(cells[index].strip())
        for index, name in enumerate(names)
        if not (are_labels and name.isdecimal() and len(name) < 5)
        for pattern in _VALUE_PATTERNS.values()
        if pattern.fullmatch(name)
        for _, cells in body[:SAMPLE_ROWS]
    )
    if matches_column_values or not any(letter.isalpha() for letter in "".join(names)):
        raise TableError(_NO_HEADER, **_describe_record(header, delimiter))


def _may_be_single_column(title: Record, header: Record) -> bool:
    """Return whether a title and two columns could be "name" above a list like "Paz, Ana"."""
    is_adjacent = title.line + 1 == header.line
    return is_adjacent and (len(title.cells), len(header.cells)) == (1, 2)


def _validate_rows(header: Record, body: list[Record], delimiter: str) -> None:
    names = header.cells
    min_width, width = get_filled_width(names), len(names)
    first_name = normalize_column_name(names[0])
    # A single row with an extra cell has shifted values, even if that cell is empty.
    max_width = max(width, min(len(cells) for _, cells in body)) if len(body) > 1 else width
    for record in body:
        line, cells = record
        if not min_width <= len(cells) <= max_width or get_filled_width(cells) > width:
            raise TableError(
                _CELL_COUNT_MISMATCH,
                delimiter=delimiter,
                actual=len(cells),
                expected=width,
                header=header.line,
                **_describe_record(record, delimiter),
            )
        if cells[1:] == names[1:] and normalize_column_name(cells[0]) == first_name:
            raise TableError(_REPEATED_HEADER, line=line)


def _has_totals_row(body: list[Record]) -> bool:
    """Return whether the last row starts with a label such as "Total" that is unique there."""
    *other_rows, last_row = (cells for _, cells in body)
    index, label = next((index, cell) for index, cell in enumerate(last_row) if cell.strip())
    if not other_rows or normalize_column_name(label) not in _TOTAL_LABELS:
        return False
    return all(cells[index : index + 1] != [label] for cells in other_rows)


def _describe_record(record: Record, delimiter: str) -> dict[str, Any]:
    """Return the `line` and `value` fields of an error message."""
    text = " ".join(delimiter.join(record.cells).splitlines())
    return {"line": record.line, "value": text[:_MAX_EXCERPT_LENGTH]}


def _select_column_names(header: Record, rows: list[list[str]]) -> dict[int, str]:
    """Return the name of each column by index, omitting those with neither a name nor a value."""
    names = {
        index: normalize_column_name(name) or f"column_{index + 1}"
        for index, name in enumerate(header.cells)
        if name.strip() or any(row[index].strip() for row in rows)
    }
    name, count = Counter(names.values()).most_common(1)[0]
    if count > 1:
        raise TableError(_DUPLICATE_COLUMN, line=header.line, value=name)
    return names
