"""The model comparison, and predictions for new rows, where a row has a size or a level."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from helpers import model
from simulated import assert_close, counts, design_of, fitted, glm, panel
from sklearn.model_selection import train_test_split

from regreport import InputError, analyze
from regreport.cli import main

FRAME, PANEL = counts(), panel()
NEW = counts(5, seed=1).assign(x=5.0)
# By their names among the models: the target, its options, and its size.
COUNTS = {
    "poisson": ("events", {"exposure": "span"}, "span"),
    "negbin": ("bursts", {"exposure": "span", "family": "negbin"}, "span"),
    "binomial": ("passed", {"trials": "tried"}, "tried"),
}


@pytest.mark.parametrize("name", COUNTS)
def test_scores_are_of_the_rate_weighted_by_size_and_predictions_are_counts(name):
    target, options, size = COUNTS[name]
    analysis = fitted(FRAME, target, **options)
    train, test = train_test_split(FRAME, test_size=0.2, random_state=42)
    rates = {
        name: glm(train, target, design_of(train), **options).predict(design_of(test)),
        "baseline": train[target].sum() / train[size].sum(),
    }
    for each, rate in rates.items():
        misses, scores = test[target] / test[size] - rate, model(analysis, each)["test"]
        expected = [np.average(loss, weights=test[size]) for loss in (misses**2, np.abs(misses))]
        assert_close([scores["mse"], scores["mae"]], expected, 1e-6)

    rate = glm(FRAME, target, design_of(FRAME), **options).predict(design_of(NEW))
    found = analysis.predict(NEW[["kind", "x", size]], model=name)
    assert_close(found[["rate", "prediction"]].T, [rate, rate * NEW[size]], 1e-6)


def test_fixed_effects_score_and_predict_as_dummies_do():
    analysis = fitted(PANEL, "y", features="x,z,trait", absorb="firm,year", weights="w")
    levels = pd.get_dummies(PANEL[["x", "z", "firm", "year"]], columns=["firm", "year"], drop_first=True, dtype=float)
    X = sm.add_constant(levels)
    train, test = train_test_split(PANEL.index, test_size=0.2, random_state=42)
    misses = PANEL.y[test] - sm.WLS(PANEL.y[train], X.loc[train], PANEL.w[train]).fit().predict(X.loc[test])
    assert_close(model(analysis, "fixed_effects")["test"]["mse"], np.average(misses**2, weights=PANEL.w[test]))
    assert_close(analysis.predict(PANEL).prediction, analysis.observations.fitted)


@pytest.mark.parametrize(
    ("options", "bounds"),
    [
        ({"target": "bursts", "exposure": "span", "family": "negbin", "frequency": "w"}, (0, np.inf)),
        ({"target": "passed", "failures": "failed", "group": "shop"}, (0, 1)),
        ({"target": "amount", "absorb": "shop"}, (-np.inf, np.inf)),
    ],
)
@pytest.mark.slow
def test_every_model_runs_and_stays_in_range_far_from_the_data(options, bounds):
    analysis = fitted(FRAME[:70], models="all", folds=2, epochs=20, **options)
    assert set(analysis.models.unavailable.dropna()) <= {"not_installed"}
    for name in analysis.models.name[analysis.models.unavailable.isna()]:
        found = analysis.predict(NEW.assign(x=[-20, 0, 5, 10, 30]), model=name)
        ordered = np.column_stack([np.full(5, bounds[0]), found.lower, found.prediction, found.upper])
        assert (np.diff(ordered) >= 0).all() and (found.upper <= bounds[1]).all(), name


@pytest.mark.parametrize("name", COUNTS)
def test_intervals_cover_small_and_large_rows(name):
    target, options, size = COUNTS[name]
    new = counts(6000, seed=2)
    found = fitted(counts(2000), target, level=0.9, **options).predict(new, model=name)
    is_covered, is_small = new[target].between(found.lower, found.upper), new[size] < new[size].median()
    assert [is_covered[rows].mean() for rows in (is_small, ~is_small)] == pytest.approx([0.9, 0.9], abs=0.04)


def test_intervals_cover_new_rows_of_known_levels():
    frame = panel(6000, firms=200)
    found = fitted(frame[:2000], "y", features="x,z", absorb="firm,year", level=0.9).predict(frame[2000:])
    assert found.y.between(found.lower, found.upper).mean() == pytest.approx(0.9, abs=0.03)


def test_intervals_cover_cases_and_not_rows():
    random = np.random.default_rng(0)
    is_rare = np.arange(1000) % 2 == 0
    frame = counts(1000).assign(copies=np.where(is_rare, 0.01, 1.0), amount=random.normal(0, np.where(is_rare, 5, 1)))
    found = fitted(frame, "amount", frequency="copies", level=0.9).predict(NEW, model="baseline")
    assert (found.upper - found.lower).tolist() == pytest.approx([2 * 1.645] * 5, rel=0.12)


def test_a_new_row_without_a_size_gets_a_note():
    analysis = fitted(FRAME, "events", exposure="span")
    found = analysis.predict(NEW.assign(span=[1, 0, -1, np.nan, 2]))
    assert found.prediction.isna().tolist() == (found.note == "no span above zero").tolist() == [0, 1, 1, 1, 0]
    with pytest.raises(InputError, match='new rows called "span"'):
        analysis.predict(NEW.drop(columns="span"))
    with pytest.raises(InputError, match='"span" does not hold numbers'):
        analysis.predict(NEW.assign(span="long"))


def test_only_the_fixed_effects_need_a_known_level(write):
    dated = PANEL.assign(year="25/03/" + PANEL.year.astype(str))
    analysis = fitted(write(dated.to_csv(index=False)), "y", features="x,z", absorb="firm,year", models="ols")
    new = dated[:4].assign(firm=[dated.firm[0], "new", None, "f1"], year=[dated.year[0]] * 3 + ["25/03/1990"])
    for source in (
        new,
        write(new.to_csv(index=False), "new.csv"),
        new.assign(year=pd.to_datetime(new.year, dayfirst=True)),
    ):
        found = analysis.predict(source, model="fixed_effects")
        gaps = ["unseen level in firm: new", "missing value in firm", "unseen level in year: 1990-03-25"]
        assert found.note[1:].tolist() == [f"{gap}; filled in from the training rows" for gap in gaps]
        assert found.prediction[0] == pytest.approx(analysis.observations.fitted[0])
        assert found.prediction.notna().all()
    assert analysis.predict(new[["x", "z"]], model="ols").note.isna().all()


def test_the_command_predicts_counts_for_an_exposure_that_nobody_named(write, tmp_path):
    frame, new = (each.rename(columns={"span": "pyears"}) for each in (FRAME, NEW))
    data = write(frame[["kind", "x", "pyears", "events"]].to_csv(index=False))
    rows, out = write(new[["kind", "x", "pyears"]].to_csv(index=False), "new.csv"), tmp_path / "out.csv"
    arguments = [data, "-t", "events", "-o", tmp_path / "r.json", "--predict", rows, "--predictions", out]
    assert main(["analyze", *map(str, arguments)]) == 0
    rate = glm(FRAME, "events", design_of(FRAME), exposure="span").predict(design_of(NEW))
    assert_close(pd.read_csv(out).prediction, rate * NEW.span, 1e-6)
    assert analyze(data, "events").results["family"] == "gaussian"
