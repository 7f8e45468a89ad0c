"""Transformations of the target, and the back-transformations to its own scale."""

import math
from dataclasses import dataclass

import numpy as np

from regreport.runtime.arrays import Vector
from regreport.solvers.links import Link


@dataclass(frozen=True)
class Scale(Link):
    """A transformation of the target itself, unlike a family's link, which applies to its mean."""

    name: str

    @property
    def log_base(self) -> float | None:
        """Return the base if a difference on this scale is a ratio of the target, and otherwise None."""
        return {"log": math.e, "log2": 2.0, "log10": 10.0}.get(self.name)

    def forward(self, y: Vector) -> Vector:
        with np.errstate(all="ignore"):
            return getattr(np, self.name)(y)

    def inverse(self, values: Vector) -> Vector:
        """Return the exact inverse, as for an interval's ends. Runaway extrapolations stay finite."""
        if self.name == "sqrt":
            return np.maximum(values, 0) ** 2
        return self._exp(values) - (self.name == "log1p")

    def slope(self, mean: Vector) -> Vector:
        if self.name == "sqrt":
            return 2 * np.sqrt(np.maximum(mean, 0))
        return (mean + (self.name == "log1p")) * math.log(self.log_base or math.e)

    def _exp(self, values: Vector) -> Vector:
        return np.exp(np.minimum(values * math.log(self.log_base or math.e), 150))

    def smearing(self, residuals: Vector, weights: Vector | None = None) -> float:
        """Return Duan's smearing correction, which averages the back-transformation over these residuals."""
        return float(np.average(residuals**2 if self.name == "sqrt" else self._exp(residuals), weights=weights))

    def mean(self, fitted: Vector, smearing: float) -> Vector:
        if self.name == "sqrt":
            return self.inverse(fitted) + smearing
        return self._exp(fitted) * smearing - (self.name == "log1p")


SCALES = {name: Scale(name) for name in ("log", "log2", "log10", "log1p", "sqrt")}
