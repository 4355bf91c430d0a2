"""Decide which rows must be in the same cross-validation split."""

import re

import numpy as np
import pandas as pd

from neurona.arrays import Array
from neurona.data.cross_validation import FOLD_COUNT, create_folds
from neurona.data.table_reader import TableError
from neurona.data.type_inference import PERSON_NAMES, normalize_label
from neurona.i18n import Text

_MAX_DISTINCT_FRACTION = 0.9  # above it, a column identifies single rows
_FOLD_SIZE_TOLERANCE = 0.4  # relative to an equal share of the rows
_MAX_CLASS_FRACTION = 1 / 3  # of one class, in one group
_TRIAL_SEEDS = range(5)
_PERSON_NAME = re.compile(
    rf"(^|_)(id)?({PERSON_NAMES}|student|alumno|estudiante|employee|empleado|persona?|member|socio"
    r"|dni|ruc)(id)?(_|$)"
)
_POSTAL_NAME = re.compile(r"(^|_)(zip|postal|post|ubigeo)(_|$)")
_CODE_NAME = re.compile(r"(^|_)(cod|code|codigo)(_|$)")

_GROUPED_BY_COLUMN = Text(
    en="Rows with the same {column} stay on the same side of every split ({count} groups).",
    es="Las filas con igual {column} quedan del mismo lado en cada partición ({count} grupos).",
)
_GROUPED_DUPLICATES = Text(
    en="Rows that repeat another's inputs, kept on its side of every split: {count}.",
    es="Filas que repiten las entradas de otra y van con ella en cada partición: {count}.",
)
_UNGROUPED_COLUMN = Text(
    en='{column} repeats, but does not group the rows: {reason}. Add group="{column}" if its rows '
    'must stay together, or categories=["{column}"] to use it as an input.',
    es='{column} se repite, pero no agrupa las filas: {reason}. Agrega group="{column}" si sus '
    'filas deben ir juntas, o categories=["{column}"] para usarla como entrada.',
)
_CODE_REASON = Text(
    en="its name suggests a code, not a person", es="su nombre sugiere un código, no una persona"
)
_UNBALANCED_REASON = Text(
    en="the folds would be unbalanced", es="los pliegues quedarían desequilibrados"
)
_UNGROUPED_DUPLICATES = Text(
    en="Rows that repeat another's inputs: {count}. They are not kept together, since the folds "
    "would be unbalanced.",
    es="Filas que repiten las entradas de otra: {count}. No van juntas, porque los pliegues "
    "quedarían desequilibrados.",
)
_UNBALANCED_WARNING = Text(
    en="Careful: grouping by {column} unbalances the folds. Its largest group has {fraction:.0%} "
    "of the rows.",
    es="Ojo: agrupar por {column} desequilibra los pliegues. Su grupo más grande tiene el "
    "{fraction:.0%} de las filas.",
)


def group_by_column(cells: pd.Series, y: Array) -> tuple[Array, list[Text]]:
    """Return the group (n,) of each row under a column that the user chose, and report notes."""
    groups = _factorize_cells(cells)
    notes = [_GROUPED_BY_COLUMN.format(column=cells.name, count=groups.max() + 1)]
    if not are_folds_balanced(y, groups):
        fraction = np.bincount(groups).max() / len(groups)
        notes.append(_UNBALANCED_WARNING.format(column=cells.name, fraction=fraction))
    return groups, notes


def infer_groups(
    identifiers: pd.DataFrame, inputs: pd.DataFrame, y: Array
) -> tuple[Array, list[Text]]:
    """Return each row's group (n,), and report notes. The groups never unbalance the folds.

    Rows are grouped by a repeating column of `identifiers`, preferably one that names a person,
    and otherwise with their duplicates in `inputs`.
    """
    notes = []
    for name in sorted(identifiers, key=lambda name: not _PERSON_NAME.search(name)):
        cells = identifiers[name]
        labels = cells[cells != ""].map(normalize_label)
        if labels.nunique() >= _MAX_DISTINCT_FRACTION * len(labels):
            continue
        if _POSTAL_NAME.search(name) or (_CODE_NAME.search(name) and not _PERSON_NAME.search(name)):
            notes.append(_UNGROUPED_COLUMN.format(column=name, reason=_CODE_REASON))
        elif are_folds_balanced(y, groups := _factorize_cells(cells)):
            return groups, [*notes, _GROUPED_BY_COLUMN.format(column=name, count=groups.max() + 1)]
        else:
            notes.append(_UNGROUPED_COLUMN.format(column=name, reason=_UNBALANCED_REASON))
    groups, duplicate_notes = _group_duplicates(inputs, y)
    return groups, notes + duplicate_notes


def are_folds_balanced(y: Array, groups: Array) -> bool:
    """Return whether `groups` (n,) give test folds of similar size, and dominate no class of y."""
    for label in np.unique(y):
        group_sizes = np.bincount(groups[y == label])
        if group_sizes.max() > _MAX_CLASS_FRACTION * group_sizes.sum():
            return False
    try:
        sizes = [len(test) for seed in _TRIAL_SEEDS for *_, test in create_folds(y, groups, seed)]
    except TableError:
        return False
    return all(abs(size * FOLD_COUNT / len(y) - 1) <= _FOLD_SIZE_TOLERANCE for size in sizes)


def _factorize_cells(cells: pd.Series) -> Array:
    groups, labels = pd.factorize(cells.map(normalize_label).mask(cells == ""))
    is_empty = groups < 0  # each empty cell forms a separate group
    groups[is_empty] = len(labels) + np.arange(is_empty.sum())
    return groups


def _group_duplicates(inputs: pd.DataFrame, y: Array) -> tuple[Array, list[Text]]:
    """Group identical rows, since a test row's duplicate in training would reward memorisation."""
    groups, hashes = pd.factorize(pd.util.hash_pandas_object(inputs, index=False))
    duplicate_count, singletons = len(inputs) - len(hashes), np.arange(len(inputs))
    # If most rows are duplicates, the columns have few combinations, and so will new rows.
    if not 0 < duplicate_count <= len(inputs) / 2:
        return singletons, []
    if not are_folds_balanced(y, groups):
        return singletons, [_UNGROUPED_DUPLICATES.format(count=duplicate_count)]
    return groups, [_GROUPED_DUPLICATES.format(count=duplicate_count)]
