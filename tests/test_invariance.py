"""Seeded properties: what must not change a report."""

import numpy as np
import pytest
from helpers import assert_same_results
from sklearn.model_selection import train_test_split

from benchmarks import scenarios
from regreport import analyze

KINDS = [
    scenarios.sound,
    scenarios.noise,
    scenarios.collinear,
    *(scenarios.FAULTS[name][0] for name in ("A curve", "Spread that fans out")),
]


def dataset(seed):
    random = np.random.default_rng(seed)
    return random, KINDS[seed % len(KINDS)](random, int(random.integers(60, 300)))


def conclusions(results):
    checks = {check["id"]: (check["status"], check["features"]) for check in results["checks"]}
    return results["recommended"], [claim["feature"] for claim in results["claims"]], checks


@pytest.mark.parametrize("seed", range(10))
def test_units_change_no_conclusion_and_no_r2(seed):
    random, frame = dataset(seed)
    changed = frame.assign(
        **{name: (frame[name] + random.uniform(-1e3, 1e3)) * 10.0 ** random.integers(-6, 7) for name in "abuy"}
    )
    before, after = (
        analyze(each, "y", models="polynomial,ridge,lasso,elastic_net,gd,bayesian,stepwise").results
        for each in (frame, changed)
    )
    assert conclusions(before) == conclusions(after)
    for one, other in zip(before["models"], after["models"], strict=True):
        assert [one[part]["r2"] for part in ("cv", "test")] == pytest.approx(
            [other[part]["r2"] for part in ("cv", "test")], abs=1e-7
        )


@pytest.mark.parametrize("seed", range(5))
def test_row_order_changes_no_inference(seed):
    _, frame = dataset(seed)
    before, after = (
        analyze(each, "y", models="ols").results for each in (frame, frame.sample(frac=1, random_state=seed))
    )
    assert_same_results(before["inference"], after["inference"], 1e-9)
    assert conclusions(before)[1] == conclusions(after)[1]


@pytest.mark.parametrize("seed", range(5))
def test_the_test_rows_change_no_tuning_or_recommendation(seed):
    random, frame = dataset(seed)
    test = train_test_split(frame.index, test_size=0.2, random_state=42)[1]
    changed = frame.assign(y=frame.y.mask(frame.index.isin(test), random.normal(500, 100, len(frame))))
    before, after = (
        analyze(each, "y", models="polynomial,ridge,lasso,elastic_net,tree,stepwise").results
        for each in (frame, changed)
    )
    assert before["recommended"] == after["recommended"]
    for one, other in zip(before["models"], after["models"], strict=True):
        assert [one[key] for key in ("params", "cv", "coefficients")] == [
            other[key] for key in ("params", "cv", "coefficients")
        ]
        assert one["test"] != other["test"]
