"""A size that depends on another feature, told within two of its values."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

import numpy as np

from regreport.data.terms import Feature
from regreport.fitting.comparisons.changes import Move, common_levels, shown
from regreport.fitting.comparisons.mean_comparisons import (
    Curve,
    Subgroup,
    compared,
    curve_of,
    difference,
    is_sound,
    of_rows,
    profile_of,
)
from regreport.fitting.comparisons.means import Means
from regreport.fitting.comparisons.moves import marks
from regreport.fitting.comparisons.observed import Observed
from regreport.fitting.comparisons.records import MeanComparison, is_clear
from regreport.fitting.comparisons.size import Size, changes_for

# A size depends on another feature if it differs by this share of the larger of its two values.
_DEPENDENCE = 0.4
_SMALLEST_SUBGROUP = 0.05
# A subgroup is like the first if their sizes differ by under this share of the gap between the first and the last.
ALIKE = 0.33
_MOST_SUBGROUPS, _FEWEST_IN_SUBGROUP = 6, 3


def _over_all_rows(size: Size) -> MeanComparison | None:
    found = size.across or next(iter(size.comparisons), None)
    return (
        found if found and is_clear(found) and (size.across or size.kind != "curve" or len(size.moves) == 1) else None
    )


def _has_few_values(feature: Feature) -> bool:
    return feature.is_category or feature.distinct <= _MOST_SUBGROUPS


def _subgroups(means: Means, partner: str) -> Iterator[Subgroup]:
    """Yield subgroups for the partner's commonest values, or for its thirds."""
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
        upper = (x >= high) if high > low else (x > low)
        for place, third in enumerate((among & (x <= low), among & upper, among & (x > low) & ~upper)):
            if third.any():
                given = marks(x[third], [0.5])[0] if np.ptp(x[third]) else x[third][0]
                yield Subgroup(among=third, given=given, is_middle=place == 2)


def by_subgroups(means: Means, size: Size, move: Move, partner: str) -> Size | None:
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
            if sum(not each.is_middle for each in spanning) > 1:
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

    gaps = {
        pair: least_difference(pair) for pair in combinations([each for each in subgroups if not each.is_middle], 2)
    }
    if max(gaps.values(), default=0) <= 0:
        return None
    pair = sorted(max(gaps, key=gaps.__getitem__), key=lambda each: -abs(difference(found[each])))
    if not is_sound(means, pair[0], move, found[pair[0]]):
        return None
    curves = {each.given: curve_of(means, profiles[each], each.among) for each in pair}
    if not is_sound(means, pair[1], move, found[pair[1]]):
        # A straight product overshoots where the difference dies away, so the rows there speak for themselves.
        seen = of_rows(Observed(means, pair[1].among, *move))
        if not seen or abs(difference(seen)) > ALIKE * abs(difference(found[pair[0]])):
            return None
        found[pair[1]], lesser = seen, pair[1].given
        curves[lesser] = Curve.of_rows(means, curves[lesser].values, pair[1].among)
    for each in pair:
        if not _has_few_values(means.fit.study.features[partner]):
            found[each]["is_third"] = True
    largest, least = (difference(found[each]) for each in pair)
    others = [each for each in subgroups if each not in pair]
    if alike := [each for each in others if abs(difference(found[each]) - largest) < ALIKE * abs(largest - least)]:
        found[pair[0]]["alike"] = [shown(means.fit.study.features[partner], float(each.given or 0)) for each in alike]
    feature, givens = means.fit.study.features[partner], [float(each.given or 0) for each in pair]
    slopes = [change for given in givens for change in changes_for(means, size.kind, [move], {partner: given})]
    is_interaction = size.kind == "slope" and len(slopes) == 2
    return replace(
        size,
        kind="interaction" if is_interaction else size.kind,
        changes=slopes if is_interaction else size.changes,
        comparisons=[{**found[each], "given": shown(feature, given)} for each, given in zip(pair, givens, strict=True)],
        across=_over_all_rows(size) if largest * least >= 0 or not is_clear(found[pair[1]]) else None,
        partner=partner,
        is_borne_out=True,
        is_slight=False,
        reverses=False,
        curves=curves,
    )
