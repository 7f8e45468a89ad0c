import numpy as np
import pytest
from sklearn.linear_model import BayesianRidge, Ridge

from regreport.solvers.additive.basis import Input
from regreport.solvers.additive.evidence import gram_of, ridge, updated_variances
from regreport.solvers.additive.fitting import fit_additive
from regreport.solvers.additive.responses import Response

SCALES = ("own", "root", "log")


def fitted(X, y, scales=("own",), categories=(), weights=None, tuned=4000):
    inputs = [Input(row=row, is_category=row in categories) for row in range(len(X))]
    responses = [Response(scale, y, np.ones(len(y)) if weights is None else weights, False) for scale in scales]
    return fit_additive(X, inputs, responses, np.arange(min(tuned, len(y))), None)


def distance(one, other):
    return np.sqrt(np.mean((one - other) ** 2))


def problem():
    random = np.random.default_rng(0)
    X = random.normal(size=(40, 6))
    return X, X @ random.normal(size=6) + random.normal(size=40), random.uniform(0.5, 2, 40)


def test_ridge_and_its_leverage_equal_refits_without_each_row():
    X, y, weights = problem()
    columns = np.vstack([np.ones(40), X.T])
    fit = ridge(gram_of(columns, weights), columns @ (weights * y), np.array([0, *[3.0] * 6]))
    left_out = y - (y - fit.coef @ columns) / (1 - fit.leverage(columns, weights))
    for row in range(5):
        others = np.arange(40) != row
        assert left_out[row] == pytest.approx(Ridge(3).fit(X[others], y[others], weights[others]).predict(X[[row]])[0])


def test_the_updates_stand_still_where_the_evidence_is_highest():
    X, y, _ = problem()
    peer = BayesianRidge(tol=1e-12, alpha_1=0, alpha_2=0, lambda_1=0, lambda_2=0).fit(X, y)
    columns = np.vstack([np.ones(40), X.T])
    fit = ridge(columns @ columns.T, columns @ y, np.array([0, *[peer.lambda_ / peer.alpha_] * 6]))
    assert updated_variances(fit, np.zeros(6, int), np.zeros(1, int)) == pytest.approx(1 / peer.lambda_)


@pytest.mark.parametrize("tuned", [500, 2000])
def test_curves_and_a_curved_product_are_recovered(tuned):
    random = np.random.default_rng(1)
    X, new = random.uniform(-2, 2, (2, 5, 2000))

    def truth(X):
        return np.sin(4 * X[0]) + np.abs(X[1]) + X[2] * X[3] ** 2

    model = fitted(X, truth(X) + random.normal(0, 0.5, 2000), tuned=tuned)
    assert distance(model(new), truth(new)) < 0.2


@pytest.mark.parametrize("scale, back", [("own", np.asarray), ("root", np.square), ("log", np.exp)])
def test_the_scale_is_found_and_the_mean_is_unbiased(scale, back):
    random = np.random.default_rng(2)
    X = random.uniform(0, 1, (5, 3000))
    y = back(1.5 + X.sum(0) + random.normal(0, 0.4, 3000))
    model = fitted(X, y, SCALES)
    # Without smearing, the logarithm's is 8% too low, and the root's 1%.
    assert model.scale == scale and model(X).mean() == pytest.approx(y.mean(), rel=0.02 if scale == "log" else 0.003)


@pytest.mark.parametrize("tuned", [1000, 4000])
def test_rates_and_shares_are_recovered(tuned):
    random = np.random.default_rng(3)
    X, sizes = random.uniform(-2, 2, (2, 4000)), random.integers(1, 30, 4000).astype(float)
    linear = np.sin(3 * X[0]) - X[1] / 2 - 1
    for scale, mean, counts in (
        ("log_mean", np.exp(linear), random.poisson(sizes * np.exp(linear))),
        ("log_odds", 1 / (1 + np.exp(-linear)), random.binomial(sizes.astype(int), 1 / (1 + np.exp(-linear)))),
    ):
        assert distance(fitted(X, counts / sizes, [scale], weights=sizes, tuned=tuned)(X) / mean, 1) < 0.06


def test_wild_values_neither_spoil_the_fit_nor_explode_it():
    random = np.random.default_rng(4)
    X = random.uniform(-2, 2, (2, 500))
    y, clean = np.exp(np.sin(2 * X[0]) + X[1] + random.normal(0, 0.1, 500)), X.copy()
    X[0, :2] = -1e9, 1e12
    model = fitted(X, y, SCALES)
    assert distance(np.log(model(clean)), np.sin(2 * clean[0]) + clean[1]) < 0.1
    far = model(np.array([[1e300, -1e300, 0], [1e300, 0, -1e300]]) / 1e10)
    assert (far > 0).all() and (far < 3 * y.max()).all()


def test_every_one_of_many_levels_has_an_effect_and_an_unseen_one_is_average():
    random = np.random.default_rng(5)
    codes, effects = random.integers(400, size=8000), random.normal(size=400)
    model = fitted(codes[None].astype(float), effects[codes] + random.normal(0, 0.5, 8000), categories=[0])
    assert distance(model([np.arange(400.0)]), effects) < 0.2
    assert model([np.array([400.0, 9999, -1])]) == pytest.approx(effects.mean(), abs=0.1)


def test_units_change_no_prediction():
    random = np.random.default_rng(6)
    X = random.lognormal(size=(3, 300))
    y = np.log(X[0]) * X[1] ** 0.3 + random.normal(size=300)
    moved = X * np.array([[1e-8], [1], [1e9]]) + np.array([[0], [1e4], [-1e9]])
    assert fitted(moved, 1e6 * y)(moved) / 1e6 == pytest.approx(fitted(X, y)(X), abs=1e-6)


@pytest.mark.parametrize("rows", [1, 2, 3, 8])
@pytest.mark.parametrize("scales", [SCALES, ["log_mean"], ["class_odds"]])
def test_constant_targets_and_features_and_few_rows_are_fitted(rows, scales):
    X = np.array([np.ones(rows), np.arange(rows), np.arange(rows) % 2])
    for features in (X, X[:1]):
        assert fitted(features, np.ones(rows), scales, categories=[2])(features) == pytest.approx(1, abs=0.01)
