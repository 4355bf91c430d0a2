"""Tell a gradient computed by finite differences from an analytic one, by its rounding noise.

Dividing a difference of two losses by a step h amplifies their rounding error by 1/h. So as the
inputs move in tiny steps, an analytic gradient moves along a line to within about 1e-16,
and a numerical one scatters by about 1e-16/h.
"""

import contextlib
import io
import warnings
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from neurona.arrays import Array
from neurona.checking.serialization import instantiate_input

RELATIVE_STEP = 1e-12
# Rounding errors often cancel by chance, so a result with few entries is sampled more often.
MIN_RESIDUAL_COUNT = 16
# Relative to the largest entry. A discontinuity, such as ReLU's, exceeds the upper bound.
MIN_NOISE, MAX_NOISE = 2e-14, 1e-2
# On a quadratic any h is exact, and a large h is noisy only on large inputs.
INPUT_SCALES = (1, 1e6)


def detect_finite_differences(
    function: Callable[..., Any], inputs: Sequence[tuple[Any, ...]]
) -> bool:
    """Return whether `function` amplifies rounding error on every tuple of `inputs`."""
    with (
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore"),
        contextlib.redirect_stdout(io.StringIO()),
    ):
        return any(
            all(_is_noisy(function, arguments, scale) for arguments in inputs)
            for scale in INPUT_SCALES
        )


def _is_noisy(function: Callable[..., Any], arguments: tuple[Any, ...], scale: float) -> bool:
    def sample(offset: float) -> Array:
        return _flatten(
            function(*_scale(instantiate_input(arguments), scale * (1 + RELATIVE_STEP * offset)))
        )

    try:
        first = sample(0)
        # Uneven, since rounding error is periodic and even steps could stay in phase with it.
        offsets = np.arange(3 + MIN_RESIDUAL_COUNT // first.size) ** 1.3
        samples = np.array([first, *map(sample, offsets[1:])])
        line = first + np.outer(offsets / offsets[-1], samples[-1] - first)
        noise = abs(samples - line).max() / abs(samples).max()
    except (Exception, SystemExit):  # the answer need not work on scaled inputs
        return False
    # An answer that rounds its result moves in steps, which resemble noise.
    is_rounded = scale == 1 and np.array_equal(samples, samples.round(13))
    return bool(MIN_NOISE < noise < MAX_NOISE) and not is_rounded


def _scale(value: Any, factor: float) -> Any:
    """Multiply the fractional numbers in `value`. Whole numbers may be labels or counts."""
    if isinstance(value, list | tuple):
        return type(value)(_scale(item, factor) for item in value)
    if isinstance(value, np.ndarray) and value.dtype.kind == "f":
        return np.where(value == value.round(), value, value * factor)
    return value * factor if isinstance(value, float) and not value.is_integer() else value


def _flatten(value: Any) -> Array:
    if isinstance(value, list | tuple):
        return np.concatenate([_flatten(item) for item in value])
    return np.asarray(value, dtype=float).ravel()
