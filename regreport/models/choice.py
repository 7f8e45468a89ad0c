"""The recommendation: the simplest model that is not clearly worse than the best. It never sees test rows."""

from collections.abc import Iterable

from regreport.models.tally import Tally

# Descent solvers are ways to reach OLS, not rivals to it.
SIMPLEST_FIRST = (
    "baseline",
    "ols",
    "logistic",
    "lasso",
    "ridge",
    "elastic_net",
    "stepwise",
    "bayesian",
    "polynomial",
    "tree",
    "forest",
    "xgboost",
    "mlp",
)
CLEAR_STANDARD_ERRORS = 2
CLEAR_SHARE = 0.01
# Losses this small against the target's variance differ by rounding alone.
_ROUNDING = 1e-20


def clearly_worse(tally: Tally, loss: int, other: int, variance: float) -> bool:
    """Whether one column of out-of-fold losses is above another, row by row or group by group."""
    gap = tally.mean(loss, less=other)
    margin = max(CLEAR_SHARE * tally.mean(other).value, _ROUNDING * variance)
    return gap.value > margin and gap.value > CLEAR_STANDARD_ERRORS * gap.std_error


def simplest_adequate(tally: Tally, losses: Iterable[int], variance: float) -> int:
    """The first of these columns that is not clearly worse than the lowest."""
    columns = list(losses)
    best = min(columns, key=lambda column: tally.totals[column])
    return next(column for column in columns if not clearly_worse(tally, column, best, variance))
