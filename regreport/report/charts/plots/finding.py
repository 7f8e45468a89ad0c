"""Page one's figure: the main finding, on the target's own scale."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from regreport.inference.effects import mean_design
from regreport.inference.fit import Fit
from regreport.report.charts.chart import (
    GREY,
    HALF,
    MOST_LEAD_LEVELS,
    Axis,
    Band,
    Chart,
    Line,
    Mark,
    Points,
    interval_marks,
    styled,
)
from regreport.report.charts.plots import effect
from regreport.report.charts.plots.coefficients import partner_values
from regreport.report.charts.plots.responses import response_of
from regreport.report.charts.plots.source import JITTER, ChartSource, levels_with, value_text
from regreport.report.figures import lead_kind, main_claim
from regreport.results.records import Claim
from regreport.runtime.arrays import Matrix, Vector

# Page one has little room to spare.
_HEIGHT, _TALLEST = 60.0, 72.0
_STEPS = 60
# Of the link. A level that never has an event has an interval wider than this, which says nothing.
_UNBOUNDED = 20


def lead(reported: ChartSource, compared: ChartSource) -> list[Chart]:
    kind, claim, fit = lead_kind(reported.results), main_claim(reported.results), reported.workings.fit
    if kind is None:
        return []
    if kind == "effect":
        return [replace(chart, width=HALF, height=_HEIGHT, tallest=_TALLEST) for chart in effect.lead(reported)]
    if fit and reported.sole_feature:
        chart = response_of(reported).sole_fit(fit, reported.sole_feature)
    elif not (fit and claim):
        chart = response_of(compared).predictions(compared.workings.comparison.quoted_part)
    elif kind == "rows":
        chart = response_of(reported).against_feature(claim["feature"], HALF)
    elif claim["kind"] == "levels":
        chart = _by_level(reported, fit, claim)
    else:
        chart = _along(reported, fit, claim)
    return [replace(chart, width=HALF, height=_HEIGHT, tallest=_TALLEST)]


def _linear(fit: Fit, name: str, values: Vector, fixed: Mapping[str, float]) -> Matrix:
    """The linear predictor at these values of a feature, and the ends of its interval, as three rows."""
    found = fit.contrasts(mean_design(fit, [{name: value, **fixed} for value in values], whole=True))
    return np.array([found.estimate, found.low, found.high])


def _by_level(source: ChartSource, fit: Fit, claim: Claim) -> Chart:
    """On its side, so that the levels' names stay whole."""
    name = claim["feature"]
    quoted = {level for change in claim["changes"] for level in (change["start"], change["end"])}
    feature, rows = fit.study.features[name], source.rows
    levels = (
        levels_with(feature, quoted, MOST_LEAD_LEVELS) if feature.is_category else np.array([feature.low, feature.high])
    )
    linear = _linear(fit, name, levels, {})
    marks: list[Mark] = []
    if (misfit := fit.linear_misfit()) is not None:
        level, row = np.nonzero(rows.column(name) == levels[:, None])
        heights = level + np.random.default_rng(0).uniform(-JITTER, JITTER, len(level))
        marks.append(Points(source.mean_of(linear[0, level] + misfit[rows.index[row]]), heights, GREY))
    else:
        linear[1:, linear[2] - linear[1] > _UNBOUNDED] = np.nan
    marks += interval_marks(*source.mean_of(linear))
    names = [value_text(feature, level) for level in levels]
    return Chart(marks=marks, x=response_of(source).mean_axis(), y=Axis(source.label(name), names=names))


def _along(source: ChartSource, fit: Fit, claim: Claim) -> Chart:
    """Only as far as there are rows."""
    name, partner = claim["feature"], claim["partner"] if claim["kind"] == "interaction" else None
    quoted = {change["given"] for change in claim["changes"]}
    x, axis = source.rows.column(name), source.axis(name)
    low, high = np.quantile(x, [0.01, 0.99], method="nearest")
    if low == high:
        low, high = fit.study.features[name].low, fit.study.features[name].high
    grid = (np.geomspace if axis.log else np.linspace)(low, high, _STEPS)
    marks: list[Mark] = []
    for (label, fixed), colour, dashes in styled(partner_values(fit, partner, quoted)):
        linear = _linear(fit, name, grid, fixed)
        mean, least, most = source.mean_of(linear)
        marks += [Band(grid, least, most, colour), Line(grid, mean, colour, dashes, label, width=1.4)]
    if partner is None and (misfit := fit.linear_misfit()) is not None:
        within = (low <= x) & (x <= high)
        partial_residuals = np.interp(x, grid, linear[0]) + misfit[source.rows.index]
        marks.insert(0, Points(x[within], source.mean_of(partial_residuals[within]), GREY))
    return Chart(marks=marks, x=axis, y=response_of(source).mean_axis())
