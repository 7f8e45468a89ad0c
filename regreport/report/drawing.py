"""Draws a chart as SVG through matplotlib. Text stays text; margins come from measuring it."""

import io
import threading
import warnings
from functools import cache
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font, LoadFlags
from matplotlib.lines import Line2D

from regreport.report.chart import GREY, INK, Axis, Band, Chart, Line, Mark, Points, Rule
from regreport.report.fonts import face_path
from regreport.report.svg import inline_svg
from regreport.report.ticks import Scale, scale_of

POINTS_PER_MM = 72 / 25.4
TICK_SIZE, LABEL_SIZE = 8.0, 9.0
_LINE_HEIGHT = 10.0
_STYLE: dict[str, Any] = {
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


@cache
def _em_width(character: str) -> float:
    font = _regular()
    if not font.get_char_index(ord(character)):
        return 1.0
    return font.load_char(ord(character), LoadFlags.NO_HINTING).linearHoriAdvance / 65536 / 100


@cache
def _regular() -> FT2Font:
    font = FT2Font(str(face_path("regular")))
    font.set_size(100, 72)
    return font


def text_width(text: str, size: float = TICK_SIZE) -> float:
    return 1.03 * size * sum(map(_em_width, text))


def fitted(text: str, room: float, size: float = TICK_SIZE) -> str:
    """Shortened in the middle, as names often differ at their ends."""
    keep, shown = min(len(text), 150), text
    while keep > 2 and text_width(shown, size) > room:
        keep -= 1
        shown = f"{text[: keep - keep // 2]}…{text[len(text) - keep // 2 :]}"
    return shown


def draw(chart: Chart, number: int) -> str:
    """`number` keeps the ids of one document's charts apart."""
    style = {**matplotlib.rcParamsDefault, **_STYLE, "svg.hashsalt": str(number)}
    with _lock, warnings.catch_warnings(), matplotlib.rc_context():
        dict.update(matplotlib.rcParams, {key: value for key, value in style.items() if key != "backend"})
        # The page supplies the glyphs that these fonts lack.
        warnings.filterwarnings("ignore", "Glyph")
        file = io.StringIO()
        FigureCanvasSVG(_figure(chart)).print_svg(file, metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    return inline_svg(file.getvalue())


def _coordinates(values: Any, axis: Axis) -> np.ndarray:
    values = np.atleast_1d(np.asarray(values, float))
    return np.log10(np.where(values > 0, values, np.nan)) if axis.log else values


def _extent(marks: list[Mark], names: tuple[str, ...], axis: Axis) -> np.ndarray:
    parts = [values for mark in marks for name in names if (values := getattr(mark, name, None)) is not None]
    return np.concatenate([_coordinates(part, axis) for part in parts] or [[]])


def _figure(chart: Chart) -> Figure:
    width, height = chart.width * POINTS_PER_MM, chart.height * POINTS_PER_MM
    figure, marks = Figure((width / 72, height / 72), dpi=200, frameon=False), list(chart.marks)
    keyed = [mark for mark in marks if isinstance(mark, Line) and mark.label]
    y = scale_of(chart.y, _extent(marks, ("y", "low", "high"), chart.y), max(3, int(height / 28)))
    y_labels = [fitted(label, 0.42 * width) for label in y.labels]
    left = max(map(text_width, y_labels), default=0) + 6 + 13 * bool(chart.y.label)
    right, bottom = width - 8, 14 + 12 * bool(chart.x.label)
    key = _key_layout(keyed, left, right)
    top = height - 3 - 12 * bool(chart.title) - _LINE_HEIGHT * (1 + key[-1][1] if key else 0)
    if chart.bare:
        left, right, bottom, top = 0, width, 0, height
    x = _x_scale(chart.x, _extent(marks, ("x",), chart.x), right - left)
    if x.ticks:
        spare = (x.high - x.ticks[-1]) / (x.high - x.low) * (right - left)
        right -= max(0, text_width(x.labels[-1]) / 2 - spare - 7)

    axes = figure.add_axes((left / width, bottom / height, (right - left) / width, (top - bottom) / height))
    # matplotlib's own ticks take longer to draw than all the rest of a chart.
    axes.set_axis_off()
    axes.set_xlim(x.low, x.high)
    axes.set_ylim((y.high, y.low) if chart.y.names else (y.low, y.high))
    for mark in marks:
        _add(axes, mark, chart, x, y)
    if chart.bare:
        return figure

    def put(at_x: float, at_y: float, text: str, align: str, size: float = TICK_SIZE, **more: Any) -> None:
        if text:
            figure.text(at_x / width, at_y / height, text, ha=align, size=size, rotation_mode="anchor", **more)

    def stroke(points: list[tuple[float, float]], **style: Any) -> None:
        figure.add_artist(Line2D(*(np.array(points) / (width, height)).T, **style))

    frame, gap = [(left, top), (left, bottom), (right, bottom)], (np.nan, np.nan)
    for tick, label in zip(x.ticks, x.labels, strict=True):
        at = left + (tick - x.low) / (x.high - x.low) * (right - left)
        frame += [gap, (at, bottom), (at, bottom - 2.5)]
        put(at, bottom - 10, label, "center")
    for tick, label in zip(y.ticks, y_labels, strict=True):
        share = (tick - y.low) / (y.high - y.low)
        at = bottom + (1 - share if chart.y.names else share) * (top - bottom)
        frame += [gap, (left, at), (left - 2.5, at)]
        put(left - 4, at - 2.4, label, "right")
    stroke(frame, color="#555b62", linewidth=0.5)
    x_label = fitted(chart.x.label, width - 6, LABEL_SIZE)
    put(min((left + right) / 2, width - 3 - text_width(x_label, LABEL_SIZE) / 2), 4, x_label, "center", LABEL_SIZE)
    y_label = fitted(chart.y.label, height - 6, LABEL_SIZE)
    put(8, min((top + bottom) / 2, height - 3 - text_width(y_label, LABEL_SIZE) / 2), y_label, "center", LABEL_SIZE, rotation=90)
    title = fitted(chart.title, 0.9 * width, LABEL_SIZE)
    put(max(2, min(left, width - 1.1 * text_width(title, LABEL_SIZE))), height - 9, title, "left", LABEL_SIZE, weight="bold")
    for line, (at, row, label) in zip(keyed, key, strict=True):
        level = height - 12 * bool(chart.title) - 6 - _LINE_HEIGHT * row
        stroke([(at, level), (at + 6, level), (at + 12, level)], **_line_style(line), markevery=[1])
        put(at + 15, level - 2.4, label, "left")
    return figure


def _x_scale(axis: Axis, values: np.ndarray, room: float) -> Scale:
    """With as many ticks as their labels leave room for."""
    for most in range(max(3, min(8, int(room / 30))), 0, -1):
        scale = scale_of(axis, values, most)
        spacing = min(np.diff(scale.ticks), default=scale.high - scale.low) / (scale.high - scale.low) * room
        if axis.names or max(map(text_width, scale.labels), default=0) + 5 < spacing:
            break
    return Scale(scale.low, scale.high, scale.ticks, [fitted(label, spacing - 2) for label in scale.labels]) if axis.names else scale


def _key_layout(lines: list[Line], left: float, right: float) -> list[tuple[float, int, str]]:
    """The key runs above the plot, where it can cover nothing: each entry's start, row and label."""
    entries, at, row = [], left, 0
    for line in lines:
        label = fitted(line.label or "", (right - left) / (1 if len(lines) < 4 else 2) - 24)
        if at + 15 + text_width(label) > right + 6 and at > left:
            at, row = left, row + 1
        entries.append((at, row, label))
        at += 23 + text_width(label)
    return entries


def _line_style(line: Line) -> dict[str, Any]:
    marker = {"marker": "o", "markersize": 3.2, "markeredgewidth": 0} if line.marked else {}
    return {"color": line.colour, "linestyle": line.dashes or "none", "linewidth": line.width, **marker}


def _add(axes: Axes, mark: Mark, chart: Chart, x: Scale, y: Scale) -> None:
    if isinstance(mark, Rule):
        xs = [x.low, x.high] if mark.x is None else _coordinates([mark.x] * 2, chart.x)
        ys = [y.low, y.high] if mark.y is None else _coordinates([mark.y] * 2, chart.y)
        axes.add_line(Line2D(xs, ys, color=GREY, linewidth=0.6, linestyle=(0, (3, 2))))
        return
    xs = _coordinates(mark.x, chart.x)
    if isinstance(mark, Band):
        low, high = _coordinates(mark.low, chart.y), _coordinates(mark.high, chart.y)
        axes.fill(np.r_[xs, xs[::-1]], np.r_[low, high[::-1]], color=mark.colour, alpha=mark.opacity, linewidth=0)
        return
    ys = _coordinates(mark.y, chart.y)
    if isinstance(mark, Line):
        axes.add_line(Line2D(xs, ys, **_line_style(mark)))
    elif isinstance(mark, Points):
        crowding = float(np.clip(np.log10(max(len(xs), 1) / 40) / 1.9, 0, 1))
        style: dict[str, Any] = {"markersize": 3.2 - 1.6 * crowding, "alpha": 0.75 - 0.45 * crowding, "markeredgewidth": 0}
        axes.add_line(Line2D(xs, ys, color=mark.colour, linestyle="none", marker="o", rasterized=True, zorder=1.5, **style))
    elif mark.boxed:
        box = {"boxstyle": "round,pad=0.35", "facecolor": "#f1f5f9", "edgecolor": GREY, "linewidth": 0.5}
        axes.text(xs[0], ys[0], mark.text, ha="center", va="center", ma="center", bbox=box, rotation_mode="anchor")
    else:
        flipped = xs[0] < x.low + 0.15 * (x.high - x.low)
        nudge = 0.015 * (x.high - x.low) * (1 if flipped else -1)
        axes.text(xs[0] + nudge, ys[0], mark.text, ha="left" if flipped else "right", va="center", rotation_mode="anchor")


def warm_up() -> None:
    draw(Chart(marks=[Points([0, 1], [0, 1]), Line([0, 1], [0, 1], label="a")], x=Axis("a"), title="a"), 0)
