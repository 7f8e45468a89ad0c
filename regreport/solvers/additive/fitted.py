"""A fitted additive model: tables and numbers, with no rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from regreport.runtime.arrays import Matrix, Vector
from regreport.solvers.additive.axes import CELLS, Axis, Grid, Place
from regreport.solvers.links import clipped_exp, clipped_expit

# The first three transform the target. The others are links for a count's mean, a share and a class probability.
ScaleName = Literal["own", "root", "log", "log_mean", "log_odds", "class_odds"]
# The arrays of this many rows stay in the processor's cache.
_BATCH_ROWS = 16_000


def restored(scale: ScaleName, total: Vector, smearing: float) -> Vector:
    """Return the target's mean, back-transformed from the sum of the curves."""
    if scale == "own":
        return total
    if scale == "root":
        return np.maximum(total, 0) ** 2 + smearing
    return clipped_exp(total + smearing) if scale in ("log", "log_mean") else clipped_expit(total)


@dataclass(frozen=True, kw_only=True, eq=False)
class Shape:
    """One feature's contribution, tabulated at the edges or levels of its axis."""

    # The row is the feature's position among those that the model is given.
    row: int
    axis: Axis
    curve: Vector
    # Beyond the table, a numeric feature's curve continues at this slope per cell.
    slope: float
    is_straight: bool
    # The feature enters products through these tables.
    factors: Matrix

    def at(self, place: Place) -> Vector:
        values = place.read(self.curve)
        if place.beyond is not None:
            values += self.slope * place.beyond
        return values

    def along_line(self, x: Vector) -> Vector:
        """Evaluate a straight curve as `at` does, but without a table look-up."""
        assert isinstance(self.axis, Grid)
        values = self.axis.position(x)
        values.clip(-self.axis.reach, CELLS + self.axis.reach, out=values)
        values *= self.slope
        values += self.curve[0]
        return values

    def check(self) -> None:
        is_grid = isinstance(self.axis, Grid)
        if self.curve.shape != (self.axis.size,) or self.factors.shape[1:] != self.curve.shape:
            raise ValueError("each table needs a value for every edge or level")
        if self.is_straight and not is_grid:
            raise ValueError("a category cannot be straight")


@dataclass(frozen=True, kw_only=True, eq=False)
class AdditiveFit:
    """An additive model: on its scale, intercept + Σ curves + f' products f, where f stacks all shapes' factors."""

    scale: ScaleName
    intercept: float
    shapes: tuple[Shape, ...]
    products: Matrix
    low: float
    high: float
    smearing: float

    def __call__(self, values: Sequence[Vector]) -> Vector:
        """Predict the target's mean."""
        return restored(self.scale, self.total(values), self.smearing)

    def total(self, values: Sequence[Vector]) -> Vector:
        total = np.full(len(values[0]), self.intercept)
        for start in range(0, len(total), _BATCH_ROWS):
            batch, factors = slice(start, start + _BATCH_ROWS), []
            for shape in self.shapes:
                x = values[shape.row][batch]
                if shape.is_straight and not len(shape.factors):
                    total[batch] += shape.along_line(x)
                    continue
                place = shape.axis.place(x)
                total[batch] += shape.at(place)
                factors.append(place.read(shape.factors))
            if len(self.products):
                stacked = np.vstack(factors)
                total[batch] += np.einsum("ij,ij->j", self.products @ stacked, stacked)
        return total.clip(self.low, self.high, out=total)

    def between(self, first: int, second: int) -> Matrix:
        """Return the coefficients of the products of two shapes, as the first's factors by the second's."""
        starts = np.cumsum([0, *(len(shape.factors) for shape in self.shapes)])
        own, others = (slice(starts[each], starts[each + 1]) for each in (first, second))
        return self.products[own, others] + self.products[others, own].T

    def together(self, first: int, x: Vector, second: int, other_x: Vector) -> Vector:
        """Return the joint contribution of two shapes at these values: both curves, and their products."""
        shape, other = self.shapes[first], self.shapes[second]
        place, other_place = shape.axis.place(x), other.axis.place(other_x)
        products = place.read(shape.factors) * (self.between(first, second) @ other_place.read(other.factors))
        return shape.at(place) + other.at(other_place) + products.sum(0)

    def check(self) -> None:
        if self.products.shape != (sum(len(shape.factors) for shape in self.shapes),) * 2:
            raise ValueError("each pair of factors needs a coefficient")
