"""Amounts that may be zero, whose variance is in proportion to their mean; equal to R's `quasipoisson`."""

from scipy import special

from regreport.fitting.families.glm import QuasiLikelihood
from regreport.runtime.arrays import Vector
from regreport.solvers.links import Log


class QuasiPoisson(QuasiLikelihood):
    name = "quasipoisson"
    link = Log()

    def variance(self, mean: Vector, sizes: Vector | float) -> Vector:
        return mean / sizes

    def log_kernel(self, y: Vector, mean: Vector, sizes: Vector | float) -> Vector:
        return sizes * (special.xlogy(y, mean) - mean)
