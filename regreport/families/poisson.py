"""Counts whose variance is their mean, with a log link; equal to R's `glm` with an offset."""

import math

import numpy as np
from scipy import special

from regreport.families.glm import GeneralizedLinear
from regreport.runtime.arrays import Vector
from regreport.spec.model import ModelSpec

# A step that overshoots, or a row far outside the data, stays finite, also when it is squared twice.
_LARGEST_LOG = 150


class Poisson(GeneralizedLinear):
    name = plain_model = "poisson"
    scale = "log_rate"
    bounds = (0.0, math.inf)

    def is_for(self, spec: ModelSpec, n_classes: int) -> bool:
        return spec.family_name == self.name

    def link(self, mean: Vector) -> Vector:
        return np.log(np.maximum(mean, math.exp(-_LARGEST_LOG)))

    def mean(self, linear: Vector) -> Vector:
        return np.exp(np.clip(linear, -_LARGEST_LOG, _LARGEST_LOG))

    def slope(self, mean: Vector) -> Vector:
        return mean

    def variance(self, mean: Vector, sizes: Vector | float) -> Vector:
        return mean / sizes

    def log_kernel(self, y: Vector, mean: Vector, sizes: Vector | float) -> Vector:
        expected = mean * sizes
        return special.xlogy(y * sizes, expected) - expected

    def log_constant(self, y: Vector, sizes: Vector | float) -> Vector:
        return -special.gammaln(y * sizes + 1)
