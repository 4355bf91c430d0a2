"""Input generators and mistake messages shared by the exercises of chapter 5."""

from typing import Any

import numpy as np

from autograder.declare import Rng, Text

INTEGER_TRUNCATION_MESSAGE = Text(
    en="Right on decimals, wrong on integers: an integer array drops the decimals of `h`. Use an "
    "array of floats.",
    es="Funciona con decimales, pero no con enteros: un arreglo de enteros pierde los decimales "
    "de `h`. Trabaja con un arreglo de floats.",
)
DIAGONAL_ONLY_MESSAGE = Text(
    en="Only the diagonal is filled in. The other entries say how one weight changes another's "
    "derivative, and they are seldom zero.",
    es="Solo llenaste la diagonal. Las demás casillas dicen cómo un peso cambia la derivada de "
    "otro, y casi nunca son cero.",
)


def generate_symmetric_matrix(rng: Rng, *curvatures: float) -> Any:
    """Return a symmetric matrix whose eigenvalues have the signs of `curvatures`.

    A congruence transform with integer entries preserves those signs and keeps the decimals
    short. No eigenvalue is near zero unless its curvature is zero.
    """
    d = len(curvatures)
    transform = np.eye(d) + np.triu(rng.choice([-1, 1], (d, d)), 1)
    return np.round(
        transform.T @ np.diag(np.array(curvatures) * rng.randint(10, 20, d) / 10) @ transform, 6
    )


SECOND_EIGENVALUE_MESSAGE = Text(
    en="Position 1 holds the largest eigenvalue only when there are two. Take the last, or the "
    "`max`.",
    es="La posición 1 tiene el mayor valor propio solo cuando hay dos. Toma el último, o el `max`.",
)
