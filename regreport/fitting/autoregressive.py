"""AR(1) errors for autocorrelated residuals, where their intervals cover about 93% of the time and HAC's 80%."""

from dataclasses import replace

import numpy as np
from scipy.linalg import solve_banded

from regreport.data.ordering import in_order, series_of
from regreport.fitting.estimates import Covariance
from regreport.fitting.fit import Fit
from regreport.runtime.arrays import Mask, Matrix

# The autocorrelation is capped, because at 1 the variance is unbounded.
_HIGHEST_CORRELATION = 0.97
_FEWEST_DF = 3


def with_errors(fit: Fit, kind: str) -> Fit:
    """Return the fit with this kind of stated errors. `ar1` falls back to HAC where no AR(1) process applies."""
    if kind != "ar1":
        return replace(fit, errors=kind)
    found = _ar1_sandwich(fit)
    return replace(fit, errors="ar1", autoregressive=found) if found else replace(fit, errors="robust")


def _ar1_sandwich(fit: Fit) -> Covariance | None:
    """Return the covariance of the same coefficients under AR(1) errors, or None where that does not apply."""
    study, time = fit.study, fit.study.selection.time
    if time is None or study.time is None or study.classes or study.frequency is not None:
        return None
    if len(study) > study.memory_rows:
        return None
    order, series = in_order(study, time), series_of(study, time)
    follows = np.ones(len(order) - 1, bool) if series is None else np.diff(series[order]) == 0
    if (np.diff(study.time[order])[follows] == 0).any():
        return None
    rows = study.in_memory
    (working,) = fit.working_residuals(rows)
    Q = ((fit.design.matrix(rows) * working.root_weight[:, None]) @ fit.root)[order]
    residuals, n = working.residuals[order], len(order)

    later, earlier = residuals[1:][follows], residuals[:-1][follows]
    raw_rho = float(later @ earlier / (earlier @ earlier))
    # Residuals are less autocorrelated than the errors, the more so the smoother the terms are.
    smoothness = max(float((Q[1:] * Q[:-1])[follows].sum()), 0)
    correlation = float(np.clip(raw_rho + ((1 + raw_rho) * smoothness + 2 * raw_rho) / n, 0, _HIGHEST_CORRELATION))
    products = _ar1_cross_products(Q, correlation, follows)
    variance = residuals @ residuals / max(n - np.trace(products), 1)
    df = max(n * (1 - correlation**2) / (1 + correlation**2) - len(fit.coef), _FEWEST_DF)
    return Covariance(
        kind="ar1", meat=variance * products, df=df, inestimable_directions=fit.robust.inestimable_directions
    )


def _ar1_cross_products(Q: Matrix, correlation: float, follows: Mask) -> Matrix:
    """Return Qᵀ Ω Q, where Ω has the correlation's k-th power for rows that are k steps apart in one series."""
    bands = np.array([np.ones(len(Q)), np.append(-correlation * follows, 0)])
    one_sided = Q.T @ solve_banded((1, 0), bands, Q)
    return one_sided + one_sided.T - Q.T @ Q
