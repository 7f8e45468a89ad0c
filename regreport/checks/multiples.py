"""A column that is the target times a constant, or times one of a few rates, and was then rounded."""

import numpy as np

from regreport.checks.identities import last_digit
from regreport.runtime.arrays import Vector
from regreport.solvers.descriptive import ranks_of

_FEWEST_ROWS, _MOST_ROWS, _MOST_RATES, _LEAST_CORRELATION = 40, 2000, 5, 0.8
# These shares of the rows must be fitted by a single rate, by a few rates together, and by each of those few.
_NEARLY_ALL, _MOSTLY, _SOME = 0.9, 0.7, 0.04
# Rounding spreads its errors evenly, so that half are in the outer half of their range. Noise thins out.
_OUTER = 0.36
# Each row that fits allows this many near misses, for one rate and for a few. Noise leaves two.
_NEAR_ONE, _NEAR_FEW = 0.015, 0.25
# Rounding finer than this share of a value, or of the spread, cannot hide noise.
_FINE = 0.005


def is_made_from(x: Vector, y: Vector) -> bool:
    """Return whether `x` is a rounded multiple of `y`. A measured law errs by more, and `y` made from `x` by less."""
    rows = np.flatnonzero((x > 0) & (y > 0))
    if len(rows) < max(_FEWEST_ROWS, np.count_nonzero(x) / 2):
        return False
    rows = rows[:: 1 + len(rows) // _MOST_ROWS]
    x, y = x[rows], y[rows]
    if len(np.unique(x)) < 4 or len(np.unique(y)) < _FEWEST_ROWS / 2:
        return False
    if np.corrcoef(ranks_of(x), ranks_of(y))[0, 1] < _LEAST_CORRELATION:
        return False
    digit = last_digit(x)
    slack = 0.51 * digit + 1e-6 * x
    # Only rows whose rounding is fine can tell several rates from noise.
    is_fine = slack < _FINE * x
    # Unless `x` is the coarser, the two differ in steps that would pass for rates and their rounding.
    step = last_digit(y) * np.median(x / y)
    is_coarser = digit > 2 * step
    least = 0.51 * (step + (0 if is_coarser else digit)) + 1e-6 * x
    if np.median(least) < _FINE * x.std() and _fits(_rate_errors(x, y, least, 1), _NEARLY_ALL, _NEAR_ONE):
        return True
    # A few groups can lie evenly about a line by chance, but the rows of one do not fill its band.
    values, counts = np.unique(x, return_counts=True)
    if len(values) < _FEWEST_ROWS / 2 and np.ptp(y[x == values[counts.argmax()]]) * np.median(x / y) < 0.7 * digit:
        return False
    # Digits may also be cut off, or rounded up.
    for shift in (0, digit / 2, -digit / 2) if is_coarser else ():
        errors = _rate_errors(x + shift, y, slack, 1)
        if _fits(errors, _NEARLY_ALL, _NEAR_ONE) and _is_even(errors):
            return True
        if is_fine.sum() >= _FEWEST_ROWS:
            errors = _rate_errors(x[is_fine] + shift, y[is_fine], slack[is_fine], _MOST_RATES)
            if _fits(errors, _MOSTLY, _NEAR_FEW) and _is_even(errors):
                return True
    return False


def _rate_errors(x: Vector, y: Vector, slack: Vector, most: int) -> Vector:
    """Return each row's distance from the nearest common rate, in units of `slack`. A row allows a range of rates."""
    errors = np.full(len(x), np.inf)
    for _ in range(most):
        if (left := errors > 1).sum() < _SOME * len(x):
            break
        ends = np.r_[((x - slack) / y)[left], ((x + slack) / y)[left]]
        order = ends.argsort()
        depth = np.where(order < left.sum(), 1, -1).cumsum()
        if depth[at := depth.argmax()] < _SOME * len(x):
            break
        errors = np.minimum(errors, np.abs(x - ends[order[at : at + 2]].mean() * y) / slack)
    return errors


def _fits(errors: Vector, least: float, most_near: float) -> bool:
    share = np.mean(errors <= 1)
    return bool(share >= least and np.mean((errors > 1) & (errors <= 3)) <= most_near * share)


def _is_even(errors: Vector) -> bool:
    return bool(np.mean((errors > 0.5) & (errors <= 1)) > _OUTER * np.mean(errors <= 1))
