"""The stretches of a curve that page one quotes."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from regreport.results.records.verdict import MeanComparison
from regreport.results.views import is_clear
from regreport.verdict.changes import Move
from regreport.verdict.comparisons import Subgroup, compared, difference
from regreport.verdict.means import Means, Profile
from regreport.verdict.moves import HALF_AS_FAR
from regreport.verdict.observed import Observed, near

# A smooth curve overshoots a step or a plateau, so a leg under this share of the longest is no turn.
_SHORTEST_LEG = 0.2
# A curve's knee is quoted where one side of it is this many times as steep as the other.
_BEND = 2.0


def legs_of(means: Means, profile: Profile, bulk: Move) -> list[Move]:
    """Every arm of a curve that turns; both sides of the knee of one that bends; else one move."""
    values, everyone = profile.values, Subgroup(among=means.applies)
    low, high = np.searchsorted(values, bulk).tolist()

    def legs_at(places: Sequence[int]) -> tuple[list[Move], list[MeanComparison]]:
        moves = list(pairwise(values[list(places)].tolist()))
        return moves, [compared(means, profile, move, everyone) for move in moves]

    extremes = sorted({int(profile.means.argmin()), int(profile.means.argmax())} - {0, len(values) - 1})
    for turns in [extremes] * (len(extremes) > 1) + [[each] for each in extremes]:
        for first, last in (
            (low, high),
            (min(low, turns[0]) * (turns[0] > low + 2), high if turns[-1] < high - 2 else len(values) - 1),
        ):
            if first < turns[0] and turns[-1] < last:
                moves, legs = legs_at([first, *turns, last])
                sizes = [abs(difference(leg)) for leg in legs]
                is_turn = all(map(is_clear, legs)) and min(sizes) > _SHORTEST_LEG * max(sizes)
                if is_turn and all(_shows_in_residuals(means, profile, move) for move in moves):
                    return moves

    if not is_clear(legs_at([low, high])[1][0]) and means.overlap.room(means.direction) > HALF_AS_FAR:
        # The feature as a whole matters, so the difference lies between other values than these.
        ends = sorted([int(profile.means.argmin()), int(profile.means.argmax())])
        return legs_at(ends)[0] if ends[0] < ends[1] else [bulk]
    # A cliff can lie beyond the bulk of the rows.
    span = np.ptp(profile.means[low : high + 1])
    low, high = (
        edge if _is_cliff(means, profile, end, edge, span) else end for end, edge in ((low, 0), (high, len(values) - 1))
    )
    bulk = values[low], values[high]
    chord = np.interp(values, bulk, profile.means[[low, high]])
    middle = low + int(np.abs(profile.means - chord)[low : high + 1].argmax())
    if low < middle < high:
        moves, legs = legs_at([low, middle, high])
        gentle, steep = sorted(
            (difference(leg) / (end - start) for leg, (start, end) in zip(legs, moves, strict=True)), key=abs
        )
        if abs(steep) > _BEND * abs(gentle) and (gentle * steep > 0 or not all(map(is_clear, legs))):
            return moves
    return [bulk]


def _is_cliff(means: Means, profile: Profile, end: int, edge: int, span: float) -> bool:
    """Whether both the curve and the rows move further from one to the other than across the whole bulk."""
    change = profile.means[edge] - profile.means[end]
    if abs(change) <= span:
        return False
    observed = Observed(means, means.applies, *profile.values[[end, edge]])
    return observed.differs and np.diff(observed.averages[:2])[0] * np.sign(change) > span


def _shows_in_residuals(means: Means, profile: Profile, move: Move) -> bool:
    """Whether a leg of the fitted curve keeps half its size once the rows' misses near its ends are added."""
    if profile.misses is not None or (misfit := means.fit.linear_misfit()) is None:
        return True
    misfit = misfit[means.overlap.rows.index]
    step = np.diff(means.link.forward(np.interp(move, profile.values, profile.means)))[0]
    start, end = (misfit[near(means.x, value, means.applies)].mean() for value in move)
    return bool((step + end - start) / step > 0.5)
