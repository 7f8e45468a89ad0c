import io
import shutil
import subprocess

import numpy as np
import pytest
from helpers import houses, needs_pango, pdf_pages, report_of
from PIL import Image

from regreport import analyze
from regreport.report.charts.chart import ORANGE, Axis, Band, Chart, Line, Points, Rule, Text, Zone, interval_marks
from regreport.report.charts.drawing.figure import draw
from regreport.report.fonts import FAMILIES
from regreport.report.writers.pdf import render_pdf

pytestmark = needs_pango
X = np.linspace(0, 12, 60)
# Digits have no kerning, which only our painter applies.
EVERY_MARK = Chart(
    title="1",
    x=Axis("22", limits=(0, 10)),
    y=Axis("373", limits=(0, 10)),
    marks=[
        Zone(8, "right", "44", ORANGE),
        Band(X, X - 1, X + 1),
        Points(X[:20], 9 - X[:20] ** 2 / 3),
        Line(X, X, ORANGE, "--", "55", marked=True),
        Rule(y=3),
        Text(6, 2, "66", box=0.3),
        *interval_marks([4, 5], [3, 2], [6, 7]),
    ],
)


def pixels(html):
    command = ["pdftoppm", "-r", "100", "-png", "-H", "500", "-"]
    png = subprocess.run(command, input=render_pdf(html, None), capture_output=True, check=True).stdout
    return np.asarray(Image.open(io.BytesIO(png)).reduce(2), int)


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs pdftoppm")
def test_a_chart_looks_as_weasyprint_itself_would_paint_it():
    svg = draw(EVERY_MARK, 0)
    ours, theirs = pixels(svg), pixels(svg.replace("viewBox", 'width="100%" viewBox', 1))
    assert (theirs < 200).mean() > 0.02
    assert (np.abs(ours - theirs).max(2) > 25).sum() < 10


@pytest.mark.parametrize("name", ["מחיר", "السعر"])
def test_a_right_to_left_label_reads_as_it_does_in_the_text(name):
    chart = draw(Chart(marks=[Line([0, 1], [0, 1])], x=Axis(name)), 0)
    (in_text,) = pdf_pages(render_pdf(f'<p style="font-family:{FAMILIES}">{name}', None))
    assert in_text in pdf_pages(render_pdf(chart, None))[0]


def test_names_and_levels_with_characters_that_xml_forbids_still_get_their_chart():
    frame = houses().eval("price = price + 9000 * (zone == 'north')")[["zone", "price"]]
    frame = frame.replace({"north": "north\x01"}).rename(columns={"zone": "zone\x02"})
    page = pdf_pages(report_of(analyze(frame, "price", models="ols")).content(".pdf"))[0]
    # A chart is painted after the text of its page.
    assert "north" in page.partition("Figure 1")[2]
