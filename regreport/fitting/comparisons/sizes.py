"""The size of a finding: the comparisons that tell it, overall or within another feature's values."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from regreport.fitting.comparisons.changes import Move, common_levels
from regreport.fitting.comparisons.effects import is_logged, is_straight, moderators, pile_of
from regreport.fitting.comparisons.legs import legs_of
from regreport.fitting.comparisons.mean_comparisons import (
    Curve,
    Subgroup,
    compared,
    curve_of,
    difference,
    is_sound,
    observed_comparison,
    profile_of,
)
from regreport.fitting.comparisons.means import OVERLAPPING, Means, Profile
from regreport.fitting.comparisons.moves import attempts, has_room_for, observed_move, overreaches
from regreport.fitting.comparisons.observed import Observed, spread_of
from regreport.fitting.comparisons.overlap import Overlap
from regreport.fitting.comparisons.records import MeanComparison, is_clear
from regreport.fitting.comparisons.size import Size, changes_for
from regreport.fitting.comparisons.subgroups import ALIKE, by_subgroups
from regreport.runtime.arrays import Vector

# A difference is slight below this many SDs of the target, unless the ratio of its means exceeds the second number.
_SLIGHT, _LARGE_RATIO = 0.1, 1.25
_MUCH_WIDER, _COMMON, _MOST_ROWS = 1.3, 0.03, 0.7
FEW_LEVELS = 7
# A curve goes one way if its ends differ by this share of its widest leg.
_ONE_WAY = 0.75
_MOST_PARTNERS = 3


def size_of(
    overlap: Overlap, name: str, followers: Sequence[str] = (), barred: Collection[str] = (), tells_levels: bool = True
) -> Size | None:
    """Return a feature's size, or None if no move has a standard error. Interactions with `barred` are not sized.

    With `tells_levels`, a category's levels are given in place of two subgroups that differ only in degree.
    """
    means = Means(overlap, overlap.direction(name, followers))
    if not means.applies.any() or not np.ptp(means.x[means.applies]):
        return None
    with np.errstate(all="ignore"):
        size = None
        for attempt, moves in enumerate(attempts(means)):  # noqa: B007
            means = _of_most_changed_class(means, moves[0])
            size, whole = _overall(means, moves)
            # A shorter move would tell only a part of a curve that turns.
            if (size.kind == "curve" and not whole) or (
                size.comparisons and not overreaches(means, size.move, size.difference)
            ):
                break
        if size is None or not size.changes:
            return None
        # With nothing held fixed, only lack of fit can set the model's means apart from the unadjusted ones.
        is_missed = size.is_unlike_rows and len(overlap.fit.study.features) == 1 and size.is_far_from_rows
        if (
            not has_room_for(means, size.move)
            or _has_absence(means, size)
            or _is_mapped_out(means)
            # A move that had to be shortened can miss all that the feature does.
            or (attempt > 0 and size.is_slight)
            or (is_missed and not means.allows_for_units)
        ):
            return _as_observed(means, size)
        partners = [other for other in moderators(overlap.fit, name) if other not in (*barred, *followers)]
        for partner in partners[:_MOST_PARTNERS]:
            by_partner = by_subgroups(means, size, whole, partner) if whole else None
            if by_partner and not (tells_levels and _hides_levels(by_partner)):
                return by_partner
        return size if any(map(is_clear, size.comparisons)) else _as_observed(means, size)


def _hides_levels(size: Size) -> bool:
    largest, least = map(difference, size.comparisons)
    return size.feature.is_category and size.feature.distinct > 2 and least / largest > ALIKE


def _overall(means: Means, moves: list[Move]) -> tuple[Size, Move | None]:
    """Return the size over all rows, and the move to repeat within subgroups (None if the curve turns)."""
    everyone = Subgroup(among=means.applies)
    profile = profile_of(means, moves, everyone)
    kind = _kind(means) if profile.correction_scores is None else "curve"
    if kind == "curve":
        moves = legs_of(means, profile, moves[0])
    found = {move: compared(means, profile, move, everyone) for move in moves}
    if means.has_levels:
        moves = [move for move in moves if move == moves[0] or is_clear(found[move])]
        # The surest contrast leads, unless that of another common level is much wider.
        is_common = np.mean(means.x[means.applies] == moves[-1][1]) >= _COMMON
        if is_common and abs(difference(found[moves[-1]])) > _MUCH_WIDER * abs(difference(found[moves[0]])):
            moves.reverse()
        found = {move: found[move] for move in moves}
    move = moves[0] if means.has_levels else max(moves, key=lambda move: abs(difference(found[move])))
    is_borne_out = all(
        is_sound(means, everyone, *each, is_leg=kind == "curve" and len(moves) > 1) for each in found.items()
    )
    # A leg that ran past the target's bounds was shifted, and no longer meets the next.
    joins = means.has_levels or all(found[a]["end_mean"] == found[b]["start_mean"] for a, b in pairwise(moves))
    is_borne_out = is_borne_out and joins
    first, last = moves[0], moves[0 if means.has_levels else -1]
    ends = found[first]["start_mean"] or 0, found[last]["end_mean"] or 0
    observed = Observed(means, means.applies, first[0], last[1])
    turns = len({difference(each) > 0 for each in found.values() if is_clear(each)}) > 1
    across = None
    if is_borne_out and len(moves) > 1 and not (means.has_levels or turns):
        across = compared(means, profile, (first[0], last[1]), everyone)
        # A curve that gives back much of its rise, however unsurely, does not go one way.
        is_one_way = is_clear(across) and difference(across) / difference(found[move]) > _ONE_WAY
        across = across if is_one_way and (across["start_mean"], across["end_mean"]) == ends else None
    size = Size(
        feature=means.feature,
        kind=kind,
        # Where the fit misses the rows, its own lesser legs can go the other way.
        changes=changes_for(means, kind, moves if profile.correction_scores is None else [move]),
        follows_rows=profile.correction_scores is not None,
        is_unlike_rows=observed.is_unlike(*ends)
        and (kind != "curve" or observed.stands_for(profile.values, profile.means)),
        confounder=observed.confounder(*ends),
        comparisons=list(found.values()) * is_borne_out,
        is_borne_out=is_borne_out,
        moves=moves,
        across=across,
        move=move,
        difference=difference(found[move]),
        of_class=means.of_class,
        is_slight=abs(difference(found[move])) < _SLIGHT * spread_of(means) and not _is_large_ratio(means, found[move]),
        pile=pile if (pile := pile_of(means.fit, means.feature.name)) in move else None,
        share=_share_of(means, profile, [value for move in moves for value in move]),
        reverses=_is_reversed(means, move, found[move]),
        curves={None: curve_of(means, profile, everyone.among)},
    )
    if means.has_levels:
        return size, move
    return size, None if turns else (moves[0][0], moves[-1][1])


def _is_mapped_out(means: Means) -> bool:
    """Return whether other features all but place a category's many levels, as coordinates do districts."""
    if not means.feature.is_category or means.feature.distinct <= FEW_LEVELS or means.allows_for_units:
        return False
    return means.overlap.keeps(means.direction.name, means.direction.followers) < OVERLAPPING


def _share_of(means: Means, profile: Profile, quoted: list[float]) -> float:
    x, order = means.x[means.applies], np.argsort(profile.values)
    if means.has_levels:
        heights = np.interp(x[np.isin(x, quoted)], profile.values[order], profile.means[order])
    else:
        # Where the move had to be short, the rows say nothing of the curve beyond it.
        is_short = np.mean((min(quoted) <= x) & (x <= max(quoted))) < _MOST_ROWS
        heights = np.interp(x.clip(min(quoted), max(quoted)) if is_short else x, profile.values, profile.means)
    return float(heights.var() * len(heights) / (means.observed.var() * len(means.x) or np.inf))


def _has_absence(means: Means, size: Size) -> bool:
    """Return whether a class never occurs in a compared level, where the fitted probability is only the prior."""
    is_of_probabilities = means.has_levels and means.fit.link.scale == "log_odds"
    return is_of_probabilities and any(
        {0, 1} & {round(each or 0, 9) for each in own["observed"]} for own in size.comparisons[:1]
    )


def _as_observed(means: Means, size: Size) -> Size:
    """Replace an unsupported size by the unadjusted means if they clearly go its way; else drop its comparisons."""
    own, legs = size.curves[None], size.moves if size.kind == "curve" and has_room_for(means, size.move) else []
    found = [observed_comparison(means, leg) for leg in legs if len(legs) > 1]
    if found and all(
        each and 0.5 < _along(own, leg) / difference(each) < 1 for each, leg in zip(found, legs, strict=True)
    ):
        return _with_observed(means, size, list(filter(None, found)), own.values)
    has_many = means.has_levels and len(common_levels(means.fit, means.feature.name)) > 2
    # Among many levels, the model's pair need not be the one that differs in the rows.
    move = size.move if means.has_levels and not has_many else observed_move(means)
    comparison = observed_comparison(means, move)
    if not comparison:
        return replace(size, comparisons=[])
    change = size.changes[0]["estimate"] if means.has_levels else _along(own, move)
    if not (has_many or means.fit.blocks > 1) and change * difference(comparison) <= 0:
        return replace(size, comparisons=[])
    return _with_observed(means, size, [comparison], np.array(move) if means.has_levels else own.values)


def _along(curve: Curve, move: Move) -> float:
    return float(np.diff(np.interp(move, curve.values, curve.means))[0])


def _with_observed(means: Means, size: Size, comparisons: list[MeanComparison], values: Vector) -> Size:
    return replace(
        size,
        comparisons=comparisons,
        across=None,
        is_observed=True,
        curves={None: Curve.of_rows(means, values, means.applies)},
        is_slight=False,
        reverses=False,
        is_unlike_rows=False,
    )


def _kind(means: Means) -> str:
    fit, name = means.fit, means.direction.name
    if means.has_levels:
        return "levels"
    return "slope" if is_straight(fit, name) else "doubling" if is_logged(fit, name) else "curve"


def _of_most_changed_class(means: Means, move: Move) -> Means:
    """Return the means of the class whose probability the move changes most, if there are several."""
    if means.fit.blocks == 1:
        return means
    return replace(means, of_class=int(np.abs(means.class_changes(move)).argmax()))


def _is_large_ratio(means: Means, comparison: MeanComparison) -> bool:
    """Return whether the means' ratio is large. A rare event or skewed amount can double, yet move few SDs."""
    low, high = sorted([comparison["start_mean"] or 0, comparison["end_mean"] or 0])
    return means.observed.min() >= 0 and high > _LARGE_RATIO * low


def _is_reversed(means: Means, move: Move, comparison: MeanComparison) -> bool:
    first, second = (each or 0 for each in comparison["observed"])
    is_opposed = is_clear(comparison) and (second - first) * difference(comparison) < 0
    observed = Observed(means, means.applies, *move)
    if not (is_opposed and observed.differs and observed.is_local):
        return False
    # The rows at two values can be of a kind of their own, so those between must go the other way too.
    between = means.applies & (min(move) <= means.x) & (means.x <= max(move))
    return means.has_levels or bool(np.cov(means.x[between], means.observed[between])[0, 1] * (second - first) > 0)
