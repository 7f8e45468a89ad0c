"""A neural network as arrays."""

from dataclasses import dataclass

import numpy as np

from regreport.data.rows import Rows
from regreport.prediction.predictors.standardiser import Standardiser
from regreport.runtime.arrays import Matrix, Vector


@dataclass(frozen=True, eq=False)
class Network:
    """A network of dense layers, with a ReLU after each but the last."""

    standardiser: Standardiser
    # Each layer's matrix is inputs by outputs.
    weights: tuple[Matrix, ...]
    biases: tuple[Vector, ...]

    def __call__(self, rows: Rows) -> Matrix:
        signal = self.standardiser.X(rows).astype(float)
        for weights, biases in zip(self.weights[:-1], self.biases[:-1], strict=True):
            signal = np.maximum(signal @ weights + biases, 0)
        return self.standardiser.decode_scores(signal @ self.weights[-1] + self.biases[-1])

    def check(self) -> None:
        if [layer.shape[1:] for layer in self.weights] != [layer.shape for layer in self.biases]:
            raise ValueError("each unit needs a bias")
