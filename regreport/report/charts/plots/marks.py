"""Marks, sizes and labels that several charts share."""

import numpy as np

from regreport.checks.bands import equal_bands
from regreport.report.charts.chart import FULL, GREY, HALF, ORANGE, THIRD, Line
from regreport.runtime.arrays import Vector

WIDE = 0.7 * FULL
_FEWEST_IN_BAND = 12
_MANY_ROWS = 1000


def panel_width(count: int) -> float:
    return HALF if count in (1, 2, 4) else THIRD


def wide_if_alone(count: int) -> float:
    return WIDE if count == 1 else panel_width(count)


def diagonal(low: float, high: float) -> Line:
    return Line([low, high], [low, high], GREY, "--", width=0.7)


def binned_means(x: Vector, y: Vector, most: int = 10) -> tuple[Vector, Vector]:
    """Means of x and y in equal groups by x, or at each value where there are few."""
    known = ~np.isnan(x)
    x, y = x[known], y[known]
    values, band = np.unique(x, return_inverse=True)
    if len(values) > most:
        band = equal_bands(x, min(most, len(x) // _FEWEST_IN_BAND))
    sizes = np.bincount(band)
    return np.bincount(band, x) / sizes, np.bincount(band, y) / sizes


def trend(x: Vector, y: Vector) -> Line:
    """Left out where there are too few rows to average."""
    if len(x) < 2 * _FEWEST_IN_BAND:
        return Line([], [])
    bands = 10 if len(x) < _MANY_ROWS else 16
    return Line(*binned_means(x, y, bands), ORANGE)


def shortened(text: str, most: int) -> str:
    """In the middle, to `most` characters."""
    if not text.isascii():
        # A wide character takes nearly the room of two.
        most = most * 3 // 5
    if len(text) <= most:
        return text
    ending = most // 2
    return f"{text[: most - ending - 1]}…{text[-ending:]}"
