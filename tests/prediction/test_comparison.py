import sys

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from helpers import EXAMPLES, houses, model, page_one, report_text, summary_of
from sklearn.datasets import make_friedman1
from sklearn.linear_model import ElasticNet, LinearRegression
from sklearn.model_selection import cross_val_predict, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import regreport.prediction.models
from regreport import InputError, analyze

DIABETES = pd.read_csv(EXAMPLES / "diabetes.csv")
TRAIN, TEST = train_test_split(DIABETES, test_size=0.2, random_state=42)


@pytest.mark.parametrize(
    ("name", "alpha", "mse"),
    [
        ("ols", None, 2900.193628),
        ("ridge", 1, 2892.014566),
        ("lasso", 1, 2824.622665),
        ("lasso", 0.1, 2884.685568),
        ("elastic_net", 0.1, 2866.470096),
    ],
)
def test_diabetes_test_errors(name, alpha, mse):
    # The figures for the lasso and the elastic net come from an iterative solver, good to about 1e-8.
    assert model(analyze(DIABETES, "progression", alpha=alpha, models=name), name)["test"]["mse"] == pytest.approx(
        mse, rel=1e-8
    )


def test_folds_and_intervals_equal_a_direct_calculation():
    X, y = TRAIN.drop(columns="progression"), TRAIN.progression
    errors = y - cross_val_predict(make_pipeline(StandardScaler(), LinearRegression()), X, y, cv=5)
    found, mse = model(analyze(DIABETES, "progression", models="ols"), "ols"), np.mean(errors**2)
    assert found["cv"] == pytest.approx(
        {"mse": mse, "rmse": mse**0.5, "mae": errors.abs().mean(), "r2": 1 - mse / y.var(ddof=0)}
    )
    reach = 1.9667 * (errors**2).sem() / mse
    assert found["intervals"]["cv"]["mse"] == pytest.approx(mse * np.exp([-reach, reach]), rel=1e-4)


def test_the_tuned_elastic_net_reports_scikit_learns_equivalent():
    found = model(analyze(DIABETES, "progression", models="elastic_net"), "elastic_net")
    pipeline = make_pipeline(StandardScaler(), ElasticNet(**found["params"], tol=1e-13, max_iter=100_000))
    predicted = pipeline.fit(TRAIN.iloc[:, :-1], TRAIN.progression).predict(TEST.iloc[:, :-1])
    assert found["test"]["mse"] == pytest.approx(np.mean((TEST.progression - predicted) ** 2), rel=1e-8)


def test_polynomial_coefficients_are_in_original_units():
    frame = houses(300)[["area", "age", "price"]].eval("price = price + 0.05 * area * age + age**2")
    found = model(analyze(frame, "price", test_size=0, models="polynomial"), "polynomial")
    expected = smf.ols("price ~ area + age + I(area**2) + I(age**2) + area:age", frame).fit().params
    assert found["params"] == {"degree": 2}
    assert list(found["coefficients"]) == ["Intercept", "area", "age", "area^2", "age^2", "area:age"]
    assert list(found["coefficients"].values()) == pytest.approx(list(expected), rel=1e-6)


def test_the_parabola_shows_under_and_overfitting():
    frame = pd.read_csv(EXAMPLES / "parabola.csv")
    analysis = analyze(frame, "y", models="polynomial")
    polynomial, shuffled = (
        analysis.state.comparison.models["polynomial"],
        frame.iloc[np.random.RandomState(42).permutation(len(frame))],
    )
    for degree in (1, 2, 6):
        predicted = cross_val_predict(
            make_pipeline(PolynomialFeatures(degree), StandardScaler(), LinearRegression()), shuffled[["x"]], shuffled.y
        )
        assert polynomial.curve.held_out[degree - 1] == pytest.approx(np.mean((shuffled.y - predicted) ** 2))
    assert all(tamed.curve.held_out.min() < polynomial.curve.held_out[9] / 2 for tamed in polynomial.details.tamed)
    assert "Degree 10 overfits" in report_text(analysis)


def test_nested_tuning_does_not_flatter_noise():
    scores = []
    for seed in range(6):
        frame = pd.DataFrame(np.random.default_rng(seed).normal(size=(40, 101))).add_prefix("x")
        analysis = analyze(frame, "x0", models="lasso")
        scores.append(model(analysis, "lasso")["cv"]["mse"] / model(analysis, "baseline")["cv"]["mse"])
    # Tuned on its own folds, the lasso could never score above the baseline.
    assert np.mean(scores) > 1


def test_descent_converges_on_unscaled_data_or_says_that_it_diverged():
    solvers = ["gd", "sag", "sgd", "minibatch"]
    analysis = analyze(DIABETES, "progression", models=solvers)
    for name, tolerance in zip(solvers, (1e-6, 1e-4, 0.01, 0.01), strict=True):
        assert model(analysis, name)["train"]["mse"] == pytest.approx(
            model(analysis, "ols")["train"]["mse"], rel=tolerance
        )
    diverging = analyze(DIABETES, "progression", learning_rate=5, models="gd")
    found = model(diverging, "gd")
    assert (found["params"]["converged"], found["train"], found["coefficients"]) == (False, None, None)
    assert "diverged at learning rate 5" in report_text(diverging)


def test_descent_on_many_terms_runs_only_if_asked_for(monkeypatch):
    monkeypatch.setattr("regreport.prediction.models.descent._MOST_UNASKED_TERMS", 5)
    unasked = analyze(DIABETES, "progression")
    assert model(unasked, "gd")["train"] is None
    assert "--models gd asks for it" in report_text(unasked)
    assert model(analyze(DIABETES, "progression", models="gd"), "gd")["params"]["converged"]


def test_flexible_models_on_friedman():
    X, y = make_friedman1(2000, noise=1, random_state=0)
    frame = pd.DataFrame(X * np.logspace(-9, 9, 10)).add_prefix("x").assign(y=y * 1e5)
    analysis = analyze(frame, "y", models="tree,forest,xgboost,mlp", folds=2)
    for name, least in {"tree": 0.70, "forest": 0.82, "xgboost": 0.90, "mlp": 0.90}.items():
        assert model(analysis, name)["test"]["r2"] >= least, name
        assert set(list(model(analysis, name)["importance"])[:5]) == {"x0", "x1", "x2", "x3", "x4"}
    assert "Does a flexible model beat the linear one? Yes" in summary_of(analysis)


def test_stepwise_stops_where_no_move_lowers_bic():
    frame = houses(200).assign(noise=np.random.default_rng(1).choice(list("abcde"), 200))
    selected = set(model(analyze(frame, "price", models="stepwise", test_size=0), "stepwise")["params"]["selected"])

    def bic(names):
        return smf.ols(f"price ~ {' + '.join(names)}", frame).fit().bic

    assert selected == {"area", "age", "zone"}
    assert all(bic(selected ^ {name}) > bic(selected) for name in frame.columns.drop("price"))


def test_all_models_for_classes():
    analysis = analyze(EXAMPLES / "breast_cancer.csv", "diagnosis", models="all", folds=2)
    assert len(analysis.models) == 12 and (analysis.models.test_auc[1:] > 0.9).all()
    assert all(
        words in report_text(analysis) for words in ("Confusion matrix", "Permutation importance", "top of the tree")
    )


def test_without_xgboost_all_says_so_and_naming_it_is_an_error(monkeypatch):
    monkeypatch.setattr(regreport.prediction.models, "find_spec", lambda name: None)
    assert "XGBoost is not installed" in page_one(analyze(houses(30), "price", models="all", folds=2))
    with pytest.raises(InputError, match="pip install xgboost"):
        analyze(houses(), "price", models="xgboost")


@pytest.mark.parametrize("error", ["ValueError", "OSError", "ImportError"])
def test_an_xgboost_that_cannot_load_is_an_error_only_when_named(error, tmp_path, monkeypatch):
    (tmp_path / "xgboost.py").write_text(f"raise {error}('libomp.dylib could not be loaded')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "xgboost", raising=False)
    monkeypatch.setitem(regreport.prediction.models.ALL_MODELS, "regression", ("xgboost",))
    assert "or cannot load" in page_one(analyze(houses(30), "price", models="all", folds=2))
    with pytest.raises(InputError, match=r"installed but cannot load.*brew install libomp.*libomp\.dylib"):
        analyze(houses(30), "price", models="xgboost")
