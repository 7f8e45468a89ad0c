"""The models that are asked for by name: flexible ones, the Bayesian fit and the stepwise search."""

from typing import TYPE_CHECKING

import numpy as np

from regreport.inference.effects import round_to
from regreport.prediction.importance import partial_dependence
from regreport.report.charts.chart import (
    BLUE,
    DASHES,
    FULL,
    GREY,
    SERIES,
    Axis,
    Chart,
    Line,
    Mark,
    Text,
    height_for,
    interval_marks,
)
from regreport.report.charts.plots.fitting import curve_chart
from regreport.report.charts.plots.source import ChartSource, model_title, value_text, wide_if_alone
from regreport.report.numbers import percent, significant
from regreport.spec.settings import FLEXIBLE_MODELS

if TYPE_CHECKING:
    from regreport.prediction.models.tree import Branch

MOST_RANKED = 10
_MOST_DEPENDENCES = 3
_MOST_STEPS = 20


def figures(source: ChartSource) -> dict[str, list[Chart]]:
    models = {name: model for name, model in source.workings.comparison.models.items() if model.final}
    flexible, importance = ([models[name] for name in FLEXIBLE_MODELS if name in models], source.workings.importance)
    width = wide_if_alone(len(flexible))
    found = {
        "stages": [
            curve_chart(source, model_title(model.name), model.curve, width) for model in flexible if model.curve
        ],
        "importance": [_importance(name, rises, width) for name, rises in importance.items() if len(rises) > 1],
        "dependence": _dependences(source) if importance else [],
    }
    if "tree" in models and models["tree"].details.children:
        found["tree"] = [_tree(source, models["tree"].details)]
    if "stepwise" in models and (steps := models["stepwise"].details.steps[:_MOST_STEPS]):
        names = [f"{'+' if step.added else '−'} {models['stepwise'].details.names[step.group]}" for step in steps]
        line = Line([0, *(step.bic for step in steps)], np.arange(len(steps) + 1), BLUE, marked=True)
        y = Axis(names=["(start)", *names])
        found["stepwise"] = [
            Chart(marks=[line], x=Axis("Change in BIC"), y=y, width=wide_if_alone(1), height=height_for(len(names) + 1))
        ]
    return found


def _importance(name: str, rises: dict[str, float], width: float) -> Chart:
    names = list(rises)[:MOST_RANKED]
    sizes = [100 * rises[feature] for feature in names]
    marks = interval_marks(sizes, [0] * len(names), sizes)
    x, height = Axis("Rise in held-out loss (%)"), height_for(len(names)) + 2
    return Chart(marks=marks, x=x, y=Axis(names=names), title=model_title(name), width=width, height=height)


def _dependences(source: ChartSource) -> list[Chart]:
    comparison, importance, study = source.workings.comparison, source.workings.importance, source.study
    best = comparison.best_of(list(importance)) if "cv" in comparison.moments_by_part else next(iter(importance))
    names, charts = list(importance[best])[:_MOST_DEPENDENCES], []
    for name in names:
        marks: list[Mark] = []
        for model, colour, dashes in zip(importance, SERIES, DASHES, strict=False):
            found = partial_dependence(study, comparison.models[model], name)
            is_category = study.features[name].is_category
            x = np.arange(len(found.x)) if is_category else found.x
            marks.append(Line(x, found.mean, colour, dashes, model_title(model), marked=is_category))
        y = Axis(f"Probability of {source.event}" if study.classes else f"Predicted {source.target}")
        charts.append(Chart(marks=marks, x=source.axis(name, found.x), y=y, width=wide_if_alone(len(names)), height=54))
    return charts


def _short(text: str, most: int) -> str:
    """A wide character takes the room of two."""
    most = most if text.isascii() else most * 3 // 5
    return text if len(text) <= most else f"{text[: most - most // 2 - 1]}…{text[len(text) - most // 2 :]}"


def _tree(source: ChartSource, root: "Branch") -> Chart:
    study = source.study
    lines: list[Mark] = []
    boxes: list[Text] = []

    def place(branch: "Branch", x: float, level: int) -> None:
        if branch.feature is None:
            if study.classes:
                likeliest = int(branch.prediction.argmax())
                value = f"{_short(study.classes[likeliest], 11)}\np = {float(branch.prediction.max()):.2f}"
            else:
                value = significant(float(branch.prediction[0]))
            boxes.append(Text(x, -level, f"{value}\n{percent(branch.share)} of rows", boxed=True))
            return
        feature = study.features[branch.feature]
        if branch.level is not None:
            test = f"is {_short(value_text(feature, branch.level), 22)}"
        else:
            test = f"> {value_text(feature, round_to(branch.threshold or 0, feature.sd / 100))}"
        boxes.append(Text(x, -level, f"{_short(branch.feature, 24)}\n{test}?", boxed=True))
        for child, side in zip(branch.children, (-1, 1), strict=True):
            below = x + side * 0.25 / 2**level
            lines.append(Line([x, below], [-level, -level - 1], GREY, "-" if side > 0 else "--", width=0.8))
            place(child, below, level + 1)

    place(root, 0.5, 0)
    depth = -min(box.y for box in boxes)
    y = Axis(limits=(-depth - 0.35, 0.25))
    return Chart(
        marks=[*lines, *boxes], x=Axis(limits=(0.03, 0.97)), y=y, width=FULL, height=15 * (depth + 1), bare=True
    )
