"""Each block's summary of a design, and unions of them."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from regreport.data.chunks import Chunks
from regreport.data.design import Design
from regreport.data.rows import Rows
from regreport.data.split import SLICES
from regreport.data.study import Study
from regreport.runtime.arrays import Indices, Matrix, Vector
from regreport.solvers.coded import Coded
from regreport.solvers.summary import Summary, coded_rows

# Coded rows stay as they are for as long as their factor would be larger.
Block = Summary | Coded
ByBlock = dict[int, Block]


def summarise_blocks(
    design: Design,
    y_center: float,
    rows: Rows,
    summarise: Callable[[Matrix, Vector, Vector | None], Summary] = Summary.of,
) -> ByBlock:
    """Summarise the design and the centred target for each block. `rows` must be ordered by block."""
    Z, start, found = design.operand(rows), 0, ByBlock()
    for block, run in rows.runs(rows.block):
        X, y = Z[start : start + len(run)], run.y - y_center
        found[block] = _smaller(coded_rows(X, y, run.weight)) if isinstance(X, Coded) else summarise(X, y, run.weight)
        start += len(run)
    return found


def _smaller(rows: Coded) -> Block:
    return rows if rows.size < rows.shape[1] ** 2 else Summary.of_coded(rows)


def _summary(block: Block) -> Summary:
    return Summary.of_coded(block) if isinstance(block, Coded) else block


def _stacked(blocks: Sequence[Block]) -> Coded | None:
    coded = [block for block in blocks if isinstance(block, Coded)]
    return Coded.stacked(coded) if coded and len(coded) == len(blocks) else None


def _merge_into(total: ByBlock, more: ByBlock) -> None:
    for block, part in more.items():
        if block not in total:
            total[block] = part
        elif rows := _stacked([total[block], part]):
            total[block] = _smaller(rows)
        else:
            total[block] = Summary.merge([_summary(total[block]), _summary(part)])


def _selected(block: Block, columns: Indices) -> Block:
    return block.select(np.append(columns, block.shape[1] - 1) if isinstance(block, Coded) else columns)


class Summaries:
    """Each block's summary of a design and of the target minus `y_center`."""

    def __init__(self, design: Design, y_center: float, blocks: ByBlock) -> None:
        self.design, self.y_center, self._blocks = design, y_center, blocks
        self._unions: dict[frozenset[int], Summary] = {}

    @classmethod
    def of(cls, chunks: Chunks, design: Design) -> "Summaries":
        y_center = chunks.study.y_center
        blocks = ByBlock()
        for found in chunks.map(partial(summarise_blocks, design, y_center), design.operand_width):
            _merge_into(blocks, found)
        return cls(design, y_center, blocks)

    def __getitem__(self, wanted: frozenset[int]) -> Summary:
        blocks = frozenset(wanted & self._blocks.keys())
        if blocks not in self._unions:
            # Folds share whole segments, so those are merged once.
            segments = sorted({block // SLICES for block in blocks})
            own = [self._blocks[block] for block in sorted(blocks)]
            if rows := _stacked(own):
                self._unions[blocks] = Summary.of_coded(rows)
            elif len(segments) == 1:
                self._unions[blocks] = Summary.merge(map(_summary, own))
            else:
                parts = [self[frozenset(b for b in blocks if b // SLICES == segment)] for segment in segments]
                self._unions[blocks] = Summary.union(parts)
        return self._unions[blocks]

    def merged(self, blocks: frozenset[int]) -> "Summaries":
        """Merge these blocks into one, for fits that use them together and use no others."""
        return Summaries(self.design, self.y_center, {min(blocks): self[blocks]})

    def holds(self, design: Design) -> bool:
        """Return whether a design made of some of these terms has the same columns for them."""
        return all(self.design.centres[atom] == centre for atom, centre in design.centres.items())

    def of_part(self, design: Design) -> "Summaries":
        """Return the summaries of a smaller design, which must satisfy `holds`."""
        places = {term: place for place, term in enumerate(self.design.terms)}
        columns = np.array([places[term] for term in design.terms])
        found = Summaries(
            design, self.y_center, {block: _selected(part, columns) for block, part in self._blocks.items()}
        )
        found._unions = {blocks: Summary.merge([part.select(columns)]) for blocks, part in self._unions.items()}
        return found

    def count(self, blocks: frozenset[int]) -> int:
        parts = (self._blocks[block] for block in blocks & self._blocks.keys())
        return sum(len(part) if isinstance(part, Coded) else part.n_rows for part in parts)


def summarise_together(studies: Sequence[Study]) -> list[Summaries]:
    """Summarise in one pass several studies that differ only in their terms, their scale and their errors."""
    features = {name: feature for study in studies for name, feature in study.features.items()}
    widest = max(studies, key=lambda study: len(study.design))
    chunks = _SeveralTargets(replace(widest, features=features), [study.y for study in studies])
    # Equal designs become one object, so that a batch builds their matrix once.
    designs = {study.design.terms: study.design for study in studies}
    jobs = [(designs[study.design.terms], study.y_center) for study in studies]
    totals: list[ByBlock] = [{} for _ in studies]
    for parts in chunks.map(partial(_summarise_each, jobs), sum(each.operand_width for each in designs.values())):
        for total, part in zip(totals, parts, strict=True):
            _merge_into(total, part)
    return [Summaries(study.design, study.y_center, total) for study, total in zip(studies, totals, strict=True)]


def can_share_a_pass(study: Study, others: Iterable[Study]) -> bool:
    return all(
        study.positions is other.positions
        and _are_equal(study.row_weights, other.row_weights)
        and np.array_equal(study.split.block, other.split.block)
        and all(other.features.get(name, feature) is feature for name, feature in study.features.items())
        for other in others
    )


def _are_equal(first: Vector | None, second: Vector | None) -> bool:
    return first is second if first is None or second is None else np.array_equal(first, second)


@dataclass(frozen=True, eq=False)
class _SeveralTargets(Chunks):
    """Chunks whose `y` has a column for each target."""

    targets: Sequence[Vector]

    def load(self, number: int, only: Collection[str] | None = None) -> Rows:
        rows = super().load(number, only)
        return replace(rows, y=np.column_stack([y[rows.index] for y in self.targets]))


def _summarise_each(jobs: Sequence[tuple[Design, float]], rows: Rows) -> list[ByBlock]:
    return [summarise_blocks(*job, replace(rows, y=y)) for job, y in zip(jobs, rows.y.T, strict=True)]
