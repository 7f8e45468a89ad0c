"""Intervals that fit each row, stay in the target's range, and need no rows."""

import json

import numpy as np
import pandas as pd
import pytest
from helpers import houses

from regreport import analyze
from regreport.prediction.interval_fit import interval_rule
from regreport.prediction.intervals import Conformal, Exact, IntervalRule
from regreport.prediction.saved.codec import from_json, to_json


def table(n, seed, sd):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame({"x": random.uniform(1, 10, n), "z": random.uniform(0, 1, n)})
    frame["kind"] = random.choice(["calm", "wild"], n)
    return frame.assign(y=1000 + 20 * frame.x + sd(frame) * random.normal(size=n))


def rule_and_rows(analysis):
    state = analysis.state
    rows = state.compared.study.subsample
    return interval_rule(state.compared, state.comparison, "ols"), rows, state.comparison.models["ols"].final(rows)


@pytest.mark.parametrize(
    "sd",
    [lambda f: 2 * f.x, lambda f: 2 + 12 * f.z, lambda f: np.where(f.kind == "wild", 12, 3)],
    ids=["prediction", "number", "category"],
)
def test_intervals_cover_the_calmest_and_the_wildest_rows_alike(sd):
    new = table(8000, 1, sd)
    found = analyze(table(3000, 0, sd), "y", models="ols", plain=True).predict(new)
    is_covered, spread = new.y.between(found.lower, found.upper), pd.Series(sd(new))
    assert 0.94 < is_covered.mean() < 0.965
    # One width would cover all of the calmest fifth, and under 90% of the wildest.
    for fifth in (spread <= spread.quantile(0.2), spread >= spread.quantile(0.8)):
        assert 0.925 < is_covered[fifth].mean() < 0.985


def test_many_idle_features_do_not_flatter_the_spread():
    covered = []
    for seed in range(10):
        frame = pd.DataFrame(np.random.default_rng(seed).standard_t(5, size=(1300, 21))).add_prefix("x")
        found = analyze(frame[:300], "x0", models="baseline", plain=True).predict(frame[300:], "baseline")
        covered.append(found.x0.between(found.lower, found.upper).mean())
    # Scored by a spread that had seen them, the residuals would give about 90%.
    assert np.mean(covered) == pytest.approx(0.95, abs=0.02)


def test_a_spread_too_mild_to_fail_its_check_still_ends_exact_intervals():
    analysis = analyze(table(20_000, 0, lambda f: np.where(f.x > 8.2, 11.8, 10)), "y", models="ols", plain=True)
    assert analysis.checks.set_index("id").status["constant_variance"] == "pass"
    assert not analysis.results["comparison"]["exact_intervals"]


def test_a_spread_that_grows_goes_on_growing_beyond_the_data():
    frame = table(1000, 0, lambda f: 4 * f.x).eval("y = y - 1000")
    found = analyze(frame, "y", models="ols", plain=True).predict(frame[:2].assign(x=[10, 40], z=0.5, kind="calm"))
    near, far = found.upper - found.lower
    assert far / near == pytest.approx(4, rel=0.35)


@pytest.mark.parametrize(("name", "top"), [("amount", 5000), ("y", 1), ("y", 100), ("share", 60)])
def test_amounts_and_shares_stay_in_their_range(name, top):
    random = np.random.default_rng(0)
    x = random.uniform(-3, 3, 200)
    frame = pd.DataFrame({"x": x, name: top / (1 + np.exp(-2 * x - random.normal(size=200)))})
    new = pd.DataFrame({"x": np.linspace(-30, 30, 61)})
    found = analyze(frame, name, models="ols", plain=True).predict(new)
    assert (found.lower <= found.prediction).all() and (found.prediction <= found.upper).all()
    assert found.lower.min() == 0
    assert found.upper.max() > top if top > 100 else found.upper.max() == (1 if top == 1 else 100)


def test_a_trend_that_happens_to_lie_under_a_hundred_continues():
    frame = pd.DataFrame({"t": np.arange(60.0), "size": 5 + np.arange(60) + np.sin(np.arange(60) * 2)})
    found = analyze(frame, "size", models="ols", plain=True).predict(pd.DataFrame({"t": [200]}))
    assert found.prediction[0] == pytest.approx(205, rel=0.01)


@pytest.mark.parametrize(("frame", "kind"), [(houses(150), Exact), (table(300, 0, lambda f: 2 * f.x), Conformal)])
def test_a_rule_answers_every_level_after_json_and_widens_by_an_extra_variance(frame, kind):
    rule, rows, modelled = rule_and_rows(analyze(frame, "price" if kind is Exact else "y", models="ols", plain=True))
    stored = from_json(json.loads(json.dumps(to_json(rule, IntervalRule), allow_nan=False)), IntervalRule, "rule")
    assert isinstance(stored.residuals, kind)
    reaches = []
    for level in (0.5, 0.77, 0.95, 0.9999):
        found = stored.apply(rows, modelled, modelled, level)
        assert np.array(found) == pytest.approx(np.array(rule.apply(rows, modelled, modelled, level)), rel=1e-12)
        reaches.append(found[2] - found[0])
    assert (np.diff(reaches, axis=0) > 0).all()
    prediction, _, upper = stored.apply(rows, modelled, modelled, 0.95, extra_variance=np.full(len(rows), 9))
    assert upper - prediction == pytest.approx(np.hypot(reaches[2], 1.959964 * 3))


@pytest.mark.parametrize(
    ("start", "slope", "sd", "expected"), [(30, -2.5, 1, -2.5), (70, 2.5, 1, 102.5), (0.3, 0.06, 0.02, 1.08)]
)
def test_a_target_that_happened_to_stay_within_a_bound_passes_it(start, slope, sd, expected):
    random = np.random.default_rng(3)
    hour = random.uniform(0, 10, 300)
    frame = pd.DataFrame({"hour": hour, "reading": start + slope * hour + random.normal(0, sd, 300)})
    found = analyze(frame, "reading", models="ols", plain=True).predict(pd.DataFrame({"hour": [13.0]})).iloc[0]
    assert [found.lower, found.upper] == pytest.approx([expected - 2 * sd, expected + 2 * sd], abs=sd / 2)


def test_an_interval_at_a_real_floor_keeps_a_width():
    random = np.random.default_rng(0)
    x = random.uniform(0, 10, 300)
    frame = pd.DataFrame({"x": x, "rain": np.maximum(0, 200 - 22 * x + random.normal(0, 20, 300))})
    found = analyze(frame, "rain", models="ols", plain=True).predict(pd.DataFrame({"x": [20.0]})).iloc[0]
    assert found.prediction == found.lower == 0 and 15 < found.upper < 60
    assert "cut at the end" in found.note


def test_shares_beside_failures_get_intervals_that_cover_them():
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"payroll": random.normal(100, 20, 4000)})
    frame = frame.assign(wins=random.poisson(frame.payroll / 5), losses=random.poisson(15, 4000))
    new = frame[1000:]
    found = analyze(frame[:1000], "wins", failures="losses", models="baseline").predict(new[["payroll"]])
    assert (new.wins / (new.wins + new.losses)).between(found.lower, found.upper).mean() == pytest.approx(
        0.95, abs=0.02
    )
    assert (found.upper - found.lower).max() < 0.6
