"""Split a table five times, so that every row is a test row exactly once."""

import numpy as np

from neurona.arrays import Array
from neurona.data.table_reader import TableError
from neurona.i18n import Text

FOLD_COUNT = 5

_TOO_FEW_GROUPS = Text(
    en="One class has rows in only {count} group(s), and each of the {folds} folds needs one. A "
    "group is the rows that share an identifier, or that repeat each other. Add rows of that class "
    "from other groups, or do not group them: remove group=..., or pass the identifier's name in "
    "ignore=[...].",
    es="Una clase tiene filas en solo {count} grupo(s), y hace falta uno por pliegue ({folds}). "
    "Un grupo son las filas que comparten un identificador o que se repiten. Agrega filas de "
    "esa clase de otros grupos, o no las agrupes: quita group=... o pasa el nombre del "
    "identificador en ignore=[...].",
)
_UNSEEN_CLASS = Text(
    en="The groups are so uneven that one class is left without training rows. Add rows of the "
    "rarest classes from other groups, or merge those classes.",
    es="Los grupos son tan desiguales que una clase se queda sin filas de entrenamiento. Agrega "
    "filas de las clases más escasas de otros grupos, o junta esas clases.",
)


def create_folds(
    y: Array, groups: Array | None = None, seed: int = 0
) -> list[tuple[Array, Array, Array]]:
    """Classes y (n,) -> five splits, each the indexes of its training, validation and test rows.

    A fifth is for testing, and a fifth of the rest for validation. Rows with equal `groups` (n,)
    stay together, and each class is stratified as evenly as its groups allow.
    """
    group_indexes = (
        np.arange(len(y)) if groups is None else np.unique(groups, return_inverse=True)[1]
    )
    classes = np.unique(y)
    group_counts = np.array([len(np.unique(group_indexes[y == label])) for label in classes])
    if group_counts.min() < FOLD_COUNT:
        raise TableError(_TOO_FEW_GROUPS, count=group_counts.min(), folds=FOLD_COUNT)
    # Round-robin assignment of groups, sorted by their rarest class, stratifies the folds.
    rarest_class = np.zeros(group_indexes.max() + 1)
    for label in classes[np.argsort(-group_counts, kind="stable")]:
        rarest_class[group_indexes[y == label]] = label
    group_order = np.random.RandomState(seed).permutation(len(rarest_class))
    group_order = group_order[np.argsort(rarest_class[group_order], kind="stable")]

    splits = []
    for fold in range(FOLD_COUNT):
        remaining_groups = np.delete(group_order, np.s_[fold::FOLD_COUNT])
        test = np.isin(group_indexes, group_order[fold::FOLD_COUNT])
        validation = np.isin(
            group_indexes, remaining_groups[fold % len(remaining_groups) :: FOLD_COUNT]
        )
        train = ~test & ~validation
        if len(np.unique(y[train])) < len(classes):
            raise TableError(_UNSEEN_CLASS)
        splits.append((np.flatnonzero(train), np.flatnonzero(validation), np.flatnonzero(test)))
    return splits
