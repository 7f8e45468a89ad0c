"""Features that were made from another feature, and could not be held fixed while that one moves."""

import numpy as np
import pandas as pd

from regreport.checks import finding_of
from regreport.checks.leakage import between_levels
from regreport.data.study import Study
from regreport.fitting.comparisons.groups import ABOUT_AS_WELL
from regreport.fitting.comparisons.overlap import Overlap
from regreport.fitting.comparisons.screen import Screen
from regreport.fitting.model import FittedModel
from regreport.runtime.arrays import Matrix
from regreport.solvers.descriptive import rank_correlation, ranks_of
from regreport.spec.revision import Revision

_COMPARED_ROWS, _FEWEST_VALUES, _MOST_COMPARED = 500, 5, 100
_FEWEST_ROWS = 20
# Rounding leaves less than this share of the variance.
_ROUNDING = 1e-6
_PLAINER = 1.1


def repeats(model: FittedModel) -> Revision | None:
    """Drop a column that repeats another, such as the number of a category or a measurement in other units."""
    study, fit = model.study, model.fit
    if not fit or not fit.aliased:
        return None
    found: dict[str, str] = {}
    for names in finding_of(model, "collinearity").evidence["tangles"]:
        if len(names) != 2 or not found.keys().isdisjoint(names):
            continue
        # A category is kept over its numeric codes; otherwise the first column is kept.
        twin, kept = sorted(names, key=lambda name: study.features[name].is_category)
        if (
            _determine_each_other(study, twin, kept)
            and not _is_trait(study, twin, kept)
            and twin not in study.selection.named
            and twin not in found.values()
        ):
            found[twin] = kept
    return _set_aside(model, found)


def _determine_each_other(study: Study, first: str, second: str) -> bool:
    """Return whether two features map one to one on all rows. Aliasing alone needs only one shared level."""
    if not (study.features[first].is_category or study.features[second].is_category):
        return True
    distinct = pd.DataFrame({name: study.values_of(name) for name in (first, second)}).drop_duplicates()
    return distinct[first].is_unique and distinct[second].is_unique


def _is_trait(study: Study, name: str, category: str) -> bool:
    """Return whether a number measures something about each level. Only near-consecutive integers are level codes."""
    feature = study.features[name]
    if feature.is_category or not study.features[category].is_category or feature.distinct == 2:
        return False
    return bool((study.subsample.column(name) % 1).any() or feature.high - feature.low > 2 * feature.distinct)


def combinations(model: FittedModel) -> Revision | None:
    """Drop a numeric feature that is an exact combination of several others, and so makes them inestimable."""
    study, found = model.study, dict[str, list[str]]()
    aliased_sets = finding_of(model, "collinearity").evidence["tangles"] if model.fit and model.fit.aliased else []
    for names in aliased_sets:
        are_numbers = not any(study.features[name].is_category for name in names)
        if len(names) > 2 and are_numbers and {*found, *study.selection.named}.isdisjoint(names):
            made = _made_from_the_rest(study, names)
            found[made] = [name for name in names if name != made]
    if not found:
        return None
    return _without(model, list(found), [part for parts in found.values() for part in parts if part not in found])


def numbered_cells(model: FittedModel) -> Revision | None:
    """Drop an integer feature that numbers the combinations of a design's factors."""
    study = model.study
    aliased_sets = finding_of(model, "collinearity").evidence["tangles"] if model.fit and model.fit.aliased else []
    for names in aliased_sets:
        *factors, finest = sorted((study.features[name] for name in names), key=lambda each: each.distinct)
        is_numbering = not finest.is_category and not (study.subsample.column(finest.name) % 1).any()
        if is_numbering and len(factors) > 1 and factors[-1].distinct < finest.distinct:
            return _without(model, [finest.name], [each.name for each in factors])
    return None


def _made_from_the_rest(study: Study, names: list[str]) -> str:
    """Choose the column to drop: the commonest indicator (the baseline), a difference, a sum, or the finest-grained."""
    features, values = [study.features[name] for name in names], study.subsample.only(names).values
    if all(feature.distinct == 2 for feature in features):
        return max(features, key=lambda feature: feature.mean).name
    if len(signed := [feature for feature in features if feature.low < 0]) == 1:
        return signed[0].name
    for name, own in zip(names, values, strict=True):
        rest = values.sum(0) - own
        # Among signed numbers, any difference is a sum too.
        counts = [len(names) - 1] if signed else [1, len(names) - 1]
        if any(np.allclose(own, rest / count, 0, _ROUNDING * np.ptp(own)) for count in counts):
            # A whole that goes with the target more than any part does is the plainer feature.
            shares = {each: gain.share for each, gain in Screen(study).alone.items()}
            parts = [feature for feature in features if feature.name != name]
            is_plainer = all(shares.get(name, 0) > _PLAINER * shares.get(part.name, 1) for part in parts)
            return max(parts, key=lambda part: part.sd).name if is_plainer else name
    return max(signed or features, key=lambda feature: feature.sd if signed else feature.distinct).name


def _set_aside(model: FittedModel, sources: dict[str, str]) -> Revision | None:
    return _without(model, list(sources), list(sources.values())) if sources else None


def _without(model: FittedModel, twins: list[str], repeated: list[str]) -> Revision:
    evidence = {"repeated": list(dict.fromkeys(repeated))}
    return Revision("twins", ["collinearity"], {"exclude": (*model.spec.exclude, *twins)}, twins, evidence)


def transforms(model: FittedModel) -> Revision | None:
    """Drop logarithms and squares of other features. The search then chooses each feature's scale and curve."""
    study = model.study
    found = {**_transform_sources(study, "log"), **_transform_sources(study, "square")}
    chosen = {name: source for name, source in found.items() if source not in found}
    return _set_aside(model, {name: source for name, source in chosen.items() if name not in study.selection.named})


def redundant_columns_of(study: Study, name: str) -> list[str]:
    """Return the features that are this one's logarithm or square, or of which it is the logarithm or square."""
    pairs = (*_transform_sources(study, "log").items(), *_transform_sources(study, "square").items())
    return [made if source == name else source for made, source in pairs if name in (made, source)]


def twins_of_effects(model: FittedModel) -> Revision | None:
    return _set_aside(
        model, {twin: name for name in model.spec.effect for twin in redundant_columns_of(model.study, name)}
    )


def _transform_sources(study: Study, transform: str) -> dict[str, str]:
    """Map each feature that is this transform of another, up to a change of units, to that other feature."""
    numbers = [name for name, each in study.features.items() if each.column.kind == "number"]
    names = [name for name in numbers if study.features[name].distinct >= _FEWEST_VALUES][:_MOST_COMPARED]
    if len(names) < 2 or len(study) < _FEWEST_ROWS:
        return {}
    rows = study.subsample.thinned(_COMPARED_ROWS, 0).only(names)
    # Imputed values follow no transform exactly.
    is_observed = np.ones(len(rows), bool)
    for name in study.gaps.keys() & names:
        is_observed &= ~np.isnan(study.observed_values_of(name, rows.index))
    values = rows.values[:, is_observed] if is_observed.sum() >= _FEWEST_ROWS else rows.values
    with np.errstate(all="ignore"):
        shaped = np.log(values) if transform == "log" else values**2
        left = 1 - (_standardized(shaped) @ _standardized(values).T) ** 2
        # Over a narrow range, such as of years, any transform is all but the column itself.
        straight_left = 1 - (_standardized(values) @ _standardized(values).T) ** 2
    pairs = np.argwhere((left < _ROUNDING) & (left < straight_left / 100))
    return {names[made]: names[source] for source, made in pairs if made != source}


def _standardized(rows: Matrix) -> Matrix:
    centred = rows - rows.mean(1, keepdims=True)
    return centred / np.linalg.norm(centred, axis=1, keepdims=True)


def bands(model: FittedModel) -> Revision | None:
    """Drop a category that only cuts a numeric feature into bands, where the target follows that number one way."""
    study, rows = model.study, model.study.subsample
    if not model.fit or model.fit.exact or model.fit.blocks > 1:
        return None
    for name, numbers in Overlap(model.fit).bands.items():
        for number in numbers:
            as_a_number = rank_correlation(rows.column(number), rows.y) ** 2
            is_finer = study.features[number].distinct > 2 * study.features[name].distinct
            if is_finer and as_a_number > ABOUT_AS_WELL * between_levels(ranks_of(rows.y), rows.column(name)):
                return _without(model, [name], [number])
    return None
