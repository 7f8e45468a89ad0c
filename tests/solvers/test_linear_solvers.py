from fractions import Fraction
from unittest.mock import Mock

import numpy as np
import pytest
from scipy import stats
from sklearn import linear_model

from benchmarks.datasets import correlated
from regreport.solvers import double_double as dd
from regreport.solvers import penalized
from regreport.solvers.bayesian import posterior
from regreport.solvers.descriptive import ranks_of, skewness
from regreport.solvers.least_squares import least_squares
from regreport.solvers.penalized import elastic_net_path, ridge_path
from regreport.solvers.quadratic import quadratic_of
from regreport.solvers.summary import Standardised, Summary


def problem_of(X, y):
    return Standardised.of(Summary.of(np.column_stack([np.ones(len(y)), X]), y), intercept=True)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("merge", [Summary.merge, Summary.union])
def test_merged_summaries_give_the_fit_of_all_rows(seed, merge):
    random = np.random.default_rng(seed)
    n, p = random.integers(50, 6000), random.integers(1, 25)
    X, y, weights = (
        correlated(random, n, p, random.choice([0, 0.99999])),
        random.normal(size=n),
        random.uniform(0.1, 3, n),
    )
    parts = np.split(np.arange(n), np.sort(random.choice(np.arange(1, n), 4, replace=False)))
    fit = least_squares(merge([Summary.of(X[rows], y[rows], weights[rows]) for rows in parts]))
    coef, rss, *_ = np.linalg.lstsq(X * np.sqrt(weights)[:, None], y * np.sqrt(weights))
    assert fit.coef() == pytest.approx(coef, rel=1e-8, abs=1e-11)
    assert fit.rss == pytest.approx(rss[0], rel=1e-11)


def test_of_collinear_columns_the_last_is_dropped():
    a, b, c, y = np.random.default_rng(0).normal(size=(4, 30))
    fit = least_squares(Summary.of(np.column_stack([a, 0 * a, b, a - b, c, 2 * c]), y))
    assert list(fit.kept) == [0, 2, 4]
    assert fit.coef()[fit.kept] == pytest.approx(np.linalg.lstsq(np.column_stack([a, b, c]), y)[0])


def designs(random):
    plain = random.normal(size=(50, 10))
    return {
        "correlated": correlated(random, 300, 90, 0.98),
        "wide": random.normal(size=(30, 400)),
        "square": random.normal(size=(40, 45)),
        "powers": np.vander(random.uniform(-1, 1, 40), 11)[:, :-1],
        "duplicates": np.column_stack([plain, plain, plain[:, 0] + plain[:, 1], np.ones(50)]),
        "indicators": np.eye(12)[random.integers(12, size=60)],
        "near duplicates": np.column_stack([plain, plain + 1e-5 * random.normal(size=plain.shape)]),
        "many": correlated(random, 400, 260, 0.9),
        "wide with repeats": np.tile(random.normal(size=(30, 150)), 2),
    }


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("l1_ratio", [1, 0.5])
def test_paths_meet_their_optimality_conditions(seed, l1_ratio):
    random = np.random.default_rng(seed)
    for name, X in designs(random).items():
        y = X[:, :10] @ random.normal(size=10) + random.normal(size=len(X))
        alphas, problem = np.geomspace(5, 1e-4, 60), problem_of(X, y)
        path = elastic_net_path(quadratic_of(problem.X, problem.y), alphas * l1_ratio, alphas * (1 - l1_ratio))
        # The conditions are taken from the rows, not from the summary.
        Z = (X - X.mean(0)) / np.where(X.std(0) > 0, X.std(0), 1)
        pull = Z.T @ ((y - y.mean())[:, None] - Z @ path) / len(y) - alphas * (1 - l1_ratio) * path
        off = np.where(path == 0, np.abs(pull) - alphas * l1_ratio, np.abs(pull - alphas * l1_ratio * np.sign(path)))
        assert off.max() < 1e-10, name


@pytest.mark.parametrize("shape", [(60, 8), (20, 70)])
def test_ridge_equals_scikit_learn(shape):
    random = np.random.default_rng(1)
    X, y = random.normal(size=shape), random.normal(size=shape[0])
    problem = problem_of(X, y)
    expected = linear_model.Ridge(3).fit((X - X.mean(0)) / X.std(0), y).coef_
    assert ridge_path(problem.X, problem.y, np.array([3 / len(y)]))[:, 0] == pytest.approx(expected)


def test_posterior_equals_scikit_learns_evidence_maximum():
    random = np.random.default_rng(2)
    X = correlated(random, 2000, 6, 0.7)
    y = X @ [0.3, 0, -0.1, 0, 0.2, 0] + random.normal(size=2000)
    expected = linear_model.BayesianRidge(tol=1e-10).fit((X - X.mean(0)) / X.std(0), y)
    found = posterior(problem_of(X, y))
    assert found.mean == pytest.approx(expected.coef_, rel=1e-3)
    assert found.scale == pytest.approx(np.sqrt(np.diag(expected.sigma_)), rel=1e-3)


def test_double_double_keeps_thirty_digits():
    a, b = np.random.default_rng(3).normal(size=(2, 101))
    high, low = dd.total(dd.multiply((a, 0 * a), (b, 0 * b)))
    exact = sum(Fraction(x) * Fraction(y) for x, y in zip(a, b, strict=True))
    assert abs(Fraction(high) + Fraction(low) - exact) < 1e-29


@pytest.mark.parametrize("noise", [0, 1e-9, 1e-6, 1e-3])
def test_a_few_nearly_collinear_columns_keep_the_digits_of_householder(noise):
    random = np.random.default_rng(0)
    X = random.normal(size=(3000, 30)) * np.geomspace(1e-3, 1e3, 30)
    X[:, 4] = 0
    X[:, 9] = X[:, 7] - X[:, 8] + noise * X[:, 8].std() * random.normal(size=3000)
    X[:, 20] = X[:, 21] + 1e-4 * random.normal(size=3000)
    y = X[:, :4].sum(1) + 1e-8 * random.normal(size=3000)
    solution = least_squares(Summary.of(X, y))
    kept = [column for column in range(30) if column != 4 and (column != 9 or noise > 1e-7)]
    assert solution.kept.tolist() == kept
    expected = np.abs(np.linalg.qr(np.column_stack([X[:, kept], y]), mode="r").diagonal())
    assert [*np.abs(solution.R.diagonal()), np.sqrt(solution.rss)] == pytest.approx(expected, rel=1e-9, abs=0)


def test_ranks_and_skewness_are_scipys():
    values = np.random.default_rng(0).poisson(3, 200).astype(float)
    assert ranks_of(values).tolist() == stats.rankdata(values).tolist()
    assert skewness(values) == pytest.approx(stats.skew(values))


@pytest.mark.parametrize("shape", [(120, 12), (400, 260), (40, 300)])
@pytest.mark.parametrize("l1_ratio", [1, 0.5])
def test_paths_equal_scikit_learns_without_falling_back_on_single_solves(shape, l1_ratio, monkeypatch):
    random = np.random.default_rng(4)
    X = correlated(random, *shape, 0.5)
    y = X[:, :10] @ random.normal(size=10) + random.normal(size=len(X))
    X, y = (X - X.mean(0)) / X.std(0), y - y.mean()
    alphas, expected, _ = linear_model.enet_path(X, y, l1_ratio=l1_ratio, eps=0.02, tol=1e-13, max_iter=10**5)
    # A broken stretch would be mended by these, and show only as lost speed.
    single_solves = Mock(wraps=penalized.solve_one)
    monkeypatch.setattr(penalized, "solve_one", single_solves)
    problem = problem_of(X, y)
    path = elastic_net_path(quadratic_of(problem.X, problem.y), alphas * l1_ratio, alphas * (1 - l1_ratio))
    assert path == pytest.approx(expected, abs=1e-8)
    assert single_solves.call_count <= 2


def test_a_union_of_many_columns_has_the_cross_products_of_its_rows():
    rows = np.random.default_rng(5).normal(size=(400, 61))
    parts = [Summary.of(part[:, :-1], part[:, -1]) for part in np.split(rows, 4)]
    for count in (3, 4):
        factor, taken = Summary.union(parts[:count]).factor, rows[: 100 * count]
        assert factor.T @ factor == pytest.approx(taken.T @ taken, abs=1e-10)


def test_rows_that_all_weigh_nothing_have_an_empty_summary():
    X = np.random.default_rng(0).normal(size=(1000, 30))
    assert not Summary.of(X, X[:, 0], np.zeros(1000)).factor.any()
