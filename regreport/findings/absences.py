"""Levels and other sets of rows in which an outcome never occurs: a finding, although no estimate is finite."""

from collections.abc import Iterator

import numpy as np

from regreport.checks.finding import MOST_LISTED
from regreport.data.study import Study
from regreport.data.terms import Feature
from regreport.findings.records import Absence
from regreport.fitting.families import has_trait
from regreport.fitting.family import Trait
from regreport.fitting.model import FittedModel
from regreport.runtime.arrays import Vector

# A level that expects fewer events than this at the overall rate may well have none by chance.
_FEWEST_EXPECTED = 5


def absences_of(model: FittedModel) -> list[Absence]:
    """Return the levels in which an outcome never occurs, the largest expected count first."""
    has_unbounded = model.pooled is not None and model.pooled.statistics.get("unbounded")
    if not (has_unbounded or model.separation):
        return []
    found = [each for name in model.study.features for each in _absences_along(model.study, name)]
    return sorted(found, key=lambda each: -each["expected"])[:MOST_LISTED]


def separating_features(model: FittedModel) -> list[str]:
    """Return the features that separate such rows jointly or as numbers, rather than by a single level."""
    if separation := model.separation:
        return separation.beyond_levels if separation.expected >= _FEWEST_EXPECTED else []
    study, fit = model.study, model.pooled
    if not fit or fit.at_bound is None or not fit.unbounded:
        return []
    apart, by_level = fit.at_bound.copy(), set()
    for name in filter(lambda name: _has_levels(study.features[name]), study.features):
        values = study.values_of(name)
        at_one_bound = ~np.isin(values, values[study.y == 0]) | ~np.isin(values, values[study.y > 0])
        if (in_empty_level := at_one_bound & ~np.isin(values, values[~fit.at_bound])).any():
            apart &= ~in_empty_level
            by_level.add(name)
    weights = np.ones(len(study)) if study.row_weights is None else study.row_weights
    lacking = np.abs(study.y - np.average(study.y, weights=weights))[apart] @ weights[apart]
    if lacking * _events_per_unit(study) < _FEWEST_EXPECTED:
        return []
    terms = [term for label, term in zip(fit.design.labels, fit.design.terms, strict=True) if label in fit.unbounded]
    terms = [term for term in terms if by_level.isdisjoint(term.variables)] or terms
    return list(dict.fromkeys(name for term in terms for name in term.variables))


def _has_levels(feature: Feature) -> bool:
    return feature.is_category or (feature.column.kind == "number" and feature.distinct == 2)


def _events_per_unit(study: Study) -> float:
    """Return how many events one unit of an amount or share is worth: those of a count that varied as much."""
    if not has_trait(study, Trait.ESTIMATED_DISPERSION):
        return 1.0
    mean, sizes = np.average(study.y, weights=study.row_weights), 1 if study.weights is None else study.weights
    variance = study.total(sizes * (study.y - mean) ** 2) / study.cases
    return float(mean * (1 - mean / study.response.bounds[1]) / variance)


def _outcomes(study: Study) -> Iterator[tuple[str, str | None, Vector]]:
    """Yield each kind of outcome, its class if it is one, and its rate or share in each row."""
    for code, name in enumerate(study.classes):
        yield "class", name, (study.y == code).astype(float)
    if not study.classes:
        yield "events", None, study.y * _events_per_unit(study)
    if study.response.kind == "share":
        yield "shortfall", None, (study.response.bounds[1] - study.y) * _events_per_unit(study)
    if study.settings.trials or study.settings.failures:
        yield "failures", None, 1 - study.y


def _absences_along(study: Study, name: str) -> Iterator[Absence]:
    feature = study.features[name]
    if not _has_levels(feature):
        return
    # A value that was filled in is no fact, so such rows form a last level that is not told.
    values = study.observed_values_of(name) if name in study.gaps else study.values_of(name)
    levels, level_of = np.unique(values, return_inverse=True)
    weights = np.ones(len(study)) if study.row_weights is None else study.row_weights
    sizes, cases = np.bincount(level_of, weights), np.bincount(level_of, None if study.survey else study.frequency)
    for outcome, of_class, rates in _outcomes(study):
        observed = np.bincount(level_of, rates * weights)
        expected = observed.sum() * sizes / sizes.sum()
        for position in np.flatnonzero((observed == 0) & (expected >= _FEWEST_EXPECTED) & ~np.isnan(levels)):
            level = float(levels[position])
            yield Absence(
                feature=name,
                level=feature.column.text_of(level) if feature.is_category else level,
                outcome=outcome,
                of_class=of_class,
                cases=round(cases[position]),
                expected=float(expected[position]),
            )
