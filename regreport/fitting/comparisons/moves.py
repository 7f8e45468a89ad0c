"""The choice of the values between which a feature is compared."""

from collections.abc import Sequence

import numpy as np
from scipy import special

from regreport.fitting.comparisons.changes import Move, common_levels, level_moves
from regreport.fitting.comparisons.effects import round_to
from regreport.fitting.comparisons.means import Means
from regreport.fitting.comparisons.observed import Observed, widest_apart
from regreport.runtime.arrays import Vector

# A numeric feature is compared between the values that this share of the rows lie beyond. Where it is collinear
# with others, or the rows do not support that size, it moves less far.
_TAIL, HALF_AS_FAR, _NO_ROOM = 0.1, 0.5, 0.4
_MOST_SDS, _LEAST_ROOM = 6, 0.2
# Rounding may move a value past this share of the rows.
_ROUNDED_SHARE = 0.03


def attempts(means: Means) -> list[list[Move]]:
    """Return the moves to quote, and then more modest ones to try if the rows do not support those."""
    if means.has_levels:
        moves = [
            move for move in level_moves(means.fit, means.direction) if np.isin(move, means.x[means.applies]).all()
        ]
        return [moves, moves[:1]][: len(moves)]
    sd_ratio = means.overlap.partial_sd_ratio(means.direction)
    return [
        [across_bulk(means, each)] for each in ([sd_ratio] if _is_collinear(means) else [1, min(sd_ratio, HALF_AS_FAR)])
    ]


def _is_collinear(means: Means) -> bool:
    return means.overlap.partial_sd_ratio(means.direction) < _NO_ROOM or means.overlap.is_linked(means.direction)


def has_room_for(means: Means, move: Move) -> bool:
    """Return whether the feature varies enough, with the others held fixed, to make this move."""
    if means.has_levels or not _is_collinear(means):
        return True
    sd_ratio = means.overlap.partial_sd_ratio(means.direction)
    # A move across a sliver of its values would tell a reader nothing.
    return sd_ratio >= _LEAST_ROOM and abs(move[1] - move[0]) <= _MOST_SDS * sd_ratio * means.x[means.applies].std()


def overreaches(means: Means, move: Move, change: float) -> bool:
    """Return whether a collinear numeric feature is said to move the target much further than the rows show."""
    if means.has_levels or means.overlap.partial_sd_ratio(means.direction) > HALF_AS_FAR:
        return False
    first, second, _ = Observed(means, means.applies, *move).averages
    return bool(abs(change) > abs(second - first) + means.observed.std())


def marks(x: Vector, shares: Vector | Sequence[float]) -> Vector:
    """Return round values near these quantiles."""
    ordered = np.sort(x)
    quantiles = ordered[np.rint(np.asarray(shares) * (len(x) - 1)).astype(int)]
    spread = float(np.ptp(np.quantile(ordered, [_TAIL, 1 - _TAIL])) or np.ptp(ordered))

    def rounded(value: float) -> float:
        first, last = (int(np.searchsorted(ordered, value, side)) for side in ("left", "right"))
        if last - first > max(1, _ROUNDED_SHARE * len(x)):
            return value
        reach = max(1, round(_ROUNDED_SHARE * len(x)))
        low, high = ordered[max(first - reach, 0)], ordered[min(last - 1 + reach, len(x) - 1)]
        candidates = (round_to(value, spread / 10**digits) for digits in range(1, 6))
        return next((each for each in candidates if low <= each <= high), value)

    return np.array([rounded(value) for value in quantiles.tolist()])


def across_bulk(means: Means, sd_ratio: float = 1.0) -> Move:
    """Return a move across most of the values or, if one value dominates, between it and the typical other."""
    x = means.x[means.applies]
    for tail in (special.ndtr(special.ndtri(_TAIL) * sd_ratio), 0.25, _TAIL):
        low, high = marks(x, [tail, 1 - tail])
        if low < high:
            return low, high
    if not len(others := x[x != low]):
        return low, low
    others = max(others[others > low], others[others < low], key=len)
    other = marks(others, [0.5])[0] if np.ptp(others) else others[0]
    return min(low, other), max(low, other)


def observed_move(means: Means) -> Move:
    """Return the move between the values or levels whose unadjusted means differ most surely."""
    if not means.has_levels:
        return across_bulk(means)
    levels = np.array(common_levels(means.fit, means.feature.name) or [0.0])
    start, end = widest_apart(means, levels).tolist() if len(levels) > 2 else (levels.min(), levels.max())
    return start, end
