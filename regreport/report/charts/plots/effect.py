"""Charts of an effect's adjusted means and contrasts, made from the results alone."""

from dataclasses import replace

import numpy as np

from regreport.findings.question.records import Contrast, Effect, Mean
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
from regreport.report.charts.plots.marks import SPREAD, shifts
from regreport.report.charts.plots.source import ChartSource
from regreport.report.phrases import effects, words
from regreport.report.text import capitalised
from regreport.report.text.numbers import exists, or_nan
from regreport.results.views import effects_of
from regreport.runtime.arrays import Matrix

_MOST_ROWS, _MOST_LEAD_ROWS = 40, 12
_MOST_SERIES = len(SERIES)
# Clipping ratios here keeps their axis finite.
_LARGEST_RATIO = 1e30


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
    factor = 100 if words.are_shares(results) else 1
    axis = Axis(source.say("effect.axis-percent-of", mean=name) if factor > 1 else source.locale.plain(name))
    levels = [mean["level"] for mean in next(iter(series.values()))]
    marks: list[Mark] = []
    if not isinstance(levels[0], str):
        for (label, means), colour, dashes in styled(series.items()):
            estimate, low, high = factor * _numbers(means)
            marks += [Band(levels, low, high, colour), Line(levels, estimate, colour, dashes, label or None, width=1.4)]
        return Chart(marks=marks, x=source.axis(feature), y=axis)
    if len(series) > len(SERIES):
        # Many levels of `by`, such as years, go down the side, and the effect's own levels get the colours.
        names = list(series)
        series = {str(level): [means[k] for means in series.values()] for k, level in enumerate(levels)}
        side = Axis(source.label(effect["by"] or results["data"]["target"]), names=names)
    else:
        side = Axis(source.label(feature), names=list(map(str, levels)))
    offsets = shifts(len(series))
    for ((label, means), colour, _), shift in zip(styled(series.items()), offsets, strict=True):
        marks += interval_marks(*factor * _numbers(means), colour=colour, shift=shift, label=label or None)
    rows = len(side.names or ()) * (1 + (len(offsets) - 1) / 2)
    return Chart(marks=marks, x=axis, y=side, height=min(height_for(round(rows)) + 12, 170))


def _contrasts(source: ChartSource, effect: Effect, most: int) -> list[Chart]:
    results = source.results
    estimable = [each for each in effect["contrasts"] if exists(each["estimate"])]
    if not (shown := estimable[:most]):
        return []
    comparisons = [source.locale.plain(effects.comparison(results, effect, each)) for each in shown]
    if effect["by"] and 1 < len(set(comparisons)) <= _MOST_SERIES:
        side, marks = _series_within(source, effect["by"], shown, comparisons)
    else:
        side, marks = _side(source, effect, shown, comparisons), _beside_crude(source, effect, shown)
    target = words.fitted_target(results) if effects.is_rescaled(results) else results["data"]["target"]
    axis = Axis(source.say(f"effect.axis-{effects.measure(results)}", target=target), log=effects.is_ratio(results))
    title = ""
    if len(shown) < len(estimable):
        title = source.say("charts.first-contrasts", shown=len(shown), total=len(estimable))
    elif effect["by"] and len(set(comparisons)) == 1:
        # The rows name the levels of `by`, so nothing else says what is compared.
        title = source.say("effect.within", given=effect["feature"], comparison=comparisons[0])
    elif effect["by"]:
        title = source.label(effect["feature"])
    chart = Chart(
        marks=[Rule(x=1 if effects.is_ratio(results) else 0), *marks],
        x=axis,
        y=side,
        title=title,
        height=height_for(len(shown)) + 12,
    )
    return [chart]


def _natural(source: ChartSource, contrasts: list[Contrast]) -> Matrix:
    natural = np.array(
        [[effects.in_natural_units(source.results, each) for each in row] for row in _numbers(contrasts)]
    )
    return np.clip(natural, 1 / _LARGEST_RATIO, _LARGEST_RATIO) if effects.is_ratio(source.results) else natural


def _series_within(
    source: ChartSource, by: str, shown: list[Contrast], comparisons: list[str]
) -> tuple[Axis, list[Mark]]:
    """Give each level of `by` a row and each comparison a colour, so that no name is repeated."""
    levels = list(dict.fromkeys(each["given"] or "" for each in shown))
    values = {comparison: np.full((3, len(levels)), np.nan) for comparison in comparisons}
    for contrast, comparison, numbers in zip(shown, comparisons, _natural(source, shown).T, strict=True):
        values[comparison][:, levels.index(contrast["given"] or "")] = numbers
    marks: list[Mark] = []
    for (comparison, colour, _), shift in zip(styled(values), shifts(len(values)), strict=True):
        marks += interval_marks(*values[comparison], colour=colour, shift=shift, label=comparison)
    return Axis(source.label(by), names=levels), marks


def _side(source: ChartSource, effect: Effect, shown: list[Contrast], comparisons: list[str]) -> Axis:
    """Return a y axis with a named row for each contrast."""
    if not effect["by"]:
        return Axis(source.label(effect["feature"]), names=comparisons)
    if len(set(comparisons)) == 1:
        return Axis(source.label(effect["by"]), names=[each["given"] or "" for each in shown])
    pairs = zip(shown, comparisons, strict=True)
    return Axis(names=[source.say("effect.within", given=each["given"], comparison=text) for each, text in pairs])


def _beside_crude(source: ChartSource, effect: Effect, shown: list[Contrast]) -> list[Mark]:
    crude = [twin for each in shown if (twin := effects.matching_contrast(each, effect["crude"]))]
    if not effect["adjusters"] or len(crude) < len(shown):
        return interval_marks(*_natural(source, shown))
    crude_name = source.locale.plain(effects.crude_name(source.results))
    return [
        *interval_marks(*_natural(source, crude), colour=GREY, shift=-SPREAD / 3, label=crude_name),
        *interval_marks(*_natural(source, shown), colour=BLUE, shift=SPREAD / 3, label=source.say("effect.adjusted")),
    ]
