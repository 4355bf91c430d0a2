"""Case generators and helpers shared by the exercises of this chapter."""

from typing import Any

from autograder.declare import Cases, Rng


def shuffle_items(rng: Rng, items: Any) -> list[Any]:
    return [items[index] for index in rng.permutation(len(items))]


def generate_matrix_cases(rng: Rng) -> Cases:
    """In the (3, 3) case a wrong `axis` gives the expected shape, so only the values differ."""
    for row_count, column_count in ((2, 3), (4, 2), (3, 3)):
        yield (
            rng.permutation(30)[: row_count * column_count].reshape(row_count, column_count) + 1,
        )
