"""Clean the raw sales table, and report every change."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

import pandas as pd

from neurona.arrays import Array
from neurona.data.loading import select_sales_columns
from neurona.data.parsing import (
    infer_day_first,
    normalize_cells,
    parse_categories,
    parse_dates,
    parse_numbers,
    parse_yes_no,
    reject_invalid_cells,
)
from neurona.data.synthetic import CATEGORIES, NEUTRAL_RATING, SEED, generate_sales
from neurona.data.table_reader import LINE_INDEX_NAME, TITLES_ATTRIBUTE, TableError
from neurona.i18n import Text

_DATE_COLUMNS = ["fecha", "fecha_ultima_compra"]
_NUMBER_COLUMNS = ["unidades", "monto", "descuento", "satisfaccion"]
_REQUIRED_COLUMNS = ["cliente_id", "fecha", *CATEGORIES, "unidades", "monto", "compro"]
_MAX_LISTED_ITEMS = 5

_STEP_NAMES = {
    "dates": Text(en="Dates in another spelling", es="Fechas en otro formato"),
    "numbers": Text(en="Numbers with a comma or a symbol", es="Números con coma o símbolo"),
    "categories": Text(en="Spaces, case or accents", es="Espacios, mayúsculas o tildes"),
    "incomplete": Text(en="A required cell is empty", es="Falta un dato obligatorio"),
    "duplicates": Text(en="Repeated rows", es="Filas repetidas"),
    "discount": Text(en="Empty discount, set to 0", es="Descuento vacío, queda en 0"),
    "rating": Text(en="Empty rating, set to 3", es="Satisfacción vacía, queda en 3"),
}
_SUMMARY = Text(en="{read} rows read, {kept} kept", es="{read} filas leídas, {kept} conservadas")
_STEP = Text(en="Step", es="Paso")
_REPAIRED = Text(en="Rows repaired", es="Filas reparadas")
_DROPPED = Text(en="Rows dropped", es="Filas quitadas")
_LINES = Text(en="lines", es="líneas")
_ROWS = Text(en="rows", es="filas")
_SKIPPED_TITLES = Text(
    en="Lines above the header, skipped as titles: {lines}",
    es="Líneas sobre el encabezado, omitidas por ser títulos: {lines}",
)
_UNKNOWN_CATEGORIES = Text(
    en="Kept as new values of {column}; check their spelling: {values}",
    es="Se conservan como valores nuevos de {column}; revisa cómo están escritos: {values}",
)
_NO_COMPLETE_ROWS = Text(
    en="No row is complete, and {column} is the emptiest column. Every row needs a value in: "
    "{columns}.",
    es="Ninguna fila está completa, y {column} es la columna más vacía. Cada fila necesita un "
    "valor en: {columns}.",
)
_INVALID_UNITS = Text(
    en="is not a whole number of units, 1 or more. Correct it or delete the row.",
    es="no es un número entero de unidades, de 1 en adelante. Corrígelo o borra la fila.",
)
_INVALID_AMOUNT = Text(
    en="is negative, and a quote cannot be. Correct it or delete the row.",
    es="es negativo, y una cotización no puede serlo. Corrígelo o borra la fila.",
)
_INVALID_DISCOUNT = Text(
    en="is not between 0 and 1. Write a discount of five per cent as 0.05 or 5%.",
    es="no está entre 0 y 1. Escribe un descuento de cinco por ciento como 0.05 o 5%.",
)
_INVALID_RATING = Text(
    en="is not a rating from 1 to 5. Correct it or leave the cell empty.",
    es="no es una calificación de 1 a 5. Corrígela o deja la celda vacía.",
)
_PURCHASE_AFTER_QUOTE = Text(
    en="is later than the quote, so it would leak the outcome of the quote. Write the last "
    "purchase before that date.",
    es="es posterior a la cotización, así que delataría cómo terminó. Escribe la última compra "
    "anterior a esa fecha.",
)


@dataclass(frozen=True)
class CleaningStep:
    """The rows that one step repaired or dropped, by their labels in the raw table's index."""

    repaired: tuple[Hashable, ...] = ()
    dropped: tuple[Hashable, ...] = ()


@dataclass(frozen=True, repr=False)
class CleaningReport:
    """The rows that each cleaning step changed. Prints in the notebook's language."""

    rows_read: int
    rows_kept: int
    steps: dict[str, CleaningStep]
    labels_are_lines: bool
    notes: tuple[Text, ...] = ()

    def __repr__(self) -> str:
        lines = [
            str(_SUMMARY.format(read=self.rows_read, kept=self.rows_kept)),
            f"{_STEP!s:<33}{_REPAIRED!s:>16}{_DROPPED!s:>16}",
        ]
        for name, step in self.steps.items():
            line = f"{_STEP_NAMES[name]!s:<33}{len(step.repaired):>16}{len(step.dropped):>16}"
            if step.dropped:
                unit = _LINES if self.labels_are_lines else _ROWS
                line += f"  ({unit} {_format_items(step.dropped)})"
            lines.append(line)
        return "\n".join([*lines, *map(str, self.notes)])


def _format_items(items: Sequence[Hashable]) -> str:
    ellipsis = ", …" if len(items) > _MAX_LISTED_ITEMS else ""
    return ", ".join(map(str, items[:_MAX_LISTED_ITEMS])) + ellipsis


def load_clean_sales(seed: int = SEED, rows: int = 3000) -> pd.DataFrame:
    """Return the course's table after cleaning, (rows, 17)."""
    return clean_sales(generate_sales(seed, rows), day_first=True)[0]


def clean_sales(
    raw: pd.DataFrame, *, day_first: bool | None = None, decimal: str | None = None
) -> tuple[pd.DataFrame, CleaningReport]:
    """Clean text cells (n, 12). Return the table (rows kept, 17) and the report of the changes.

    Only `fecha_ultima_compra` may still be empty. `day_first` and `decimal` disambiguate cells
    such as 09/03/2025 and 1.234 where the rest of the table does not.
    """
    all_rows = select_sales_columns(raw)
    # Drop incomplete rows first, so that a totals row or a footnote is never parsed as a quote.
    incomplete = _find_incomplete_rows(all_rows)
    raw = all_rows[~incomplete]
    table = _parse_columns(raw, day_first, decimal)
    _validate_ranges(raw, table)
    is_duplicate = table.duplicated()  # after parsing, so that formats hide no duplicate

    def get_row_labels(rows: pd.Series) -> tuple[Hashable, ...]:
        return tuple(raw.index[rows.to_numpy()].tolist())

    text_columns = ["cliente_id", *CATEGORIES]
    steps = {
        "incomplete": CleaningStep(dropped=tuple(all_rows.index[incomplete].tolist())),
        "dates": CleaningStep(
            repaired=get_row_labels(_find_nonstandard_rows(raw[_DATE_COLUMNS], r"\d{4}-\d\d-\d\d"))
        ),
        "numbers": CleaningStep(
            repaired=get_row_labels(_find_nonstandard_rows(raw[_NUMBER_COLUMNS], r"\d+(\.\d+)?"))
        ),
        "categories": CleaningStep(
            repaired=get_row_labels(raw[text_columns].ne(table[text_columns]).any(axis="columns"))
        ),
        "duplicates": CleaningStep(dropped=get_row_labels(is_duplicate)),
        "discount": CleaningStep(
            repaired=get_row_labels(~is_duplicate & table["descuento"].isna())
        ),
        "rating": CleaningStep(
            repaired=get_row_labels(~is_duplicate & table["satisfaccion"].isna())
        ),
    }
    clean = _add_derived_columns(table[~is_duplicate].reset_index(drop=True))
    notes = tuple(_generate_notes(clean, all_rows.attrs.get(TITLES_ATTRIBUTE, ())))
    return clean, CleaningReport(
        len(all_rows), len(clean), steps, raw.index.name == LINE_INDEX_NAME, notes
    )


def _generate_notes(clean: pd.DataFrame, title_lines: Sequence[int]) -> Iterator[Text]:
    if title_lines:
        yield _SKIPPED_TITLES.format(lines=_format_items(title_lines))
    for name, known in CATEGORIES.items():
        if unknown := [repr(value) for value in clean[name].unique() if value not in known]:
            yield _UNKNOWN_CATEGORIES.format(column=name, values=_format_items(unknown))


def _find_incomplete_rows(raw: pd.DataFrame) -> Array:
    """Return the mask (n,) of the rows that lack a required value."""
    empty = pd.DataFrame(
        {name: normalize_cells(raw[name]).eq("").to_numpy() for name in _REQUIRED_COLUMNS}
    )
    incomplete = empty.any(axis="columns").to_numpy()
    if incomplete.all():
        raise TableError(
            _NO_COMPLETE_ROWS, column=empty.sum().idxmax(), columns=", ".join(_REQUIRED_COLUMNS)
        )
    return incomplete


def _parse_columns(raw: pd.DataFrame, day_first: bool | None, decimal: str | None) -> pd.DataFrame:
    if day_first is None:
        day_first = infer_day_first(pd.concat([raw[name] for name in _DATE_COLUMNS]))
    return raw.assign(
        cliente_id=normalize_cells(raw["cliente_id"]).astype(str),
        **{name: parse_dates(raw[name], day_first) for name in _DATE_COLUMNS},
        **{name: parse_categories(raw[name], known) for name, known in CATEGORIES.items()},
        **{name: parse_numbers(raw[name], decimal) for name in _NUMBER_COLUMNS},
        compro=parse_yes_no(raw["compro"]),
    )


def _validate_ranges(raw: pd.DataFrame, table: pd.DataFrame) -> None:
    units, amount, discount, rating = (table[name] for name in _NUMBER_COLUMNS)
    reject_invalid_cells(
        raw["unidades"], (units < 1) | (units % 1 > 0) | (units > 2**53), _INVALID_UNITS
    )
    reject_invalid_cells(raw["monto"], amount < 0, _INVALID_AMOUNT)
    reject_invalid_cells(raw["descuento"], (discount < 0) | (discount > 1), _INVALID_DISCOUNT)
    reject_invalid_cells(raw["satisfaccion"], (rating < 1) | (rating > 5), _INVALID_RATING)
    is_after_quote = table["fecha_ultima_compra"] > table["fecha"]
    reject_invalid_cells(raw["fecha_ultima_compra"], is_after_quote, _PURCHASE_AFTER_QUOTE)


def _find_nonstandard_rows(cells: pd.DataFrame, pattern: str) -> pd.Series:
    """Return the mask of the rows with a non-empty cell that does not match `pattern`."""
    matches = {
        name: normalize_cells(cells[name]).str.fullmatch(f"({pattern})?").to_numpy()
        for name in cells
    }
    return ~pd.DataFrame(matches).all(axis="columns")


def _add_derived_columns(table: pd.DataFrame) -> pd.DataFrame:
    """Add columns computed from each row and the customer's earlier rows, never later ones."""
    derived = table.assign(
        precio_unitario=table["monto"] / table["unidades"],
        visita_numero=table.groupby("cliente_id")["fecha"].rank(method="first").astype("int64"),
        sin_compra_previa=table["fecha_ultima_compra"].isna().astype("int64"),
        sin_descuento=table["descuento"].isna().astype("int64"),
        sin_satisfaccion=table["satisfaccion"].isna().astype("int64"),
    )
    # Impute constants: a mean would leak the test rows into the training rows.
    filled = derived.fillna({"descuento": 0.0, "satisfaccion": NEUTRAL_RATING})
    return filled.astype({"unidades": "int64", "compro": "int64"})
