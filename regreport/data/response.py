"""The target as a model sees it: its kind, its bounds and its classes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from regreport.data.terms import Feature
from regreport.runtime.arrays import Vector
from regreport.spec.families import ResponseKind


@dataclass(frozen=True, kw_only=True, eq=False)
class Response:
    """A response of numbers. With an exposure or trials, its values are the counts divided by those."""

    kind: ResponseKind
    # `regreport.fitting.families.family_of` turns this key into the family.
    family: str
    target: Feature
    # The values lie between these, on the model's scale.
    bounds: tuple[float, float] = (-math.inf, math.inf)
    # A response of classes has the baseline first.
    classes: Sequence[str] = ()

    task = "regression"

    @property
    def is_count(self) -> bool:
        return self.kind in ("count", "successes")

    @property
    def equations(self) -> int:
        """Count the linear predictors. With more than one, no single number stands for the response."""
        return len(self.classes) - 1 if self.kind == "nominal" else 1

    def as_number(self, y: Vector) -> Vector:
        """Return the numbers that fitted values and residuals are of."""
        return y

    def rarest_count(self, y: Vector, cases: Vector | None = None) -> float:
        """Count the cases that limit how many terms a model of classes can have. Ordered ones share their slopes."""
        return float(np.bincount((self.as_number(y) if self.kind == "ordinal" else y).astype(int), cases).min())

    def error_of(self, mean_loss: Vector) -> Vector:
        """Return the metric that is quoted for a mean loss, which is the RMSE for squared errors."""
        return np.sqrt(np.maximum(mean_loss, 0))


@dataclass(frozen=True, kw_only=True, eq=False)
class ClassResponse(Response):
    """A response of classes, whose values are their positions."""

    # The classes from this position on are the event, whose probability stands for the response.
    event: int

    task = "classification"

    def as_number(self, y: Vector) -> Vector:
        return (y >= self.event).astype(float)

    def error_of(self, mean_loss: Vector) -> Vector:
        return mean_loss
