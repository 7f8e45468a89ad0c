"""Coefficients, the ranking of features, and fitted curves."""

from dataclasses import replace

import numpy as np

from regreport.data.rows import Rows
from regreport.data.terms import Feature
from regreport.families.gaussian import OLSFit
from regreport.families.logit import LogisticFit
from regreport.inference.effects import is_straight, landmarks, mean_design, partners
from regreport.inference.fit import Fit
from regreport.prediction.intervals import Exact
from regreport.report.charts.chart import (
    BLUE,
    DASHES,
    GREY,
    HALF,
    SERIES,
    Axis,
    Band,
    Chart,
    Line,
    Mark,
    Points,
    Rule,
    height_for,
    interval_marks,
)
from regreport.report.charts.plots.data import class_shares, shown_classes
from regreport.report.charts.plots.source import ChartSource, value_text, wide_if_alone
from regreport.report.tables import standard_scales
from regreport.runtime.arrays import Vector
from regreport.solvers.logistic import probabilities

MOST_TERMS = 15
_MOST_EFFECTS = 3


def figures(source: ChartSource) -> dict[str, list[Chart]]:
    fit, verdict = source.workings.fit, source.workings.verdict
    if fit is None:
        return {}
    found = {"sole_fit": [sole_fit(source, fit, source.sole_feature)] if source.sole_feature else []}
    if not source.sole_feature and not fit.exact:
        found["coefficients"] = [_coefficient_plot(source, fit), *([_ranking(fit)] if len(fit.strength) > 1 else [])]
        found["effects"] = _effects(source, fit)
    if verdict.reading and any(remedy.kind == "curve" for remedy in verdict.read_after):
        found["remedy_effects"] = _effects(source, verdict.reading)
    return found


def _coefficient_plot(source: ChartSource, fit: Fit) -> Chart:
    design, classes = fit.design, source.study.classes
    scales = standard_scales(fit)
    is_level = np.tile(
        [bool(term.factors) and all(a.level is not None for a, _ in term.factors) for term in design.terms], fit.blocks
    )
    if classes:
        # An odds ratio for a level is more telling than one for a standard deviation of it.
        scales = np.where(is_level, 1.0, scales)
    slopes = np.flatnonzero(np.arange(len(scales)) % len(design) >= design.intercept)
    shown = slopes[np.argsort(-np.abs(fit.coef * scales)[slopes], kind="stable")[:MOST_TERMS]]
    found = fit.contrasts(np.eye(len(scales))[shown] * scales)
    names = [
        design.labels[i % len(design)] + (f" ({classes[1 + i // len(design)]})" if fit.blocks > 1 else "")
        for i in shown
    ]
    values = [np.exp(np.clip(part, -30, 30)) if classes else part for part in (found.estimate, found.low, found.high)]
    return Chart(
        marks=[Rule(x=1 if classes else 0), *interval_marks(*values)],
        x=Axis("Odds ratio per SD, or per level", log=True) if classes else Axis("Standardised coefficient"),
        y=Axis(names=names),
        height=height_for(len(names)),
        width=HALF if len(fit.strength) > 1 else wide_if_alone(1),
    )


def _ranking(fit: Fit) -> Chart:
    names = list(fit.strength)[:MOST_TERMS]
    sizes = np.nan_to_num([max(fit.strength[name], 0) for name in names])
    label = "Wald χ² beyond chance"
    if isinstance(fit, OLSFit):
        sizes, label = 100 * sizes * fit.sigma**2 / fit.tss, "Variance that no other feature explains (%)"
    marks = interval_marks(list(sizes), [0] * len(names), list(sizes))
    rows = min(MOST_TERMS, len(fit.coef) - fit.blocks * fit.design.intercept)
    return Chart(marks=marks, x=Axis(label), y=Axis(names=names), height=height_for(rows))


def along_feature(rows: Rows, feature: Feature, count: int) -> tuple[Vector, Rows]:
    """Even steps across a feature's range, and the first row set to each."""
    grid = np.linspace(feature.low, feature.high, count)
    return grid, rows[np.zeros(count, int)].with_values({feature.name: grid})


def sole_fit(source: ChartSource, fit: Fit, name: str) -> Chart:
    """`fit` may be a refit, with its own rows."""
    grid, rows = along_feature(fit.study.subsample, fit.study.features[name], 80)
    Z, width = fit.design.matrix(rows), wide_if_alone(1)
    if isinstance(fit, LogisticFit):
        axis, marks = class_shares(source, name, "")
        classes, chances = shown_classes(source), probabilities(fit.scores(Z))
        if fit.blocks == 1:
            found = fit.contrasts(Z)
            marks.insert(0, Band(grid, *(probabilities(end[None])[1] for end in (found.low, found.high))))
        for k, colour, dashes in zip(classes, SERIES, DASHES, strict=False):
            marks.append(Line(grid, chances[k], colour, dashes, fit.study.classes[k] if fit.blocks > 1 else None))
        label = f"Probability of {source.event if fit.blocks == 1 else fit.study.target.name}"
        return Chart(marks=marks, x=axis, y=Axis(label, limits=(0, 1)), width=width, height=60)
    assert isinstance(fit, OLSFit)
    found, points = (
        fit.contrasts(Z),
        source.rows if fit.study is source.study else fit.study.subsample.thinned(len(source.rows), 0),
    )
    typical = replace(rows, weight=np.full(len(grid), np.median(points.weights)), designs={})
    below, above = Exact(fit, fit.study.settings.level).offsets(typical)
    marks = [
        Band(grid, found.estimate + below, found.estimate + above, GREY, 0.16),
        Band(grid, found.low, found.high, opacity=0.28),
        Points(points.column(name), points.y),
        Line(grid, found.estimate, SERIES[1], width=1.4),
    ]
    return Chart(marks=marks, x=source.axis(name), y=Axis(source.target), width=width, height=60)


def _effects(source: ChartSource, fit: Fit) -> list[Chart]:
    """The features that a single slope does not describe, each pair of partners once."""
    pairs: dict[frozenset[str | None], tuple[str, str | None]] = {}
    for name in sorted(
        fit.strength, key=lambda name: fit.study.features[name].distinct < 3 or fit.study.features[name].is_category
    ):
        partner = next(iter(partners(fit, name)), None)
        if partner or not is_straight(fit, name):
            pairs.setdefault(frozenset((name, partner)), (name, partner))
    shown = list(pairs.values())[:_MOST_EFFECTS]
    return [_effect(source, fit, name, partner, wide_if_alone(len(shown))) for name, partner in shown]


def _effect(source: ChartSource, fit: Fit, name: str, partner: str | None, width: float) -> Chart:
    features, study = fit.study.features, fit.study
    is_category = features[name].is_category
    low, high = np.quantile(study.subsample.column(name), [0.01, 0.99])
    grid = features[name].commonest(8) if is_category else np.linspace(low, high, 25)
    x = np.arange(len(grid)) if is_category else grid
    values: list[float | None] = [None]
    if partner:
        values = (
            list(features[partner].commonest(4)) if features[partner].is_category else list(landmarks(fit, partner))
        )
    marks: list[Mark] = []
    for value, colour, dashes in zip(values, SERIES, DASHES, strict=False):
        fixed = {partner: value} if partner and value is not None else {}
        means = mean_design(fit, [{name: point, **fixed} for point in grid], whole=True)
        found = fit.contrasts(fit.in_blocks(means)[-len(grid) :])
        label = None if value is None else f"{partner} = {value_text(features[partner or name], value)}"
        marks += [
            Band(x, found.low, found.high, colour, 0.14),
            Line(x, found.estimate, colour if partner else BLUE, dashes, label, marked=is_category),
        ]
    label = f"Log odds of {source.event}" if study.classes else f"Fitted {source.target}"
    return Chart(marks=marks, x=source.axis(name, grid), y=Axis(label), width=width, height=54)
