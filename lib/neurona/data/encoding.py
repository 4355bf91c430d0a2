"""Encode columns of numbers, dates, times and text as a matrix, fitted on the training rows."""

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from neurona.arrays import Array
from neurona.data.type_inference import MAX_CATEGORIES

MAX_Z_SCORE = 10  # so that one outlier cannot decide a model comparison


def encode_features(inputs: pd.DataFrame, training_rows: Array) -> Array:
    """Encode `inputs` (n, columns) as (n, d), with an encoder fitted on `training_rows` alone.

    A number is standardised; a missing one takes the median and sets an indicator column. A date
    is a day count, a month and a weekday. A time is a fraction of a day, with its sine and cosine.
    Text is one-hot encoded, with "empty" as one more category.
    """
    numbers, labels = {}, {}
    for name, column in inputs.items():
        if pd.api.types.is_datetime64_any_dtype(column):
            numbers[f"{name}"] = (column - pd.Timestamp(0)).dt.days.astype(float)
            labels[f"{name} month"] = column.dt.month.fillna(0).astype(int)
            labels[f"{name} weekday"] = column.dt.day_of_week.fillna(-1).astype(int)
            times = column - column.dt.normalize()
            if times.iloc[training_rows].nunique() > 1:
                numbers |= _encode_times(f"{name} time", times)
        elif pd.api.types.is_timedelta64_dtype(column):
            numbers |= _encode_times(f"{name}", column)
        elif pd.api.types.is_numeric_dtype(column):
            numbers[f"{name}"] = column
        else:
            labels[f"{name}"] = column
    table = pd.DataFrame(numbers | labels)
    imputer = SimpleImputer(strategy="median", add_indicator=True, keep_empty_features=True)
    one_hot = OneHotEncoder(
        max_categories=MAX_CATEGORIES, handle_unknown="infrequent_if_exist", sparse_output=False
    )
    encoder = ColumnTransformer(
        [
            ("numbers", make_pipeline(imputer, StandardScaler()), list(numbers)),
            ("labels", one_hot, list(labels)),
        ]
    )
    return np.clip(
        encoder.fit(table.iloc[training_rows]).transform(table), -MAX_Z_SCORE, MAX_Z_SCORE
    )


def _encode_times(name: str, times: pd.Series) -> dict[str, pd.Series]:
    """The sine and cosine put 23:59 next to 00:00."""
    days = times / pd.Timedelta(days=1)
    # Without rounding, standardising would amplify the 1e-16 of sin(π) into a feature.
    sine, cosine = np.sin(2 * np.pi * days).round(12), np.cos(2 * np.pi * days).round(12)
    return {name: days, f"{name} sine": sine, f"{name} cosine": cosine}
