"""The columns of an additive model: each feature's own, and products of two features' factors."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property

import numpy as np

from regreport.runtime.arrays import Indices, Mask, Matrix, Vector
from regreport.solvers.additive.axes import CELLS, Axis, Levels, Place, grid_of, spline_tables

# The splines after the smooth ones have a penalty of their own, so that a curve can bend without wiggling.
MOST_SPLINES, _SMOOTH_SPLINES = 24, 4
# All categories together get at most the first number of columns, and any one category at most the second.
LEVEL_COLUMNS, MOST_LEVELS = 100, 40
# Products use this many of a number's splines, and of a category's levels.
_FACTOR_SPLINES, _FACTOR_LEVELS = 2, 8
# A curve is extrapolated for this share of its feature's range, or for the second if the feature is a time.
REACH, TREND_REACH = 0.5, 3.0
# An indicator times this varies about as much as a standardised number.
INDICATOR = 1.4


class Kind(IntEnum):
    LINE = 0
    LEVELS = 1
    CURVE = 2
    WIGGLE = 3
    PRODUCT = 4
    CURVED_PRODUCT = 5


@dataclass(frozen=True, kw_only=True, eq=False)
class Input:
    """A feature, as a row of the matrix of values."""

    row: int
    is_category: bool
    is_time: bool = False
    # A feature that identifies a row's group or period would let its curve memorise them.
    marks_unit: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Margin:
    """One feature's tables, each centred on the rows. A number's first column is its straight line."""

    source: Input
    axis: Axis
    # Each edge or level holds this share of the rows.
    shares: Vector
    columns: Matrix
    kinds: Indices
    factors: Matrix
    # The mask marks the factors that are splines.
    bends: Mask
    # For a category, the mask marks the levels that are too rare for a column.
    rare: Mask | None = None

    @property
    def slope(self) -> float:
        """Return the slope per cell of a numeric feature's straight line."""
        return float(self.columns[0, 1] - self.columns[0, 0])

    def with_splines(self, count: int) -> "Margin":
        """Return a copy with at most `count` columns after the first."""
        return replace(self, columns=self.columns[: 1 + count], kinds=self.kinds[: 1 + count])

    def read(self, place: Place) -> Matrix:
        columns = place.read(self.columns)
        if place.beyond is not None:
            columns[0] += self.slope * place.beyond
        return columns


def margins_of(values: Matrix, inputs: Sequence[Input]) -> list[Margin]:
    """Return a margin for each feature that varies."""
    varying = [each for each in inputs if np.ptp(values[each.row]) > 0]
    counts = {each: np.bincount(values[each.row].astype(np.intp)) for each in varying if each.is_category}
    present = np.array([np.count_nonzero(each) for each in counts.values()])
    levels = next(most for most in range(MOST_LEVELS, 0, -1) if np.minimum(present, most).sum() <= LEVEL_COLUMNS)
    return [
        _category(each, counts[each], levels) if each.is_category else _number(each, values[each.row])
        for each in varying
    ]


def _number(source: Input, x: Vector) -> Margin:
    grid = grid_of(x, TREND_REACH if source.is_time else REACH)
    place = grid.place(x)
    counts, passed_on = np.bincount(place.cell, minlength=CELLS + 1), np.bincount(place.cell, place.share, CELLS + 1)
    shares = (counts - passed_on + np.roll(passed_on, 1)) / len(x)
    splines = min(MOST_SPLINES, max(0, int(np.count_nonzero(counts)) - 2))
    tables = np.vstack([np.arange(CELLS + 1), spline_tables(shares, splines)])
    tables -= (tables @ shares)[:, None]
    line, rising, curves = tables[0], tables[1], tables[2:]
    factors = np.vstack([rising, 2 * curves[:_FACTOR_SPLINES]])
    return Margin(
        source=source,
        axis=grid,
        shares=shares,
        columns=np.vstack([line / np.sqrt(line**2 @ shares), curves]),
        kinds=np.array([Kind.LINE] + [Kind.CURVE] * _SMOOTH_SPLINES + [Kind.WIGGLE] * splines)[: 1 + splines],
        factors=factors,
        bends=np.arange(len(factors)) > 0,
    )


def _category(source: Input, counts: Indices, most_levels: int) -> Margin:
    shares, present = np.append(counts, 0) / counts.sum(), np.count_nonzero(counts)
    levels = np.argsort(-counts, kind="stable")[: min(present, most_levels)]
    columns = INDICATOR * ((np.arange(len(shares)) == levels[:, None]) - shares[levels, None])
    if present == 2:
        columns = INDICATOR * columns[:1]
    rare = np.ones(len(shares), bool)
    rare[levels] = False
    factors = columns[:_FACTOR_LEVELS]
    return Margin(
        source=source,
        axis=Levels(count=len(counts)),
        shares=shares,
        columns=columns,
        kinds=np.full(len(columns), Kind.LINE if present == 2 else Kind.LEVELS),
        factors=factors,
        bends=np.zeros(len(factors), bool),
        rare=rare if present > max(most_levels, 2) else None,
    )


@dataclass(frozen=True, kw_only=True, eq=False)
class Product:
    """Columns that share a penalty: the factors `left` times the factors `right`, numbered through all margins."""

    margins: tuple[int, int]
    kind: Kind
    left: Indices
    right: Indices
    # The prior scale is larger between features that matter on their own.
    prior: float


@dataclass(frozen=True, eq=False)
class Basis:
    """An additive model's columns, in order: the intercept, each margin's columns, then each product's."""

    margins: Sequence[Margin]
    products: Sequence[Product] = field(default_factory=list)

    @cached_property
    def groups(self) -> list[tuple[Kind, tuple[int, ...], int]]:
        """Return the kind, the margins and the length of each run of columns that shares a penalty."""
        own: list[tuple[Kind, tuple[int, ...], int]] = [
            (Kind(kind), (position,), count)
            for position, margin in enumerate(self.margins)
            for kind, count in enumerate(np.bincount(margin.kinds).tolist())
            if count
        ]
        return own + [(each.kind, each.margins, len(each.left)) for each in self.products]

    @cached_property
    def kinds(self) -> Indices:
        return np.array([kind for kind, _, _ in self.groups], np.intp)

    @cached_property
    def group_of(self) -> Indices:
        """Return the penalty group of each column after the intercept."""
        return np.repeat(np.arange(len(self.groups)), np.array([count for _, _, count in self.groups], np.intp))

    @cached_property
    def starts(self) -> Indices:
        """Return the index of the first column of each margin, and then of the products."""
        return np.cumsum([1, *(len(margin.columns) for margin in self.margins)])

    @cached_property
    def factor_starts(self) -> Indices:
        return np.cumsum([0, *(len(margin.factors) for margin in self.margins)])

    def places(self, values: Matrix) -> list[Place]:
        return [margin.axis.place(values[margin.source.row]) for margin in self.margins]

    def matrix(self, values: Matrix) -> Matrix:
        """Return the design matrix, columns by rows."""
        columns = np.empty((1 + len(self.group_of), values.shape[1]))
        columns[0] = 1
        factors: dict[int, Vector] = {}
        multiplied = {position for each in self.products for position in each.margins}
        for position, (margin, place) in enumerate(zip(self.margins, self.places(values), strict=True)):
            columns[self.starts[position] : self.starts[position + 1]] = margin.read(place)
            if position in multiplied:
                factors.update(enumerate(place.read(margin.factors), self.factor_starts[position]))
        remaining = iter(columns[self.starts[-1] :])
        for each in self.products:
            for left, right, column in zip(each.left.tolist(), each.right.tolist(), remaining, strict=False):
                np.multiply(factors[left], factors[right], out=column)
                column *= each.prior
        return columns

    def keeping(self, kept: Mask) -> "Basis":
        """Return the basis without the curves and products whose groups are not `kept`. A wiggle needs its curve."""
        own = len(self.groups) - len(self.products)
        lengths = np.zeros(len(self.margins), int)
        for (_, (position,), count), is_kept in zip(self.groups[:own], kept, strict=False):
            lengths[position] += count if is_kept else 0
        margins = [margin.with_splines(length - 1) for margin, length in zip(self.margins, lengths, strict=True)]
        return Basis(margins, [each for each, is_kept in zip(self.products, kept[own:], strict=True) if is_kept])
