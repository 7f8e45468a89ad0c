"""Positive amounts whose SD is in proportion to their mean, with a log link; equal to R's `glm` with `Gamma("log")`."""

import numpy as np
from scipy import special

from regreport.fitting.families.glm import QuasiLikelihood
from regreport.fitting.families.likelihood import Observed
from regreport.runtime.arrays import Vector
from regreport.solvers.links import Log


class Gamma(QuasiLikelihood):
    name = "gamma"
    link = Log()

    def variance(self, mean: Vector, sizes: Vector | float) -> Vector:
        return mean**2 / sizes

    def observed_information(self, y: Vector, mean: Vector, sizes: Vector | float) -> Vector:
        return sizes * y / mean

    def log_kernel(self, y: Vector, mean: Vector, sizes: Vector | float) -> Vector:
        # The constant makes the kernel zero at a perfect fit, so that a close fit keeps its digits.
        return sizes * (np.log(y / mean) - (y / mean - 1))

    def log_likelihood(self, at_unit_dispersion: float, deviance: float, observed: Observed, means: Vector) -> float:
        """Return the log likelihood with the mean deviance as dispersion, as R does, and not Pearson's estimate."""
        weights, relative = observed.cases * observed.sizes, observed.y / means
        shape = weights.sum() / deviance
        densities = shape * (np.log(shape * relative) - relative) - special.gammaln(shape) - np.log(observed.y)
        return float(weights @ densities)
