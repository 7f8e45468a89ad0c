"""Tables that look like something that they are not, and formulas whose findings are easily misworded."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy import special

from tests.helpers import check, claimed, page_one
from tests.tables import claim, decided, line, quick, rows_used


@pytest.mark.parametrize("identifier", ["booking_id", "ref"])
def test_rows_with_identifiers_of_their_own_are_no_duplicates(identifier):
    random = np.random.default_rng(0)
    rooms = pd.DataFrame(random.uniform(20, 200, (35, 3)).round(1), columns=["area", "fee", "metres"])
    frame = rooms.sample(500, replace=True, random_state=0).reset_index(drop=True)
    frame["y"] = random.binomial(1, special.expit(frame.fee / 60 - 3))
    analysis = quick(frame.assign(**{identifier: [f"B-{7000 + each}" for each in frame.index]}), "y")
    assert rows_used(analysis) == 500
    assert analysis.predict(frame, model="logistic")["p[1]"].mean() == pytest.approx(frame.y.mean())


@pytest.mark.parametrize("name", ["frequency", "count", "n"])
@pytest.mark.parametrize("has_identifier", [True, False])
def test_a_name_alone_does_not_multiply_rows(name, has_identifier):
    random = np.random.default_rng(1)
    frame = pd.DataFrame({"plan": random.choice(list("pq"), 200), "y": random.choice(["stays", "goes"], 200)})
    frame[name] = random.integers(1, 9, 200)
    analysis = quick(frame.assign(member_id=frame.index + 500) if has_identifier else frame, "y")
    assert (analysis.reported.settings["frequency"], claimed(analysis)) == (None, set())


@pytest.mark.parametrize("values", [[4, 8, 12, 25, 99], [50, 100, 150, 250, 999]])
def test_a_value_that_the_target_follows_is_no_code_for_missing(values):
    random = np.random.default_rng(2)
    price = random.choice(values, 200)
    frame = pd.DataFrame({"price": price, "y": 5 + 20 * price / values[-1] + random.normal(0, 2, 200)})
    assert quick(frame, "y").coefficients.estimate.tolist()[::-1] == pytest.approx(np.polyfit(price, frame.y, 1))


def test_naming_the_covariates_does_not_hide_the_clusters():
    random, ward = np.random.default_rng(3), np.repeat(np.arange(30), 20)
    frame = line(random, 600).assign(ward=[f"W{each}" for each in ward], regime=np.where(ward < 15, "new", "old"))
    analysis = quick(frame.assign(y=frame.y + random.normal(size=30)[ward]), "y", effect="regime", features="a,b")
    found = check(analysis, "independence")
    assert (found["status"], found["features"]) == ("fail", ["ward"])


@pytest.mark.parametrize(("share", "gain"), [(0.2, 14), (0.3, -9)])
def test_those_who_respond_to_a_treatment_are_no_outliers(share, gain):
    random = np.random.default_rng(4)
    frame = line(random, 240).assign(k=random.choice(["sham", "treated"], 240))
    frame["y"] += gain * (frame.k == "treated") * (random.random(240) < share)
    analysis = quick(frame, "y")
    (found,) = claim(analysis, "k")["comparisons"]
    assert rows_used(analysis) == 240
    assert found["low"] < share * gain < found["high"]


@pytest.mark.parametrize(
    ("target", "name"), [("height", "father_height"), ("cost", "cost_centres"), ("total", "stops")]
)
@pytest.mark.parametrize("is_named", [False, True])
def test_a_name_alone_makes_no_part_of_the_target(target, name, is_named):
    random = np.random.default_rng(5)
    x = random.integers(3, 40, 200)
    frame = pd.DataFrame({name: x, "b": random.normal(size=200), target: 60 + 3 * x + random.normal(0, 12, 200)})
    assert name in claimed(quick(frame, target, features=[name, "b"] if is_named else None))


def test_a_column_that_the_user_names_is_used_though_it_gives_the_target_away():
    frame = line(np.random.default_rng(6), 150).assign(k=lambda frame: frame.y.rank())
    analysis = quick(frame, "y", features="a,k")
    assert "leak" not in decided(analysis)
    assert check(analysis, "leakage")["status"] == "fail"


@pytest.mark.parametrize("statuses", [["member", "guest"], ["single", "married", "widowed"]])
def test_a_status_beside_a_duration_is_no_censoring(statuses):
    random = np.random.default_rng(7)
    frame = pd.DataFrame({"items": random.uniform(1, 40, 200), "status": random.choice(statuses, 200)})
    frame["packing_time"] = 15 + frame["items"] + random.normal(0, 3, 200)
    assert claimed(quick(frame, "packing_time")) == {"items"}


def test_a_column_that_the_user_excludes_has_no_say():
    random = np.random.default_rng(8)
    frame = pd.DataFrame({"a": random.normal(size=200), "status": random.integers(2, size=200)})
    frame["time"] = random.exponential(np.exp(frame.a))
    assert claimed(quick(frame, "time")) == set()
    assert claimed(quick(frame, "time", exclude="status")) == {"a"}


def test_a_contrast_that_fixed_effects_leave_inestimable_is_not_claimed():
    """Age is the year less the firm's first, so with effects for both only its bends can be estimated."""
    random, (firm, year) = np.random.default_rng(9), np.divmod(np.arange(40 * 6), 6)
    age = year + firm % 3
    frame = pd.DataFrame({"firm": firm, "year": 2010 + year, "age": age})
    frame["y"] = random.normal(size=40)[firm] + 4 * (age >= 4) + random.normal(0, 0.5, 240)
    assert "age" not in claimed(quick(frame, formula="y ~ C(age) | firm + year"))


def doses(random):
    frame = line(random, 150).assign(dose=random.uniform(0, 400, 150))
    return frame.assign(y=frame.y + frame.dose / 40)


@pytest.mark.parametrize("term", ["I(dose/50)", "I(2*dose - 100)"])
def test_a_feature_that_is_only_rescaled_is_a_line_in_its_own_units(term):
    frame = doses(np.random.default_rng(10))
    analysis = quick(frame, formula=f"y ~ {term} + a + b")
    (found,) = claim(analysis, "dose")["comparisons"]
    slope = smf.ols("y ~ dose + a + b", frame).fit().params.dose
    assert claim(analysis, "dose")["kind"] == "slope"
    assert found["end_mean"] - found["start_mean"] == pytest.approx(slope * (found["end"] - found["start"]))
    assert "curve" not in page_one(analysis)


def test_under_log1p_a_claim_is_about_the_target_and_not_one_more():
    """The target triples with k, and rises by 0.02 for each unit of a. One more than it rises by 17% and 1.6%."""
    random = np.random.default_rng(11)
    frame = pd.DataFrame({"k": random.choice(list("pq"), 300), "a": random.uniform(0, 5, 300)})
    frame["y"] = 0.05 + 0.2 * (frame.k == "q") + 0.02 * frame.a + random.uniform(-0.04, 0.04, 300)
    analysis = quick(frame, formula="log1p(y) ~ k + a")
    (found,) = claim(analysis, "k")["comparisons"]
    assert [found["start_mean"], found["end_mean"]] == pytest.approx([0.1, 0.3], abs=0.01)
    findings = page_one(analysis).split("intervals in brackets")[1].split("An association need not")[0]
    assert "%" not in findings


@pytest.mark.parametrize("levels", [["active", "placebo"], ["aspirin", "control", "heparin"]])
def test_levels_are_compared_with_the_control(levels):
    random = np.random.default_rng(12)
    frame = line(random, 240).assign(arm=random.choice(levels, 240))
    frame["y"] += 3 * (frame.arm != levels[1])
    comparisons = claim(quick(frame, "y"), "arm")["comparisons"]
    assert [each["start"] for each in comparisons] == [levels[1]] * (len(levels) - 1)
    assert all(each["low"] < 3 < each["high"] for each in comparisons)
