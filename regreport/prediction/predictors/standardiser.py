"""Standardisation of the inputs of a tree or a network, and decoding of its outputs."""

from dataclasses import dataclass

import numpy as np

from regreport.data.design import Design
from regreport.data.rows import Rows
from regreport.runtime.arrays import Matrix, Vector
from regreport.solvers.links import softmax

# No class is ever called impossible, which would make one miss dominate the log loss.
_LEAST_PROBABILITY = 1e-4


@dataclass(frozen=True, kw_only=True, eq=False)
class Standardiser:
    """A map of the features and the target to standard units, so that no result depends on their original units."""

    design: Design
    centres: Vector
    scales: Vector
    y_mean: float
    y_sd: float
    n_classes: int

    def X(self, rows: Rows) -> Matrix:
        return np.ascontiguousarray((self.design.matrix(rows)[:, 1:] - self.centres) / self.scales, np.float32)

    def y(self, rows: Rows) -> Vector:
        # Rounding keeps a change of units from tipping a tie between two splits.
        return rows.y if self.n_classes else ((rows.y - self.y_mean) / self.y_sd).astype(np.float32).astype(float)

    def weights(self, rows: Rows) -> Vector | None:
        return None if rows.weight is None else rows.weight / rows.weight.mean()

    def decode(self, output: Matrix, classes: Vector | None = None) -> Matrix:
        """Convert a learner's output (rows by the classes that it saw) into a predictor's output."""
        if not self.n_classes:
            return output.ravel().astype(float) * self.y_sd + self.y_mean
        probabilities = np.full((self.n_classes, len(output)), _LEAST_PROBABILITY)
        probabilities[slice(None) if classes is None else classes] += output.T
        return probabilities / probabilities.sum(0)

    def decode_scores(self, scores: Matrix) -> Matrix:
        """Decode as `decode` does, for a learner that gives each class its log odds."""
        return self.decode(softmax(scores.T).T if self.n_classes else scores)

    def check(self) -> None:
        if not self.centres.shape == self.scales.shape == (len(self.design) - 1,) or not self.scales.all():
            raise ValueError("each input needs a centre and a scale")
