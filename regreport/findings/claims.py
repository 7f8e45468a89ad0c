"""A finding of page one, and their order."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from regreport.data.blanks import indicator_name
from regreport.findings.variation import Variation
from regreport.fitting.comparisons.overlap import Overlap
from regreport.fitting.comparisons.records import MeanComparison
from regreport.fitting.comparisons.sizes import Size, size_of
from regreport.fitting.model import FittedModel
from regreport.selection.steps.feature_subset import left_out

# That units differ is seldom the question, so what lies between them counts this much in the ranking.
WEIGHT_OF_UNITS = 0.5
# Of what all the findings explain.
_MINOR = 0.025


@dataclass(frozen=True, kw_only=True)
class Claim:
    """Of a feature, with its `size`; of a unit or the calendar, with its `variation`; or else of an identity."""

    feature: str
    size: Size | None = None
    variation: Variation | None = None
    # The share of the target's variance by which it is ranked.
    weight: float = 0.0
    # Reasons to read the size with care (bends, moved, collinear, scale, reverses, unlike its rows), or to omit it
    # (slight, unsized).
    caveats: list[str] = field(default_factory=list)
    # What is held fixed: all other features (adjusted), those outside its group (group), all but the unit
    # (between_units), or nothing (alone).
    basis: str = "adjusted"
    together_with: list[str] = field(default_factory=list)
    # Those of them that fall as it rises.
    opposed: list[str] = field(default_factory=list)
    # The rows' own means along the strongest of them.
    on_their_own: dict[str, MeanComparison] = field(default_factory=dict)

    @property
    def is_quotable(self) -> bool:
        return {"slight", "unsized"}.isdisjoint(self.caveats)


def claims_of(overlap: Overlap, groups: Mapping[str, Sequence[str]], basis: str | None = None) -> list[Claim]:
    """For each leading feature that has a size. Where two depend on each other, the later one's claim says how."""
    claims: list[Claim] = []
    # A steep curve in a column can take the share of its gaps.
    indicators = [indicator_name(name) for name in overlap.fit.study.selection.blanks]
    for name, followers in reversed(list(groups.items())):
        told = [each.feature for each in claims if each.size and each.size.partner == name]
        if size := size_of(overlap, name, followers, barred=told):
            caveats = {"reverses": size.reverses, "slight": size.is_slight, "unsized": not size.comparisons}
            caveats["unlike"] = size.is_unlike_rows and not size.partner
            claim = Claim(
                feature=name,
                size=size,
                weight=max(overlap.share_of(name, *followers), overlap.alone(name) if name in indicators else 0),
                caveats=[caveat for caveat, applies in caveats.items() if applies],
                basis="alone" if size.is_observed else basis or ("group" if followers else "adjusted"),
                together_with=list(followers),
                opposed=overlap.opposed(name, followers),
            )
            claims.insert(0, claim)
    return claims


def with_followers(claims: Iterable[Claim], model: FittedModel) -> list[Claim]:
    """A feature that was left out of the model moves with the one that stands for it."""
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
        return Claim(feature=variation.column, variation=variation, weight=variation.own_share)
    weight = WEIGHT_OF_UNITS * variation.own_share
    return Claim(feature=variation.column, variation=variation, weight=weight, basis="alone")


def named_in(claims: Iterable[Claim]) -> set[str]:
    return {name for claim in claims for name in (claim.feature, *claim.together_with)}


def ranked(claims: Iterable[Claim]) -> list[Claim]:
    return sorted(claims, key=lambda claim: ("unsized" in claim.caveats, "slight" in claim.caveats, -claim.weight))


def with_minor(claims: Sequence[Claim]) -> list[Claim]:
    """Past the first two, what explains little is told briefly. Its size owes the most to the model's form."""
    least = _MINOR * sum(max(claim.weight, 0) for claim in claims)
    return [
        replace(claim, caveats=[*claim.caveats, "minor"]) if position >= 2 and claim.weight < least else claim
        for position, claim in enumerate(claims)
    ]
