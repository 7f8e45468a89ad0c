import io
import shutil
import subprocess

import numpy as np
import pytest
from helpers import houses, needs_pango, pdf_pages, report_of
from PIL import Image

from regreport import analyze
from regreport.report.charts.chart import Axis, Chart, Line, Points
from regreport.report.charts.drawing.figure import draw
from regreport.report.fonts import FAMILIES
from regreport.report.writers.pdf import render_pdf

pytestmark = [needs_pango, pytest.mark.slow]


def red_pixels(html):
    command = ["pdftoppm", "-r", "100", "-png", "-"]
    png = subprocess.run(command, input=render_pdf(html, None), capture_output=True, check=True).stdout
    red, green, _ = np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), int).T
    return np.argwhere(red - green > 80)


def ink_of(html):
    """The centre of what is drawn in red, in pixels."""
    return red_pixels(html).mean(0)


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs pdftoppm")
def test_the_paper_shows_between_the_points_of_a_cloud():
    x, y = red_pixels(draw(Chart(marks=[Points([0, 1], [0, 1], "#ff0000")]), 0)).T
    # Two dots in opposite corners span the chart, and cover almost none of it.
    assert min(np.ptp(x), np.ptp(y)) > 100
    assert len(x) < 0.01 * np.ptp(x) * np.ptp(y)


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs pdftoppm")
@pytest.mark.parametrize("anchor", ["start", "middle", "end"])
@pytest.mark.parametrize("turn", ["", ' transform="rotate(-90 60 70)"'])
def test_a_label_that_is_laid_over_its_chart_stands_where_the_drawing_has_it(anchor, turn):
    label = f'<text x="60" y="70" font-size="9px" text-anchor="{anchor}" fill="#ff0000"{turn}>םםםםם</text>'
    style = "<style>div, img { display: block; width: 200pt }</style>"
    chart = f'<svg viewBox="0 0 200 140" font-family="{FAMILIES}">{label}</svg>'
    # With its attributes in another order, it is no chart of ours, and WeasyPrint sets the label.
    drawing = chart.replace(" font-family", ' id="other" font-family')
    assert ink_of(style + chart) == pytest.approx(ink_of(style + drawing), abs=1.5)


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
    assert "north" in page.partition("had not seen")[2]
