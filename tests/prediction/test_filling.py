"""Rows with gaps: what they are filled with, and whether their intervals still hold."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
from scipy import special

from regreport import analyze

FILLED = "filled in from the training rows"


def table(n, seed):
    """Given a, b is normal with mean 0.8 a and SD 0.6."""
    random = np.random.default_rng(seed)
    a = random.normal(size=n)
    b, kind = 0.8 * a + 0.6 * random.normal(size=n), random.integers(0, 3, n)
    y = a + 3 * b + kind + 0.5 * random.normal(size=n)
    return pd.DataFrame({"a": a, "b": b, "kind": np.array(list("pqr"))[kind], "y": y})


@cache
def analysis():
    return analyze(table(3000, 0), "y", models="ols", use="ols", plain=True)


def test_a_gap_is_filled_given_the_rows_other_values_and_widens_the_interval():
    found = analysis().predict(pd.DataFrame({"a": [-1.0, 0, 1], "b": np.nan, "kind": "p"}))
    assert found.prediction.tolist() == pytest.approx([-3.4, 0, 3.4], abs=0.15)
    assert (found.upper - found.lower).tolist() == pytest.approx([2 * 1.96 * np.hypot(0.5, 3 * 0.6)] * 3, rel=0.07)


@pytest.mark.parametrize("share", [0.2, 0.6, 1])
def test_rows_with_gaps_are_covered(share):
    new = table(3000, 1)
    gaps = np.random.default_rng(2).random((len(new), 3)) < share
    found = analysis().predict(new.drop(columns="y").mask(gaps))
    assert found.note.str.contains(FILLED).tolist() == gaps.any(1).tolist()
    assert new.y.between(found.lower, found.upper)[gaps.any(1)].mean() == pytest.approx(0.95, abs=0.02)


def test_a_rows_prediction_depends_on_no_other_row():
    new = table(30, 1).mask(np.random.default_rng(2).random((30, 4)) < 0.4)
    together = analysis().predict(new)
    alone = pd.concat([analysis().predict(new[row : row + 1]) for row in range(8)])
    pd.testing.assert_frame_equal(alone, together[:8], rtol=1e-10)


def test_chances_are_averaged_over_what_a_gap_might_hold():
    frame = table(4000, 0)
    frame["y"] = np.random.default_rng(1).random(len(frame)) < special.expit(3 * frame.b)
    fitted = analyze(frame, "y", features="a,b", models="logistic", use="logistic", plain=True)
    expected = special.expit(3 * np.random.default_rng(2).normal(0.8, 0.6, 10**5)).mean()
    assert fitted.predict(pd.DataFrame({"a": [1], "b": np.nan}))["p[True]"][0] == pytest.approx(expected, abs=0.025)


def test_unseen_absorbed_levels_are_covered():
    random = np.random.default_rng(0)
    effects, firm = random.normal(0, 3, 600), np.arange(3600) // 6
    x = effects[firm] / 3 + random.normal(size=3600)
    frame = pd.DataFrame({"firm": firm, "x": x, "y": x + effects[firm] + random.normal(size=3600)})
    fitted = analyze(frame[:1800], "y", absorb="firm", models="ols", use="fixed_effects", plain=True)
    found = fitted.predict(frame[1800:])
    assert found.note.str.startswith("unseen level in firm").all()
    assert found.y.between(found.lower, found.upper).mean() == pytest.approx(0.95, abs=0.025)


def test_a_value_without_a_log_is_a_gap():
    frame = table(200, 0).assign(a=lambda rows: np.exp(rows.a))
    fitted = analyze(frame, formula="y ~ log(a) + b", models="ols", use="ols")
    found = fitted.predict(pd.DataFrame({"a": [0, -1, np.nan], "b": 0.5}))
    assert found.prediction.tolist() == pytest.approx([found.prediction[2]] * 3)
    assert found.note[0].startswith(f"log(a) is undefined; {FILLED}; extrapolation")


def test_a_wide_row_of_gaps_gets_the_mean_and_a_short_note():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(400, 131))).add_prefix("x")
    frame["x0"] += 50 + frame.x1
    found = analyze(frame, "x0", models="ols", use="ols", plain=True).predict(frame[:1] * np.nan)
    assert found.prediction[0] == pytest.approx(frame.x0.mean(), abs=0.1)
    assert found.note[0].endswith(f"missing value in x5; 125 more; {FILLED}")
