"""Successes out of trials, with a logit link; equal to R's `glm` on two columns of counts."""

import numpy as np
from scipy import special

from regreport.fitting.families.glm import GeneralizedLinear
from regreport.runtime.arrays import Vector
from regreport.solvers.links import LARGEST_LOG_ODDS, share_of
from regreport.spec.model import ModelSpec


class Trials(GeneralizedLinear):
    name = plain_model = "binomial"
    scale = "log_odds"
    bounds = (0.0, 1.0)

    def is_for(self, spec: ModelSpec, n_classes: int) -> bool:
        return spec.family_name == self.name and spec.size is not None

    def link(self, mean: Vector) -> Vector:
        return np.clip(special.logit(mean), -LARGEST_LOG_ODDS, LARGEST_LOG_ODDS)

    def mean(self, linear: Vector) -> Vector:
        return share_of(linear)

    def slope(self, mean: Vector) -> Vector:
        return mean * (1 - mean)

    def variance(self, mean: Vector, sizes: Vector | float) -> Vector:
        return mean * (1 - mean) / sizes

    def log_kernel(self, y: Vector, mean: Vector, sizes: Vector | float) -> Vector:
        return sizes * (special.xlogy(y, mean) + special.xlog1py(1 - y, -mean))

    def log_constant(self, y: Vector, sizes: Vector | float) -> Vector:
        return -np.log1p(sizes) - special.betaln(y * sizes + 1, (1 - y) * sizes + 1)
