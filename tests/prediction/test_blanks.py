"""Predictions from models that kept their rows with gaps."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from tables import cellars, quick, table_for

from regreport import analyze, load_model
from regreport.cli import main


@cache
def houses():
    return analyze(table_for("gaps_as_level", 300), "y", models="ols", use="ols", folds=2)


def one_row(**values):
    return pd.DataFrame({"a": [0.0], "cellar": "yes", "depth": 3.0, "floor": "stone"} | values)


def filled(frame):
    return frame.assign(depth=frame.depth.fillna(0), gap=1 * frame.depth.isna(), stone=1 * (frame.floor == "stone"))


@pytest.mark.parametrize("columns", [["a", "cellar", "depth", "floor"], ["a", "depth", "floor"]])
def test_new_rows_with_blanks_are_predicted_as_by_a_fit_with_zeros_and_an_indicator(columns):
    frame, new = table_for("gaps_as_level"), cellars(np.random.default_rng(1), 40)
    options = {} if "cellar" in columns else {"gaps_as_level": "depth,floor"}
    found = quick(frame[[*columns, "y"]], "y", **options).predict(new[columns], model="ols")
    expected = smf.ols("y ~ a + depth + gap + stone", filled(frame)).fit().predict(filled(new))
    assert found.prediction.tolist() == pytest.approx(expected.tolist())
    assert not found.note.str.contains("missing").any()


def test_a_saved_model_predicts_blanks_from_a_file(tmp_path):
    model, new, output = (str(tmp_path / name) for name in ("model.json", "new.csv", "out.csv"))
    houses().save_model(model)
    (tmp_path / "new.csv").write_text("a,cellar,depth,floor\n0,no,,\n0,no,NA,(blank)\n0,yes,,stone\n", "utf-8")
    assert main(["predict", model, new, "-o", output]) == 0
    assert pd.read_csv(output).prediction.tolist() == pytest.approx([50, 50, 67], abs=0.8)
    pd.testing.assert_frame_equal(load_model(model).predict(new), houses().predict(new))


@pytest.mark.parametrize(("name", "mean"), [("depth", 67), ("floor", 64.5)])
def test_a_gap_where_the_column_applies_is_filled_in(name, mean):
    found, complete = (houses().predict(rows).iloc[0] for rows in (one_row(**{name: np.nan}), one_row()))
    assert found.prediction == pytest.approx(mean, abs=0.8)
    assert found.note == f"missing value in {name}; filled in from the training rows"
    assert found.upper - found.lower > 2 * (complete.upper - complete.lower)


def test_the_zero_that_stands_for_a_gap_does_not_widen_the_range():
    rows = pd.concat([one_row(depth=0.5), one_row(), one_row(cellar="no", depth=np.nan, floor=None)])
    assert houses().predict(rows).extrapolation.tolist() == [True, False, False]


def test_a_blank_that_no_fitted_row_had_is_filled_in():
    analysis = quick(table_for("gaps_as_level"), formula="y ~ a + depth + floor", gaps_as_level="depth")
    found = analysis.predict(one_row(depth=np.nan), model="ols").iloc[0]
    assert found.prediction == pytest.approx(67, abs=0.8)
    assert "missing value in depth" in found.note


def test_imputed_training_rows_do_not_widen_the_intervals_of_complete_new_rows():
    random = np.random.default_rng(0)
    a, b, noise = random.normal(size=(3, 3000))
    frame = pd.DataFrame({"a": a, "b": b, "y": a + 3 * b + noise})
    gappy = frame.assign(b=frame.b.mask(random.random(3000) < 0.3))
    analysis = quick(gappy[:1000], "y", use="ols")
    complete, with_gaps = analysis.predict(frame[1000:]), analysis.predict(gappy[1000:])
    assert analysis.reported.settings["missing"] == "impute"
    assert (complete.upper - complete.lower).mean() == pytest.approx(2 * 1.96, rel=0.1)
    for found in (complete, with_gaps):
        assert found.y.between(found.lower, found.upper).mean() == pytest.approx(0.95, abs=0.02)
