"""`to_statsmodels` and `to_sklearn`."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from helpers import houses
from sklearn import metrics
from sklearn.base import is_classifier, is_regressor
from sklearn.calibration import CalibratedClassifierCV
from sklearn.frozen import FrozenEstimator
from sklearn.inspection import permutation_importance
from sklearn.model_selection import cross_val_score
from sklearn.utils.validation import check_is_fitted
from statsmodels.genmod.families import Poisson

from regreport import InputError, analyze


def visits(n=240):
    random = np.random.default_rng(1)
    frame = pd.DataFrame({"x": random.normal(50, 10, n), "arm": random.choice([*"abc"], n)})
    frame = frame.assign(size=random.integers(1, 9, n), site=np.arange(n) % 20, day=random.permutation(n))
    linear = (frame.x - 50) / 15 + 0.5 * (frame.arm == "b")
    latent, chance = linear + random.logistic(size=n), 1 / (1 + np.exp(-linear))
    return frame.assign(
        amount=np.exp(linear) * random.gamma(4, 1, n),
        count=random.poisson(np.exp(linear) * frame["size"] * random.gamma(2, 1, n)),
        hits=random.binomial(frame["size"], chance),
        percent=100 * random.beta(5 * chance, 5 * (1 - chance)),
        cured=np.where(latent > 0, "yes", "no"),
        grade=pd.cut(latent, [-99, -1, 0, 1, 99], labels=["poor", "fair", "good", "best"]).astype(str),
        week=frame.day // 4,
    )


VISITS = visits()
ORDER = {"grade": ["poor", "fair", "good", "best"]}
MODELS = {
    "ols": ("log(amount)", {}),
    "weights": ("amount", {"weights": "size"}),
    "frequency": ("amount", {"frequency": "size"}),
    "logit": ("cured", {"reference": {"cured": "yes"}}),
    "logit of cases": ("cured", {"frequency": "size"}),
    "multinomial": ("grade", {"reference": {"grade": "poor"}}),
    "ordinal": ("grade", {"family": "ordinal", "order": ORDER}),
    "trials": ("hits", {"trials": "size"}),
    "poisson": ("count", {"exposure": "size"}),
    "negbin": ("count", {"exposure": "size", "family": "negbin"}),
    "quasipoisson": ("amount", {"family": "quasipoisson", "weights": "size"}),
    "gamma": ("amount", {"family": "gamma", "weights": "size"}),
    "fractional": ("percent", {"family": "fractional"}),
}
ERRORS = {
    "classical": {"errors": "classical"},
    "robust": {"errors": "robust"},
    "cluster": {"group": "site"},
    "hac": {"time": "day", "errors": "robust"},
    "hac by period": {"time": "week", "errors": "robust"},
}


def explained(frame, formula, **options):
    return analyze(frame, formula=formula, purpose="explain", folds=2, **options)


@pytest.mark.parametrize("errors", ERRORS)
@pytest.mark.parametrize("name", MODELS)
@pytest.mark.slow
def test_statsmodels_gives_the_reported_table(name, errors):
    target, options = MODELS[name]
    analysis = explained(VISITS, f"{target} ~ x * arm", **options, **ERRORS[errors])
    results, table = analysis.to_statsmodels(), analysis.reported.coefficients
    keys = {"params": "estimate", "bse": "stated_std_error"}
    keys |= {} if results.cov_type == "hac-groupsum" else {"pvalues": "stated_p_value"}
    assert np.isfinite(np.ravel(results.pvalues)).all()
    for own, key in keys.items():
        found = np.ravel(getattr(results, own), order="F")[: len(table)]
        assert found == pytest.approx(table[key].to_numpy(), rel=2e-3 if name == "ordinal" else 1e-5, abs=1e-9), own
    assert table.term[1] in str(results.summary())


def test_a_robust_poisson_fit_has_the_hc3_errors_of_the_textbook():
    results = explained(VISITS, "count ~ x", exposure="size", errors="robust").to_statsmodels()
    plain = smf.poisson("count ~ x", VISITS, exposure=VISITS["size"]).fit(disp=False)
    X, mean, bread = plain.model.exog, plain.predict(), plain.cov_params().to_numpy()
    scores = X * ((plain.model.endog - mean) / (1 - mean * np.einsum("ij,jk,ik->i", X, bread, X)))[:, None]
    assert results.cov_params().to_numpy() == pytest.approx(bread @ scores.T @ scores @ bread, rel=1e-5)
    assert results.llf == pytest.approx(plain.llf)


def test_a_small_table_of_counts_keeps_its_quasi_likelihood_errors():
    analysis = explained(VISITS[:14], "count ~ x + arm", family="poisson")
    expected = smf.glm("count ~ x + arm", VISITS[:14], family=Poisson()).fit(scale="X2", use_t=True)
    assert analysis.results["reported"]["inference"]["errors"] == "quasi"
    assert analysis.to_statsmodels().pvalues["x"] == pytest.approx(expected.pvalues["x"], rel=1e-5)


def test_errors_that_linger_come_with_a_warning():
    frame = VISITS.assign(y=VISITS.x + 20 * np.sin(VISITS.day / 9))
    with pytest.warns(UserWarning, match="HAC"):
        assert explained(frame, "y ~ x", time="day").to_statsmodels().cov_type == "HAC"


def test_statsmodels_gets_the_rows_and_terms_that_the_search_settled_on():
    frame = houses().assign(twice=lambda rows: 2 * rows.age)
    frame.loc[3, "area"], frame.loc[7, "price"] = np.nan, 1e7
    results = analyze(frame, "price", purpose="explain", errors="robust", exclude="twice").to_statsmodels()
    expected = smf.ols("price ~ zone + area + age + rate", frame.drop([3, 7])).fit(cov_type="HC3")
    assert results.cov_type == "HC3" and results.resid.index.tolist() == (expected.resid.index + 1).tolist()
    assert results.bse.to_numpy() == pytest.approx(expected.bse.to_numpy())
    assert results.params["zone[north]"] == pytest.approx(expected.params["zone[T.north]"])
    assert len(explained(frame, "price ~ age + twice + ns(rate, 3)").to_statsmodels().params) == 5


@pytest.mark.parametrize(
    ("formula", "options", "said"),
    [
        ("amount ~ x | site", {}, "cannot absorb"),
        ("amount ~ x + gappy", {"missing": "impute"}, '`missing="complete"`'),
        ("high ~ x", {}, "separate the target"),
        ("amount ~ x", {"frequency": "percent"}, "not whole numbers"),
    ],
)
def test_a_model_that_statsmodels_lacks_is_refused(formula, options, said):
    analysis = explained(VISITS.assign(gappy=VISITS.day.mask(VISITS.site < 4), high=VISITS.x > 50), formula, **options)
    with pytest.raises(InputError, match=said):
        analysis.to_statsmodels()


@pytest.mark.parametrize("name", ["ols", "additive", "tree"])
def test_a_regressor_predicts_as_the_analysis_does_also_after_pickling(name):
    frame = houses().set_axis(np.arange(120) // 2)
    analysis = analyze(frame, "price", models=name, folds=2)
    estimator = pickle.loads(pickle.dumps(analysis.to_sklearn(name)))
    check_is_fitted(estimator)
    new = frame.drop(columns="price").assign(age=frame.age.mask(frame.index < 3), prediction="mine")
    expected = analysis.predict(new, name).prediction.to_numpy()
    assert is_regressor(estimator) and np.array_equal(estimator.predict(new), expected)
    assert np.array_equal(estimator.predict(new[estimator.feature_names_in_].to_numpy()), expected)
    assert estimator.score(new, frame.price) == metrics.r2_score(frame.price, expected)


@pytest.mark.parametrize("labels", [("no", "yes"), (False, True), (2, 10)])
def test_a_classifier_has_the_datas_classes_in_sorted_order(labels):
    X, y = VISITS[["x", "arm"]], VISITS.cured.map(dict(zip(("no", "yes"), labels, strict=True)))
    analysis = analyze(X.assign(y=y), "y", reference={"y": str(labels[1])}, threshold=0.3, models="logistic")
    estimator = pickle.loads(pickle.dumps(analysis.to_sklearn("logistic")))
    expected = smf.logit("y ~ x + arm", X.assign(y=1 * (y == labels[0]))).fit(disp=False).predict(X)
    assert is_classifier(estimator) and estimator.classes_.tolist() == [*labels]
    assert estimator.predict_proba(X)[:, 0] == pytest.approx(expected.to_numpy())
    assert estimator.predict(X).tolist() == np.where(expected >= 0.3, *labels).tolist()
    assert estimator.score(X, y) == ((expected >= 0.3) == (y == labels[0])).mean()
    assert metrics.get_scorer("roc_auc")(estimator, X, y) == metrics.roc_auc_score(y, -expected)


def test_the_estimator_serves_scikit_learns_tools_but_is_never_scored_as_if_refitted():
    X, y = VISITS[["x", "arm"]], VISITS.cured
    estimator = analyze(X.assign(y=y), "y", use="logistic", models="logistic").to_sklearn()
    assert permutation_importance(estimator, X, y, n_repeats=1, random_state=0).importances_mean[0] > 0
    assert CalibratedClassifierCV(FrozenEstimator(estimator)).fit(X, y).predict_proba(X).shape == (240, 2)
    with pytest.raises(InputError, match="already fitted"):
        cross_val_score(estimator, X, y, error_score="raise")


def test_neither_library_is_loaded_before_it_is_asked_for():
    program = "import sys, regreport.analysis; print({'sklearn', 'statsmodels.api', 'xlsxwriter'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"
