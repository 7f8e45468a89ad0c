"""No label of a chart overlaps another or is cut, by the outlines of the glyphs in the SVG that a page gets."""

import pickle
import re
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from xml.etree.ElementTree import fromstring

import numpy as np
import pandas as pd
import pytest
from fontTools.pens.boundsPen import BoundsPen
from fontTools.ttLib import TTFont
from helpers import report_of

from regreport import analyze
from regreport.report.charts.chart import HALF, THIRD, Axis, Chart, Line, Points, Text, interval_marks
from regreport.report.charts.drawing.figure import draw
from regreport.report.fonts import cjk_path, face_path

# In points, between the ink of any two labels, and between an axis's title and a tick's label.
APART, TITLE_APART = 0.5, 3


@cache
def font_of(face):
    font = TTFont(cjk_path(), fontNumber=2, lazy=True) if face == "cjk" else TTFont(face_path(face), lazy=True)
    return font.getBestCmap(), font.getGlyphSet(), font["head"].unitsPerEm


@cache
def glyph(character, face):
    """Its advance, and the bottom and top of its ink, in ems."""
    names, glyphs, em = next(font for font in map(font_of, (face, "cjk", "fallback")) if ord(character) in font[0])
    outline, pen = glyphs[names[ord(character)]], BoundsPen(glyphs)
    outline.draw(pen)
    _, bottom, _, top = pen.bounds or (0, 0, 0, 0)
    return outline.width / em, bottom / em, top / em


@dataclass
class Label:
    text: str
    size: float
    # Left, top, right and bottom.
    box: tuple[float, float, float, float]

    @classmethod
    def of(cls, element):
        size = float(element.get("font-size").removesuffix("px"))
        face = "bold" if element.get("font-weight") else "regular"
        advances, bottoms, tops = size * np.array([glyph(each, face) for each in element.text]).T
        x, y, length = float(element.get("x")), float(element.get("y")), advances.sum()
        before = length * {"start": 0, "middle": 0.5, "end": 1}[element.get("text-anchor", "start")]
        if "rotate(-90" in element.get("transform", ""):
            return cls(element.text, size, (x - tops.max(), y + before - length, x - bottoms.min(), y + before))
        return cls(element.text, size, (x - before, y - tops.max(), x - before + length, y - bottoms.min()))

    def distance(self, other):
        one, two = self.box, other.box
        return max(one[0] - two[2], two[0] - one[2], one[1] - two[3], two[1] - one[3])


def drawn(chart):
    svg = fromstring(draw(chart, 0))
    return [Label.of(text) for text in svg.iter("text")], *map(float, svg.get("viewBox").split()[2:])


def faults(chart):
    labels, width, height = drawn(chart)
    for label in labels:
        left, top, right, bottom = label.box
        if left < 0 or top < 0 or right > width or bottom > height:
            yield f"{label.text} crosses the edge"
    for one, other in combinations(labels, 2):
        if one.distance(other) < (APART if one.size == other.size else TITLE_APART):
            yield f"{one.text} touches {other.text}"
    wanted = [chart.title, chart.x.label, chart.y.label, *(chart.x.names or ()), *(chart.y.names or ())]
    wanted += [mark.label for mark in chart.marks if isinstance(mark, Line) and mark.label]
    wanted += [mark.text for mark in chart.marks if isinstance(mark, Text) and mark.box]
    shown = re.sub(r"\s", "", "".join(label.text for label in labels))
    yield from (f"{text} is not whole" for text in wanted if re.sub(r"\s", "", text) not in shown)


def table(rank="rank", levels=("a", "b", "c"), dose="dose", site="site", target="y", rows=240):
    random = np.random.default_rng(0)
    codes, x, sites = random.integers(len(levels), size=rows), random.uniform(1, 9, rows), random.integers(3, size=rows)
    y = 20 + codes % 5 * (1 + sites) + (x - 5) ** 2 / 3 + random.normal(size=rows)
    columns = {rank: np.array(levels)[codes], dose: x, site: [f"{site} {each}" for each in sites], target: y}
    return pd.DataFrame(columns)


RANKS = [f"{each} Professor of Comparative Literature" for each in ("Assistant", "Associate", "Full", "Emeritus")]
LONG = {
    "rank": "Academic rank at the end of the last full year",
    "levels": RANKS,
    "dose": "cumulative_teaching_load_in_hours_per_week_since_appointment",
    "site": "Campus of first appointment",
    "target": "Nine-month salary before tax, in thousands of dollars",
}
CHINESE = {
    "rank": "最高学历（截至调查年份）",
    "levels": ["初中及以下", "高中或中等职业学校", "大学专科（含高等职业教育）", "大学本科", "硕士研究生及以上"],
    "dose": "每周平均工作时间（小时）",
    "site": "户籍所在地区",
    "target": "家庭人均可支配收入（千元）",
}


def wide():
    X = np.random.default_rng(0).normal(size=(420, 201))
    return pd.DataFrame(X[:, 1:]).add_prefix("spectral_band_").assign(y=1e7 * X[:, :9].sum(1))


def counts():
    return table(levels=RANKS).eval("y = y // 4 - 4").assign(size=lambda frame: 12 + frame.index % 5)


def classes(count):
    return table(levels=RANKS).assign(y=lambda frame: pd.qcut(frame.y, count, labels=RANKS[:count]).astype(str))


REPORTS = {
    "long names": lambda: analyze(table(**LONG), LONG["target"], models="ridge,additive,tree,gd", folds=2),
    "40 levels": lambda: analyze(
        table(levels=[f"District no. {each}" for each in range(40)], rows=600), "y", models="ols"
    ),
    "200 features": lambda: analyze(wide(), "y", models="ols", plain=True, folds=2),
    "effect by": lambda: analyze(table(levels=RANKS), "y", effect="rank", by="site", models="ols"),
    "poisson": lambda: analyze(counts(), "y", exposure="size", family="poisson", models="poisson"),
    "negbin": lambda: analyze(counts(), "y", family="negbin", features="rank", models="negbin"),
    "binomial": lambda: analyze(counts(), "y", trials="size", features="rank", models="binomial"),
    "two classes": lambda: analyze(classes(2), "y", models="logistic", folds=2),
    "three classes": lambda: analyze(classes(3), "y", models="tree", plain=True, folds=2),
    "rates": lambda: analyze(table(), "y", features="dose", models="polynomial,gd", learning_rate=[0.2, 1e-3, 9]),
    "Chinese names": lambda: analyze(table(**CHINESE), CHINESE["target"], models="lasso", folds=2),
    "in Chinese": lambda: analyze(
        table(**CHINESE),
        CHINESE["target"],
        models="polynomial,ridge,gd",
        learning_rate=[0.2, 1e-3, 9],
        folds=2,
        lang="zh",
    ),
}


@pytest.mark.parametrize("name", REPORTS)
@pytest.mark.slow
def test_every_chart_of_a_report(name):
    # The command sends its charts to another process, and so through a pickle.
    figures = pickle.loads(pickle.dumps(report_of(REPORTS[name]()).figures()))
    assert figures.get("finding_1") or figures["features"]
    found = [f"{figure}: {fault}" for figure, charts in figures.items() for each in charts for fault in faults(each)]
    assert not found, "\n".join(found)


def test_the_measure_finds_what_a_reader_would():
    crowded = [Text(0, 0, "one", box=0.5), Text(0, 0, "two", box=0.5), Text(1, 1, "far too near the edge", box=0.5)]
    found = set(faults(Chart(marks=crowded, bare=True, title="lost")))
    assert found == {"one touches two", "far too near the edge crosses the edge", "lost is not whole"}


@pytest.mark.parametrize(("names", "is_turned"), [(["D", "E", "F"], False), (RANKS, True)])
def test_levels_go_down_the_side_where_they_do_not_fit_along_the_foot(names, is_turned):
    labels, *_ = drawn(Chart(marks=[Points([0, 1], [5, 6])], x=Axis("rank", names=names), y=Axis("y"), width=THIRD))
    left, top, right, bottom = next(label.box for label in labels if label.text == "rank")
    assert (bottom - top > right - left) == is_turned


def test_a_name_too_long_for_any_chart_keeps_its_ends():
    names = [f"start {'and so on ' * 18}end{each}" for each in range(12)]
    chart = Chart(marks=interval_marks(range(12), range(12), range(12)), y=Axis(names=names), width=HALF, tallest=72)
    labels, _, height = drawn(chart)
    assert all(fault.endswith("is not whole") for fault in faults(chart)) and height <= 72 * 72 / 25.4
    assert sum(label.text.startswith("start") for label in labels) == sum("end" in label.text for label in labels) == 12


def test_two_named_rows_do_not_float_in_a_tall_chart():
    _, _, height = drawn(Chart(marks=interval_marks([1, 2], [0, 1], [2, 3]), y=Axis(names=["no", "yes"]), height=60))
    assert height < 35 * 72 / 25.4


def test_page_one_draws_the_level_that_it_quotes_however_rare():
    towns = np.repeat([f"town {each:02}" for each in range(20)], [20] * 19 + [8])
    frame = pd.DataFrame({"town": towns, "y": np.random.default_rng(0).normal(size=388) + 2.5 * (towns == "town 19")})
    analysis = analyze(frame, "y", models="ols", plain=True)
    (chart,) = report_of(analysis).figures()["finding_1"]
    assert analysis.results["claims"][0]["changes"][0]["end"] == "town 19"
    assert "town 19" in chart.y.names and len(chart.y.names) <= 12


def test_page_one_draws_no_mean_outside_the_range_of_the_target():
    random = np.random.default_rng(0)
    x = random.normal(size=600)
    frame = pd.DataFrame({"x": x, "b": x[::-1], "y": np.maximum(x + 1 + random.normal(0, 0.2, 600), 0)})
    assert np.polyval(np.polyfit(x, frame.y, 1), np.quantile(x, 0.02)) < 0
    (chart,) = report_of(analyze(frame, "y", models="ols", plain=True)).figures()["finding_1"]
    lines = [mark for mark in chart.marks if isinstance(mark, Line)]
    assert lines and min(np.nanmin(line.y) for line in lines) >= 0
