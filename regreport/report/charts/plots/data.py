"""The target against the main features."""

import numpy as np

from regreport.report.charts.chart import DASHES, SERIES, Axis, Chart, Line, Mark
from regreport.report.charts.plots.source import ChartSource, binned_means, wide_if_alone


def figures(source: ChartSource) -> dict[str, list[Chart]]:
    names = source.ranked[: 6 if len(source.ranked) in (5, 6) else 4 if len(source.ranked) == 4 else 3]
    if source.sole_feature and source.workings.fit:
        # The fitted curve shows the same points.
        return {}
    return {"features": [_against(source, name, wide_if_alone(len(names))) for name in names]}


def _against(source: ChartSource, name: str, width: float) -> Chart:
    study = source.study
    if not study.classes:
        axis, marks = source.against(name, source.rows.y)
        return Chart(marks=marks, x=axis, y=Axis(source.target), width=width, height=44)
    axis, marks = class_shares(source, name, "" if study.features[name].is_category else None)
    label = f"Share with {source.event}" if len(study.classes) == 2 else f"Share of {study.target.name}"
    return Chart(marks=marks, x=axis, y=Axis(label, limits=(0, 1)), width=width, height=48)


def shown_classes(source: ChartSource) -> list[int]:
    """The event of two classes, or the commonest of more."""
    counts = np.bincount(source.study.y)
    return [1] if len(counts) == 2 else sorted(np.argsort(-counts, kind="stable")[: len(SERIES)].tolist())


def class_shares(source: ChartSource, name: str, dashes: str | None) -> tuple[Axis, list[Mark]]:
    """Each class's share in bands of a feature. Joined lines carry the key."""
    rows, classes = source.study.subsample, shown_classes(source)
    axis, x = source.positions(name, rows)
    marks: list[Mark] = []
    for k, colour, own_dashes in zip(classes, SERIES, DASHES, strict=False):
        label = source.study.classes[k] if len(classes) > 1 and (dashes is None or axis.names) else None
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
