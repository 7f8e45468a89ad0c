"""Rubin's rules: the variance between completed copies is added to the variance within them."""

from dataclasses import dataclass

import numpy as np

from regreport.fitting.hypotheses import NORMAL_DF, Errors, Test, f_test, t_tests, wald_test
from regreport.runtime.arrays import Matrix, Vector

# This floor keeps the degrees of freedom finite where the copies agree.
_LEAST_SHARE = 1e-12


@dataclass(frozen=True, eq=False)
class Between:
    """How some estimates differ between the copies."""

    # The deviations of the estimates from their mean, as estimates by copies.
    deviations: Matrix

    @property
    def copies(self) -> int:
        return self.deviations.shape[1]

    def of(self, weights: Matrix) -> "Between":
        return Between(weights @ self.deviations)

    @property
    def _root(self) -> Matrix:
        """Return L such that L · Lᵀ = (1 + 1/m) B, where B is the covariance between the m copies."""
        return self.deviations * np.sqrt((1 + 1 / self.copies) / (self.copies - 1))

    def _share(self, within_error: Vector) -> Vector:
        """Return the share of the total variance that is due to the missing values."""
        added = np.square(self._root).sum(1)
        with np.errstate(invalid="ignore"):
            return np.clip(added / (added + within_error**2), _LEAST_SHARE, 1 - _LEAST_SHARE)

    def t_tests(self, estimate: Vector, within_error: Vector, complete_df: Vector | float, level: float) -> Errors:
        share = self._share(within_error)
        df = _barnard_rubin((self.copies - 1) / share**2, share, complete_df)
        return t_tests(estimate, np.hypot(within_error, np.linalg.norm(self._root, axis=1)), df, level)

    def missing_information(self, errors: Errors) -> Vector:
        """Return each estimate's fraction of missing information, from its pooled errors."""
        with np.errstate(invalid="ignore"):
            share = np.square(self._root).sum(1) / errors.std_error**2
        return share + (1 - share) * 2 / (errors.df + 3)

    def wald_test(self, effect: Vector, within: Matrix, complete_df: float) -> Test:
        """Return Li, Raghunathan and Rubin's D1 test, which for one estimate is the square of its t test."""
        complete = wald_test(effect, within, complete_df)
        if not (count := complete.df):
            return complete
        std_errors = np.sqrt(within.diagonal())
        root = self._root / std_errors[:, None]
        increase = float(np.sum(root * np.linalg.solve(within / np.outer(std_errors, std_errors), root))) / count
        increase = max(increase, _LEAST_SHARE)
        share, draws = increase / (1 + increase), count * (self.copies - 1)
        large_sample_df = draws / share**2 if count == 1 else 4 + (draws - 4) * (1 + (1 - 2 / draws) / increase) ** 2
        df = _barnard_rubin(np.array(large_sample_df), np.array(share), complete_df)
        return f_test(complete.statistic / (1 + increase), count, float(df))


def _barnard_rubin(large_sample_df: Vector, share: Vector, complete_df: Vector | float) -> Vector:
    if np.all(complete_df == NORMAL_DF):
        return np.minimum(large_sample_df, 1e9)
    observed_df = (complete_df + 1) / (complete_df + 3) * complete_df * (1 - share)
    return 1 / (1 / large_sample_df + 1 / observed_df)
