"""Counts whose variance is their mean, with a log link; equal to R's `glm` with an offset."""

from scipy import special

from regreport.fitting.families.glm import GeneralizedLinear
from regreport.runtime.arrays import Vector
from regreport.solvers.links import Log


class Poisson(GeneralizedLinear):
    name = "poisson"
    link = Log()
    wider: str | None = "negbin"

    def variance(self, mean: Vector, sizes: Vector | float) -> Vector:
        return mean / sizes

    def log_kernel(self, y: Vector, mean: Vector, sizes: Vector | float) -> Vector:
        expected = mean * sizes
        return special.xlogy(y * sizes, expected) - expected

    def log_constant(self, y: Vector, sizes: Vector | float) -> Vector:
        return -special.gammaln(y * sizes + 1)
