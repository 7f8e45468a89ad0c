"""Tables of counts and panels, and the answers for them from statsmodels and explicit matrices."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import optimize, special, stats

from regreport import analyze


def counts(n=160, seed=0):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "kind": random.choice(["a", "b", "c"], n),
            "x": random.normal(5, 1, n).round(2),
            "shop": random.integers(12, size=n),
            "day": random.permutation(n),
            "span": random.uniform(0.5, 20, n).round(1),
            "tried": random.integers(1, 30, n),
            "copies": random.integers(0, 4, n),
            "w": random.uniform(0.5, 3, n),
        }
    )
    linear = 0.4 * (frame.x - 5) + 0.5 * (frame.kind == "b") - 0.3
    passed = random.binomial(frame.tried, special.expit(linear))
    return frame.assign(
        events=random.poisson(frame.span * np.exp(linear)),
        bursts=random.poisson(frame.span * np.exp(linear) * random.gamma(2, 1 / 2, n)),
        passed=passed,
        failed=frame.tried - passed,
        amount=linear + random.normal(0, 0.5, n),
        answer=np.where(linear + random.logistic(size=n) > 0, "yes", "no"),
        grade=np.array(["low", "mid", "top"])[np.digitize(linear + random.logistic(size=n), [-0.6, 0.6])],
    )


def panel(n=200, seed=0, firms=20):
    """Unbalanced. Each firm lies in one sector, and has one `trait`."""
    random = np.random.default_rng(seed)
    firm, year = random.integers(firms, size=n), random.integers(6, size=n)
    own = random.normal(size=(2, firms))[:, firm]
    x, z = own[0] + 0.3 * year + random.normal(size=n), random.uniform(1, 9, n)
    return pd.DataFrame(
        {
            "firm": [f"f{each}" for each in firm],
            "sector": [f"s{each % 5}" for each in firm],
            "year": 2000 + year,
            "site": random.choice(list("pqrstuvw"), n),
            "trait": own[1],
            "x": x,
            "z": z,
            "w": random.uniform(0.5, 3, n),
            "copies": random.integers(1, 4, n),
            "y": 50 + 2 * x - z + 6 * own[0] + year + random.normal(size=n),
        }
    )


def fitted(frame, target=None, **options):
    """The plain model alone, of `kind` and `x` unless a formula or other features are given."""
    terms = {} if "formula" in options else {"features": "kind,x"}
    return analyze(frame, target, **{"plain": True, "models": "baseline", **terms, **options})


def design_of(frame, intercept=True):
    first = np.ones(len(frame)) if intercept else frame.kind == "a"
    return np.column_stack([first, frame.kind == "b", frame.kind == "c", frame.x]).astype(float)


def glm(frame, target, X, family=None, exposure=None, trials=None, failures=None):
    """For the negative binomial, theta maximises the profile of SciPy's likelihood."""
    y = frame[target].to_numpy()
    if trials or failures:
        others = frame[failures] if failures else frame[trials] - y
        return sm.GLM(np.column_stack([y, others]), X, sm.families.Binomial()).fit(tol=1e-13)
    offset = np.log(frame[exposure].to_numpy()) if exposure else np.zeros(len(y))
    if family != "negbin":
        return sm.GLM(y, X, sm.families.Poisson(), offset=offset).fit(tol=1e-13)

    def fit_at(log_theta):
        return sm.GLM(y, X, sm.families.NegativeBinomial(alpha=np.exp(-log_theta)), offset=offset).fit(tol=1e-13)

    def loss(log_theta):
        theta = np.exp(log_theta)
        return -stats.nbinom.logpmf(y, theta, theta / (theta + fit_at(log_theta).mu)).sum()

    return fit_at(optimize.minimize_scalar(loss, (0, 1)).x)


def clustered_errors(scores, bread, groups, n_parameters):
    sums = pd.DataFrame(scores).groupby(np.asarray(groups)).sum().to_numpy()
    n, count = len(scores), len(sums)
    correction = count / (count - 1) * (n - 1) / (n - n_parameters)
    return np.sqrt(correction * (bread @ sums.T @ sums @ bread).diagonal())


def assert_close(found, expected, tolerance=1e-7):
    assert np.asarray(found, float) == pytest.approx(np.asarray(expected, float), rel=tolerance, abs=tolerance / 100)
