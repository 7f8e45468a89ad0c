"""Poisson, negative binomial and binomial counts, against statsmodels."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from helpers import check, holes_in, report_of, report_text
from scipy import stats
from simulated import assert_close, clustered_errors, counts, design_of, fitted, glm

from regreport import analyze

FRAME = counts()
MODELS = {
    "poisson": ("events", {"family": "poisson"}),
    "exposure": ("events", {"exposure": "span"}),
    "negbin": ("bursts", {"family": "negbin"}),
    "negbin with exposure": ("bursts", {"family": "negbin", "exposure": "span"}),
    "trials": ("passed", {"trials": "tried"}),
    "failures": ("passed", {"failures": "failed"}),
}


def scores_of(fit):
    return fit.model.score_obs(fit.params)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("name", MODELS)
def test_a_fit_equals_statsmodels(name, intercept):
    target, options = MODELS[name]
    X = design_of(FRAME, intercept)
    expected, analysis = glm(FRAME, target, X, **options), fitted(FRAME, target, intercept=intercept, **options)
    table, found, rows = analysis.coefficients, analysis.results["inference"], analysis.observations
    has_theta = "negbin" in name
    tolerance = 1e-5 if has_theta else 1e-7

    bread, weights = expected.cov_params(), expected.model.weights
    leverage = weights * np.einsum("ij,jk,ik->i", X, bread, X)
    inflated = scores_of(expected) / (1 - leverage)[:, None]
    assert_close(table.estimate, expected.params, tolerance)
    assert_close(table.std_error, expected.bse, tolerance)
    assert_close(table[["ci_low", "ci_high"]], expected.conf_int(), tolerance)
    assert_close(table.robust_std_error, np.sqrt((bread @ inflated.T @ inflated @ bread).diagonal()), tolerance)
    assert_close(
        [found[key] for key in ("log_likelihood", "aic", "deviance", "dispersion")],
        [expected.llf, expected.aic + 2 * has_theta, expected.deviance, expected.pearson_chi2 / expected.df_resid],
        tolerance,
    )
    if intercept:
        assert_close(found["null_deviance"], expected.null_deviance, tolerance)
    if has_theta:
        assert_close(found["theta"], 1 / expected.family.alpha, tolerance)
    assert_close(rows.fitted, expected.mu / (FRAME.span if "exposure" in options else 1), tolerance)
    assert_close(rows.residual, expected.resid_pearson, 100 * tolerance)
    assert_close(rows.leverage, leverage, tolerance)
    cooks = (expected.resid_pearson / (1 - leverage)) ** 2 * leverage / X.shape[1]
    assert_close(rows.cooks_distance, cooks, 100 * tolerance)


@pytest.mark.parametrize("name", ["negbin with exposure", "trials"])
def test_errors_allow_for_groups_and_for_time(name):
    target, options = MODELS[name]
    expected = glm(FRAME, target, design_of(FRAME), **options)
    scores, bread = scores_of(expected), expected.cov_params()
    by_shop = fitted(FRAME, target, group="shop", **options).coefficients
    assert_close(by_shop.robust_std_error, clustered_errors(scores, bread, FRAME.shop, 4), 1e-5)
    meat = sm.stats.sandwich_covariance.S_hac_simple(scores[np.argsort(FRAME.day)], nlags=4)
    by_day = fitted(FRAME, target, time="day", **options).coefficients
    assert_close(by_day.robust_std_error, np.sqrt((bread @ meat @ bread).diagonal()), 1e-5)


def test_a_formula_with_an_aliased_term():
    frame = FRAME.assign(twice=2 * FRAME.x)
    analysis = fitted(frame, formula="events ~ x + twice + I(x^2) + log(span)", exposure="span")
    X = np.column_stack([np.ones(len(frame)), frame.x, frame.x**2, np.log(frame.span)])
    assert_close(analysis.coefficients.estimate, glm(frame, "events", X, exposure="span").params)
    assert analysis.results["inference"]["aliased"] == ["twice"]


def test_counts_without_overdispersion_get_poissons_answers_and_a_large_theta():
    frame = FRAME.assign(events=np.random.default_rng(0).binomial(12, 0.3 + 0.05 * FRAME.x))
    analysis, expected = fitted(frame, "events", family="negbin"), glm(frame, "events", design_of(frame))
    assert_close(analysis.coefficients[["estimate", "std_error"]].T, [expected.params, expected.bse], 1e-4)
    assert analysis.results["inference"]["theta"] > 1000 * frame.events.mean()
    assert check(analysis, "overdispersion")["status"] == "pass"


def test_overdispersion_fails_poisson_and_passes_the_negative_binomial():
    fits = [fitted(FRAME, "bursts", exposure="span", family=family) for family in ("poisson", "negbin")]
    assert [check(each, "overdispersion")["status"] for each in fits] == ["fail", "pass"]


@pytest.mark.parametrize("family", ["poisson", "negbin"])
@pytest.mark.parametrize("unit", [1e-40, 1e40])
def test_the_unit_of_exposure_moves_only_the_intercept(family, unit):
    usual, other = (
        fitted(FRAME.assign(span=FRAME.span * each), "bursts", exposure="span", family=family).coefficients
        for each in (1, unit)
    )
    assert_close(other.estimate, usual.estimate - [np.log(unit), 0, 0, 0], 1e-6)
    assert_close(other.robust_std_error, usual.robust_std_error, 1e-6)


@pytest.mark.parametrize("family", ["poisson", "negbin"])
def test_exposures_over_twelve_orders_of_magnitude(family):
    random = np.random.default_rng(1)
    span = 10 ** random.uniform(-2, 10, len(FRAME))
    spread = random.gamma(3, 1 / 3, len(FRAME)) if family == "negbin" else 1
    frame = FRAME.assign(span=span, events=random.poisson(span * spread * np.exp(FRAME.x - 5)))
    expected = glm(frame, "events", design_of(frame), family, exposure="span")
    table = fitted(frame, "events", exposure="span", family=family).coefficients
    assert np.abs((table.estimate - expected.params) / expected.bse).max() < 1e-3
    assert_close(table.std_error, expected.bse, 1e-3)


def with_level_at_a_bound(name, level):
    target, options = MODELS[name]
    bound = FRAME.tried if name == "trials" else 0
    frame = FRAME.assign(**{target: FRAME[target].mask(FRAME.kind == level, bound)})
    return frame.assign(failed=frame.tried - frame.passed), target, options


@pytest.mark.parametrize("level", ["a", "c"])
@pytest.mark.parametrize("name", ["exposure", "negbin with exposure", "trials", "failures"])
def test_nothing_is_sure_of_a_level_at_a_bound_and_the_rest_is_unharmed(name, level):
    frame, target, options = with_level_at_a_bound(name, level)
    analysis = fitted(frame, target, **options)
    table = analysis.coefficients.set_index("term")
    unbounded = table.loc[["Intercept", "kind[b]", "kind[c]"] if level == "a" else ["kind[c]"]]
    assert (unbounded.p_value > 0.99).all() and unbounded.robust_std_error.isna().all()
    assert analysis.results["inference"]["unbounded"] == unbounded.index.tolist()

    rest = frame[frame.kind != level]
    without = fitted(rest, target, **options).coefficients.set_index("term")
    columns = ["estimate", "std_error", "robust_std_error"]
    assert_close(table.loc["x", columns], without.loc["x", columns], 1e-5)
    changes = [change for claim in analysis.results["claims"] for change in claim["changes"]]
    assert changes and not any(level in (change["start"], change["end"]) for change in changes)
    own = analysis.predict(frame[frame.kind == level], model=analysis.results["family"])
    assert (own.upper - own.lower > 0.01).all()


@pytest.mark.parametrize(("name", "level"), [("exposure", "a"), ("trials", "c")])
def test_the_report_of_a_level_at_a_bound_is_whole(name, level):
    frame, target, options = with_level_at_a_bound(name, level)
    analysis = analyze(frame, target, features="kind,x", **options)
    text = report_text(analysis)
    assert not holes_in(analysis) and "kind[c] no finite estimate" in text and "rests on a single row" not in text
    assert "kind[c]" not in report_of(analysis).figures()["coefficients"][0].y.names


def test_a_number_that_parts_all_successes_from_none_is_not_claimed():
    frame = FRAME.assign(passed=FRAME.tried * (FRAME.x > 5))
    analysis = fitted(frame, "passed", trials="tried")
    assert analysis.coefficients.robust_std_error.isna().all() and not analysis.results["claims"]
    assert not holes_in(analysis)


@pytest.mark.parametrize("family", ["poisson", "negbin"])
def test_a_count_that_a_category_decides_gets_a_report(family):
    lot = np.repeat(np.arange(8), 9)
    frame = pd.DataFrame({"lot": [f"L{each}" for each in lot], "depth": np.arange(72) % 7, "y": 1 + (lot > 3)})
    analysis = analyze(frame, "y", family=family)
    assert analysis.observations.fitted.to_numpy() == pytest.approx(frame.y)
    assert not holes_in(analysis)


@pytest.mark.parametrize("seed", range(6))
def test_nearly_collinear_columns_give_the_means_of_well_parted_ones(seed):
    random = np.random.default_rng(seed)
    parted = pd.DataFrame(random.normal(size=(300, 3)), columns=["a", "b", "c"])
    y = random.poisson(np.exp(2.5 * parted.a + parted.c))
    blended = parted.assign(c=parted.a + parted.b + 2e-7 * parted.c, y=y)
    found = analyze(blended, "y", family="poisson", plain=True, models="baseline").observations.fitted
    expected = sm.GLM(y, sm.add_constant(parted), sm.families.Poisson()).fit().mu
    assert found.to_numpy() == pytest.approx(expected, rel=1e-5)


def test_a_count_that_is_zero_wherever_an_amount_is_not_gets_a_report():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(1100, 6))).add_prefix("x")
    frame["pay"] = random.gamma(1.2, 10, 1100) * (random.random(1100) < 0.8)
    analysis = analyze(frame.assign(y=1 * (frame.pay == 0)), "y", family="poisson", models="baseline")
    assert analysis.observations.fitted.to_numpy() == pytest.approx(1.0 * (frame.pay == 0), abs=1e-5)


def test_counts_that_a_line_fits_perfectly_miss_no_curve():
    frame = pd.DataFrame({"x": np.arange(60) % 6}).eval("y = 2 ** x")
    analysis = analyze(frame, formula="y ~ x", family="poisson", models="polynomial")
    assert not set(analysis.checks.status) & {"caution", "fail"}
    assert "straight line" not in str(analysis) and "could give" not in str(analysis)


@pytest.mark.parametrize("name", ["poisson", "exposure", "trials"])
def test_the_deviance_test_equals_statsmodels(name):
    target, options = MODELS[name]
    frame = FRAME.assign(kind=np.random.default_rng(0).permutation(FRAME.kind))
    full, smaller = (glm(frame, target, design_of(frame)[:, kept], **options) for kept in ([0, 1, 2, 3], [0, 3]))
    statistic = (smaller.deviance - full.deviance) / 2 / max(full.pearson_chi2 / full.df_resid, 1)
    found = fitted(frame, target, **options).state.plain.fit.deviance_p_value("kind")
    assert_close(found, stats.f.sf(statistic, 2, full.df_resid), 1e-6)


@pytest.mark.parametrize(("family", "most"), [("negbin", 8), ("poisson", 13)])
@pytest.mark.slow
def test_skewed_noise_beside_uneven_categories_is_seldom_claimed(family, most):
    claims = 0
    for seed in range(100):
        random = np.random.default_rng(seed)
        frame = pd.DataFrame(random.choice(list("abcdef"), (150, 3), p=[0.4, 0.3, 0.1, 0.1, 0.05, 0.05]))
        frame = frame.add_prefix("c").assign(y=random.negative_binomial(0.5, 0.1, 150))
        claims += bool(fitted(frame, formula="y ~ .", family=family).results["claims"])
    # Wald's tests alone claim about twice as often as these limits.
    assert claims <= most
