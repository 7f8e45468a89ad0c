"""Loss and coefficients by epoch, against the exact solution."""

from collections.abc import Sequence

import numpy as np

from regreport.prediction.models.base import Model
from regreport.report.charts.chart import GREY, Axis, Chart, Line, styled
from regreport.report.charts.plots.source import ChartSource
from regreport.spec.settings import DESCENT_MODELS

_MOST_TERMS = 4
_MOST_DOTS = 11
# Runs whose lengths differ by more than this factor go on a logarithmic axis.
_WIDE_RANGE = 20
# From rounding to plain divergence.
_SHOWN_EXCESS = (1e-16, 1e6)


def figures(source: ChartSource) -> dict[str, list[Chart]]:
    models = source.workings.comparison.models
    solvers = [models[name] for name in DESCENT_MODELS if name in models and models[name].details]
    if not solvers:
        return {}
    charts = [_losses(source, solvers)]
    if finite := [solver for solver in solvers if not solver.details.run.diverged]:
        charts.append(_coefficients(source, finite[0]))
    return {"solvers": charts}


def _losses(source: ChartSource, solvers: Sequence[Model]) -> Chart:
    lines = []
    for solver, colour, dashes in styled(solvers):
        run = solver.details.run
        excess = run.losses - run.least_loss
        share_left = np.clip(excess / (excess[0] or 1), *_SHOWN_EXCESS)
        label = source.title(solver.name)
        lines.append(Line(run.epochs, share_left, colour, dashes, label, marked=len(excess) <= _MOST_DOTS))
    lengths = [solver.details.run.epochs[-1] for solver in solvers]
    x = Axis(source.say("charts.setting-epochs"), log=max(lengths) > _WIDE_RANGE * min(lengths), whole=True)
    return Chart(marks=lines, x=x, y=Axis(source.say("charts.excess-loss"), log=True), height=50)


def _coefficients(source: ChartSource, solver: Model) -> Chart:
    run, terms = solver.details.run, solver.details.terms
    largest = np.argsort(-np.abs(run.exact), kind="stable")[:_MOST_TERMS]
    lines = []
    for term, colour, dashes in styled(largest):
        lines.append(Line([0, run.epochs[-1]], [run.exact[term]] * 2, GREY, ":", width=0.6))
        lines.append(Line(run.epochs, run.history[:, term], colour, dashes, terms[term]))
    x = Axis(source.say("charts.epoch-of", solver=source.title(solver.name)), whole=True)
    return Chart(marks=lines, x=x, y=Axis(source.say("charts.coefficient-per-sd")), height=50)
