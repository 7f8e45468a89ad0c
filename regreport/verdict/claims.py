"""The associations that page one may state, once the failed checks have had their say."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace

from regreport.checks.collinearity import VIF_LIMITS
from regreport.data.vocabulary import BLOCK, UNIT
from regreport.inference.fit import Fit
from regreport.runtime.progress import announce
from regreport.verdict.changes import Shape, shape_of
from regreport.verdict.confounding import confounded_features
from regreport.verdict.examined import Examined, Revision
from regreport.verdict.indirect import Indirect, between_units, groups_of, unadjusted
from regreport.verdict.overlap import Overlap, repeating
from regreport.verdict.remedies import remedies_for
from regreport.verdict.search import Choice, is_spelled_out
from regreport.verdict.sensitivity import Cell, Sensitivity
from regreport.verdict.significance import supported
from regreport.verdict.trials import Trial, trial_of

# Takes an alternative's position among them all, and its model.
Follower = Callable[[int, Examined], None]

MOST_CLAIMS = 12
MOST_COMPARED = 5
_MOST_EXPLAINED_AWAY = 3
# In a model that the user spelled out, these faults stand, and a claim must outlast their remedies.
_MUST_OUTLAST = ("duplicates", "group", "leak")


@dataclass(frozen=True, kw_only=True)
class Claim:
    feature: str
    shape: Shape
    # Reasons to read the size with care (bends, moved, collinear, scale, reverses), or not to quote it (unsized).
    caveats: list[str]
    # What is held fixed: all other features (adjusted), those outside its group (group), all but the unit
    # (between_units), or nothing (alone).
    basis: str = "adjusted"
    together_with: list[str] = field(default_factory=list)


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
    alternatives = [*_undoings(plain, choice), *remedies]
    if fit is None or fit.exact:
        return Verdict(alternatives=alternatives)
    candidates = supported(fit)
    if model.finding("censoring").failed:
        return Verdict(withheld=dict.fromkeys(candidates, "censored"))

    announce("console.searching")
    asked_about = [name for name in model.spec.effect if name in fit.strength]
    withheld = _only_in_plain(plain, choice, candidates)
    shown = [*candidates[: MOST_COMPARED - min(2, len(withheld))], *withheld][:MOST_COMPARED]
    sensitivity = Sensitivity(list(dict.fromkeys([*shown, *candidates[: 2 * MOST_CLAIMS]])), fit, plain.stated)
    tried = _try_alternatives(plain, model, alternatives, sensitivity, candidates, follow)
    in_differences, confounded = confounded_features(model, list(dict.fromkeys([*candidates, *asked_about])))
    withheld |= tried.withheld | confounded

    overlap = Overlap.of(fit)
    vif = model.finding("collinearity").evidence.get("vif", {})
    caveats = tried.caveats | {
        "bends": model.finding("linearity").features,
        "collinear": [name for name in vif if vif[name] >= VIF_LIMITS.fail],
        "reverses": overlap.reversed_by_adjusting(),
    }
    standing = [name for name in candidates if name not in withheld]
    claims = _claims(fit, standing[:MOST_CLAIMS], caveats, tried.reversed_in_plain)
    # Beside a question, the other features are only adjusters, and get no second look.
    if not model.finding("leakage").failed and not model.spec.effect:
        claims = _with_indirect(claims, model, overlap, barred={*tried.withheld, *confounded})
    named = {name for claim in claims for name in (claim.feature, *claim.together_with)}
    unclaimed = [name for name in overlap.strong_alone() if name not in {*named, *candidates, *withheld}]
    has_adjusted = any(claim.basis != "alone" for claim in claims)
    return Verdict(
        claims=sorted(claims, key=lambda claim: ("unsized" in claim.caveats, _is_nuisance(model, claim.feature))),
        unnamed=max(0, len(standing) - MOST_CLAIMS),
        withheld={name: reason for name, reason in withheld.items() if name not in named},
        masked=[] if in_differences is not None else [name for name in tried.masked if name not in named],
        explained_away=unclaimed[:_MOST_EXPLAINED_AWAY] if has_adjusted and in_differences is None else [],
        alternatives=alternatives,
        trials=tried.trials,
        cells={name: sensitivity.cells[name] for name in shown if name in sensitivity.cells},
        in_differences=in_differences,
    )


def _is_nuisance(model: Examined, name: str) -> bool:
    """That subjects or blocks differ is seldom the finding."""
    return model.study.features[name].is_category and (BLOCK.are_all_of(name) or UNIT.are_all_of(name))


def _undoings(plain: Examined, choice: Choice) -> list[Revision]:
    """The plain model; and the reported one with its outliers, where more than they set it apart."""
    if not choice.decisions:
        return []
    own = vars(choice.model.spec)
    undoings = [Revision("plain", [], {key: value for key, value in vars(plain.spec).items() if value != own[key]})]
    for decision in choice.decisions:
        if decision.kind == "outliers" and len(choice.decisions) > 1:
            undoings.append(Revision("with_outliers", [], {"drop_rows": plain.spec.drop_rows}, decision.subjects))
    return undoings


def _only_in_plain(plain: Examined, choice: Choice, candidates: list[str]) -> dict[str, str]:
    """With the decision that concerns each, if one does."""
    if not choice.decisions or not plain.fit:
        return {}
    gone = {name for name in plain.study.features if name not in choice.model.study.features}
    reasons = {name: each.kind for each in choice.decisions[::-1] for name in each.subjects if name in gone}
    otherwise = choice.decisions[0].kind if len(choice.decisions) == 1 else "reported"
    return {name: reasons.get(name, otherwise) for name in supported(plain.fit) if name not in candidates}


@dataclass(eq=False)
class _Tried:
    trials: list[Trial] = field(default_factory=list)
    withheld: dict[str, str] = field(default_factory=dict)
    caveats: dict[str, Collection[str]] = field(default_factory=dict)
    masked: list[str] = field(default_factory=list)
    reversed_in_plain: list[str] = field(default_factory=list)


def _try_alternatives(
    plain: Examined,
    model: Examined,
    alternatives: list[Revision],
    sensitivity: Sensitivity,
    candidates: list[str],
    follow: Follower,
) -> _Tried:
    # A search has mended what it could. A leak that shows only afterwards is a close fit, and gets its warning.
    must_outlast = _MUST_OUTLAST if is_spelled_out(plain) else ()
    found, refits = _Tried(), model.after_each([each for each in alternatives if each.kind != "plain"])
    for revision in alternatives:
        kind = revision.kind
        other = plain if kind == "plain" else next(refits)
        if other is None or other.fit is None:
            # The fault stands, and its remedy leaves nothing to fit.
            found.withheld |= dict.fromkeys(candidates if kind in must_outlast else [], kind)
            continue
        found.trials.append(trial_of(revision, model, other))
        sensitivity.add(other.stated)
        follow(alternatives.index(revision), other)
        column = len(found.trials)
        if kind == "rows":
            lost = sensitivity.lost_in(column)
            found.masked = [name for name in supported(other.fit) if name not in candidates]
            found.caveats["moved"] = sensitivity.moved_in(column)
        else:
            lost = sorted(set(candidates) - set(supported(other.fit))) if kind in must_outlast else []
        found.withheld |= {name: kind for name in candidates if name in lost}
        if kind == "scale":
            found.caveats["scale"] = sensitivity.lost_in(column)
        elif kind == "plain":
            found.reversed_in_plain = [name for name in candidates if sensitivity.is_reversed(name, column)]
    return found


def _claims(
    fit: Fit, names: list[str], caveats: Mapping[str, Collection[str]], reversed_in_plain: list[str]
) -> list[Claim]:
    claims = []
    for name in names:
        if shape := shape_of(fit, name):
            own = [caveat for caveat, features in caveats.items() if name in features]
            # Averaged over its partners, a change can rest on combinations that no row has.
            is_shaky = shape.partner is not None and name in reversed_in_plain
            if is_shaky or not any(change.is_clear for change in shape.changes):
                own.append("unsized")
            claims.append(Claim(feature=name, shape=shape, caveats=own))
    return claims


def _with_indirect(claims: list[Claim], model: Examined, overlap: Overlap, barred: set[str]) -> list[Claim]:
    """Withholding is not free: what cannot be said of one feature with all else fixed may still be the main finding."""
    repeats = repeating(overlap.fit) if len(claims) > 1 else {}
    folded = {name: first for name, first in repeats.items() if first in {claim.feature for claim in claims}}
    claims = [claim for claim in claims if claim.feature not in folded]
    if folded:
        claims.sort(key=lambda claim: -_strength_with_twins(overlap.fit, claim.feature, folded))
    groups = overlap.groups(list(model.finding("collinearity").evidence.get("vif", {})))
    claimed = {claim.feature for claim in claims}
    partners: dict[str, list[str]] = {}
    for group in groups:
        if first := next((claim.feature for claim in claims if claim.feature in group), None):
            partners[first] = [name for name in overlap.linked_to(first, group) if name not in claimed | barred]
    for name, first in folded.items():
        partners[first] = list(dict.fromkeys([*partners.get(first, []), name]))
    claims = [replace(claim, together_with=partners.get(claim.feature, [])) for claim in claims]

    unclaimed = [group for group in groups if not {*claimed, *barred, *folded}.intersection(group)]
    leading = _stated(groups_of(model, overlap, unclaimed))
    named = {name for claim in (*leading, *claims) for name in (claim.feature, *claim.together_with)}
    trailing = _stated([each for each in between_units(model) if each.feature not in named | barred])
    if not (claims or leading or trailing or barred):
        trailing = _stated(unadjusted(model, overlap, groups))
    return [*leading, *claims, *trailing]


def _strength_with_twins(fit: Fit, name: str, folded: Mapping[str, str]) -> float:
    """Twins take much of a feature's own strength, and would push the main finding down the list."""
    members = [name, *(twin for twin, first in folded.items() if first == name)]
    test, _ = fit.tests(sorted({column for member in members for column in fit.design.columns_of[member]}))
    return (test.statistic - 1) * test.df if test.df else fit.strength[name]


def _stated(found: list[Indirect]) -> list[Claim]:
    return [
        replace(claim, basis=each.basis, together_with=each.together_with)
        for each in found
        for claim in _claims(each.fit, [each.feature], {}, [])
    ]
