"""Names and orders that suggest a structure which the values do not bear out, and the reverse."""

import numpy as np
import pandas as pd
import pytest
from helpers import check, claimed, report_text

from benchmarks import structures
from regreport import InputError, analyze


@pytest.fixture
def random():
    return np.random.default_rng(7)


def reported(frame, target="y"):
    analysis = analyze(frame, target, models="baseline")
    return analysis, {decision["kind"]: decision["subjects"] for decision in analysis.reported.decisions}


def test_two_counts_that_are_often_both_zero_are_no_successes_and_failures(random):
    frame = structures.counts(random, 300).assign(noy=random.poisson(0.3, 300))
    analysis, decisions = reported(frame)
    assert decisions == {"family": ["poisson"]} and claimed(analysis) == {"a"}


def test_years_of_school_are_no_unit(random):
    years = np.where(random.random(400) < 0.4, 12, random.integers(4, 19, 400))
    frame = structures.two_features(random, 400).assign(school=years)
    assert "unit" not in reported(frame.assign(y=frame.a + random.normal(size=400)))[1]


def test_the_bounds_of_which_the_target_is_the_rounded_middle_are_set_aside(random):
    frame = structures.two_features(random, 50)
    frame["j"] = (20 + 3 * frame.a + random.normal(size=50)).round(1)
    frame["k"] = (frame.j + random.uniform(0, 8, 50)).round(1)
    analysis, decisions = reported(frame.assign(y=((frame.j + frame.k) / 2).round(1)))
    assert decisions == {"leak": ["j", "k"]} and analysis.results["verdict"]["identity"] == "(j + k) / 2"
    assert claimed(analysis) == {"a"}


def test_a_day_of_death_that_is_the_last_day_for_most_of_the_living_is_censored(random):
    frame = structures.two_features(random, 200)
    day, end = 500 * random.exponential(np.exp(frame.a)), np.where(random.random(200) < 0.8, 900, 300 + 50 * frame.b)
    frame = frame.assign(death=np.minimum(day, end).round(), status=np.where(day < end, "D", "A"))
    analysis = reported(frame, "death")[0]
    assert check(analysis, "censoring")["status"] == "fail" and not claimed(analysis)


def test_each_full_set_of_indicators_gives_up_its_commonest(random):
    sets = [random.choice(list(levels), 200, p=[0.6, 0.2, 0.2]) for levels in ("pqr", "uvw")]
    frame = pd.concat([pd.get_dummies(each, dtype=int) for each in sets], axis=1)
    analysis = reported(frame.assign(y=2 * frame.q + 2 * frame.w + random.normal(size=200)))[0]
    assert sorted(analysis.reported.settings["exclude"]) == ["p", "u"] and claimed(analysis) == {"q", "w"}


def test_bands_of_a_feature_leave_it_the_finding(random):
    frame = structures.two_features(random, 100)
    frame = frame.assign(a_group=np.where(frame.a > 0, "high", "low"), y=frame.a + random.normal(size=100))
    (claim,) = reported(frame)[0].results["claims"]
    assert claim["feature"] == "a" and claim["changes"][0]["low"] < 1 < claim["changes"][0]["high"]


def test_a_file_that_is_sorted_within_groups_is_no_time_series(random):
    group = np.arange(48) // 8
    frame = pd.DataFrame({"a": np.sort(random.normal(size=(6, 8))).ravel(), "b": group + random.normal(0, 0.1, 48)})
    frame["y"] = frame.a + frame.b + np.array([0, 1, -1, -1, 1, 0])[group] * 0.5 + random.normal(0, 0.3, 48)
    analysis = analyze(frame, "y", plain=True, models="baseline")
    assert claimed(analysis) == {"a", "b"} and not analysis.results["verdict"].get("in_differences")


def test_a_large_bend_among_a_dozen_clusters_is_fitted():
    for seed in range(4):
        random = np.random.default_rng(seed)
        unit, x = np.repeat(np.arange(11), 20), np.tile(np.linspace(-1, 1, 20), 11)
        y = random.normal(size=11)[unit] + random.normal(3, 1.7, 11)[unit] * x**2 + random.normal(size=220)
        analysis, decisions = reported(pd.DataFrame({"subject": [f"s{each}" for each in unit], "x": x, "y": y}))
        assert decisions["curve"] == ["x"] and claimed(analysis) - {"subject"} == {"x"}


def with_odd_cell(random, name, values, odd):
    frame = structures.two_features(random, 90).assign(**{name: random.choice(values, 90).astype(str)})
    frame.loc[7, name] = odd
    return frame.assign(y=frame.a + random.normal(size=90))


@pytest.mark.parametrize(("name", "values", "odd"), [("k", [4, 6, 8], "rotary"), ("site", range(110, 120), "c168")])
def test_a_label_among_a_few_numbers_or_among_codes_is_a_level(random, name, values, odd):
    analysis = reported(with_odd_cell(random, name, values, odd))[0]
    assert claimed(analysis) == {"a"} and f"{name} has words among its numbers" in report_text(analysis)


@pytest.mark.parametrize(
    ("values", "odd", "target"),
    [([4, 6, 8], "8o", "y"), (range(6), "3A", "y"), (range(40), "seven", "y"), ([4, 6, 8], "rotary", "k")],
)
def test_a_slip_a_word_among_amounts_and_a_word_in_the_target_are_refused(random, values, odd, target):
    with pytest.raises(InputError, match=odd):
        reported(with_odd_cell(random, "k", values, odd), target)


@pytest.mark.parametrize(("spread", "along_numbers", "decided"), [(1, 0, {"codes": ["var"]}), (0, 0.5, {})])
def test_numbers_are_treatments_unless_their_means_lie_on_a_line(random, spread, along_numbers, decided):
    numbers, block = np.tile(np.arange(1, 31), 4), np.repeat(list("ABCD"), 30)
    y = spread * random.normal(size=31)[numbers] + along_numbers * numbers + random.normal(size=120)
    frame = pd.DataFrame({"var": numbers, "block": block, "y": y})
    assert reported(frame)[1] == decided
