"""The expected size of each row's prediction error, as a value that holds no training rows."""

from dataclasses import dataclass

import numpy as np

from regreport.data.rows import Rows
from regreport.runtime.arrays import Vector

# A curve follows the prediction, the row's size or a feature.
PREDICTION, SIZE, FEATURE = "prediction", "size", "feature"


@dataclass(frozen=True)
class CountVariance:
    """The variance function: mean · (1 − mean) / size for shares, and mean / size + mean² / theta for rates."""

    # A prediction can lie at a bound, where the family has no variance at all, so it is clipped to these.
    lowest: float
    # Only shares have an upper bound.
    highest: float | None
    inverse_theta: float
    # Where new rows cannot have a size, a size of 1 stands for this.
    usual_size: float = 1.0

    def at(self, predicted: Vector, sizes: Vector) -> Vector:
        mean, sizes = np.clip(predicted, self.lowest, self.highest), self.usual_size * sizes
        if self.highest is not None:
            return mean * (1 - mean) / sizes
        return mean / sizes + self.inverse_theta * mean**2


@dataclass(frozen=True)
class SpreadAxis:
    kind: str
    feature: str | None = None

    def values(self, rows: Rows, predicted: Vector) -> Vector:
        if self.feature is not None:
            return rows.column(self.feature)
        return predicted if self.kind == PREDICTION else np.log(rows.sizes)


@dataclass(frozen=True)
class SpreadCurve:
    """A term of the log spread: linear between its knots, and flat beyond. A category has a knot at each level."""

    along: SpreadAxis
    knots: tuple[float, ...]
    heights: tuple[float, ...]


@dataclass(frozen=True)
class Spread:
    """The residual SD up to a constant: what the family and the row's size imply, times a factor for each curve."""

    counts: CountVariance | None = None
    curves: tuple[SpreadCurve, ...] = ()

    def at(self, rows: Rows, predicted: Vector) -> Vector:
        variance = self.counts.at(predicted, rows.sizes) if self.counts else 1 / rows.sizes
        log_factor = np.zeros(len(rows))
        for curve in self.curves:
            log_factor += np.interp(curve.along.values(rows, predicted), curve.knots, curve.heights)
        return np.sqrt(variance) * np.exp(log_factor)
