"""Prediction intervals: exact where OLS's assumptions hold, conformal otherwise."""

import math
from collections.abc import Callable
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

    def offsets(self, rows: Rows, predicted: Vector) -> tuple[Vector, Vector]:
        """From the prediction to the interval's ends, on the model's scale."""
        fit = self.fit
        leverage = np.square(fit.design.matrix(rows) @ fit.root).sum(1)
        reach = special.stdtrit(fit.df, (1 + self.level) / 2) * fit.sigma * np.sqrt(1 / rows.weights + leverage)
        return -reach, reach


@dataclass(frozen=True)
class Conformal:
    """Quantiles of residuals, each divided by the spread that its prediction and its size lead one to expect."""

    low: float
    high: float
    spread_of: Callable[[Vector, Vector], Vector]

    def offsets(self, rows: Rows, predicted: Vector) -> tuple[Vector, Vector]:
        spread = self.spread_of(predicted, rows.weights)
        return self.low * spread, self.high * spread


def _by_size_alone(predicted: Vector, sizes: Vector) -> Vector:
    return 1 / np.sqrt(sizes)


def is_exact(workings: Workings, model: str) -> bool:
    if not model == workings.study.family.plain_model == "ols" or workings.fit is None:
        return False
    # Without folds there are no out-of-fold residuals to fall back on.
    is_plain = workings.study.groups is None and not workings.study.gaps
    sound = is_plain and not any(workings.findings[name].flagged for name in _ASSUMPTIONS)
    return sound or "cv" not in workings.comparison.kept


def interval_rule(workings: Workings, model: str, level: float, weighted: bool) -> Exact | Conformal:
    """`weighted` says whether the new rows have weights; if not, they are taken to be like the study's."""
    study, comparison = workings.study, workings.comparison
    if is_exact(workings, model) and (weighted or study.weights is None):
        assert workings.fit
        return Exact(workings.fit.estimates, level)
    parts = [comparison.kept[part] for part in ("cv", "test") if part in comparison.kept]
    spread_of = workings.fit.spread_of if workings.fit else _by_size_alone
    if not parts:
        return Conformal(np.nan, np.nan, spread_of)
    index = np.concatenate([kept.index for kept in parts])
    predicted = np.concatenate([kept.modelled[comparison.scored.index(model)] for kept in parts])
    sizes = study.weights[index] if weighted and study.weights is not None else np.ones(len(index))
    residuals = (study.y[index] - predicted) / spread_of(predicted, sizes)
    # A new residual falls below the k-th of n with chance k / (n + 1).
    if (len(residuals) + 1) * (1 - level) / 2 >= 1:
        tails = [(1 - level) / 2, (1 + level) / 2]
        if study.frequency is None:
            low, high = np.quantile(residuals, tails, method="weibull")
        else:
            low, high = np.quantile(residuals, tails, method="inverted_cdf", weights=study.frequency[index])
        return Conformal(low, high, spread_of)
    # Too few rows reach that far into the tails.
    reach = special.stdtrit(len(residuals) - 1, (1 + level) / 2) * math.sqrt(np.mean(residuals**2))
    return Conformal(min(-reach, residuals.min()), max(reach, residuals.max()), spread_of)
