"""Firth's penalized likelihood for two classes, which stays finite under separation (Firth, 1993)."""

from collections import deque
from collections.abc import Sequence
from functools import partial

import numpy as np

from regreport.runtime.arrays import Indices, Matrix, Vector
from regreport.solvers.logistic import class_chances, likelihood_parts
from regreport.solvers.products import Operand, cross_products, quadratic_forms
from regreport.solvers.sweeps import Sweep, summed

_MOST_STEPS = 500
# In any row's log odds. A longer step can overshoot to where the likelihood is flat.
_LONGEST_STEP = 5.0
# How many of the latest steps correct the curvature.
_REMEMBERED = 8
# Gains in penalized log likelihood: one that moves no estimate by 1e-10 of its standard error,
_NO_GAIN = 1e-20
# and one that the determinant's rounding can hide, where columns are nearly collinear.
_HIDDEN_GAIN = 1e-6
_PATIENCE = 5


def firth(sweep: Sweep, start: Vector) -> tuple[Vector, Matrix]:
    """Maximise log L + ½ log |information| on a full-rank design. Returns the estimate and that information."""

    def evaluate(coef: Vector) -> tuple[float, Matrix]:
        loss, _, information = summed(sweep, partial(likelihood_parts, coef))
        sign, log_size = np.linalg.slogdet(information)
        return (log_size / 2 if sign > 0 else -np.inf) - loss, information

    def slope_at(coef: Vector, information: Matrix) -> tuple[Matrix, Vector]:
        return summed(sweep, partial(_penalized_parts, coef, np.linalg.inv(information)))

    # A start from other rows may lie where these have no information left.
    starts = [start, np.zeros(len(start))] if start.any() else [start]
    (value, information), coef = max(((evaluate(each), each) for each in starts), key=lambda found: found[0][0])
    gains = list[float]()
    curvature, score = slope_at(coef, information)
    secants: deque[tuple[Vector, Vector]] = deque(maxlen=_REMEMBERED)
    for _ in range(_MOST_STEPS):
        step = _quasi_newton_step(curvature, score, secants)
        gains.append(float(step @ score))
        is_at_rounding = min(gains) < _HIDDEN_GAIN**2 and len(gains) - np.argmin(gains) > _PATIENCE
        if gains[-1] < _NO_GAIN or is_at_rounding:
            break
        step *= min(1, _LONGEST_STEP / max(sweep(partial(_largest_move, step))))
        while (trial := evaluate(coef + step))[0] < value - _HIDDEN_GAIN and step @ score > _HIDDEN_GAIN:
            step /= 2
        coef, (value, information), earlier = coef + step, trial, score
        curvature, score = slope_at(coef, information)
        if step @ (earlier - score) > 0:
            secants.append((step, earlier - score))
        else:
            secants.clear()
    return coef, information


def _quasi_newton_step(curvature: Matrix, score: Vector, secants: Sequence[tuple[Vector, Vector]]) -> Vector:
    """L-BFGS from `curvature`, which alone lacks part of the penalty's and converges in hundreds of steps."""
    weights = []
    for step, fall in reversed(secants):
        weights.append(step @ score / (step @ fall))
        score = score - weights[-1] * fall
    direction = np.linalg.solve(curvature, score)
    for (step, fall), weight in zip(secants, reversed(weights), strict=True):
        direction += (weight - fall @ direction / (step @ fall)) * step
    return direction


def _largest_move(step: Vector, Z: Operand, y: Indices, weights: Vector | None) -> float:
    return float(np.abs(Z @ step).max())


def _penalized_parts(
    coef: Vector, covariance: Matrix, Z: Operand, y: Indices, weights: Vector | None
) -> tuple[Matrix, Vector]:
    """The penalty acts like half a leverage of extra rows in each class; their weight steadies the step."""
    chance, cases = class_chances(coef, Z)[1], 1.0 if weights is None else weights
    spread = chance * (1 - chance)
    leverage = np.maximum(quadratic_forms(Z, covariance), 0) * spread
    curvature = cross_products(Z, cases * spread * (1 + leverage))
    return curvature, (cases * (y - chance + leverage * (0.5 - chance))) @ Z
