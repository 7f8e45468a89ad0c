"""The order of the claims."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from regreport.findings.claims import WEIGHT_OF_UNITS, Claim
from regreport.findings.variation import MANY_LEVELS
from regreport.fitting.comparisons.mean_comparisons import difference
from regreport.fitting.comparisons.overlap import RELATED
from regreport.fitting.comparisons.screen import Screen
from regreport.fitting.comparisons.unadjusted import strong_features

# A claim is minor below this share of what all the claims explain.
_MINOR = 0.025
# What a feature explains alone raises its weight by at most this factor, or a small adjusted size could lead.
_MOST_RAISED = 2.5
_WEIGHT_ALONE = 0.25


def reweighted(claims: Iterable[Claim], screen: Screen) -> list[Claim]:
    """Weigh in what each feature explains alone, since the fit's shares depend on its form and on what else it holds.

    A second look, or a finding about many levels, says less about why rows differ, and so counts as a unit does.
    """

    def weight_of(claim: Claim) -> float:
        # That unnamed individuals differ is no news.
        if claim.variation and claim.variation.comparisons and not claim.variation.calendar:
            return _blended(claim.weight, WEIGHT_OF_UNITS * claim.variation.share)
        if not claim.size or claim.basis == "between_units" or claim.feature not in screen.alone:
            return claim.weight
        # What a feature explains the other way round is no support for this finding.
        alone = 0 if "reverses" in claim.caveats else screen.alone[claim.feature].share
        has_many = claim.size.feature.is_category and claim.size.feature.distinct > MANY_LEVELS
        weight = _blended(claim.weight, alone)
        if "reverses" in claim.caveats and claim.size.feature.distinct == 2:
            # Pratt's share is negative for a treatment that was given to the worst cases.
            weight = max(weight, claim.size.share)
        elif claim.size.is_observed:
            # The rows' own difference stands in for one that may be far smaller with the rest held fixed.
            weight = (min(weight, alone) + min(weight, alone, claim.size.share)) / 2
        elif not claim.size.partner:
            # A reader expects the larger of the printed sizes to come first.
            weight = (weight + claim.size.share) / 2
        # A fit knows little of a feature's share where it misses the rows, or where the classes have no order.
        if claim.size.follows_rows or screen.study.response.equations > 1:
            weight = (
                max((alone + claim.size.share) / 2, weight * claim.size.follows_rows)
                if not claim.size.is_observed
                else alone
            )
        # A dip or a peak rests on fewer rows than a slope does, and more on what else is held fixed.
        turns = claim.size.kind == "curve" and len({difference(each) > 0 for each in claim.size.comparisons}) > 1
        is_second_look = claim.basis == "alone" and not claim.size.is_observed
        return weight * (WEIGHT_OF_UNITS if has_many or is_second_look or (turns and not claim.size.across) else 1)

    return [replace(claim, weight=round(weight_of(claim), 9)) for claim in claims]


def with_own_evidence(tentative: Claim, screen: Screen) -> Claim:
    """Mark a weaker sign that is beyond doubt on its own, so that it is not put down to chance."""
    if tentative.feature not in strong_features(screen) or "reverses" in tentative.caveats:
        return tentative
    weight = max(tentative.weight, _WEIGHT_ALONE * screen.alone[tentative.feature].share)
    return replace(tentative, caveats=[*tentative.caveats, "clear_alone"], weight=weight)


def _blended(weight: float, alone: float) -> float:
    return max(weight, min((weight + alone) / 2, _MOST_RAISED * weight))


def without_repeats(claims: Sequence[Claim], screen: Screen) -> list[Claim]:
    """Merge unadjusted claims about features that go together, since they tell one thing twice."""
    kept: list[Claim] = []
    for claim in claims:
        for position, earlier in enumerate(kept):
            if merged := _merged(earlier, claim, screen):
                kept[position] = merged
                break
        else:
            kept.append(claim)
    return kept


def _merged(earlier: Claim, claim: Claim, screen: Screen) -> Claim | None:
    if not all(each.basis == "alone" and each.size and each.feature in screen.alone for each in (earlier, claim)):
        return None
    correlation = screen.correlation(earlier.feature, claim.feature)
    if not abs(correlation) >= RELATED:
        return None
    followers = [claim.feature, *claim.together_with]
    opposed = [name for name in followers if (name in claim.opposed) != (correlation < 0)]
    return replace(
        earlier,
        together_with=list(dict.fromkeys([*earlier.together_with, *followers])),
        opposed=list(dict.fromkeys([*earlier.opposed, *opposed])),
    )


def ranked(claims: Iterable[Claim]) -> list[Claim]:
    return sorted(claims, key=lambda claim: ("unsized" in claim.caveats, "slight" in claim.caveats, -claim.weight))


def with_minor(claims: Sequence[Claim]) -> list[Claim]:
    """Mark as minor the claims past the first two that explain little. Their sizes depend most on the model's form."""
    least = _MINOR * sum(max(claim.weight, 0) for claim in claims)
    return [
        replace(claim, caveats=[*claim.caveats, "minor"]) if position >= 2 and claim.weight < least else claim
        for position, claim in enumerate(claims)
    ]


def with_treatment_early(claims: list[Claim], planned: list[str]) -> list[Claim]:
    """Put a trial's treatment second at the latest, as it is the question however little it explains."""
    return claims[:1] + sorted(claims[1:], key=lambda claim: not (claim.feature in planned and claim.is_quotable))


def runners_up(claims: Sequence[Claim], shares_alone: Mapping[str, float], planned: Sequence[str]) -> list[str]:
    """Order the claims together with the features that are only strong alone, which count for less."""
    weights = {name: _WEIGHT_ALONE * share for name, share in shares_alone.items()}
    weights |= {claim.feature: claim.weight for claim in claims if claim.is_quotable}
    # A finding's further followers tell much the same again.
    repeats = {name for claim in claims for name in sorted(claim.on_their_own, key=lambda name: -weights[name])[1:]}
    repeats -= {name for claim in claims for name in claim.held_apart}
    return sorted(weights, key=lambda name: (name not in planned, name in repeats, -round(weights[name], 9)))
