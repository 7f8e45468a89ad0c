"""The times, events and strata of a survival model, checked."""

from dataclasses import replace

import numpy as np

from regreport.data.sample import Sample
from regreport.data.study import Study
from regreport.data.vocabulary import EVENT_LEVEL, NO_EVENT_LEVEL
from regreport.reading.table import Column
from regreport.runtime.arrays import Mask, Vector
from regreport.runtime.errors import InputError, rows_in_all
from regreport.solvers.survival.risk_sets import FollowUp
from regreport.spec.model import ModelSpec
from regreport.spec.names import find_names

# Times that agree to this many digits of the longest are tied, as they differ by rounding alone.
_TIME_DIGITS = 11
_MOST_SHOWN = 6


def survival_study(sample: Sample, spec: ModelSpec) -> Study:
    """Return the study of a spec with an event, not yet imputed."""
    # A time is a number, however few values it has.
    study = sample.study(replace(spec, task="regression"), with_split=False)
    selection = study.selection
    if study.scale:
        raise InputError(
            f'Cox regression uses only the order of the times. Write "{selection.target}" as it is.', "plain-target"
        )
    if not study.design.intercept:
        raise InputError(
            "The baseline hazard takes the place of an intercept, so leave - 1 out of the formula.",
            "needs",
            option="event",
            other_option="intercept",
            control="intercept",
        )
    for name in {selection.settings.event, selection.settings.entry} & {*study.features}:
        raise InputError(
            f'"{name}" describes the follow-up, so it cannot be a feature as well.', "follow-up-feature", name=name
        )
    for name in {*selection.settings.strata_columns} & {*selection.settings.effect}:
        raise InputError(
            f'"{name}" cannot be both --effect and --strata, which have no hazard ratio. Leave out one.',
            "two-roles",
            name=name,
            option="effect",
            other_option="strata",
        )
    # A date that merely orders the rows has no role here.
    idle = {selection.time: "date"} if selection.time else {}
    settings = replace(selection.settings, task=None)
    selection = replace(selection, settings=settings, time=None, set_aside={**idle, **selection.set_aside})
    return replace(study, selection=selection, response=replace(study.response, family="cox"), time=None)


def follow_up_of(study: Study) -> FollowUp:
    settings = study.settings
    stop = _times(study, study.target.name)
    decimals = _TIME_DIGITS - int(np.ceil(np.log10(stop.max())))
    stop, start = stop.round(decimals), _times(study, settings.entry).round(decimals) if settings.entry else None
    if start is not None:
        _refuse(study, stop <= start, f'"{study.target.name}" must be later than "{settings.entry}", but is not')
    strata = None
    for name in settings.strata_columns:
        codes = np.unique(study.values_of(name), return_inverse=True)[1]
        strata = codes if strata is None else np.unique(strata * (codes.max() + 1) + codes, return_inverse=True)[1]
    event = np.isin(study.values_of(settings.event or ""), list(event_levels(study).values()))
    return FollowUp(stop=stop, event=event, start=start, strata=strata)


def event_levels(study: Study) -> dict[str, float]:
    """Return the values that mark an event, by their text: those that were named, or else the plain one of two."""
    column = study.table.columns[study.settings.event or ""]
    if column.kind == "date":
        raise InputError(
            f'--event takes a flag, and "{column.name}" holds dates. Make a column of 0 and 1 from it.',
            "unsuited",
            option="event",
            name=column.name,
        )
    values = np.unique(study.values_of(column.name))
    levels = {column.text_of(value): float(value) for value in values[:1000]}
    shown = ", ".join(list(levels)[:_MOST_SHOWN]) + ", …" * (len(levels) > _MOST_SHOWN)
    if named := study.settings.event_level:
        if not (found := find_names(named, levels, may_lack=True)) or len(found) < len(",".join(named).split(",")):
            raise InputError(
                f'--event-level names a value that "{column.name}" lacks in these rows. It has {shown}.',
                "which-event",
                name=column.name,
                values=shown,
            )
        return {level: levels[level] for level in found}
    if len(levels) > 2:
        raise InputError(
            f'The event column "{column.name}" has {len(values):,} values ({shown}), and two are needed. Name those '
            "that are the event in --event-level; the others then count as censored.",
            "which-event",
            name=column.name,
            values=shown,
        )
    if (level := _plain_event(column, levels)) is not None:
        return {level: levels[level]}
    if len(levels) == 1:
        raise InputError(
            f'"{column.name}" is {shown} in every usable row, so there is no event to model.',
            "one-value",
            option="event",
            name=column.name,
        )
    raise InputError(
        f'It is not clear which value of "{column.name}" ({shown}) is the event. Name it in --event-level.',
        "which-event",
        name=column.name,
        values=shown,
    )


def _plain_event(column: Column, levels: dict[str, float]) -> str | None:
    if column.kind == "number":
        return max(levels, key=levels.__getitem__) if len(levels) == 2 or max(levels.values()) > 0 else None
    # "Not dead" names both, and is no event.
    others = [level for level in levels if not NO_EVENT_LEVEL.occur_in(level)]
    if len(others) == 1 < len(levels):
        return others[0]
    events = [level for level in others if EVENT_LEVEL.occur_in(level)]
    return events[0] if len(events) == 1 else None


def _times(study: Study, name: str) -> Vector:
    if study.table.columns[name].kind != "number":
        raise InputError(
            f'"{name}" must hold lengths of time as numbers, such as days since the start.', "not-durations", name=name
        )
    times = study.values_of(name)
    _refuse(study, times < 0, f'A time cannot be negative, but "{name}" is')
    return times


def _refuse(study: Study, is_wrong: Mask, fault: str) -> None:
    if is_wrong.any():
        place, count = study.table.places.of(study.positions[is_wrong.argmax()]), int(is_wrong.sum())
        raise InputError(
            f"{fault} on {place}{rows_in_all(count)}. Correct the file, or use --drop-rows.",
            "bad-follow-up",
            place=place,
            count=count,
        )
