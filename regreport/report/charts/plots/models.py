"""Page one's figure, and the models compared."""

from dataclasses import replace

import numpy as np

from regreport.checks.classes import probability_bins
from regreport.prediction.metrics import metric_interval
from regreport.report.charts.chart import (
    BLUE,
    DASHES,
    GREY,
    HALF,
    MOST_POINTS,
    ORANGE,
    SERIES,
    Axis,
    Chart,
    Line,
    Mark,
    Points,
    height_for,
    interval_marks,
)
from regreport.report.charts.plots.coefficients import sole_fit
from regreport.report.charts.plots.data import shown_classes
from regreport.report.charts.plots.source import ChartSource, model_title, wide_if_alone
from regreport.runtime.arrays import Mask, Vector

LEAD_HEIGHT = 64.0


def figures(source: ChartSource) -> dict[str, list[Chart]]:
    workings, comparison = source.workings, source.workings.comparison
    part, classes = comparison.quoted_part, source.study.classes
    if source.sole_feature and workings.verdict.reading:
        lead = sole_fit(source, workings.verdict.reading, source.sole_feature)
    else:
        lead = _roc(source, part) if classes else _predicted(source, part)
    compared = [_errors(source)] if "cv" in comparison.moments_by_part else []
    if not classes and "test" in comparison.moments_by_part:
        compared.append(replace(_predicted(source, "test"), height=max([48, *(chart.height for chart in compared)])))
    return {
        "lead": [replace(lead, width=HALF, height=LEAD_HEIGHT)],
        "compared": [replace(chart, width=wide_if_alone(len(compared))) for chart in compared],
        "classifier": [_roc(source, part), _calibration(source, part)] if classes else [],
    }


def _held_out(source: ChartSource, part: str) -> tuple[Vector, Vector]:
    """The target, and the shown model's predictions of it."""
    comparison, study = source.workings.comparison, source.study
    kept, y = comparison.kept[part], study.y[comparison.kept[part].index]
    return study.scale.back(y) if study.scale else y, kept.predicted[comparison.scored.index(comparison.featured)]


def _predicted(source: ChartSource, part: str) -> Chart:
    actual, predicted = _held_out(source, part)
    shown = np.random.default_rng(0).permutation(len(actual))[:MOST_POINTS]
    ends, label = [actual[shown].min(), actual[shown].max()], source.label(source.study.target.name)
    marks: list[Mark] = [Line(ends, ends, GREY, "--", width=0.7), Points(predicted[shown], actual[shown])]
    return Chart(marks=marks, x=Axis(f"Predicted {label}"), y=Axis(f"Actual {label}"))


def _errors(source: ChartSource) -> Chart:
    comparison, metric = source.workings.comparison, "log_loss" if source.study.classes else "rmse"
    marks: list[Mark] = []
    parts = [part for part in ("cv", "test") if part in comparison.moments_by_part]
    for part, colour, shift in zip(parts, (BLUE, ORANGE), (-0.17 * (len(parts) - 1), 0.17), strict=False):
        estimates = [comparison.metrics[name][part][metric] for name in comparison.scored]
        lows, highs = zip(
            *(metric_interval(metric, each, source.study.settings.level) for each in estimates), strict=True
        )
        label = "Cross-validated" if part == "cv" else "Test rows"
        marks += interval_marks(
            [each.value for each in estimates], lows, highs, colour=colour, shift=shift, label=label
        )
    values = [comparison.metrics[name]["cv"][metric].value for name in comparison.scored]
    axis = Axis("Log loss" if source.study.classes else "RMSE", log=max(values) > 8 * min(values) > 0)
    names = [model_title(name) for name in comparison.scored]
    return Chart(marks=marks, x=axis, y=Axis(names=names), height=height_for(len(names)) + 8)


def _roc_points(chance: Vector, event: Mask) -> tuple[Vector, Vector]:
    cuts = np.append(np.inf, np.unique(np.quantile(chance, np.linspace(0, 1, 200), method="nearest"))[::-1])
    false, true = (1 - np.searchsorted(np.sort(chance[side]), cuts) / max(side.sum(), 1) for side in (~event, event))
    return false, true


def _by_class(source: ChartSource, part: str) -> list[tuple[Vector, Mask, str, str, str | None]]:
    y, chances = _held_out(source, part)
    classes = shown_classes(source)
    styles = zip(classes, SERIES, DASHES, strict=False)
    return [
        (chances[k], y == k, colour, dashes, source.study.classes[k] if len(classes) > 1 else None)
        for k, colour, dashes in styles
    ]


_DIAGONAL = Line([0, 1], [0, 1], GREY, "--", width=0.7)


def _roc(source: ChartSource, part: str) -> Chart:
    lines = [
        Line(*_roc_points(chance, event), colour, dashes, label)
        for chance, event, colour, dashes, label in _by_class(source, part)
    ]
    of = f" ({source.event})" if len(lines) == 1 else ""
    return Chart(marks=[_DIAGONAL, *lines], x=Axis(f"False positive rate{of}"), y=Axis("True positive rate"), height=56)


def _calibration(source: ChartSource, part: str) -> Chart:
    marks: list[Mark] = [_DIAGONAL]
    for chance, event, colour, dashes, label in _by_class(source, part):
        bins = probability_bins(chance, event)
        marks.append(Line(bins.predicted, bins.observed, colour, dashes, label, marked=True))
    of = f" of {source.event}" if len(marks) == 2 else ""
    return Chart(marks=marks, x=Axis(f"Predicted probability{of}"), y=Axis("Observed share"), height=56)
