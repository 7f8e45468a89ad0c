"""The scales that curves can add up on, and the weighted least-squares problem that each one poses."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import special

from regreport.runtime.arrays import Vector
from regreport.solvers.additive.fitted import ScaleName, restored

_LINKS = ("log_mean", "log_odds", "class_odds")
# No class is ever called impossible: these log odds give a probability of 1 in 10,000.
_LARGEST_LOG_ODDS = 9.2
# A predicted log or root may leave the observed range by this share of it, or by the second share along a trend.
_MARGIN, _TREND_MARGIN = 0.1, 1.0


@dataclass(frozen=True, eq=False)
class Response:
    """A target on one scale. Scores are in standard units: the sum of the curves is `centre + spread * score`."""

    scale: ScaleName
    y: Vector
    weights: Vector
    has_trend: bool

    @property
    def is_linked(self) -> bool:
        return self.scale in _LINKS

    @cached_property
    def _totals(self) -> Vector:
        """Return each row's target on the scale. Under a link it is shrunk halfway to the mean, to stay finite."""
        if self.scale == "own":
            return self.y
        if not self.is_linked:
            return np.sqrt(self.y) if self.scale == "root" else np.log(self.y)
        mean = (self.weights @ self.y + 0.5) / (self.weights.sum() + 1)
        return (np.log if self.scale == "log_mean" else special.logit)((self.y + mean) / 2)

    @cached_property
    def centre(self) -> float:
        return float(self._totals.mean())

    @cached_property
    def spread(self) -> float:
        return 1.0 if self.is_linked else float(self._totals.std()) or 1.0

    @cached_property
    def start(self) -> Vector:
        return (self._totals - self.centre) / self.spread

    @cached_property
    def bounds(self) -> tuple[float, float]:
        """Return bounds on the sum of the curves, which keep the back-transformation from exploding."""
        if self.scale == "own":
            return -np.inf, np.inf
        low, high = float(self._totals.min()), float(self._totals.max())
        if self.scale in ("log_odds", "class_odds"):
            return min(-_LARGEST_LOG_ODDS, low - 2), max(_LARGEST_LOG_ODDS, high + 2)
        margin = (high - low) * (_TREND_MARGIN if self.has_trend else _MARGIN)
        if self.scale == "log_mean":
            return low - _LARGEST_LOG_ODDS, high + np.log(2) + margin
        return low - margin, high + margin

    def mean(self, scores: Vector, smearing: float = 0.0) -> Vector:
        return restored(self.scale, (self.centre + self.spread * scores).clip(*self.bounds), smearing)

    def working(self, scores: Vector) -> tuple[Vector, Vector]:
        """Return the working response and weights, whose least-squares fit is a Newton step from these scores."""
        if not self.is_linked:
            return self.start, self.weights / self.weights.mean()
        totals = (self.centre + scores).clip(*self.bounds)
        mean = restored(self.scale, totals, 0.0)
        slope = mean if self.scale == "log_mean" else mean * (1 - mean)
        return totals - self.centre + (self.y - mean) / slope, self.weights * slope

    def dispersion(self, squares: float, effective_df: float) -> float:
        """Estimate dispersion from the working residuals' weighted squares. Counts are never underdispersed."""
        if self.scale == "class_odds":
            return 1.0
        return max(squares / max(len(self.y) - effective_df, 1), 1.0 if self.is_linked else 1e-12)

    def smearing(self, residuals: Vector, rows: Vector | slice = slice(None)) -> float:
        """Return Duan's smearing correction for the back-transformation, from these rows' residual scores."""
        residuals, weights = self.spread * residuals, self.weights[rows]
        if self.scale == "root":
            return float(np.average(residuals**2, weights=weights))
        if self.scale == "log":
            return float(special.logsumexp(residuals, b=weights / weights.sum()))
        return 0.0

    def loss(self, scores: Vector) -> float:
        """Return the mean loss on the target's own scale, over the rows whose held-out score is not NaN."""
        rows = ~np.isnan(scores)
        scores, y = scores[rows], self.y[rows]
        if not self.is_linked:
            # One wild score must not decide the scale.
            scores = scores.clip(self.start.min() - 1, self.start.max() + 1)
        mean = self.mean(scores, self.smearing(self.start[rows] - scores, rows))
        losses = -np.log(np.where(y, mean, 1 - mean)) if self.scale == "class_odds" else (y - mean) ** 2
        return float(np.average(losses, weights=self.weights[rows]))
