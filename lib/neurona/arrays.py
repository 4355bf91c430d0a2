"""Type aliases for the mathematics."""

from collections.abc import Callable
from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
Loss = Callable[[Array], float]  # a point (d,) -> one number
Map = Callable[[Array], Array]  # a point (d,) -> a vector (m,)
