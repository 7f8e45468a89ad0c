"""A fitted additive model: tables and numbers, with no rows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from regreport.runtime.arrays import Matrix, Vector
from regreport.solvers.additive.axes import CELLS, Axis, Grid, Place
from regreport.solvers.additive.responses import ScaleName, restored

# The arrays of this many rows stay in the processor's cache.
_BATCH_ROWS = 16_000


@dataclass(frozen=True, kw_only=True, eq=False)
class Shape:
    """What one feature adds, by the edges or levels of its axis."""

    # Among the features that the model is given.
    row: int
    axis: Axis
    curve: Vector
    # Per cell, at which a number's curve goes on beyond the table.
    slope: float
    is_straight: bool
    # The tables that it enters products by.
    factors: Matrix

    def at(self, place: Place) -> Vector:
        values = place.read(self.curve)
        if place.beyond is not None:
            values += self.slope * place.beyond
        return values

    def along_line(self, x: Vector) -> Vector:
        """As `at`, for a straight curve, which needs no table."""
        assert isinstance(self.axis, Grid)
        values = self.axis.position(x)
        values.clip(-self.axis.reach, CELLS + self.axis.reach, out=values)
        values *= self.slope
        values += self.curve[0]
        return values


@dataclass(frozen=True, kw_only=True, eq=False)
class AdditiveFit:
    """On its scale: intercept + Σ curves + f' products f, where f stacks the factors of all shapes."""

    scale: ScaleName
    intercept: float
    shapes: tuple[Shape, ...]
    products: Matrix
    low: float
    high: float
    smearing: float

    def __call__(self, values: Sequence[Vector]) -> Vector:
        """The target's mean."""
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

    def surface(self, first: int, second: int) -> Matrix:
        """What the products of two shapes add, by the edges or levels of each."""
        starts = np.cumsum([0, *(len(shape.factors) for shape in self.shapes)])
        own = (self.products + self.products.T)[starts[first] : starts[first + 1], starts[second] : starts[second + 1]]
        return self.shapes[first].factors.T @ own @ self.shapes[second].factors
