"""Stated numbers and checks rest on every row, in whatever order the rows come."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from helpers import check, claimed, column_of

from regreport import analyze
from regreport.data import chunks, study
from regreport.fitting import pilot


def claim_on(analysis, name):
    return next(claim for claim in analysis.results["claims"] if claim["feature"] == name)


@pytest.fixture
def beyond_memory(monkeypatch):
    monkeypatch.setattr(study, "MEMORY_CELLS", 0)
    monkeypatch.setattr(study, "SUBSAMPLE_ROWS", 500)
    monkeypatch.setattr(chunks, "CHUNK_ROWS", 700)


@pytest.mark.parametrize("order", ["as drawn", "by x"])
def test_a_difference_between_arms_is_averaged_over_all_rows(order):
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"arm": random.choice(["a", "b"], 30_000), "x": random.lognormal(0, 1.5, 30_000)})
    frame["y"] = frame.x + (frame.arm == "b") * (0.4 + 0.2 * frame.x) + random.normal(size=len(frame))
    expected = smf.ols("y ~ arm * x", frame).fit().params
    analysis = analyze(frame if order == "as drawn" else frame.sort_values("x"), formula="y ~ arm * x", models="ols")
    (change,) = claim_on(analysis, "arm")["changes"]
    assert change["estimate"] == pytest.approx(expected["arm[T.b]"] + expected["arm[T.b]:x"] * frame.x.mean(), rel=1e-9)


def test_a_feature_inside_an_expression_is_averaged_over_all_rows():
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"a": random.uniform(1, 9, 25_000), "b": random.lognormal(size=25_000)})
    frame["y"] = frame.a / frame.b + random.normal(size=len(frame))
    slope = smf.ols("y ~ I(a / b)", frame).fit().params.iloc[1]
    changes = claim_on(analyze(frame, formula="y ~ I(a / b)", models="ols"), "a")["changes"]
    assert changes[0]["start"] == round(frame.a.quantile(0.1), 1)
    for change in changes:
        assert change["estimate"] == pytest.approx(slope * (change["end"] - change["start"]) * (1 / frame.b).mean())


def events(rows, seed=0):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame({"x": random.lognormal(size=rows), "kind": random.choice(["p", "q"], rows)})
    return frame.assign(y=(0.5 * frame.x + (frame.kind == "q") + random.logistic(size=rows) > 1.5) * 1)


def test_marginal_effects_are_averaged_over_all_rows():
    frame = events(12_000)
    fit = sm.Logit(frame.y, sm.add_constant(frame[["x"]].assign(q=(frame.kind == "q") * 1))).fit(disp=False)
    expected = fit.get_margeff(dummy=True)
    found = {
        row["term"]: row for row in analyze(frame, "y", models="logistic").results["inference"]["marginal_effects"]
    }
    for key, values in (("estimate", expected.margeff), ("std_error", expected.margeff_se)):
        assert [found[term][key] for term in ("x", "kind[q]")] == pytest.approx(values, rel=1e-7)


def test_marginal_effects_of_three_classes():
    frame = events(900).assign(y=lambda rows: rows.y + (rows.index % 3 == 0))[["x", "y"]]
    expected = sm.MNLogit(frame.y, sm.add_constant(frame.x)).fit(disp=False).get_margeff()
    found = pd.DataFrame(
        analyze(frame, "y", task="classification", models="logistic").results["inference"]["marginal_effects"]
    )
    assert found.estimate.tolist() == pytest.approx(expected.margeff[0], rel=1e-6)
    assert found.std_error.tolist() == pytest.approx(expected.margeff_se[0], rel=1e-5)


def test_logistic_inference_beyond_memory_uses_all_rows(beyond_memory):
    frame = events(4000)
    # Two rows keep this level from separating the classes, and a sample would miss them.
    frame.loc[(frame.y == 1) & (frame.index % 20 == 0) | frame.index.isin(frame.query("y == 0").index[:2]), "kind"] = (
        "r"
    )
    analysis, expected = analyze(frame, "y"), smf.logit("y ~ x + kind", frame).fit(disp=False, cov_type="HC0")
    order = ["Intercept", "x", "kind[T.q]", "kind[T.r]"]
    assert analysis.results["inference"]["rows"] == 4000 and check(analysis, "separation")["status"] == "pass"
    assert column_of(analysis, "estimate") == pytest.approx(expected.params[order].to_numpy(), rel=1e-7)
    assert column_of(analysis, "robust_std_error") == pytest.approx(expected.bse[order].to_numpy(), rel=1e-7)


def test_separation_beyond_memory_gets_firths_estimate(beyond_memory):
    frame = pd.DataFrame({"x": np.repeat([0, 0, 1], [2000, 990, 10]), "y": np.repeat([0, 1, 1], [2000, 990, 10])})
    # For one two-level feature, Firth's correction adds a half to each cell.
    baseline = np.log(990.5 / 2000.5)
    assert column_of(analyze(frame, "y"), "estimate") == pytest.approx([baseline, np.log(10.5 / 0.5) - baseline])


def test_errors_in_time_beyond_memory_come_from_every_period(beyond_memory):
    random, day = np.random.default_rng(0), np.arange(4000)
    frame = pd.DataFrame({"day": day, "x": random.normal(size=4000)})
    frame["y"] = frame.x + random.normal(size=4000) * np.where(day < 2000, 10, 1)
    expected = smf.ols("y ~ x", frame).fit(cov_type="HC0").bse["x"]
    assert column_of(analyze(frame, "y", time="day"), "robust_std_error")[1] == pytest.approx(expected, rel=0.25)


@pytest.mark.parametrize("walking", [slice(5000, None), slice(8000, 12_000)])
def test_unrelated_series_that_wander_late_in_the_file_get_no_claim(walking):
    def series(random):
        values = random.normal(size=20_000) * 40
        values[walking] = np.cumsum(values[walking]) / 40
        return values

    for random in map(np.random.default_rng, range(4)):
        assert not claimed(analyze(pd.DataFrame({"x": series(random), "y": series(random)}), "y", models="ols"))


def test_clusters_are_found_past_the_first_million_rows():
    random, rows = np.random.default_rng(0), 1_200_000
    shop = np.where(np.arange(rows) < 1_000_000, np.arange(rows), 2_000_000 + np.arange(rows) // 500)
    x = random.normal(size=rows)
    y = x + random.normal(size=rows) + (shop >= 2_000_000) * 3 * random.normal(size=shop.max() + 1)[shop]
    analysis = analyze(pd.DataFrame({"shop_id": shop, "x": x, "y": y}), "y", models="ols", plain=True)
    assert check(analysis, "independence")["features"] == ["shop_id"]


def many_counts(family, rows=1500):
    random = np.random.default_rng(1)
    frame = pd.DataFrame(random.normal(size=(rows, 3)), columns=["a", "b", "c"])
    linear = frame @ [0.5, -0.3, 0.2]
    y = random.poisson(np.exp(linear)) if family == "poisson" else (linear > random.logistic(size=rows)) * 1
    return frame.assign(y=y)


@pytest.fixture
def with_pilot(monkeypatch):
    monkeypatch.setattr(study, "SUBSAMPLE_ROWS", 300)
    monkeypatch.setattr(pilot, "_FEWEST_ROWS", 900)
    monkeypatch.setattr(chunks, "_PASS_ROWS", 400)


@pytest.mark.parametrize(
    ("family", "model", "fit"), [("poisson", "poisson", sm.Poisson), ("binomial", "logistic", sm.Logit)]
)
def test_a_fit_that_starts_from_a_pilot_ends_at_the_optimum_of_all_rows(with_pilot, family, model, fit):
    frame = many_counts(family)
    expected = fit(frame.y, sm.add_constant(frame[["a", "b", "c"]])).fit(disp=False, tol=1e-12)
    found = analyze(frame, "y", family=family, models=model)
    assert column_of(found, "estimate") == pytest.approx(expected.params.tolist(), rel=1e-9)
    assert column_of(found, "std_error") == pytest.approx(expected.bse.tolist(), rel=1e-9)
    assert found.results["inference"]["log_likelihood"] == pytest.approx(expected.llf, rel=1e-12)


def test_a_separating_level_that_the_pilot_lacks_is_still_found(with_pilot):
    frame = many_counts("binomial")
    sampled = np.random.default_rng(42).choice(len(frame), 300, replace=False)
    rare = frame.index[frame.y == 1].difference(sampled)[:30]
    frame["mark"] = np.where(frame.index.isin(rare), "rare", "common")
    assert analyze(frame, "y", models="logistic").results["inference"]["separated"]


@pytest.mark.parametrize("classes", [2, 3])
def test_marginal_effects_of_plain_numbers(classes):
    frame = many_counts("poisson", 600)
    frame = frame.assign(y=np.minimum(frame.y, classes - 1), b=100 * frame.b)
    fit = sm.Logit if classes == 2 else sm.MNLogit
    expected = fit(frame.y, sm.add_constant(frame[["a", "b", "c"]])).fit(disp=False).get_margeff()
    results = analyze(frame, "y", task="classification", models="logistic").results
    found = pd.DataFrame(results["inference"]["marginal_effects"]).sort_values("term", kind="stable")
    assert found.estimate.tolist() == pytest.approx(expected.margeff.ravel(), rel=1e-6)
    assert found.std_error.tolist() == pytest.approx(expected.margeff_se.ravel(), rel=1e-5)
