"""Shares or percentages, with a logit link (Papke and Wooldridge, 1996); equal to R's `quasibinomial`."""

from dataclasses import dataclass, field, replace
from typing import Self

from scipy import special

from regreport.data.study import Study
from regreport.fitting.families.glm import QuasiLikelihood
from regreport.runtime.arrays import Vector
from regreport.solvers.links import Logit


@dataclass(frozen=True)
class Fractional(QuasiLikelihood):
    """Percentages stay in their own units, and get the coefficients and errors of the same shares."""

    link: Logit = field(default_factory=Logit)

    name = "fractional"

    def for_study(self, study: Study) -> Self:
        return QuasiLikelihood.for_study(replace(self, link=Logit(study.response.bounds[1])), study)

    def variance(self, mean: Vector, sizes: Vector | float) -> Vector:
        return mean * (self.link.ceiling - mean) / sizes

    def log_kernel(self, y: Vector, mean: Vector, sizes: Vector | float) -> Vector:
        share, expected = y / self.link.ceiling, mean / self.link.ceiling
        return sizes * (special.xlogy(share, expected) + special.xlog1py(1 - share, -expected))
