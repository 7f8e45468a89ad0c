"""Where a chart's plot, ticks and key go, in points from its lower left corner."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from regreport.report.charts.chart import Axis, Chart, Line, Zone
from regreport.report.charts.drawing.lettering import fitted, text_width
from regreport.report.charts.drawing.scales import Scale, scale_of
from regreport.runtime.arrays import Vector

POINTS_PER_MM = 72 / 25.4
KEY_ROW = 10.0
# A key's entry is a sample of its line, then its label.
KEY_SAMPLE = 15
_KEY_GAP = 8
_TITLE_ROW = 12.0
_AXIS_TITLE_ROW = 13
_ROOM_PER_X_TICK, _ROOM_PER_Y_TICK = 26, 28
_LABEL_GAP = 5
# Of the chart's width, for the names down its side.
_MOST_FOR_NAMES = 0.42
# In heights of the plot. Further out is as good as infinitely far.
_FAR = 20


@dataclass(frozen=True)
class KeyEntry:
    line: Line
    label: str
    start: float
    row: int


class Layout:
    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        self.width = chart.width * POINTS_PER_MM
        self.height = chart.height * POINTS_PER_MM
        self.y = self._y_scale()
        self.left = _widest(self.y) + 6 + (_AXIS_TITLE_ROW if chart.y.label else 0)
        self.right = self.width - 10
        self.bottom = 15.0 + (_AXIS_TITLE_ROW if chart.x.label else 0)
        self.key = self._key()
        self.under_title = self.height - (_TITLE_ROW if chart.title else 0)
        key_rows = self.key[-1].row + 1 if self.key else 0
        self.top = self.under_title - 3 - KEY_ROW * (key_rows + any(isinstance(mark, Zone) for mark in chart.marks))
        self.x = self._x_scale()
        if self.x.ticks:
            last_label_end = self.x_ticks()[-1] + text_width(self.x.labels[-1]) / 2 + 1
            self.right -= max(0, last_label_end - self.width)
        if chart.bare:
            self.left, self.right, self.bottom, self.top = 0, self.width, 0, self.height

    def across(self, values: Any) -> Vector:
        return self._across(_coordinates(values, self.chart.x))

    def up(self, values: Any) -> Vector:
        return self._up(_coordinates(values, self.chart.y))

    def x_ticks(self) -> Vector:
        return self._across(np.array(self.x.ticks))

    def y_ticks(self) -> Vector:
        return self._up(np.array(self.y.ticks))

    def _across(self, coordinates: Vector) -> Vector:
        return self.left + self.x.share(coordinates) * (self.right - self.left)

    def _up(self, coordinates: Vector) -> Vector:
        share = self.y.share(coordinates)
        if self.chart.y.names:
            # Names read downwards.
            share = 1 - share
        return self.bottom + np.clip(share, -_FAR, _FAR) * (self.top - self.bottom)

    def _y_scale(self) -> Scale:
        axis = self.chart.y
        most = max(3, int(self.height / _ROOM_PER_Y_TICK))
        scale = scale_of(axis, _extent(self.chart, ("y", "low", "high"), axis), most)
        return _with_labels_fitted(scale, _MOST_FOR_NAMES * self.width)

    def _x_scale(self) -> Scale:
        """With as many ticks as their labels leave room for."""
        axis, room = self.chart.x, self.right - self.left
        values = _extent(self.chart, ("x",), axis)
        for most in range(int(np.clip(room / _ROOM_PER_X_TICK, 3, 8)), 0, -1):
            scale = scale_of(axis, values, most)
            spacing = room * min(np.diff(scale.share(np.array(scale.ticks))), default=1)
            if axis.names:
                return _with_labels_fitted(scale, spacing - 2)
            if _widest(scale) + _LABEL_GAP < spacing:
                return scale
        # Labels of very many digits have room only at the two ends.
        step = max(1, len(scale.ticks) - 1)
        return replace(scale, ticks=scale.ticks[::step], labels=scale.labels[::step])

    def _key(self) -> list[KeyEntry]:
        """The key runs above the plot, where it can cover nothing."""
        labelled = [(mark, mark.label) for mark in self.chart.marks if isinstance(mark, Line) and mark.label]
        columns = 1 if len(labelled) < 4 else 2
        room = max(60, (self.width - self.left) / columns - 24)
        entries = []
        start, row = self.left, 0
        for line, whole_label in labelled:
            label = fitted(whole_label, room)
            length = KEY_SAMPLE + text_width(label)
            if start + length > self.width and start > self.left:
                start, row = self.left, row + 1
            entries.append(KeyEntry(line, label, start, row))
            start += length + _KEY_GAP
        return entries


def _widest(scale: Scale) -> float:
    return max(map(text_width, scale.labels), default=0)


def _with_labels_fitted(scale: Scale, room: float) -> Scale:
    return replace(scale, labels=[fitted(label, room) for label in scale.labels])


def _coordinates(values: Any, axis: Axis) -> Vector:
    values = np.atleast_1d(np.asarray(values, float))
    return np.log10(np.where(values > 0, values, np.nan)) if axis.log else values


def _extent(chart: Chart, fields: tuple[str, ...], axis: Axis) -> Vector:
    """All the coordinates that the marks have in these fields."""
    found = (getattr(mark, field, None) for mark in chart.marks for field in fields)
    parts = [_coordinates(values, axis) for values in found if values is not None]
    return np.concatenate(parts) if parts else np.empty(0)
