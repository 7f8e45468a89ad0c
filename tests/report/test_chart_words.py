"""Every word in a chart comes from the locale or from the data."""

import re

import pytest
from helpers import ROOT, houses, report_with_templates, with_all_models

from regreport.report.charts.chart import Line, Text


def texts_of(chart):
    yield from (chart.title, chart.x.label, chart.y.label, *(chart.x.names or ()), *(chart.y.names or ()))
    yield from (mark.label or "" for mark in chart.marks if isinstance(mark, Line))
    yield from (mark.text for mark in chart.marks if isinstance(mark, Text))


@pytest.mark.parametrize("target", ["price", "zone"])
def test_replacing_the_messages_leaves_no_english_in_any_chart(tmp_path, target):
    folder = tmp_path / "locales" / "en"
    folder.mkdir(parents=True)
    for file in ("charts.ftl", "names.ftl"):
        names = re.findall(r"^([\w-]+) =", (ROOT / "templates/locales/en" / file).read_text("utf-8"), re.M)
        (folder / file).write_text("".join(f"{name} = 字\n" for name in names), "utf-8")
    frame, figures = houses(), report_with_templates(with_all_models(target), tmp_path).figures()
    texts = [text for charts in figures.values() for chart in charts for text in texts_of(chart)]
    assert "字" in texts
    assert set(re.findall("[A-Za-z]+", " ".join(texts))) <= {*frame.columns, *frame.zone}
