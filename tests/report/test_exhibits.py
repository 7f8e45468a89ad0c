"""`analysis.figures` and `analysis.tables`."""

import multiprocessing
import re
from xml.etree.ElementTree import fromstring

import pytest
import statsmodels.formula.api as smf
from helpers import EXAMPLES, houses, needs_pango, pdf_pages, report_of
from matplotlib.image import imread

from regreport import InputError, analyze

FRAME = houses()


@pytest.fixture(scope="module")
def analysis():
    return analyze(FRAME, "price", models="ols,ridge")


def test_every_figure_and_table_of_the_report_is_there(analysis):
    page = report_of(analysis).html()
    assert len(analysis.figures) == page.count("<figure") + page.count('class="finding"')
    assert len(analysis.tables) == page.count("<table")
    assert all(figure.caption for figure in analysis.figures.values())
    assert all(table.attrs["caption"] or name == "checks" for name, table in analysis.tables.items())


def test_a_figure_is_saved_with_all_its_panels(analysis, tmp_path):
    figure = analysis.figures["residuals"]
    figure.save(*(tmp_path / f"r.{suffix}" for suffix in ("svg", "png", "pdf")))
    assert fromstring((tmp_path / "r.svg").read_text("utf-8")).tag.endswith("svg") and "<svg" in figure._repr_svg_()
    assert imread(tmp_path / "r.png").shape[1] > 1500
    (text,) = pdf_pages((tmp_path / "r.pdf").read_bytes())
    assert all(title in text for title in ("Residuals against fitted", "Normal Q-Q", "Leverage"))
    with pytest.raises(InputError, match="svg"):
        figure.save(tmp_path / "r.jpg")


@pytest.mark.filterwarnings("error")
def test_a_chinese_figure_has_its_glyphs(tmp_path):
    figure = analyze(EXAMPLES / "houses.csv", "价格", lang="zh", models="ols").figures["finding_1"]
    figure.save(tmp_path / "f.pdf", tmp_path / "f.svg", tmp_path / "f.png")
    assert "价格" in pdf_pages((tmp_path / "f.pdf").read_bytes())[0]


def test_a_table_has_its_numbers_in_full(analysis):
    fit = smf.ols("price ~ zone + area + age + rate", FRAME).fit()
    table = analysis.tables["coefficients"].set_index("Term")
    assert table.loc[["area", "zone[north]"], "Estimate"].tolist() == pytest.approx(
        fit.params[["area", "zone[T.north]"]].tolist(), rel=1e-9
    )
    assert table.loc["zone[east]"].dropna().tolist() == ["reference level"]


def test_latex_tables_have_distinct_labels():
    text = report_of(analyze(FRAME, "price", effect="zone,age")).content(".tex").decode()
    labels = re.findall(r"\\label\{tab:([\w-]+)\}", text)
    assert len(set(labels)) == len(labels) == text.count("\\caption") > 2


def save_pdf(path):
    analyze(FRAME, "price", purpose="explain").save(path)


@needs_pango
@pytest.mark.slow
def test_a_pools_worker_can_save_a_pdf(tmp_path):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        pool.apply(save_pdf, [tmp_path / "r.pdf"])
    assert "Regression of price" in pdf_pages((tmp_path / "r.pdf").read_bytes(), first=1)[0]
