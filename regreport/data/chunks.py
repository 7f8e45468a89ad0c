"""A study's rows as chunks, and the one way to run a function over them."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol, TypeVar

import numpy as np

from regreport.data.design import Design
from regreport.data.rows import Rows, batch_rows
from regreport.data.study import Study
from regreport.runtime.arrays import Indices, Vector
from regreport.runtime.threads import in_threads
from regreport.solvers.products import Operand
from regreport.solvers.sweeps import Sweep

Result = TypeVar("Result")
# A `Passes` applies a function to each batch of rows.
Passes = Callable[[Callable[[Rows], Any]], Iterable[Any]]

CHUNK_ROWS = 100_000
CHUNK_CELLS = 4_000_000
# A narrow design of this many rows stays in the processor's cache while a pass works on it.
_PASS_ROWS = 20_000


class Runner(Protocol):
    def run(self, function: Callable[[Rows], Any], chunks: "Chunks") -> Iterator[Any]:
        """Yield the function's result for each chunk, in order."""


class Threads:
    def run(self, function: Callable[[Rows], Any], chunks: "Chunks") -> Iterator[Any]:
        if len(chunks) == 1:
            return iter([function(chunks.load(0))])
        return in_threads(lambda number: function(chunks.load(number)), range(len(chunks)))


@dataclass(frozen=True, eq=False)
class Chunks:
    """A study's rows in chunks. Within a chunk, rows are ordered by block."""

    study: Study

    def __len__(self) -> int:
        size = min(CHUNK_ROWS, CHUNK_CELLS // len(self.study.features))
        # Two chunks keep two cores busy, once there is enough work to share.
        is_heavy = len(self.study) * len(self.study.design) > CHUNK_CELLS / 4 and len(self.study) > 10_000
        return max(-(-len(self.study) // size), 1 + is_heavy)

    def load(self, number: int, only: Collection[str] | None = None) -> Rows:
        start, stop = (len(self.study) * edge // len(self) for edge in (number, number + 1))
        return self.study.take(np.arange(start, stop), by_block=True, only=only)

    def map(self, function: Callable[[Rows], Result], width: int) -> Iterator[Result]:
        """Yield the function's results on batches small enough to hold a design of `width` columns."""
        for results in self.study.runner.run(partial(_in_batches, function, width), self):
            yield from results

    def passes(self, width: int) -> Passes:
        """Prepare repeated passes over the rows. The rows and their design stay in memory if they fit."""
        study, step = self.study, min(batch_rows(width), _PASS_ROWS)
        if len(study) > study.memory_rows or not study.table.store.is_local:
            return lambda function: self.map(function, width)
        if len(study) <= step:
            return passes_over(study.in_memory)
        batches = list(in_threads(study.take, np.array_split(np.arange(len(study)), -(-len(study) // step))))
        return lambda function: in_threads(function, batches)


def sweep_over(passes: Passes, design: Design) -> Sweep:
    return lambda function: passes(partial(_on_design, design, function))


def over_batches(
    study: Study, function: Callable[[Rows], Result], width: int, only: Collection[str] | None = None, here: Any = map
) -> Iterator[Result]:
    """Apply a function to all batches, in any order. `here` maps it, unless a cluster's workers hold the columns."""
    if study.table.store.is_local:
        return here(function, study.batches(width, only))
    return Chunks(study).map(function, width)


def passes_over(rows: Rows) -> Passes:
    return lambda function: [function(rows)]


def _on_design(design: Design, function: Callable[[Operand, Indices, Vector | None], Result], rows: Rows) -> Result:
    return function(design.operand(rows), rows.y, rows.weight)


def _in_batches(function: Callable[[Rows], Result], width: int, rows: Rows) -> list[Result]:
    return [function(batch) for batch in rows.batches(width)]
