import numpy as np
import pytest
from sklearn.datasets import make_regression
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import scale

from benchmarks.datasets import correlated
from regreport.solvers.descent import descend

PROMISED = {"gd": 1e-6, "sag": 1e-4, "sgd": 0.01, "minibatch": 0.01}


def excess(X, y, run):
    Z = np.column_stack([np.ones(len(y)), X])
    return np.sum((y - run.intercept - X @ run.coef) ** 2) / np.linalg.lstsq(Z, y)[1][0] - 1


def test_the_textbook_run():
    X, y = make_regression(n_samples=100, n_features=1, noise=50, random_state=2024)
    X_train, X_test, y_train, y_test = train_test_split(scale(X), y, test_size=0.2, random_state=2024)
    run = descend(X_train, y_train, learning_rate=0.01, epochs=1000)
    assert np.mean((y_test - run.intercept - X_test @ run.coef) ** 2) == pytest.approx(3130.971295, abs=1e-6)
    assert run.epochs[-1] == 1000 and (np.diff(run.losses) < 0).all() and len(run.history) == len(run.losses)


@pytest.mark.parametrize("method", PROMISED)
@pytest.mark.parametrize(("rows", "correlation", "noise"), [(300, 0.5, 1), (200, 0.995, 0.05), (40, 0.9, 3)])
def test_defaults_reach_least_squares(method, rows, correlation, noise):
    random = np.random.default_rng(rows)
    X = scale(correlated(random, rows, 8, correlation) ** (3 if noise == 3 else 1))
    assert np.linalg.cond(X.T @ X) < 1e4
    y = 5 * (X[:, 0] - X[:, 1]) + noise * random.normal(size=rows)
    run = descend(X, y, method=method)
    assert run.converged and excess(X, y, run) < PROMISED[method]


@pytest.mark.parametrize("method", PROMISED)
def test_converged_tells_the_truth(method):
    random = np.random.default_rng(0)
    X = scale(correlated(random, 100, 3, 0.9999999))
    y = 1000 * (X[:, 0] - X[:, 1]) + 0.01 * random.normal(size=100)
    run = descend(X, y, method=method, epochs=50)
    assert not run.converged and excess(X, y, run) > PROMISED[method]


@pytest.mark.parametrize("method", PROMISED)
def test_a_diverging_rate_yields_no_numbers(method):
    X = np.random.default_rng(0).normal(size=(50, 3))
    run = descend(X, X.sum(1), method=method, learning_rate=20)
    assert run.diverged and not run.converged and run.coef is None and run.intercept is None


@pytest.mark.parametrize(("method", "size"), [("sgd", 1), ("minibatch", 10), ("minibatch", 75)])
@pytest.mark.parametrize("schedule", ["constant", "invscaling"])
def test_blocked_updates_equal_a_plain_loop(method, size, schedule):
    X, y = np.random.default_rng(1).normal(size=(150, 4)), np.random.default_rng(2).normal(size=150)
    y += X[:, 0]
    w, random = np.zeros(4), np.random.default_rng(9)
    for epoch in (1, 2, 3):
        for rows in random.permutation(150).reshape(-1, size):
            w += 0.02 / epoch ** (0.25 * (schedule == "invscaling")) * (y[rows] - X[rows] @ w) @ X[rows] / size
    options = {"learning_rate": 0.02, "epochs": 3, "batch_size": size, "schedule": schedule}
    assert descend(X, y, method=method, intercept=False, seed=9, **options).coef == pytest.approx(w, rel=1e-10)


@pytest.mark.parametrize("features", [1, 4])
def test_uncorrelated_features_leave_a_path_to_the_exact_solution(features):
    random = np.random.default_rng(0)
    X = scale(np.linalg.qr(scale(random.normal(size=(80, features))))[0])
    y = X.sum(1) + random.normal(size=80)
    run = descend(X, y)
    assert 20 < run.epochs[-1] < 100 and (np.diff(run.losses) < 0).all() and excess(X, y, run) < 1e-9


def test_a_repeated_column_shares_its_exact_coefficient_as_descent_does():
    X = scale(np.random.default_rng(0).normal(size=(60, 2)))
    run = descend(X[:, [0, 0, 1]], X @ [4, 1])
    assert run.exact == pytest.approx([2, 2, 1]) and run.coef == pytest.approx([2, 2, 1])
