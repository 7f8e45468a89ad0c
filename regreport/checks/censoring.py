"""A target that was not seen in full: times that ended before their event, or a pile at a floor or ceiling."""

from typing import NotRequired

import numpy as np
from typing_extensions import TypedDict

from regreport.checks.finding import Finding, Status
from regreport.checks.follow_ups import (
    MOST_STATUSES,
    at_end_of_study,
    could_be_flag,
    is_named_as_flag,
    named_times,
    neighbouring_pairs,
)
from regreport.data.study import Study
from regreport.data.terms import Feature
from regreport.data.vocabulary import DURATION, OCCASION, STAY
from regreport.fitting.model import FittedModel
from regreport.runtime.arrays import Indices, Vector
from regreport.solvers.descriptive import ranks_of

PILE_SHARE = 0.15
# Fewer zeros are a pile too if they lie this many steps below the other values, and this many SDs below their mean.
_DETACHED_SHARE, _STEPS_APART, _SDS_APART = 0.03, 3, 3
# A count's zeros can be many, but then its ones and twos are not rare.
_TIMES_ITS_NEIGHBOURS = 10
_FEWEST_VALUES = 6
# A time is near zero below this share of the median. A correlation is clear beyond this many standard errors.
_NEAR_ZERO, _CLEAR = 0.15, 3.0
# Observed times take this many values, or one per few rows in a small table. Contract terms take fewer.
_MANY_TIMES, _ROWS_PER_TIME = 20, 5


class CensoringEvidence(TypedDict):
    duration: NotRequired[str]
    event: NotRequired[str]
    """With `duration`, the two columns that make a survival time. One of them is the target."""
    value: NotRequired[float]
    share: NotRequired[float]
    """Of the rows that lie at `value`, which is the target's floor or its ceiling."""


def check_censoring(model: FittedModel) -> Finding[CensoringEvidence]:
    study = model.study
    is_sought = "survival" not in study.settings.skip
    if is_sought and (found := _survival_columns(study)):
        duration, event, is_sure = found
        other, evidence = (
            event if duration == study.target.name else duration,
            CensoringEvidence(duration=duration, event=event),
        )
        return Finding(
            Status.FAIL if is_sure else Status.CAUTION,
            "survival" if is_sure else "perhaps_survival",
            [other],
            evidence=evidence,
        )
    if not study.classes and not study.settings.size and study.target.distinct >= _FEWEST_VALUES:
        values, counts = np.unique(study.values_of(study.target.name, study.subsample.index), return_counts=True)
        is_whole = not (values % 1).any()
        for reason, end in (("floor", slice(None)), ("ceiling", slice(None, None, -1))):
            pile, share = counts[end][0], counts[end][0] / counts.sum()
            is_apart = pile >= (_TIMES_ITS_NEIGHBOURS if is_whole else 4) * counts[end][1:4].max(initial=0)
            # A family for amounts or shares expects rows at its bounds.
            is_expected = values[end][0] in study.response.bounds and not study.response.is_count
            is_detached = reason == "floor" and share >= _DETACHED_SHARE and are_detached_zeros(values, counts)
            if ((share >= PILE_SHARE and is_apart) or is_detached) and not is_expected:
                evidence = CensoringEvidence(value=float(values[end][0]), share=float(share))
                return Finding(Status.CAUTION, reason, evidence=evidence)
    return Finding(Status.SKIPPED, "no_event") if is_sought and _could_be_survival(study) else Finding(Status.PASS)


def are_detached_zeros(values: Vector, counts: Indices) -> bool:
    """Return whether zeros lie far below a bell of other values, as the marks of those who sat no exam do."""
    rest = np.repeat(values[1:], counts[1:])
    is_below_a_gap = values[0] == 0 and values[1] > _STEPS_APART * np.median(np.diff(values[1:]))
    return bool(is_below_a_gap and rest.mean() > _SDS_APART * rest.std())


def _could_be_survival(study: Study) -> bool:
    """Return whether the values could be a time and an event flag, which uninformative names cannot rule out."""
    if study.target.distinct == 2:
        return any(_could_be_time(feature) for feature in study.features.values())
    has_flag = any(each.distinct == 2 for each in study.features.values())
    return _could_be_time(study.target) and (has_flag or DURATION.occur_in(study.target.name))


def _could_be_time(feature: Feature) -> bool:
    return (
        feature.column.kind == "number"
        and feature.low >= 0
        and feature.distinct > MOST_STATUSES
        and not feature.is_year
    )


def _survival_columns(study: Study) -> tuple[str, str, bool] | None:
    """Find the time, the event flag, and whether the values confirm their names. Dropping one leaves it censored."""
    target, spec = study.target, study.settings.model_spec
    if target.distinct <= MOST_STATUSES:
        times = [name for name, each in study.features.items() if _could_be_time(each) and DURATION.are_all_of(name)]
        # The end of a study shows in the values, so the name of a period will do.
        periods = [name for name, each in study.features.items() if _could_be_time(each) and each.low <= 1]
        for name in [*times, *filter(OCCASION.are_all_of, periods)] if target.distinct == 2 else ():
            if _marks_the_end_of_study(study, name, target.name):
                return name, target.name, True
        if not (is_named_as_flag(target.name) and could_be_flag(study, target.name)):
            return None
        # A customer's tenure or a loan's term is as often a feature.
        named = [name for name in named_times(study) if name not in (*spec.exclude, *spec.role_columns)]
        follow_ups = _beside_first(study, [name for name in named if _look_censored(study, name, target.name)])
        return (follow_ups[0], target.name, True) if follow_ups else (times[0], target.name, False) if times else None
    if not _could_be_time(target) or spec.size:
        return None
    is_duration = DURATION.occur_in(target.name) and not STAY.occur_in(target.name)
    barred = {target.name, *spec.role_columns, *spec.exclude}
    flags = [name for name, each in study.table.columns.items() if name not in barred and not each.problem]
    named = [name for name in flags if name.casefold().startswith("cens") or (is_duration and is_named_as_flag(name))]
    for name in _beside_first(study, [name for name in named if could_be_flag(study, name)]):
        return target.name, name, _look_censored(study, target.name, name)
    for name in (name for name, each in study.features.items() if each.distinct == 2):
        if (is_duration or is_named_as_flag(name)) and _marks_the_end_of_study(study, target.name, name):
            return target.name, name, True
        if is_duration and len(name) == 1 == len(target.name):
            return target.name, name, False
    return None


def _beside_first(study: Study, names: list[str]) -> list[str]:
    """Put first the column that is the target's own, in a table with several times and flags."""
    pairs = [{*pair} for pair in neighbouring_pairs(study)] if len(names) > 1 else []
    return sorted(names, key=lambda name: {name, study.target.name} not in pairs)


def _look_censored(study: Study, time: str, flag: str) -> bool:
    """Return whether the times take many values, and either start near zero or differ by the event flag."""
    times, flags = (study.values_of(name, study.subsample.index) for name in (time, flag))
    is_known = ~np.isnan(times + flags)
    times, flags = times[is_known], flags[is_known]
    if len(np.unique(times)) < min(_MANY_TIMES, len(times) / _ROWS_PER_TIME):
        return False
    if times.min() < _NEAR_ZERO * np.median(times):
        return True
    correlation = np.corrcoef(ranks_of(times), flags == flags.min())[0, 1]
    return bool(abs(correlation) * np.sqrt(len(times)) > _CLEAR)


def _marks_the_end_of_study(study: Study, time: str, flag: str) -> bool:
    return at_end_of_study(*(study.values_of(name, study.subsample.index) for name in (time, flag))) is not None
