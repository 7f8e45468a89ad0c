import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from helpers import assert_same_results, column_of

from regreport import analyze
from regreport.data import design
from regreport.solvers.coded import Coded
from regreport.solvers.least_squares import least_squares
from regreport.solvers.summary import Summary

N = 400


def coded_and_array(seed):
    """Three numbers and up to three categories, in shuffled columns."""
    random = np.random.default_rng(seed)
    sizes = random.integers(1, 9, size=1 + seed % 3)
    width = 3 + sizes.sum()
    places, *owns = np.split(random.permutation(width), np.cumsum([3, *sizes[:-1]]))
    codes = np.array([random.choice([*own, width], N) for own in owns])
    array, factors, by_row = np.zeros((N, width)), random.uniform(0.5, 2, width), random.normal(size=N)
    array[:, places] = random.normal(size=(N, 3))
    coded = Coded(dense=array[:, places].T, places=places, codes=codes, column_factors=factors)
    array += (codes[..., None] == np.arange(width)).sum(0) * factors
    return (coded.with_rows_times(by_row), array * by_row[:, None]) if seed % 2 else (coded, array)


@pytest.mark.parametrize("seed", range(12))
def test_coded_rows_multiply_as_their_array_does(seed):
    (Z, array), random = coded_and_array(seed), np.random.default_rng(seed)
    coef, values, labels = random.normal(size=(array.shape[1], 4)), random.normal(size=(2, N)), np.arange(N) % 7
    kept = np.flatnonzero(random.random(array.shape[1]) < 0.7)
    pairs = [
        (Z.toarray(), array),
        (Z @ coef, array @ coef),
        (Z @ coef[:, 0], array @ coef[:, 0]),
        (values @ Z, values @ array),
        (values[0] @ Z, values[0] @ array),
        (Z.cross_products(), array.T @ array),
        (Z.quadratic_forms(coef @ coef.T), ((array @ coef) ** 2).sum(1)),
        (Z.sums_by(labels, 7), (labels == np.arange(7)[:, None]) @ array),
        (Z.select(kept).toarray(), array[:, kept]),
        (Z.with_columns(values[:1], values).toarray(), np.hstack([values[:1].T, array, values.T])),
        (Coded.stacked([Z[:50], Z[50:]]).toarray(), array),
        (least_squares(Summary.of(Z, values[0])).coef(), np.linalg.lstsq(array, values[0])[0]),
    ]
    for found, expected in pairs:
        np.testing.assert_allclose(found, expected, atol=1e-10)


def towns(n=2400):
    """With a town of one row, and regions that the towns determine."""
    random = np.random.default_rng(0)
    town, trade = np.append(random.integers(30, size=n - 1), 30), random.integers(12, size=n)
    x = random.normal(size=n)
    linear = 0.4 * x + random.normal(0, 0.4, 31)[town] + trade / 20
    return pd.DataFrame(
        {
            "x": x,
            "town": [f"t{each:02}" for each in town],
            "trade": [f"k{each:02}" for each in trade],
            "region": np.where(town < 10, "east", "west"),
            "street": random.integers(90, size=n),
            "w": random.uniform(0.5, 2, n),
            "y": linear + random.normal(size=n) * np.exp(x / 3),
            "visits": 1 + random.poisson(np.exp(linear)),
            "sold": (linear + random.logistic(size=n) > 0).astype(int),
        }
    )


@pytest.mark.parametrize(
    ("options", "fitted"),
    [
        ({}, lambda formula, rows: smf.ols(formula, rows).fit(cov_type="HC3")),
        ({"weights": "w"}, lambda formula, rows: smf.wls(formula, rows, weights=rows.w).fit()),
        (
            {"group": "street"},
            lambda formula, rows: smf.ols(formula, rows).fit(cov_type="cluster", cov_kwds={"groups": rows.street}),
        ),
        ({"family": "poisson"}, lambda formula, rows: smf.glm(formula, rows, family=sm.families.Poisson()).fit()),
    ],
)
def test_many_levels_give_the_coefficients_and_errors_of_statsmodels(options, fitted):
    rows, formula = towns()[:-1], f"{'visits' if 'family' in options else 'y'} ~ town + trade + x"
    analysis, expected = analyze(rows, formula=formula, plain=True, models="baseline", **options), fitted(formula, rows)
    errors = "std_error" if expected.cov_type == "nonrobust" else "robust_std_error"
    assert analysis.state.plain.study.design._coding
    assert list(column_of(analysis, "estimate")) == pytest.approx(list(expected.params), rel=1e-7)
    assert list(column_of(analysis, errors)) == pytest.approx(list(expected.bse), rel=1e-6)


@pytest.mark.parametrize(("target", "intercept"), [("y", True), ("y", False), ("sold", True)])
def test_codes_change_no_result(target, intercept, monkeypatch):
    def results():
        formula = f"{target} ~ x + town + trade + region{'' if intercept else ' - 1'}"
        return analyze(towns(), formula=formula, models="lasso", alpha=0.003).results

    with_codes = results()
    monkeypatch.setattr(design, "_FEWEST_CODED", 1000)
    assert_same_results(with_codes, results(), 1e-5)
