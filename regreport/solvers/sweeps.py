"""How an iterative fit reaches its rows, whether they are one matrix or many chunks."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import Any

from regreport.runtime.arrays import Indices, Vector
from regreport.solvers.products import Operand

# A sweep applies a function of (design, target, weights) to each batch of rows. It may be sent to another process.
Sweep = Callable[[Callable[[Operand, Indices, Vector | None], Any]], Iterable[Any]]


def sweep_of(Z: Operand, y: Indices, weights: Vector | None = None) -> Sweep:
    return sweep_of_batches([(Z, y, weights)])


def sweep_of_batches(batches: Sequence[tuple[Operand, Indices, Vector | None]]) -> Sweep:
    return lambda function: [function(*batch) for batch in batches]


def summed(sweep: Callable[[Any], Iterable[Any]], function: Callable[..., tuple[Any, ...]]) -> tuple[Any, ...]:
    """Return each of the function's results, added up over the batches."""
    return reduce(lambda total, part: tuple(a + b for a, b in zip(total, part, strict=True)), sweep(function))
