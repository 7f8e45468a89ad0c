"""The straight segments (legs) of a curve that page one quotes."""

from itertools import pairwise

import numpy as np

from regreport.fitting.comparisons.changes import Move
from regreport.fitting.comparisons.effects import pile_of
from regreport.fitting.comparisons.mean_comparisons import Subgroup, compared, interval_of, is_sound
from regreport.fitting.comparisons.means import Means, Profile
from regreport.fitting.comparisons.moves import HALF_AS_FAR
from regreport.fitting.comparisons.observed import Observed, spread_of
from regreport.fitting.comparisons.records import is_clear
from regreport.runtime.arrays import Vector

# A smooth curve overshoots a step or plateau, so its first and second corners must stand out by these shares of it.
_CORNERS = 0.18, 0.3
# A curve that spans fewer SDs of the target than this is not worth three legs.
_LARGE = 0.75
# A short leg against the curve needs this share of the rows.
_FEW_ROWS = 0.15


def legs_of(means: Means, profile: Profile, bulk: Move) -> list[Move]:
    """Approximate a curve by a few straight legs, splitting it at each clear corner, the sharpest first."""
    values, heights, everyone = profile.values, profile.means, Subgroup(among=means.applies)
    if (pile := pile_of(means.fit, means.feature.name)) is not None:
        return [_beside_pile(means, profile, pile)]
    ends = np.searchsorted(values, bulk).tolist()
    span = np.ptp(heights[ends[0] : ends[1] + 1])
    places = [
        edge if _is_cliff(means, profile, end, edge, span) else end
        for end, edge in zip(ends, (0, len(values) - 1), strict=True)
    ]
    inside = np.arange(places[0], places[1] + 1)
    for least in _CORNERS[: 1 + (np.ptp(heights[inside]) > _LARGE * spread_of(means))]:
        residuals = (heights - np.interp(values, values[places], heights[places]))[inside]
        corner = int(inside[np.abs(residuals).argmax()])
        if np.abs(residuals).max() <= least * np.ptp(heights[inside]) or not _is_corner(means, profile, places, corner):
            break
        more = _at_turns(heights, sorted([*places, corner]))
        steps = np.abs(np.diff(heights[more]))
        # Two flat legs in a row are one.
        if (np.maximum(steps[1:], steps[:-1]) < _CORNERS[0] * steps.max()).any():
            break
        if _is_wiggle(means, values[more], heights[more]):
            break
        zigzags = (np.diff(np.sign(np.diff(heights[more]))) != 0).all() and steps.min() > _CORNERS[0] * steps.max()
        if len(more) > 3 and not all(
            is_sound(means, everyone, leg, compared(means, profile, leg, everyone), True)
            and (not zigzags or Observed(means, means.applies, *leg).differs)
            for leg in pairwise(values[more].tolist())
        ):
            break
        places = more
    moves = list(pairwise(values[places].tolist()))
    if len(moves) == 1 and means.overlap.partial_sd_ratio(means.direction) > HALF_AS_FAR:
        # The feature as a whole matters, so the difference may lie between other values than these.
        extremes = np.sort(values[[heights.argmin(), heights.argmax()]]).tolist()
        if extremes[0] < extremes[1] and not is_clear(compared(means, profile, moves[0], everyone)):
            return [(extremes[0], extremes[1])]
    return moves


def _beside_pile(means: Means, profile: Profile, pile: float) -> Move:
    """Compare a far-off value with a typical amount, or low amounts with high ones, whichever moves the target more."""
    x, amounts = means.x[means.applies], profile.values[profile.values != pile]
    heights, is_amount = np.interp(x, profile.values, profile.means), x != pile
    quantiles = np.quantile(x[is_amount], [0.1, 0.5, 0.9])
    low, middle, high = (float(amounts[np.abs(amounts - each).argmin()]) for each in quantiles)
    is_within = is_amount.mean() * heights[is_amount].var() > heights.var() / 2
    if low < high and (is_within or pile not in profile.values):
        return low, high
    return min(pile, middle), max(pile, middle)


def _is_wiggle(means: Means, values: Vector, heights: Vector) -> bool:
    """Return whether a leg of few rows goes a short way against the rest, as one between popular prices can."""
    steps, x = np.diff(heights), means.x[means.applies]
    shares = np.diff([np.mean(x <= value) for value in values])
    is_against = steps * (heights[-1] - heights[0]) < 0
    return bool((is_against & (shares < _FEW_ROWS) & (np.abs(steps) < np.ptp(heights) / 2)).any())


def _at_turns(heights: Vector, places: list[int]) -> list[int]:
    """Move each corner at which the curve turns to the exact peak or trough."""
    for middle in range(1, len(places) - 1):
        before, corner, after = places[middle - 1 : middle + 2]
        rise, fall = np.diff(heights[[before, corner, after]])
        if rise * fall < 0:
            places[middle] = before + 1 + int((np.sign(rise) * heights[before + 1 : after]).argmax())
    return places


def _is_corner(means: Means, profile: Profile, places: list[int], corner: int) -> bool:
    """Return whether the curve clearly leaves the chord between the corner's neighbours, on the side the data do."""
    after = int(np.searchsorted(places, corner))
    trio = [places[after - 1], corner, places[after]]
    values, weights = profile.values[trio], np.zeros(len(profile.values))
    along = (values[1] - values[0]) / (values[2] - values[0])
    weights[trio] = along - 1, 1, -along
    low, high = interval_of(means, profile, weights)
    steps = np.diff(profile.means[trio])
    seen = np.array(
        [np.diff(Observed(means, means.applies, *leg).averages[:2])[0] for leg in pairwise(values.tolist())]
    )
    # A leg that hardly moves is a plateau, and no turn.
    turns_alike = (
        steps[0] * steps[1] > 0 or ((seen * steps > 0) | (np.abs(steps) < _CORNERS[0] * np.abs(steps).max())).all()
    )
    return bool(low * high > 0 and low * (seen[0] - along * seen.sum()) > 0 and turns_alike)


def _is_cliff(means: Means, profile: Profile, end: int, edge: int, span: float) -> bool:
    """Return whether curve and data both move further from `end` to `edge` than across the bulk, or turn back."""
    heights = profile.means
    change, trend = heights[edge] - heights[end], heights[end] - heights[len(heights) // 2]
    least = span if change * trend >= 0 else _CORNERS[0] * span
    if abs(change) <= least:
        return False
    observed = Observed(means, means.applies, *profile.values[[end, edge]])
    return observed.differs and np.diff(observed.averages[:2])[0] * np.sign(change) > least
