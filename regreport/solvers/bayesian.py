"""Bayesian linear regression with one normal prior for all standardised coefficients."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize_scalar

from regreport.runtime.arrays import Vector
from regreport.solvers.summary import Standardised


@dataclass(frozen=True, kw_only=True, eq=False)
class Posterior:
    """The posterior, in which each coefficient is Student's t with this location, scale and degrees of freedom."""

    mean: Vector
    scale: Vector
    df: int
    prior_sd: float


def posterior(problem: Standardised) -> Posterior:
    """Return the posterior for w ~ N(0, σ²/λ), a flat intercept and p(σ²) ∝ 1/σ². λ maximises the evidence."""
    n = problem.n_rows
    left, singular, right = np.linalg.svd(problem.X, full_matrices=False)
    curvatures, projected = n * singular**2, np.sqrt(n) * (problem.y @ left)
    outside = max(n * float(problem.y @ problem.y) - projected @ projected, 0.0)
    df = max(1, n - problem.intercept)

    def penalized_rss(precision: float) -> float:
        return float(outside + (projected**2 * precision / (curvatures + precision)).sum() + 1e-300)

    def marginal_deviance(log_precision: float) -> float:
        precision = np.exp(log_precision)
        return float(np.log1p(curvatures / precision).sum() + df * np.log(penalized_rss(precision)))

    # The marginal likelihood can have two peaks, so a coarse search comes first.
    grid = np.log(n) + np.arange(-25.0, 11.0)
    rough = grid[np.argmin([marginal_deviance(value) for value in grid])]
    found = minimize_scalar(marginal_deviance, bounds=(rough - 1, rough + 1), method="bounded", options={"xatol": 1e-8})
    precision = float(np.exp(found.x))
    variance = penalized_rss(precision) / df
    inverse = (right.T**2) @ (1 / (curvatures + precision)) + np.maximum(1 - (right**2).sum(0), 0) / precision
    return Posterior(
        mean=right.T @ (np.sqrt(curvatures) * projected / (curvatures + precision)),
        scale=np.sqrt(variance * inverse),
        df=df,
        prior_sd=float(np.sqrt(variance / precision)),
    )
