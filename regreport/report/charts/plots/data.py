"""Charts of the target against the main features."""

from regreport.report.charts.chart import Chart
from regreport.report.charts.plots.marks import wide_if_alone
from regreport.report.charts.plots.responses import response_of
from regreport.report.charts.plots.source import ChartSource

# Every feature is shown if two rows of panels hold them all. Otherwise one row shows the strongest.
_MOST_IN_FULL, _STRONGEST = 6, 3


def figures(source: ChartSource) -> dict[str, list[Chart]]:
    fit = source.fit
    if source.sole_feature and fit:
        # The fitted curve shows the same points.
        return {}
    # A feature that was absorbed or aliased has no strength, and comes last.
    names = list(dict.fromkeys([*fit.strength, *source.study.features])) if fit else source.rows.by_correlation()
    if len(names) > _MOST_IN_FULL:
        names = names[:_STRONGEST]
    response, width = response_of(source), wide_if_alone(len(names))
    return {"features": [response.against_feature(name, width) for name in names]}
