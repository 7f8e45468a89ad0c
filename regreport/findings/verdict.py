"""What page one may state, once the failed checks have had their say."""

from dataclasses import dataclass, field, replace

from regreport.checks import finding_of, stated_fit
from regreport.checks.collinearity import VIF_LIMITS
from regreport.checks.finding import Relation, Status
from regreport.checks.leakage import COPY
from regreport.checks.sampling_weights import possible_weights
from regreport.data.blanks import indicator_name
from regreport.findings import indirect
from regreport.findings.alternatives import Follower, Tried, alternatives_to, only_in_plain, try_alternatives
from regreport.findings.claims import Claim, claim_of_variation, claims_of, held_apart, named_in, with_followers
from regreport.findings.confounding import confounded_features, inestimable
from regreport.findings.piles import owed_to_pile
from regreport.findings.ranking import (
    ranked,
    reweighted,
    runners_up,
    with_minor,
    with_own_evidence,
    with_treatment_early,
    without_repeats,
)
from regreport.findings.records import AssociationInFit
from regreport.findings.refits import Trial
from regreport.findings.sensitivity import Sensitivity
from regreport.findings.variation import variations
from regreport.fitting.comparisons.overlap import Overlap
from regreport.fitting.comparisons.records import MeanComparison
from regreport.fitting.comparisons.screen import Screen
from regreport.fitting.comparisons.significance import members, planned_treatment, supported_groups
from regreport.fitting.comparisons.unadjusted import MOST_TOLD, strongest_alone, unsettled
from regreport.fitting.model import FittedModel
from regreport.runtime.progress import announce
from regreport.selection.assumptions import assumptions_of, beside_options, possible_levels
from regreport.selection.records import Assumption
from regreport.selection.search import is_spelled_out
from regreport.selection.steps.feature_subset import left_out, passed_over
from regreport.spec.revision import Revision

_MOST_CLAIMS, _MOST_COMPARED, _SIZED_FOLLOWERS = 12, 5, 3
# Page one gives the sizes of this many claims, and only names the rest.
_SIZED = 3


@dataclass(frozen=True, kw_only=True, eq=False)
class Verdict:
    claims: list[Claim] = field(default_factory=list)
    # This many features are supported, but past the number that page one names.
    unnamed: int = 0
    # These features look associated in a coefficient table. Each has the reason why page one does not say so.
    withheld: dict[str, str] = field(default_factory=dict)
    # These features would be supported without the influential rows.
    masked: list[str] = field(default_factory=list)
    # These features are strongly associated with the target, but not once the others are held fixed.
    explained_away: dict[str, MeanComparison] = field(default_factory=dict)
    # Page one lists these beneath its findings, from the strongest.
    runners_up: list[str] = field(default_factory=list)
    # A trial's treatment was tested, and is no finding.
    unproven: str | None = None
    # The screen finds more evidence for these features than the fit does.
    unsettled: list[str] = field(default_factory=list)
    # These fall just short of a claim after the correction for the number of features tested.
    tentative: list[Claim] = field(default_factory=list)
    # Close companions of the target reverse or hide these findings of the model without them.
    without_companions: list[Claim] = field(default_factory=list)
    # This arithmetic relation ties the target to other columns.
    relation: Relation | None = None
    assumptions: list[Assumption] = field(default_factory=list)
    alternatives: list[Revision] = field(default_factory=list)
    trials: list[Trial] = field(default_factory=list)
    # Each main association has the reported model's cell, then each trial's.
    cells: dict[str, list[AssociationInFit]] = field(default_factory=dict)
    # Where associations had to survive first differences, this lists those that did.
    in_differences: list[str] | None = None


def reach_verdict(
    plain: FittedModel, model: FittedModel, companions: list[str], apart: FittedModel | None, follow: Follower
) -> Verdict:
    """Decide what page one states. `apart` is the model without `companions`; `follow` is called with each refit."""
    fit = stated_fit(model)
    if not model.study.settings.explains:
        assumptions = assumptions_of(model, model.decisions, companions, is_spelled_out(plain))
        verdict = Verdict(assumptions=[beside_options(each, model.sample.settings) for each in assumptions])
        return _with_identity(verdict, model)
    if fit is None or fit.exact:
        may_look = fit is None and not (
            finding_of(model, "leakage").failed or model.spec.effect or is_spelled_out(plain)
        )
        claims = ranked(indirect.unadjusted(model, None)) if may_look else []
        verdict = Verdict(claims=claims, alternatives=alternatives_to(plain, model))
    elif finding_of(model, "censoring").failed:
        verdict = Verdict(withheld=dict.fromkeys(members(supported_groups(Overlap(fit))), "censored"))
    else:
        announce("console.searching")
        aside = [each for name, each in plain.study.features.items() if name in model.spec.exclude]
        aside = [each for each in aside if each.name in model.study.table.columns]
        verdict = _with_claims(plain, model, Overlap(fit, aside, passed_over(model)), companions, apart, follow)
    assumptions = assumptions_of(model, model.decisions, companions, is_spelled_out(plain))
    if fit and not (verdict.claims or verdict.withheld or fit.exact or is_spelled_out(plain) or model.spec.effect):
        assumptions += possible_levels(model)
    if not is_spelled_out(plain) and (weights := possible_weights(plain.study)):
        assumptions.insert(0, Assumption(kind="unweighted", columns=[weights], otherwise={"survey_weights": weights}))
    assumptions = [beside_options(each, model.sample.settings) for each in assumptions]
    return _with_identity(replace(verdict, assumptions=assumptions), model)


def _with_claims(
    plain: FittedModel,
    model: FittedModel,
    overlap: Overlap,
    companions: list[str],
    apart: FittedModel | None,
    follow: Follower,
) -> Verdict:
    fit, groups = overlap.fit, supported_groups(overlap)
    asked_about: dict[str, list[str]] = {name: [] for name in model.spec.effect if name in fit.strength}
    in_differences, barred = confounded_features(model, asked_about | groups)
    claims = claims_of(overlap, dict([group for group in groups.items() if group[0] not in barred][:_MOST_CLAIMS]))
    moves = {claim.feature: claim.size.move for claim in claims if claim.size}
    barred |= dict.fromkeys(inestimable(fit, moves, groups), "aliased")
    barred |= dict.fromkeys(owed_to_pile(model, claims), "pile")
    claims = [claim for claim in claims if claim.feature not in barred]

    withheld, of_plain = only_in_plain(plain, model, members(groups))
    alternatives, sensitivity = alternatives_to(plain, model), Sensitivity([*claims, *of_plain], overlap)
    shown = [claim.feature for claim in (*claims[: _MOST_COMPARED - len(of_plain)], *of_plain)]
    tried = try_alternatives(plain, model, alternatives, sensitivity, groups, follow)
    barred = tried.withheld | barred
    withheld |= barred

    claims = [_with_caveats(claim, model, tried) for claim in claims if claim.feature not in barred]
    claims = _with_second_looks(claims, plain, model, overlap, barred)
    claims = with_followers(_without_indicators(claims, model), model)
    both_ways = indirect.without_companions(apart, companions, claims)
    named = named_in(claims)
    told = {*named, *named_in(both_ways), *members(groups)}
    may_hint = in_differences is None and not model.spec.effect
    tentative = with_followers(indirect.tentative(model, overlap, {*told, *barred}), model) if may_hint else []
    told |= {*named_in(tentative), *(name for name, reason in barred.items() if reason != "aliased")}
    on_page_one = told - (named_in(both_ways) - named - {*barred} - named_in(tentative))
    # A claim without a size of its own is still given as the rows have it.
    on_page_one -= {claim.feature for claim in claims if "unsized" in claim.caveats}
    screen = Screen(model.study)
    tentative = [with_own_evidence(each, screen) for each in tentative]
    claims = without_repeats(ranked(reweighted(claims, screen)), screen)
    planned = planned_treatment(model.study)
    claims = with_treatment_early(claims, planned)
    shares = {name: gain.share for name, gain in screen.alone.items()} | left_out(model).get("shares", {})
    explained_away = _explained_away(model, overlap, screen, on_page_one, shares) if claims and may_hint else {}
    claims = _with_sized_followers(with_minor(claims), model, overlap, screen)
    strong_alone = [*explained_away, *(name for claim in claims for name in (*claim.on_their_own, *claim.held_apart))]
    return Verdict(
        claims=claims,
        unsettled=unsettled(screen, told) if not told >= {*screen.names} and not model.spec.effect else [],
        unnamed=max(0, sum(name not in barred for name in groups) - _MOST_CLAIMS),
        withheld={name: reason for name, reason in withheld.items() if name not in named},
        masked=[] if in_differences is not None else [name for name in tried.masked if name not in named],
        explained_away=explained_away,
        unproven=next(
            (name for name in planned if name in fit.strength and name not in {*told, *barred, *explained_away}), None
        ),
        runners_up=runners_up([*claims, *tentative], {name: shares.get(name, 0) for name in strong_alone}, planned),
        tentative=tentative,
        without_companions=both_ways,
        alternatives=alternatives,
        trials=tried.trials,
        cells={name: sensitivity.cells[name] for name in shown},
        in_differences=in_differences,
    )


def _with_sized_followers(claims: list[Claim], model: FittedModel, overlap: Overlap, screen: Screen) -> list[Claim]:
    """Add unadjusted means for the main claims' strongest followers, which can matter as much as their leaders."""
    claims, remaining = list(claims), _SIZED_FOLLOWERS
    for position, claim in enumerate(claims[:_SIZED]):
        if claim.size and remaining:
            found = left_out(model).get("on_their_own", {}) | strongest_alone(overlap, screen, claim.together_with)
            sized = [each for each in found.items() if each[0] in claim.together_with][:remaining]
            apart = held_apart(overlap, claim) if claim.basis == "group" else {}
            claims[position] = replace(claim, on_their_own=dict(sized), held_apart=apart)
            remaining -= len(sized)
    return claims


def _explained_away(
    model: FittedModel, overlap: Overlap, screen: Screen, told: set[str], shares: dict[str, float]
) -> dict[str, MeanComparison]:
    study = model.study
    found = strongest_alone(overlap, screen, study.features.keys() - told) | left_out(model).get("on_their_own", {})
    names = sorted((name for name in found if name not in told), key=lambda name: -round(shares[name], 9))
    return {name: found[name] for name in names[:MOST_TOLD]}


def _without_indicators(claims: list[Claim], model: FittedModel) -> list[Claim]:
    """Drop missing-value indicators as followers, and as lesser claims beside their own column's claim."""
    columns, named = {indicator_name(name): name for name in model.study.selection.blanks}, named_in(claims)
    return [
        replace(
            claim,
            together_with=[name for name in claim.together_with if name not in columns],
            opposed=[name for name in claim.opposed if name not in columns],
        )
        for position, claim in enumerate(ranked(claims))
        if columns.get(claim.feature) not in named or position == 0 or {*claim.together_with} - {*columns}
        if claim.feature not in columns or claim.is_quotable or claim.together_with
    ]


def _with_caveats(claim: Claim, model: FittedModel, tried: Tried) -> Claim:
    name, bends = claim.feature, finding_of(model, "linearity").evidence.get("bends", [])
    vif = finding_of(model, "collinearity").evidence.get("vif", {}).get(name, 1)
    caveats = {caveat: name in names for caveat, names in tried.caveats.items()} | {
        "bends": any(name in bend["features"] and bend["status"] == Status.FAIL for bend in bends)
        and not (claim.size and claim.size.follows_rows)
        and not _fits_all_but_exactly(model),
        "collinear": vif >= VIF_LIMITS.fail and not claim.together_with,
    }
    # Unadjusted means owe nothing to the model.
    found = [caveat for caveat, applies in caveats.items() if applies and claim.basis != "alone"]
    if claim.size and claim.size.is_sliver and finding_of(model, "linearity").failed:
        # Lack of fit in the other features could well account for so small a size.
        return replace(claim, size=replace(claim.size, comparisons=[]), caveats=[*claim.caveats, *found, "unsized"])
    return replace(claim, caveats=[*claim.caveats, *found])


def _fits_all_but_exactly(model: FittedModel) -> bool:
    """Return whether so little is left unexplained that no pattern in it could change a size."""
    y = model.study.numeric_y
    return bool(model.fit and not model.study.classes and (y - model.fit.fitted).var() < (1 - COPY) * y.var())


def _with_second_looks(
    claims: list[Claim], plain: FittedModel, model: FittedModel, overlap: Overlap, barred: dict[str, str]
) -> list[Claim]:
    """Add the findings that lie between the units or along the calendar, and those that show only unadjusted."""
    across = overlap
    # With `--effect`, the other features are only adjusters.
    may_look = not finding_of(model, "leakage").failed and not model.spec.effect
    if pooled := indirect.without_fixed_effects(model):
        across = pooled[1]
        # What a feature explains in all includes the differences between the units.
        claims = [replace(each, weight=max(each.weight, across.share_of(*named_in([each])))) for each in claims]
        taken = {*barred} | named_in(claims)
        claims += [each for each in indirect.between_units(model, *pooled) if may_look and each.feature not in taken]
    if may_look and {*barred.values()} <= {"aliased"}:
        claims += indirect.unadjusted(model, overlap, claims)

    removed_units = [each.subjects[0] for each in model.decisions if each.kind != "unit" and "units" in each.evidence]
    nameable = [name for name, feature in plain.study.features.items() if feature.is_category or name in removed_units]
    if not claims and model.spec.group:
        # Where nothing can be said of the features, that the units differ is the finding, whatever explains it.
        removed_units.append(model.spec.group)
    if not claims:
        removed_units += [name for name, *others in model.spec.random_units if not others]
    found = variations(overlap.fit, across.fit, removed_units, nameable, {*barred} | named_in(claims))
    if model.spec.group and model.has("unit") and plain.study.table.columns[model.spec.group].kind == "date":
        # Time stamps are a unit because each has one value of the target, which is no finding.
        found = [each for each in found if each.column != model.spec.group]
    return claims + [claim_of_variation(each) for each in found]


def _with_identity(verdict: Verdict, model: FittedModel) -> Verdict:
    """Attach any arithmetic relation. An exact one becomes a claim if it is a product, or if there is no other."""
    leak = finding_of(model, "leakage")
    sources = [*(each.evidence for each in model.decisions), {**leak.evidence, "reason": leak.reason}]
    if not (source := next((each for each in sources if "relation" in each), None)):
        return verdict
    relation = source["relation"]
    if relation["kind"] != "exact" or "derived" in relation:
        return replace(verdict, relation=relation)
    first, *others = relation["columns"]
    # With all the identity's columns in the model, the other features have nothing to explain.
    claims = [] if {first, *others} <= {*model.study.features} else verdict.claims
    if source["reason"] == "product" or not claims:
        claims = [Claim(feature=first, together_with=others, basis="alone"), *claims]
    return replace(verdict, relation=relation, claims=claims)
