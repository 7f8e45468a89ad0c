"""Names for array types, by the shape that a function expects."""

from typing import Any

from numpy.typing import NDArray

Vector = NDArray[Any]
Matrix = NDArray[Any]
Indices = NDArray[Any]
Mask = NDArray[Any]
