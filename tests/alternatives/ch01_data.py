"""Correct solutions to chapter 1, implemented differently from the references."""

from datetime import datetime

import numpy as np
import pandas as pd


def normalize_city_names(cities):
    names = ["Arequipa", "Cusco", "Huánuco", "Lima", "Piura", "Trujillo"]
    by_initial = {name[0]: name for name in names}
    return pd.Series([by_initial[city.split()[0][0].upper()] for city in cities])


def drop_duplicate_rows(table):
    unique_rows = table.drop_duplicates(ignore_index=True)
    return [unique_rows, len(table) - len(unique_rows)]


def parse_amounts(amounts):
    return amounts.apply(lambda text: float(".".join(text.split(","))))


def parse_dates(dates):
    def parse_date(text):
        try:
            return datetime.strptime(text, "%d/%m/%Y" if "/" in text else "%Y-%m-%d")
        except ValueError:
            return pd.NaT

    return dates.map(parse_date)


def impute_missing_values(column, value):
    filled, missing = column.copy(), column != column
    filled[missing] = value
    return filled, missing


def compute_order_total(units, prices, discounts):
    return sum(
        n * (price - price * d) for n, price, d in zip(units, prices, discounts, strict=True)
    )


def summarize_sales(sales):
    return [sum(row) for row in sales], sum(sales) / len(sales)


def normalize_rows(counts):
    return np.array([row / sum(row) for row in counts])


def compute_mae(predicted, actual):
    return abs(actual[:, None] - predicted.reshape(len(actual), 1)).sum() / len(actual)
