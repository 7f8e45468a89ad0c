"""Firth's penalized likelihood for two classes, which stays finite under separation (Firth, 1993)."""

from functools import partial

import numpy as np

from regreport.runtime.arrays import Indices, Matrix, Vector
from regreport.solvers.logistic import class_chances, likelihood_parts
from regreport.solvers.sweeps import Sweep, summed

_MOST_STEPS = 500
# A longer step can overshoot to where the likelihood is flat.
_LONGEST_STEP = 5.0


def firth(sweep: Sweep, start: Vector) -> tuple[Vector, Matrix]:
    """Maximise log L + ½ log |information| on a full-rank design. Returns the estimate and that information."""

    def evaluate(coef: Vector) -> tuple[float, Matrix]:
        loss, _, information = summed(sweep, partial(likelihood_parts, coef))
        sign, log_size = np.linalg.slogdet(information)
        return (log_size / 2 if sign > 0 else -np.inf) - loss, information

    coef = start
    value, information = evaluate(coef)
    for _ in range(_MOST_STEPS):
        step = np.linalg.solve(*summed(sweep, partial(_penalized_parts, coef, information)))
        if np.abs(step).max() < 1e-10 * max(1, np.abs(coef).max()):
            break
        step *= min(1, _LONGEST_STEP / np.abs(step).max())
        while (trial := evaluate(coef + step))[0] < value - 1e-10 - 1e-14 * abs(value):
            step /= 2
        coef, (value, information) = coef + step, trial
    return coef, information


def _penalized_parts(
    coef: Vector, information: Matrix, Z: Matrix, y: Indices, weights: Vector | None
) -> tuple[Matrix, Vector]:
    """The penalty acts like half a leverage of extra rows in each class; their weight steadies the step."""
    chance = class_chances(coef, Z)[1]
    spread = chance * (1 - chance)
    leverage = np.einsum("ij,ji->i", Z, np.linalg.solve(information, Z.T)) * spread
    weighted = Z if weights is None else Z * weights[:, None]
    return Z.T @ (weighted * (spread * (1 + leverage))[:, None]), (y - chance + leverage * (0.5 - chance)) @ weighted
