import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from helpers import check, claimed, summary_of

from benchmarks import scenarios, structures
from regreport import analyze


def faulty(name, rows=400):
    return scenarios.FAULTS[name][0](np.random.default_rng(0), rows)


def test_a_log_remedy_is_compared_on_the_targets_own_scale():
    frame = scenarios.sound(np.random.default_rng(0), 500).eval("y = exp(y / 4)")
    remedy = next(each for each in analyze(frame, "y", plain=True).results["remedies"] if each["kind"] == "scale")
    fit = smf.ols("np.log(y) ~ a + b + c + u + kind", frame).fit()
    left_out = np.exp(np.log(frame.y) - fit.get_influence().resid_press) * np.exp(fit.resid).mean()
    assert remedy["refit"]["error_after"] == pytest.approx(np.sqrt(np.mean((frame.y - left_out) ** 2)), rel=1e-5)


def test_a_u_shape_is_described_as_a_curve_and_only_its_feature_is_blamed():
    analysis = analyze(faulty("A curve in a weak feature", 1000), "y")
    assert check(analysis, "linearity")["features"] == ["c"]
    assert re.search(r"- c: y averages .*? [\d.]+ lower \([^)]*\)\. It is then .*? [\d.]+ higher", summary_of(analysis))


def test_an_association_that_rests_on_one_row_is_not_stated():
    frame = scenarios.noise(np.random.default_rng(0), 200)
    frame.loc[41, ["a", "y"]] = [25, 40]
    analysis = analyze(frame, "y")
    assert analysis.coefficients.set_index("term").p_value["a"] < 1e-6
    assert check(analysis, "influence")["rows"] == [42] and "a" not in claimed(analysis)
    assert analysis.results["data"]["rows_used"] == 200


def test_a_leak_is_not_claimed_and_the_real_features_are():
    assert claimed(analyze(faulty("A copy of the target"), "y")) == {"a", "b", "u", "kind"}


def test_a_tight_calibration_is_no_leak():
    frame = scenarios.line(np.random.default_rng(0), 100).eval("y = 100 * x + y")
    assert check(analyze(frame, "y"), "leakage")["status"] == "pass"


def test_a_real_link_between_wandering_series_survives_differences():
    frame = scenarios.random_walks(np.random.default_rng(0), 300).eval("y = y + a")
    analysis = analyze(frame, "y")
    assert check(analysis, "independence")["status"] == "fail" and claimed(analysis) == {"a"}


@pytest.mark.parametrize(("slope", "expected"), [(0, {"dose", "site"}), (0.02, {"dose", "site", "altitude"})])
def test_among_few_clusters_a_trait_must_show_in_their_means(slope, expected):
    random = np.random.default_rng(0)
    site, dose = random.integers(8, size=600), random.normal(size=600)
    level = np.array([0, 3, 0, 1, 4, 1, 3, 4])[site] + slope * 100 * site
    frame = pd.DataFrame(
        {"site": site, "altitude": site * 100, "dose": dose, "y": level + dose + random.normal(size=600)}
    )
    analysis = analyze(frame, "y", group="site")
    assert claimed(analysis) == expected and check(analysis, "independence")["status"] == "caution"


def test_without_any_order_independence_is_skipped():
    assert (
        check(analyze(scenarios.sorted_by_target(np.random.default_rng(0), 200), "y"), "independence")["status"]
        == "skipped"
    )


@pytest.mark.parametrize("shape", [lambda x: 5.0 * (x > 5), lambda x: np.minimum(x, 4)], ids=["step", "plateau"])
@pytest.mark.parametrize("seed", range(4))
def test_a_rising_shape_is_never_said_to_fall(shape, seed):
    random = np.random.default_rng(seed)
    x = random.uniform(0, 10, 400)
    (claim,) = analyze(pd.DataFrame({"x": x, "y": shape(x) + random.normal(0, 0.7, 400)}), "y").results["claims"]
    assert all(change["high"] > 0 for change in claim["changes"])


def test_a_sorted_year_orders_the_rows_and_a_steady_trend_is_stated():
    random, year = np.random.default_rng(0), np.arange(1800, 2000)
    wandering = pd.DataFrame({"year": year, "y": scenarios.walk(random, 200)})
    assert check(analyze(wandering, "y"), "independence")["status"] == "fail" and not claimed(analyze(wandering, "y"))
    seasonal = wandering.assign(y=0.2 * year + 3 * np.sin(year) + scenarios.walk(random, 200, 0.5))
    assert claimed(analyze(seasonal, "y")) == {"year"}


def test_a_ceiling_is_told():
    frame = scenarios.sound(np.random.default_rng(0), 300)
    assert "30% of rows have y at its limit" in summary_of(
        analyze(frame.assign(y=frame.y.clip(upper=frame.y.quantile(0.7))), "y")
    )


def claims_of(frame):
    return {claim["feature"]: claim for claim in analyze(frame, "y", models="baseline").results["claims"]}


def test_features_that_cannot_be_told_apart_are_claimed_as_a_group():
    random = np.random.default_rng(0)
    size, other = random.normal(size=(2, 60))
    frame = pd.DataFrame({name: size + random.normal(0, 0.05, 60) for name in "abc"}).assign(other=other)
    frame["y"] = size + random.normal(size=60)
    (claim,) = claims_of(frame).values()
    assert {claim["feature"], *claim["together_with"]} == set("abc") and claim["basis"] == "group"
    change, expected = claim["changes"][0], smf.ols(f"y ~ {claim['feature']} + other", frame).fit()
    assert change["estimate"] / change["end"] == pytest.approx(expected.params[claim["feature"]])


def test_what_differs_only_between_units_is_labelled_so():
    frame = structures.panel(np.random.default_rng(0), 400)
    frame["size"] = np.random.default_rng(1).normal(size=81)[frame.k]
    claims = claims_of(frame.eval("y = y + 4 * size"))
    assert (claims["a"]["adjusted"], claims["size"]["adjusted"], claims["size"]["basis"]) == (
        True,
        False,
        "between_units",
    )


def test_a_sign_that_adjusting_reverses_is_told():
    random = np.random.default_rng(0)
    a, e, noise = random.normal(size=(3, 300))
    claims = claims_of(pd.DataFrame({"a": a, "b": a + e, "y": 3 * a - (a + e) + noise}))
    assert ["reverses" in claims[name]["caveats"] for name in "ab"] == [False, True]


def test_a_weak_twin_is_named_with_the_strong_one_but_an_equal_one_stands_alone():
    random = np.random.default_rng(0)
    a, e, noise = random.normal(size=(3, 3000))
    frame = pd.DataFrame({"a": a, "b": a + e / 10})
    assert claims_of(frame.assign(y=5 * a - frame.b + noise))["a"]["together_with"] == ["b"]
    assert set(claims_of(frame.assign(y=5 * a - 5 * frame.b + noise))) == {"a", "b"}
