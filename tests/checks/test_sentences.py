"""Page one states only what the rows support, and every printed command runs."""

import html
import re
import shlex

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from helpers import assert_same_results, holes_in, report_text, summary_of, undrawn_page

from benchmarks import scenarios
from regreport import InputError, analyze, load_results
from regreport.cli import main


def noise(rows, **columns):
    random = np.random.default_rng(0)
    return pd.DataFrame({"t": np.arange(rows), "a": random.normal(size=rows), "b": random.normal(size=rows), **columns})


@pytest.mark.parametrize("events", [range(74, 80), range(6), range(60, 66)], ids=["last", "first", "late"])
@pytest.mark.parametrize("models", [None, "all"])
def test_no_score_is_stated_where_one_class_is_all_that_can_be_held_out(events, models):
    frame = noise(80, y=np.where(np.isin(np.arange(80), events), "yes", "no"))
    analysis = analyze(frame, "y", time="t", models=models)
    text = summary_of(analysis)
    assert not holes_in(analysis) and "100%" not in text and "use the lasso" not in text
    if events[0] != 60:
        assert "cannot be judged" in text and analysis.results["recommended"] == "baseline"
        assert all(model["cv"] is None and model["test"] is None for model in analysis.results["models"])


def test_a_number_that_varies_only_at_the_end_gets_no_score():
    analysis = analyze(noise(80, y=np.r_[np.zeros(74), 1:7]), "y", time="t")
    assert "cannot be judged" in summary_of(analysis) and not holes_in(analysis)


@pytest.mark.parametrize("groups", [2, 3, 4, 10])
@pytest.mark.parametrize("target", ["a + b / 9", "a + b > 0", "a * 0 + t % {groups} % 2 > 0"])
def test_few_groups_leave_no_hole_in_a_sentence(groups, target):
    frame = noise(800).eval(f"y = {target.format(groups=groups)}").assign(t=lambda rows: rows.t % groups)
    assert not holes_in(analyze(frame.drop(columns="b"), "y", group="t"))


def test_a_curves_interval_is_the_fits_own():
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"x": random.uniform(0, 10, 2000)})
    frame["y"] = 5.0 * (frame.x > 5) + frame.x / 2 + random.normal(0, 0.7, 2000)
    # The step is refitted with this natural spline, which cannot follow it closely.
    spline = smf.ols(f"y ~ cr(x, knots={frame.x.quantile([0.2, 0.4, 0.6, 0.8]).tolist()}) - 1", frame)
    basis = pd.DataFrame(spline.exog).groupby(frame.x.to_numpy()).first()
    for errors, kind in (("classical", "nonrobust"), ("robust", "HC3")):
        fit = spline.fit(cov_type=kind, use_t=True)
        changes = analyze(frame, "y", errors=errors, models="baseline").results["claims"][0]["changes"]
        assert changes
        for change in changes:
            ends = [
                [np.interp(change[end], basis.index, basis[column]) for column in basis] for end in ("start", "end")
            ]
            interval = fit.t_test(np.diff(ends, axis=0)).conf_int()[0]
            assert [change["low"], change["high"]] == pytest.approx(interval, rel=1e-4)


@pytest.mark.parametrize(("product", "depends"), [(0, False), (1, True)])
def test_page_one_says_that_it_depends_only_where_the_product_passes_its_test(product, depends):
    frame = noise(400, sex=["f", "m"] * 200, arm=["u", "u", "v", "v"] * 100)
    frame["y"] = frame.a + (frame.arm == "v") + product * (frame.sex == "m") * (frame.a + (frame.arm == "v")) + frame.b
    text = summary_of(analyze(frame, formula="y ~ (a + arm) * sex"))
    assert ("if sex is “m”" in text, "if a is in its highest third" in text) == (depends, depends)


@pytest.mark.parametrize("seed", range(4))
def test_no_model_is_said_to_save_over_all_of_the_error(seed):
    random = np.random.default_rng(seed)
    x = random.lognormal(0, 1.6, 120)
    text = report_text(
        analyze(pd.DataFrame({"x": x, "y": np.minimum(x, 3) + random.normal(size=120) / 3}), "y", models="tree")
    )
    saved = re.findall(r"less squared error than [^(.]*\(([−\d.]+)% to ([\d.]+)%\)", text)
    assert "Does a flexible model beat" in text and all(
        not low.startswith("−") and float(high) < 100 for low, high in saved
    )
    assert not re.search(r"% \(−[\d,]{3,}", text)


@pytest.mark.parametrize("column", ["a", "y"])
@pytest.mark.parametrize("power", [-300, -160, -90, -55, 55, 90, 160, 300])
def test_extreme_units_give_the_same_answer_or_a_refusal(column, power):
    frame = scenarios.FAULTS["A curve"][0](np.random.default_rng(0), 200)
    scaled = frame.assign(**{column: frame[column] * 10.0**power})
    if abs(power) > (100 if column == "a" else 60):
        with pytest.raises(InputError, match=f'"{column}".*Rescale'):
            analyze(scaled, "y")
        return
    analysis = analyze(scaled, "y")
    expected = smf.ols("y ~ a + b + c + u + kind", frame).fit()
    assert analysis.coefficients.set_index("term").statistic["a"] == pytest.approx(expected.tvalues["a"])
    assert not holes_in(analysis) and "exact" not in summary_of(analysis)


def test_noise_on_a_large_constant_is_not_an_exact_function():
    frame = noise(100).eval("y = 1e15 + a + b").drop(columns="b")
    assert "exact function" not in summary_of(analyze(frame, "y"))


def yearly(random, rows):
    return pd.DataFrame({"year": np.arange(1700, 1700 + rows), "y": scenarios.walk(random, rows)})


PRINTING = {name: scenario[0] for name, scenario in scenarios.FAULTS.items() if not name.startswith(("OLS", "Too"))} | {
    "A sole year": yearly,
    "A year and more": lambda random, rows: yearly(random, rows).assign(a=random.normal(size=rows)),
    "Numbered sites": lambda random, rows: scenarios.FAULTS["A curve"][0](random, rows).assign(
        site_id=np.arange(rows) % 4
    ),
}


@pytest.mark.parametrize("name", PRINTING)
@pytest.mark.parametrize("model", [{"target": "y"}, {"formula": "y ~ ."}], ids=["target", "formula"])
@pytest.mark.slow
def test_every_printed_command_runs_and_gives_the_refit_that_was_tried(name, model, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    frame = PRINTING[name](np.random.default_rng(0), 200).rename(columns={"a": "it's `a`, $1", "b": "-b", "c": "class"})
    frame.to_csv("my data.csv", index=False)
    analysis = analyze("my data.csv", **model, models="ols")
    page = undrawn_page(analysis)
    *remedies, own = (shlex.split(html.unescape(text)) for text in re.findall("<pre>(.*?)</pre>", page))
    advice = [shlex.split(html.unescape(text)) for text in re.findall("<code>(--.*?)</code>", page)]

    def run(words):
        assert main([*words[1:], "-o", "after.json"]) == 0, words
        return load_results("after.json")

    assert run(own)["inference"] == analysis.results["inference"]
    if analysis.results["reported"]["decisions"]:
        # The search sums its rows in one block, and the command by folds.
        assert_same_results(run(remedies.pop())["inference"], analysis.results["reported"]["inference"], 1e-9)
    refits = [run(words) for words in remedies]
    tried = [remedy["refit"] for remedy in analysis.results["remedies"] if remedy["refit"]]
    for after, refit in zip(refits, tried, strict=True):
        assert after["data"]["rows_used"] == refit["rows"] and not after["reported"]["decisions"]
        assert refit["statuses"].items() <= {check["id"]: check["status"] for check in after["checks"]}.items()
        assert "site_id" not in [row["term"] for row in after["inference"]["coefficients"]]
    for words in advice:
        assert run(own + words)["inference"] in [after["inference"] for after in refits]
