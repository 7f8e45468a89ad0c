"""What teaching tables are full of: worked-out columns, spelled-out levels, a few cells of counts, nested plots."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from helpers import claimed
from scipy.special import expit

from benchmarks import structures
from regreport import analyze


@pytest.fixture
def random():
    return np.random.default_rng(5)


def reported(frame, target="y"):
    analysis = analyze(frame, target, models="baseline")
    return analysis, {decision["kind"]: decision["subjects"] for decision in analysis.reported.decisions}


def reported_check(analysis, name):
    return next(check for check in analysis.results["reported"]["checks"] if check["id"] == name)


def doses(random):
    frame = pd.DataFrame({"dose": np.arange(10.0), "screened": random.integers(50, 70, 10)})
    return frame.assign(y=random.binomial(frame.screened, expit(-2 + 0.45 * frame.dose)))


@pytest.mark.parametrize("is_of_failures", [False, True])
def test_a_percentage_worked_out_from_the_trials_is_set_aside(random, is_of_failures):
    frame = doses(random)
    percent = (100 * frame.y / frame.screened).round(1)
    analysis, decisions = reported(frame.assign(k=100 - percent if is_of_failures else percent))
    assert decisions == {"trials": ["screened"], "leak": ["k"]} and claimed(analysis) == {"dose"}


def test_a_few_rows_of_many_trials_are_enough(random):
    frame = doses(random)
    frame["y"] = (frame.screened * expit(-2 + 0.45 * frame.dose)).round() + np.tile([2, -2], 5)
    size = reported_check(reported(frame.rename(columns={"screened": "tested"}))[0], "sample_size")
    assert size["status"] == "pass"
    assert size["evidence"]["events"] == min(frame.y.sum(), (frame.screened - frame.y).sum())


def test_counts_that_add_up_to_the_target_but_for_a_slip_are_its_parts(random):
    a = random.normal(size=30)
    frame = pd.DataFrame({"a": a, "j": random.poisson(np.exp(a)), "k": random.poisson(np.exp(a))})
    frame["y"] = frame.j + frame.k - (np.arange(30) == a.argmax())
    analysis, decisions = reported(frame)
    assert decisions["leak"] == ["j", "k"] and claimed(analysis) == {"a"}


def test_a_total_that_includes_the_target_is_told_as_an_identity(random):
    frame = structures.two_features(random, 80)
    frame["y"] = 20 + frame.a + random.normal(size=80)
    analysis = reported(frame.assign(total=frame.a + frame.b + frame.y))[0]
    assert [claim["kind"] for claim in analysis.results["claims"]] == ["identity"]
    assert "y is exactly total − a − b" in " ".join(str(analysis).split())


def cells(successes):
    sides = {"a": np.repeat([0, 1], 4), "b": np.tile([0, 0, 1, 1], 2), "c": np.tile([0, 1], 4)}
    frame = pd.DataFrame(sides | {"trials": 40, "y": successes})
    return frame, smf.glm("y + I(trials - y) ~ a + b + c", frame, family=sm.families.Binomial()).fit()


def test_eight_cells_that_vary_about_as_they_should_show_a_plain_difference():
    frame, fit = cells([17, 11, 10, 16, 21, 25, 26, 23])
    assert 1.2 < fit.pearson_chi2 / fit.df_resid < 1.9 and fit.pvalues["a"] < 1e-4
    assert claimed(reported(frame)[0]) == {"a"}


def test_eight_cells_that_vary_far_more_have_their_errors_scaled():
    frame, fit = cells([20, 4, 5, 19, 18, 35, 34, 20])
    analysis = reported(frame)[0]
    errors = fit.bse * np.sqrt(fit.pearson_chi2 / fit.df_resid)
    assert analysis.reported.coefficients.stated_std_error.tolist() == pytest.approx(errors.tolist())
    assert reported_check(analysis, "sample_size")["status"] == "fail"


def test_a_first_level_of_only_zeros_leaves_the_others_to_be_compared(random):
    frame = pd.DataFrame({"k": np.repeat(list("pqrs"), 15), "a": random.normal(size=60)})
    frame["y"] = random.negative_binomial(3, 3 / (3 + np.repeat([0, 2, 4, 20], 15)))
    assert claimed(analyze(frame, "y", family="negbin", models="baseline")) == {"k"}


def crossed(random):
    frame = pd.DataFrame({"a": np.repeat(list("pqr"), 16), "b": np.tile(np.repeat(list("stuv"), 4), 3)})
    return frame.assign(y=5 * (frame.b == "u") + random.normal(size=48))


@pytest.mark.parametrize(("name", "decision"), [("plot", "unit"), ("k", "nested")])
def test_a_column_that_names_the_cells_leaves_the_treatment_its_effect(random, name, decision):
    frame = crossed(random)
    analysis, decisions = reported(frame.assign(**{name: frame.a + frame.b}))
    assert decisions[decision] == [name] and claimed(analysis) == {"b"}


def test_indicators_beside_their_code_are_one_finding(random):
    frame = crossed(random)
    flags = pd.get_dummies(frame.b, dtype=int)
    (claim,) = reported(frame.assign(b=pd.factorize(frame.b)[0] + 1).join(flags))[0].results["claims"]
    assert claim["feature"] == "u" and claim["comparisons"][0]["low"] < 5 < claim["comparisons"][0]["high"]


def test_a_full_set_of_indicators_is_compared_with_its_commonest(random):
    frame = crossed(random).replace({"b": {"t": "s"}})
    analysis, decisions = reported(frame[["y"]].join(pd.get_dummies(frame.b, dtype=int)))
    assert decisions == {"twins": ["s"]} and claimed(analysis) == {"u"}


def test_levels_are_compared_from_the_lowest_where_the_first_lies_between(random):
    frame = crossed(random)
    frame["y"] -= 5 * (frame.b == "t")
    change = reported(frame)[0].results["claims"][0]["changes"][0]
    means = frame.groupby("b").y.mean()
    assert (change["start"], change["end"]) == ("t", "u") and change["estimate"] == pytest.approx(means.u - means.t)


def test_the_bent_end_of_a_line_is_no_batch_of_outliers(random):
    x = np.arange(16.0)
    frame = pd.DataFrame({"x": x, "y": x - 0.8 * np.maximum(x - 11, 0) + random.normal(0, 0.03, 16)})
    assert "outliers" not in reported(frame)[1]


def test_a_stay_that_death_ends_is_not_censored_and_a_register_number_is_a_unit(random):
    frame = pd.DataFrame({"wardno": 7000 + random.integers(0, 30, 300), "died": random.integers(0, 2, 300)})
    frame["a"] = random.normal(size=300)
    frame["length_of_stay"] = 1 + random.poisson(np.exp(1.5 + 0.4 * frame.a))
    analysis, decisions = reported(frame, "length_of_stay")
    assert decisions["unit"] == ["wardno"] and claimed(analysis) == {"a"}


def test_a_few_rows_over_magnitudes_are_taken_in_logs():
    logged = 0
    for seed in range(6):
        random = np.random.default_rng(seed)
        x = random.lognormal(4, 1.5, 14)
        logged += "logs" in reported(pd.DataFrame({"x": x, "y": x * random.lognormal(0, 0.5, 14)}))[1]
    assert logged == 6


def test_a_second_numbering_of_the_units_gets_no_slope_from_their_differences(random):
    number = np.arange(120) // 5 + 1
    frame = structures.two_features(random, 120).assign(id=random.permutation(24)[number - 1], k=number)
    frame["y"] = frame.a + random.normal(size=25)[number] + random.normal(size=120)
    assert claimed(analyze(frame, "y", group="id", models="baseline")) - {"id"} == {"a"}
