import json
import pickle
import re
from dataclasses import replace
from functools import cache, reduce
from operator import getitem
from pathlib import Path

import numpy as np
import pytest
from helpers import EXAMPLES, houses, needs_pango, report_of
from pypdf import PdfReader, PdfWriter
from pypdf.annotations import FreeText
from simulated import counts

from regreport import InputError, analyze, diff, load_results, verify
from regreport.cli import main
from regreport.report.charts.drawing import figure
from regreport.report.writers import pdf
from regreport.review import pages, stored
from regreport.review.numbers import mismatches

pytestmark = [needs_pango, pytest.mark.slow]
FIXTURES = Path(__file__).parent / "fixtures"
FRAME = houses()
render_pdf, read_page, draw = cache(pdf.render_pdf), cache(pages.read_page), figure.draw


@cache
def draw_pickled(chart, number):
    return draw(pickle.loads(chart), number)


@pytest.fixture(autouse=True)
def each_page_is_made_once(monkeypatch):
    """Most reruns here give the same page. The module's stored reports are made outside this, and so apart."""
    monkeypatch.setattr(figure, "draw", lambda chart, number: draw_pickled(pickle.dumps(chart), number))
    monkeypatch.setattr("regreport.report.renderer.render_pdf", render_pdf)
    monkeypatch.setattr("regreport.review.verify.read_page", read_page)


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("made")
    (folder / "homes.csv").write_text("Homes\n\n" + FRAME.to_csv(index=False, sep=";", decimal=","))
    analysis = analyze(folder / "homes.csv", "price", title="Homes", decimal=",", models="ols")
    analysis.save(*(folder / f"r.{end}" for end in ("pdf", "html", "json")))
    (folder / "paper.html").write_text(report_of(analysis).page, "utf-8")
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
    assert not found and "The p-value of age: the report has 1e−200" in str(found)


def test_rounding_in_the_json_is_no_difference(made, tmp_path):
    rounded = json.loads((made / "r.json").read_text(), parse_float=lambda text: float(f"{float(text):.10g}"))
    assert verify(edited_json(made, tmp_path, lambda results: results.update(rounded)), made / "homes.csv")


@pytest.mark.parametrize(
    ("pattern", "replacement"),
    [
        ("higher at", "lower at"),
        ("all 120 rows", "all 121 rows"),
        (r">0\.9\d\d<", ">0.800<"),
        ("<h3>", '<h3 style="display:none">'),
        ("</style>", ".fail{opacity:0}</style>"),
    ],
)
def test_an_edited_page_does_not_pass(made, write, pattern, replacement):
    assert not edited_html(made, write, pattern, replacement)


def one_more(match):
    return f"{match[1]}{int(match[2]) + 1}{match[3]}"


def test_a_last_digit_may_differ_only_at_a_rounding_boundary(made, write, tmp_path):
    assert edited_html(made, write, r"(Average price: \d+,)(\d)(\d)", one_more).exit_status == 1
    assert edited_html(made, write, r"(>0\.9)([1-8]\d)(<)", one_more).exit_status == 1
    # The mean of this column is 1.2350 to the last bit or two, and the table shows three digits of it.
    frame = FRAME.assign(rate=FRAME.rate - FRAME.rate.mean() + 1.235)
    analyze(frame, "price").save(tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text("utf-8")
    other, count = re.subn(r">1\.2([34])<", lambda match: f">1.2{7 - int(match[1])}<", page, count=1)
    found = verify(write(other, "r.html"), frame)
    assert count == 1 and found.reproduces and found.pages.last_digits == 1


def with_claimed(made, file="r.html", **claims):
    """The page and the results as if they had been made with other versions or templates."""
    page, results = (made / file).read_text("utf-8"), load_results(made / "r.json")
    for name, value in claims.items():
        if name in results["versions"]:
            for form in ('"{}":"{}"', "{} {}"):
                page = page.replace(form.format(name, results["versions"][name]), form.format(name, value))
            results["versions"][name] = value
        else:
            page, results[name] = page.replace(f'"{name}":false', f'"{name}":true'), value
    return page, json.dumps(results)


@pytest.mark.parametrize(
    ("suffix", "claims"),
    [
        ("html", {"matplotlib": "3.0.0"}),
        ("html", {"custom_templates": True}),
        ("pdf", {"weasyprint": "60.0", "custom_templates": True}),
    ],
)
def test_what_a_report_says_of_its_making_excuses_no_edited_number(made, tmp_path, claims, suffix):
    def status(page, results):
        (path := tmp_path / f"r.{suffix}").write_bytes(render_pdf(page, results) if suffix == "pdf" else page.encode())
        return main(["verify", str(path), str(made / "homes.csv")])

    page, results = with_claimed(made, "paper.html" if suffix == "pdf" else "r.html", **claims)
    assert [status(page, results), status(re.sub(r"(Average price: \d+,)(\d)(\d)", one_more, page), results)] == [
        0,
        1,
    ]


def test_other_libraries_leave_only_the_drawing_unchecked(made, write, tmp_path):
    page, results = with_claimed(made, matplotlib="3.0.0", weasyprint="60.0")
    redrawn = verify(write(page.replace('stroke-width="0.5"', 'stroke-width="0.9"'), "r.html"), made / "homes.csv")
    assert redrawn.exit_status == 3 and "install matplotlib 3.0.0" in str(redrawn).splitlines()[0]
    hidden = verify(write(page.replace("<h3>", "<h3 hidden>"), "r.html"), made / "homes.csv")
    assert hidden.exit_status == 1
    # Other margins stand in for a WeasyPrint that breaks lines and pages elsewhere.
    page, _ = with_claimed(made, "paper.html", matplotlib="3.0.0", weasyprint="60.0")
    reflowed = page.replace("margin: 17mm 20mm 19mm", "margin: 50mm 24mm 40mm").replace(".short,", "")
    for text, status in ((reflowed, 3), (reflowed.replace("higher at", "lower at"), 1)):
        (tmp_path / "r.pdf").write_bytes(render_pdf(text, results))
        assert verify(tmp_path / "r.pdf", made / "homes.csv").exit_status == status


def test_a_pdf_with_a_moved_line_does_not_pass(made, tmp_path):
    page, results = with_claimed(made)
    moved = re.sub(r'(<path d="M [\d.]+ )([\d.]+)', lambda match: f"{match[1]}{float(match[2]) + 20}", page, count=1)
    (tmp_path / "r.pdf").write_bytes(render_pdf(moved, results))
    assert moved != page and not verify(tmp_path / "r.pdf", made / "homes.csv")


def test_columns_in_another_order_verify_and_rows_in_another_order_are_named(made, write, capsys):
    assert main(["verify", str(made / "r.pdf"), str(write(FRAME.iloc[:, ::-1].to_csv(index=False)))]) == 0
    assert main(["verify", str(made / "r.pdf"), str(write(FRAME[::-1].to_csv(index=False)))]) == 1
    assert "the same rows in another order" in capsys.readouterr().out
    swapped = FRAME.assign(rate=np.roll(FRAME.rate, 1))
    assert "another order" not in str(verify(made / "r.json", swapped))


def test_every_difference_is_worded(made, tmp_path):
    stated = json.loads((made / "r.json").read_text(), parse_float=lambda text: float(text) * 1.5 + 1)
    found = verify(edited_json(made, tmp_path, lambda results: None), made / "homes.csv")
    for each in mismatches(stated, found.found):
        text = " ".join(str(replace(found, numbers=[each])).split()).partition("from a rerun.")[2]
        assert re.fullmatch(r" - The [^_›]+: the report has .*", text), text


def test_diff_sees_an_edited_page_or_result(made, write, tmp_path):
    page = re.sub(r"(Average price: \d+,)(\d)(\d)", one_more, (made / "r.html").read_text("utf-8"))
    edited = write(page, "r.html")
    assert "visible text differs" in str(diff(made / "r.html", edited))
    assert "Nothing changed" not in str(diff(made / "r.pdf", edited))
    other = edited_json(made, tmp_path, lambda results: results["inference"].update(r2=0.5))
    assert "The R² of the fit" in str(diff(made / "r.json", other))


def test_an_edited_pdf_does_not_pass_but_a_resaved_one_does(made, tmp_path):
    page, results = (made / "paper.html").read_text("utf-8"), (made / "r.json").read_text("utf-8")
    (tmp_path / "forged.pdf").write_bytes(render_pdf(page.replace("Average price", "price exceeds"), results))
    assert "price exceeds" in str(found := verify(tmp_path / "forged.pdf", made / "homes.csv")) and not found

    writer = PdfWriter(clone_from=PdfReader(made / "r.pdf"))
    writer.write(tmp_path / "resaved.pdf")
    assert verify(tmp_path / "resaved.pdf", made / "homes.csv")
    writer.add_annotation(0, FreeText(text="R² = 0.99", rect=(50, 700, 200, 720)))
    writer.write(tmp_path / "stamped.pdf")
    assert not verify(tmp_path / "stamped.pdf", made / "homes.csv")


def test_custom_templates_are_unchecked_until_they_are_given(write, tmp_path):
    (tmp_path / "mine/locales/en").mkdir(parents=True)
    write("regressed = Our own method.", "mine/locales/en/method.ftl")
    analyze(FRAME, "price", templates=tmp_path / "mine", models="ols").save(tmp_path / "custom.html")
    found = verify(tmp_path / "custom.html", FRAME)
    assert found.exit_status == 3 and not found.reproduces and "--templates" in str(found).splitlines()[0]
    assert verify(tmp_path / "custom.html", FRAME, templates=tmp_path / "mine").reproduces


def test_a_report_from_an_older_release_gets_3_if_its_plain_fit_reproduces(write, capsys):
    fixture, data = FIXTURES / "results-v1.json", str(EXAMPLES / "parabola.csv")
    assert main(["verify", str(fixture), data]) == 3
    first, *details = capsys.readouterr().out.splitlines()
    assert "install regreport 0.1.0" in first and "did not choose a reported model" in " ".join(
        " ".join(details).split()
    )
    results = load_results(fixture)
    results["inference"]["coefficients"][1]["estimate"] *= 1.01
    assert main(["verify", str(write(json.dumps(results), "r.json")), data]) == 1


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
    difference = diff(fixture, tmp_path / "today.json")
    changes = difference.to_dict()
    assert [each["kind"] for each in changes["reported"]["decisions_added"]] == ["curve"]
    assert "did not choose a reported model" in " ".join(str(difference).split())
    assert not changes["data_changed"] and [row["shift"] for row in changes["estimates"]] == pytest.approx(
        [0, 0], abs=1e-9
    )


def without_added_keys(results):
    for key in ("samples", "comparison", "verdict"):
        del results[key]
    del results["inference"]["terms"], results["data"]["features"]
    for column in results["data"]["columns"]:
        column.pop("summary", None)
    for model in results["models"]:
        del model["against_recommended"]


def test_results_from_before_keys_were_added_verify_and_are_no_change(made, tmp_path):
    older = edited_json(made, tmp_path, without_added_keys)
    assert verify(older, made / "homes.csv")
    assert diff(older, made / "r.json").to_dict()["identical"]
    assert diff(made / "r.json", older).to_dict()["identical"]


@pytest.mark.parametrize("statistic", ["mean", "median", "maximum"])
def test_an_edited_summary_is_named_however_small_its_units(tmp_path, statistic):
    frame = FRAME.assign(age=FRAME.age * 1e-12)
    analyze(frame, "price", models="ols").save(tmp_path / "true.json")
    results = load_results(tmp_path / "true.json")
    next(column for column in results["data"]["columns"] if column["name"] == "age")["summary"][statistic] *= 1.01
    (tmp_path / "edited.json").write_text(json.dumps(results))
    assert f"The {statistic} of age: the report has" in str(verify(tmp_path / "edited.json", frame))
    assert f"The {statistic} of age" in str(diff(tmp_path / "true.json", tmp_path / "edited.json"))


def test_a_note_that_cannot_be_worded_exits_2(made, write):
    page = (made / "r.html").read_text("utf-8").replace('"notes":[', '"notes":[{"kind":"century"},', 1)
    other_file = write(FRAME.to_csv(index=False))
    assert main(["verify", str(write(page, "r.html")), str(other_file)]) == 2


@pytest.fixture(scope="module")
def with_decisions(tmp_path_factory):
    """Counts in an exposure that nobody named, and a feature in tiny units."""
    folder = tmp_path_factory.mktemp("decided")
    frame = counts().eval("x = x * 1e12").rename(columns={"span": "pyears"})
    frame[["kind", "x", "pyears", "events"]].to_csv(folder / "counts.csv", index=False)
    analyze(folder / "counts.csv", "events", models="ols").save(folder / "r.html", folder / "r.json")
    return folder


def test_pages_with_decisions_verify_also_against_another_file(with_decisions, write):
    data = with_decisions / "counts.csv"
    for source in (data, write("Our counts\n\n" + data.read_text())):
        found = verify(with_decisions / "r.html", source)
        assert found.reproduces and found.found["reported"]["family"] == "poisson", str(found)


@pytest.mark.parametrize(
    ("path", "value", "place"),
    [
        (("inference", "coefficients", 3, "estimate"), 5e-13, "The estimate of x, in the reported model"),
        (("family",), "negbin", "The family, in the reported model"),
        (("decisions",), [], "The decisions, in the reported model"),
        (("settings", "exposure"), "x", "The setting --exposure, in the reported model"),
    ],
)
def test_an_edit_to_the_reported_model_is_named(with_decisions, tmp_path, path, value, place):
    def edit(results):
        reduce(getitem, path[:-1], results["reported"])[path[-1]] = value

    edited = edited_json(with_decisions, tmp_path, edit)
    found = verify(edited, with_decisions / "counts.csv")
    assert found.exit_status == 1 and f"{place}: the report has" in " ".join(str(found).split())
    assert not diff(with_decisions / "r.json", edited).to_dict()["identical"]
