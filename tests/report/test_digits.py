"""The digits of tables, and --digits."""

import re

import numpy as np
import pytest
import statsmodels.formula.api as smf
from helpers import houses
from seen import Seen, assert_rounded

from regreport import analyze
from regreport.cli import main
from regreport.report.text import numbers
from regreport.report.text.table_numbers import TableNumbers

THREE = TableNumbers(3)


def value_of(text):
    return float(text.replace(",", "").replace("−", "-"))


@pytest.mark.parametrize("write", [THREE.together, THREE.ratios, numbers.together, numbers.ratios])
def test_an_intervals_ends_differ_from_its_estimate(write):
    random = np.random.default_rng(0)
    for estimate in [1.0, 1.0002, 0.9997, 2.0, 1987.3, 3.1e6, *10 ** random.uniform(-3, 6, 300)]:
        reach = 10 ** random.uniform(-6, -0.5)
        values = estimate * np.array([1 - reach * random.uniform(0.1, 1), 1, 1 + reach * random.uniform(0.1, 1)])
        low, middle, high = texts = write(*values.tolist())
        assert value_of(low) < value_of(middle) < value_of(high), texts
        assert list(map(value_of, texts)) == pytest.approx(values, rel=0.06)


def test_a_column_has_one_precision():
    assert THREE.column([(1.8012, 1.71, 1.89), (15.126, 13.3, 16.9)]) == [
        ["1.80", "1.71", "1.89"],
        ["15.13", "13.30", "16.90"],
    ]
    assert THREE.together(3084.2, 2391.4, 3777.0) == ["3,084", "2,391", "3,777"]


def test_a_value_far_from_the_rest_sets_no_precision():
    column = THREE.column([[2.147], [12.53], [3.3], [1.2e-15], [4.2e11], [None]])
    assert column == [["2.15"], ["12.53"], ["3.30"], ["1.20e−15"], ["4.20e11"], ["–"]]


def test_a_large_mean_reaches_its_spread():
    assert [THREE.beside(1987.34, 4.6), THREE.beside(1000.0123, 0.004)] == ["1,987.3", "1,000.0123"]


def test_every_table_follows_the_option():
    options = {"effect": "zone", "models": "ols,ridge,bayesian", "folds": 2, "errors": "classical"}
    formulas = ["price ~ zone", "price ~ zone + area + rate"]
    few, many = (Seen(analyze(houses(), formula=formulas, digits=digits, **options)) for digits in (3, 7))
    tables = [re.findall(r"<tbody>.*?</tbody>", seen.page, re.S) for seen in (few, many)]
    with_numbers = [pair for pair in zip(*tables, strict=True) if re.search(r">−?[\d,]+\.\d", pair[1])]
    assert len(with_numbers) >= 12
    for short, long in with_numbers:
        assert len(re.sub("<[^>]*>", "", short)) < len(re.sub("<[^>]*>", "", long)), short

    fit, area = smf.ols(formulas[1], houses()).fit(), many.cells("OLS coefficients for")["area"]
    assert (area["Estimate"], area["Error"]) == (f"{fit.params.area:#.7g}", f"{fit.bse.area:#.7g}")
    assert_rounded(area["95% interval"], *fit.conf_int().loc["area"])


def test_every_format_follows_it_and_verifies(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    houses().to_csv("houses.csv", index=False)
    outputs = "-o r.md -o r.tex -o r.json"
    assert main(f"analyze houses.csv -t price --plain --models ols --digits 6 {outputs}".split()) == 0
    slope = smf.ols("price ~ zone + area + age + rate", houses()).fit().params.area
    assert all(f"{slope:#.6g}" in (tmp_path / name).read_text("utf-8") for name in ("r.md", "r.tex"))
    assert main(["verify", "r.json", "houses.csv"]) == 0


def test_a_ratio_that_overflows_is_given_as_a_bound():
    assert numbers.ratios(*map(numbers.exp, (20, -900, 900))) == ["4.9e8", "<1e−300", ">1e300"]


def test_the_columns_of_a_spline_have_no_ratios():
    frame = houses().assign(sold=np.random.default_rng(0).random(120) < 0.5)
    cells = Seen(analyze(frame, formula="sold ~ ns(age, 2) + rate", models="logistic", folds=2)).cells("Log odds of")
    assert [bool(row["Odds ratio"]) for row in cells.values()] == [False, False, False, True]
