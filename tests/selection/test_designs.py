"""Experiments and panels whose structure only the layout of the rows shows."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from helpers import claimed
from scipy import stats
from scipy.interpolate import CubicSpline

from regreport import analyze


def reported(frame):
    analysis = analyze(frame, "y", models="baseline")
    return analysis, {decision["kind"]: decision["subjects"] for decision in analysis.reported.decisions}


def split_plot(seed, plot_sd, blocks=("I", "II", "III", "IV", "V", "VI", "VII", "VIII")):
    """Only the dose matters. Each tillage is given to a whole plot of each block."""
    random = np.random.default_rng(seed)
    frame = pd.MultiIndex.from_product([blocks, ["deep", "shallow"], range(6)], names=["B", "tillage", "dose"])
    frame = frame.to_frame(index=False)
    plots = random.normal(0, plot_sd, len(blocks) * 2).repeat(6)
    return frame.assign(y=20 + frame.dose + plots + random.normal(size=len(frame)))


def test_clustered_by_its_blocks_a_whole_plot_treatment_gets_their_paired_t_test():
    frame = split_plot(0, plot_sd=2)
    analysis = analyze(frame, "y", group="B", models="baseline")
    means = frame.pivot_table("y", "B", "tillage")
    tillage = analysis.reported.coefficients.set_index("term").loc["tillage[shallow]"]
    assert claimed(analysis) - {"B"} == {"dose"}
    assert tillage.stated_p_value == pytest.approx(stats.ttest_rel(means.shallow, means.deep).pvalue, rel=0.03)


def test_blocks_whose_plots_do_not_differ_stay_levels():
    assert sum("unit" in reported(split_plot(seed, plot_sd=0))[1] for seed in range(8)) <= 1


def test_a_panel_has_the_same_units_sorted_by_time_as_by_unit():
    random = np.random.default_rng(0)
    frame = pd.MultiIndex.from_product([range(1, 41), range(2001, 2007)], names=["fi", "year"]).to_frame(index=False)
    frame["spending"] = random.normal(size=240)
    frame["y"] = frame.spending + random.normal(size=41)[frame.fi] + random.normal(size=240)
    assert reported(frame)[1]["unit"] == reported(frame.sort_values(["year", "fi"]))[1]["unit"] == ["fi"]


def test_numbered_events_with_a_trait_of_their_own_are_units():
    random = np.random.default_rng(0)
    quake = np.repeat(np.arange(1, 31), random.integers(2, 12, 30))
    frame = pd.DataFrame({"quake": quake, "magnitude": random.normal(6, 1, 31)[quake]})
    frame["depth"] = random.normal(size=len(frame))
    frame["y"] = frame.depth + random.normal(size=31)[quake] + random.normal(size=len(frame))
    analysis, decisions = reported(frame)
    assert decisions["unit"] == ["quake"] and claimed(analysis) == {"depth", "quake"}


def test_a_running_count_of_months_gives_way_to_the_calendar():
    t = np.arange(120)
    frame = pd.DataFrame({"year": 2000 + t // 12, "month": 1 + t % 12, "t": t + 1})
    analysis, decisions = reported(frame.assign(y=t / 10 + np.random.default_rng(0).normal(size=120)))
    assert decisions["twins"] == ["t"] and "year" in claimed(analysis)


@pytest.mark.parametrize("name", ["product", "treatment"])
def test_numbers_of_products_and_treatments_are_levels(name):
    frame = pd.DataFrame({name: np.tile([298, 493, 649, 937], 8)})
    assert reported(frame.assign(y=np.random.default_rng(0).normal(size=len(frame))))[1] == {"codes": [name]}


def test_the_months_after_a_summer_peak_are_no_outliers():
    t = np.arange(48)
    season = np.array([0, 1, 2, 3, 4, 5, 6, 7, 2.5, 2, 1, 0.5])[t % 12]
    frame = pd.DataFrame({"year": 2012 + t // 12, "month": 1 + t % 12})
    analysis, decisions = reported(frame.assign(y=season + np.random.default_rng(0).normal(0, 0.3, 48)))
    main = analysis.results["claims"][0]["comparisons"][0]
    assert decisions == {"codes": ["month"]} and (main["start"], main["end"]) == ("1", "8")


def test_a_dose_that_doubles_from_step_to_step_keeps_its_test_as_a_spline():
    dose = np.repeat([0, *(3 * 2.0 ** np.arange(12))], 12)
    y = 1 / (1 + dose / 50) + np.random.default_rng(0).normal(0, 0.1, len(dose))
    analysis = analyze(pd.DataFrame({"dose": dose, "y": y}), formula="y ~ ns(dose, 5)", models="baseline")
    knots = np.quantile(dose, np.linspace(0, 1, 6))
    expected = sm.OLS(y, CubicSpline(knots, np.eye(6), bc_type="natural")(dose)).fit().fvalue
    assert analysis.results["inference"]["anova_type2"][0]["statistic"] == pytest.approx(expected, rel=1e-5)
    assert claimed(analysis) == {"dose"}


def test_rows_that_are_alike_at_zero_are_no_copies():
    random = np.random.default_rng(0)
    gift, party = random.integers(1, 90_000, 100) * (random.random(100) < 0.7), random.integers(2, size=100)
    party[gift == 0] = 0
    frame = pd.DataFrame({"gift": gift, "log_gift": np.log1p(gift), "party": np.array(["D", "R"])[party]})
    frame["y"] = np.where((random.random(100) < 0.75) & (gift > 0), "yes", "no")
    assert "duplicates" not in reported(frame)[1]
    assert "duplicates" in reported(pd.concat([frame[gift > 0]] * 2))[1]


def test_round_amounts_beside_their_logarithm_are_alike_by_chance():
    random = np.random.default_rng(0)
    gift = 500 * random.integers(1, 60, 120)
    is_yes = random.random(120) < np.where(gift > 15_000, 0.9, 0.1)
    frame = pd.DataFrame({"gift": gift, "log_gift": np.log(gift), "y": np.where(is_yes, "yes", "no")})
    assert "duplicates" not in reported(frame)[1]


def test_settings_beside_their_product_are_alike_by_chance():
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"height": random.integers(1, 12, 400), "distance": random.integers(1, 30, 400)})
    frame = frame.eval("both = height * distance")
    frame["y"] = np.where(random.random(400) < np.where(frame.distance < 15, 0.95, 0.05), "flew", "stayed")
    assert "duplicates" not in reported(frame)[1]


@pytest.mark.parametrize("made", ["middle = (high + low) / 2", "both = high + low", "net = high - low"])
def test_a_total_beside_its_parts_gives_way_to_them(made):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(80, 2)), columns=["high", "low"]).eval(made).iloc[:, ::-1]
    analysis, decisions = reported(frame.assign(y=frame.high + random.normal(size=80)))
    assert decisions == {"twins": made.split()[:1]} and claimed(analysis) == {"high"}


def test_of_age_period_and_cohort_page_one_says_which_is_set_aside_and_which_go_together():
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"age": random.integers(20, 70, 200), "year": random.integers(1990, 2020, 200)})
    frame = frame.eval("cohort = year - age").assign(y=frame.age / 10 + random.normal(size=200))
    analysis, decisions = reported(frame)
    (claim,) = analysis.results["claims"]
    assert decisions["twins"] == ["year"] and (claim["feature"], claim["opposed"]) == ("age", ["cohort"])
    assert claim["changes"][0]["estimate"] == pytest.approx(np.polyfit(frame.age, frame.y, 1)[0])


def test_of_two_amounts_and_their_change_the_change_gives_way():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.uniform(5, 9, (80, 2)), columns=["old", "new"]).eval("c = new - old")
    assert reported(frame.assign(y=frame.new + random.normal(size=80)))[1] == {"twins": ["c"]}


def test_nothing_is_claimed_where_each_cluster_has_a_coefficient_of_its_own():
    frame = pd.MultiIndex.from_product([list("ABCDEFGHIJ"), list("abc"), range(2)], names=["batch", "cask", "assay"])
    frame, random = frame.to_frame(index=False).assign(sample=np.arange(60) // 2), np.random.default_rng(0)
    frame["y"] = random.normal(0, 3, 30).repeat(2) + random.normal(size=60)
    analysis = analyze(frame, formula="y ~ batch * cask", group="sample", models="baseline")
    assert not claimed(analysis)
    assert np.isnan(analysis.state.plain.fit.tests([1, 2])[1].p_value)
