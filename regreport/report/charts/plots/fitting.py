"""Over- and underfitting: error against degree, penalty and rows, and what the fits look like."""

import numpy as np

from regreport.prediction.models.base import Curve, Model, Predictor
from regreport.report.charts.chart import (
    BLUE,
    DASHES,
    GREY,
    ORANGE,
    SERIES,
    THIRD,
    Axis,
    Chart,
    Line,
    Mark,
    Points,
    Rule,
)
from regreport.report.charts.plots.coefficients import along_feature
from regreport.report.charts.plots.source import ChartSource, model_title, panel_width, wide_if_alone

PENALIZED = ("ridge", "lasso", "elastic_net")
NAMED_PATHS = 4
_MOST_PATHS = 40
_SETTINGS = {
    "degree": "Polynomial degree",
    "penalty": "Penalty (alpha)",
    "rows": "Training rows",
    "depth": "Depth",
    "trees": "Trees",
    "rounds": "Round",
    "epochs": "Epoch",
}


def figures(source: ChartSource) -> dict[str, list[Chart]]:
    models = {name: model for name, model in source.workings.comparison.models.items() if model.final}
    polynomial = models.get("polynomial")
    curves = (
        [("Polynomial", polynomial.curve)] if polynomial and polynomial.curve and len(polynomial.curve.x) > 1 else []
    )
    curves += [(model_title(name), curve) for name, curve in source.workings.learning_curves.items()]
    penalized = [models[name] for name in PENALIZED if name in models]
    width = wide_if_alone(len(penalized))
    return {
        "complexity": [curve_chart(source, title, curve, wide_if_alone(len(curves))) for title, curve in curves],
        "penalties": [curve_chart(source, model_title(m.name), m.curve, width) for m in penalized if m.curve],
        "paths": _paths([m for m in penalized if m.curve and m.name != "elastic_net" and len(m.details.terms) > 1]),
        **(_degree_panels(source, polynomial) if source.sole_feature and polynomial and polynomial.details else {}),
    }


def curve_chart(source: ChartSource, title: str, curve: Curve, width: float) -> Chart:
    train, held_out = source.shown_loss(curve.train), source.shown_loss(curve.held_out)
    marked, is_penalty = len(curve.x) <= 20, curve.setting == "penalty"
    marks: list[Mark] = [Rule(x=curve.chosen)] if curve.chosen else []
    marks += [
        Line(curve.x, train, BLUE, "--", "Training", marked=marked),
        Line(curve.x, held_out, ORANGE, "-", "Held out", marked=marked),
    ]
    return Chart(
        marks=marks,
        x=Axis(_SETTINGS[curve.setting], log=is_penalty, whole=not is_penalty),
        y=Axis(source.loss, log=held_out.max() > 6 * held_out.min() > 0 and train.min() > 1e-6 * held_out.max()),
        title=title,
        width=width,
        height=50,
    )


def _paths(models: list[Model]) -> list[Chart]:
    if not models:
        return []
    last = models[-1].details
    order = np.lexsort((-np.abs(last.path).sum(1), -np.abs(last.path[:, last.chosen])))
    charts = []
    for model in models:
        assert model.curve
        x, path = model.curve.x, model.details.path
        rest = np.column_stack([path, np.full(len(path), np.nan)])[order[NAMED_PATHS:_MOST_PATHS]]
        marks: list[Mark] = [
            Rule(x=model.curve.chosen),
            Line(np.tile([*x, np.nan], len(rest)), rest.ravel(), GREY, width=0.5),
        ]
        named = zip(order[:NAMED_PATHS], SERIES, DASHES, strict=False)
        marks += [Line(x, path[term], colour, dashes, last.terms[term]) for term, colour, dashes in named]
        charts.append(
            Chart(
                marks=marks,
                x=Axis(_SETTINGS["penalty"], log=True),
                y=Axis("Coefficient per SD"),
                title=model_title(model.name),
                width=wide_if_alone(len(models)),
                height=56,
            )
        )
    return charts


def _degree_panels(source: ChartSource, polynomial: Model) -> dict[str, list[Chart]]:
    name, details = source.sole_feature or "", polynomial.details
    rows = source.rows.within(source.study.split.train)
    grid, along = along_feature(rows, source.study.features[name], 150)
    room = 0.2 * np.ptp(rows.y)

    def panel(title: str, predictor: Predictor | None, width: float) -> Chart:
        assert predictor
        marks: list[Mark] = [Points(rows.column(name), rows.y), Line(grid, predictor(along), ORANGE, width=1.3)]
        y = Axis(source.target, limits=(rows.y.min() - room, rows.y.max() + room))
        return Chart(marks=marks, x=source.axis(name), y=y, title=title, width=width, height=44)

    top, chosen = len(details.fits), polynomial.params["degree"]
    degrees = sorted({1, chosen if 1 < chosen < top else min(2, top), top})
    tamed = [panel(f"Degree {top}, {model.name}", model.final, THIRD) for model in details.tamed]
    return {
        "degrees": [
            panel(f"Degree {degree}", details.fits[degree - 1], panel_width(len(degrees)))
            for degree in degrees
            if top > 1
        ],
        "tamed": [panel(f"Degree {top}, no penalty", details.fits[-1], THIRD), *tamed] if tamed else [],
    }
