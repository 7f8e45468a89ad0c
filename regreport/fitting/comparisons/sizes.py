"""The size of a finding: the comparisons that tell it, overall or within another feature's values."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, pairwise

import numpy as np

from regreport.data.terms import Feature
from regreport.fitting.comparisons.changes import Move, changes_of, common_levels, shown
from regreport.fitting.comparisons.effects import is_logged, is_straight, moderators, natural_step, proportional_step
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
from regreport.fitting.comparisons.moves import attempts, has_room_for, marks, observed_move, overreaches
from regreport.fitting.comparisons.observed import Observed, spread_of
from regreport.fitting.comparisons.overlap import Overlap
from regreport.fitting.comparisons.records import Change, LevelMean, MeanComparison, is_clear
from regreport.runtime.arrays import Vector

# An adjusted difference is a sliver below this share of the unadjusted one.
_SLIVER = 0.25
# A difference is slight below this many SDs of the target, unless the ratio of its means exceeds the second number.
_SLIGHT, _LARGE_RATIO = 0.1, 1.25
# A size depends on another feature if it differs by this share of the larger of its two values.
_DEPENDENCE = 0.4
_SMALLEST_SUBGROUP = 0.05
_MUCH_WIDER, _MOST_ROWS = 1.3, 0.7
FEW_LEVELS = 7
# A subgroup is like the first if their sizes differ by under this share of the gap between the first and the last.
_ALIKE = 0.33
# A curve goes one way if its ends differ by this share of its widest leg.
_ONE_WAY = 0.75
_MOST_PARTNERS, _MOST_SUBGROUPS, _FEWEST_IN_SUBGROUP = 3, 6, 3


@dataclass(frozen=True, kw_only=True, eq=False)
class Size:
    feature: Feature
    # The kind is slope, doubling, levels, curve or interaction.
    kind: str
    changes: list[Change]
    # The list is empty where the rows support no comparison.
    comparisons: list[MeanComparison]
    moves: list[Move]
    # A curve of several legs that does not turn is also compared from end to end.
    across: MeanComparison | None = None
    # One move sums up the size, with its change in the mean and the class that this is about.
    move: Move
    difference: float
    of_class: int
    partner: str | None = None
    # The model's own size, clear or not, is near what simpler estimates say.
    is_borne_out: bool = False
    # The comparison is of unadjusted means, and not the model's.
    is_observed: bool = False
    # The size is small beside the target's spread, however certain.
    is_slight: bool = False
    # The unadjusted means clearly go the other way.
    reverses: bool = False
    # The means were corrected for a clear lack of fit.
    follows_rows: bool = False
    # The unadjusted means clearly differ from the adjusted ones, mainly because of `confounder` if that is set.
    is_unlike_rows: bool = False
    confounder: str | None = None
    other_levels: list[LevelMean] = field(default_factory=list)
    # The adjusted means vary by this share of the target's variance.
    share: float = 0.0
    # The chart draws these curves, keyed by the partner's value.
    curves: dict[float | None, Curve] = field(default_factory=dict)

    @property
    def is_sliver(self) -> bool:
        """Return whether adjusting leaves only a small part of the unadjusted difference."""
        if not self.comparisons or self.partner or (self.kind == "curve" and len(self.comparisons) > 1):
            return False
        first, second = (each or 0 for each in self.comparisons[0]["observed"])
        return 0 < difference(self.comparisons[0]) / (second - first or np.inf) < _SLIVER

    @property
    def is_far_from_rows(self) -> bool:
        """Return whether a mean is further from the unadjusted one than half of its comparison's difference."""
        return any(
            abs((mean or 0) - (seen or 0)) > abs(difference(each)) / 2
            for each in self.comparisons
            for mean, seen in zip((each["start_mean"], each["end_mean"]), each["observed"], strict=True)
        )

    def opposes(self, other: "Size") -> bool:
        """Return whether the same feature goes the other way in another fit."""
        if sorted(self.move) != sorted(other.move) and "levels" in (self.kind, other.kind):
            return False
        slopes = [each.difference * (each.move[1] - each.move[0]) for each in (self, other)]
        return slopes[0] * slopes[1] < 0 and "curve" not in (self.kind, other.kind)


def size_of(overlap: Overlap, name: str, followers: Sequence[str] = (), barred: Collection[str] = ()) -> Size | None:
    """Return a feature's size, or None if no move has a standard error. Interactions with `barred` are not sized."""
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
            if whole and (by_partner := _by_partner(means, size, whole, partner)):
                return by_partner
        return size if any(map(is_clear, size.comparisons)) else _as_observed(means, size)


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
        # The surest contrast leads, unless another is much wider.
        if abs(difference(found[moves[-1]])) > _MUCH_WIDER * abs(difference(found[moves[0]])):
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
        changes=_changes(means, kind, moves if profile.correction_scores is None else [move]),
        follows_rows=profile.correction_scores is not None,
        is_unlike_rows=observed.is_unlike(*ends),
        confounder=observed.confounder(*ends),
        comparisons=list(found.values()) * is_borne_out,
        is_borne_out=is_borne_out,
        moves=moves,
        across=across,
        move=move,
        difference=difference(found[move]),
        of_class=means.of_class,
        is_slight=abs(difference(found[move])) < _SLIGHT * spread_of(means) and not _is_large_ratio(means, found[move]),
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
        share=0.0,
        curves={None: Curve.of_rows(means, values)},
        is_slight=False,
        reverses=False,
        is_unlike_rows=False,
    )


def _kind(means: Means) -> str:
    fit, name = means.fit, means.direction.name
    if means.has_levels:
        return "levels"
    return "slope" if is_straight(fit, name) else "doubling" if is_logged(fit, name) else "curve"


def _changes(means: Means, kind: str, moves: list[Move], given: dict[str, float] | None = None) -> list[Change]:
    """Return the changes on the model's scale: one round step for a line, one doubling for a log, else the moves."""
    fit, feature = means.fit, means.feature
    middle = float(np.quantile(means.x[means.applies], 0.5, method="nearest"))
    if kind in ("slope", "doubling"):
        moves = [(middle, middle + natural_step(feature) if kind == "slope" else proportional_step(feature) * middle)]
    changes = list(changes_of(fit, means.direction, moves, given).values())
    return [each | {"start": 0.0, "end": natural_step(feature)} for each in changes] if kind == "slope" else changes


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


def _has_few_values(feature: Feature) -> bool:
    return feature.is_category or feature.distinct <= _MOST_SUBGROUPS


def _subgroups(means: Means, partner: str) -> Iterator[Subgroup]:
    """Yield subgroups for the partner's commonest values, or for its lowest and highest thirds."""
    fit = means.fit
    other = Means(means.overlap, means.overlap.direction(partner))
    feature, x, among = fit.study.features[partner], other.x, means.applies & other.applies
    if _has_few_values(feature):
        values = common_levels(fit, partner) if feature.is_category else np.unique(x[among]).tolist()
        values = [value for value in values if np.mean(x[among] == value) >= _SMALLEST_SUBGROUP]
        for value in sorted(values, key=lambda value: -np.count_nonzero(x == value))[:_MOST_SUBGROUPS]:
            yield Subgroup(among=among & (x == value), given=value)
    elif among.any() and np.ptp(x[among]):
        low, high = np.quantile(x[among], [1 / 3, 2 / 3], method="nearest")
        for third in (among & (x <= low), among & ((x >= high) if high > low else (x > low))):
            if third.any():
                yield Subgroup(among=third, given=marks(x[third], [0.5])[0] if np.ptp(x[third]) else x[third][0])


def _by_partner(means: Means, size: Size, move: Move, partner: str) -> Size | None:
    """Size the move in the two subgroups where it differs most, or return None unless that is clear and material."""
    subgroups, x = list(_subgroups(means, partner)), means.x
    if means.has_levels:
        subgroups = [
            each for each in subgroups if min((x[each.among] == end).sum() for end in move) >= _FEWEST_IN_SUBGROUP
        ]
    else:
        subgroups = [each for each in subgroups if each.among.sum() >= _FEWEST_IN_SUBGROUP]
        for move in (move, tuple(marks(x[means.applies], [0.25, 0.75]))):  # noqa: B020
            spanning = [each for each in subgroups if x[each.among].min() <= move[0] < move[1] <= x[each.among].max()]
            if len(spanning) > 1:
                break
        subgroups = spanning
    profiles = {each: profile_of(means, [move], each) for each in subgroups}
    found = {each: compared(means, profile, move, each) for each, profile in profiles.items()}

    ends = {each: [profile.values.tolist().index(end) for end in move] for each, profile in profiles.items()}

    def least_difference(pair: tuple[Subgroup, Subgroup]) -> float:
        """Return the least difference of two sizes. A link alone creates one, so it must show on that scale too."""
        sizes = np.array([difference(found[each]) for each in pair])
        on_link = np.array([np.diff(means.link.forward(profiles[each].means[ends[each]]))[0] for each in pair])
        if not all(np.ptp(each) > _DEPENDENCE * np.abs(each).max() for each in (sizes, on_link)):
            return 0.0
        first, second = (np.diff(profiles[each].gradients[ends[each]], axis=0) for each in pair)
        contrast = means.contrasts(second - first, np.diff(sizes))
        return float(np.nan_to_num(max(contrast.low[0], -contrast.high[0])))

    gaps = {pair: least_difference(pair) for pair in combinations(subgroups, 2)}
    if max(gaps.values(), default=0) <= 0:
        return None
    pair = sorted(max(gaps, key=gaps.__getitem__), key=lambda each: -abs(difference(found[each])))
    if not all(is_sound(means, each, move, found[each]) for each in pair):
        return None
    for each in pair:
        if not _has_few_values(means.fit.study.features[partner]):
            found[each]["is_third"] = True
    largest, least = (difference(found[each]) for each in pair)
    # Two levels in two subgroups would hide the other levels, which is worth it only if the difference all but goes.
    if means.feature.is_category and means.feature.distinct > 2 and least / largest > _ALIKE:
        return None
    others = [each for each in subgroups if each not in pair]
    if alike := [each for each in others if abs(difference(found[each]) - largest) < _ALIKE * abs(largest - least)]:
        found[pair[0]]["alike"] = [shown(means.fit.study.features[partner], float(each.given or 0)) for each in alike]
    feature, givens = means.fit.study.features[partner], [float(each.given or 0) for each in pair]
    slopes = [change for given in givens for change in _changes(means, size.kind, [move], {partner: given})]
    is_interaction = size.kind == "slope" and len(slopes) == 2
    return replace(
        size,
        kind="interaction" if is_interaction else size.kind,
        changes=slopes if is_interaction else size.changes,
        comparisons=[{**found[each], "given": shown(feature, given)} for each, given in zip(pair, givens, strict=True)],
        across=None,
        partner=partner,
        is_borne_out=True,
        is_slight=False,
        reverses=False,
        curves={each.given: curve_of(means, profiles[each], each.among) for each in pair},
    )
