"""Residuals on one scale, for the checks of their spread and their shape."""

import numpy as np

from regreport.fitting.fit import Fit
from regreport.fitting.sandwich import FULL_LEVERAGE
from regreport.runtime.arrays import Vector


def standardised_residuals(fit: Fit) -> Vector:
    """Return the standardised residuals of the study's subsample, with zero where the leverage is 1."""
    index = fit.study.subsample.index
    leverage = fit.leverage[index]
    variance = np.where(leverage < FULL_LEVERAGE, 1 - leverage, np.inf)
    return fit.residuals[index] / np.sqrt(variance) / fit.sigma
