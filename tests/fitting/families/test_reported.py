"""The reported model is one that its settings spell out, and predictions obey the same decisions."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
from helpers import assert_same_results, houses
from simulated import counts, panel

from regreport import analyze, verify

COUNTS, HOUSES = counts(200), houses()
NOISE = np.random.default_rng(0).normal(size=len(HOUSES))
GRID = pd.MultiIndex.from_product([["a", "b", "c"], ["f", "m"], ["no", "yes"]], names=["deck", "sex", "y"])
# By a decision that each calls for: the table, and the columns that a new row does not need.
CASES = {
    "exposure": (COUNTS[["kind", "x"]].assign(pyears=COUNTS.span, y=COUNTS.events), []),
    "family": (COUNTS[["kind", "x"]].assign(pyears=COUNTS.span, y=COUNTS.bursts), []),
    "trials": (COUNTS[["kind", "x"]].assign(trials=COUNTS.tried, y=COUNTS.passed), []),
    "frequency": (GRID.to_frame(index=False).assign(freq=[9, 60, 40, 22, 15, 41, 52, 11, 38, 30, 90, 0]), ["freq"]),
    "absorb": (
        panel(240, firms=20)
        .assign(year=lambda frame: 2000 + frame.groupby("firm").cumcount())
        .query("year < 2009")[["firm", "year", "x", "z", "y"]],
        ["firm"],
    ),
    "leak": (HOUSES.rename(columns={"price": "y"}).assign(tax=(HOUSES.price * 0.07).round()), ["tax"]),
    "logs": (HOUSES[["zone"]].assign(mass=np.exp(HOUSES.age / 9), y=np.exp(HOUSES.age / 12 + 0.3 * NOISE)), []),
    "outliers": (HOUSES.drop(columns="price").assign(y=HOUSES.price + 9000 * (HOUSES.index % 40 == 7)), []),
    "curve": (HOUSES[["zone", "rate"]].assign(y=(HOUSES.rate - 1) ** 2 + NOISE - 4), []),
}


@cache
def analysed(name):
    return analyze(CASES[name][0], "y", models="ridge")


@pytest.mark.parametrize("name", CASES)
def test_the_reported_settings_fit_the_reported_model(name):
    analysis = analysed(name)
    reported = analysis.to_dict()["reported"]
    assert name in [decision["kind"] for decision in reported["decisions"]]
    again = analyze(CASES[name][0], **reported["settings"])
    assert_same_results(again.results["inference"], reported["inference"], 1e-7)
    assert again.results["family"] == reported["family"] and not again.reported.decisions
    pd.testing.assert_frame_equal(analysis.reported.coefficients, again.coefficients, rtol=1e-7)


@pytest.mark.parametrize("name", CASES)
def test_a_new_row_needs_no_unit_leak_or_frequency(name):
    frame, needless = CASES[name]
    found = analysed(name).predict(frame.drop(columns=["y", *needless]))
    assert found.prediction.notna().all()
    if name != "frequency":
        assert found.prediction.mean() == pytest.approx(frame.y.mean(), abs=0.1 * frame.y.std())
        assert frame.y.between(found.lower, found.upper).mean() > 0.9


@pytest.mark.parametrize("name", CASES)
def test_a_report_with_decisions_verifies_against_the_same_table_in_a_file(name, write, tmp_path):
    analysed(name).save(tmp_path / "r.json")
    found = verify(tmp_path / "r.json", write("Our data\n\n" + CASES[name][0].to_csv(index=False)))
    assert found.reproduces, str(found)
