"""Firth's penalized likelihood for any number of classes, which stays finite under separation (Firth, 1993)."""

from collections import deque
from collections.abc import Sequence
from functools import partial
from itertools import combinations_with_replacement

import numpy as np

from regreport.runtime.arrays import Indices, Matrix, Vector
from regreport.solvers.logistic import class_probabilities, curvature, likelihood_parts
from regreport.solvers.products import Operand, quadratic_forms
from regreport.solvers.sweeps import Sweep, summed

_MOST_STEPS = 500
# A step changes a row's log odds by at most this, lest it overshoot to where the likelihood is flat. Larger log odds
# may change by their own size, or one extreme value would hold every step to a crawl.
_LONGEST_STEP = 5.0
# This many of the latest steps correct the curvature.
_LBFGS_MEMORY = 8
# This gain in penalized log likelihood moves no estimate by 1e-10 of its standard error.
_NO_GAIN = 1e-20
# Rounding in the determinant can hide this gain when columns are nearly collinear.
_HIDDEN_GAIN = 1e-6
_PATIENCE = 5


def firth(sweep: Sweep, start: Vector) -> tuple[Vector, Matrix]:
    """Maximise log L + ½ log |information| on a full-rank design, and return the estimate and that information.

    The coefficients are those of each class after the first, one class after another.
    """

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
    hessian, score = slope_at(coef, information)
    secants: deque[tuple[Vector, Vector]] = deque(maxlen=_LBFGS_MEMORY)
    for _ in range(_MOST_STEPS):
        step = _quasi_newton_step(hessian, score, secants)
        gains.append(float(step @ score))
        is_at_rounding = min(gains) < _HIDDEN_GAIN**2 and len(gains) - np.argmin(gains) > _PATIENCE
        if gains[-1] < _NO_GAIN or is_at_rounding:
            break
        step /= max(1, *sweep(partial(_largest_move, coef, step)))
        while (trial := evaluate(coef + step))[0] < value - _HIDDEN_GAIN and step @ score > _HIDDEN_GAIN:
            step /= 2
        coef, (value, information), earlier = coef + step, trial, score
        hessian, score = slope_at(coef, information)
        if step @ (earlier - score) > 0:
            secants.append((step, earlier - score))
        else:
            secants.clear()
    return coef, information


def _quasi_newton_step(hessian: Matrix, score: Vector, secants: Sequence[tuple[Vector, Vector]]) -> Vector:
    """Return the L-BFGS step from `hessian`, which lacks part of the penalty's and alone needs hundreds of steps."""
    weights = []
    for step, fall in reversed(secants):
        weights.append(step @ score / (step @ fall))
        score = score - weights[-1] * fall
    direction = np.linalg.solve(hessian, score)
    for (step, fall), weight in zip(secants, reversed(weights), strict=True):
        direction += (weight - fall @ direction / (step @ fall)) * step
    return direction


def _largest_move(coef: Vector, step: Vector, Z: Operand, y: Indices, weights: Vector | None) -> float:
    """Return the largest change in any row's log odds, as a multiple of what that row is allowed."""
    scores, moves = (np.abs(each.reshape(-1, Z.shape[1]) @ Z.T) for each in (coef, step))
    return float((moves / np.maximum(scores, _LONGEST_STEP)).max())


def _penalized_parts(
    coef: Vector, covariance: Matrix, Z: Operand, y: Indices, weights: Vector | None
) -> tuple[Matrix, Vector]:
    """Return the Hessian and penalized score. The penalty adds half a leverage of rows per class, steadying steps."""
    probabilities, cases = class_probabilities(coef, Z)[1:], 1.0 if weights is None else weights
    n_blocks, p = len(probabilities), Z.shape[1]
    # G holds the covariance of each row's log odds.
    blocks, G = covariance.reshape(n_blocks, p, n_blocks, p), np.empty((n_blocks, *probabilities.shape))
    for k, m in combinations_with_replacement(range(n_blocks), 2):
        G[k, m] = G[m, k] = quadratic_forms(Z, (blocks[k, :, m] + blocks[m, :, k]) / 2)
    variances, shared = np.einsum("kki->ki", G), np.einsum("kmi,mi->ki", G, probabilities)
    leverage = np.maximum((probabilities * (variances - shared)).sum(0), 0)
    # The penalty adds half the slope of tr(G · (diag(p) - ppᵀ)) in each log odds: leverage · (½ - p) for two classes.
    slope = probabilities * (variances - 2 * shared)
    resid = (np.arange(1, n_blocks + 1)[:, None] == y) - probabilities + (slope - probabilities * slope.sum(0)) / 2
    return curvature(Z, probabilities, cases * (1 + leverage)), ((cases * resid) @ Z).ravel()
