"""Marks, sizes and labels that several charts share."""

from dataclasses import replace

import numpy as np
from rich.cells import cell_len

from regreport.checks.bands import equal_bands
from regreport.report.charts.chart import FULL, GREY, HALF, ORANGE, SERIES, THIRD, Chart, Line
from regreport.runtime.arrays import Vector

WIDE = 0.7 * FULL
_FEWEST_IN_BAND = 12
_MANY_ROWS = 1000
# A named row's series spread over at most half the row spacing, and neighbours are at most 0.3 of it apart.
SPREAD, _SERIES_STEP = 0.5, 0.3
# A row name or axis title with more letters than these would leave little of a narrow panel.
_LONG_NAME, _VERY_LONG_NAME, _LONG_TITLE = 24, 72, 56


def panel_width(count: int) -> float:
    return HALF if count in (1, 2, 4) else THIRD


def wide_if_alone(count: int) -> float:
    return WIDE if count == 1 else panel_width(count)


def with_room_for_names(charts: list[Chart]) -> list[Chart]:
    """Widen panels that have long names, so that they stand two to a row, or alone."""
    longest = max((cell_len(name) for chart in charts for name in chart.x.names or chart.y.names or ()), default=0)
    titles = [axis.label for chart in charts for axis in (chart.x, chart.y)]
    if longest > _VERY_LONG_NAME:
        return [replace(chart, width=FULL) for chart in charts]
    if longest > _LONG_NAME or any(cell_len(title) > _LONG_TITLE for title in titles):
        return [replace(chart, width=max(chart.width, HALF)) for chart in charts]
    return charts


def shifts(series: int) -> Vector:
    """Return the vertical offset of each series within a named row."""
    count = min(series, len(SERIES))
    step = min(_SERIES_STEP, SPREAD / max(count - 1, 1))
    return step * (np.arange(count) - (count - 1) / 2)


def diagonal(low: float, high: float) -> Line:
    return Line([low, high], [low, high], GREY, "--", width=0.7)


def binned_means(x: Vector, y: Vector, most: int = 10) -> tuple[Vector, Vector]:
    """Return the means of x and y in equal-sized bins of x, or at each value of x if there are few."""
    known = ~np.isnan(x)
    x, y = x[known], y[known]
    values, band = np.unique(x, return_inverse=True)
    if len(values) > most:
        band = equal_bands(x, min(most, len(x) // _FEWEST_IN_BAND))
    sizes = np.bincount(band)
    return np.bincount(band, x) / sizes, np.bincount(band, y) / sizes


def trend(x: Vector, y: Vector) -> Line:
    """Return a line through binned means, which is empty if there are too few rows to average."""
    if len(x) < 2 * _FEWEST_IN_BAND:
        return Line([], [])
    bands = 10 if len(x) < _MANY_ROWS else 16
    return Line(*binned_means(x, y, bands), ORANGE)
