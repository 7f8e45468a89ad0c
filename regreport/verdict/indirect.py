"""Associations that cannot be given to one feature with all else fixed, each read from a smaller model."""

from dataclasses import dataclass, field

from regreport.data.roles import has_time_name
from regreport.inference.fit import Fit
from regreport.verdict.confounding import confounded_features
from regreport.verdict.examined import Examined, Revision
from regreport.verdict.overlap import Overlap
from regreport.verdict.rewriting import without
from regreport.verdict.significance import p_values, supported
from regreport.verdict.steps.units import between_shares

_MOST_GROUPS = 3
# Of a feature's variance, the share that must lie between the units.
_MOSTLY = 0.4
_MOST_UNADJUSTED = 3
# This is a second look at the same rows, so it asks for more than the first.
_SECOND_LOOK_P = 0.005


@dataclass(frozen=True, eq=False)
class Indirect:
    feature: str
    fit: Fit
    basis: str
    together_with: list[str] = field(default_factory=list)


def _stands(model: Examined | None, name: str, tests: int) -> Fit | None:
    """The fit, if the feature is clear in it and nothing in the design explains that."""
    if not model or not model.fit or model.fit.exact or p_values(model.fit).get(name, 1) * tests >= _SECOND_LOOK_P:
        return None
    return None if confounded_features(model, [name])[1] else model.stated


def groups_of(model: Examined, overlap: Overlap, groups: list[list[str]]) -> list[Indirect]:
    """Collinear features that matter together: the one that stands for them best, without the others."""
    fit = overlap.fit
    found = []
    for group in groups[:_MOST_GROUPS]:
        classical, _ = fit.tests([overlap.columns[name] for name in group])
        if classical.p_value * len(groups) < 1 - fit.level:
            first, *others = overlap.best_alone(group)
            smaller = model.adopt(Revision("without", [], without(model, others)))
            if own := _stands(smaller, first, len(group)):
                found.append(Indirect(first, own, "group", others))
    return found


def between_units(model: Examined) -> list[Indirect]:
    """What sweeping out the units hides: the features in which they differ from each other."""
    spec = model.spec
    if not spec.absorb or spec.absorb != (spec.group,) or model.study.settings.plain:
        return []
    pooled = model.adopt(Revision("pooled", [], {"absorb": ()}))
    if not pooled or not pooled.stated:
        return []
    p_by_feature = p_values(pooled.stated)
    names = [name for name in supported(pooled.stated) if p_by_feature[name] < _SECOND_LOOK_P]
    rows, design = pooled.study.subsample, pooled.stated.design
    assert rows.unit is not None
    shares = between_shares(design.matrix(rows), rows.unit)
    names = [name for name in names if shares[design.columns_of[name]].max() > _MOSTLY]
    # That units were seen at different times says nothing of the change over time.
    names = [name for name in names if not (has_time_name(name) and model.fit and name in model.fit.strength)]
    confounded = confounded_features(pooled, names)[1]
    return [Indirect(name, pooled.stated, "between_units") for name in names if name not in confounded]


def unadjusted(model: Examined, overlap: Overlap, groups: list[list[str]]) -> list[Indirect]:
    """Where the features matter as a whole and none does beside the others: the strongest, each alone."""
    features = list(model.study.features)
    if len(features) < 2 or not overlap.fit.overall.p_value < _SECOND_LOOK_P:
        return []
    found: list[Indirect] = []
    for name in list(overlap.crude_correlations())[: 2 * _MOST_UNADJUSTED]:
        if len(found) == _MOST_UNADJUSTED or any(name in each.together_with for each in found):
            continue
        alone = model.adopt(Revision("without", [], without(model, [other for other in features if other != name])))
        if own := _stands(alone, name, len(features)):
            partners = [other for group in groups if name in group for other in group if other != name]
            found.append(Indirect(name, own, "alone", partners))
    return found
