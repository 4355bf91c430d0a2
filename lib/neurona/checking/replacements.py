"""What to write in place of the library features that their latest versions lack."""

import re

from neurona.i18n import Text

RENAMED = Text(en="Write `{new}` in place of `{old}`.", es="Escribe `{new}` en lugar de `{old}`.")
COPY_ON_WRITE = Text(
    en="In pandas 3, changing a column taken from a table leaves the table as it was, even with "
    '`inplace=True`. Assign the result instead, as in `table["x"] = table["x"].fillna(0)` or '
    '`table.loc[rows, "x"] = 0`. To change an array from `.values` or `.to_numpy()`, `.copy()` it.',
    es="En pandas 3, modificar una columna tomada de una tabla deja la tabla como estaba, incluso "
    'con `inplace=True`. Asigna el resultado, como en `tabla["x"] = tabla["x"].fillna(0)` o '
    '`tabla.loc[filas, "x"] = 0`. Para modificar un arreglo de `.values` o `.to_numpy()`, usa '
    "antes `.copy()`.",
)
ARRAY_TO_SCALAR = Text(
    en="This line uses an array of one element as if it were a number. Take the number out with "
    "`.item()`: write `a.item()` in place of `float(a)`.",
    es="Esta línea usa un arreglo de un solo elemento como si fuera un número. Extrae el número "
    "con `.item()`: escribe `a.item()` en lugar de `float(a)`.",
)
TEXT_TYPE = Text(
    en="In pandas 3 a column of text has the type `str`, not `object`, and accepts only text. "
    "Put numbers or dates in a new column or list, and do not test for `object`.",
    es="En pandas 3 una columna de texto es de tipo `str`, no `object`, y solo admite texto. "
    "Guarda los números o las fechas en una columna o lista nueva, y no preguntes por `object`.",
)
COMPLEX_EIGENVALUES = Text(
    en="`eig` and `eigvals` now always return complex numbers. For a symmetric matrix write "
    "`eigh` or `eigvalsh`, or else take `.real` of the result.",
    es="`eig` y `eigvals` ahora siempre devuelven números complejos. Con una matriz simétrica "
    "escribe `eigh` o `eigvalsh`, o si no, toma `.real` del resultado.",
)
REMOVED_ARGUMENT_PATTERN = r"LogisticRegression\(.*\b(penalty|n_jobs|multi_class)\s*="
REMOVED_ARGUMENTS = Text(
    en="`LogisticRegression` no longer takes `penalty`, `n_jobs` or `multi_class`. Leave them "
    "out: the L2 penalty is the default.",
    es="`LogisticRegression` ya no acepta `penalty`, `n_jobs` ni `multi_class`. Quítalos: la "
    "penalización L2 viene por defecto.",
)
POSITIONAL_INDEX = RENAMED.format(new="column.iloc[i]", old="column[i]")

# By a pattern in the answer's line.
REMOVED_FEATURES = {
    REMOVED_ARGUMENT_PATTERN: REMOVED_ARGUMENTS,
    r"\bin1d\b": RENAMED.format(new="np.isin", old="np.in1d"),
    r"\btrapz\b": RENAMED.format(new="np.trapezoid", old="np.trapz"),
    r"\brow_stack\b": RENAMED.format(new="np.vstack", old="np.row_stack"),
    r"\.applymap\b": RENAMED.format(new=".map", old=".applymap"),
    r"fillna\(.*method": RENAMED.format(new=".ffill()` / `.bfill()", old=".fillna(method=…)"),
}
# By a pattern in the library's warning. If a version rewords it, the warning itself is shown.
DEPRECATED_BEHAVIOURS = {
    r"array .* to a scalar|single element Series": ARRAY_TO_SCALAR,
    r"chained assignment|ChainedAssignment|value on a view": COPY_ON_WRITE,
    r"keys as positions": POSITIONAL_INDEX,
}


def find_replacement(line: str, warning: str = "") -> Text | None:
    """Return advice for the answer's `line`, which may have caused the deprecation `warning`."""
    for table, text in ((REMOVED_FEATURES, line), (DEPRECATED_BEHAVIOURS, warning)):
        for pattern, advice in table.items():
            if re.search(pattern, text):
                return advice
    return None
