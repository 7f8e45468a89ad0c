"""What a family of distributions tells the rest of the product."""

from dataclasses import dataclass
from typing import Protocol

from regreport.data.chunks import Chunks
from regreport.data.summaries import Summaries
from regreport.inference.fit import Fit
from regreport.inference.separation import Separation


@dataclass(frozen=True, eq=False)
class Estimation:
    """No fit where the rows leave nothing to estimate; separation may be why."""

    fit: Fit | None
    separation: Separation | None = None


class Family(Protocol):
    """Its link, variance, residuals and loss reach the rest of the product through the `Fit` that it makes."""

    name: str
    # regression or classification: which models compete, and on which loss.
    task: str
    # Its own name among those models.
    plain_model: str
    # How a coefficient is read: difference or log_odds.
    scale: str
    # Beyond the checks that every family has.
    checks: tuple[str, ...]

    def fit(self, chunks: Chunks, summaries: Summaries, with_diagnostics: bool) -> Estimation:
        """On all usable rows. `summaries` are of least squares on the study's design, and show what is aliased."""
