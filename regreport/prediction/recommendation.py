"""The recommendation: the simplest model that predicts about as well as the best. It never sees test rows."""

import math
from collections.abc import Iterable

from regreport.prediction.moments import Moments

# These follow the baseline and the family's own model. Descent solvers are ways to reach OLS, not rivals to it.
SIMPLEST_FIRST = (
    "ols",
    "logistic",
    "lasso",
    "ridge",
    "elastic_net",
    "stepwise",
    "bayesian",
    "polynomial",
    "additive",
    "tree",
    "forest",
    "xgboost",
    "mlp",
)
CLEAR_STANDARD_ERRORS = 2
CLEAR_SHARE = 0.01
LARGE_SHARE = 0.1
# A simpler model's loss may exceed the best by this many standard errors, but never by a large share.
TOLERATED_STANDARD_ERRORS = 1.5
# Losses this small against the target's variance differ by rounding alone.
ROUNDING = 1e-20


def _difference_std_error(moments: Moments, loss: int, other: int) -> float:
    """Return the standard error of the difference in loss, supposing that the two models are equally good.

    A model's own outliers inflate the error of the paired differences, and so would protect it. Were it as good as
    the other, its losses would vary as the other's do, which bounds that error.
    """
    return min(moments.mean(loss, less=other).std_error, math.sqrt(2) * moments.mean(other).std_error)


def _is_negligible(gap: float, base: float, variance: float) -> bool:
    return gap <= max(CLEAR_SHARE * base, ROUNDING * variance)


def clearly_worse(moments: Moments, loss: int, other: int, variance: float) -> bool:
    """Return whether one column of out-of-fold losses is clearly above another, paired by row or by group.

    The column after each holds a bounded or lighter-tailed loss (absolute error, or Brier score). A few
    large residuals in both inflate the standard error, so a large difference also counts if that loss confirms it.
    """
    gap, base = moments.mean(loss, less=other).value, moments.mean(other).value
    if _is_negligible(gap, base, variance):
        return False
    if not math.isfinite(gap) or gap > CLEAR_STANDARD_ERRORS * _difference_std_error(moments, loss, other):
        return True
    mild = moments.mean(loss + 1, less=other + 1)
    return gap > LARGE_SHARE * base and mild.value > CLEAR_STANDARD_ERRORS * mild.std_error


def about_as_good(moments: Moments, loss: int, best: int, variance: float) -> bool:
    """Return whether a loss is close to the best. Even an unclear excess is likely real, so it must also be small."""
    gap, base = moments.mean(loss, less=best).value, moments.mean(best).value
    if _is_negligible(gap, base, variance):
        return True
    return gap <= LARGE_SHARE * base and gap <= TOLERATED_STANDARD_ERRORS * _difference_std_error(moments, loss, best)


def simplest_adequate(moments: Moments, losses: Iterable[int], variance: float) -> int:
    """Return the first of these loss columns that is not clearly worse than the lowest."""
    columns = list(losses)
    best = min(columns, key=lambda column: moments.totals[column])
    return next(column for column in columns if not clearly_worse(moments, column, best, variance))
