"""Counts whose variance is mean + mean² / theta, with a log link; equal to MASS's `glm.nb`."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Self

import numpy as np
from scipy import optimize, special

from regreport.fitting.families.likelihood import FittedCounts
from regreport.fitting.families.poisson import Poisson
from regreport.runtime.arrays import Vector

# Theta is infinite without overdispersion. Capped at this multiple of the largest count, the fit is as good as Poisson.
_LARGEST_RATIO = 1e4
_SMALLEST_THETA = 1e-6
# The first step, in log theta, of the search for a sign change in the score. Later steps grow.
_FIRST_STRIDE = 0.01


@dataclass(frozen=True)
class NegativeBinomial(Poisson):
    name = "negbin"
    wider = None

    theta: float = 1.0

    @property
    def parameters(self) -> dict[str, float]:
        return {"theta": self.theta}

    def variance(self, mean: Vector, sizes: Vector | float) -> Vector:
        return mean / sizes + mean**2 / self.theta

    def observed_information(self, y: Vector, mean: Vector, sizes: Vector | float) -> Vector:
        counts, expected, theta = y * sizes, mean * sizes, self.theta
        return (counts + theta) * theta * expected / (theta + expected) ** 2

    def log_kernel(self, y: Vector, mean: Vector, sizes: Vector | float) -> Vector:
        counts, relative = y * sizes, mean * sizes / self.theta
        # A mean of zero comes only with a count of zero, which makes the term zero.
        with np.errstate(divide="ignore"):
            return -special.xlog1py(counts, 1 / relative) - self.theta * np.log1p(relative)

    def log_constant(self, y: Vector, sizes: Vector | float) -> Vector:
        counts = y * sizes
        return -special.betaln(self.theta, counts + 1) - np.log(self.theta + counts)

    def given(self, batches: Sequence[FittedCounts]) -> Self:
        # The slow digamma is needed only once for each distinct count.
        tallies = [_tally(batch.counts, batch.cases) for batch in batches]
        distinct, cases = _tally(*map(np.concatenate, zip(*tallies, strict=True)))

        @cache
        def score(log_theta: float) -> float:
            theta = math.exp(log_theta)
            digamma_terms = special.digamma(theta + distinct) - special.digamma(theta)
            return float(cases @ digamma_terms) + sum(_score_of_means(batch, theta) for batch in batches)

        lowest, highest = math.log(_SMALLEST_THETA), math.log(_LARGEST_RATIO * max(1, distinct[-1]))
        near = math.log(self.theta)
        stride = math.copysign(_FIRST_STRIDE, score(near))
        while (far := float(np.clip(near + stride, lowest, highest))) != near:
            if score(near) * score(far) <= 0:
                return replace(self, theta=math.exp(optimize.brentq(score, near, far, xtol=1e-10)))
            near, stride = far, 8 * stride
        return replace(self, theta=math.exp(near))


def _tally(counts: Vector, cases: Vector) -> tuple[Vector, Vector]:
    """Return the distinct counts, and how many cases have each."""
    distinct = np.unique(counts)
    return distinct.astype(float), np.bincount(np.searchsorted(distinct, counts), cases)


def _score_of_means(batch: FittedCounts, theta: float) -> float:
    expected = batch.expected
    return float(np.sum(batch.cases * ((expected - batch.counts) / (theta + expected) - np.log1p(expected / theta))))
