"""The charts of each section. Their captions are in `regreport.report.sections`."""

from regreport.report.charts.chart import Chart
from regreport.report.charts.plots import coefficients, data, diagnostics, fitting, further, models, solvers
from regreport.report.charts.plots.source import ChartSource


def all_figures(source: ChartSource) -> dict[str, list[Chart]]:
    sections = (data, coefficients, models, fitting, further, diagnostics, solvers)
    return {name: charts for section in sections for name, charts in section.figures(source).items()}
