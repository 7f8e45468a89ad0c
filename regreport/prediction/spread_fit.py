"""Learning the spread from held-out residuals: a penalized gamma regression of their sizes, with a log link."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from scipy import linalg

from regreport.data.rows import Rows
from regreport.data.terms import Feature
from regreport.prediction.spread import FEATURE, PREDICTION, SIZE, Along, Spread, SpreadCurve
from regreport.runtime.arrays import Indices, Matrix, Vector

_FEWEST_ROWS = 30
_FOLDS = 5
_MOST_FEATURES = 12
_MOST_LEVELS = 30
_KNOT_SHARES = (0.01, 0.1, 0.35, 0.65, 0.9, 0.99)
# In rows: how much evidence it takes to move a curve, for the prediction and the size, and for each feature.
_PENALTY = 3.0
_FEATURE_PENALTIES = (np.inf, 100.0, 25.0, 6.0)
# A miss pulls on the fit as if it were at most this many times the expected one.
_LARGEST_PULL = 6.0
_STEPS = 12


@dataclass(frozen=True, eq=False)
class _Basis:
    """One curve's columns. Its heights at the knots are `to_heights` times their coefficients."""

    along: Along
    knots: Vector
    to_heights: Matrix

    def columns(self, rows: Rows, predicted: Vector) -> Matrix:
        values = self.along.values(rows, predicted)
        return np.array([np.interp(values, self.knots, heights) for heights in self.to_heights.T])

    def curve(self, coef: Vector) -> SpreadCurve:
        return SpreadCurve(self.along, tuple(self.knots.tolist()), tuple((self.to_heights @ coef).tolist()))


def fit_spread(
    expected: Spread, features: Mapping[str, Feature], rows: Rows, predicted: Vector
) -> tuple[Spread, Vector]:
    """The spread for new rows, and each given row's own from a fit that never saw its residual."""
    by_family = expected.at(rows, predicted)
    misses = np.abs(rows.y - predicted) / by_family
    folds = _folds(rows)
    if len(rows) < _FEWEST_ROWS or not misses.any() or not folds.any():
        return expected, by_family
    misses /= misses.mean()
    weights = rows.cases / np.mean(rows.cases) * np.ones(len(rows))

    bases = _bases(features, rows, predicted, misses)
    if not bases:
        return expected, by_family
    X = np.vstack([basis.columns(rows, predicted) for basis in bases]).T
    is_feature = np.concatenate([[basis.along.kind == FEATURE] * basis.to_heights.shape[1] for basis in bases])
    candidates = [np.where(is_feature, penalty, _PENALTY) for penalty in _FEATURE_PENALTIES]
    held_out = [_cross_fitted(X, misses, weights, penalties, folds) for penalties in candidates]
    best = int(np.argmin([weights @ (log_spread + misses * np.exp(-log_spread)) for log_spread in held_out]))

    intercept, coef = _gamma_fit(X, misses, weights, candidates[best])
    own = np.split(coef, np.cumsum([basis.to_heights.shape[1] for basis in bases])[:-1])
    curves = tuple(basis.curve(each) for basis, each in zip(bases, own, strict=True) if each.any())
    return replace(expected, curves=curves), by_family * np.exp(held_out[best] - intercept)


def _folds(rows: Rows) -> Indices:
    """Rows of one unit stay together, as they share their misses."""
    units = np.arange(len(rows)) if rows.unit is None else np.unique(rows.unit, return_inverse=True)[1]
    return np.random.default_rng(0).permutation(units.max() + 1)[units] % _FOLDS


def _bases(features: Mapping[str, Feature], rows: Rows, predicted: Vector, misses: Vector) -> list[_Basis]:
    general = [_steps(along, along.values(rows, predicted)) for along in (Along(PREDICTION), Along(SIZE))]
    of_features = [
        _levels(feature) if feature.is_category else _steps(Along(FEATURE, name), rows.column(name))
        for name, feature in features.items()
    ]
    of_features = [basis for basis in of_features if len(basis.knots) > 1][:_MOST_FEATURES]
    return [basis for basis in general if len(basis.knots) > 1] + of_features


def _steps(along: Along, values: Vector) -> _Basis:
    """A coefficient is the rise from one knot to the next, so a penalty flattens the curve."""
    knots = np.unique(np.quantile(values, _KNOT_SHARES))
    return _Basis(along, knots, np.tri(len(knots), len(knots) - 1, -1))


def _levels(feature: Feature) -> _Basis:
    assert feature.codes is not None
    knots = np.sort(feature.codes)
    return _Basis(Along(FEATURE, feature.name), knots, 1.0 * (knots[:, None] == feature.commonest(_MOST_LEVELS)))


def _cross_fitted(X: Matrix, misses: Vector, weights: Vector, penalties: Vector, folds: Indices) -> Vector:
    log_spread = np.empty(len(misses))
    for fold in np.unique(folds):
        held = folds == fold
        intercept, coef = _gamma_fit(X[~held], misses[~held], weights[~held], penalties)
        log_spread[held] = intercept + X[held] @ coef
    return log_spread


def _gamma_fit(X: Matrix, misses: Vector, weights: Vector, penalties: Vector) -> tuple[float, Vector]:
    """Fisher scoring, whose matrix is the same at every step. An infinite penalty leaves a column out."""
    used = np.isfinite(penalties)
    Z, ridge = np.column_stack([np.ones(len(X)), X[:, used]]), np.append(0.0, penalties[used])
    weighted = Z.T * weights
    factor = linalg.cho_factor(weighted @ Z + np.diag(ridge))
    found = np.zeros(len(ridge))
    for _ in range(_STEPS):
        pull = np.minimum(misses * np.exp(-Z @ found), _LARGEST_PULL) - 1
        found += linalg.cho_solve(factor, weighted @ pull - ridge * found)
    coef = np.zeros(len(penalties))
    coef[used] = found[1:]
    return float(found[0]), coef
