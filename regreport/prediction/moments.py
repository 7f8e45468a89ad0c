"""Sums of per-row quantities that merge across chunks, and give any smooth function of them an error."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy import special

from regreport.fitting.sandwich import sum_by
from regreport.runtime.arrays import Indices, Matrix, Vector


@dataclass(frozen=True)
class Estimate:
    value: float
    std_error: float = np.nan
    df: float = 1

    def interval(self, level: float, positive: bool = False) -> tuple[float, float]:
        """Return the t interval, which for a `positive` quantity, such as an error, is symmetric on the log scale."""
        half_width = float(special.stdtrit(max(self.df, 1), (1 + level) / 2)) * self.std_error
        if positive and self.value > 0:
            factor = float(np.exp(min(half_width / self.value, 50)))
            return self.value / factor, self.value * factor
        return self.value - half_width, self.value + half_width


@dataclass(frozen=True, eq=False)
class Moments:
    """Sums of quantities, the first being the weight. Independent rows keep cross products; units keep their sums."""

    totals: Vector = field(default_factory=lambda: np.zeros(1))
    rows: int = 0
    products: Matrix | float = 0.0
    by_unit: tuple[tuple[Indices, Matrix], ...] = ()

    @classmethod
    @np.errstate(over="ignore")
    def of(cls, quantities: Matrix, units: Indices | None) -> "Moments":
        """Sum `quantities`, which has one column per observation."""
        if units is None:
            return cls(quantities.sum(1), quantities.shape[1], quantities @ quantities.T)
        return cls(quantities.sum(1), quantities.shape[1], by_unit=(sum_by(units, quantities.T),))

    def __add__(self, other: "Moments") -> "Moments":
        by_unit = self.by_unit + other.by_unit
        # Compacting only when the parts have doubled keeps the total work linear.
        if len(by_unit) > 1 and sum(len(units) for units, _ in by_unit) > 2 * len(by_unit[0][0]):
            by_unit = (_combined(by_unit),)
        return Moments(self.totals + other.totals, self.rows + other.rows, self.products + other.products, by_unit)

    @cached_property
    def _spread(self) -> tuple[Matrix, int]:
        if not self.by_unit:
            return np.asarray(self.products), self.rows
        sums = _combined(self.by_unit)[1]
        return sums.T @ sums, len(sums)

    @np.errstate(over="ignore", invalid="ignore")
    def estimate(self, value: float, gradient: dict[int, float]) -> Estimate:
        """Add a delta-method standard error to a function of the totals that is unchanged when all of them double."""
        products, count = self._spread
        columns, slopes = list(gradient), np.array(list(gradient.values()))
        variance = float(slopes @ products[np.ix_(columns, columns)] @ slopes)
        # The loss of a wild prediction can be too large to square.
        variance = max(variance, 0.0) if np.isfinite(variance) else np.inf
        return Estimate(float(value), np.sqrt(variance * count / (count - 1)) if count > 1 else np.nan, count - 1)

    def mean(self, column: int, less: int | None = None) -> Estimate:
        """Return the weighted mean of a quantity, or of its difference from another."""
        if less == column:
            return Estimate(0.0, 0.0)
        weight = self.totals[0]
        value = (self.totals[column] - (0 if less is None else self.totals[less])) / weight
        return self.estimate(value, {0: -value / weight, column: 1 / weight} | ({less: -1 / weight} if less else {}))

    def ratio(self, column: int, other: int) -> Estimate:
        """Return the ratio of one quantity's total to another's."""
        denominator = self.totals[other]
        if column == other or not denominator:
            return Estimate(1.0 if self.totals[column] == denominator else np.inf, 0.0)
        value = self.totals[column] / denominator
        return self.estimate(value, {column: 1 / denominator, other: -value / denominator})


def _combined(parts: tuple[tuple[Indices, Matrix], ...]) -> tuple[Indices, Matrix]:
    return sum_by(np.concatenate([units for units, _ in parts]), np.vstack([sums for _, sums in parts]))
