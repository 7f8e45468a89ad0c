"""What the families of counts share: everything that follows from a link and a variance.

The target is a count divided by its size, which is its exposure or trials, or 1.
"""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Self

from regreport.data.chunks import Chunks
from regreport.data.summaries import Summaries
from regreport.fitting.families.glm_fit import fit_glm
from regreport.fitting.families.likelihood import FittedCounts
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
        """The part of each log likelihood that depends on the mean."""

    @abstractmethod
    def log_constant(self, y: Vector, sizes: Vector | float) -> Vector:
        """The rest, which is slow to work out and does not move the coefficients."""

    def expected_information(self, mean: Vector, sizes: Vector | float) -> Vector:
        """What one case tells of its linear predictor."""
        return self.link.slope(mean) ** 2 / self.variance(mean, sizes)

    def observed_information(self, y: Vector, mean: Vector, sizes: Vector | float) -> Vector:
        """The same as the expected, where the link is the family's canonical one."""
        return self.expected_information(mean, sizes)

    def given(self, batches: Sequence[FittedCounts]) -> Self:
        """Return the family with its `parameters` at their likeliest for these means."""
        return self

    def fit(self, chunks: Chunks, summaries: Summaries, with_diagnostics: bool) -> Fit | Separation | None:
        return fit_glm(self, chunks, summaries)
