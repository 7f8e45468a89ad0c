import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from regreport.solvers.firth import firth
from regreport.solvers.links import softmax
from regreport.solvers.logistic_path import logistic_path
from regreport.solvers.separation import separating_direction
from regreport.solvers.sweeps import sweep_of


def classes(rows, columns, count, seed=0):
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, columns))
    return X, (1.5 * X[:, :count] + random.gumbel(size=(rows, count))).argmax(1)


@pytest.mark.parametrize(("rows", "columns", "count"), [(200, 6, 2), (200, 6, 3), (40, 150, 2), (60, 80, 4)])
@pytest.mark.parametrize("l1_ratio", [0, 0.5, 1])
def test_paths_meet_their_optimality_conditions(rows, columns, count, l1_ratio):
    X, y = classes(rows, columns, count)
    alphas = np.geomspace(0.3, 0.003, 12)
    for alpha, W in zip(alphas, logistic_path(X, y, count, alphas * l1_ratio, alphas * (1 - l1_ratio)), strict=True):
        misses = (np.eye(count)[y].T - softmax(W[:, :1] + W[:, 1:] @ X.T))[-len(W) :]
        pull, slopes = misses @ X / rows - alpha * (1 - l1_ratio) * W[:, 1:], W[:, 1:]
        off = np.where(slopes == 0, np.abs(pull) - alpha * l1_ratio, np.abs(pull - alpha * l1_ratio * np.sign(slopes)))
        assert max(off.max(), np.abs(misses.mean(1)).max()) < 1e-8


@pytest.mark.parametrize("count", [2, 3])
def test_ridge_equals_scikit_learn(count):
    X, y = classes(200, 5, count)
    W = logistic_path(X, y, count, np.zeros(1), np.array([4 / 200]))[0]
    assert W[:, 1:] == pytest.approx(
        LogisticRegression(C=1 / 4, tol=1e-12, solver="newton-cg").fit(X, y).coef_, abs=1e-7
    )


def test_firth_adds_a_half_to_each_cell_of_a_two_by_two_table():
    x, y = np.repeat([0, 0, 1], [7, 3, 8]), np.repeat([0, 1, 1], [7, 3, 8])
    coef, _ = firth(sweep_of(np.column_stack([np.ones(18), x]), y), np.zeros(2))
    assert coef == pytest.approx([np.log(3.5 / 7.5), np.log(8.5 / 0.5) - np.log(3.5 / 7.5)], rel=1e-8)


@pytest.mark.parametrize("seed", range(5))
def test_firth_predicts_the_same_from_nearly_collinear_columns(seed):
    X, y = classes(150, 4, 2, seed)
    Z = np.column_stack([np.ones(150), X, (y == 1) & (X[:, 2] > 0)])
    # An average beside its parts, but for rounding.
    blended = np.column_stack([Z[:, 2:].mean(1) + 1e-4 * Z[:, 1], Z[:, 0], Z[:, 2:]])
    plain, other = (each @ firth(sweep_of(each, y), np.zeros(6))[0] for each in (Z, blended))
    assert other == pytest.approx(plain, abs=1e-5)


@pytest.mark.parametrize("rows", [30, 5000])
def test_one_row_decides_separation(rows):
    X = np.random.default_rng(0).normal(size=(rows, 2))
    Z, y = np.column_stack([np.ones(rows), X]), (X[:, 0] > X[:, 1]).astype(int)
    assert separating_direction(Z, y, 2) is not None
    inner = np.argmin(np.linalg.norm(X - [0.8, -0.8], axis=1))
    Z, y = np.vstack([Z, Z[y == 1].mean(0), Z[inner]]), np.append(y, [0, 0])
    assert separating_direction(Z, y, 2) is None


def test_firth_finds_its_way_from_a_start_without_information():
    x, y = np.repeat([0, 0, 1], [7, 3, 8]), np.repeat([0, 1, 1], [7, 3, 8])
    coef, _ = firth(sweep_of(np.column_stack([np.ones(18), x]), y), np.array([0.0, 60.0]))
    assert coef[0] == pytest.approx(np.log(3.5 / 7.5), rel=1e-8)


@pytest.mark.parametrize("l1_ratio", [0, 0.5, 1])
@pytest.mark.parametrize("guide_scale", [1, -30])
def test_a_guide_changes_no_path_however_wrong(l1_ratio, guide_scale):
    (X, y), alphas = classes(200, 6, 2), np.geomspace(0.3, 0.003, 12)
    penalties = alphas * l1_ratio, alphas * (1 - l1_ratio)
    guided = logistic_path(X[:150], y[:150], 2, *penalties, guide=guide_scale * logistic_path(X, y, 2, *penalties))
    assert guided == pytest.approx(logistic_path(X[:150], y[:150], 2, *penalties), abs=1e-6)
