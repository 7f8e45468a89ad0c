"""What cannot be said with all else held fixed may still be the main finding. It is then read from a smaller model."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
from scipy import linalg, special

from regreport.data.roles import has_time_name
from regreport.data.study import Study
from regreport.results.records.verdict import MeanComparison
from regreport.runtime.arrays import Matrix, Vector
from regreport.solvers.descriptive import ranks_of
from regreport.verdict.claims import WEIGHT_OF_UNITS, Claim, claims_of, named_in
from regreport.verdict.comparisons import observed_comparison
from regreport.verdict.confounding import confounded_features
from regreport.verdict.examined import Examined, Revision
from regreport.verdict.groups import linked_groups
from regreport.verdict.means import Means
from regreport.verdict.moves import observed_move
from regreport.verdict.overlap import LINKED, Overlap
from regreport.verdict.rewriting import without
from regreport.verdict.significance import p_values, supported_groups
from regreport.verdict.steps import scale, shape
from regreport.verdict.steps.units import between_shares

# Of a feature's variance, the share that must lie between the units.
_MOSTLY = 0.4
_MOST_SIZED, _MOST_UNADJUSTED, _MOST_BOTH_WAYS, _MOST_TENTATIVE = 5, 3, 3, 2
# Of Holm's correction.
_TENTATIVE_LEVEL = 0.85
# This is a second look at the same rows, so it asks for more than the first.
_SECOND_LOOK_P = 0.005
_FAR_MORE = 2
_SCREENING_P, _SCREENED_ROWS, _MOST_LEVELS = 0.1, 5000, 60
# Of the target's variance: a finding that close companions hide is told if it explains this much without them.
_WORTH_TELLING = 0.03
# Of what the strongest feature explains alone.
_OF_STRONGEST = 0.25


def _smaller(model: Examined, change: dict[str, object]) -> tuple[Examined, Overlap] | None:
    found = model.adopt(Revision("without", [], change))
    return (found, Overlap(found.stated)) if found and found.stated and not found.stated.exact else None


def _unconfounded(model: Examined, groups: dict[str, list[str]]) -> dict[str, list[str]]:
    confounded = confounded_features(model, groups)[1]
    return dict([group for group in groups.items() if group[0] not in confounded][:_MOST_SIZED])


def without_fixed_effects(model: Examined) -> tuple[Examined, Overlap] | None:
    """Where the search has swept out the units, the model that compares them too."""
    spec = model.spec
    is_swept = spec.absorb == (spec.group,) and not model.study.settings.plain
    return _smaller(model, {"absorb": ()}) if is_swept else None


def between_units(model: Examined, pooled: Examined, overlap: Overlap) -> list[Claim]:
    """What sweeping out the units hides: the features in which they differ from each other."""
    fit, rows = overlap.fit, overlap.rows
    assert rows.unit is not None and model.fit
    shares = between_shares(fit.design.matrix(rows), rows.unit)
    level = max(1 - _SECOND_LOOK_P * len(fit.strength), fit.level)
    groups = {
        name: followers
        for name, followers in supported_groups(overlap, level).items()
        if shares[fit.design.columns_of[name]].max() > _MOSTLY
        # That units were seen at different times says nothing of the change over time.
        if not (has_time_name(name) and name in model.fit.strength)
    }
    claims = claims_of(overlap, _unconfounded(pooled, groups), "between_units")
    return [replace(claim, weight=WEIGHT_OF_UNITS * claim.weight) for claim in claims]


def unadjusted(model: Examined, overlap: Overlap | None, stated: Sequence[Claim] = ()) -> list[Claim]:
    """The strongest features, each alone, where all that could be `stated` explains far less than they do."""
    features, claims = list(model.study.features), list[Claim]()
    if len(features) < 2:
        return []
    (p_alone, shares), strong = _screened(model.study), overlap.strong_alone() if overlap else []
    least = _FAR_MORE * sum(max(each.weight, shares.get(each.feature, 0)) for each in stated if each.is_quotable)
    linked = linked_groups(overlap, list(overlap.shares), LINKED) if overlap else [[name] for name in features]
    groups = {leader: others for leader, *others in linked if p_alone.get(leader, 1) * len(features) < _SCREENING_P}
    names = [name for name in groups if shares[name] > least and name not in named_in(stated)]
    for name in sorted(names, key=lambda name: (p_alone[name], -shares[name]))[:_MOST_SIZED]:
        if len(claims) == _MOST_UNADJUSTED:
            break
        found = _smaller(model, without(model, [other for other in features if other != name]))
        if not found:
            continue
        for step in (scale.logged_amounts, shape.curves):
            found = ((revision := step(found[0])) and _smaller(found[0], dict(revision.change))) or found
        # A feature that separates the classes has no Wald test to pass.
        separates = name in strong and found[0].facts.is_separated
        if separates or p_values(found[1].fit).get(name, 1) * len(features) < _SECOND_LOOK_P:
            opposed = overlap.opposed(name, groups[name]) if overlap else []
            claims += [
                replace(claim, together_with=groups[name], opposed=opposed)
                for claim in claims_of(found[1], _unconfounded(found[0], {name: []}), "alone")
            ]
    return claims


def _screened(study: Study) -> tuple[dict[str, float], dict[str, float]]:
    """Each feature on its own, a number by its ranks: a score test's p-value, and Pillai's trace. They need no fit."""
    rows = study.subsample.thinned(_SCREENED_ROWS, 0)
    roots, cases = np.sqrt(rows.weights)[:, None], len(rows) if rows.frequency is None else rows.frequency.sum()

    def basis(values: Vector, are_levels: bool) -> Matrix:
        columns = 1.0 * (values[:, None] == np.unique(values)) if are_levels else ranks_of(values)[:, None]
        return linalg.orth(roots * (columns - np.average(columns, 0, rows.weights)), 1e-8)

    Y, p_alone, shares = basis(rows.y if study.classes else study.as_response(rows.y), bool(study.classes)), {}, {}
    for name, feature in study.features.items():
        if not feature.is_category or feature.distinct <= _MOST_LEVELS:
            X = basis(rows.column(name), feature.is_category)
            trace, df = float(np.square(X.T @ Y).sum()), X.shape[1] * Y.shape[1]
            p_alone[name], shares[name] = float(special.chdtrc(df, cases * trace)) if df else 1.0, trace - df / cases
    return p_alone, shares


def without_companions(model: Examined, claims: Sequence[Claim], companions: Sequence[str]) -> list[Claim]:
    """What features close to the target reverse or hide. Another outcome does that, and so does a true cause."""
    if not companions or not (found := _smaller(model, without(model, companions))):
        return []
    smaller, overlap = found
    stated = {name: claim for claim in claims for name in named_in([claim])}
    others = [
        each for each in claims_of(overlap, _unconfounded(smaller, supported_groups(overlap))) if each.is_quotable
    ]

    def is_news(claim: Claim) -> bool:
        told = stated.get(claim.feature)
        if not (told and told.size and claim.size):
            return not told and claim.weight >= _WORTH_TELLING
        is_hidden = (
            abs(claim.size.difference) > _FAR_MORE * abs(told.size.difference) and claim.weight >= _WORTH_TELLING
        )
        return is_hidden or (told.feature == claim.feature and told.size.opposes(claim.size))

    return list(filter(is_news, others))[:_MOST_BOTH_WAYS]


def tentative(model: Examined, overlap: Overlap, told: Collection[str]) -> list[Claim]:
    """What would be a claim if fewer features had been tested, as the one treatment among a trial's covariates is."""
    groups = supported_groups(overlap, _TENTATIVE_LEVEL)
    groups = {name: others for name, others in groups.items() if {name, *others}.isdisjoint(told)}
    found = claims_of(overlap, _unconfounded(model, groups)) if groups else []
    return [each for each in found if each.is_quotable and each.basis != "alone"][:_MOST_TENTATIVE]


def explained_away(overlap: Overlap, told: Collection[str]) -> dict[str, MeanComparison]:
    """The strongest features on their own that no finding names. Whoever looks at the rows would miss them."""
    if not (names := [name for name in overlap.fit.design.columns_of if name not in told]):
        return {}
    study, found = overlap.fit.study, dict[str, MeanComparison]()
    p_alone, shares = _screened(study)
    least = max(_WORTH_TELLING, _OF_STRONGEST * max(shares.values(), default=0))
    names = [name for name in names if name in study.selection.features and shares.get(name, 0) > least]
    names = [name for name in names if p_alone[name] * len(p_alone) < _SECOND_LOOK_P]
    for name in sorted(names, key=lambda name: -round(shares[name], 9))[:_MOST_SIZED]:
        means = Means(overlap, overlap.direction(name))
        if means.applies.any() and (comparison := observed_comparison(means, observed_move(means))):
            found[name] = comparison
    return dict(list(found.items())[:_MOST_UNADJUSTED])
