"""The fit of the spread: a penalized gamma regression of absolute held-out residuals, with a log link."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from scipy import linalg

from regreport.data.rows import Rows
from regreport.data.terms import Feature
from regreport.prediction.spread import FEATURE, PREDICTION, SIZE, Spread, SpreadAxis, SpreadCurve
from regreport.runtime.arrays import Indices, Matrix, Vector

_FEWEST_ROWS = 15
_FOLDS = 5
_MOST_FEATURES = 20
_MOST_LEVELS = 30
_KNOT_QUANTILES = (0.01, 0.1, 0.35, 0.65, 0.9, 0.99)
# A penalty is the evidence, in rows, that it takes to move a curve. They are fixed, so no tuning can flatter the fit.
_PENALTIES = {PREDICTION: 4.0, SIZE: 4.0, FEATURE: 25.0}
# Past its last knot, a spread that grows with the prediction goes on growing for this many doublings.
_DOUBLINGS = 10
# A residual counts as at most this many times its expected size, which bounds its influence.
_MAX_RESIDUAL_RATIO = 6.0
_STEPS = 12


@dataclass(frozen=True, eq=False)
class _Basis:
    """One curve's columns. Its heights at the knots are `to_heights` times their coefficients."""

    along: SpreadAxis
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
    """Return the spread for new rows, and each given row's spread from a fit that never saw its residual."""
    by_family = expected.at(rows, predicted)
    abs_residuals = np.abs(rows.y - predicted) / by_family
    folds = _folds(rows)
    if len(rows) < _FEWEST_ROWS or not abs_residuals.any() or not folds.any():
        return expected, by_family
    abs_residuals /= abs_residuals.mean()
    weights = rows.cases / np.mean(rows.cases) * np.ones(len(rows))

    bases = _bases(features, rows, predicted)
    if not bases:
        return expected, by_family
    blocks = [basis.columns(rows, predicted) for basis in bases]
    widths = [len(block) for block in blocks]
    X, penalties = np.vstack(blocks).T, np.repeat([_PENALTIES[basis.along.kind] for basis in bases], widths)

    intercept, coef = _gamma_fit(X, abs_residuals, weights, penalties)
    curves = [basis.curve(own) for basis, own in zip(bases, np.split(coef, np.cumsum(widths)[:-1]), strict=True)]
    held_out = _cross_fitted(X, abs_residuals, weights, penalties, folds)
    return replace(expected, curves=tuple(map(_extrapolated, curves))), by_family * np.exp(held_out - intercept)


def _folds(rows: Rows) -> Indices:
    """Assign each row to a fold. Rows of one unit stay together, because their residuals are correlated."""
    units = np.arange(len(rows)) if rows.unit is None else np.unique(rows.unit, return_inverse=True)[1]
    return np.random.default_rng(0).permutation(units.max() + 1)[units] % _FOLDS


def _bases(features: Mapping[str, Feature], rows: Rows, predicted: Vector) -> list[_Basis]:
    bases = [_steps(along, along.values(rows, predicted)) for along in (SpreadAxis(PREDICTION), SpreadAxis(SIZE))]
    # The features are chosen without looking at the residuals.
    strongest = sorted(features, key=lambda name: -_association(features[name], rows.column(name), predicted))
    for name in strongest[:_MOST_FEATURES]:
        feature = features[name]
        bases.append(_levels(feature) if feature.is_category else _steps(SpreadAxis(FEATURE, name), rows.column(name)))
    return [basis for basis in bases if len(basis.knots) > 1]


def _association(feature: Feature, values: Vector, predicted: Vector) -> float:
    """Return the part of the predictions' sum of squares that a feature explains."""
    centred = predicted - predicted.mean()
    if feature.is_category:
        levels = np.unique(values, return_inverse=True)[1]
        return float(np.sum(np.bincount(levels, centred) ** 2 / np.bincount(levels)))
    values = values - values.mean()
    return float((values @ centred) ** 2 / (values @ values or 1))


def _steps(along: SpreadAxis, values: Vector) -> _Basis:
    """Build a piecewise-linear basis. A coefficient is the rise between two knots, so a penalty flattens the curve."""
    knots = np.unique(np.quantile(values, _KNOT_QUANTILES))
    return _Basis(along, knots, np.tri(len(knots), len(knots) - 1, -1))


def _levels(feature: Feature) -> _Basis:
    assert feature.codes is not None
    knots = np.sort(feature.codes)
    return _Basis(SpreadAxis(FEATURE, feature.name), knots, 1.0 * (knots[:, None] == feature.commonest(_MOST_LEVELS)))


def _cross_fitted(X: Matrix, abs_residuals: Vector, weights: Vector, penalties: Vector, folds: Indices) -> Vector:
    log_spread = np.empty(len(abs_residuals))
    for fold in np.unique(folds):
        held = folds == fold
        intercept, coef = _gamma_fit(X[~held], abs_residuals[~held], weights[~held], penalties)
        log_spread[held] = intercept + X[held] @ coef
    return log_spread


def _gamma_fit(X: Matrix, abs_residuals: Vector, weights: Vector, penalties: Vector) -> tuple[float, Vector]:
    """Return the intercept and coefficients by Fisher scoring, whose information matrix is the same at every step."""
    Z, ridge = np.column_stack([np.ones(len(X)), X]), np.append(0.0, penalties)
    weighted = Z.T * weights
    factor = linalg.cho_factor(weighted @ Z + np.diag(ridge))
    coef = np.zeros(len(ridge))
    for _ in range(_STEPS):
        score = np.minimum(abs_residuals * np.exp(-(Z @ coef)), _MAX_RESIDUAL_RATIO) - 1
        coef += linalg.cho_solve(factor, weighted @ score - ridge * coef)
    return float(coef[0]), coef[1:]


def _extrapolated(curve: SpreadCurve) -> SpreadCurve:
    """Extend a curve in the prediction by the power law of its upper half, with an exponent of at most 1."""
    middle = (len(curve.knots) - 1) // 2
    if curve.along.kind != PREDICTION or curve.knots[middle] <= 0:
        return curve
    doublings = np.log2(curve.knots[-1] / curve.knots[middle])
    rise = curve.heights[-1] - curve.heights[middle]
    if rise <= 0 or doublings <= 0:
        return curve
    steps = np.arange(1, _DOUBLINGS + 1)
    knots, heights = curve.knots[-1] * 2.0**steps, curve.heights[-1] + steps * min(rise / doublings, np.log(2))
    return replace(curve, knots=(*curve.knots, *knots.tolist()), heights=(*curve.heights, *heights.tolist()))
