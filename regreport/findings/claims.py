"""The claims of page one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from regreport.checks.finding import FAIL_P
from regreport.data.blanks import indicator_name
from regreport.findings.variation import Variation
from regreport.fitting.comparisons.levels import with_other_levels
from regreport.fitting.comparisons.means import Means
from regreport.fitting.comparisons.overlap import Overlap
from regreport.fitting.comparisons.records import MeanComparison
from regreport.fitting.comparisons.significance import p_values
from regreport.fitting.comparisons.size import Size
from regreport.fitting.comparisons.sizes import size_of
from regreport.fitting.model import FittedModel
from regreport.selection.steps.feature_subset import left_out

# That units differ is seldom the question, so variance between them gets this weight in the ranking.
WEIGHT_OF_UNITS = 0.5
_FEW, _MOST_APART = 6, 1


@dataclass(frozen=True, kw_only=True)
class Claim:
    """A finding about a feature (with `size`), a unit or the calendar (with `variation`), or else an identity."""

    feature: str
    size: Size | None = None
    variation: Variation | None = None
    # Claims are ranked by this share of the target's variance.
    weight: float = 0.0
    # These are reasons to read the size with care (bends, moved, collinear, scale, reverses, unlike) or to omit it
    # (slight, unsized).
    caveats: list[str] = field(default_factory=list)
    # The basis is what is held fixed: all other features (adjusted), those outside the group (group), all but the unit
    # (between_units), or nothing (alone).
    basis: str = "adjusted"
    together_with: list[str] = field(default_factory=list)
    # These members of `together_with` fall as the feature rises.
    opposed: list[str] = field(default_factory=list)
    # The strongest members of `together_with` each get a comparison of unadjusted means.
    on_their_own: dict[str, MeanComparison] = field(default_factory=dict)
    # Those that clearly matter beside the feature get one of adjusted means instead.
    held_apart: dict[str, MeanComparison] = field(default_factory=dict)

    @property
    def is_quotable(self) -> bool:
        return {"slight", "unsized"}.isdisjoint(self.caveats)


def claims_of(overlap: Overlap, groups: Mapping[str, Sequence[str]], basis: str | None = None) -> list[Claim]:
    """Return a claim for each leading feature that has a size. If two interact, the later one's claim says how."""
    claims, features = list[Claim](), overlap.fit.study.features
    # A steep curve in a column can take the share that belongs to its missing-value indicator.
    indicators = [indicator_name(name) for name in overlap.fit.study.selection.blanks]
    for name, followers in reversed(list(groups.items())):
        told = [each.feature for each in claims if each.size and each.size.partner == name]
        if (own := features[name]).is_category and own.distinct > 2:
            # A slope within each level reads better than two of the levels within thirds of a number.
            told += [other for other in groups if not features[other].is_category and features[other].distinct > _FEW]
        if size := size_of(overlap, name, followers, barred=told):
            size = with_other_levels(Means(overlap, overlap.direction(name, followers), size.of_class), size)
            caveats = {"reverses": size.reverses, "slight": size.is_slight, "unsized": not size.comparisons}
            caveats["unlike"] = size.is_unlike_rows and not size.partner
            claim = Claim(
                feature=name,
                size=size,
                weight=max(
                    overlap.share_of(name, *followers),
                    overlap.alone(name) if name in indicators else 0,
                ),
                caveats=[caveat for caveat, applies in caveats.items() if applies],
                basis="alone" if size.is_observed else basis or ("group" if followers else "adjusted"),
                together_with=list(followers),
                opposed=overlap.opposed(name, followers),
            )
            claims.insert(0, claim)
    return claims


def held_apart(overlap: Overlap, claim: Claim) -> dict[str, MeanComparison]:
    """Return the sizes of the followers that surely matter with the claim's own feature held fixed."""
    p_by_feature = p_values(overlap.fit)
    names = [name for name in claim.together_with if p_by_feature.get(name, 1) * len(p_by_feature) < FAIL_P]
    sizes = [size_of(overlap, name, barred=overlap.fit.strength) for name in names[:_MOST_APART]]
    return {
        size.feature.name: size.comparisons[0]
        for size in sizes
        if size and len(size.comparisons) == 1 and not (size.is_observed or size.is_slight)
    }


def with_followers(claims: Iterable[Claim], model: FittedModel) -> list[Claim]:
    """Add each feature that was left out of the model to the claim of the feature that stands for it."""
    leaders, opposed = left_out(model).get("leaders", {}), left_out(model).get("opposed", [])

    def joined(claim: Claim) -> Claim:
        own = [name for name, leader in leaders.items() if leader in named_in([claim])]
        falling = [name for name in own if (name in opposed) != (leaders[name] in claim.opposed)]
        basis = "group" if own and claim.basis == "adjusted" else claim.basis
        return replace(
            claim, together_with=[*claim.together_with, *own], opposed=[*claim.opposed, *falling], basis=basis
        )

    return list(map(joined, claims))


def claim_of_variation(variation: Variation) -> Claim:
    if variation.calendar:
        basis = "adjusted" if variation.is_adjusted else "alone"
        return Claim(feature=variation.column, variation=variation, weight=variation.own_share, basis=basis)
    weight = WEIGHT_OF_UNITS * variation.own_share
    return Claim(feature=variation.column, variation=variation, weight=weight, basis="alone")


def named_in(claims: Iterable[Claim]) -> set[str]:
    return {name for claim in claims for name in (claim.feature, *claim.together_with)}
