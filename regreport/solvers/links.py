"""Link functions, which map between a mean and its linear predictor."""

import math
from dataclasses import dataclass

import numpy as np
from scipy import special

from regreport.runtime.arrays import Matrix, Vector

# Capped at this log, an overshooting step or a row far outside the data stays finite, even when squared twice.
LARGEST_LOG = 150
# Log odds are capped as in R. Further out, a share would round to 0 or 1, and have no variance.
LARGEST_LOG_ODDS = 30
# This keeps the log odds of a mean finite.
_LEAST_SHARE = 1e-12


def clipped_exp(log_rate: Vector) -> Vector:
    return np.exp(np.clip(log_rate, -LARGEST_LOG, LARGEST_LOG))


def clipped_expit(log_odds: Vector) -> Vector:
    return 1 / (1 + np.exp(-np.clip(log_odds, -LARGEST_LOG_ODDS, LARGEST_LOG_ODDS)))


def softmax(scores: Matrix) -> Matrix:
    """Return probabilities from scores, both classes by rows. A single row of scores is the second class's log odds."""
    if len(scores) == 1:
        # Work in place, as fits call this thousands of times.
        other, event = both = np.empty((2, *scores.shape[1:]))
        np.exp(np.minimum(-scores[0], 700), out=event)
        event += 1
        np.reciprocal(event, out=event)
        np.subtract(1, event, out=other)
        return both
    raised = np.exp(scores - scores.max(0))
    return raised / raised.sum(0)


class Link:
    """The identity link. Its subclasses take a mean to another scale, on which the terms add up."""

    # This says how a coefficient is read, and is the results' `scale`.
    scale = "difference"

    @property
    def bounds(self) -> tuple[float, float]:
        """Return the lower and upper bounds of the mean."""
        return -math.inf, math.inf

    @property
    def is_identity(self) -> bool:
        return type(self) is Link

    def forward(self, mean: Vector) -> Vector:
        return mean

    def inverse(self, linear: Vector) -> Vector:
        return linear

    def held_inverse(self, linear: Vector) -> Vector:
        """Return the inverse, held far enough from the bounds to have a variance."""
        return self.inverse(linear)

    def slope_at(self, linear: Vector) -> Vector:
        return self.slope(self.inverse(linear))

    def slope(self, mean: Vector) -> Vector:
        """Return the derivative of the mean in the linear predictor, where the mean has these values."""
        return np.ones_like(mean)


class Log(Link):
    scale = "log_rate"

    @property
    def bounds(self) -> tuple[float, float]:
        return 0.0, math.inf

    def forward(self, mean: Vector) -> Vector:
        return np.log(np.maximum(mean, math.exp(-LARGEST_LOG)))

    def inverse(self, linear: Vector) -> Vector:
        return clipped_exp(linear)

    def slope(self, mean: Vector) -> Vector:
        return mean


@dataclass(frozen=True)
class Logit(Link):
    """The log odds of a mean that lies between zero and the `ceiling`."""

    ceiling: float = 1.0

    scale = "log_odds"

    @property
    def bounds(self) -> tuple[float, float]:
        return 0.0, self.ceiling

    def forward(self, mean: Vector) -> Vector:
        return special.logit(np.clip(mean / self.ceiling, _LEAST_SHARE, 1 - _LEAST_SHARE))

    def inverse(self, linear: Vector) -> Vector:
        return self.ceiling * special.expit(linear)

    def held_inverse(self, linear: Vector) -> Vector:
        return self.ceiling * clipped_expit(linear)

    def slope(self, mean: Vector) -> Vector:
        return mean * (1 - mean / self.ceiling)
