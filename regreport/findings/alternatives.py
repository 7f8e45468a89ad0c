"""The other reasonable models: without a decision that was taken, or with a remedy that was not."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

from regreport.checks import stated_fit
from regreport.findings.claims import Claim, claims_of
from regreport.findings.refits import Trial, trial_of
from regreport.findings.sensitivity import Sensitivity
from regreport.fitting.comparisons.overlap import Overlap
from regreport.fitting.comparisons.significance import members, supported_groups
from regreport.fitting.model import FittedModel
from regreport.selection.remedies import remedies_for
from regreport.selection.search import is_spelled_out
from regreport.spec.revision import Revision

# A follower is called with an alternative's position among all alternatives, and its model.
Follower = Callable[[int, FittedModel], None]

# A model that the user specified keeps these faults, so a claim must survive their remedies.
_MUST_SURVIVE = ("duplicates", "group", "leak")
_MOST_OF_PLAIN = 2


def alternatives_to(plain: FittedModel, model: FittedModel) -> list[Revision]:
    remedies = [remedy for remedy in remedies_for(model) if remedy.spares_question(model.spec)]
    return [*_reversals(plain, model), *remedies]


def _reversals(plain: FittedModel, model: FittedModel) -> list[Revision]:
    """Return revisions that restore the plain model and, if other decisions were taken too, the outliers alone."""
    if not model.decisions:
        return []
    own = vars(model.spec)
    reversals = [Revision("plain", [], {key: value for key, value in vars(plain.spec).items() if value != own[key]})]
    for decision in model.decisions:
        if decision.kind == "outliers" and len(model.decisions) > 1:
            others = tuple(row for row in own["drop_rows"] if int(row) not in decision.subjects)
            reversals.append(Revision("with_outliers", [], {"drop_rows": others}, decision.subjects))
    return reversals


def only_in_plain(
    plain: FittedModel, model: FittedModel, supported: Collection[str]
) -> tuple[dict[str, str], list[Claim]]:
    """Return the features supported only in the plain model, each with its reason, and the strongest as claims."""
    fit, reported = stated_fit(plain), model.pooled
    if not model.decisions or not fit or fit.exact or not reported:
        return {}, []
    overlap = Overlap(fit)
    groups = {name: rest for name, rest in supported_groups(overlap).items() if {name, *rest}.isdisjoint(supported)}
    gone = {name for name in plain.study.features if name not in model.study.features}
    reasons = {name: each.kind for each in model.decisions[::-1] for name in each.subjects if name in gone}
    otherwise = model.decisions[0].kind if len(model.decisions) == 1 else "reported"
    # A feature that the fixed effects absorb entirely was not tested.
    tested = [name for name in groups if name in reported.strength]
    withheld = {name: reasons.get(name, otherwise) for name in groups if name in gone or name in tested}
    return withheld, claims_of(overlap, {name: groups[name] for name in tested[:_MOST_OF_PLAIN]})


@dataclass(eq=False)
class Tried:
    trials: list[Trial] = field(default_factory=list)
    withheld: dict[str, str] = field(default_factory=dict)
    caveats: dict[str, Collection[str]] = field(default_factory=dict)
    masked: list[str] = field(default_factory=list)


def try_alternatives(
    plain: FittedModel,
    model: FittedModel,
    alternatives: list[Revision],
    sensitivity: Sensitivity,
    groups: Mapping[str, list[str]],
    follow: Follower,
) -> Tried:
    # A search has fixed what it could. A leak that shows only afterwards is a close fit, and gets its own warning.
    must_survive = _MUST_SURVIVE if is_spelled_out(plain) else ()
    candidates = list(groups)
    found, refits = Tried(), model.after_each([each for each in alternatives if each.kind != "plain"])
    for revision in alternatives:
        kind = revision.kind
        other = plain if kind == "plain" else next(refits)
        if other is None or (stated := stated_fit(other)) is None:
            # The fault stands, and its remedy leaves nothing to fit.
            found.withheld |= dict.fromkeys(candidates if kind in must_survive else [], kind)
            continue
        found.trials.append(trial_of(revision, model, other))
        overlap = Overlap(stated)
        sensitivity.add(overlap)
        follow(alternatives.index(revision), other)
        column = len(found.trials)
        if kind == "rows":
            lost = sensitivity.lost_in(column)
            found.masked = [name for name in supported_groups(overlap) if name not in members(groups)]
            found.caveats["moved"] = sensitivity.moved_in(column)
        else:
            lost = sorted(set(candidates) - set(members(supported_groups(overlap)))) if kind in must_survive else []
        found.withheld |= {name: kind for name in candidates if name in lost}
        if kind == "scale":
            found.caveats["scale"] = sensitivity.lost_in(column)
    return found
