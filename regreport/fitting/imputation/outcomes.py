"""The study's own model, used to weigh a candidate imputed value by the likelihood of its row's target."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from scipy import special

from regreport.data.study import Study
from regreport.fitting.families import family_of
from regreport.fitting.families.gamma import Gamma
from regreport.fitting.families.glm import GeneralizedLinear
from regreport.fitting.families.likelihood import FittedCounts, Observed
from regreport.fitting.family import Trait
from regreport.fitting.imputation.regressions import (
    LogitRegression,
    NewtonRegression,
    NormalRegression,
    probabilities_of,
)
from regreport.runtime.arrays import Indices, Matrix, Vector

# A dispersion counts as overdispersion once it exceeds 1 by this many standard errors.
_CLEAR_EXCESS = 4
# A target that the features determine would have no dispersion. It keeps this share of the null model's.
_LEAST_DISPERSION = 1e-6


class Outcome(Protocol):
    def draw(self, X: Matrix, random: np.random.Generator) -> tuple[Matrix, Matrix]:
        """Draw coefficients as blocks by columns, and return them with the linear predictor as blocks by rows."""

    def log_likelihood(self, predictor: Matrix, rows: Indices) -> Vector:
        """Return the log likelihood of these rows' targets, up to a constant."""


def standardised(values: Vector) -> Vector:
    return (values - np.nanmean(values)) / (np.nanstd(values) or 1)


class _Numbers:
    def __init__(self, study: Study, factors: Sequence[Indices]) -> None:
        self._y = standardised(study.y)
        self._regression = NormalRegression(self._y, factors)

    def draw(self, X: Matrix, random: np.random.Generator) -> tuple[Matrix, Matrix]:
        _, drawn = self._regression.draw(X, np.arange(len(X)), X @ X.T, random)
        return self._regression.coef[None], drawn[None]

    def log_likelihood(self, predictor: Matrix, rows: Indices) -> Vector:
        return -(((self._y[rows] - predictor[0]) / self._regression.sigma) ** 2) / 2


class _Classes:
    def __init__(self, study: Study, width: int) -> None:
        self._y = study.y
        self._regression = LogitRegression(study.y, len(study.classes), width)

    def draw(self, X: Matrix, random: np.random.Generator) -> tuple[Matrix, Matrix]:
        coef = self._regression.draw(X, random)
        return coef, coef @ X

    def log_likelihood(self, predictor: Matrix, rows: Indices) -> Vector:
        return np.log(probabilities_of(predictor)[self._y[rows], np.arange(len(rows))])


class _CountRegression(NewtonRegression):
    """A regression by quasi-likelihood, so that overdispersed counts do not get too much weight."""

    def __init__(self, family: GeneralizedLinear, observed: Observed, width: int) -> None:
        super().__init__(1, width)
        self.family, self.dispersion, self._observed = family, 1.0, observed
        mean = np.average(observed.y, weights=observed.sizes, keepdims=True)
        self._mode[0, 0] = family.link.forward(mean)[0]
        self._floor = _LEAST_DISPERSION * float(
            np.mean((observed.y - mean) ** 2 / family.variance(mean, observed.sizes))
        )

    def _score(self, X: Matrix, predictor: Matrix) -> Matrix:
        y, sizes, mean = self._observed.y, self._observed.sizes, self.family.link.held_inverse(predictor[0])
        variance = self.family.variance(mean, sizes)
        df = max(len(y) - len(X), 1)
        dispersion = float(np.sum((y - mean) ** 2 / variance)) / df
        # Chance overdispersion would add noise to the imputed values, which would sustain it and flatten the slope.
        is_own = Trait.ESTIMATED_DISPERSION in self.family.traits or dispersion > 1 + _CLEAR_EXCESS * np.sqrt(2 / df)
        self.dispersion = max(dispersion, self._floor) if is_own else 1.0
        return (X @ ((y - mean) * self.family.link.slope(mean) / variance))[None] / self.dispersion

    def _information(self, X: Matrix, predictor: Matrix) -> Matrix:
        weights = self.family.expected_information(self.family.link.held_inverse(predictor[0]), self._observed.sizes)
        return (X * weights) @ X.T / self.dispersion

    def update_family(self, X: Matrix) -> None:
        if self.family.parameters:
            self.family = self.family.given(
                [FittedCounts.of(self._observed, self.family.link.held_inverse(self._mode[0] @ X))]
            )


class _Counts:
    def __init__(self, study: Study, family: GeneralizedLinear, width: int) -> None:
        self._observed = Observed.of(study.y, study.weights, None)
        self._regression = _CountRegression(family, self._observed, width)

    def draw(self, X: Matrix, random: np.random.Generator) -> tuple[Matrix, Matrix]:
        coef = self._regression.draw(X, random)
        self._regression.update_family(X)
        return coef, coef @ X

    def log_likelihood(self, predictor: Matrix, rows: Indices) -> Vector:
        family, observed = self._regression.family, self._observed
        kernel = family.log_kernel(observed.y[rows], family.link.held_inverse(predictor[0]), observed.sizes[rows])
        return kernel / self._regression.dispersion


class _Hurdle:
    """Whether an amount is zero, and a gamma model of the rest. One variance function would misjudge the zeros."""

    def __init__(self, y: Vector, width: int) -> None:
        self._y, self._is_positive = y, y > 0
        self._any = LogitRegression(self._is_positive.astype(int), 2, width)
        self._size = _CountRegression(Gamma(), Observed.of(y[self._is_positive], None, None), width)

    def draw(self, X: Matrix, random: np.random.Generator) -> tuple[Matrix, Matrix]:
        coef = np.vstack([self._any.draw(X, random), self._size.draw(X[:, self._is_positive], random)])
        return coef, coef @ X

    def log_likelihood(self, predictor: Matrix, rows: Indices) -> Vector:
        family, is_positive = self._size.family, self._is_positive[rows]
        of_size = family.log_kernel(self._y[rows], family.link.held_inverse(predictor[1]), 1.0) / self._size.dispersion
        return np.where(is_positive, special.log_expit(predictor[0]) + of_size, special.log_expit(-predictor[0]))


def outcome_of(study: Study, factors: Sequence[Indices], width: int) -> Outcome:
    is_amount = study.response.kind == "amount" and study.weights is None and study.target.distinct > 2
    if is_amount and width < np.count_nonzero(study.y) < len(study):
        return _Hurdle(study.y, width)
    if isinstance(family := family_of(study), GeneralizedLinear):
        return _Counts(study, family, width)
    return _Classes(study, width) if study.classes else _Numbers(study, factors)


def target_columns(study: Study) -> Matrix:
    """Return the target encoded as predictors for imputing a feature."""
    if study.classes:
        return (np.arange(1, len(study.classes))[:, None] == study.y).astype(float)
    if isinstance(family := family_of(study), GeneralizedLinear):
        # Half a count, or half the least amount, keeps the link finite at the bounds.
        sizes = 1.0 if study.weights is None else study.weights
        margin = 0.5 / sizes if study.response.is_count else study.y[study.y > 0].min() / 2
        inside = np.clip(study.y, margin, study.response.bounds[1] - margin)
        return standardised(family.link.forward(inside))[None]
    return standardised(study.y)[None]
