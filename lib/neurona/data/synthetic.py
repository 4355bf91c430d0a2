"""Generate the quotes of a fictional Peruvian distributor from a seed.

Every column is known when the quote is made, except `compro`, which is its outcome.
"""

import numpy as np
import pandas as pd

from neurona.arrays import Array

SEED = 2025

COLUMNS = (
    "cliente_id",
    "fecha",
    "fecha_ultima_compra",
    "ciudad",
    "segmento",
    "canal",
    "categoria",
    "unidades",
    "monto",
    "descuento",
    "satisfaccion",
    "compro",
)
CATEGORIES = {
    "ciudad": ("Arequipa", "Cusco", "Huánuco", "Lima", "Piura", "Trujillo"),
    "segmento": ("Bodega", "Mayorista", "Minimarket", "Restaurante"),
    "canal": ("Marketplace", "Tienda", "Web", "WhatsApp"),
    "categoria": ("Abarrotes", "Bebidas", "Golosinas", "Higiene", "Limpieza"),
}
NEUTRAL_RATING = 3

# Each of these follows the order of its column in CATEGORIES.
_CATEGORY_PROBABILITIES = {
    "ciudad": (0.16, 0.12, 0.10, 0.36, 0.12, 0.14),
    "segmento": (0.36, 0.22, 0.22, 0.20),
    "canal": (0.22, 0.28, 0.22, 0.28),
    "categoria": (0.26, 0.24, 0.16, 0.16, 0.18),
}
_UNITS_BY_SEGMENT = np.array([8.5, 18.0, 12.0, 11.0])
_PRICE_BY_CATEGORY = np.array([84.0, 60.0, 44.0, 76.0, 66.0])
_WEIGHT_BY_SEGMENT = np.array([-0.8, 0.6, 0.0, 0.0])
_WEIGHT_BY_CHANNEL = np.array([-0.6, 0.0, 0.0, 0.0])

_FIRST_DAY = np.datetime64("2025-01-01")
_DAY_COUNT = 365
_VISITS_PER_CUSTOMER = 5


def generate_sales(seed: int = SEED, rows: int = 3000) -> pd.DataFrame:
    """Return the raw table as text cells: `rows` distinct quotes, plus 3 % of duplicates."""
    if rows < 1:
        raise ValueError(f"rows must be at least 1, not {rows}")
    # RandomState's stream is frozen, so a seed gives the same table on every numpy version.
    random = np.random.RandomState(seed)
    quotes = _sample_quotes(random, rows)
    cells = _format_with_noise(random, quotes)
    duplicate_indexes = random.permutation(rows)[: round(0.03 * rows)]
    row_order = np.concatenate([np.arange(rows), duplicate_indexes])
    row_order = row_order[np.argsort(quotes["fecha"][row_order], kind="stable")]
    return pd.DataFrame({name: cells[name][row_order] for name in COLUMNS}, dtype=str)


def interaction_logit(table: pd.DataFrame) -> Array:
    """Return the second label's logit: a discount raises it for large orders, lowers it for small.

    It is a product of two columns, which no linear model can represent. Clean table -> (n,).
    """
    size = (table["unidades"].to_numpy(dtype=float) - 11) / 7
    discount = (table["descuento"].to_numpy(dtype=float) - 0.11) / 0.08
    return 3 * size * discount


def generate_interaction_labels(table: pd.DataFrame, seed: int = 0) -> Array:
    """Sample a second label from `interaction_logit`. Clean table -> (n,) of 0 and 1."""
    noise = np.random.RandomState(seed).logistic(size=len(table))
    return (interaction_logit(table) + noise > 0).astype(np.int64)


def _sample_quotes(random: np.random.RandomState, rows: int) -> dict[str, Array]:
    """Return the true values, each (rows,), sorted by customer and date. NaN means unknown."""

    def sample_categories(column: str, size: int) -> Array:
        return random.choice(
            len(_CATEGORY_PROBABILITIES[column]), size, p=_CATEGORY_PROBABILITIES[column]
        )

    customer_count = max(1, rows // _VISITS_PER_CUSTOMER)
    repeat_customers = random.randint(customer_count, size=rows - customer_count, dtype=np.int64)
    customer = np.sort(np.concatenate([np.arange(customer_count), repeat_customers]))
    visit = np.arange(rows) - np.searchsorted(customer, customer)
    day = random.randint(_DAY_COUNT - visit.max(), size=rows, dtype=np.int64)
    day = day[np.lexsort((day, customer))] + visit  # at most one visit per customer and day

    city, segment = (
        sample_categories("ciudad", customer_count)[customer],
        sample_categories("segmento", customer_count)[customer],
    )
    channel, category = sample_categories("canal", rows), sample_categories("categoria", rows)
    units = 1 + np.round((_UNITS_BY_SEGMENT[segment] - 1) * random.gamma(4, 1 / 4, rows))
    price = _PRICE_BY_CATEGORY[category] * random.uniform(0.7, 1.3, rows)
    discount = random.randint(1, 26, rows, dtype=np.int64) / 100
    discount[random.rand(rows) < 0.15] = np.nan

    bought_before = random.rand(customer_count) < 0.6
    last_purchase = np.where(bought_before, -np.ceil(180 * random.rand(customer_count)), np.nan)
    rating = 1.0 + random.choice(5, rows, p=(0.08, 0.14, 0.26, 0.30, 0.22))
    first_contact = (visit == 0) & ~bought_before[customer]
    rating[first_contact | (random.rand(rows) < 0.06)] = np.nan

    logit = (
        -0.3
        + _WEIGHT_BY_SEGMENT[segment]
        + _WEIGHT_BY_CHANNEL[channel]
        + 0.4 * np.nan_to_num(rating - NEUTRAL_RATING)
    )
    # logit + logistic noise is positive with probability sigmoid(logit).
    noisy_logit = logit + random.logistic(size=rows)
    previous, bought = np.empty(rows), np.empty(rows, dtype=bool)
    for visit_index in range(visit.max() + 1):  # sequential: a sale affects the next visit
        is_current = visit == visit_index
        previous[is_current] = last_purchase[customer[is_current]]
        bought[is_current] = noisy_logit[is_current] - 1.0 * np.isnan(previous[is_current]) > 0
        last_purchase[customer[is_current & bought]] = day[is_current & bought]

    return {
        "cliente_id": customer,
        "fecha": day,
        "fecha_ultima_compra": previous,
        "ciudad": city,
        "segmento": segment,
        "canal": channel,
        "categoria": category,
        "unidades": units,
        "monto": units * price,
        "descuento": discount,
        "satisfaccion": rating,
        "compro": bought,
    }


def _format_with_noise(random: np.random.RandomState, quotes: dict[str, Array]) -> dict[str, Array]:
    """Format the values as text, (rows,) each, with inconsistent dates, decimals and case."""
    rows = len(quotes["fecha"])
    cells = {name: np.array(values)[quotes[name]] for name, values in CATEGORIES.items()}
    cells["cliente_id"] = _format_numbers(quotes["cliente_id"] + 1, "C%04d")
    cells["monto"] = _format_numbers(quotes["monto"], "%.2f")
    cells["descuento"] = _format_numbers(quotes["descuento"], "%.2f")
    for name in ("unidades", "satisfaccion", "compro"):
        cells[name] = _format_numbers(quotes[name], "%d")
    for name in ("fecha", "fecha_ultima_compra"):
        cells[name] = _format_dates(quotes[name], day_first=random.rand(rows) < 0.3)

    has_decimal_comma = random.rand(rows) < 0.12
    cells["monto"] = np.where(
        has_decimal_comma, np.char.replace(cells["monto"], ".", ","), cells["monto"]
    )
    spellings = np.array(
        [
            [city, city.upper(), city.lower(), f" {city}", f"{city} ", city.replace("á", "a")]
            for city in CATEGORIES["ciudad"]
        ]
    )
    spelling_indexes = random.choice(6, rows, p=(0.64, 0.07, 0.07, 0.05, 0.05, 0.12))
    cells["ciudad"] = spellings[quotes["ciudad"], spelling_indexes]
    return cells


def _format_numbers(numbers: Array, pattern: str) -> Array:
    """Format `numbers` (n,) with `pattern`; NaN becomes ""."""
    distinct, indexes = np.unique(numbers.astype(float), return_inverse=True)
    texts = [pattern % number for number in distinct[~np.isnan(distinct)].tolist()]
    return np.array([*texts, ""])[indexes]  # NaN sorts last


def _format_dates(days: Array, day_first: Array) -> Array:
    """Format `days` (n,) since _FIRST_DAY as 2025-03-09 or 09/03/2025; NaN becomes ""."""
    distinct, indexes = np.unique(days, return_inverse=True)
    dates = _FIRST_DAY + distinct[~np.isnan(distinct)].astype("timedelta64[D]")
    spellings = [(iso, f"{iso[8:]}/{iso[5:7]}/{iso[:4]}") for iso in dates.astype(str).tolist()]
    return np.array([*spellings, ("", "")])[indexes, day_first.astype(int)]
