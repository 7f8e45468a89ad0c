"""The charts of each section. Their captions are in `regreport.report.sections`."""

from regreport.report.charts.chart import Chart
from regreport.report.charts.plots import (
    additive,
    coefficients,
    data,
    diagnostics,
    effect,
    finding,
    fitting,
    further,
    models,
    solvers,
)
from regreport.report.charts.plots.marks import with_room_for_names
from regreport.report.charts.plots.source import ChartSource
from regreport.results.views import as_compared, as_reported


def all_figures(plain: ChartSource) -> dict[str, list[Chart]]:
    state, results = plain.state, plain.results
    reported = ChartSource(state, state.reported, as_reported(results), plain.locale)
    compared = ChartSource(state, state.compared, as_compared(results), plain.locale)
    found = {"symptoms": diagnostics.symptoms_of(plain)}
    for source, sections in (
        (reported, (data, effect, coefficients, diagnostics)),
        (compared, (models, additive, fitting, further, solvers)),
    ):
        for section in sections:
            found |= section.figures(source)
    widened = {name: with_room_for_names(charts) for name, charts in found.items()}
    return {"lead": finding.lead(reported, compared), **widened}
