"""Counts whose variance is their mean, with a log link; equal to R's `glm` with an offset."""

import math

import numpy as np
from scipy import special

from regreport.fitting.families.glm import GeneralizedLinear
from regreport.runtime.arrays import Vector
from regreport.solvers.links import LARGEST_LOG, rate_of
from regreport.spec.model import ModelSpec


class Poisson(GeneralizedLinear):
    name = plain_model = "poisson"
    scale = "log_rate"
    bounds = (0.0, math.inf)

    def is_for(self, spec: ModelSpec, n_classes: int) -> bool:
        return spec.family_name == self.name

    def link(self, mean: Vector) -> Vector:
        return np.log(np.maximum(mean, math.exp(-LARGEST_LOG)))

    def mean(self, linear: Vector) -> Vector:
        return rate_of(linear)

    def slope(self, mean: Vector) -> Vector:
        return mean

    def variance(self, mean: Vector, sizes: Vector | float) -> Vector:
        return mean / sizes

    def log_kernel(self, y: Vector, mean: Vector, sizes: Vector | float) -> Vector:
        expected = mean * sizes
        return special.xlogy(y * sizes, expected) - expected

    def log_constant(self, y: Vector, sizes: Vector | float) -> Vector:
        return -special.gammaln(y * sizes + 1)
