"""The associations that page one may state, once the failed checks have had their say."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from regreport.checks.collinearity import VIF_LIMITS
from regreport.checks.finding import Status
from regreport.data.vocabulary import BLOCK
from regreport.results.records.verdict import Assumption
from regreport.runtime.progress import announce
from regreport.verdict.assumptions import assumptions_of, close_companions
from regreport.verdict.comparisons import Size, is_clear, size_of
from regreport.verdict.confounding import confounded_features, inestimable
from regreport.verdict.examined import Examined, Revision
from regreport.verdict.indirect import Indirect, between_units, unadjusted, without_fixed_effects
from regreport.verdict.overlap import Overlap
from regreport.verdict.remedies import remedies_for
from regreport.verdict.rewriting import without
from regreport.verdict.search import Choice, is_spelled_out
from regreport.verdict.sensitivity import Cell, Followed, Sensitivity
from regreport.verdict.significance import members, supported_groups
from regreport.verdict.trials import Trial, trial_of
from regreport.verdict.variation import Variation, variations

# Takes an alternative's position among them all, and its model.
Follower = Callable[[int, Examined], None]

MOST_CLAIMS = 12
MOST_COMPARED = 5
_MOST_EXPLAINED_AWAY, _MOST_BOTH_WAYS = 3, 2
# Of the target's variance: a finding that close companions hide is told if it explains this much without them.
_WORTH_TELLING = 0.03
# That units differ is seldom the question, so their share counts this much in the ranking.
_WEIGHT_OF_UNITS = 0.5
# In a model that the user spelled out, these faults stand, and a claim must outlast their remedies.
_MUST_OUTLAST = ("duplicates", "group", "leak")


@dataclass(frozen=True, kw_only=True)
class Claim:
    """Of a feature, with its `size`; of a unit or the calendar, with its `variation`; or else of an identity."""

    feature: str
    size: Size | None = None
    variation: Variation | None = None
    # Of the target's variance, as it counts in the ranking.
    weight: float = 0.0
    # Reasons to read the size with care (bends, moved, collinear, scale, reverses), or not to quote it (slight, unsized).
    caveats: list[str] = field(default_factory=list)
    # What is held fixed: all other features (adjusted), those outside its group (group), all but the unit
    # (between_units), or nothing (alone).
    basis: str = "adjusted"
    together_with: list[str] = field(default_factory=list)
    # Those of them that fall as it rises.
    opposed: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True, eq=False)
class Verdict:
    claims: list[Claim] = field(default_factory=list)
    # Supported, but past the number that page one names.
    unnamed: int = 0
    # Features that look associated in a coefficient table, with the reason why page one does not say so.
    withheld: dict[str, str] = field(default_factory=dict)
    # Features that would be supported without the influential rows.
    masked: list[str] = field(default_factory=list)
    # Features that go closely with the target, but not once the others are held fixed.
    explained_away: list[str] = field(default_factory=list)
    # What close companions of the target reverse or hide, from the model without them.
    without_companions: list[Claim] = field(default_factory=list)
    # What the target exactly equals.
    identity: str | None = None
    assumptions: list[Assumption] = field(default_factory=list)
    # The other reasonable models: without a decision that was taken, or with a remedy that was not.
    alternatives: list[Revision] = field(default_factory=list)
    trials: list[Trial] = field(default_factory=list)
    # For the main associations: the reported model's cell, then each trial's.
    cells: dict[str, list[Cell]] = field(default_factory=dict)
    # Set where associations had to survive first differences.
    in_differences: list[str] | None = None


def reach_verdict(plain: Examined, choice: Choice, follow: Follower) -> Verdict:
    """`follow` is shown each other model while its rows are at hand."""
    model, fit = choice.model, choice.model.stated
    remedies = [remedy for remedy in remedies_for(model) if remedy.spares_question(model.spec)]
    verdict, companions = Verdict(alternatives=[*_undoings(plain, choice), *remedies]), []
    if fit and not fit.exact and model.finding("censoring").failed:
        verdict = Verdict(withheld=dict.fromkeys(members(supported_groups(Overlap(fit))), "censored"))
    elif fit and not fit.exact:
        announce("console.searching")
        overlap = Overlap(fit)
        verdict = _with_claims(plain, choice, overlap, verdict.alternatives, follow)
        if not is_spelled_out(plain) and not plain.spec.features and (companions := close_companions(overlap)):
            verdict = _both_ways(verdict, model, companions)
    return _with_identity(replace(verdict, assumptions=assumptions_of(model, choice.decisions, companions)), choice)


def _with_claims(
    plain: Examined, choice: Choice, overlap: Overlap, alternatives: list[Revision], follow: Follower
) -> Verdict:
    model, fit = choice.model, overlap.fit
    groups = supported_groups(overlap)
    asked_about = {name: [] for name in model.spec.effect if name in fit.strength} | groups
    in_differences, confounded = confounded_features(model, asked_about)
    claims = _sized(overlap, groups, [name for name in groups if name not in confounded][:MOST_CLAIMS])
    confounded |= dict.fromkeys(
        inestimable(fit, {each.feature: each.size.move for each in claims if each.size}, groups), "aliased"
    )
    claims = [claim for claim in claims if claim.feature not in confounded]

    withheld, of_plain = _only_in_plain(plain, choice, members(groups))
    followed = {
        each.feature: Followed(fit.study.features[each.feature], each.together_with, each.size)
        for each in claims
        if each.size
    }
    shown = [*list(followed)[: MOST_COMPARED - len(of_plain)], *of_plain]
    sensitivity = Sensitivity(followed | of_plain, overlap)
    tried = _try_alternatives(plain, model, alternatives, sensitivity, groups, follow)
    withheld |= tried.withheld | confounded

    vif = model.finding("collinearity").evidence.get("vif", {})
    bends = model.finding("linearity").evidence.get("bends", [])
    caveats = tried.caveats | {
        "bends": [name for bend in bends if bend["status"] == Status.FAIL for name in bend["features"]],
        "collinear": [name for name in vif if vif[name] >= VIF_LIMITS.fail and not groups.get(name)],
    }
    claims = [
        replace(
            claim, caveats=[*claim.caveats, *(caveat for caveat, names in caveats.items() if claim.feature in names)]
        )
        for claim in claims
        if claim.feature not in withheld
    ]
    unnamed = max(0, sum(name not in withheld for name in groups) - MOST_CLAIMS)
    pooled = without_fixed_effects(model)
    across = Overlap(pooled.stated) if pooled and pooled.stated else overlap
    # What a feature explains in all includes the differences between the units.
    claims = [
        replace(each, weight=max(each.weight, across.share_of(each.feature, *each.together_with))) for each in claims
    ]
    # Beside a question, the other features are only adjusters, and get no second look.
    if not model.finding("leakage").failed and not model.spec.effect:
        barred = {*tried.withheld, *confounded}
        taken = {*barred, *(name for claim in claims for name in (claim.feature, *claim.together_with))}
        claims += _stated(
            [each for each in (between_units(model, pooled, across) if pooled else []) if each.feature not in taken],
            across,
        )
        claims = claims if claims or barred else _stated(unadjusted(model, overlap), overlap)
    units = [
        name
        for each in choice.decisions
        if each.kind == "nested" and "units" in each.evidence
        for name in each.subjects
    ]
    nameable = [name for name, own in plain.study.features.items() if own.is_category or name in units]
    for each in variations(fit, across.fit, units, nameable):
        weight, basis = (each.own_share, "adjusted") if each.calendar else (_WEIGHT_OF_UNITS * each.own_share, "alone")
        claims.append(Claim(feature=each.column, variation=each, weight=weight, basis=basis))

    named = {name for claim in claims for name in (claim.feature, *claim.together_with)}
    unclaimed = [name for name in overlap.strong_alone() if name not in {*named, *members(groups), *withheld}]
    has_adjusted = any(claim.basis != "alone" for claim in claims)
    return Verdict(
        claims=sorted(
            claims,
            key=lambda claim: (
                "unsized" in claim.caveats,
                "slight" in claim.caveats,
                _is_nuisance(model, claim),
                -claim.weight,
            ),
        ),
        unnamed=unnamed,
        withheld={name: reason for name, reason in withheld.items() if name not in named},
        masked=[] if in_differences is not None else [name for name in tried.masked if name not in named],
        explained_away=unclaimed[:_MOST_EXPLAINED_AWAY] if has_adjusted and in_differences is None else [],
        alternatives=alternatives,
        trials=tried.trials,
        cells={name: sensitivity.cells[name] for name in shown},
        in_differences=in_differences,
    )


def _sized(
    overlap: Overlap, groups: Mapping[str, list[str]], names: Sequence[str], basis: str | None = None
) -> list[Claim]:
    """Where two features depend on each other, the later one's finding says how."""
    claims, told = [], {}
    for name in reversed(names):
        barred = [other for other, partner in told.items() if partner == name]
        if size := size_of(overlap, name, groups[name], barred):
            told[name] = size.partner
            claim = Claim(
                feature=name,
                size=size,
                weight=overlap.share_of(name, *groups[name]),
                caveats=["reverses"] * size.reverses
                + ["slight"] * bool(size.is_slight)
                + ["unsized"] * (not any(map(is_clear, size.comparisons))),
                basis="alone" if size.is_observed else basis or ("group" if groups[name] else "adjusted"),
                opposed=overlap.opposed(name, groups[name]),
                together_with=groups[name],
            )
            claims.insert(0, claim)
    return claims


def _stated(found: list[Indirect], overlap: Overlap) -> list[Claim]:
    claims = []
    for each in found[:MOST_COMPARED]:
        followers = [name for name in each.together_with if name in each.overlap.shares]
        for claim in _sized(each.overlap, {each.feature: followers}, [each.feature], each.basis):
            weight = claim.weight * (_WEIGHT_OF_UNITS if each.basis == "between_units" else 1)
            claims.append(
                replace(
                    claim,
                    weight=weight,
                    together_with=each.together_with,
                    opposed=overlap.opposed(each.feature, each.together_with),
                )
            )
    return claims


def _both_ways(verdict: Verdict, model: Examined, companions: list[str]) -> Verdict:
    """Holding another outcome fixed reverses or hides findings, and so does holding a true cause fixed."""
    smaller = model.adopt(Revision("without", [], without(model, companions)))
    if not smaller or not smaller.stated or smaller.stated.exact or model.spec.effect:
        return verdict
    overlap = Overlap(smaller.stated)
    groups = supported_groups(overlap)
    confounded = confounded_features(smaller, groups)[1]
    stated = {name: claim.size for claim in verdict.claims for name in (claim.feature, *claim.together_with)}
    found = _sized(overlap, groups, [name for name in groups if name not in confounded][:MOST_COMPARED])
    reversed_here = [
        each for each in found if each.size and (own := stated.get(each.feature)) and own.opposes(each.size)
    ]
    hidden = [each for each in found if each.feature not in stated and each.weight >= _WORTH_TELLING]
    both_ways = [each for each in (*reversed_here, *hidden) if not {"unsized", "slight"} & {*each.caveats}][
        :_MOST_BOTH_WAYS
    ]
    told = {name for each in both_ways for name in (each.feature, *each.together_with)}
    explained_away = [name for name in verdict.explained_away if name not in told]
    return replace(verdict, without_companions=both_ways, explained_away=explained_away)


def _with_identity(verdict: Verdict, choice: Choice) -> Verdict:
    """A product is the finding. The terms of a sum are parts of the target, and a finding only if nothing else is."""
    leak = choice.model.finding("leakage")
    sources = [(each.evidence, each.subjects) for each in choice.decisions if each.kind == "leak"]
    for evidence, (first, *others) in [
        *sources,
        *[({**leak.evidence, "reason": leak.reason}, leak.features)] * bool(leak.features),
    ]:
        if "formula" in evidence:
            # Beside its terms, the other features have nothing to explain.
            claims = [] if first in choice.model.study.features else verdict.claims
            headline = [Claim(feature=first, together_with=others)] * (evidence["reason"] == "product" or not claims)
            return replace(verdict, identity=evidence["formula"], claims=[*headline, *claims])
    return verdict


def _is_nuisance(model: Examined, claim: Claim) -> bool:
    """That subjects or blocks differ is seldom the finding."""
    has_levels = claim.size is not None and model.study.features[claim.feature].is_category
    return has_levels and BLOCK.are_all_of(claim.feature)


def _undoings(plain: Examined, choice: Choice) -> list[Revision]:
    """The plain model; and the reported one with its outliers, where more than they set it apart."""
    if not choice.decisions:
        return []
    own = vars(choice.model.spec)
    undoings = [Revision("plain", [], {key: value for key, value in vars(plain.spec).items() if value != own[key]})]
    for decision in choice.decisions:
        if decision.kind == "outliers" and len(choice.decisions) > 1:
            others = tuple(row for row in own["drop_rows"] if int(row) not in decision.subjects)
            undoings.append(Revision("with_outliers", [], {"drop_rows": others}, decision.subjects))
    return undoings


def _only_in_plain(plain: Examined, choice: Choice, supported: list[str]) -> tuple[dict[str, str], dict[str, Followed]]:
    """With the decision that concerns each, if one does; and the strongest, to follow through the other fits."""
    fit, reported = plain.stated, choice.model.fit
    if not choice.decisions or not fit or fit.exact or not reported:
        return {}, {}
    overlap = Overlap(fit)
    groups = {
        name: followers
        for name, followers in supported_groups(overlap).items()
        if not {name, *followers} & {*supported}
    }
    gone = {name for name in plain.study.features if name not in choice.model.study.features}
    reasons = {name: each.kind for each in choice.decisions[::-1] for name in each.subjects if name in gone}
    otherwise = choice.decisions[0].kind if len(choice.decisions) == 1 else "reported"
    # What fixed effects leave nothing of was not tested.
    names = [name for name in groups if name in gone or name in reported.strength]
    claims = _sized(overlap, groups, [name for name in names if name in reported.strength][:_MOST_BOTH_WAYS])
    followed = {
        each.feature: Followed(fit.study.features[each.feature], each.together_with, each.size)
        for each in claims
        if each.size
    }
    return {name: reasons.get(name, otherwise) for name in names}, followed


@dataclass(eq=False)
class _Tried:
    trials: list[Trial] = field(default_factory=list)
    withheld: dict[str, str] = field(default_factory=dict)
    caveats: dict[str, Collection[str]] = field(default_factory=dict)
    masked: list[str] = field(default_factory=list)


def _try_alternatives(
    plain: Examined,
    model: Examined,
    alternatives: list[Revision],
    sensitivity: Sensitivity,
    groups: Mapping[str, list[str]],
    follow: Follower,
) -> _Tried:
    # A search has mended what it could. A leak that shows only afterwards is a close fit, and gets its warning.
    must_outlast = _MUST_OUTLAST if is_spelled_out(plain) else ()
    candidates = list(groups)
    found, refits = _Tried(), model.after_each([each for each in alternatives if each.kind != "plain"])
    for revision in alternatives:
        kind = revision.kind
        other = plain if kind == "plain" else next(refits)
        if other is None or other.stated is None:
            # The fault stands, and its remedy leaves nothing to fit.
            found.withheld |= dict.fromkeys(candidates if kind in must_outlast else [], kind)
            continue
        found.trials.append(trial_of(revision, model, other))
        overlap = Overlap(other.stated)
        sensitivity.add(overlap)
        follow(alternatives.index(revision), other)
        column = len(found.trials)
        if kind == "rows":
            lost = sensitivity.lost_in(column)
            found.masked = [name for name in supported_groups(overlap) if name not in members(groups)]
            found.caveats["moved"] = sensitivity.moved_in(column)
        else:
            lost = sorted(set(candidates) - set(members(supported_groups(overlap)))) if kind in must_outlast else []
        found.withheld |= {name: kind for name in candidates if name in lost}
        if kind == "scale":
            found.caveats["scale"] = sensitivity.lost_in(column)
    return found
