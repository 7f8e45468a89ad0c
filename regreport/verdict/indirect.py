"""Associations that cannot be given to one feature with all else fixed, each read from a smaller model."""

from dataclasses import dataclass, field

from regreport.data.roles import has_time_name
from regreport.verdict.confounding import confounded_features
from regreport.verdict.examined import Examined, Revision
from regreport.verdict.overlap import LINKED, Overlap
from regreport.verdict.rewriting import without
from regreport.verdict.significance import p_values, supported_groups
from regreport.verdict.steps.units import between_shares

# Of a feature's variance, the share that must lie between the units.
_MOSTLY = 0.4
_MOST_UNADJUSTED = 3
# This is a second look at the same rows, so it asks for more than the first.
_SECOND_LOOK_P = 0.005


@dataclass(frozen=True, eq=False)
class Indirect:
    feature: str
    # Of the smaller model.
    overlap: Overlap
    basis: str
    together_with: list[str] = field(default_factory=list)


def without_fixed_effects(model: Examined) -> Examined | None:
    """Where the search has swept out the units, the model that compares them too."""
    spec = model.spec
    if not spec.absorb or spec.absorb != (spec.group,) or model.study.settings.plain:
        return None
    pooled = model.adopt(Revision("pooled", [], {"absorb": ()}))
    return pooled if pooled and pooled.stated else None


def between_units(model: Examined, pooled: Examined, overlap: Overlap) -> list[Indirect]:
    """What sweeping out the units hides: the features in which they differ from each other."""
    groups = supported_groups(overlap, max(1 - _SECOND_LOOK_P * len(pooled.study.features), overlap.fit.level))
    names = list(groups)
    rows, design = pooled.study.subsample, overlap.fit.design
    assert rows.unit is not None
    shares = between_shares(design.matrix(rows), rows.unit)
    names = [name for name in names if shares[design.columns_of[name]].max() > _MOSTLY]
    # That units were seen at different times says nothing of the change over time.
    names = [name for name in names if not (has_time_name(name) and model.fit and name in model.fit.strength)]
    confounded = confounded_features(pooled, {name: groups[name] for name in names})[1]
    return [Indirect(name, overlap, "between_units", groups[name]) for name in names if name not in confounded]


def unadjusted(model: Examined, overlap: Overlap) -> list[Indirect]:
    """Where the features matter as a whole and none does beside the others: the strongest, each alone."""
    features = list(model.study.features)
    if len(features) < 2 or not (overlap.fit.overall.p_value < _SECOND_LOOK_P or overlap.strong_alone()):
        return []
    groups = {leader: others for leader, *others in overlap.groups(list(overlap.shares), LINKED)}
    found: list[Indirect] = []
    for name in sorted(groups, key=lambda name: -overlap.alone(name))[:_MOST_UNADJUSTED]:
        alone = model.adopt(Revision("without", [], without(model, [other for other in features if other != name])))
        if not alone or not alone.stated or alone.stated.exact:
            continue
        is_clear = p_values(alone.stated).get(name, 1) * len(features) < _SECOND_LOOK_P
        if is_clear and not confounded_features(alone, {name: []})[1]:
            found.append(Indirect(name, Overlap(alone.stated), "alone", groups[name]))
    return found
