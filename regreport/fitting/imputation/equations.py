"""Imputation equations, each of which draws one feature's missing values given the predictors."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from regreport.fitting.imputation.outcomes import standardised
from regreport.fitting.imputation.predictors import level_means
from regreport.fitting.imputation.regressions import LogitRegression, NormalRegression, choose, probabilities_of
from regreport.runtime.arrays import Indices, Mask, Matrix, Vector

_FEWEST_CONTINUOUS = 20
_PILE_SHARE = 0.01
# The grid of possible values beyond the observed range, in SDs.
_GRID_SDS = np.linspace(0.1, 2, 20)


class Equation(Protocol):
    def draw(self, X: Matrix, gram: Matrix, count: int, random: np.random.Generator) -> Matrix:
        """Draw `count` values for each missing one, as draws by missing values. `gram` is X · Xᵀ."""

    def best_guess(self) -> Vector:
        """Return a point prediction for each missing value, from the equation as it was last fitted."""


class NumberEquation:
    """Imputes the drawn mean plus a known row's residual scaled to the drawn SD, rounded to a possible value.

    Predictive mean matching would find few donors near the missing values, and reuse their errors in every copy.
    """

    def __init__(self, values: Vector, used: Indices, factors: Sequence[Indices], in_logs: bool) -> None:
        self._used, self._gaps = used, np.flatnonzero(np.isnan(values))
        self._known = np.flatnonzero(~np.isnan(values))
        own_scale = np.log if in_logs else np.asarray
        centre, spread = np.nanmean(own_scale(values)), np.nanstd(own_scale(values))
        self._distinct = _possible_values(values[self._known], in_logs)
        self._scaled, self._steps = ((own_scale(each) - centre) / spread for each in (values, self._distinct))
        self._midpoints = (self._steps[1:] + self._steps[:-1]) / 2
        self._regression = NormalRegression(self._scaled, factors)
        self._fitted = np.zeros(len(values))

    def take_as_known(self, fills: Vector) -> None:
        self._scaled[self._gaps] = self._steps[np.searchsorted(self._distinct, fills)]
        self._known = np.arange(len(self._scaled))
        self._regression.observe(self._scaled)

    def draw(self, X: Matrix, gram: Matrix, count: int, random: np.random.Generator) -> Matrix:
        unknown = X.compress(np.isnan(self._scaled), axis=1)
        self._fitted, drawn = self._regression.draw(X, self._used, gram - unknown @ unknown.T, random)
        shape = (count, len(self._gaps))
        errors = random.choice(standardised((self._scaled - self._fitted)[self._known]), shape)
        if not unknown.size:
            # Imputed values donate residuals too, so a tail that they lost would not return without normal noise.
            errors = (errors + random.normal(size=shape)) / np.sqrt(2)
        return self._nearest(drawn[self._gaps] + self._regression.sigma * errors)

    def best_guess(self) -> Vector:
        return self._nearest(self._fitted[self._gaps])

    def _nearest(self, scaled: Matrix) -> Matrix:
        return self._distinct[np.searchsorted(self._midpoints, scaled)]


def _possible_values(observed: Vector, in_logs: bool) -> Vector:
    """Return the observed values, plus a grid past each end of a continuous feature, whose extremes may be missing.

    The grid omits an end at which rows pile up, and a side of zero that has no rows.
    """
    distinct, counts = np.unique(observed, return_counts=True)
    if len(distinct) < _FEWEST_CONTINUOUS:
        return distinct
    is_open = counts[[0, -1]] <= max(_PILE_SHARE * len(observed), 2)
    own = np.log(observed) if in_logs else observed
    below, above = own.min() - own.std() * _GRID_SDS, own.max() + own.std() * _GRID_SDS
    beyond = np.array([below, above])[is_open].ravel()
    beyond = np.exp(beyond) if in_logs else beyond
    beyond = beyond if (distinct % 1).any() else beyond.round()
    return np.union1d(distinct, beyond[np.isin(np.sign(beyond), np.sign(distinct))])


class LevelEquation:
    """Logistic regression, multinomial for three levels or more."""

    def __init__(self, values: Vector, used: Indices, factors: Sequence[Indices]) -> None:
        self._used, self._is_gap = used, np.isnan(values)
        self._values = values.copy()
        self._distinct, classes = np.unique(values[~self._is_gap], return_inverse=True)
        shares = [self._shares_among_peers(values, levels) for levels in factors]
        self._shares = np.vstack([np.empty((0, len(values))), *shares])
        self._regression = LogitRegression(classes, len(self._distinct), len(used) + len(self._shares))
        self._probabilities = np.ones((1, self._is_gap.sum()))

    def _shares_among_peers(self, values: Vector, levels: Indices) -> Matrix:
        """Return how much commoner than usual each level is among the other observed rows of a row's group."""
        is_observed = ~self._is_gap
        excess = np.array([(values == each) - np.mean(values[is_observed] == each) for each in self._distinct[1:]])
        excess *= is_observed
        totals = np.array([np.bincount(levels, row)[levels] for row in excess]) - excess
        # The row itself counts as one average peer, which shrinks the shares of small groups.
        peers = np.bincount(levels, is_observed)[levels] + self._is_gap
        return np.array([standardised(row) for row in totals / peers])

    def take_as_known(self, fills: Vector) -> None:
        self._values[self._is_gap] = fills
        self._regression.observe(np.searchsorted(self._distinct, self._values))

    def draw(self, X: Matrix, gram: Matrix, count: int, random: np.random.Generator) -> Matrix:
        coef = self._regression.draw(self._predictors(X, ~np.isnan(self._values)), random)
        self._probabilities = probabilities_of(coef @ self._predictors(X, self._is_gap))
        return self._distinct[choose(self._probabilities, count, random)]

    def _predictors(self, X: Matrix, is_wanted: Mask) -> Matrix:
        """Return the predictors of the wanted rows, gathered column by column so that each value is copied once."""
        columns, rows = [*(X[each] for each in self._used), *self._shares], np.flatnonzero(is_wanted)
        own = np.empty((len(columns), len(rows)))
        for column, into in zip(columns, own, strict=True):
            column.take(rows, out=into, mode="clip")
        return own

    def best_guess(self) -> Vector:
        return self._distinct[self._probabilities.argmax(0)]


class UnitEquation:
    """Imputes a feature that is constant within groups: the group's observed value, or one draw for all its rows."""

    def __init__(self, by_unit: Vector, equation: Equation | None, levels: Indices, gaps: Indices) -> None:
        """`equation` has a row for each group, and is None where every group has a value."""
        self._by_unit, self._equation, self._levels, self._gaps = by_unit, equation, levels, gaps

    def draw(self, X: Matrix, gram: Matrix, count: int, random: np.random.Generator) -> Matrix:
        drawn = np.zeros(0)
        if self._equation:
            means = level_means(X, self._levels)
            drawn = self._equation.draw(means, means @ means.T, 1, random)[0]
        return np.tile(self._by_row(drawn), (count, 1))

    def best_guess(self) -> Vector:
        return self._by_row(self._equation.best_guess() if self._equation else np.zeros(0))

    def _by_row(self, filled: Vector) -> Vector:
        values = self._by_unit.copy()
        values[np.isnan(values)] = filled
        return values[self._levels[self._gaps]]


def values_by_unit(values: Vector, levels: Indices) -> Vector | None:
    """Return each level's value, or None unless values are constant within levels and several levels repeat."""
    is_observed = ~np.isnan(values)
    by_unit = np.full(levels.max() + 1, np.nan)
    by_unit[levels[is_observed]] = values[is_observed]
    repeats = np.count_nonzero(np.bincount(levels[is_observed]) > 1)
    return by_unit if repeats > 1 and np.array_equal(by_unit[levels[is_observed]], values[is_observed]) else None
