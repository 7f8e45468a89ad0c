"""An effect's adjusted means and its contrasts, from the results alone."""

from dataclasses import replace

import numpy as np

from regreport.question.records import Contrast, Effect, Mean
from regreport.report import effects, words
from regreport.report.charts.chart import (
    BLUE,
    FULL,
    GREY,
    HALF,
    SERIES,
    Axis,
    Band,
    Chart,
    Line,
    Mark,
    Rule,
    height_for,
    interval_marks,
    styled,
)
from regreport.report.charts.plots.source import ChartSource
from regreport.report.numbers import exists, or_nan
from regreport.report.text import capitalised
from regreport.results.views import effects_of
from regreport.runtime.arrays import Matrix

_MOST_ROWS, _MOST_LEAD_ROWS = 40, 12
# Of the distance between two named rows: how far their series spread.
_SPREAD = 0.5


def figures(source: ChartSource) -> dict[str, list[Chart]]:
    found = {}
    for position, effect in enumerate(effects_of(source.results)):
        charts = [_means(source, effect)] if effects.has_means(effect) else []
        charts += _contrasts(source, effect, _MOST_ROWS)
        height = max((chart.height for chart in charts), default=0)
        width = HALF if len(charts) > 1 else 0.7 * FULL
        found[f"effect-{position}"] = [replace(chart, height=height, width=width) for chart in charts]
    return found


def lead(source: ChartSource) -> list[Chart]:
    effect = effects_of(source.results)[0]
    if effect["by"]:
        return _contrasts(source, effect, _MOST_LEAD_ROWS)
    return [_means(source, effect)] if effects.has_means(effect) else []


def _numbers(records: list[Mean] | list[Contrast]) -> Matrix:
    return np.array([[or_nan(value) for value in (each["estimate"], each["low"], each["high"])] for each in records]).T


def _means(source: ChartSource, effect: Effect) -> Chart:
    results, feature = source.results, effect["feature"]
    series: dict[str, list[Mean]] = {}
    for mean in effect["means"]:
        series.setdefault(", ".join(filter(None, (mean["of_class"], mean["given"]))), []).append(mean)
    name = capitalised(effects.mean_name(results))
    factor = 100 if effects.are_shares(results) else 1
    axis = Axis(source.say("effect.axis-percent-of", mean=name) if factor > 1 else source.locale.plain(name))
    levels = [mean["level"] for mean in next(iter(series.values()))]
    marks: list[Mark] = []
    if not isinstance(levels[0], str):
        for (label, means), colour, dashes in styled(series.items()):
            estimate, low, high = factor * _numbers(means)
            marks += [Band(levels, low, high, colour), Line(levels, estimate, colour, dashes, label or None, width=1.4)]
        return Chart(marks=marks, x=source.axis(feature), y=axis)
    if len(series) > len(SERIES):
        # Many levels of `by`, such as years, go down the side, and the effect's own get the colours.
        names = list(series)
        series = {str(level): [means[k] for means in series.values()] for k, level in enumerate(levels)}
        side = Axis(source.label(effect["by"] or results["data"]["target"]), names=names)
    else:
        side = Axis(source.label(feature), names=list(map(str, levels)))
    shifts = np.linspace(-_SPREAD / 2, _SPREAD / 2, min(len(series), len(SERIES))) if len(series) > 1 else [0.0]
    for ((label, means), colour, _), shift in zip(styled(series.items()), shifts, strict=True):
        marks += interval_marks(*factor * _numbers(means), colour=colour, shift=shift, label=label or None)
    rows = len(side.names or ()) * (1 + (len(shifts) - 1) / 2)
    return Chart(marks=marks, x=axis, y=side, height=min(height_for(round(rows)) + 12, 170))


def _contrasts(source: ChartSource, effect: Effect, most: int) -> list[Chart]:
    results = source.results
    shown = [each for each in effect["contrasts"] if exists(each["estimate"])][:most]
    if not shown:
        return []
    comparisons = [source.locale.plain(effects.comparison(results, effect, each)) for each in shown]
    names, label = comparisons, source.label(effect["feature"])
    if effect["by"] and len(set(comparisons)) == 1:
        names, label = [each["given"] or "" for each in shown], source.label(effect["by"])
    elif effect["by"]:
        pairs = zip(shown, comparisons, strict=True)
        names, label = [source.say("effect.within", given=each["given"], comparison=text) for each, text in pairs], ""

    natural = np.vectorize(lambda value: effects.in_natural_units(results, value), otypes=[float])
    marks: list[Mark] = [Rule(x=1 if effects.is_ratio(results) else 0)]
    crude = [twin for each in shown if (twin := effects.twin_of(each, effect["crude"]))]
    if effect["adjusters"] and len(crude) == len(shown):
        marks += interval_marks(
            *natural(_numbers(crude)),
            colour=GREY,
            shift=-_SPREAD / 3,
            label=source.locale.plain(effects.crude_name(results)),
        )
        marks += interval_marks(
            *natural(_numbers(shown)), colour=BLUE, shift=_SPREAD / 3, label=source.say("effect.adjusted")
        )
    else:
        marks += interval_marks(*natural(_numbers(shown)))
    target = words.fitted_target(results) if results["scale"] == "sqrt" else results["data"]["target"]
    axis = Axis(source.say(f"effect.axis-{effects.measure(results)}", target=target), log=effects.is_ratio(results))
    return [Chart(marks=marks, x=axis, y=Axis(label, names=names), height=height_for(len(shown)) + 12)]
