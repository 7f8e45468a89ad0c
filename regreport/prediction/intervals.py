"""Prediction intervals: exact where OLS's assumptions hold, conformal otherwise."""

import math
from dataclasses import dataclass

import numpy as np
from scipy import special

from regreport.data.rows import Rows
from regreport.inference.estimates import Estimates
from regreport.pipeline import Workings
from regreport.runtime.arrays import Vector

_ASSUMPTIONS = ("linearity", "constant_variance", "normality", "independence", "influence")


@dataclass(frozen=True, eq=False)
class Exact:
    fit: Estimates
    level: float

    def offsets(self, rows: Rows) -> tuple[Vector, Vector]:
        """From the prediction to the interval's ends, on the model's scale."""
        fit = self.fit
        leverage = np.square(fit.design.matrix(rows) @ fit.root).sum(1)
        reach = special.stdtrit(fit.df, (1 + self.level) / 2) * fit.sigma * np.sqrt(1 / rows.weights + leverage)
        return -reach, reach


@dataclass(frozen=True)
class Conformal:
    """Quantiles of residuals that are scaled to weight 1."""

    low: float
    high: float

    def offsets(self, rows: Rows) -> tuple[Vector, Vector]:
        spread = 1 / np.sqrt(rows.weights)
        return self.low * spread, self.high * spread


def is_exact(workings: Workings, model: str) -> bool:
    if model != "ols" or workings.fit is None:
        return False
    # Without folds there are no out-of-fold residuals to fall back on.
    sound = workings.study.groups is None and not any(workings.findings[name].flagged for name in _ASSUMPTIONS)
    return sound or "cv" not in workings.comparison.kept


def interval_rule(workings: Workings, model: str, level: float, weighted: bool) -> Exact | Conformal:
    """`weighted` says whether the new rows have weights; if not, they are taken to be like the study's."""
    study, comparison = workings.study, workings.comparison
    if is_exact(workings, model) and (weighted or study.weights is None):
        assert workings.fit
        return Exact(workings.fit.estimates, level)
    parts = [comparison.kept[part] for part in ("cv", "test") if part in comparison.kept]
    if not parts:
        return Conformal(np.nan, np.nan)
    index = np.concatenate([kept.index for kept in parts])
    residuals = study.y[index] - np.concatenate([kept.modelled[comparison.scored.index(model)] for kept in parts])
    if weighted and study.weights is not None:
        residuals *= np.sqrt(study.weights[index])
    # A new residual falls below the k-th of n with chance k / (n + 1).
    if (len(residuals) + 1) * (1 - level) / 2 >= 1:
        return Conformal(*np.quantile(residuals, [(1 - level) / 2, (1 + level) / 2], method="weibull"))
    # Too few rows reach that far into the tails.
    reach = special.stdtrit(len(residuals) - 1, (1 + level) / 2) * math.sqrt(np.mean(residuals**2))
    return Conformal(min(-reach, residuals.min()), max(reach, residuals.max()))
