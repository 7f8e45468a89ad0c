"""A chunk: some rows of a study, in memory."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

import numpy as np

from regreport.runtime.arrays import Indices, Matrix, Vector
from regreport.solvers.labels import is_among

# A design is built for at most this many cells at a time.
BATCH_CELLS = 3_000_000


def batch_rows(width: int) -> int:
    return max(BATCH_CELLS // width, 500)


@dataclass(frozen=True, kw_only=True, eq=False)
class Rows:
    # `values` has one row per variable; a category holds its level's position.
    variables: Mapping[str, int]
    values: Matrix
    # On the model's scale; for classes, the class's position.
    y: Vector
    # Of the whole row: each case's weight, exposure or trials, times `frequency`.
    weight: Vector | None = None
    # How many cases each row stands for, where that is not one.
    frequency: Vector | None = None
    # A row for each absorbed column, whose levels are numbered on from the one before.
    levels: Indices | None = None
    # Positions among the study's usable rows.
    index: Indices
    block: Indices
    # Rows that share a unit (a group, or a stretch of time) are not independent.
    unit: Indices | None = None
    # What robust errors sum over: the group, or the stretch of time.
    cluster: Indices | None = None
    designs: dict[Any, Any] = field(default_factory=dict, repr=False)

    def __len__(self) -> int:
        return len(self.y)

    def __getitem__(self, which: Any) -> "Rows":
        if not isinstance(which, slice):
            which = np.arange(len(self))[which]
        return Rows(
            variables=self.variables,
            # Unlike an index, `take` keeps each variable's values side by side.
            values=self.values[:, which] if isinstance(which, slice) else self.values.take(which, axis=1),
            y=self.y[which],
            weight=None if self.weight is None else self.weight[which],
            frequency=None if self.frequency is None else self.frequency[which],
            levels=None if self.levels is None else self.levels[:, which],
            index=self.index[which],
            block=self.block[which],
            unit=None if self.unit is None else self.unit[which],
            cluster=None if self.cluster is None else self.cluster[which],
        )

    def column(self, name: str) -> Vector:
        return self.values[self.variables[name]]

    @property
    def weights(self) -> Vector:
        return np.ones(len(self)) if self.weight is None else self.weight

    @property
    def cases(self) -> Vector | float:
        return 1.0 if self.frequency is None else self.frequency

    @property
    def sizes(self) -> Vector:
        """The weight, exposure or trials of one case."""
        return self.weights / self.cases

    def per_case(self, values: Matrix) -> Matrix:
        """As `weighted`, for one case of each row."""
        return values if self.weight is None else (values.T * np.sqrt(self.sizes)).T

    def weighted(self, values: Matrix) -> Matrix:
        """Rows times the root of their weight, which turns weighted least squares into ordinary."""
        return values if self.weight is None else (values.T * np.sqrt(self.weight)).T

    def within(self, blocks: frozenset[int]) -> "Rows":
        return self[np.flatnonzero(is_among(self.block, blocks))]

    def thinned(self, limit: int, seed: int) -> "Rows":
        if len(self) <= limit:
            return self
        return self[np.sort(np.random.default_rng(seed).choice(len(self), limit, replace=False))]

    def only(self, names: Sequence[str]) -> "Rows":
        values = self.values[[self.variables[name] for name in names]]
        return replace(self, variables={name: place for place, name in enumerate(names)}, values=values, designs={})

    def with_values(self, changes: Mapping[str, Any]) -> "Rows":
        changed = replace(self, values=self.values.copy(), designs={})
        for name, value in changes.items():
            changed.values[self.variables[name]] = value
        return changed

    def by_correlation(self) -> list[str]:
        """The variables, from the most correlated with the target to the least."""
        centred = self.values - self.values.mean(1, keepdims=True)
        strength = np.abs(centred @ self.y) / (np.linalg.norm(centred, axis=1) + 1e-300)
        names = list(self.variables)
        return [names[position] for position in np.argsort(-strength, kind="stable").tolist()]

    def runs(self, labels: Indices) -> Iterator[tuple[int, "Rows"]]:
        """Consecutive rows with the same label, as views."""
        edges = [0, *(np.flatnonzero(np.diff(labels)) + 1), len(self)]
        for start, stop in pairwise(edges):
            yield int(labels[start]), self[start:stop]

    def batches(self, width: int) -> Iterator["Rows"]:
        """Of even sizes."""
        count = -(-len(self) // batch_rows(width))
        return (self[len(self) * part // count : len(self) * (part + 1) // count] for part in range(count))
