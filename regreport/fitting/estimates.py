"""Coefficients with two kinds of covariance, and tests of any contrast. Nothing here holds a row."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from scipy.linalg import block_diag, null_space, solve_triangular

from regreport.data.design import Design
from regreport.fitting.hypotheses import NO_TEST, Errors, Test, t_tests, wald_test, wider_of
from regreport.fitting.rubin import Between
from regreport.runtime.arrays import Matrix, Vector
from regreport.solvers.summary import triangle

# A contrast that leans on a direction by less than this share does so by rounding alone.
_NEGLIGIBLE = 1e-6
# A combination of coefficients that others leave less than this share of is one of them over again.
_REPEATED = 1e-11
# Of the classical variance. The robust one is less where each cluster has a coefficient of its own.
_ROUNDING = 1e-14


class Parameter(NamedTuple):
    """A row of the table of estimates."""

    term: str
    equation: str | None = None
    role: Literal["coefficient", "threshold"] = "coefficient"


@dataclass(frozen=True, kw_only=True, eq=False)
class Contrasts:
    estimate: Vector
    classical: Errors
    robust: Errors
    # Those that the report quotes.
    stated: Errors

    @property
    def low(self) -> Vector:
        return self.stated.low

    @property
    def high(self) -> Vector:
        return self.stated.high


@dataclass(frozen=True, kw_only=True, eq=False)
class Covariance:
    """The robust covariance is root · meat · rootᵀ."""

    kind: str
    meat: Matrix
    df: float
    # Directions, one a row, that rest on a single row of leverage 1 and so have no robust error.
    inestimable_directions: Matrix
    clusters: int | None = None
    lags: int | None = None
    # HC3 overstates a variance by about this factor where the spread is even, which matters in small experiments.
    excess: float = 1.0

    def df_of(self, weights: Matrix) -> Vector:
        """Return the degrees of freedom of each contrast, a row of `weights`."""
        return np.full(len(weights), self.df)


@dataclass(frozen=True, kw_only=True, eq=False)
class Estimates:
    """Coefficients are those of `design.matrix`: one block of them, or one for each class after the first."""

    # Without the aliased terms.
    design: Design
    # These are the coefficients, and then any other parameters that share their covariance.
    params: Vector
    # The coefficients for the terms in their original units.
    original_coef: Vector
    # The classical covariance is sigma² · root · rootᵀ.
    root: Matrix
    sigma: float
    df: float
    robust: Covariance
    # With several blocks, this names the class that each is about.
    equations: Sequence[str | None] = (None,)
    # The table goes on past the coefficients with these, each of which is a combination of `params`.
    further: Mapping[Parameter, Vector] = field(default_factory=dict)
    # Of every interval.
    level: float
    # The residuals are only rounding, so there is nothing to test.
    exact: bool = False
    # Which errors the report quotes: classical, robust, quasi (the `claim_covariance`'s) or ar1 (`autoregressive`).
    errors: str = "classical"
    autoregressive: Covariance | None = None
    # Set where completed copies are pooled. The covariances above are then their means within the copies.
    between: Between | None = None

    @property
    def claim_covariance(self) -> Covariance:
        """What a claim must pass beside the classical test."""
        return self.robust

    @property
    def coef(self) -> Vector:
        return self.params[: len(self.original_coef)]

    @property
    def blocks(self) -> int:
        return len(self.original_coef) // len(self.design)

    @cached_property
    def index(self) -> tuple[Parameter, ...]:
        """This says what each row of `table` is."""
        coefficients = (Parameter(label, equation=each) for each in self.equations for label in self.design.labels)
        return (*coefficients, *self.further)

    def _padded(self, weights: Matrix) -> Matrix:
        """Give the other parameters no weight in combinations of the coefficients."""
        lacking = len(self.params) - weights.shape[1]
        return np.pad(weights, ((0, 0), (0, lacking))) if lacking else weights

    def in_blocks(self, contrasts: Matrix) -> Matrix:
        """Contrasts of the design's columns, repeated for each block."""
        return block_diag(*[contrasts] * self.blocks)

    def contrasts(self, weights: Matrix, estimate: Vector | None = None) -> Contrasts:
        """Each row of `weights` combines the coefficients."""
        weights = self._padded(weights)
        estimate = weights @ self.params if estimate is None else estimate
        rotated = weights @ self.root
        classical = self._t_tests(weights, estimate, self.sigma * np.linalg.norm(rotated, axis=1), self.df)
        robust = self._robust_errors(weights, estimate, rotated, self.robust)
        if (own := self.stated_robust) is None:
            stated = classical
        else:
            stated = robust if own is self.robust else self._robust_errors(weights, estimate, rotated, own)
        if self.errors == "ar1":
            # AR(1) errors take the spread to be even, which HAC errors do not.
            stated = wider_of(stated, robust)
        return Contrasts(estimate=estimate, classical=classical, robust=robust, stated=stated)

    def _robust_errors(self, weights: Matrix, estimate: Vector, rotated: Matrix, robust: Covariance) -> Errors:
        std_error = np.sqrt(np.maximum(np.einsum("ij,ij->i", rotated @ robust.meat, rotated), 0))
        size = np.linalg.norm(rotated, axis=1)
        rests_on_one_row = np.linalg.norm(rotated @ robust.inestimable_directions.T, axis=1) > _NEGLIGIBLE * size
        std_error[rests_on_one_row] = np.nan
        return self._t_tests(weights, estimate, std_error, robust.df_of(weights))

    def _t_tests(self, weights: Matrix, estimate: Vector, std_error: Vector, df: Vector | float) -> Errors:
        if self.between is None:
            return t_tests(estimate, std_error, df, self.level)
        return self.between.of(weights).t_tests(estimate, std_error, df, self.level)

    @cached_property
    def missing_information(self) -> Vector | None:
        """The fraction for each row of `table`, where copies are pooled."""
        if self.between is None:
            return None
        return self.between.of(self._to_original).missing_information(self.table.stated)

    @property
    def _to_original(self) -> Matrix:
        of_coefficients = self._padded(self.in_blocks(self.design.to_original.toarray()))
        return np.vstack([of_coefficients, *self.further.values()]) if self.further else of_coefficients

    @cached_property
    def table(self) -> Contrasts:
        further = [weights @ self.params for weights in self.further.values()]
        return self.contrasts(self._to_original, np.append(self.original_coef, further))

    def tests(self, columns: Sequence[int]) -> tuple[Test, Test]:
        """The classical test and the guard's, that these columns' coefficients are all zero."""
        return self._wald(columns, None), self._wald(columns, self.claim_covariance)

    def stated_test(self, columns: Sequence[int]) -> Test:
        return self._wald(columns, self.stated_robust)

    def tests_of(self, weights: Matrix) -> tuple[Test, Test]:
        """The classical test and the stated one, that these combinations of the coefficients are all zero."""
        weights = self._padded(weights)
        parts = weights @ self.params, weights @ self.root, self.between and self.between.of(weights)
        return self._wald_of(*parts, None), self._wald_of(*parts, self.stated_robust)

    def claim_tests_of(self, weights: Matrix) -> tuple[Test, Test]:
        """As `tests`, of combinations of the coefficients."""
        weights = self._padded(weights)
        parts = weights @ self.params, weights @ self.root, self.between and self.between.of(weights)
        return self._wald_of(*parts, None), self._wald_of(*parts, self.claim_covariance)

    @property
    def stated_robust(self) -> Covariance | None:
        """None where the report quotes the classical errors."""
        return {"robust": self.robust, "quasi": self.claim_covariance, "ar1": self.autoregressive}.get(self.errors)

    def _wald(self, columns: Sequence[int], robust: Covariance | None) -> Test:
        chosen = [block * len(self.design) + column for block in range(self.blocks) for column in columns]
        between = None if self.between is None else Between(self.between.deviations[chosen])
        return self._wald_of(self.coef[chosen], self.root[chosen], between, robust)

    def _wald_of(self, effect: Vector, rotated: Matrix, between: Between | None, robust: Covariance | None) -> Test:
        if self.exact:
            return NO_TEST
        if robust is None:
            if (
                not len(self.claim_covariance.inestimable_directions)
                or wald_test(effect, rotated @ rotated.T, self.df).df
            ):
                return _wald_test(effect, rotated, self.sigma**2, self.df, between, 0)
            # A reference level without a finite estimate swamps every error, though the other levels can be compared.
            robust = replace(self.claim_covariance, meat=self.sigma**2 * np.eye(len(self.params)), df=self.df)
        overlap = robust.inestimable_directions @ rotated.T / np.linalg.norm(rotated, axis=1).max()
        if np.abs(overlap).max(initial=0) > _NEGLIGIBLE:
            # The robust test is of the directions that have a robust error.
            seen = null_space(overlap, rcond=_NEGLIGIBLE).T
            effect, rotated = seen @ effect, seen @ rotated
            between = None if between is None else between.of(seen)
        return _wald_test(effect, rotated, robust.meat, robust.df, between, _ROUNDING * self.sigma**2)

    @cached_property
    def feature_tests(self) -> dict[str, tuple[Test, Test]]:
        """For each feature, the tests of every term that it is in."""
        return {name: self.tests(columns) for name, columns in self.design.columns_of.items()}

    def deviance_p_value(self, *names: str) -> float:
        """Of a further test that a claim about these features must pass; zero where Wald's tests need none."""
        return 0.0

    @cached_property
    def strength(self) -> dict[str, float]:
        """Features from strongest to weakest by Wald's chi-squared less its chance value, which has no units."""
        if self.exact:
            sizes = np.linalg.norm(np.linalg.inv(self.root), axis=0) * np.abs(self.params)
            scores = {name: float(sizes[columns].max()) for name, columns in self.design.columns_of.items()}
        else:
            scores = {name: (test.statistic - 1) * test.df for name, (test, _) in self.feature_tests.items()}
        return dict(sorted(scores.items(), key=lambda item: -np.nan_to_num(item[1])))


def _wald_test(
    effect: Vector, rotated: Matrix, meat: Matrix | float, df: float, between: Between | None, least: float
) -> Test:
    """The covariance is `rotated` · `meat` · `rotated`ᵀ. For a spline of a skewed feature, that has no digits left.

    Under the `least` variance, a direction of `meat` is rounding alone.
    """
    if 1 < len(effect) <= rotated.shape[1]:
        R = triangle(rotated.T)
        if not (np.abs(R.diagonal()) > _REPEATED * np.linalg.norm(R, axis=0)).all():
            return NO_TEST
        # The same hypothesis, about combinations that are uncorrelated.
        turn = solve_triangular(R, np.eye(len(R))).T
        effect, rotated, between = turn @ effect, turn @ rotated, between and between.of(turn)
    covariance = np.dot(rotated, meat) @ rotated.T
    if len(effect) > 1 and covariance.diagonal().min() < least:
        return NO_TEST
    return wald_test(effect, covariance, df) if between is None else between.wald_test(effect, covariance, df)
