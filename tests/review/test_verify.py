import json
import re
from pathlib import Path

import pytest
from helpers import EXAMPLES, houses, needs_pango
from pypdf import PdfReader, PdfWriter
from pypdf.annotations import FreeText

from regreport import InputError, analyze, diff, load_results, verify
from regreport.cli import main
from regreport.report.pdf import render_pdf
from regreport.review import stored

pytestmark = needs_pango
FIXTURES = Path(__file__).parent / "fixtures"
FRAME = houses()


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("made")
    (folder / "homes.csv").write_text("Homes\n\n" + FRAME.to_csv(index=False, sep=";", decimal=","))
    analyze(folder / "homes.csv", "price", title="Homes", decimal=",").save(
        *(folder / f"r.{end}" for end in ("pdf", "html", "json"))
    )
    return folder


def edited_json(made, tmp_path, edit):
    results = load_results(made / "r.json")
    edit(results)
    (tmp_path / "r.json").write_text(json.dumps(results))
    return tmp_path / "r.json"


def edited_html(made, write, pattern, replacement):
    page, count = re.subn(pattern, replacement, (made / "r.html").read_text("utf-8"), count=1)
    assert count == 1
    return verify(write(page, "r.html"), made / "homes.csv")


@pytest.mark.parametrize("suffix", ["pdf", "html", "json"])
def test_a_report_verifies_against_its_file_and_the_same_table_in_another_format(made, tmp_path, suffix, capsys):
    assert main(["verify", str(made / f"r.{suffix}"), str(made / "homes.csv")]) == 0
    FRAME.to_excel(tmp_path / "homes.xlsx", index=False)
    assert main(["verify", str(made / f"r.{suffix}"), str(tmp_path / "homes.xlsx")]) == 0
    assert "saved in another file or format" in capsys.readouterr().out


@pytest.mark.parametrize(
    "other", [FRAME.assign(rate=FRAME.rate.mask(FRAME.index == 5, 0.01)), FRAME[1:], FRAME.drop(columns="price")]
)
def test_other_data_exits_1(made, write, other, capsys):
    assert main(["verify", str(made / "r.pdf"), str(write(other.to_csv(index=False)))]) == 1
    assert "Data: differs" in capsys.readouterr().out


def test_an_edited_number_is_named(made, tmp_path):
    report = edited_json(made, tmp_path, lambda results: results["inference"]["coefficients"][4].update(p_value=1e-200))
    found = verify(report, made / "homes.csv")
    assert not found and "inference › coefficients › age › p_value" in str(found)


def test_rounding_in_the_json_is_no_difference(made, tmp_path):
    rounded = json.loads((made / "r.json").read_text(), parse_float=lambda text: float(f"{float(text):.10g}"))
    assert verify(edited_json(made, tmp_path, lambda results: results.update(rounded)), made / "homes.csv")


@pytest.mark.parametrize(
    ("pattern", "replacement"),
    [
        ("higher price", "lower price"),
        ("120 rows read", "121 rows read"),
        (r">0\.9\d\d<", ">0.800<"),
        ("<h3>", '<h3 style="display:none">'),
        ("</style>", ".fail{opacity:0}</style>"),
    ],
)
def test_an_edited_page_does_not_pass(made, write, pattern, replacement):
    assert not edited_html(made, write, pattern, replacement)


def test_a_last_printed_digit_is_no_difference(made, write):
    assert (
        edited_html(made, write, r">0\.9(\d\d)<", lambda match: f">0.9{int(match[1]) - 1:02}<").pages.last_digits == 1
    )


def test_an_edited_pdf_does_not_pass_but_a_resaved_one_does(made, tmp_path):
    page, results = (made / "r.html").read_text("utf-8"), (made / "r.json").read_text("utf-8")
    (tmp_path / "forged.pdf").write_bytes(render_pdf(page.replace("higher price", "lower price"), results))
    assert "lower price" in str(found := verify(tmp_path / "forged.pdf", made / "homes.csv")) and not found

    writer = PdfWriter(clone_from=PdfReader(made / "r.pdf"))
    writer.write(tmp_path / "resaved.pdf")
    assert verify(tmp_path / "resaved.pdf", made / "homes.csv")
    writer.add_annotation(0, FreeText(text="R² = 0.99", rect=(50, 700, 200, 720)))
    writer.write(tmp_path / "stamped.pdf")
    assert not verify(tmp_path / "stamped.pdf", made / "homes.csv")


def test_pages_that_cannot_be_compared_are_said_to_be_unchecked(made, write, tmp_path):
    page = (made / "r.html").read_text("utf-8").replace("To predict", "To forecast")
    older = verify(write(re.sub(r'"regreport":"[^"]*"', '"regreport":"0.0.1"', page), "r.html"), made / "homes.csv")
    assert older and "pages were NOT checked" in str(older) and "other versions" in str(older)
    analyze(FRAME, "price", templates=tmp_path).save(tmp_path / "custom.html")
    assert "custom templates" in str(verify(tmp_path / "custom.html", FRAME))


@pytest.mark.parametrize(
    "settings",
    [
        {"templates": "/etc"},
        {"scheduler": "local"},
        {"output": ["made.json"]},
        {"folds": 10**9},
        {"target": None, "formula": "price ~ open('made', 'w')"},
    ],
)
def test_a_report_cannot_name_paths_servers_or_code(made, tmp_path, monkeypatch, settings):
    monkeypatch.chdir(tmp_path)
    report = edited_json(made, tmp_path, lambda results: results["settings"].update(settings))
    assert main(["verify", str(report), str(made / "homes.csv")]) == 2
    assert list(tmp_path.iterdir()) == [report]


@pytest.mark.parametrize(
    "content",
    ["", "%PDF-1.7 broken", "<html></html>", "[" * 100_000, '{"schema_version": 1}', '{"schema_version": 99}'],
    ids=range(6),
)
def test_a_foreign_file_exits_2(made, write, content):
    assert main(["verify", str(write(content, "r.pdf")), str(made / "homes.csv")]) == 2


def test_an_oversized_report_is_refused(made, monkeypatch):
    monkeypatch.setattr(stored, "MAX_REPORT_BYTES", 1000)
    with pytest.raises(InputError, match="is over"):
        load_results(made / "r.pdf")


def test_a_version_1_file_opens_whole_and_can_be_compared(tmp_path):
    fixture = FIXTURES / "results-v1.json"
    assert load_results(fixture) == json.loads(fixture.read_text("utf-8"))
    analyze(EXAMPLES / "parabola.csv", "y").save(tmp_path / "today.json")
    changes = diff(fixture, tmp_path / "today.json").to_dict()
    assert not changes["data_changed"] and [row["shift"] for row in changes["estimates"]] == pytest.approx(
        [0, 0], abs=1e-9
    )
