"""Counts whose variance is mean + mean² / theta, with a log link; equal to MASS's `glm.nb`."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy import optimize, special

from regreport.families.glm import Observed
from regreport.families.poisson import Poisson
from regreport.runtime.arrays import Vector

# Counts that vary no more than Poisson's have no finite theta. At this many times their mean, none can tell.
_LARGEST_RATIO = 1e4
_SMALLEST_THETA = 1e-6


@dataclass(frozen=True)
class NegativeBinomial(Poisson):
    name = plain_model = "negbin"

    theta: float = 1.0

    @property
    def parameters(self) -> dict[str, float]:
        return {"theta": self.theta}

    def variance(self, mean: Vector, sizes: Vector | float) -> Vector:
        return mean / sizes + mean**2 / self.theta

    def log_likelihoods(self, y: Vector, mean: Vector, sizes: Vector | float) -> Vector:
        counts, expected, theta = y * sizes, mean * sizes, self.theta
        ways = -special.betaln(theta, counts + 1) - np.log(theta + counts)
        return ways + special.xlogy(counts, expected / (theta + expected)) - theta * np.log1p(expected / theta)

    def given(self, observed: Observed, mean: Vector) -> Self:
        counts, expected = observed.y * observed.sizes, mean * observed.sizes

        def score(log_theta: float) -> float:
            theta = math.exp(log_theta)
            of_ways = special.digamma(theta + counts) - special.digamma(theta)
            of_chances = (expected - counts) / (theta + expected) - np.log1p(expected / theta)
            return float(np.sum(observed.cases * (of_ways + of_chances)))

        low, high = math.log(_SMALLEST_THETA), math.log(_LARGEST_RATIO * max(1, counts.mean()))
        if score(high) >= 0:
            return replace(self, theta=math.exp(high))
        return replace(self, theta=math.exp(low if score(low) <= 0 else optimize.brentq(score, low, high, xtol=1e-10)))
