"""What a family of distributions tells the rest of the product."""

from abc import ABC, abstractmethod
from enum import Enum, auto
from typing import TYPE_CHECKING, Self

from regreport.data.chunks import Chunks
from regreport.data.study import Study
from regreport.data.summaries import Summaries
from regreport.fitting.separation import Separation
from regreport.solvers.links import Link

if TYPE_CHECKING:
    from regreport.fitting.fit import Fit


class Trait(Enum):
    """A property of a family. Checks and steps name the traits they need, and skip a family that lacks them."""

    # The fit is least squares, whose errors are taken to be normal.
    NORMAL_ERRORS = auto()
    # One estimated factor scales the variance of every row.
    ESTIMATED_DISPERSION = auto()
    # The family states how much counts vary.
    STATED_DISPERSION = auto()
    # The fit gives a probability for each class.
    PROBABILITIES = auto()
    # The fit says whether the features separate the classes.
    SEPARATION = auto()
    # A feature is taken to move the odds alike at every cut between ordered classes.
    PROPORTIONAL_ODDS = auto()


class Family(ABC):
    """A family makes a `Fit`, through which its variance, residuals and loss reach the rest of the product."""

    name: str
    link: Link
    traits: frozenset[Trait]
    # The name of the family that allows for overdispersion, if there is one.
    wider: str | None = None

    @property
    def own_model(self) -> str:
        """Return the family's name among the predictive models."""
        return self.name

    @property
    def parameters(self) -> dict[str, float]:
        """Return the family's parameters other than the coefficients."""
        return {}

    def for_study(self, study: Study) -> Self:
        """Return the family with whatever it takes from the study, such as the response's bounds."""
        return self

    @abstractmethod
    def fit(self, chunks: Chunks, summaries: Summaries, with_diagnostics: bool) -> "Fit | Separation | None":
        """Fit all usable rows. If nothing can be estimated, return the separation that prevents it, or else None.

        `summaries` are of least squares on the study's design, and show what is aliased.
        """
