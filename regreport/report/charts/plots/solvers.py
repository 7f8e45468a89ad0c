"""Loss and coefficients by epoch, against the exact solution."""

import numpy as np

from regreport.report.charts.chart import DASHES, GREY, SERIES, Axis, Chart, Line, Mark
from regreport.report.charts.plots.source import ChartSource, model_title
from regreport.spec.settings import DESCENT_MODELS

_MOST_TERMS = 4


def figures(source: ChartSource) -> dict[str, list[Chart]]:
    models = source.workings.comparison.models
    runs = {name: models[name].details for name in DESCENT_MODELS if name in models and models[name].details}
    if not runs:
        return {}
    marks: list[Mark] = []
    for (name, details), colour, dashes in zip(runs.items(), SERIES, DASHES, strict=False):
        run = details.run
        excess = (run.losses - run.least_loss) / (run.losses[0] - run.least_loss or 1)
        marks.append(
            Line(run.epochs, np.clip(excess, 1e-16, 1e6), colour, dashes, model_title(name), marked=len(excess) < 12)
        )
    lengths = [details.run.epochs[-1] for details in runs.values()]
    x = Axis("Epoch", log=max(lengths) > 20 * min(lengths), whole=True)
    charts = [Chart(marks=marks, x=x, y=Axis("Share of excess loss left", log=True), height=50)]

    if name := next((name for name, details in runs.items() if not details.run.diverged), ""):
        run, terms, marks = runs[name].run, runs[name].terms, []
        for term, colour, dashes in zip(
            np.argsort(-np.abs(run.exact), kind="stable")[:_MOST_TERMS], SERIES, DASHES, strict=False
        ):
            marks.append(Line([0, run.epochs[-1]], [run.exact[term]] * 2, GREY, ":", width=0.6))
            marks.append(Line(run.epochs, run.history[:, term], colour, dashes, terms[term]))
        charts.append(
            Chart(
                marks=marks, x=Axis(f"Epoch ({model_title(name)})", whole=True), y=Axis("Coefficient per SD"), height=50
            )
        )
    return {"solvers": charts}
