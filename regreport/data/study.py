"""Everything that is settled before a model is fitted, and the way to its rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from regreport.arrays import Indices, Vector
from regreport.data.design import Design
from regreport.data.rows import Rows
from regreport.data.scales import Scale
from regreport.data.selection import Selection
from regreport.data.split import Split
from regreport.data.terms import Feature
from regreport.reading.raw import Note
from regreport.reading.table import Table
from regreport.settings import Settings

# Methods that need their rows in memory get a seeded sample past this many cells of design.
MEMORY_CELLS = 25_000_000
# Plots, and the searches for shapes that are large enough to matter, need no more.
GLIMPSE_ROWS = 20_000


@dataclass(frozen=True, kw_only=True, eq=False)
class Study:
    selection: Selection
    target: Feature
    # The baseline class first; empty for regression.
    classes: Sequence[str]
    features: Mapping[str, Feature]
    set_aside: Mapping[str, str]
    dropped: Sequence[Note]
    design: Design
    split: Split
    # One entry per usable row. `positions` are the rows of the table.
    positions: Indices
    y: Vector
    weights: Vector | None
    groups: Indices | None
    time: Vector | None
    _samples: dict[int, Rows] = field(default_factory=dict, repr=False)

    def __len__(self) -> int:
        return len(self.y)

    @property
    def settings(self) -> Settings:
        return self.selection.settings

    @property
    def table(self) -> Table:
        return self.selection.table

    @property
    def scale(self) -> Scale | None:
        return self.selection.scale

    @property
    def task(self) -> str:
        return "classification" if self.classes else "regression"

    @cached_property
    def offset(self) -> float:
        """Taken off the target in summaries, so that a large mean costs no digits."""
        training = self.y[self.split.block != self.split.test_block]
        return float(training.mean()) if self.design.intercept else 0.0

    @cached_property
    def variables(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self.features)}

    @cached_property
    def units(self) -> Indices | None:
        """Groups; in time, stretches long enough to be nearly independent of each other."""
        if self.groups is not None or self.time is None:
            return self.groups
        starts = np.sort(self.time)[:: max(1, round(len(self) ** (1 / 3) / 2))]
        return np.searchsorted(starts, self.time, side="right") - 1

    @cached_property
    def clusters(self) -> Indices | None:
        """Groups; in time, the periods in order, of which only the latest that fit in memory count."""
        if self.groups is not None or self.time is None:
            return self.groups
        periods = np.unique(self.time)[-self.memory_rows :]
        return np.searchsorted(periods, self.time, side="right") - 1

    def values_of(self, name: str, index: Indices | slice = slice(None)) -> Vector:
        """Any column of the table on the usable rows; `index` ascends."""
        return self.table.columns[name].values.take(self.positions[index])

    def take(self, index: Indices, by_block: bool = False) -> Rows:
        """The usable rows at ascending `index`, optionally reordered so that each block is one run."""
        order = np.argsort(self.split.block[index], kind="stable") if by_block else slice(None)
        positions, index = self.positions[index], index[order]
        values = np.empty((len(self.features), len(index)))
        for row, feature in zip(values, self.features.values(), strict=True):
            row[:] = feature.column.values.take(positions)[order]
        return Rows(
            variables=self.variables,
            values=values,
            y=self.y[index],
            weight=None if self.weights is None else self.weights[index],
            index=index,
            block=self.split.block[index],
            unit=None if self.units is None else self.units[index],
            cluster=None if self.clusters is None else self.clusters[index],
        )

    def sample(self, limit: int) -> Rows:
        """All rows, or a seeded sample of `limit`."""
        limit = min(limit, len(self))
        if limit not in self._samples:
            random = np.random.default_rng(self.settings.seed)
            is_all = limit == len(self)
            index = np.arange(limit) if is_all else np.sort(random.choice(len(self), limit, replace=False))
            self._samples[limit] = self.take(index)
        return self._samples[limit]

    @property
    def memory_rows(self) -> int:
        return max(MEMORY_CELLS // (len(self.design) + 1), GLIMPSE_ROWS)

    @property
    def in_memory(self) -> Rows:
        return self.sample(self.memory_rows)

    @property
    def glimpse(self) -> Rows:
        return self.sample(GLIMPSE_ROWS)

    def row_number(self, index: int) -> int:
        """As the source counts its data rows, from 1."""
        return int(self.positions[index]) + 1
