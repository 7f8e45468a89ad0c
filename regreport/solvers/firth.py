"""Firth's penalized likelihood for two classes, which stays finite under separation (Firth, 1993)."""

import numpy as np

from regreport.arrays import Indices, Matrix, Vector
from regreport.solvers.logistic import curvature, log_losses, probabilities

_MOST_STEPS = 500
# A longer step can overshoot to where the likelihood is flat.
_LONGEST_STEP = 5.0


def firth(Z: Matrix, y: Indices) -> tuple[Vector, Matrix]:
    """Maximise log L + ½ log |information| on a full-rank design. Returns the estimate and that information."""

    def evaluate(coef: Vector) -> tuple[float, Vector, Matrix]:
        chances = probabilities((Z @ coef)[None])
        information = curvature(Z, chances[1:])
        sign, log_size = np.linalg.slogdet(information)
        return (log_size / 2 if sign > 0 else -np.inf) - log_losses(chances, y).sum(), chances[1], information

    coef = np.zeros(Z.shape[1])
    value, chance, information = evaluate(coef)
    for _ in range(_MOST_STEPS):
        spread = chance * (1 - chance)
        leverage = np.einsum("ij,ji->i", Z, np.linalg.solve(information, Z.T)) * spread
        # The penalty acts like half a leverage of extra rows in each class; their weight steadies the step.
        augmented = Z.T @ (Z * (spread * (1 + leverage))[:, None])
        step = np.linalg.solve(augmented, (y - chance + leverage * (0.5 - chance)) @ Z)
        if np.abs(step).max() < 1e-10 * max(1, np.abs(coef).max()):
            break
        step *= min(1, _LONGEST_STEP / np.abs(step).max())
        while (trial := evaluate(coef + step))[0] < value - 1e-10:
            step /= 2
        coef, (value, chance, information) = coef + step, trial
    return coef, information
