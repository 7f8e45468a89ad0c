"""Tests whether further columns would improve a fit, without refitting it."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.linalg import solve_triangular

from regreport.data.rows import Rows
from regreport.inference.fit import Fit
from regreport.inference.hypotheses import f_test, wald_test
from regreport.inference.robust import hc3_residuals, sum_by
from regreport.runtime.arrays import Indices, Matrix, Vector
from regreport.solvers.least_squares import least_squares
from regreport.solvers.summary import Summary


@dataclass(frozen=True, eq=False)
class Addition:
    """`share` is the partial R²: how much of the remaining squared error the columns take."""

    share: float
    p_value: float
    bic_gain: float
    basis: Matrix


@dataclass(frozen=True, kw_only=True, eq=False)
class WorkingFit:
    """A weighted least-squares view of a fit, on a sample of its rows. Arrays have a column per row."""

    rows: Rows
    root_weight: Vector
    basis: Matrix
    residuals: Vector
    leverage: Vector
    # Rows that share one are not independent.
    units: Indices | None
    # For classes the variance is known, which makes the test a score test.
    unit_variance: bool

    def addition(self, columns: Matrix, robust: bool = True) -> Addition | None:
        """The larger of the classical and robust p-values, so that uneven spread or one odd row is no curve."""
        weighted = columns * self.root_weight
        left = weighted - (weighted @ self.basis.T) @ self.basis
        norms = np.linalg.norm(weighted, axis=1)[:, None] + 1e-300
        left /= norms
        sizes, directions = np.linalg.eigh(left @ left.T)
        added = (directions[:, sizes > 1e-10] / np.sqrt(sizes[sizes > 1e-10])).T @ left
        n, df = len(self.residuals), len(self.residuals) - len(self.basis) - len(added)
        if not len(added) or df < 4:
            return None
        effects = added @ self.residuals
        gain, total = (float(effects @ effects), float(n if self.unit_variance else self.residuals @ self.residuals))
        after = self.residuals - effects @ added
        variance = 1.0 if self.unit_variance else max(float(after @ after), 1e-24 * total) / df
        p_value = f_test(gain / len(added) / variance, len(added), df).p_value
        # The robust test matters only where the classical one finds something.
        if robust and p_value < 0.01 and not (self.unit_variance and self.units is None):
            leverage = self.leverage + np.einsum("ij,ij->j", added, added)
            scores = (added * hc3_residuals(after, leverage)).T
            if self.units is not None:
                scores = sum_by(self.units, scores)[1]
            robust_p = wald_test(effects, scores.T @ scores, min(df, len(scores) - 1)).p_value
            p_value = max(p_value, np.nan_to_num(robust_p, nan=1.0)) if after @ after > 1e-20 * total else p_value
        fall = gain if self.unit_variance else -n * np.log(max(1 - gain / total, 1e-12))
        return Addition(min(gain / total, 1.0), float(p_value), float(fall - len(added) * np.log(n)), added)

    def with_addition(self, addition: Addition) -> "WorkingFit":
        added = addition.basis
        return replace(
            self,
            basis=np.vstack([self.basis, added]),
            residuals=self.residuals - (added @ self.residuals) @ added,
            leverage=self.leverage + np.einsum("ij,ij->j", added, added),
        )


def working_fit_of(rows: Rows, X: Matrix, y: Vector, root_weight: Vector, unit_variance: bool = False) -> WorkingFit:
    """Of the regression of `y`, which is already weighted, on the rows by columns `X`."""
    weighted = X.T * root_weight
    solution = least_squares(Summary.of(weighted.T, y))
    basis = solve_triangular(solution.R, np.eye(len(solution.kept))).T @ weighted[solution.kept]
    return WorkingFit(
        rows=rows,
        root_weight=root_weight,
        basis=basis,
        residuals=y - (basis @ y) @ basis,
        leverage=np.einsum("ij,ij->j", basis, basis),
        units=None,
        unit_variance=unit_variance,
    )


def working_fits_of(fit: Fit) -> list[WorkingFit]:
    """One for each block of coefficients."""
    rows = fit.study.subsample
    Z = fit.design.matrix(rows)
    return [
        working_fit_of(rows[each.among], Z[each.among], each.residuals, each.root_weight, fit.known_variance)
        for each in fit.working_residuals(rows)
    ]
