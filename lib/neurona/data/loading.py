"""Load the sales table, before any cleaning."""

import pandas as pd

from neurona.data.synthetic import COLUMNS, generate_sales
from neurona.data.table_reader import Source, TableError, normalize_column_name, read_table
from neurona.i18n import Text

_MISSING_COLUMNS = Text(
    en="The table lacks these columns: {missing}. It has: {actual}. Add or rename them in its "
    "header.",
    es="A la tabla le faltan estas columnas: {missing}. Tiene: {actual}. Agrégalas o renómbralas "
    "en su encabezado.",
)


def load_sales(source: Source | None = None, *, encoding: str | None = None) -> pd.DataFrame:
    """Return the raw table as text cells: the course's own, or that of a CSV or xlsx `source`."""
    if source is None:
        return generate_sales()
    # Cleaning drops a row of totals as incomplete, and reports it.
    return select_sales_columns(read_table(source, encoding=encoding, keep_totals=True))


def select_sales_columns(table: pd.DataFrame) -> pd.DataFrame:
    """Return the twelve columns of a sales table, with the names and order of COLUMNS."""
    for name in COLUMNS:
        matches = [
            column
            for column in table.columns
            if _list_name_variants(str(column)) & _list_name_variants(name)
        ]
        if name not in table.columns and len(matches) == 1:
            table = table.rename(columns={matches[0]: name})
    if missing := [name for name in COLUMNS if name not in table.columns]:
        actual = ", ".join(map(str, table.columns))
        raise TableError(_MISSING_COLUMNS, missing=", ".join(missing), actual=actual)
    return table[list(COLUMNS)].copy()


def _list_name_variants(name: str) -> set[str]:
    """Return keys under which "ClienteID" and "ID del cliente" match "cliente_id"."""
    words = [
        word for word in normalize_column_name(name).split("_") if word not in ("de", "del", "la")
    ]
    return {"".join(words), "".join(sorted(words))}
