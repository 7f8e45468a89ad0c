"""What generalized linear models share: everything that follows from a link and a variance.

The target is divided by any exposure or trials. A row's size is that number, or its weight, or 1.
"""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from regreport.data.chunks import Chunks
from regreport.data.study import Study
from regreport.data.summaries import Summaries
from regreport.fitting.families.glm_fit import fit_glm
from regreport.fitting.families.likelihood import FittedCounts, Observed
from regreport.fitting.family import Family, Trait
from regreport.fitting.fit import Fit
from regreport.fitting.separation import Separation
from regreport.runtime.arrays import Vector
from regreport.solvers.newton import TOLERANCE


class GeneralizedLinear(Family):
    traits = frozenset({Trait.STATED_DISPERSION})
    # Newton's method stops at a gain in log likelihood of less than this.
    tolerance = TOLERANCE

    @abstractmethod
    def variance(self, mean: Vector, sizes: Vector | float) -> Vector: ...

    @abstractmethod
    def log_kernel(self, y: Vector, mean: Vector, sizes: Vector | float) -> Vector:
        """Return the part of each row's log likelihood that depends on the mean."""

    @abstractmethod
    def log_constant(self, y: Vector, sizes: Vector | float) -> Vector:
        """Return the rest of each row's log likelihood, which is slow to compute and does not affect the estimates."""

    def log_likelihood(self, at_unit_dispersion: float, deviance: float, observed: Observed, means: Vector) -> float:
        """Return the log likelihood of a fit, given the sum of its rows' kernels and constants."""
        return at_unit_dispersion

    def expected_information(self, mean: Vector, sizes: Vector | float) -> Vector:
        """Return the Fisher information of one case about its linear predictor."""
        return self.link.slope(mean) ** 2 / self.variance(mean, sizes)

    def observed_information(self, y: Vector, mean: Vector, sizes: Vector | float) -> Vector:
        """Return the observed information, which equals the expected one under the family's canonical link."""
        return self.expected_information(mean, sizes)

    def given(self, batches: Sequence[FittedCounts]) -> Self:
        """Return the family with its `parameters` at their likeliest for these means."""
        return self

    def fit(self, chunks: Chunks, summaries: Summaries, with_diagnostics: bool) -> Fit | Separation | None:
        return fit_glm(self, chunks, summaries)


@dataclass(frozen=True)
class QuasiLikelihood(GeneralizedLinear):
    """A family whose variance is known up to one factor, the dispersion, which Pearson's residuals estimate."""

    tolerance: float = TOLERANCE

    traits = frozenset({Trait.ESTIMATED_DISPERSION})

    def for_study(self, study: Study) -> Self:
        """Scale the convergence tolerance by a rough dispersion, as the likelihood is in those units."""
        # Only the weights' order of magnitude matters, which the first few give.
        size = 1.0 if study.weights is None else float(np.median(study.weights[:100]))
        variance = self.variance(np.array([study.target.mean]), size)[0]
        return replace(self, tolerance=TOLERANCE * study.target.sd**2 / variance)

    def log_constant(self, y: Vector, sizes: Vector | float) -> Vector:
        """Return NaN, because a variance function alone defines no likelihood."""
        return np.full(len(y), np.nan)
