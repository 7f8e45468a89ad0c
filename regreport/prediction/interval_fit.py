"""Making a model's interval rule: exact where OLS's assumptions hold, conformal otherwise."""

import math
from dataclasses import replace

import numpy as np
from scipy import special

from regreport.data.rows import Rows
from regreport.data.study import Study
from regreport.data.vocabulary import SHARE
from regreport.families.count_fit import CountFit
from regreport.pipeline import Workings
from regreport.prediction.intervals import Conformal, Exact, IntervalRule, TargetRange
from regreport.prediction.spread import CountVariance, Spread
from regreport.prediction.spread_fit import fit_spread
from regreport.runtime.arrays import Vector

_ASSUMPTIONS = ("linearity", "constant_variance", "normality", "independence", "influence")
_LEVELS = (0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.925, 0.95, 0.975, 0.99, 0.995, 0.999, 0.9999)
# The share of the predictions, at each bound, whose family's spread is too small to judge a miss by.
_OUTER_SHARE = 0.05
# A target that comes this near to 100 and never passes it is taken to be a percentage, whatever its name.
_NEAR_A_HUNDRED = 90


def is_exact(workings: Workings, model: str) -> bool:
    if not model == workings.study.family.plain_model == "ols" or workings.fit is None:
        return False
    # Without folds there are no out-of-fold residuals to fall back on.
    is_plain = workings.study.groups is None and not workings.study.gaps
    sound = is_plain and not any(workings.findings[name].flagged for name in _ASSUMPTIONS)
    return sound or "cv" not in workings.comparison.kept


def interval_rule(workings: Workings, model: str) -> IntervalRule:
    """`workings` are about the models that predict."""
    study = workings.study
    misses: Exact | Conformal | None
    if is_exact(workings, model):
        assert workings.fit
        misses = Exact.of(workings.fit.estimates)
    else:
        misses = _conformal(workings, model, weighted=True)
    return IntervalRule(
        misses=misses,
        unweighted_misses=_conformal(workings, model, weighted=False) if study.settings.weights else None,
        scale=study.scale,
        target_range=target_range(study),
    )


def target_range(study: Study) -> TargetRange:
    floor, ceiling = study.family.bounds
    if math.isfinite(floor):
        return TargetRange(floor, ceiling if math.isfinite(ceiling) else None)
    ends = np.array([study.y.min(), study.y.max()])
    # The way back from a log leaves rounding error.
    lowest, highest = study.scale.back(ends).round(9) if study.scale else ends
    if lowest < 0:
        return TargetRange()
    if highest > 100:
        return TargetRange(0.0)
    if highest <= 1:
        return TargetRange(0.0, 1.0)
    is_percentage = study.target.column.unit == "%" or SHARE.occur_in(study.target.name) or highest >= _NEAR_A_HUNDRED
    return TargetRange(0.0, 100.0, is_ceiling_firm=bool(is_percentage))


def _conformal(workings: Workings, model: str, weighted: bool) -> Conformal | None:
    study, comparison = workings.study, workings.comparison
    parts = [comparison.kept[part] for part in ("cv", "test") if part in comparison.kept]
    if not parts:
        return None
    index = np.concatenate([kept.index for kept in parts])
    order = np.argsort(index)
    modelled = np.concatenate([kept.modelled[comparison.scored.index(model)] for kept in parts])[order]
    rows = study.take(index[order])
    if not weighted:
        rows = replace(rows, weight=rows.frequency)
    return conformal(Spread(_count_variance(workings, modelled)), study, rows, modelled)


def conformal(expected: Spread, study: Study, rows: Rows, modelled: Vector) -> Conformal:
    """From rows that their predictions never saw."""
    spread, own_spread = fit_spread(expected, study.features, rows, modelled)
    scores = (rows.y - modelled) / own_spread
    lows, highs = np.array([_ends(scores, rows.frequency, level) for level in _LEVELS]).T
    # A higher level never has a narrower interval.
    lows, highs = np.minimum.accumulate(lows), np.maximum.accumulate(highs)
    return Conformal(spread, _LEVELS, tuple(lows.tolist()), tuple(highs.tolist()))


def _ends(scores: Vector, frequency: Vector | None, level: float) -> Vector:
    tails = [(1 - level) / 2, (1 + level) / 2]
    # A new score falls below the k-th of n with chance k / (n + 1).
    if (len(scores) + 1) * tails[0] >= 1:
        if frequency is None:
            return np.quantile(scores, tails, method="weibull")
        return np.quantile(scores, tails, method="inverted_cdf", weights=frequency)
    # Too few rows reach that far into the tails.
    reach = special.stdtrit(len(scores) - 1, tails[1]) * math.sqrt(np.mean(scores**2))
    return np.array([min(-reach, scores.min()), max(reach, scores.max())])


def _count_variance(workings: Workings, predicted: Vector) -> CountVariance | None:
    study = workings.study
    floor, ceiling = study.family.bounds
    if math.isinf(floor):
        return None
    inner = predicted[(predicted > floor) & (predicted < ceiling)]
    lowest, highest = np.quantile(inner if len(inner) else study.y.mean(), [_OUTER_SHARE, 1 - _OUTER_SHARE])
    # Under one event in all the rows, a rate cannot be told from none.
    least = 1 / (len(study) if study.row_weights is None else study.row_weights.sum())
    lowest = float(max(lowest, min(least, study.y.mean())))
    if math.isfinite(ceiling):
        return CountVariance(lowest, float(min(highest, max(1 - least, study.y.mean()))), 0.0)
    theta = workings.fit.family.parameters.get("theta") if isinstance(workings.fit, CountFit) else None
    return CountVariance(lowest, None, 1 / theta if theta else 0.0)
