"""The chart beside each finding of page one, on the target's own scale."""

from dataclasses import replace

import numpy as np

from regreport.findings.variation import Variation
from regreport.fitting.comparisons.mean_comparisons import Curve
from regreport.fitting.comparisons.size import Size
from regreport.report.charts.chart import (
    BLUE,
    GREY,
    HALF,
    PALE,
    Axis,
    Band,
    Callout,
    Chart,
    Line,
    Mark,
    Points,
    interval_marks,
    styled,
)
from regreport.report.charts.plots import effect
from regreport.report.charts.plots.source import JITTER, ChartSource, value_text
from regreport.report.phrases import words
from regreport.report.phrases.claims import quoted_means
from regreport.report.phrases.values import is_number
from regreport.report.sections.figures import MOST_ASSUMPTIONS, leading_claims, listed_runners_up, parts_of_answer
from regreport.report.text import say
from regreport.results.records import Claim
from regreport.runtime.arrays import Indices, Vector

# The findings share this many millimetres, less what the scores and each assumption take.
_ROOM, _FOR_SCORES, _FOR_ASSUMPTION, _FOR_RUNNER_UP = 172.0, 30.0, 9.0, 5.0
_LETTER_IS_SHORTER, _FOR_AXIS, _FOR_LEVEL = 18.0, 12.0, 6.0
_LOWEST, _TALLEST, _LONE_WIDTH = 35.0, 72.0, 140.0
# The intervals of two subgroups at one level are this share of a row apart.
_APART = 0.3
# Rows beyond these quantiles of the target would flatten the finding, and are not drawn.
_DRAWN = (0.01, 0.98)
# Up to this many rows are all drawn, however far out they lie.
_FEW_ROWS = 100
_MOST_POINTS = 1200
_BAR = "#dcdfe3"
# A longer name does not fit along the side of so low a chart, and the text beside it has the name.
_LONGEST_LABEL = 20


def figures(source: ChartSource) -> dict[str, list[Chart]]:
    if source.results["effects"]:
        charts = [effect.for_page_one(source, part) for part in parts_of_answer(source.results)]
    else:
        charts = [_of_claim(source, claim) for claim in leading_claims(source.results)]
    assumed = min(len(source.results["reported"]["assumptions"]), MOST_ASSUMPTIONS)
    room = _ROOM - _FOR_SCORES * words.purpose(source.results).predicts - _FOR_ASSUMPTION * (assumed + bool(assumed))
    room -= _FOR_RUNNER_UP * len(listed_runners_up(source.results))
    room -= _LETTER_IS_SHORTER * (source.results["settings"]["paper"] == "letter")
    height = float(np.clip(room / max(len(charts), 1), _LOWEST, _TALLEST))
    fitted = [chart and _fitted(source, chart, height) for chart in charts]
    if len(fitted) == 1 and fitted[0]:
        # A lone chart stands beneath its text.
        fitted = [replace(fitted[0], width=_LONE_WIDTH, height=height + 12)]
    return {f"finding_{number}": [chart] for number, chart in enumerate(fitted, 1) if chart}


def _fitted(source: ChartSource, chart: Chart, height: float) -> Chart:
    y = chart.y
    if len(y.label) > _LONGEST_LABEL * height / _LOWEST:
        y = replace(
            y,
            label=""
            if y.names
            else source.say("charts.chance-percent" if words.are_shares(source.results) else "charts.average"),
        )
    if y.names:
        # Each level needs room for the label above its dot.
        height = max(height, _FOR_AXIS + _FOR_LEVEL * len(y.names))
    return replace(chart, y=y, width=HALF, height=height, tallest=height + 10, roomy=True)


def _of_claim(source: ChartSource, claim: Claim) -> Chart | None:
    found = source.state.verdict.claims[source.results["claims"].index(claim)]
    if found.variation:
        return _of_variation(source, claim, found.variation)
    assert found.size
    return (_by_level if found.size.kind == "levels" else _along)(source, claim, found.size)


def _mean_axis(source: ChartSource, claim: Claim) -> Axis:
    results = source.results
    if results["data"]["classes"]:
        of_class = next((each["of_class"] for each in claim["comparisons"]), None)
        return Axis(source.say("charts.chance-of", event=words.event(results, of_class)))
    label = source.locale.plain(words.mean_label(results))
    return Axis(source.say("effect.axis-percent-of", mean=label) if words.are_shares(results) else label)


def _series(source: ChartSource, size: Size) -> list[tuple[str | None, Curve, str, str]]:
    """Return each curve in the units that are written, with its label and style."""
    factor, series = words.mean_factor(source.results), []
    for (given, curve), colour, dashes in styled(size.curves.items()):
        label = None
        if given is not None and size.partner:
            label = f"{source.name(size.partner)} = {value_text(source.study.features[size.partner], given)}"
        scaled = {name: factor * getattr(curve, name) for name in ("means", "lows", "highs", "observed")}
        series.append((label, curve._replace(**scaled), colour, dashes))
    return series


def _rows(source: ChartSource, name: str, means: Vector) -> tuple[Vector, Vector] | None:
    """Return the feature and the target in the rows to draw, or None where a row has only a class or a count."""
    if source.study.classes or source.study.settings.frequency or words.size_column(source.results):
        return None
    rows = source.rows.thinned(_MOST_POINTS, 0)
    x, y = rows.column(name), source.unscaled(rows.y)
    low, high = np.quantile(y, _DRAWN) if len(y) > _FEW_ROWS else (y.min(), y.max())
    kept = (min(low, np.nanmin(means)) <= y) & (y <= max(high, np.nanmax(means)))
    return x[kept], y[kept]


def _quoted(source: ChartSource, claim: Claim) -> list[tuple[float | str, float, str]]:
    """Return each value of the feature that the text quotes, with its mean as a number and as text."""
    factor = words.mean_factor(source.results)
    return [
        (value, factor * mean, source.locale.plain(text))
        for value, (mean, text) in quoted_means(source.results, claim).items()
    ]


def _in_order(curve: Curve, order: Indices) -> Curve:
    """Reorder a curve's levels, and blank the estimates that the rows do not support."""
    means, lows, highs = np.where(curve.is_possible, [curve.means, curve.lows, curve.highs], np.nan)
    return Curve._make(each[order] for each in curve._replace(means=means, lows=lows, highs=highs))


def _by_level(source: ChartSource, claim: Claim, size: Size) -> Chart:
    """Plot the means that the finding quotes. Levels go down the side, so that their names stay whole."""
    feature, series = source.study.features[claim["feature"]], _series(source, size)
    first = series[0][1]
    names = [value_text(feature, level) for level in first.values]
    order = np.arange(len(names))
    if all(map(is_number, names)):
        order = np.argsort(np.array(names, float))
    elif len(names) > 2:
        order = np.argsort(-np.where(first.is_possible, first.means, first.observed), kind="stable")
    names = [names[place] for place in order]
    series = [(label, _in_order(curve, order), colour, dashes) for label, curve, colour, dashes in series]
    levels = series[0][1].values
    marks: list[Mark] = []
    if rows := _rows(source, feature.name, np.concatenate([curve.means for _, curve, _, _ in series])):
        row, place = np.nonzero(rows[0][:, None] == levels)
        marks.append(Points(rows[1][row], place + np.random.default_rng(0).uniform(-JITTER, JITTER, len(row)), PALE))
    else:
        # Without rows to draw, bars show their means.
        marks.append(Line([0], [0], PALE, ""))
        if not size.partner:
            marks += [Line([0, mean], [place] * 2, _BAR, width=8) for place, mean in enumerate(series[0][1].observed)]
    for position, (label, curve, colour, _) in enumerate(series):
        shift = _APART * (position - (len(series) - 1) / 2)
        marks += interval_marks(curve.means, curve.lows, curve.highs, colour=colour, shift=shift, label=label, dot=5)
    if not size.partner:
        stored = [feature.column.text_of(level) if feature.is_category else float(level) for level in levels]
        places = {key: place for place, pair in enumerate(zip(stored, names, strict=True)) for key in pair}
        marks += [Callout(mean, places[value], text) for value, mean, text in _quoted(source, claim) if value in places]
    return Chart(marks=marks, x=_mean_axis(source, claim), y=Axis(source.name(feature.name), names=names))


def _along(source: ChartSource, claim: Claim, size: Size) -> Chart:
    name, series = claim["feature"], _series(source, size)
    values, means = (
        np.concatenate(each)
        for each in zip(
            *((curve.values[curve.is_possible], curve.means[curve.is_possible]) for _, curve, _, _ in series),
            strict=True,
        )
    )
    marks: list[Mark] = []
    if rows := _rows(source, name, means):
        is_drawn = (len(rows[0]) <= _FEW_ROWS) | ((values.min() <= rows[0]) & (rows[0] <= values.max()))
        marks.append(Points(rows[0][is_drawn], rows[1][is_drawn], PALE))
    elif not size.partner:
        marks.append(Line(series[0][1].values, series[0][1].observed, GREY, "", marked=True, dot=2.6))
    for label, curve, colour, dashes in series:
        drawn = curve.is_possible
        marks.append(Band(curve.values[drawn], curve.lows[drawn], curve.highs[drawn], colour))
        marks.append(Line(curve.values[drawn], curve.means[drawn], colour, dashes, label, width=1.6))
    for value, mean, text in _quoted(source, claim):
        if not isinstance(value, str):
            marks += [Line([value], [mean], BLUE, "", marked=True, dot=5), Callout(value, mean, text)]
    is_whole = bool((values % 1 == 0).all())
    return Chart(marks=marks, x=replace(source.axis(name), whole=is_whole), y=_mean_axis(source, claim))


def _of_variation(source: ChartSource, claim: Claim, variation: Variation) -> Chart:
    label, levels, places = source.label(variation.column), variation.levels, np.arange(len(variation.means))
    if levels is None:
        x, places = Axis(source.say("charts.in-order-of-means", unit=label), whole=True), places + 1
    elif variation.calendar == "trend":
        x, places = Axis(label, dated=True), levels
    elif variation.calendar == "month":
        x, places = Axis(source.say("charts.month-of", date=label), whole=True), levels + 1
    else:
        x = Axis(label, names=[source.locale.plain(say("charts.weekday", number=f"n{each + 1}")) for each in levels])
    dots = Line(
        places, words.mean_factor(source.results) * variation.means, BLUE, "" if levels is None else "-", marked=True
    )
    return Chart(marks=[dots], x=x, y=_mean_axis(source, claim))
