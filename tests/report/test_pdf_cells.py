import io
import re
import shutil
import subprocess

import numpy as np
import pytest
from helpers import houses, needs_pango, pdf_pages, report_with_templates, undrawn_page
from PIL import Image

from regreport import analyze
from regreport.report.writers.pdf import lay_out, render_pdf

pytestmark = needs_pango
NAMES = {"area": "floor area in square metres, as the surveyor gave it on the day of sale", "age": "Возраст  <&>"}


def opening_tables(**options):
    """Without page one, and up to the table of models."""
    page = undrawn_page(analyze(houses().rename(columns=NAMES), "price", models="ols", **options))
    return re.sub(r'<section id="(summary|fitting|diagnostics|robustness|method)">.*?</section>', "", page, flags=re.S)


def pixels(pdf):
    command = ["pdftoppm", "-r", "90", "-gray", "-png", "-f", "1", "-l", "1", "-"]
    return np.asarray(Image.open(io.BytesIO(subprocess.run(command, input=pdf, capture_output=True).stdout)), int)


def cells_in(box):
    return (box.element_tag == "td" and hasattr(box, "colspan")) + sum(map(cells_in, getattr(box, "children", ())))


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs pdftoppm")
@pytest.mark.parametrize("options", [{}, {"lang": "zh", "paper": "letter"}])
def test_tables_look_and_read_as_weasyprint_itself_would_set_them(options):
    page = opening_tables(**options)
    ours, theirs = (render_pdf(page, None, is_custom) for is_custom in (False, True))
    assert [text.split() for text in pdf_pages(ours)] == [text.split() for text in pdf_pages(theirs)]
    assert (np.abs(pixels(ours) - pixels(theirs)) > 60).sum() < 30


def test_most_cells_are_painted():
    page = opening_tables()
    assert sum(cells_in(sheet._page_box) for sheet in lay_out(page).pages) < page.count("<td") / 2


def test_a_custom_stylesheet_reaches_every_cell(tmp_path):
    (tmp_path / "report.css").write_text("td.n { display: none }")
    analysis = analyze(houses(), "price", models="ols")
    text = " ".join(pdf_pages(report_with_templates(analysis, tmp_path).content(".pdf")))
    assert "Estimate" in text and "<0.001" not in text
