"""How an iterative fit reaches its rows, whether they are one matrix or many chunks."""

from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any

from regreport.runtime.arrays import Indices, Matrix

# Applies a function of (design, target) to each batch of rows. The function may be sent to another process.
Sweep = Callable[[Callable[[Matrix, Indices], Any]], Iterable[Any]]


def sweep_of(Z: Matrix, y: Indices) -> Sweep:
    return lambda function: [function(Z, y)]


def summed(sweep: Sweep, function: Callable[[Matrix, Indices], tuple[Any, ...]]) -> tuple[Any, ...]:
    """Each of the function's results, added up over the batches."""
    return reduce(lambda total, part: tuple(a + b for a, b in zip(total, part, strict=True)), sweep(function))
