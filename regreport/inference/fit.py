"""What OLS and logistic fits share: estimates with two kinds of error, and tests of any contrast."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy.linalg import block_diag, null_space
from statsmodels.stats.contrast import ContrastResults

from regreport.data.design import Design
from regreport.data.study import Study
from regreport.runtime.arrays import Matrix, Vector
from regreport.solvers.least_squares import LeastSquares

# Degrees of freedom at which t is normal to every printed digit.
NORMAL_DF = 1e300


@dataclass(frozen=True)
class Test:
    """An F test. The p-value is NaN where the test cannot be made."""

    statistic: float
    df: int
    p_value: float


NO_TEST = Test(np.nan, 0, np.nan)


def f_test(statistic: float, df: int, df_residual: float) -> Test:
    if not df or df_residual <= 0 or not np.isfinite(statistic):
        return NO_TEST
    if df_residual == NORMAL_DF:
        result = ContrastResults(statistic=statistic * df, distribution="chi2", df_denom=df)
    else:
        result = ContrastResults(F=statistic, df_num=df, df_denom=df_residual)
    return Test(float(statistic), df, float(result.pvalue))


def nested_test(solution: LeastSquares, first: int, n_rows: int) -> Test:
    """Whether the columns from `first` on add anything to those before."""
    added, df = solution.effects[solution.kept >= first], n_rows - len(solution.kept)
    if not len(added) or df <= 0:
        return NO_TEST
    gain = float(added @ added)
    return f_test(gain / len(added) / (max(solution.rss, 1e-30 * gain, 1e-300) / df), len(added), df)


def wald_test(effect: Vector, covariance: Matrix, df_residual: float) -> Test:
    spread = np.sqrt(np.maximum(covariance.diagonal(), 0))
    if not len(effect) or not spread.all() or len(effect) > df_residual:
        return NO_TEST
    values, vectors = np.linalg.eigh(covariance / np.outer(spread, spread))
    if values[0] <= 1e-14 * values[-1]:
        return NO_TEST
    return f_test(float((((effect / spread) @ vectors) ** 2 / values).mean()), len(effect), df_residual)


@dataclass(frozen=True, kw_only=True, eq=False)
class Errors:
    """One entry per contrast; NaN where the error cannot be estimated."""

    std_error: Vector
    statistic: Vector
    p_value: Vector
    low: Vector
    high: Vector


def t_tests(effect: Vector, std_error: Vector, df: float, level: float) -> Errors:
    with np.errstate(divide="ignore", invalid="ignore"):
        result = ContrastResults(t=effect / std_error, sd=std_error, effect=effect, df_denom=min(df, 1e17))
    low, high = result.conf_int(1 - level).T
    return Errors(
        std_error=std_error, statistic=result.tvalue, p_value=np.atleast_1d(result.pvalue), low=low, high=high
    )


@dataclass(frozen=True, kw_only=True, eq=False)
class Contrasts:
    estimate: Vector
    classical: Errors
    robust: Errors

    @property
    def low(self) -> Vector:
        """The wider of the two intervals."""
        return np.fmin(self.classical.low, self.robust.low)

    @property
    def high(self) -> Vector:
        return np.fmax(self.classical.high, self.robust.high)


@dataclass(frozen=True, kw_only=True, eq=False)
class Robust:
    """The robust covariance is root · meat · rootᵀ."""

    kind: str
    meat: Matrix
    df: float
    # Directions, one a row, that rest on a single row of leverage 1 and so have no robust error.
    blind: Matrix
    clusters: int | None = None
    lags: int | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Fit:
    """Coefficients are those of `design.matrix`, one block of them per class after the first."""

    study: Study
    # Without the aliased terms.
    design: Design
    aliased: list[str]
    coef: Vector
    # The classical covariance is sigma² · root · rootᵀ.
    root: Matrix
    sigma: float
    df: float
    robust: Robust
    # The same coefficients for the terms in original units.
    estimates: Vector
    log_likelihood: float
    n_parameters: int
    overall: Test
    # The triangular factor of the weighted design.
    R: Matrix
    # Per usable row. Residuals are Pearson's.
    residuals: Vector
    leverage: Vector
    cooks: Vector
    exact: bool = False
    # Averages of products of atoms, kept because each takes a pass over the rows.
    row_means: dict[Hashable, Vector] = field(default_factory=dict, repr=False)

    @property
    def n(self) -> int:
        return len(self.residuals)

    @property
    def blocks(self) -> int:
        return len(self.coef) // len(self.design)

    @property
    def aic(self) -> float:
        return 2 * self.n_parameters - 2 * self.log_likelihood

    @property
    def bic(self) -> float:
        return float(np.log(self.n)) * self.n_parameters - 2 * self.log_likelihood

    def in_blocks(self, contrasts: Matrix) -> Matrix:
        """Contrasts of the design's columns, repeated for each class."""
        return block_diag(*[contrasts] * self.blocks)

    def contrasts(self, weights: Matrix, estimate: Vector | None = None) -> Contrasts:
        """Each row of `weights` combines the coefficients."""
        estimate = weights @ self.coef if estimate is None else estimate
        rotated = weights @ self.root
        size = np.linalg.norm(rotated, axis=1)
        robust = np.sqrt(np.maximum(np.einsum("ij,ij->i", rotated @ self.robust.meat, rotated), 0))
        robust[np.linalg.norm(rotated @ self.robust.blind.T, axis=1) > 1e-6 * size] = np.nan
        level = self.study.settings.level
        return Contrasts(
            estimate=estimate,
            classical=t_tests(estimate, self.sigma * size, self.df, level),
            robust=t_tests(estimate, robust, self.robust.df, level),
        )

    @cached_property
    def table(self) -> Contrasts:
        return self.contrasts(self.in_blocks(self.design.to_original.toarray()), self.estimates)

    def tests(self, columns: Sequence[int]) -> tuple[Test, Test]:
        """Classical and robust tests that these columns' coefficients are all zero."""
        if self.exact:
            return NO_TEST, NO_TEST
        chosen = [block * len(self.design) + column for block in range(self.blocks) for column in columns]
        effect, rotated = self.coef[chosen], self.root[chosen]
        classical = wald_test(effect, self.sigma**2 * rotated @ rotated.T, self.df)
        overlap = self.robust.blind @ rotated.T / np.linalg.norm(rotated, axis=1).max()
        if np.abs(overlap).max(initial=0) > 1e-6:
            seen = null_space(overlap, rcond=1e-6).T
            effect, rotated = seen @ effect, seen @ rotated
        return classical, wald_test(effect, rotated @ self.robust.meat @ rotated.T, self.robust.df)

    @cached_property
    def feature_tests(self) -> dict[str, tuple[Test, Test]]:
        """For each feature, the tests of every term that it is in."""
        return {name: self.tests(columns) for name, columns in self.design.columns_of.items()}

    @cached_property
    def strength(self) -> dict[str, float]:
        """Features from strongest to weakest by Wald's chi-squared less its chance value, which has no units."""
        if self.exact:
            sizes = np.linalg.norm(self.R, axis=0) * np.abs(self.coef)
            scores = {name: float(sizes[columns].max()) for name, columns in self.design.columns_of.items()}
        else:
            scores = {name: (test.statistic - 1) * test.df for name, (test, _) in self.feature_tests.items()}
        return dict(sorted(scores.items(), key=lambda item: -np.nan_to_num(item[1])))
