"""Each block's summary of a design, and unions of them."""

from functools import partial

import numpy as np

from regreport.data.chunks import Chunks
from regreport.data.design import Design
from regreport.data.rows import Rows
from regreport.data.split import SLICES
from regreport.solvers.summary import Summary


def summarise_blocks(design: Design, offset: float, rows: Rows) -> dict[int, Summary]:
    """`rows` are ordered by block."""
    Z, start, found = design.matrix(rows), 0, {}
    for block, run in rows.runs(rows.block):
        found[block] = Summary.of(Z[start : start + len(run)], run.y - offset, run.weight)
        start += len(run)
    return found


class Summaries:
    """Of the target less `offset`."""

    def __init__(self, design: Design, offset: float, blocks: dict[int, Summary]) -> None:
        self.design, self.offset, self._blocks = design, offset, blocks
        self._unions: dict[frozenset[int], Summary] = {}

    @classmethod
    def of(cls, chunks: Chunks, design: Design) -> "Summaries":
        offset = chunks.study.offset
        blocks: dict[int, Summary] = {}
        for found in chunks.map(partial(summarise_blocks, design, offset), len(design)):
            for block, summary in found.items():
                blocks[block] = Summary.merge([blocks[block], summary]) if block in blocks else summary
        return cls(design, offset, blocks)

    def __getitem__(self, wanted: frozenset[int]) -> Summary:
        blocks = frozenset(wanted & self._blocks.keys())
        if blocks not in self._unions:
            # Folds share whole segments, so those are merged once.
            segments = sorted({block // SLICES for block in blocks})
            if len(segments) == 1:
                parts = [self._blocks[block] for block in sorted(blocks)]
            else:
                parts = [self[frozenset(b for b in blocks if b // SLICES == segment)] for segment in segments]
            self._unions[blocks] = Summary.merge(parts)
        return self._unions[blocks]

    def leading(self, design: Design) -> "Summaries":
        """For a design that is this one's first terms."""
        columns = np.arange(len(design))
        return Summaries(design, self.offset, {block: part.select(columns) for block, part in self._blocks.items()})

    def count(self, blocks: frozenset[int]) -> int:
        return sum(self._blocks[block].n_rows for block in blocks & self._blocks.keys())
