"""A target that was not seen in full: times that ended before their event, or a pile at a floor or ceiling."""

from typing import NotRequired

import numpy as np
from typing_extensions import TypedDict

from regreport.checks.finding import Facts, Finding, Status
from regreport.data.study import Study
from regreport.data.vocabulary import CENSORING_FLAG, DURATION, EVENT_FLAG, STAY
from regreport.reading.table import Column

PILE_SHARE = 0.15
# A count's zeros can be many, but then its ones and twos are not rare.
_TIMES_ITS_NEIGHBOURS = 10
_FEWEST_VALUES = 6
# Beside "censored", a status can name a few kinds of event.
_MOST_STATUSES = 4


class CensoringEvidence(TypedDict):
    duration: NotRequired[str]
    event: NotRequired[str]
    """With `duration`, the two columns that make a survival time. One of them is the target."""
    value: NotRequired[float]
    share: NotRequired[float]
    """Of the rows that lie at `value`, which is the target's floor or its ceiling."""


def check_censoring(facts: Facts) -> Finding[CensoringEvidence]:
    study = facts.study
    if pair := _survival_columns(study):
        duration, event = pair
        other = event if duration == study.target.name else duration
        return Finding(Status.FAIL, "survival", [other], evidence=CensoringEvidence(duration=duration, event=event))
    if not study.classes and not study.settings.model_spec.size and study.target.distinct >= _FEWEST_VALUES:
        values, counts = np.unique(study.values_of(study.target.name, study.subsample.index), return_counts=True)
        is_whole = not (values % 1).any()
        for reason, end in (("floor", slice(None)), ("ceiling", slice(None, None, -1))):
            pile, share = counts[end][0], counts[end][0] / counts.sum()
            is_apart = pile >= (_TIMES_ITS_NEIGHBOURS if is_whole else 4) * counts[end][1:4].max(initial=0)
            if share >= PILE_SHARE and is_apart:
                evidence = CensoringEvidence(value=float(values[end][0]), share=float(share))
                return Finding(Status.CAUTION, reason, evidence=evidence)
    return Finding(Status.PASS)


def _survival_columns(study: Study) -> tuple[str, str] | None:
    """Also where the other column is no feature: leaving it out does not complete the times."""
    target, spec = study.target.column, study.settings.model_spec
    others = [
        column
        for name, column in study.table.columns.items()
        if name != target.name and name not in spec.role_columns and not column.problem
    ]
    if study.target.distinct <= _MOST_STATUSES:
        is_flag = CENSORING_FLAG.are_all_of(target.name) or EVENT_FLAG.are_all_of(target.name)
        times = [each for each in others if is_flag and each.name in study.features and _is_follow_up(study, each)]
        return (times[0].name, target.name) if times else None
    if study.classes or study.target.low < 0 or spec.size:
        return None
    is_duration = DURATION.occur_in(target.name) and not STAY.occur_in(target.name)
    for column in others:
        is_named = CENSORING_FLAG.are_all_of(column.name) or (is_duration and EVENT_FLAG.are_all_of(column.name))
        if is_duration and (CENSORING_FLAG.occur_in(column.name) or _names_an_end(column.name)):
            is_named = True
        if column.name.casefold() in ("event", "events", "delta") and not is_duration:
            is_named = False
        if is_named and 2 <= _count_values(study, column) <= _MOST_STATUSES:
            return target.name, column.name
    flags = [name for name, feature in study.features.items() if feature.distinct == 2]
    # A column such as `death` can hold the day of it, and for the living the day on which the study closed.
    is_day_of_event = EVENT_FLAG.are_all_of(target.name)
    for name in flags:
        if is_duration and _marks_the_end_of_study(study, name, 1):
            return target.name, name
        if is_day_of_event and EVENT_FLAG.are_all_of(name) and _marks_the_end_of_study(study, name, 0.5):
            return target.name, name
    return None


def _names_an_end(name: str) -> bool:
    """As in `os_status` or `death_event`, and not `marital_status`."""
    return DURATION.occur_in(name) and EVENT_FLAG.occur_in(name)


def _is_follow_up(study: Study, column: Column) -> bool:
    feature = study.features[column.name]
    is_named = DURATION.are_all_of(column.name) and column.name.casefold() not in ("t", "week", "length", "years")
    return is_named and column.kind == "number" and feature.low >= 0 and feature.distinct >= min(15, len(study) / 2)


def _count_values(study: Study, column: Column) -> int:
    values = study.values_of(column.name, study.subsample.index)
    return len(np.unique(values[~np.isnan(values)]))


def _marks_the_end_of_study(study: Study, name: str, share: float) -> bool:
    """Whether this share of the rows with one of a flag's values lie at the longest time."""
    rows = study.subsample
    at_end, flag = rows.y == rows.y.max(), rows.column(name)
    return any(at_end[flag == value].mean() >= share and (flag == value).sum() >= 5 for value in np.unique(flag))
