"""Page one's figure: the main finding, on the target's own scale."""

from dataclasses import replace

import numpy as np

from regreport.findings.variation import Variation
from regreport.fitting.comparisons.sizes import Size
from regreport.report.charts.chart import BLUE, GREY, HALF, Axis, Band, Chart, Line, Mark, interval_marks, styled
from regreport.report.charts.plots import effect
from regreport.report.charts.plots.responses import response_of
from regreport.report.charts.plots.source import ChartSource, value_text
from regreport.report.phrases import words
from regreport.report.sections.figures import lead_kind, main_claim
from regreport.report.text import say
from regreport.results.records import Claim

# Page one has little room to spare.
_HEIGHT, _TALLEST = 60.0, 72.0
# The intervals of two subgroups at one level are this share of a row apart.
_APART = 0.24
_LONGEST_TITLE = 60


def lead(reported: ChartSource, compared: ChartSource) -> list[Chart]:
    kind, claim, fit = lead_kind(reported.results), main_claim(reported.results), reported.fit
    if kind is None:
        return []
    if kind == "effect":
        charts = effect.lead(reported)
    elif kind == "sole_fit" and fit and reported.sole_feature:
        charts = [response_of(reported).sole_fit(fit, reported.sole_feature)]
    elif claim:
        found = reported.state.verdict.claims[reported.results["claims"].index(claim)]
        charts = [_of_size(reported, claim, found.size)] if found.size else []
        charts += [_of_variation(reported, claim, found.variation)] if found.variation else []
    else:
        charts = [response_of(compared).predictions(compared.state.comparison.quoted_part)]
    return [replace(chart, width=HALF, height=_HEIGHT, tallest=_TALLEST) for chart in charts]


def _mean_axis(source: ChartSource, claim: Claim) -> Axis:
    data = source.results["data"]
    if not data["classes"]:
        return Axis(words.target_label(source.results))
    of_class = next((each["of_class"] for each in claim["comparisons"]), None)
    return Axis(source.say("charts.probability-of", event=words.event(source.results, of_class)))


def _of_size(source: ChartSource, claim: Claim, size: Size) -> Chart:
    """Plot exactly the means that the finding quotes. Levels go down the side, so that their names stay whole."""
    name, features = claim["feature"], source.study.features
    marks: list[Mark] = []
    for position, ((given, curve), colour, dashes) in enumerate(styled(size.curves.items())):
        label = (
            None
            if given is None or not size.partner
            else f"{size.partner} = {value_text(features[size.partner], given)}"
        )
        if size.kind == "levels":
            shift = _APART * (position - (len(size.curves) - 1) / 2)
            marks += interval_marks(curve.means, curve.lows, curve.highs, colour=colour, shift=shift, label=label)
            observed = Line(curve.observed, np.arange(len(curve.values)) + _APART, GREY, "", marked=True, marker="s")
        else:
            drawn = curve.is_possible
            marks.append(Band(curve.values[drawn], curve.lows[drawn], curve.highs[drawn], colour))
            marks.append(Line(curve.values[drawn], curve.means[drawn], colour, dashes, label, width=1.4))
            observed = Line(curve.values, curve.observed, GREY, "", marked=True, marker="s")
    marks = marks if size.partner else [observed, *marks]
    if size.kind != "levels":
        return Chart(marks=marks, x=source.axis(name), y=_mean_axis(source, claim))
    names = [value_text(features[name], level) for level in curve.values]
    # A name as long as a survey question would run past the axis, and the caption gives it anyway.
    title = source.label(name) if len(name) <= _LONGEST_TITLE else ""
    return Chart(marks=marks, x=_mean_axis(source, claim), y=Axis(title, names=names))


def _of_variation(source: ChartSource, claim: Claim, variation: Variation) -> Chart:
    label, levels, places = source.label(variation.column), variation.levels, np.arange(len(variation.means))
    if levels is None:
        x, places = Axis(source.say("charts.in-order-of-means", unit=label), whole=True), places + 1
    elif variation.calendar == "trend":
        x, places = Axis(label, dated=True), levels
    else:
        names = [source.locale.plain(say(f"charts.{variation.calendar}", number=f"n{each + 1}")) for each in levels]
        x = Axis(label, names=names)
    dots = Line(places, variation.means, BLUE, "" if levels is None else "-", marked=True)
    return Chart(marks=[dots], x=x, y=_mean_axis(source, claim))
