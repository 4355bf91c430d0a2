"""Split the clean sales table and encode it as feature matrices."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.model_selection import GroupShuffleSplit
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from neurona.arrays import Array
from neurona.data.synthetic import CATEGORIES
from neurona.i18n import Text

NUMERIC_COLUMNS = (
    "unidades",
    "monto",
    "descuento",
    "satisfaccion",
    "precio_unitario",
    "visita_numero",
    "sin_compra_previa",
    "sin_descuento",
    "sin_satisfaccion",
)
TEST_SHARE = 0.25

_TARGET_SHAPE = Text(
    en="target needs one label per row: shape {expected}, not {actual}.",
    es="target necesita una etiqueta por fila: forma {expected}, no {actual}.",
)
_TARGET_IS_INPUT = Text(
    en="{target} is one of the inputs, so it cannot be the target too.",
    es="{target} es una de las entradas, así que no puede ser también el objetivo.",
)
_INVALID_VALIDATION_FRACTION = Text(
    en="validation is a fraction from 0 to under 1, such as 0.2, not {fraction}.",
    es="validation es una fracción de 0 a menos de 1, como 0.2, no {fraction}.",
)
_TOO_FEW_CUSTOMERS = Text(
    en="Holding out {fraction:.0%} of {count} customer(s) leaves none to train on. Add customers.",
    es="Apartar el {fraction:.0%} de {count} cliente(s) no deja ninguno para entrenar. Agrega más.",
)


@dataclass(frozen=True, eq=False)
class DataSplits:
    """Training, validation and test sets. X is (rows, columns) and y is (rows,), both float64."""

    X_train: Array
    y_train: Array
    X_val: Array
    y_val: Array
    X_test: Array
    y_test: Array
    columns: tuple[str, ...]
    train_rows: Array  # row indexes, for `table.iloc`
    val_rows: Array
    test_rows: Array


def prepare_splits(
    table: pd.DataFrame, seed: int = 0, validation: float = 0.0, target: str | Array = "compro"
) -> DataSplits:
    """Split the clean table by customer, with an encoder fitted on the training rows alone.

    `validation` is the fraction of training customers to hold out; the test rows do not change.
    `target` is a column's name, or one label per row (n,).
    """
    y = np.asarray(table[target] if isinstance(target, str) else target, dtype=np.float64)
    if y.shape != (len(table),):
        raise ValueError(_TARGET_SHAPE.format(expected=(len(table),), actual=y.shape))
    if isinstance(target, str) and target in NUMERIC_COLUMNS:
        raise ValueError(_TARGET_IS_INPUT.format(target=target))
    train, val, test = split_row_indexes(table, seed, validation)
    encoder = fit_preprocessing(table.iloc[train])
    X = np.asarray(encoder.transform(table), dtype=np.float64)
    columns = tuple(encoder.get_feature_names_out())
    return DataSplits(
        X[train], y[train], X[val], y[val], X[test], y[test], columns, train, val, test
    )


def split_row_indexes(
    table: pd.DataFrame, seed: int = 0, validation: float = 0.0
) -> tuple[Array, Array, Array]:
    """Return the training, validation and test row indexes. No customer is in two of the sets."""
    if not 0 <= validation < 1:
        raise ValueError(_INVALID_VALIDATION_FRACTION.format(fraction=validation))
    customers = pd.factorize(table["cliente_id"], sort=True)[0]

    def hold_out(rows: Array, fraction: float) -> tuple[Array, Array]:
        count = len(np.unique(customers[rows]))
        if np.ceil(fraction * count) >= count:
            raise ValueError(_TOO_FEW_CUSTOMERS.format(fraction=fraction, count=count))
        splitter = GroupShuffleSplit(n_splits=1, test_size=fraction, random_state=seed)
        train_indexes, held_out_indexes = next(splitter.split(rows, groups=customers[rows]))
        return rows[train_indexes], rows[held_out_indexes]

    train, test = hold_out(np.arange(len(table)), TEST_SHARE)
    train, val = hold_out(train, validation) if validation else (train, train[:0])
    return train, val, test


def fit_preprocessing(training_rows: pd.DataFrame) -> ColumnTransformer:
    """Fit a transformer from the clean table to (n, 28): 9 standardised and 19 one-hot columns.

    Each of the course's categories has its column even if no training row has it. Any other
    category in the training rows adds one.
    """
    categories = [
        sorted({*known, *training_rows[name].unique()}) for name, known in CATEGORIES.items()
    ]
    one_hot = OneHotEncoder(categories=categories, handle_unknown="ignore", sparse_output=False)
    return ColumnTransformer(
        [
            ("numeric", StandardScaler(), list(NUMERIC_COLUMNS)),
            ("one_hot", one_hot, list(CATEGORIES)),
        ],
        verbose_feature_names_out=False,
    ).fit(training_rows)
