"""The choice of charts for a target. A family gets those of its task, and affects them only through its `Fit`."""

from regreport.report.charts.plots.responses.classes import Classes
from regreport.report.charts.plots.responses.numbers import Numbers
from regreport.report.charts.plots.responses.response import Response
from regreport.report.charts.plots.source import ChartSource

_BY_TASK: dict[str, type[Response]] = {"regression": Numbers, "classification": Classes}


def response_of(source: ChartSource) -> Response:
    return _BY_TASK[source.study.response.task](source)
