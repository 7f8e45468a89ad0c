"""The models compared."""

from dataclasses import replace

from regreport.prediction.metrics import metric_interval
from regreport.prediction.tasks import task_of
from regreport.report.charts.chart import Axis, Chart, Mark, height_for, interval_marks, styled
from regreport.report.charts.plots.marks import wide_if_alone
from regreport.report.charts.plots.responses import response_of
from regreport.report.charts.plots.source import ChartSource

_LEAST_HEIGHT = 48.0
# Of a row, between a model's cross-validated error and its test error.
_PARTS_APART = 0.34
# Errors that differ by more than this factor go on a logarithmic axis.
_WIDE_RANGE = 8


def figures(source: ChartSource) -> dict[str, list[Chart]]:
    return {"compared": _compared(source), **response_of(source).further_figures()}


def _compared(source: ChartSource) -> list[Chart]:
    charts = [_errors(source)] if "cv" in source.results["comparison"]["parts"] else []
    height = max([_LEAST_HEIGHT, *(chart.height for chart in charts)])
    charts += [replace(chart, height=height) for chart in response_of(source).beside_errors()]
    return [replace(chart, width=wide_if_alone(len(charts))) for chart in charts]


def _errors(source: ChartSource) -> Chart:
    comparison, level = source.workings.comparison, source.study.settings.level
    metric = task_of(source.study).error
    parts = [part for part in source.results["comparison"]["parts"] if part != "train"]
    marks: list[Mark] = []
    for part, colour, _ in styled(parts):
        estimates = [comparison.metrics[name][part][metric] for name in comparison.scored]
        lows, highs = zip(*(metric_interval(metric, each, level) for each in estimates), strict=True)
        shift = _PARTS_APART * (parts.index(part) - (len(parts) - 1) / 2)
        label = source.say(f"names.part-{part}")
        marks += interval_marks(
            [each.value for each in estimates], lows, highs, colour=colour, shift=shift, label=label
        )
    errors = [comparison.metrics[name]["cv"][metric].value for name in comparison.scored]
    x = Axis(source.say(f"names.metric-{metric}"), log=max(errors) > _WIDE_RANGE * min(errors) > 0)
    names = [source.title(name) for name in comparison.scored]
    return Chart(marks=marks, x=x, y=Axis(names=names), height=height_for(len(names)) + 8)
