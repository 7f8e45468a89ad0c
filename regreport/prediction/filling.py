"""Draws of a row's missing values given its other values, from a Gaussian copula of the training rows' inputs."""

from dataclasses import dataclass
from functools import cache
from statistics import NormalDist

import numpy as np

from regreport.runtime.arrays import Matrix, Vector

DRAWS = 32


@dataclass(frozen=True, kw_only=True, eq=False)
class Margin:
    """A mapping between an input's values and their normal scores, whose mean over the training rows is zero."""

    # The means of bins of rows, or a category's codes, in ascending order of their scores.
    values: Vector
    scores: Vector
    sd: float
    is_discrete: bool

    def score_of(self, values: Vector) -> Vector:
        order = np.argsort(self.values)
        return np.interp(values, self.values[order], self.scores[order])

    def value_at(self, scores: Matrix) -> Matrix:
        if not self.is_discrete:
            return np.interp(scores, self.scores, self.values)
        return self.values[np.searchsorted((self.scores[1:] + self.scores[:-1]) / 2, scores)]

    def check(self) -> None:
        if self.values.ndim != 1 or self.values.shape != self.scores.shape or (np.diff(self.scores) < 0).any():
            raise ValueError("each value needs a score, and scores ascend")


@dataclass(frozen=True, kw_only=True, eq=False)
class Filler:
    # Each input has one margin.
    margins: tuple[Margin, ...]
    # The inputs that inform each other, and the inverse of their scores' covariance. Any others are drawn alone.
    joint: Vector
    precision: Matrix

    def draws(self, values: Matrix) -> Matrix:
        """Complete inputs by rows into inputs by rows by `DRAWS`. A row's draws depend on no other row."""
        is_missing = np.isnan(values)
        completed = np.repeat(values[..., None], DRAWS, axis=2)
        joint_scores = dict(zip(self.joint.tolist(), self._joint_scores(values), strict=True))
        for place in np.flatnonzero(is_missing.any(1)).tolist():
            margin, rows = self.margins[place], is_missing[place]
            if place in joint_scores:
                completed[place, rows] = margin.value_at(joint_scores[place][rows])
            else:
                completed[place, rows] = margin.value_at(margin.sd * _noise_of(place))
        return completed

    def _joint_scores(self, values: Matrix) -> Matrix:
        """Draw normal scores as joint inputs by rows by draws, with zero where a value is known."""
        scores = np.array([self.margins[place].score_of(values[place]) for place in self.joint])
        is_missing = np.isnan(values[self.joint]).T
        score = np.where(is_missing, 0, scores.T) @ self.precision
        drawn, counts = np.zeros((*scores.shape, DRAWS)), is_missing.sum(1)
        # Rows with equally many missing values are solved together.
        for count in np.unique(counts[counts > 0]):
            rows = np.flatnonzero(counts == count)[:, None]
            missing = np.nonzero(is_missing[rows[:, 0]])[1].reshape(-1, count)
            covariance = np.linalg.inv(self.precision[missing[:, :, None], missing[:, None, :]])
            noise = np.array([_noise_of(place) for place in range(count)])
            drawn[missing, rows] = np.linalg.cholesky(covariance) @ noise - covariance @ score[rows, missing][..., None]
        return drawn

    def check(self) -> None:
        if self.precision.shape != (len(self.joint),) * 2 or (np.linalg.eigvalsh(self.precision) <= 0).any():
            raise ValueError("the precision is not that of the joint inputs")


def _noise_of(place: int) -> Vector:
    block, row = divmod(place, DRAWS - 1)
    return _noise(block)[row]


@cache
def _noise(block: int) -> Matrix:
    """Return rows of nearly normal draws that have exactly mean 0, variance 1 and no correlation with each other."""
    quantiles = [NormalDist().inv_cdf((draw + 0.5) / DRAWS) for draw in range(DRAWS)]
    # NumPy never changes this generator's stream, so a saved model keeps its predictions.
    random = np.random.RandomState(block)
    basis, triangle = np.linalg.qr(np.column_stack([random.permutation(quantiles) for _ in range(DRAWS - 1)]))
    return (basis * np.sign(triangle.diagonal())).T * np.sqrt(DRAWS)
