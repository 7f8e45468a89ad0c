"""Tests of whether further columns would improve a fit, made without refitting it."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import special
from scipy.linalg import solve_triangular

from regreport.checks.finding import CAUTION_P
from regreport.data.rows import Rows
from regreport.data.survey import SurveyDesign
from regreport.fitting.fit import Fit
from regreport.fitting.hypotheses import adjusted_wald, wald_test
from regreport.fitting.sandwich import hc3_residuals, sum_by
from regreport.runtime.arrays import Indices, Matrix, Vector
from regreport.solvers.least_squares import least_squares
from regreport.solvers.products import Operand, Orthonormal, rows_times
from regreport.solvers.summary import Summary

_FEWEST_DF = 4
_MOST_BETWEEN = 0.95
# A gain this large that the robust test doubts is tried again, with this share of the rows clipped at each end.
_LARGE_SHARE, _SURE_P, _MANY_ROWS, _TAIL = 0.2, 1e-6, 500, 0.02
# Below these shares, a sum of squares is only rounding error: first a new column's, then the residuals'.
_ALIASED = 1e-10
_NOTHING_LEFT = 1e-20


@dataclass(frozen=True, eq=False)
class Gain:
    """What added columns gain. `share` is the partial R², their share of the remaining squared error."""

    share: float
    p_value: float
    bic_gain: float


@dataclass(frozen=True, eq=False)
class Addition(Gain):
    # The new directions are orthonormal, and orthogonal to the fit's own.
    basis: Matrix


@dataclass(frozen=True, kw_only=True, eq=False)
class WorkingFit:
    """A weighted least-squares view of a fit, on a sample of its rows. Arrays have a column per row."""

    rows: Rows
    root_weight: Vector
    # `basis` spans the fit's own columns. `added` holds the directions added since, one per row.
    basis: Orthonormal
    added: Matrix
    residuals: Vector
    leverage: Vector
    # Rows that share a unit are not independent.
    units: Indices | None
    # A known variance makes the test a score test.
    known_variance: bool
    # This part of the residual sum of squares comes from the units' own levels, not from noise within them.
    between: float = 0.0
    # With a design, the robust test is the design's.
    survey: SurveyDesign | None = None

    def within_units(self) -> "WorkingFit":
        """Discount the variance between units, which could swamp a curve that each unit plainly follows."""
        assert self.units is not None
        n, total = len(self.residuals), float(self.residuals @ self.residuals)
        sizes, sums = sum_by(self.units, np.column_stack([np.ones(n), self.residuals]))[1].T
        if n < 2 * len(sizes):
            return self
        within = (total - (sums**2 / sizes).sum()) * n / (n - len(sizes))
        return replace(self, between=max(total - within, 0.0))

    def addition(self, columns: Matrix, robust: bool = True) -> Addition | None:
        """Test adding `columns`, or return None if they cannot be tested.

        The p-value is the larger of the classical and robust ones, so uneven spread or an outlier is no curve.
        """
        added = self._new_directions(columns)
        effects = added @ self.residuals
        remaining = self.residuals - effects @ added
        rss = float(remaining @ remaining)
        if (gain := self.gain(effects, rss)) is None:
            return None
        p_value = gain.p_value
        can_be_misled = not self.known_variance or self.units is not None or self.survey is not None
        # The robust test matters only where the classical one finds something.
        if robust and can_be_misled and p_value < CAUTION_P and rss > _NOTHING_LEFT * self._total(rss):
            p_value = max(p_value, self._robust_p_value(added, effects, remaining, self._df(len(added))))
            if p_value > _SURE_P and gain.share > _LARGE_SHARE and len(remaining) >= _MANY_ROWS:
                p_value = min(p_value, 2 * self._p_value_in_bulk(added))
        return Addition(gain.share, p_value, gain.bic_gain, added)

    def _p_value_in_bulk(self, added: Matrix) -> float:
        """Test the directions with their ends clipped, as a few huge rows can blind a robust test to the rest."""
        low, high = np.quantile(added, [_TAIL, 1 - _TAIL], axis=1, keepdims=True)
        clipped = self._new_directions(added.clip(low, high) / self.root_weight)
        effects = clipped @ self.residuals
        remaining = self.residuals - effects @ clipped
        return self._robust_p_value(clipped, effects, remaining, self._df(len(clipped))) if len(clipped) else 1.0

    def gain(self, effects: Vector, rss: float) -> Gain | None:
        """Return the classical test of new directions that have these `effects` and leave `rss`, or None."""
        n, count, df = len(self.residuals), len(effects), self._df(len(effects))
        taken, total = float(effects @ effects), self._total(rss)
        if not count or df < _FEWEST_DF or not total:
            return None
        if self.known_variance:
            variance, deviance_gain = 1.0, taken
        else:
            # The floors keep the statistics finite when an addition fits exactly.
            variance = max(rss - self._between(rss), 1e-24 * total) / df
            deviance_gain = -n * np.log(max(1 - taken / total, 1e-12))
        # A search makes hundreds of these tests, and `f_test` spends most of its time on its arguments.
        p_value = special.fdtrc(count, df, taken / count / variance)
        return Gain(min(taken / total, 1.0), float(p_value), float(deviance_gain - count * np.log(n)))

    @cached_property
    def rss(self) -> float:
        return float(self.residuals @ self.residuals)

    def _df(self, added: int) -> int:
        return len(self.residuals) - self.basis.rank - len(self.added) - added

    def _between(self, rss: float) -> float:
        """Cap the between-unit sum of squares, since an addition may explain more than lies within units."""
        return min(self.between, _MOST_BETWEEN * rss)

    def _total(self, rss: float) -> float:
        """Return the denominator of the partial R² for an addition that leaves `rss`."""
        return float(len(self.residuals)) if self.known_variance else self.rss - self._between(rss)

    def weighted(self, columns: Matrix) -> Matrix:
        return columns if self._is_unweighted else columns * self.root_weight

    @cached_property
    def _is_unweighted(self) -> bool:
        return bool((self.root_weight == 1).all())

    def along(self, weighted: Matrix) -> Matrix:
        """Return the coordinates of weighted columns in the fit's directions."""
        return np.hstack([self.basis.along(weighted), weighted @ self.added.T])

    def projected(self, weighted: Matrix) -> Matrix:
        """Project weighted columns onto the fit's directions."""
        explained = self.basis.projected(weighted)
        if len(self.added):
            explained += (weighted @ self.added.T) @ self.added
        return explained

    def _new_directions(self, columns: Matrix) -> Matrix:
        """Return an orthonormal basis for the part of the columns that is orthogonal to the fit."""
        weighted = self.weighted(columns)
        unexplained = self.projected(weighted)
        np.subtract(weighted, unexplained, out=unexplained)
        squares = np.einsum("ij,ij->i", weighted, weighted)
        return orthonormalising(unexplained @ unexplained.T, squares) @ unexplained

    def _robust_p_value(self, added: Matrix, effects: Vector, remaining: Vector, df: int) -> float:
        """Return the p-value of a robust Wald test of the added directions, or 1 if it cannot be computed."""
        leverage = self.leverage + np.einsum("ij,ij->j", added, added)
        scores = (added * hc3_residuals(remaining, leverage)).T
        if survey := self.survey:
            covariance = survey.covariance(survey.unit_totals(scores, self.rows.index))
            test = adjusted_wald(wald_test(effects, covariance, survey.df), survey.df)
            return float(np.nan_to_num(test.p_value, nan=1.0))
        if self.units is not None:
            scores = sum_by(self.units, scores)[1]
        test = wald_test(effects, scores.T @ scores, min(df, len(scores) - 1))
        return float(np.nan_to_num(test.p_value, nan=1.0))

    def with_addition(self, addition: Addition) -> "WorkingFit":
        added = addition.basis
        return replace(
            self,
            added=np.vstack([self.added, added]),
            residuals=self.residuals - (added @ self.residuals) @ added,
            leverage=self.leverage + np.einsum("ij,ij->j", added, added),
        )


def orthonormalising(products: Matrix, squares: Vector) -> Matrix:
    """Return the combinations, one per row, that make columns with these cross `products` orthonormal.

    The columns are residuals of originals with these sums of `squares`. Directions left by rounding alone are dropped.
    """
    sizes = np.sqrt(np.where(squares > 0, squares, 1.0))
    variances, directions = np.linalg.eigh(products / np.outer(sizes, sizes))
    is_new = variances > _ALIASED
    return (directions[:, is_new] / np.sqrt(variances[is_new])).T / sizes


def working_fit_of(rows: Rows, X: Operand, y: Vector, root_weight: Vector, known_variance: bool = False) -> WorkingFit:
    """Regress `y`, which is already weighted, on `X`, which has shape (rows, columns)."""
    weighted = X if (root_weight == 1).all() else rows_times(X, root_weight)
    solution = least_squares(Summary.of(weighted, y))
    root = np.zeros((X.shape[1], len(solution.kept)))
    root[solution.kept] = solve_triangular(solution.R, np.eye(len(solution.kept)))
    basis = Orthonormal.of(weighted, root)
    return WorkingFit(
        rows=rows,
        root_weight=root_weight,
        basis=basis,
        added=np.empty((0, len(y))),
        residuals=y - basis.projected(y),
        leverage=basis.leverage(),
        units=None,
        known_variance=known_variance,
    )


def working_fits_of(fit: Fit, rows: Rows) -> list[WorkingFit]:
    """Return a working fit for each block of coefficients."""
    Z = fit.design.operand(rows)
    found = []
    for each in fit.working_residuals(rows):
        own = rows[each.among]
        scale = np.sqrt(own.cases_per_observation)
        working = working_fit_of(
            own, Z[each.among], each.residuals * scale, each.root_weight * scale, fit.known_variance
        )
        found.append(replace(working, survey=fit.study.survey))
    return found
