"""What a family of distributions tells the rest of the product."""

from abc import ABC, abstractmethod
from enum import Enum, auto
from typing import TYPE_CHECKING, Self

from regreport.data.chunks import Chunks
from regreport.data.response import Response
from regreport.data.summaries import Summaries
from regreport.fitting.separation import Separation
from regreport.solvers.links import Link

if TYPE_CHECKING:
    from regreport.fitting.fit import Fit


class Trait(Enum):
    """Checks and steps say which of these they need, and do not apply to a family without it."""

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
    # This names the family that allows for more spread, if there is one.
    wider: str | None = None

    @property
    def own_model(self) -> str:
        """This is its name among the models that predict."""
        return self.name

    @property
    def parameters(self) -> dict[str, float]:
        """These are any that it has beside the coefficients."""
        return {}

    def for_response(self, response: Response) -> Self:
        """Return the family with whatever it takes from the response, such as its bounds."""
        return self

    @abstractmethod
    def fit(self, chunks: Chunks, summaries: Summaries, with_diagnostics: bool) -> "Fit | Separation | None":
        """Fit all usable rows. Where nothing can be estimated, return the separation that is why, or else None.

        `summaries` are of least squares on the study's design, and show what is aliased.
        """
