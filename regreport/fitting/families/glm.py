"""What the families of counts share: everything that follows from a link and a variance.

The target is a count divided by its size, which is its exposure or trials, or 1.
"""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Self

from regreport.data.chunks import Chunks
from regreport.data.summaries import Summaries
from regreport.fitting.families.family import Estimation, Family
from regreport.fitting.families.glm_fit import fit_counts
from regreport.fitting.families.likelihood import FittedCounts
from regreport.runtime.arrays import Vector


class GeneralizedLinear(Family):
    task = "regression"
    checks = ("overdispersion",)

    @abstractmethod
    def link(self, mean: Vector) -> Vector: ...

    @abstractmethod
    def mean(self, linear: Vector) -> Vector: ...

    @abstractmethod
    def slope(self, mean: Vector) -> Vector:
        """Of the mean against the linear predictor."""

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
        return self.slope(mean) ** 2 / self.variance(mean, sizes)

    def observed_information(self, y: Vector, mean: Vector, sizes: Vector | float) -> Vector:
        """The same as the expected, where the link is the family's canonical one."""
        return self.expected_information(mean, sizes)

    @property
    def parameters(self) -> dict[str, float]:
        """Any that it has beside the coefficients."""
        return {}

    def given(self, batches: Sequence[FittedCounts]) -> Self:
        """With those parameters at their likeliest for these means."""
        return self

    def fit(self, chunks: Chunks, summaries: Summaries, with_diagnostics: bool) -> Estimation:
        return Estimation(fit_counts(self, chunks, summaries))
