"""Aliases for array types, named by shape, and chunked computation of long vectors."""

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
    """Compute one number per row in chunks, so that intermediate arrays are not each as large as the result."""
    values = np.empty(n_rows)
    for start in range(0, n_rows, _STRETCH_ROWS):
        part = slice(start, start + _STRETCH_ROWS)
        values[part] = function(part)
    return values
