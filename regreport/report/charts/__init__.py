"""The charts of each section. Their captions are in the templates."""

from regreport.report.chart import Chart
from regreport.report.charts import coefficients, data, diagnostics, fitting, further, models, solvers
from regreport.report.charts.canvas import Canvas


def all_figures(canvas: Canvas) -> dict[str, list[Chart]]:
    sections = (data, coefficients, models, fitting, further, diagnostics, solvers)
    return {name: charts for section in sections for name, charts in section.figures(canvas).items()}
