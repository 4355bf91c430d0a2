"""Convert a table and the name of its target to inputs and classes, and report each decision."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from neurona.arrays import Array
from neurona.data.grouping import group_by_column, infer_groups
from neurona.data.parsing import parse_categories, parse_numbers, parse_yes_no
from neurona.data.table_reader import (
    LINE_INDEX_NAME,
    NOTES_ATTRIBUTE,
    TITLES_ATTRIBUTE,
    Source,
    TableError,
    normalize_column_name,
    read_table,
)
from neurona.data.type_inference import (
    MAX_CATEGORIES,
    ColumnType,
    find_invalid_cells,
    infer_cell_format,
    is_identifier_name,
    normalize_label,
    normalize_missing_cells,
    parse_columns,
)
from neurona.i18n import Text

MIN_ROWS = 50
MIN_CLASS_ROWS = 5
MAX_CLASSES = 50
MAX_NUMERIC_CLASSES = 20
_MAX_LISTED_ROWS = 5
_EXCLUDED_TYPES = (ColumnType.IDENTIFIER, ColumnType.CONSTANT)
_TEXT_TYPES = (ColumnType.IDENTIFIER, ColumnType.CATEGORY)

_UNKNOWN_COLUMN = Text(
    en="The table has no column called {name!r}. Its columns are: {columns}.",
    es="La tabla no tiene ninguna columna llamada {name!r}. Sus columnas son: {columns}.",
)
_MISSING_TARGET = Text(
    en="The target is missing: name the column to predict. The table has: {columns}.",
    es="Falta el objetivo: indica qué columna quieres predecir. La tabla tiene: {columns}.",
)
_DUPLICATE_COLUMN = Text(
    en="Two columns are called {name!r}. Rename one.",
    es="Dos columnas se llaman {name!r}. Renombra una.",
)
_TARGET_REUSED = Text(
    en="{target} is the target, so it cannot also be ignored or used to group the rows.",
    es="{target} es el objetivo, así que no puede además ignorarse ni servir para agrupar filas.",
)
_CONFLICTING_OPTIONS = Text(
    en="{column} is in numbers=[...], so it cannot also be the target or be in another option.",
    es="{column} está en numbers=[...], así que no puede además ser el objetivo ni estar en otra "
    "opción.",
)
_TOO_FEW_ROWS = Text(
    en="Too few rows: {rows} have a value in {target}, and training, validating and testing take "
    "at least {minimum}. Add rows.",
    es="Hay muy pocas filas: {rows} tienen un valor en {target}, y para entrenar, validar y probar "
    "hacen falta al menos {minimum}. Agrega filas.",
)
_SINGLE_CLASS = Text(
    en="{target} has only one class, {value}, so there is nothing to tell apart. Add rows of "
    "another class, or choose another target.",
    es="{target} tiene una sola clase, {value}, así que no hay nada que distinguir. Agrega filas "
    "de otra clase o elige otro objetivo.",
)
_CONTINUOUS_TARGET = Text(
    en="{target} is a continuous quantity ({count} different values), and this project predicts "
    "classes. Choose another target, or cut this one into a few ranges, such as low and high.",
    es="{target} es una cantidad continua ({count} valores distintos), y este proyecto predice "
    "clases. Elige otro objetivo o divide este en unos pocos rangos, como bajo y alto.",
)
_TOO_MANY_CLASSES = Text(
    en="{target} has {count} different values, and the limit is {maximum} classes. If it is a name "
    "or an identifier, choose another target; if not, merge similar classes.",
    es="{target} tiene {count} valores distintos, y el límite es de {maximum} clases. Si es un "
    "nombre o un identificador, elige otro objetivo; si no, junta las clases parecidas.",
)
_RARE_CLASS = Text(
    en="Class {value} of {target} has only {count} row(s) ({location}), and each class needs "
    "{minimum}. Correct its spelling, merge it with another class or delete those rows.",
    es="La clase {value} de {target} tiene solo {count} fila(s) ({location}), y cada clase "
    "necesita {minimum}. Corrige su escritura, júntala con otra clase o borra esas filas.",
)
_NO_INPUTS = Text(
    en="No column is left to predict {target} from: any others are identifiers, free text, "
    "constant or ignored. Add columns of numbers, dates or categories.",
    es="No queda ninguna columna con la que predecir {target}: si hay otras, son identificadores, "
    "texto libre, constantes o ignoradas. Agrega columnas de números, fechas o categorías.",
)

_ROWS_USED = Text(en="{read} rows read, {used} used.", es="{read} filas leídas, {used} usadas.")
_SKIPPED_TITLES = Text(
    en="Skipped as a title above the header: {location}.",
    es="Se omite por ser un título sobre el encabezado: {location}.",
)
_UNLABELLED_ROWS = Text(
    en="Rows left out, with {target} empty or marked as missing (NA, None, ?): {count} "
    "({location}).",
    es="Filas descartadas, con {target} vacío o marcado como faltante (NA, None, ?): {count} "
    "({location}).",
)
_CLASSES_HEADING = Text(en="Classes of {target}", es="Clases de {target}")
_TYPE_HEADINGS = {
    ColumnType.NUMBER: Text(en="Numbers", es="Números"),
    ColumnType.DATE: Text(en="Dates (without the time of day)", es="Fechas (sin la hora)"),
    ColumnType.TIMESTAMP: Text(en="Dates with a time of day", es="Fechas con hora"),
    ColumnType.TIME: Text(en="Times", es="Horas"),
    ColumnType.YES_NO: Text(en="Yes or no", es="Sí o no"),
    ColumnType.CATEGORY: Text(en="Categories", es="Categorías"),
    ColumnType.IDENTIFIER: Text(
        en="Left out, as identifiers or free text",
        es="Descartadas, por ser identificadores o texto libre",
    ),
    ColumnType.CONSTANT: Text(
        en="Left out, as empty or constant", es="Descartadas, por estar vacías o ser constantes"
    ),
}
_IGNORED_HEADING = Text(en="Left out at your request", es="Descartadas a pedido tuyo")
_LIST_FORMAT = Text(en="{heading}: {items}.", es="{heading}: {items}.")
_COUNT_FORMAT = Text(en="{name} ({count})", es="{name} ({count})")
_EMPTY_CELLS_HEADING = Text(
    en="Empty cells, kept and marked as empty",
    es="Celdas vacías, conservadas y marcadas como tales",
)
_RARE_CATEGORIES_HEADING = Text(
    en="So many categories that the rarest share one column",
    es="Tantas categorías que las menos frecuentes comparten una columna",
)
_COERCED_CELLS = Text(
    en="Cells of {column} that are not numbers, read as empty: {count}, such as {example!r} "
    "({location}).",
    es="Celdas de {column} que no son números, leídas como vacías: {count}, como {example!r} "
    "({location}).",
)
_MOSTLY_NUMERIC = Text(
    en="{column} holds mostly numbers, but was taken as text because of cells such as {example!r} "
    '({location}). With numbers=["{column}"], it is numeric and those cells ({count}) are empty.',
    es="{column} tiene sobre todo números, pero se tomó como texto por celdas como {example!r} "
    '({location}). Con numbers=["{column}"], es numérica y esas celdas ({count}) quedan vacías.',
)
_LINES = Text(en="line(s) {labels}", es="línea(s) {labels}")
_ROWS = Text(en="row(s) {labels}", es="fila(s) {labels}")
_BOOLEAN_CLASSES = (Text(en="no", es="no"), Text(en="yes", es="sí"))


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """The arguments of `compare_models`. Prints how each row and column was used."""

    inputs: pd.DataFrame  # (n, columns) of floats, dates, times and text, with missing values
    y: Array  # (n,), indexes into `classes`
    classes: list[Text]
    groups: Array  # (n,), equal for rows that must be in the same split
    notes: list[Text]

    def __repr__(self) -> str:
        return "\n".join(map(str, self.notes))


def read_dataset(
    source: Source | pd.DataFrame,
    target: str,
    *,
    ignore: Iterable[str] = (),
    categories: Iterable[str] = (),
    numbers: Iterable[str] = (),
    group: str | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Dataset:
    """Read a CSV or xlsx file (path or URL), or a table of cells. Raise TableError if invalid.

    `ignore` names columns to exclude, `categories` those whose values are labels, and `numbers`
    those whose non-numeric cells are missing values. Rows with an equal value in the `group` column
    stay in one split. `decimal` and `day_first` disambiguate 1.234 and 01/02/25. `encoding` and
    `sheet` are passed to `read_table`.
    """
    table, source_notes = _load_cells(source, encoding, sheet)
    try:
        if target == "":
            raise TableError(_MISSING_TARGET, columns=", ".join(table.columns))
        (target,) = _resolve_columns(table, [target])
    except TableError as error:  # the cause may be the worksheet or the encoding
        for note in source_notes:
            error = error.add_context(note)
        raise error from None
    ignored = _resolve_columns(table, ignore)
    categorical, numeric = _resolve_columns(table, categories), _resolve_columns(table, numbers)
    group_columns = _resolve_columns(table, [group] if group else [])
    if target in ignored + group_columns:
        raise TableError(_TARGET_REUSED, target=target)
    if conflicts := {target, *ignored, *categorical, *group_columns}.intersection(numeric):
        raise TableError(_CONFLICTING_OPTIONS, column=min(conflicts))

    unlabelled = (table[target] == "").to_numpy()
    notes = [_ROWS_USED.format(read=len(table), used=np.sum(~unlabelled)), *source_notes]
    if unlabelled.any():
        location = _format_location(table.index[unlabelled])
        count = unlabelled.sum()
        notes.append(_UNLABELLED_ROWS.format(target=target, count=count, location=location))
    table = table[~unlabelled]
    if len(table) < MIN_ROWS:
        raise TableError(_TOO_FEW_ROWS, rows=len(table), target=target, minimum=MIN_ROWS)
    y, classes = _encode_target(table[target], decimal, target in categorical)
    class_counts = zip(classes, np.bincount(y).tolist(), strict=True)
    notes += _format_counts(_CLASSES_HEADING.format(target=target), class_counts)

    cells = table.drop(columns=[target, *ignored, *group_columns])
    values, column_types = parse_columns(cells, categorical, decimal, day_first, numeric)
    text_columns = [
        name
        for name, column_type in column_types.items()
        if column_type in _TEXT_TYPES and not (name in categorical or is_identifier_name(name))
    ]
    column_types |= dict.fromkeys(group_columns, ColumnType.IDENTIFIER)
    inputs = values[[name for name in values if column_types[name] not in _EXCLUDED_TYPES]]
    if inputs.columns.empty:
        raise TableError(_NO_INPUTS, target=target)
    notes += _describe_columns(table, inputs, column_types, ignored)
    notes += _describe_non_numeric_cells(table, numeric, text_columns)

    if group_columns:
        groups, group_notes = group_by_column(table[group_columns[0]], y)
    else:
        identifiers = [name for name in values if column_types[name] is ColumnType.IDENTIFIER]
        groups, group_notes = infer_groups(table[identifiers], inputs, y)
    return Dataset(inputs, y, classes, groups, notes + group_notes)


def _load_cells(
    source: Source | pd.DataFrame, encoding: str | None, sheet: str | None
) -> tuple[pd.DataFrame, list[Text]]:
    """Return normalised cells under normalised column names, and notes on how they were read."""
    if isinstance(source, pd.DataFrame):
        raw = source
    else:
        raw = read_table(source, encoding=encoding, sheet=sheet)
    notes = list(raw.attrs.get(NOTES_ATTRIBUTE, ()))
    if title_lines := raw.attrs.get(TITLES_ATTRIBUTE):
        location = _format_location(pd.Index(title_lines, name=LINE_INDEX_NAME))
        notes.append(_SKIPPED_TITLES.format(location=location))
    raw = raw.rename(columns=lambda name: normalize_column_name(str(name)))
    if raw.columns.has_duplicates:
        raise TableError(_DUPLICATE_COLUMN, name=raw.columns[raw.columns.duplicated()][0])
    return pd.DataFrame({name: normalize_missing_cells(raw[name]) for name in raw}), notes


def _resolve_columns(table: pd.DataFrame, names: Iterable[str]) -> list[str]:
    """Return the normalised form of `names`. Raise TableError if one is not in `table`."""
    requested = [names] if isinstance(names, str) else [str(name) for name in names]
    for name in requested:
        if normalize_column_name(name) not in table:
            raise TableError(_UNKNOWN_COLUMN, name=name, columns=", ".join(table.columns))
    return [normalize_column_name(name) for name in requested]


def _encode_target(
    cells: pd.Series, decimal: str | None, is_categorical: bool
) -> tuple[Array, list[Text]]:
    """Return each row's class index (n,), and the class names, sorted by normalised value."""
    target = cells.name
    cell_format = ColumnType.CATEGORY if is_categorical else infer_cell_format(cells)
    # Under either decimal mark, this many distinct numbers cannot be classes.
    if cell_format is ColumnType.NUMBER and cells.nunique() > MAX_CLASSES:
        raise TableError(_CONTINUOUS_TARGET, target=target, count=cells.nunique())
    if cell_format is ColumnType.YES_NO:
        values, y = np.unique(parse_yes_no(cells), return_inverse=True)
        classes = [_BOOLEAN_CLASSES[int(value)] for value in values]
    elif cell_format is ColumnType.NUMBER and not find_invalid_cells(cells, cell_format).any():
        values, y = np.unique(parse_numbers(cells, decimal), return_inverse=True)
        is_continuous = (values % 1).any() and np.bincount(y).min() < MIN_CLASS_ROWS
        if is_continuous or len(values) > MAX_NUMERIC_CLASSES:
            raise TableError(_CONTINUOUS_TARGET, target=target, count=len(values))
        classes = [_create_untranslated_text(f"{value:.15g}") for value in values]
    else:
        names = parse_categories(cells)
        labels = names.map(normalize_label)
        _, first_indexes, y = np.unique(labels, return_index=True, return_inverse=True)
        classes = [_create_untranslated_text(name) for name in names.iloc[first_indexes]]

    if len(classes) == 1:
        raise TableError(_SINGLE_CLASS, target=target, value=classes[0])
    if len(classes) > MAX_CLASSES:
        raise TableError(_TOO_MANY_CLASSES, target=target, count=len(classes), maximum=MAX_CLASSES)
    rarest_class = np.bincount(y).argmin()
    rows = cells.index[y == rarest_class]
    if len(rows) < MIN_CLASS_ROWS:
        raise TableError(
            _RARE_CLASS,
            value=classes[rarest_class],
            target=target,
            count=len(rows),
            location=_format_location(rows),
            minimum=MIN_CLASS_ROWS,
        )
    return y, classes


def _describe_columns(
    table: pd.DataFrame,
    inputs: pd.DataFrame,
    column_types: dict[str, ColumnType],
    ignored: list[str],
) -> list[Text]:
    names_by_type: dict[ColumnType, list[str]] = {column_type: [] for column_type in ColumnType}
    for name, column_type in column_types.items():
        names_by_type[column_type].append(name)
    sections = [(_TYPE_HEADINGS[key], names) for key, names in names_by_type.items()]
    notes = [
        _LIST_FORMAT.format(heading=heading, items=", ".join(names))
        for heading, names in [*sections, (_IGNORED_HEADING, ignored)]
        if names
    ]
    empty_counts = table[inputs.columns].eq("").sum()
    notes += _format_counts(_EMPTY_CELLS_HEADING, empty_counts[empty_counts > 0].items())
    category_counts = inputs[names_by_type[ColumnType.CATEGORY]].nunique()
    large_counts = category_counts[category_counts >= MAX_CATEGORIES]
    return notes + _format_counts(_RARE_CATEGORIES_HEADING, large_counts.items())


def _describe_non_numeric_cells(
    table: pd.DataFrame, numeric_columns: list[str], text_columns: list[str]
) -> Iterator[Text]:
    """Yield a note for each column that is declared or mostly numeric, and has other cells."""
    for name in numeric_columns + text_columns:
        cells, is_declared = table[name], name in numeric_columns
        invalid = cells[find_invalid_cells(cells, ColumnType.NUMBER)]
        if len(invalid) and (is_declared or len(invalid) < cells.ne("").sum() / 2):
            yield (_COERCED_CELLS if is_declared else _MOSTLY_NUMERIC).format(
                column=name,
                count=len(invalid),
                example=invalid.iloc[0],
                location=_format_location(invalid.index),
            )


def _format_counts(heading: Text, counts: Iterable[tuple[object, int]]) -> list[Text]:
    """Return one note such as "Heading: a (3), b (5).", or none if `counts` is empty."""
    entries = [_COUNT_FORMAT.format(name=name, count=count) for name, count in counts]
    items = Text(
        {language: ", ".join(entry[language] for entry in entries) for language in heading}
    )
    return [_LIST_FORMAT.format(heading=heading, items=items)] if entries else []


def _create_untranslated_text(name: str) -> Text:
    return Text(en=name, es=name)


def _format_location(rows: pd.Index) -> Text:
    labels = ", ".join(map(str, rows[:_MAX_LISTED_ROWS]))
    ellipsis = ", …" if len(rows) > _MAX_LISTED_ROWS else ""
    return (_LINES if rows.name == LINE_INDEX_NAME else _ROWS).format(labels=labels + ellipsis)
