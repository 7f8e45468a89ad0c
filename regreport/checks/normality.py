"""Residuals that are skewed or heavy-tailed, and a target that piles up at a limit."""

import numpy as np
from typing_extensions import TypedDict

from regreport.checks.finding import Finding, Limits, Status, graded, on_residuals
from regreport.checks.residuals import standardised_residuals
from regreport.data.study import Study
from regreport.fitting.diagnostics import shapiro_test
from regreport.fitting.fit import Fit
from regreport.runtime.arrays import Vector

SKEWNESS = Limits(caution=0.6, fail=1.0)
# One outlier can give any skewness, so the bulk of the residuals must lean the same way by this much.
QUANTILE_SKEWNESS = Limits(caution=0.05, fail=0.12)
# Heavy tails alone never fail.
EXCESS_KURTOSIS = Limits(caution=3, fail=np.inf)
# A target with at least this many values piles up where this share of the rows lie at its least or its greatest.
_MANY_VALUES = 20
_PILED_SHARE = 0.15


class Bound(TypedDict):
    """A floor or ceiling of the target, and the share of the rows that lie at it."""

    value: float
    share: float


class NormalityEvidence(TypedDict):
    skewness: float | None
    kurtosis: float | None
    """In excess of a normal curve's."""
    p_value: float | None
    """Shapiro and Wilk's."""
    bound: Bound | None


@on_residuals
def check_normality(fit: Fit) -> Finding[NormalityEvidence]:
    residuals = standardised_residuals(fit)
    z = (residuals - residuals.mean()) / residuals.std()
    skewness = float(np.mean(z * z * z))
    kurtosis = float(np.mean((z * z) ** 2) - 3)
    p_value, bound = shapiro_test(fit).p_value, _bound(fit.study)
    evidence = NormalityEvidence(skewness=skewness, kurtosis=kurtosis, p_value=p_value, bound=bound)

    if (status := _grade_skewness(z, skewness, p_value)) != Status.PASS:
        return Finding(status, "skewed", evidence=evidence)
    if (status := graded(kurtosis, EXCESS_KURTOSIS, p_value)) != Status.PASS:
        return Finding(status, "heavy_tails", evidence=evidence)
    if bound:
        return Finding(Status.CAUTION, "bounded", evidence=evidence)
    return Finding(Status.PASS, evidence=evidence)


def _grade_skewness(z: Vector, skewness: float, p_value: float) -> Status:
    low, median, high = np.quantile(z, [0.05, 0.5, 0.95])
    lean = np.sign(skewness) * (high + low - 2 * median) / (high - low or 1)
    if lean > QUANTILE_SKEWNESS.fail:
        return graded(abs(skewness), SKEWNESS, p_value)
    if lean > QUANTILE_SKEWNESS.caution:
        return graded(abs(skewness), SKEWNESS._replace(fail=np.inf), p_value)
    return Status.PASS


def _bound(study: Study) -> Bound | None:
    y, target = study.y, study.target
    at_floor, at_ceiling = float((y == y.min()).mean()), float((y == y.max()).mean())
    if target.distinct < _MANY_VALUES or max(at_floor, at_ceiling) < _PILED_SHARE:
        return None
    if at_floor > at_ceiling:
        return Bound(value=target.low, share=at_floor)
    return Bound(value=target.high, share=at_ceiling)
