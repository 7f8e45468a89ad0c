"""Alternative text for a chart, for readers who cannot see it."""

from regreport.report.charts.chart import Chart
from regreport.report.text import Text, say


def description(chart: Chart) -> Text:
    subject: Text = chart.x.label
    if chart.bare:
        subject = say("layout.diagram")
    elif chart.y.label:
        subject = say("layout.axes", y=chart.y.label, x=chart.x.label)
    return say("layout.chart", titled=bool(chart.title), title=chart.title, subject=subject)
