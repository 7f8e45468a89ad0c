"""Proposals for a sparse linear relation with whole-number coefficients. The caller verifies them on the rows."""

from collections.abc import Iterator

import numpy as np

from regreport.runtime.arrays import Matrix, Vector

_MOST_STEPS, _REWEIGHTINGS = 32, 4
# A relation leaves at most the first share of the variance. A column with less than the second of its own is aliased.
_MOST_LEFT, _LEAST_OWN = 0.25, 1e-9
# A coefficient counts if it is this many standard errors from zero, and must then be this near a whole number.
_CLEAR, _SLACK = 4, 0.25

# A proposal pairs each column's position with its coefficient.
Proposal = tuple[tuple[int, float], ...]


def whole_number_fits(X: Matrix, y: Vector) -> list[Proposal]:
    """Propose whole-number coefficients for `X` (one row per column). Equal ones of 1/k, as in a mean, count too.

    Rows with large residuals weigh less in the next fit, so that a few wrong entries cannot hide the relation.
    """
    table, found = np.vstack([X, y]), list[Proposal]()
    deviations = np.abs(table - np.median(table, axis=1, keepdims=True))
    usual = np.quantile(deviations, 0.9, axis=1, keepdims=True)
    # A wrong entry in a feature has leverage, and would not show in the residuals.
    weights = 1 / np.maximum(1, (deviations / np.where(usual > 0, 2 * usual, np.inf)).max(0)) ** 4
    for _ in range(_REWEIGHTINGS):
        centred = table - (table @ weights / weights.sum())[:, None]
        gram = (centred * weights) @ centred.T
        found += _closest_pair(gram)
        coef, rss = np.zeros(len(X)), gram[-1, -1]
        for coef, errors, rss in _forward_selection(gram, len(y)):
            found += _rounded(coef, errors) if rss < _MOST_LEFT * gram[-1, -1] else []
        residuals = np.abs(centred[-1] - coef @ centred[:-1])
        if np.median(residuals) > np.sqrt(_MOST_LEFT) * y.std():
            break
        weights = 1 / (1 + (residuals / (3 * np.median(residuals) + 1e-6 * y.std())) ** 2) ** 2
    return [each for each in dict.fromkeys(found) if len(each) > 1]


def _closest_pair(gram: Matrix) -> Iterator[Proposal]:
    """Yield the best sum and difference of two columns, which forward selection may miss if features add up."""
    squares, products = np.diag(gram)[:-1], gram[-1, :-1]
    for sign in (1.0, -1.0):
        left = (squares - 2 * products)[:, None] + squares - 2 * sign * (products - gram[:-1, :-1])
        np.fill_diagonal(left, np.inf)
        first, second = divmod(int(left.argmin()), len(left))
        if left.min() < (_MOST_LEFT - 1) * gram[-1, -1]:
            yield tuple(sorted([(first, 1.0), (second, sign)]))


def _forward_selection(gram: Matrix, n: int) -> Iterator[tuple[Vector, Vector, float]]:
    """Yield the coefficients, their standard errors and the residual sum of squares at each step, by sweeping."""
    swept, is_chosen = gram.copy(), np.zeros(len(gram) - 1, bool)
    for step in range(min(_MOST_STEPS, n - 4)):
        own = np.diag(swept)[:-1]
        is_free = ~is_chosen & (own > _LEAST_OWN * np.diag(gram)[:-1])
        gains = np.divide(swept[-1, :-1] ** 2, own, out=np.zeros(len(own)), where=is_free)
        if gains[best := gains.argmax()] <= 1e-13 * gram[-1, -1]:
            return
        column, pivot = swept[best].copy(), swept[best, best]
        swept -= np.outer(column, column / pivot)
        swept[best] = swept[:, best] = column / pivot
        swept[best, best], is_chosen[best] = -1 / pivot, True
        rss = max(swept[-1, -1], 0.0)
        yield swept[-1, :-1] * is_chosen, np.sqrt(np.abs(np.diag(swept)[:-1]) * rss / (n - step - 2)), rss
    if _MOST_STEPS < len(is_chosen) < n / 2 and swept[-1, -1] > _LEAST_OWN * gram[-1, -1]:
        # A small term may not stand out until all the others are in, so the last step takes every column.
        inverse = np.linalg.inv(gram[:-1, :-1] + np.diag(_LEAST_OWN * np.diag(gram)[:-1] + 1e-100))
        coef = inverse @ gram[-1, :-1]
        rss = max(gram[-1, -1] - coef @ gram[-1, :-1], 0.0)
        yield coef, np.sqrt(np.abs(np.diag(inverse)) * rss / (n - len(gram))), rss


def _rounded(coef: Vector, errors: Vector) -> Iterator[Proposal]:
    used = np.flatnonzero(np.abs(coef) > _CLEAR * errors)
    near_largest = used[coef[used] > coef[used].max(initial=0) / 2]
    if len(near_largest) and np.abs(coef[near_largest] * len(near_largest) - 1).max() < _SLACK:
        yield tuple((position, 1 / len(near_largest)) for position in near_largest.tolist())
    whole = coef[used].round()
    if np.abs(coef[used] - whole).max(initial=0) < _SLACK:
        yield tuple((position, each) for position, each in zip(used.tolist(), whole.tolist(), strict=True) if each)
