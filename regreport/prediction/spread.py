"""How far each row's prediction can be expected to miss, as a value that holds no rows."""

from dataclasses import dataclass

import numpy as np

from regreport.data.rows import Rows
from regreport.runtime.arrays import Vector

# What a curve may follow, besides a feature.
PREDICTION, SIZE, FEATURE = "prediction", "size", "feature"


@dataclass(frozen=True)
class CountVariance:
    """mean · (1 − mean) / size for shares, and mean / size + mean² / theta for rates."""

    # A prediction can lie at a bound, where the family has no spread at all, so it is held within these.
    lowest: float
    # For shares only.
    highest: float | None
    inverse_theta: float
    # What a size of 1 stands for, where new rows cannot have a size.
    usual_size: float = 1.0

    def at(self, predicted: Vector, sizes: Vector) -> Vector:
        mean, sizes = np.clip(predicted, self.lowest, self.highest), self.usual_size * sizes
        if self.highest is not None:
            return mean * (1 - mean) / sizes
        return mean / sizes + self.inverse_theta * mean**2


@dataclass(frozen=True)
class Along:
    kind: str
    feature: str | None = None

    def values(self, rows: Rows, predicted: Vector) -> Vector:
        if self.feature is not None:
            return rows.column(self.feature)
        return predicted if self.kind == PREDICTION else np.log(rows.sizes)


@dataclass(frozen=True)
class SpreadCurve:
    """A term of the log spread: straight between its knots, and flat beyond. A category has a knot at each level."""

    along: Along
    knots: tuple[float, ...]
    heights: tuple[float, ...]


@dataclass(frozen=True)
class Spread:
    """What the family and the row's size lead one to expect, times a factor for each curve; up to a constant."""

    counts: CountVariance | None = None
    curves: tuple[SpreadCurve, ...] = ()

    def at(self, rows: Rows, predicted: Vector) -> Vector:
        variance = self.counts.at(predicted, rows.sizes) if self.counts else 1 / rows.sizes
        log_factor = np.zeros(len(rows))
        for curve in self.curves:
            log_factor += np.interp(curve.along.values(rows, predicted), curve.knots, curve.heights)
        return np.sqrt(variance) * np.exp(log_factor)
