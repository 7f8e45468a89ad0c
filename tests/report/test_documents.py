import html
import io
import json
import re
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
from helpers import EXAMPLES, houses, needs_pango, pdf_pages, report_of
from pypdf import PdfReader

from benchmarks import scenarios
from regreport import analyze
from regreport.report.text import numbers
from regreport.report.writers import pdf

ODD = ["_band", "{{ 7 * 7 }} <i>", "$a^2$ & 50% \\d", "</script><img src=x>", "a|b *c* [d](e) @f"]


@pytest.fixture(scope="module")
def odd_report():
    frame = houses().set_axis(ODD, axis=1).replace({"north": "<b>new</b>"})
    return report_of(analyze(frame, ODD[-1], title="<h1>T & U</h1>", author='A "B"'))


@pytest.fixture(scope="module")
def odd_pdf(odd_report):
    return odd_report.content(".pdf")


@pytest.fixture(scope="module")
def long_report():
    """80-character names, values of every size, several failed checks, and 300 terms."""
    random, frame = np.random.default_rng(0), scenarios.FAULTS["A curve"][0](np.random.default_rng(0), 1500)
    names = {
        name: (f"{name} with a long descriptive name " * 4).replace(" ", " _"[i % 2])[:80]
        for i, name in enumerate(frame)
    }
    frame = frame.assign(a=frame.a * 1e-7, b=frame.b * 1e9, y=np.exp(frame.y / 4) * 1e6, kind=frame.kind * 40)
    frame = frame.rename(columns=names).assign(shop=random.integers(295, size=1500))
    return report_of(analyze(frame, names["y"], categorical="shop", models="lasso,gd,tree,bayesian", folds=2))


@needs_pango
def test_users_text_stays_text_in_html_and_pdf(odd_report, odd_pdf):
    page, text = odd_report.html(), " ".join(pdf_pages(odd_pdf))
    drawings = html.unescape(" ".join(re.findall(r"<text.*?</text>", page)))
    for name in ODD:
        assert name in html.unescape(page) and name in text and name in drawings
    assert "<b>new</b>" in text and not any(markup in page for markup in ("<b>new", "<img", "<h1>T"))
    assert page.count("</script>") == 2, "only the results and the report’s own script"


def test_users_text_stays_text_in_markdown_and_latex(odd_report):
    from markdown_it import MarkdownIt

    rendered = MarkdownIt("commonmark", {"html": True}).enable("table").render(odd_report.content(".md").decode())
    assert all(html.escape(name) in rendered.replace("\u2060", "") for name in ODD) and rendered.count("<table>") == 4
    latex = odd_report.content(".tex").decode()
    assert r"\$a\textasciicircum{}2\$ \& 50\% \textbackslash{}d" in latex and latex.count(r"\toprule") == 4


@needs_pango
def test_the_pdf_is_a_navigable_archive_with_its_results(odd_report, odd_pdf):
    reader = PdfReader(io.BytesIO(odd_pdf))
    assert json.loads(reader.attachments["results.json"][0]) == odd_report.data
    assert (reader.metadata.title, reader.metadata.author, reader.metadata.creation_date) == (
        "<h1>T & U</h1>",
        'A "B"',
        None,
    )
    assert any("Diagnostics" in entry.title for entry in reader.outline if not isinstance(entry, list))
    assert re.search(rb'part[=>]"?3', reader.xmp_metadata.stream.get_data())


@needs_pango
def test_rendering_fetches_nothing(odd_report, tmp_path):
    assert all(
        address.startswith(("#", "data:")) for address in re.findall(r'(?:href="|src="|url\()([^")]*)', odd_report.page)
    )
    (tmp_path / "secret.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="99" height="99"><text y="20">secret</text></svg>'
    )
    assert pdf_pages(pdf.render_pdf(f'<p>open</p><img src="{(tmp_path / "secret.svg").as_uri()}">', None)) == ["open"]


@needs_pango
def test_chinese_names_come_with_their_font():
    report = report_of(analyze(EXAMPLES / "houses.csv", "价格"))
    content = report.content(".pdf")
    fonts = {
        font.get_object()["/BaseFont"]
        for page in PdfReader(io.BytesIO(content)).pages
        for font in page["/Resources"]["/Font"].values()
    }
    assert all("Report" in name for name in fonts) and any("CJK" in name for name in fonts)
    assert "距地铁(km)" in pdf_pages(content, first=1)[0].replace(" ", "") and "font/otf;base64" in report.page


@pytest.mark.parametrize("paper", ["a4", "letter"])
@needs_pango
@pytest.mark.slow
def test_page_one_is_one_page_even_with_much_to_warn_of(paper):
    frame = (
        scenarios.collinear(np.random.default_rng(0), 400)
        .eval("y = exp((y + a**2) / 3)")
        .assign(day=pd.date_range("2020", periods=400))
    )
    report = report_of(analyze(frame.mask(np.eye(400, 8, dtype=bool)), "y", paper=paper))
    pages = pdf_pages(report.content(".pdf"), first=2)
    assert "had not seen" in pages[0] and pages[1].startswith("1 Findings and checks")


@needs_pango
def test_nothing_runs_off_the_page_or_out_of_its_cell(long_report):
    assert len(long_report.data["inference"]["coefficients"]) > 290

    def overflow(box, right):
        right = (
            min(right, box.border_box_x() + box.border_width())
            if box.element_tag in ("td", "th") and hasattr(box, "colspan")
            else right
        )
        own = box.position_x + box.width - right if hasattr(box, "text") or box.element_tag == "img" else 0
        return max([own, *(overflow(child, right) for child in getattr(box, "children", []))])

    for page in pdf.lay_out(long_report.page).pages:
        box = page._page_box
        assert overflow(box.children[0], box.content_box_x() + box.width) < 1


@pytest.mark.parametrize("width", [360, 1280])
def test_in_a_browser_the_page_fits_and_no_label_leaves_its_figure(long_report, opened, width):
    script = """page => {
      const outside = [...page.querySelectorAll("svg text")].filter(text => {
        const a = text.getBoundingClientRect(), b = text.closest("svg").getBoundingClientRect();
        return a.left < b.left - 2 || a.right > b.right + 2 || a.top < b.top - 3 || a.bottom > b.bottom + 3 });
      return [page.documentElement.scrollWidth, outside.length, page.querySelectorAll("svg text").length]
    }"""
    scroll_width, outside, labels = opened(long_report.html(), width).evaluate(f"({script})(document)")
    assert scroll_width <= width and outside == 0 and labels > 100


def test_numbers_keep_their_digits_and_one_notation():
    assert [numbers.significant(value) for value in (1234567, -0.012345, 9.996, 1.2e-7, 0)] == [
        "1,230,000",
        "−0.0123",
        "10.0",
        "1.20e−7",
        "0",
    ]
    assert numbers.together(5.603, 4.19, 7.01) == ["5.6", "4.2", "7.0"]
    assert numbers.together(2e-5, -3e-6, 4.3e-5) == ["2.00e−5", "−0.30e−5", "4.30e−5"]
    assert numbers.together(1000.012, 1000.047) == ["1,000.012", "1,000.047"]
    assert [numbers.p_value(value) for value in (1e-9, 0.0123, 0.456)] == ["<0.001", "0.012", "0.46"]
    assert (numbers.share(0.99996), numbers.percent(0.99996)) == ("0.99996", "99.996%")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdfTeX")
def test_any_character_in_a_name_compiles_under_pdftex(tmp_path):
    everything = "".join(
        filter(str.isprintable, map(chr, [*range(33, 0x250), *range(0x370, 0x460), *range(0x2010, 0x2300)]))
    )
    names = ['age ≥ 65 "Köln"', "面积", *(everything[start : start + 150] for start in range(0, len(everything), 150))]
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(60, len(names) + 1)), columns=[*names, "y"])
    analyze(frame, "y", models="ols").save(tmp_path / "tables.tex")
    (tmp_path / "paper.tex").write_text(
        r"\documentclass{article}\usepackage{booktabs}\begin{document}\input{tables}\end{document}"
    )
    done = subprocess.run(["pdflatex", "-halt-on-error", "paper"], cwd=tmp_path, capture_output=True, check=False)
    assert done.returncode == 0, done.stdout[-600:].decode(errors="replace")
    text = " ".join(pdf_pages((tmp_path / "paper.pdf").read_bytes())).replace(" ", "")
    assert 'age≥65"K' in text and "[U+9762][U+79EF]" in text


@needs_pango
def test_very_long_names_are_cut_on_the_page_and_whole_in_the_results():
    levels = {zone: "x" * 10_000 + zone + "y" * 10_000 for zone in ("east", "north", "south")}
    frame = houses().replace(levels).rename(columns={"area": "a" * 20_000})
    report = report_of(analyze(frame, "price", reference={"zone": levels["south"]}, models="ols", title="t " * 9000))
    visible = re.sub("<pre>.*?</pre>", "", report.page)
    assert not re.search("x{201}|a{201}|(t ){101}", visible) and f"{'y' * 30} (2)" in visible
    assert report.data["inference"]["coefficients"][1]["term"] == f"zone[{levels['east']}]"
    assert len(pdf.lay_out(report.page).pages) < 25
