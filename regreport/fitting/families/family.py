"""What a family of distributions tells the rest of the product."""

import math
from dataclasses import dataclass
from typing import Protocol

from regreport.data.chunks import Chunks
from regreport.data.summaries import Summaries
from regreport.fitting.fit import Fit
from regreport.fitting.separation import Separation
from regreport.spec.model import ModelSpec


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
    # How a coefficient is read: difference, log_odds or log_rate.
    scale: str
    # Beyond the checks that every family has.
    checks: tuple[str, ...]
    # What the target can be, on the model's scale.
    bounds: tuple[float, float] = (-math.inf, math.inf)

    def is_for(self, spec: ModelSpec, n_classes: int) -> bool:
        """Whether it is the one that a spec asks for, of a target with so many classes, or with none."""

    def fit(self, chunks: Chunks, summaries: Summaries, with_diagnostics: bool) -> Estimation:
        """On all usable rows. `summaries` are of least squares on the study's design, and show what is aliased."""
