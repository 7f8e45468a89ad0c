"""Charts that compare the models."""

from dataclasses import replace

import numpy as np

from regreport.prediction.metrics import metric_interval
from regreport.prediction.tasks import task_of
from regreport.report.charts.chart import Axis, Chart, Mark, arrowheads, height_for, interval_marks, styled
from regreport.report.charts.plots.marks import wide_if_alone
from regreport.report.charts.plots.responses import response_of
from regreport.report.charts.plots.source import ChartSource

_LEAST_HEIGHT = 48.0
# A model's cross-validated error and its test error are drawn this share of a row apart.
_PARTS_APART = 0.34
# Errors that differ by more than this factor go on a logarithmic axis.
_WIDE_RANGE = 8
# The axis is cut at this multiple of the baseline's error, or at the end of its interval if that is higher.
_PAST_BASELINE = 1.5


def figures(source: ChartSource) -> dict[str, list[Chart]]:
    return {"compared": _compared(source), **response_of(source).further_figures()}


def _compared(source: ChartSource) -> list[Chart]:
    charts = [_errors(source)] if "cv" in source.results["comparison"]["parts"] else []
    height = max([_LEAST_HEIGHT, *(chart.height for chart in charts)])
    charts += [replace(chart, height=height) for chart in response_of(source).beside_errors()]
    return [replace(chart, width=wide_if_alone(len(charts))) for chart in charts]


def _errors(source: ChartSource) -> Chart:
    comparison, level = source.state.comparison, source.study.settings.level
    metric = task_of(source.study).error
    parts = [part for part in source.results["comparison"]["parts"] if part != "train"]
    values = {part: [comparison.metrics[name][part][metric] for name in comparison.scored] for part in parts}
    baselines = [comparison.metrics["baseline"][part][metric] for part in parts]
    ceiling = max(max(_PAST_BASELINE * each.value, metric_interval(metric, each, level)[1]) for each in baselines)
    marks: list[Mark] = []
    arrows: list[Mark] = []
    ends = []
    for part, colour, _ in styled(parts):
        errors = np.array([each.value for each in values[part]])
        lows, highs = zip(*(metric_interval(metric, each, level) for each in values[part]), strict=True)
        shift = _PARTS_APART * (parts.index(part) - (len(parts) - 1) / 2)
        marks += interval_marks(errors, lows, highs, colour=colour, shift=shift, label=source.say(f"names.part-{part}"))
        ends += [*errors, *lows, *highs]
        if len(rows := np.flatnonzero(np.fmax(errors, highs) > ceiling)):
            key = None if arrows else source.say("charts.off-axis")
            arrows.append(arrowheads(np.full(len(rows), ceiling), rows + shift, colour, key, ">"))
    shown = [min(each.value, ceiling) for each in values["cv"]]
    is_log = max(shown) > _WIDE_RANGE * min(shown) > 0
    least = min(end for end in ends if end > 0 or (end == 0 and not is_log))
    x = Axis(source.say(f"names.metric-{metric}"), log=is_log, limits=(least, ceiling) if max(ends) > ceiling else None)
    names = [source.title(name) for name in comparison.scored]
    return Chart(marks=[*marks, *arrows], x=x, y=Axis(names=names), height=height_for(len(names)) + 8)
