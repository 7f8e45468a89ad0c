"""The recommendation: the simplest model that is not clearly worse than the best. It never sees test rows."""

from collections.abc import Iterable

from regreport.prediction.moments import Moments

# After the baseline and the family's own model. Descent solvers are ways to reach OLS, not rivals to it.
SIMPLEST_FIRST = (
    "ols",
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
# Losses this small against the target's variance differ by rounding alone.
_ROUNDING = 1e-20


def clearly_worse(moments: Moments, loss: int, other: int, variance: float) -> bool:
    """Whether one column of out-of-fold losses is above another, row by row or group by group.

    The column after each holds a bounded or lighter-tailed loss (absolute error, or Brier score). A few
    large misses swell the error of a gap in the main loss, so a large gap also counts if that one is sure of it.
    """
    gap, mild, base = (
        moments.mean(loss, less=other),
        moments.mean(loss + 1, less=other + 1),
        moments.mean(other).value,
    )
    if gap.value <= max(CLEAR_SHARE * base, _ROUNDING * variance):
        return False
    is_large = gap.value > LARGE_SHARE * base
    return any(each.value > CLEAR_STANDARD_ERRORS * each.std_error for each in [gap, mild][: 1 + is_large])


def simplest_adequate(moments: Moments, losses: Iterable[int], variance: float) -> int:
    """The first of these columns that is not clearly worse than the lowest."""
    columns = list(losses)
    best = min(columns, key=lambda column: moments.totals[column])
    return next(column for column in columns if not clearly_worse(moments, column, best, variance))
