"""Designs as values: they turn new rows into a matrix, and go to JSON and back."""

import json

import numpy as np
import pandas as pd
import pytest
from formulaic import model_matrix
from helpers import houses

from regreport import analyze
from regreport.data.encoding import Encoding
from regreport.reading.read import read_table
from regreport.reading.request import Request


def stored_encoding(frame, formula):
    study = analyze(frame, formula=formula, models="ols").workings.study
    return Encoding.from_json(json.loads(json.dumps(Encoding.of(study.features, study.design).to_json())))


def in_original_units(encoding, frame):
    matrix = encoding.matrix(read_table(frame, Request(wanted=("price",))))
    return matrix @ np.linalg.inv(encoding.design.to_original.toarray())


@pytest.mark.parametrize(
    "terms",
    [
        "zone * area",
        "log(area) + I(age ** 2) + age",
        "bs(area)",
        "bs(area, df=6)",
        "bs(area, df=4, degree=2)",
        "0 + cr(area, df=5)",
        "poly(area, degree=4)",
        "center(age) + scale(area)",
    ],
)
def test_a_stored_encoding_gives_formulaics_matrix_for_new_rows(terms):
    frame = houses(120)
    old, new = frame[:90], pd.concat([frame[90:], frame[:2].assign(area=[5.0, 900.0])])
    extended = terms[:-1] + ", extrapolation='extend')" if terms.startswith("bs") else terms
    expected = model_matrix(extended, old).model_spec.get_model_matrix(new).to_numpy()
    found = in_original_units(stored_encoding(old, f"price ~ {terms}"), new)
    assert found.shape == expected.shape
    for column in expected.T:
        assert any(np.allclose(column, own, rtol=1e-8, atol=1e-8) for own in found.T)


def test_knots_that_fall_on_an_end_give_the_fit_of_the_others():
    frame = houses(200).assign(age=lambda rows: rows.age.clip(lower=rows.age.median()))
    Z = model_matrix("bs(age, df=7)", frame).to_numpy()
    expected = Z @ np.linalg.lstsq(Z, frame.price)[0]
    assert analyze(
        frame, formula="price ~ bs(age, df=7)", models="ols"
    ).observations.fitted.to_numpy() == pytest.approx(expected)


def test_a_row_with_a_gap_or_an_unseen_level_has_no_numbers():
    frame = houses(60)
    new = frame[:3].assign(zone=["moon", *frame.zone[1:3]], area=[50, np.nan, 60])
    assert np.isnan(in_original_units(stored_encoding(frame, "price ~ zone + area"), new)).all(1).tolist() == [1, 1, 0]
