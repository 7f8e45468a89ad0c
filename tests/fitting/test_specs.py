"""Several specs on one sample."""

import pickle
from dataclasses import replace

import numpy as np
import pytest
import statsmodels.formula.api as smf
from helpers import houses
from statsmodels.genmod.families import Binomial

from regreport.data.chunks import Threads
from regreport.data.sample import Sample
from regreport.fitting.model import fit_models
from regreport.reading.read import read_table
from regreport.reading.request import Request
from regreport.spec.model import ModelSpec
from regreport.spec.settings import Settings

FRAME = houses(3000).assign(large=lambda rows: (rows.area + 3 * rows.age > 180).astype(int))


class CountedPasses(Threads):
    def __init__(self):
        self.passes = 0

    def run(self, function, chunks):
        self.passes += 1
        return super().run(function, chunks)


def sample_of(frame):
    return Sample(read_table(frame, Request(wanted=("price",))), Settings(), CountedPasses())


def test_specs_of_any_family_and_rows_equal_statsmodels():
    base = ModelSpec(formula="price ~ area + zone")
    specs = [
        base,
        ModelSpec(formula="np.log(area) ~ age * zone"),
        replace(base, drop_rows=("1", "2")),
        replace(base, weights="area"),
        ModelSpec(formula="large ~ price + age"),
    ]
    expected = [
        smf.ols(base.formula, FRAME),
        smf.ols(specs[1].formula, FRAME),
        smf.ols(base.formula, FRAME[2:]),
        smf.wls(base.formula, FRAME, weights=FRAME.area),
        smf.glm(specs[4].formula, FRAME, family=Binomial()),
    ]
    for found, model in zip(fit_models(specs, sample_of(FRAME)), expected, strict=True):
        table, oracle = found.fit.table, model.fit()
        assert np.sort(table.estimate) == pytest.approx(np.sort(oracle.params), rel=1e-7)
        assert np.sort(table.classical.std_error) == pytest.approx(np.sort(oracle.bse), rel=1e-5)


def test_specs_on_the_same_rows_share_their_first_pass():
    sample, sides = sample_of(houses(8000)), ["price ~ area + zone", "log(area) ~ age + zone", "price ~ age * area"]
    assert all(each.fit for each in fit_models([ModelSpec(formula=formula) for formula in sides], sample))
    assert sample.runner.passes == 1 + len(sides)


def test_a_spec_that_the_rows_cannot_bear_has_no_fit_and_stops_no_other():
    specs = [ModelSpec(formula="log(large) ~ age"), ModelSpec(target="price")]
    assert [each is None for each in fit_models(specs, sample_of(FRAME))] == [True, False]


def test_estimates_hold_no_rows():
    (found,) = fit_models([ModelSpec(target="price")], sample_of(FRAME))
    stored = pickle.dumps(found.fit.estimates)
    assert len(stored) < len(FRAME) * 2
    assert pickle.loads(stored).table.robust.std_error == pytest.approx(found.fit.table.robust.std_error)
