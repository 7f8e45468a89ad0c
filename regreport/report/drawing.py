"""Draws a chart as SVG through matplotlib, in points on a bare figure.

matplotlib's Axes and its automatic layout take several times as long as the drawing itself, and cut long labels.
"""

import io
import threading
import warnings
from dataclasses import replace
from typing import Any

import matplotlib
import numpy as np
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.transforms import Affine2D, Bbox, TransformedBbox

from regreport.report.chart import GREY, INK, Axis, Band, Chart, Line, Mark, Points, Rule, Text
from regreport.report.lettering import LABEL_SIZE, TICK_SIZE, fitted, text_width
from regreport.report.svg import inline_svg
from regreport.report.ticks import Scale, scale_of
from regreport.runtime.arrays import Vector

POINTS_PER_MM = 72 / 25.4
_KEY_ROW, _TITLE_ROW = 10.0, 12.0
# The user's own matplotlibrc must not change a report.
_STYLE: dict[Any, Any] = {key: value for key, value in matplotlib.rcParamsDefault.items() if key != "backend"} | {
    "font.family": ["STIXGeneral", "DejaVu Serif"],
    "font.size": TICK_SIZE,
    "svg.fonttype": "none",
    "text.color": INK,
    # Users' text is never mathematics; tick labels are made here, so they do not need it either.
    "text.parse_math": False,
    "lines.solid_capstyle": "butt",
}
# matplotlib's settings are global.
_lock = threading.Lock()


def draw(chart: Chart, number: int) -> str:
    """`number` keeps the ids of one document's charts apart."""
    with _lock, warnings.catch_warnings(), matplotlib.rc_context():
        matplotlib.rcParams.update(_STYLE)
        matplotlib.rcParams["svg.hashsalt"] = str(number)
        # The page supplies the glyphs that these fonts lack.
        warnings.filterwarnings("ignore", "Glyph")
        file = io.StringIO()
        FigureCanvasSVG(_Sheet(chart).figure).print_svg(
            file, metadata=dict.fromkeys(("Date", "Creator", "Format", "Type"))
        )
    return inline_svg(file.getvalue())


def _coordinates(values: Any, axis: Axis) -> Vector:
    values = np.atleast_1d(np.asarray(values, float))
    return np.log10(np.where(values > 0, values, np.nan)) if axis.log else values


def _extent(chart: Chart, names: tuple[str, ...], axis: Axis) -> Vector:
    parts = [values for mark in chart.marks for name in names if (values := getattr(mark, name, None)) is not None]
    return np.concatenate([_coordinates(part, axis) for part in parts] or [np.empty(0)])


class _Sheet:
    def __init__(self, chart: Chart) -> None:
        self.chart, self.width, self.height = chart, chart.width * POINTS_PER_MM, chart.height * POINTS_PER_MM
        self.figure = Figure((self.width / 72, self.height / 72), dpi=180, frameon=False)
        self.points = Affine2D().scale(1 / 72) + self.figure.dpi_scale_trans
        self._lay_out()
        clip = TransformedBbox(Bbox([[self.left, self.bottom], [self.right, self.top]]), self.points)
        for mark in chart.marks:
            self._mark(mark, clip)
        if not chart.bare:
            self._axes()
            self._headings()

    def _lay_out(self) -> None:
        chart = self.chart
        y = scale_of(chart.y, _extent(chart, ("y", "low", "high"), chart.y), max(3, int(self.height / 28)))
        self.y = replace(y, labels=[fitted(label, 0.42 * self.width) for label in y.labels])
        self.left = max(map(text_width, self.y.labels), default=0) + 6 + 13 * bool(chart.y.label)
        self.right, self.bottom = self.width - 10, 15 + 13 * bool(chart.x.label)
        self.key = self._key_layout([mark for mark in chart.marks if isinstance(mark, Line) and mark.label])
        self.top = (
            self.height - 3 - _TITLE_ROW * bool(chart.title) - _KEY_ROW * (self.key[-1][2] + 1 if self.key else 0)
        )
        self.x = self._x_scale(_extent(chart, ("x",), chart.x))
        if self.x.ticks:
            self.right -= max(0, self._across(self.x.ticks[-1]) + text_width(self.x.labels[-1]) / 2 + 1 - self.width)
        if chart.bare:
            self.left, self.right, self.bottom, self.top = 0, self.width, 0, self.height

    def _x_scale(self, values: Vector) -> Scale:
        """With as many ticks as their labels leave room for."""
        axis, room = self.chart.x, self.right - self.left
        for most in range(max(3, min(8, int(room / 26))), 0, -1):
            scale = scale_of(axis, values, most)
            spacing = min(np.diff(scale.ticks), default=scale.high - scale.low) / (scale.high - scale.low) * room
            if axis.names or max(map(text_width, scale.labels), default=0) + 5 < spacing:
                break
        return replace(scale, labels=[fitted(label, spacing - 2) for label in scale.labels]) if axis.names else scale

    def _key_layout(self, lines: list[Line]) -> list[tuple[Line, float, int]]:
        """The key runs above the plot, where it can cover nothing: each entry with its start and row."""
        entries, at, row = [], self.left, 0
        for line in lines:
            label = fitted(line.label or "", max(60, (self.width - self.left) / (1 if len(lines) < 4 else 2) - 24))
            if at + 15 + text_width(label) > self.width and at > self.left:
                at, row = self.left, row + 1
            entries.append((replace(line, label=label), at, row))
            at += 23 + text_width(label)
        return entries

    def _across(self, values: Any) -> Any:
        return self.left + (values - self.x.low) / (self.x.high - self.x.low) * (self.right - self.left)

    def _up(self, values: Any) -> Any:
        share = (values - self.y.low) / (self.y.high - self.y.low)
        # Far outside the plot is as good as infinitely far.
        return self.bottom + np.clip(1 - share if self.chart.y.names else share, -20, 20) * (self.top - self.bottom)

    def _line(self, x: Any, y: Any, **style: Any) -> None:
        self.figure.add_artist(Line2D(x, y, transform=self.points, **style))

    def _text(self, x: float, y: float, text: str, align: str, size: float = TICK_SIZE, **more: Any) -> None:
        if text:
            self.figure.text(x, y, text, transform=self.points, ha=align, size=size, rotation_mode="anchor", **more)

    def _mark(self, mark: Mark, clip: TransformedBbox) -> None:
        def across(values: Any) -> Vector:
            return self._across(_coordinates(values, self.chart.x))

        def up(values: Any) -> Vector:
            return self._up(_coordinates(values, self.chart.y))

        if isinstance(mark, Rule):
            x = [self.left, self.right] if mark.x is None else across([mark.x] * 2)
            y = [self.bottom, self.top] if mark.y is None else up([mark.y] * 2)
            self._line(x, y, color=GREY, linewidth=0.6, linestyle=(0, (4, 3)))
        elif isinstance(mark, Band):
            outline = np.column_stack([across([*mark.x, *mark.x[::-1]]), up([*mark.low, *mark.high[::-1]])])
            self.figure.add_artist(
                Polygon(
                    outline, color=mark.colour, alpha=mark.opacity, linewidth=0, transform=self.points, clip_box=clip
                )
            )
        elif isinstance(mark, Line):
            self._line(across(mark.x), up(mark.y), **_line_style(mark), clip_box=clip if self.chart.y.limits else None)
        elif isinstance(mark, Points):
            crowding = float(np.clip(np.log10(max(len(mark.x), 1) / 40) / 1.9, 0, 1))
            style = {
                "markersize": 3.2 - 1.6 * crowding,
                "alpha": 0.75 - 0.45 * crowding,
                "markeredgewidth": 0,
                "marker": "o",
            }
            self._line(
                across(mark.x), up(mark.y), color=mark.colour, linestyle="none", rasterized=True, zorder=1.5, **style
            )
        else:
            self._label(mark, across(mark.x)[0], up(mark.y)[0])

    def _label(self, mark: Text, x: float, y: float) -> None:
        if not mark.boxed:
            flipped = x - text_width(mark.text) - 4 < self.left
            self._text(x + (3 if flipped else -3), y - 2.4, mark.text, "left" if flipped else "right")
            return
        lines = mark.text.split("\n")
        half = np.array([max(map(text_width, lines)) / 2 + 3, len(lines) * 4.7 + 2])
        corners = [x, y] + half * [[-1, -1], [1, -1], [1, 1], [-1, 1]]
        self.figure.add_artist(
            Polygon(corners, facecolor="#f1f5f9", edgecolor=GREY, linewidth=0.5, transform=self.points, zorder=2.5)
        )
        for row, line in enumerate(lines):
            self._text(x, y + half[1] - 9 - 9.4 * row, line, "center")

    def _axes(self) -> None:
        left, bottom, gap = self.left, self.bottom, (np.nan, np.nan)
        frame = [(left, self.top), (left, bottom), (self.right, bottom)]
        for at, label in zip(self._across(np.array(self.x.ticks)), self.x.labels, strict=True):
            frame += [gap, (at, bottom), (at, bottom - 2.5)]
            self._text(at, bottom - 10, label, "center")
        for at, label in zip(self._up(np.array(self.y.ticks)), self.y.labels, strict=True):
            frame += [gap, (left, at), (left - 2.5, at)]
            self._text(left - 4, at - 2.4, label, "right")
        self._line(*zip(*frame, strict=True), color="#555b62", linewidth=0.5)

        def centred(label: str, middle: float, length: float) -> tuple[float, str]:
            shown = fitted(label, length - 6, LABEL_SIZE)
            return min(middle, length - 3 - text_width(shown, LABEL_SIZE) / 2), shown

        at, label = centred(self.chart.x.label, (left + self.right) / 2, self.width)
        self._text(at, 6, label, "center", LABEL_SIZE)
        at, label = centred(self.chart.y.label, (bottom + self.top) / 2, self.height)
        self._text(8, at, label, "center", LABEL_SIZE, rotation=90)

    def _headings(self) -> None:
        # Bold letters are about a tenth wider.
        title = fitted(self.chart.title, 0.9 * self.width, LABEL_SIZE)
        start = max(2, min(self.left, self.width - 1.1 * text_width(title, LABEL_SIZE)))
        self._text(start, self.height - 9, title, "left", LABEL_SIZE, weight="bold")
        for line, at, row in self.key:
            level = self.height - _TITLE_ROW * bool(title) - 6 - _KEY_ROW * row
            self._line([at, at + 6, at + 12], [level] * 3, **_line_style(line), markevery=[1])
            self._text(at + 15, level - 2.4, line.label or "", "left")


def _line_style(line: Line) -> dict[str, Any]:
    marker = {"marker": "o", "markersize": 3.2, "markeredgewidth": 0} if line.marked else {}
    return {"color": line.colour, "linestyle": line.dashes or "none", "linewidth": line.width, **marker}


def warm_up() -> None:
    draw(Chart(marks=[Points([0, 1], [0, 1]), Line([0, 1], [0, 1], label="a")], x=Axis("a"), title="a"), 0)
