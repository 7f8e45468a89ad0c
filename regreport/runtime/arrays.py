"""Names for array types, by the shape that a function expects; and long vectors in stretches."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[Any]
Matrix = NDArray[Any]
Indices = NDArray[Any]
Mask = NDArray[Any]

_STRETCH_ROWS = 100_000


def in_stretches(function: Callable[[slice], Vector], n_rows: int) -> Vector:
    """A number for each row, where the steps on the way would each take as much memory as the result."""
    values = np.empty(n_rows)
    for start in range(0, n_rows, _STRETCH_ROWS):
        part = slice(start, start + _STRETCH_ROWS)
        values[part] = function(part)
    return values
