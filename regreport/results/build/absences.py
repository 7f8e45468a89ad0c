"""Levels in which an outcome never occurs. They have no finite estimate, yet may be the main finding."""

from collections.abc import Iterator

import numpy as np

from regreport.checks.finding import MOST_LISTED
from regreport.data.study import Study
from regreport.results.records.verdict import Absence
from regreport.runtime.arrays import Vector
from regreport.verdict.examined import Examined

# A level that would have fewer at the overall rate may well lack them by chance.
_FEWEST_EXPECTED = 5


def absences_of(model: Examined) -> list[Absence]:
    """The most surprising first."""
    has_unbounded = model.fit is not None and model.fit.statistics.get("unbounded")
    if not (has_unbounded or model.facts.separation):
        return []
    found = [each for name in model.study.features for each in _absences_along(model.study, name)]
    return sorted(found, key=lambda each: -each["expected"])[:MOST_LISTED]


def _outcomes(study: Study) -> Iterator[tuple[str, str | None, Vector]]:
    """Each kind of outcome, its class if it is one, and its rate or share in each row."""
    for code, name in enumerate(study.classes):
        yield "class", name, (study.y == code).astype(float)
    if not study.classes:
        yield "events", None, study.y
    if study.settings.trials or study.settings.failures:
        yield "failures", None, 1 - study.y


def _absences_along(study: Study, name: str) -> Iterator[Absence]:
    feature = study.features[name]
    is_flag = feature.column.kind == "number" and feature.distinct == 2
    if not (feature.is_category or is_flag):
        return
    levels, level_of = np.unique(study.values_of(name), return_inverse=True)
    weights = np.ones(len(study)) if study.row_weights is None else study.row_weights
    sizes, cases = np.bincount(level_of, weights), np.bincount(level_of, study.frequency)
    for outcome, of_class, rates in _outcomes(study):
        observed = np.bincount(level_of, rates * weights)
        expected = observed.sum() * sizes / sizes.sum()
        for position in np.flatnonzero((observed == 0) & (expected >= _FEWEST_EXPECTED)):
            level = float(levels[position])
            yield Absence(
                feature=name,
                level=level if is_flag else feature.column.text_of(level),
                outcome=outcome,
                of_class=of_class,
                cases=round(cases[position]),
                expected=float(expected[position]),
            )
