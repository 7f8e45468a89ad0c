"""The target against the main features."""

import numpy as np

from regreport.report.chart import DASHES, SERIES, Axis, Chart, Line, Mark
from regreport.report.charts.canvas import Canvas, binned_means, wide_if_alone


def figures(canvas: Canvas) -> dict[str, list[Chart]]:
    names = canvas.ranked[: 6 if len(canvas.ranked) in (5, 6) else 4 if len(canvas.ranked) == 4 else 3]
    if canvas.sole_feature and canvas.workings.fit:
        # The fitted curve shows the same points.
        return {}
    return {"features": [_against(canvas, name, wide_if_alone(len(names))) for name in names]}


def _against(canvas: Canvas, name: str, width: float) -> Chart:
    study = canvas.study
    if not study.classes:
        axis, marks = canvas.against(name, canvas.rows.y)
        return Chart(marks=marks, x=axis, y=Axis(canvas.target), width=width, height=44)
    axis, marks = class_shares(canvas, name, "" if study.features[name].is_category else None)
    label = f"Share with {canvas.event}" if len(study.classes) == 2 else f"Share of {study.target.name}"
    return Chart(marks=marks, x=axis, y=Axis(label, limits=(0, 1)), width=width, height=48)


def shown_classes(canvas: Canvas) -> list[int]:
    """The event of two classes, or the commonest of more."""
    counts = np.bincount(canvas.study.y)
    return [1] if len(counts) == 2 else sorted(np.argsort(-counts, kind="stable")[: len(SERIES)].tolist())


def class_shares(canvas: Canvas, name: str, dashes: str | None) -> tuple[Axis, list[Mark]]:
    """Each class's share in bands of a feature. Joined lines carry the key."""
    rows, classes = canvas.study.subsample, shown_classes(canvas)
    axis, x = canvas.positions(name, rows)
    marks: list[Mark] = []
    for k, colour, own_dashes in zip(classes, SERIES, DASHES, strict=False):
        label = canvas.study.classes[k] if len(classes) > 1 and (dashes is None or axis.names) else None
        marks.append(
            Line(
                *binned_means(x, (rows.y == k) * 1.0, 8),
                colour,
                own_dashes if dashes is None else dashes,
                label,
                marked=True,
            )
        )
    return axis, marks
