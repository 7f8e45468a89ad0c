"""Designs as values: they turn new rows into a matrix, and go to JSON and back."""

import numpy as np
import pandas as pd
import pytest
from formulaic import model_matrix
from helpers import houses

from regreport import analyze
from regreport.data.encoding import Variable
from regreport.prediction.new_rows import NewRows
from regreport.reading.read import read_table


def in_original_units(old, formula, new):
    """The matrix of new rows, by a model that has been through JSON."""
    model = analyze(old, formula=formula, models="ols").fitted_model("ols")
    design = model.predictor.design
    table = read_table(new, model.reading.request(model.encoding))
    values = NewRows.of(table, model.encoding).encode(np.arange(len(new))).values
    return design.matrix(model.encoding.rows(values)) @ np.linalg.inv(design.to_original.toarray())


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
    found = in_original_units(old, f"price ~ {terms}", new)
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


@pytest.mark.parametrize(
    ("ends", "expected"),
    [((0.123456, 9.87654), (0.123, 9.877)), ((-31415.9, 27182.8), (-31420, 27190)), ((1, 7), (1, 7))],
)
def test_a_range_is_widened_to_round_ends(ends, expected):
    variable = Variable(name="x", kind="number").with_range(*ends)
    assert (variable.low, variable.high) == expected
