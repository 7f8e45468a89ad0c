"""The predictor that evaluates an additive model's curves and products on rows."""

from dataclasses import dataclass

import numpy as np

from regreport.data.rows import Rows
from regreport.runtime.arrays import Matrix
from regreport.solvers.additive.fitted import AdditiveFit


@dataclass(frozen=True, eq=False)
class Additive:
    """An additive model: one fit for a numeric or binary target, otherwise one for each class against the rest."""

    features: tuple[str, ...]
    fits: tuple[AdditiveFit, ...]

    def __call__(self, rows: Rows) -> Matrix:
        values = [rows.column(name) for name in self.features]
        means = [fit(values) for fit in self.fits]
        if self.fits[0].scale != "class_odds":
            return means[0]
        probabilities = np.array([1 - means[0], *means] if len(means) == 1 else means)
        return probabilities / probabilities.sum(0)

    def check(self) -> None:
        if not self.fits or not all(0 <= shape.row < len(self.features) for fit in self.fits for shape in fit.shapes):
            raise ValueError("there must be a fit, and a feature for each of its curves")
