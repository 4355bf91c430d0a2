"""Input generators and mistake messages shared by the exercises of chapter 8."""

from itertools import pairwise

from autograder.declare import Params, Rng, Text, numbers


def generate_params(rng: Rng, *sizes: int) -> Params:
    """Return a (W, b) per layer, small enough that tanh does not saturate and mask mistakes."""
    return [(numbers(rng, d, k, size=1), numbers(rng, k, size=1)) for d, k in pairwise(sizes)]


NO_ACTIVATION_MESSAGE = Text(
    en="There is no activation function: these are plain weighted sums, and layers like that "
    "collapse into one.",
    es="Falta la función de activación: son puras sumas ponderadas, y las capas así se reducen "
    "a una sola.",
)
NO_BIAS_MESSAGE = Text(
    en="The biases are never added. Each unit adds its own to its weighted sum.",
    es="Nunca sumas los sesgos. Cada unidad agrega el suyo a su suma ponderada.",
)
