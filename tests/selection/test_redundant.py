"""Features that crowd each other, and what page one says of those that are no finding."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from helpers import summary_of
from tables import claim, decided, line, measured_thrice, quick

from regreport import analyze


@pytest.fixture
def random():
    return np.random.default_rng(0)


def change(comparison):
    return comparison["end_mean"] - comparison["start_mean"]


def test_rougher_measures_leave_the_model_and_join_the_finding(random):
    frame = measured_thrice(random, 150).assign(noise=random.normal(size=150))
    analysis = quick(frame, "y")
    expected = smf.ols("y ~ a + b + noise", frame).fit()
    assert analysis.reported.coefficients.estimate.to_numpy() == pytest.approx(expected.params.to_numpy())
    found = claim(analysis, "a")
    assert (sorted(found["together_with"]), found["opposed"], found["basis"]) == (["k", "m"], ["m"], "group")
    again = analyze(frame, **analysis.reported.settings)
    assert again.coefficients.estimate.to_numpy() == pytest.approx(expected.params.to_numpy())


def test_features_that_the_user_chose_all_stay(random):
    assert not decided(quick(measured_thrice(random, 150), "y", features=["a", "b", "k", "m"]))


def test_a_feature_that_several_others_all_but_fix_keeps_its_finding(random):
    parts = pd.DataFrame(random.normal(size=(200, 4)), columns=list("pqrs"))
    frame = parts.assign(whole=parts.sum(axis=1) + random.normal(0, 0.05, 200))
    frame["y"] = frame.whole + random.normal(size=200)
    (first,) = quick(frame, "y").results["claims"][0]["comparisons"]
    assert change(first) / (first["end"] - first["start"]) == pytest.approx(
        np.polyfit(frame.whole, frame.y, 1)[0], abs=0.05
    )


def test_two_features_that_matter_only_by_their_difference_both_stay(random):
    frame = measured_thrice(random, 300)
    frame["y"] = 3 * (frame.a - frame.k) + random.normal(0, 0.5, 300)
    assert {"a", "k"} <= set(quick(frame, "y").reported.coefficients.term)


def test_of_an_amount_and_the_flag_that_it_follows_the_flag_stays(random):
    is_open = random.random(300) < 0.7
    frame = pd.DataFrame({"sales": 40 * is_open + random.normal(50, 4, 300), "open": is_open * 1})
    frame["y"] = 100 * is_open + random.normal(0, 10, 300)
    found = claim(quick(frame, "y"), "open")
    assert found["together_with"] == ["sales"]
    assert change(found["comparisons"][0]) == pytest.approx(np.ptp(frame.groupby("open").y.mean()))


def test_among_more_features_than_the_events_can_carry_the_true_one_is_found(random):
    frame = pd.DataFrame(random.normal(size=(90, 35))).add_prefix("x")
    frame["y"] = np.where(random.logistic(size=90) < 2.5 * frame.x7 - 1, "yes", "no")
    analysis = quick(frame, "y")
    assert [each["feature"] for each in analysis.results["claims"]] == ["x7"] and "no finite size" not in summary_of(
        analysis
    )


@pytest.mark.parametrize("seed", range(3))
def test_choosing_among_many_correlated_features_of_noise_seldom_claims_one(seed):
    random, claimed = np.random.default_rng(seed), 0
    for _ in range(6):
        features = random.normal(size=(60, 15)) + 1.5 * random.normal(size=(60, 1))
        frame = pd.DataFrame(features).add_prefix("x").assign(y=random.normal(size=60))
        claimed += bool(quick(frame, "y").results["claims"])
    assert claimed <= 2


def test_a_strong_feature_that_adds_nothing_is_given_with_the_rows_own_means(random):
    frame = line(random, 400)
    frame["grade"] = np.where(frame.a + random.normal(0, 1, 400) > 0, "high", "low")
    analysis = quick(frame, "y", features=["a", "b", "grade"])
    verdict, means = analysis.results["verdict"], frame.groupby("grade").y.mean()
    (found,) = verdict["on_their_own"]
    assert verdict["explained_away"] == ["grade"] and f"grade: {means['high']:.1f} for “high”" in summary_of(analysis)
    assert (found["start_mean"], found["end_mean"]) == pytest.approx((means[found["start"]], means[found["end"]]))


def test_findings_past_the_first_few_keep_their_sizes(random):
    frame = pd.DataFrame(random.integers(2, size=(600, 7)), columns=list("abcdefg"))
    frame["y"] = 50 + frame @ [16, 14, 12, 10, 8, 6, -4] + random.normal(size=600)
    slope, means = smf.ols("y ~ a + b + c + d + e + f + g", frame).fit().params["g"], frame.y.mean()
    at_zero = means - slope * frame.g.mean()
    assert f"g ({at_zero:.1f} at 0, {at_zero + slope:.1f} at 1)" in summary_of(quick(frame, "y"))


def test_what_passes_only_its_own_test_is_a_weaker_sign_and_no_claim(random):
    frame = line(random, 80).assign(**{name: random.normal(size=80) for name in "pqrs"}, side=np.arange(80) % 2)
    residuals = smf.ols("y ~ a + b + p + q + r + s + side", frame).fit().resid
    frame["y"] = 2 * frame.a + frame.b + residuals + 0.5 * residuals.std() * frame.side * 1.1
    assert 0.015 < smf.ols("y ~ a + b + p + q + r + s + side", frame).fit().pvalues["side"] < 0.05
    analysis = quick(frame, "y")
    assert [each["feature"] for each in analysis.results["verdict"]["tentative"]] == ["side"]
    assert {each["feature"] for each in analysis.results["claims"]} == {"a", "b"} and "could be chance" in summary_of(
        analysis
    )


def test_an_amount_with_zeros_and_debts_is_taken_in_logs(random):
    stock = np.round(np.sinh(random.normal(2.5, 2.5, 3000)))
    frame = pd.DataFrame({"stock": stock, "b": random.normal(size=3000)})
    frame["y"] = (random.logistic(size=3000) < 0.5 - 0.8 * np.arcsinh(stock)) * 1
    analysis, expected = quick(frame, "y"), smf.logit("y ~ np.arcsinh(stock) + b", frame).fit(disp=0).params
    assert analysis.reported.coefficients.set_index("term").estimate["asinh(stock)"] == pytest.approx(
        expected["np.arcsinh(stock)"]
    )


def test_means_follow_the_rows_at_a_step_that_no_curve_fits(random):
    frame = pd.DataFrame({"years": random.integers(1, 11, 3000), "b": random.normal(size=3000)})
    frame["y"] = 10 + 8 * (frame.years >= 8) + frame.b + random.normal(size=3000)
    means = frame.groupby("years").y.mean()
    for each in claim(quick(frame, "y", skip="codes"), "years")["comparisons"]:
        assert [each["start_mean"], each["end_mean"]] == pytest.approx(means[[each["start"], each["end"]]], abs=0.3)


def test_a_cliff_beyond_the_bulk_of_the_rows_is_quoted(random):
    frame = pd.DataFrame({"debt": random.uniform(0, 100, 4000).round(1), "b": random.normal(size=4000)})
    frame["y"] = 0.01 * frame.debt + 6 * (frame.debt > 94) + frame.b + random.normal(size=4000)
    last = claim(quick(frame, "y", skip="outliers"), "debt")["comparisons"][-1]
    assert last["end"] > 94 and change(last) > 4


def test_a_hump_is_found_although_no_line_bears_it_out(random):
    frame = pd.DataFrame({"age": random.integers(18, 85, 1500), "b": random.normal(size=1500)})
    frame["y"] = random.poisson(np.exp(1.5 - ((frame.age - 50) / 35) ** 2 + 0.2 * frame.b))
    rise, fall = claim(quick(frame, "y"), "age")["comparisons"]
    assert change(rise) > 1 and change(fall) < -1 and rise["end"] == pytest.approx(50, abs=6)
