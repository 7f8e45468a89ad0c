"""Varied reports, laid out for print. Charts have their sizes and are not drawn."""

import ast
import html
import re
import shlex
import shutil
import subprocess
from functools import cache
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from helpers import houses, needs_pango, undrawn_page

from regreport import analyze
from regreport.report.text.widths import width_of
from regreport.report.writers import pdf
from regreport.report.writers.command_lines import LINE_WIDTH, command_lines

HEADINGS = ("h2", "h3", "caption")
QUICK = {"models": "baseline", "folds": 2}


def long_names(**options):
    """With three effects, gaps that are imputed, and much to warn of."""
    random, frame = np.random.default_rng(0), houses(150)
    frame = frame.assign(twin=frame.area + random.normal(0, 5, 150), price=np.exp(frame.price / 1200))
    frame = pd.concat([frame, frame[:12]]).assign(rate=lambda rows: rows.rate.mask(rows.age < 15))
    frame.columns = [f"{name} as it was recorded by the second survey of the district" for name in frame]
    return analyze(
        frame, frame.columns[4], effect=list(frame.columns[:3]), missing="impute", paper="letter", **QUICK, **options
    )


def very_long_names():
    frame = houses().rename(columns=lambda name: f"{name}_AS_MEASURED_AT_THE_FIRST_VISIT_" * 4)
    return analyze(frame, frame.columns[4], effect=list(frame.columns[1:4]), **QUICK)


def forty_levels():
    random = np.random.default_rng(1)
    frame = houses(400).assign(town=[f"Town number {k}" for k in random.integers(40, size=400)])
    frame["sales"] = random.negative_binomial(3, 0.3, 400)
    return analyze(frame, "sales", features=["town", "age"], family="negbin", **QUICK)


def two_hundred_features():
    random = np.random.default_rng(2)
    frame = pd.DataFrame(random.normal(size=(420, 200))).add_prefix("x")
    return analyze(frame.assign(y=frame.x0 - frame.x1 + random.normal(size=420)), "y", plain=True, **QUICK)


def effect_by_level(**options):
    random, frame = np.random.default_rng(3), houses(300)
    frame = frame.assign(sold=random.random(300) < frame.age / 90, agent=random.choice(["own", "hired"], 300))
    return analyze(frame.drop(columns="price"), "sold", effect="agent", by="zone", **QUICK, **options)


def several_formulas():
    frame = houses().assign(visits=np.random.default_rng(4).poisson(6, 120))
    terms = ["zone", "log(area)", "age + I(age**2)", "rate + log(price)", "zone:rate + zone:age + zone:log(area)"]
    formulas = [f"visits ~ {' + '.join(terms[:count])}" for count in (1, 3, 5)]
    return analyze(frame, formula=formulas, family="poisson", **QUICK)


def ten_features():
    """With the default models, and decisions to tell of."""
    random = np.random.default_rng(5)
    frame = pd.DataFrame(random.uniform(1, 5, (160, 10)), columns=list("abcdefghij"))
    frame["y"] = np.exp(frame.a + (frame.b - 3) ** 2 / 2 + random.normal(0, 0.2, 160))
    return analyze(frame.assign(y=frame.y.mask(frame.index == 8, 1e7)), "y", folds=2)


def long_names_in_chinese():
    return long_names(lang="zh")


def effect_by_level_in_chinese():
    return effect_by_level(lang="zh")


IN_CHINESE = [long_names_in_chinese, effect_by_level_in_chinese]
REPORTS = [long_names, forty_levels, two_hundred_features, effect_by_level, several_formulas, ten_features, *IN_CHINESE]


@cache
def page_of(report):
    return undrawn_page(report())


@cache
def sheets_of(report):
    return [page._page_box for page in pdf.lay_out(page_of(report)).pages]


def boxes(box, within=()):
    """Each with the tags that it lies within."""
    within = (*within, box.element_tag)
    yield box, within
    for child in getattr(box, "children", ()):
        yield from boxes(child, within)


def inked(sheet):
    """Its pieces of text and its pictures, in the order of reading."""
    found = boxes(sheet.children[0])
    return [(box, tags) for box, tags in found if getattr(box, "text", "").strip() or box.element_tag == "img"]


def filled(sheet):
    return max(box.position_y + box.height - sheet.content_box_y() for box, _ in inked(sheet)) / sheet.height


@needs_pango
@pytest.mark.parametrize("report", REPORTS)
class TestSheets:
    @pytest.mark.slow
    def test_page_one_has_the_opening_and_nothing_else(self, report):
        def sections(sheet):
            return {box.element.get("id") for box, _ in boxes(sheet) if box.element_tag == "section"}

        first, second, *_ = sheets_of(report)
        assert sections(first) == {"summary"} and "summary" not in sections(second)
        assert filled(first) <= 1

    def test_no_heading_or_caption_is_stranded(self, report):
        for number, sheet in enumerate(sheets_of(report), 1):
            (_, opening), *_, (_, closing) = inked(sheet)
            assert not {*HEADINGS, "thead"} & set(closing) and "figcaption" not in opening, number

    def test_no_sheet_is_half_empty(self, report):
        shares = [round(filled(sheet), 2) for sheet in sheets_of(report)[1:-1]]
        assert min(shares) > 0.5, shares

    def test_nothing_is_wider_than_the_sheet(self, report):
        for sheet in sheets_of(report):
            tables = [box for box, _ in boxes(sheet) if box.element_tag == "table"]
            ends = [box.position_x + box.width for box in (*tables, *(box for box, _ in inked(sheet)))]
            assert max(ends) < sheet.content_box_x() + sheet.width + 1

    def test_no_short_table_is_split(self, report):
        shown = [{box.element for box, _ in boxes(sheet) if box.element_tag == "table"} for sheet in sheets_of(report)]
        split = [table for one, other in pairwise(shown) for table in one & other]
        assert not any("short" in table.get("class", "") for table in split)
        assert all(len(table.findall("tbody/tr")) > 10 or "Check" in table.itertext() for table in split)


@needs_pango
def test_very_long_names_are_cut_on_page_one_alone():
    analysis = very_long_names()
    opening, _, rest = undrawn_page(analysis).partition('<section id="overview"')
    name = analysis.results["effects"][0]["feature"]
    shown = re.sub('aria-label="[^"]*"', "", opening.partition("<body>")[2])
    assert name not in shown and f"{name[:21]}…" in shown and name in rest
    (sheet,) = pdf.lay_out(opening).pages
    assert min(box.style["font_size"] for box, _ in inked(sheet._page_box)) * 0.75 > 7


@needs_pango
def test_ten_features_take_about_eight_sheets():
    assert 7 <= len(sheets_of(ten_features)) <= 9


@needs_pango
def test_a_command_as_it_is_printed_is_the_command():
    """Of the last one, whose longest formula does not fit on a line."""
    *_, printed = (
        box
        for box, _ in boxes(sheets_of(several_formulas)[-1])
        if type(box).__name__ == "BlockBox" and box.element_tag == "pre"
    )
    lines = [box for box, _ in boxes(printed) if type(box).__name__ == "LineBox"]
    text = "\n".join("".join(getattr(box, "text", "") for box, _ in boxes(line)) for line in lines)
    command = html.unescape(re.findall("<pre>(.*?)</pre>", page_of(several_formulas))[-1])
    assert len(lines) > 2
    assert ast.dump(ast.parse(text)) == ast.dump(ast.parse(command))


def printed_form(command):
    lines = command_lines(command)
    # A line may gain two quotation marks and a backslash.
    assert all(width_of(line) < LINE_WIDTH + 1.6 for line in lines)
    return "\n".join(lines)


def odd_values(random):
    pieces = ["a", "price", " ", " + ", "'", '"', "\\", "$x", "`", "~", "--b", "面积", "\u00a0", "w" * 40]
    return ["".join(random.choice(pieces, random.integers(1, 40))) for _ in range(3)]


@pytest.mark.skipif(not shutil.which("sh"), reason="needs a shell")
def test_a_shell_joins_the_printed_lines():
    random = np.random.default_rng(0)
    words = [word for _ in range(30) for value in odd_values(random) for word in ("--formula", value)]
    script = printed_form(shlex.join(["printf", "%s\\n", *words]))
    assert not re.search(r"\s--(f\w{0,5})?\\\n", script.replace("--b", ""))
    assert (
        subprocess.run(["sh"], input=script, capture_output=True, encoding="utf-8", check=True).stdout.splitlines()
        == words
    )


def test_python_joins_the_printed_lines():
    random = np.random.default_rng(0)
    for _ in range(30):
        command = (
            f"regreport.analyze(data, features={odd_values(random)!r}, seed=12345, title={odd_values(random)[0]!r})"
        )
        assert ast.dump(ast.parse(printed_form(command))) == ast.dump(ast.parse(command))
