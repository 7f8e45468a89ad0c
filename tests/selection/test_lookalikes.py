"""Columns that only look like a copy, an amount or a duplicate, and those that are one in disguise."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from helpers import check, claimed
from scipy import stats

from benchmarks import structures
from regreport import analyze


@pytest.fixture
def random():
    return np.random.default_rng(3)


def reported(frame, target="y"):
    analysis = analyze(frame, target, models="baseline")
    return analysis, {decision["kind"]: decision["subjects"] for decision in analysis.reported.decisions}


def test_a_unit_that_explains_nearly_everything_is_no_copy_and_its_number_is_set_aside(random):
    frame = structures.long_panel(random, 138)
    frame["y"] += 60 * (number := pd.factorize(frame.k)[0] + 5)
    analysis, decisions = reported(frame.assign(m=number))
    assert frame.groupby("k").y.transform("mean").corr(frame.y) ** 2 > 0.99
    assert decisions == {"twins": ["m"], "unit": ["k"], "absorb": ["k"]}
    assert check(analysis, "leakage")["status"] == "pass" and claimed(analysis) == {"a", "k"}


def test_three_long_series_get_errors_in_time_and_keep_their_levels(random):
    analysis, decisions = reported(structures.three_series(random, 150))
    assert decisions["time"] == ["year"] and {"a", "k"} <= claimed(analysis)


def test_lingering_residuals_get_intervals_that_cover_where_hacs_do_not():
    covered = []
    for seed in range(40):
        frame = structures.long_panel(np.random.default_rng(seed), 60, units=1).drop(columns="k")
        row = analyze(frame, "y", time="year", models="baseline", plain=True).coefficients.iloc[1]
        covered.append([row.stated_ci_low < 1 < row.stated_ci_high, row.robust_ci_low < 1 < row.robust_ci_high])
    stated, by_hac = np.mean(covered, axis=0)
    assert stated >= 0.875 and by_hac < stated


def test_two_growing_series_are_no_copies(random):
    steps = random.normal(size=(3, 200))
    a = np.cumsum(1 + steps[0])
    frame = pd.DataFrame({"a": a, "b": np.cumsum(0.2 + steps[2]), "y": np.cumsum(1 + 0.5 * steps[0] + 0.6 * steps[1])})
    analysis, decisions = reported(frame)
    assert frame.a.corr(frame.y) ** 2 > 0.99 and "leak" not in decisions and "a" in claimed(analysis)


def test_a_rate_rounded_to_whole_numbers_is_made_from_its_count(random):
    frame = structures.two_features(random, 60).assign(population=random.integers(5000, 90000, 60))
    frame["y"] = random.poisson(frame.population * np.exp(-6 + 0.6 * frame.a))
    decisions = reported(frame.assign(k_rate=(frame.y / frame.population * 1e4).round()))[1]
    assert decisions["leak"] == ["k_rate"] and decisions["exposure"] == ["population"]


def test_whether_there_was_any_is_given_away_by_how_many(random):
    frame = structures.two_features(random, 24).assign(k=np.tile([0, 0, 0, 1, 2, 3], 4))
    assert reported(frame.assign(y=np.where(frame.k > 0, "yes", "no")))[1] == {"leak": ["k"]}


def test_a_square_in_the_file_is_not_held_fixed_while_its_feature_moves(random):
    frame = structures.two_features(random, 3000).eval("a = a + 4").eval("c = a * a")
    frame["y"] = frame.a - 0.08 * frame.c + random.normal(size=3000)
    analysis, decisions = reported(frame)
    (compared,) = analysis.results["claims"][0]["comparisons"]
    start, end = (compared[key] - 0.08 * compared[key] ** 2 for key in ("start", "end"))
    assert decisions["twins"] == ["c"] and compared["low"] < end - start < compared["high"]


def test_a_count_follows_a_feature_over_magnitudes(random):
    frame = structures.two_features(random, 90).assign(a=random.lognormal(0, 2.5, 90))
    frame["y"] = random.negative_binomial(2, 2 / (2 + 3 * frame.a**0.4))
    (claim,) = reported(frame)[0].results["claims"]
    (compared,) = claim["comparisons"]
    assert claim["feature"] == "a"
    assert compared["low"] < 3 * (compared["end"] ** 0.4 - compared["start"] ** 0.4) < compared["high"]


def test_units_numbered_far_from_zero_get_no_slope(random):
    frame = structures.panel(random, 70)
    assert reported(frame.assign(k=300 + 2 * frame.k + frame.k // 7))[1]["unit"] == ["k"]


def test_a_curve_that_every_unit_follows_is_not_lost_among_their_levels(random):
    unit, x = np.arange(240) // 6, np.tile([-1, -0.7, -0.3, 0.1, 0.5, 1], 40)
    y = random.normal(0, 3, 40)[unit] + x + 0.7 * x**2 + random.normal(0, 0.3, 240)
    analysis = analyze(pd.DataFrame({"k": unit, "x": x, "y": y}), "y", group="k", models="baseline")
    assert [decision["kind"] for decision in analysis.reported.decisions] == ["curve"]


def test_a_logit_tells_that_adjusting_reverses_a_sign(random):
    b = random.integers(0, 2, 8000)
    a = random.normal(size=8000) + 0.6 * b
    frame = pd.DataFrame({"a": a, "b": b, "y": random.logistic(size=8000) < -5 + 2 * a - 0.7 * b})
    claims = {claim["feature"]: claim for claim in reported(frame)[0].results["claims"]}
    assert 0 < frame.b.corr(frame.y) < 0.1 and "reverses" in claims["b"]["caveats"]


def test_gaps_that_leave_one_value_of_the_target_cost_their_column(random):
    frame = structures.two_features(random, 200)
    frame["y"] = (frame.a + random.normal(size=200)).clip(upper=-0.5)
    analysis = reported(frame.assign(b=frame.b.where(frame.y == -0.5)))[0]
    assert analysis.results["data"]["rows_used"] == 200 and "a" in claimed(analysis)


def test_a_small_table_of_counts_has_its_errors_scaled_by_its_dispersion(random):
    frame = pd.DataFrame({"a": np.repeat(list("pq"), 6), "b": np.tile(list("rst"), 4), "trials": 200})
    frame["y"] = random.binomial(200, 1 / (1 + np.exp(1 - 2 * (frame.a == "q") + random.normal(0, 0.5, 12))))
    analysis = analyze(frame, "y", trials="trials", models="baseline")
    fit = smf.glm("y + I(trials - y) ~ a + b", frame, family=sm.families.Binomial()).fit()
    errors = fit.bse * np.sqrt(fit.pearson_chi2 / fit.df_resid)
    (change,) = analysis.results["claims"][0]["changes"]
    assert analysis.coefficients.stated_std_error.tolist() == pytest.approx(errors.tolist())
    assert (change["high"] - change["low"]) / 2 == pytest.approx(stats.t.ppf(0.975, 8) * errors.iloc[1])


def test_years_of_school_keep_their_slope(random):
    years = np.where(random.random(600) < 0.4, 12, random.integers(0, 19, 600))
    analysis, decisions = reported(pd.DataFrame({"school": years, "y": 0.2 * years + random.normal(size=600)}))
    assert not decisions and analysis.results["claims"][0]["kind"] == "slope"
