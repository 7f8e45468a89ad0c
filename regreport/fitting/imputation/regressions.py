"""Regressions whose parameters are drawn from their posterior. Predictors are standardised, as columns by rows."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np
from scipy.linalg import cho_solve, solve_triangular

from regreport.runtime.arrays import Indices, Matrix, Vector
from regreport.solvers.links import softmax

# This ridge penalty, in units of rows, is just enough to keep collinear predictors solvable.
_RIDGE = 0.01
# A prior SD of 2.5 on the link's scale keeps separated classes finite.
_PRIOR_PRECISION = 1 / 2.5**2
_MOST_STEPS = 30
_LONGEST_STEP = 1.5
# From this many rows on, the information changes too little between sweeps to be recomputed in each.
_STEADY_ROWS = 2000


def _noise(factor: Matrix, random: np.random.Generator) -> Vector:
    """Draw a centred normal vector whose precision has this lower Cholesky factor."""
    return solve_triangular(factor.T, random.standard_normal(len(factor)), check_finite=False)


class NormalRegression:
    """A linear regression with a random intercept for each level of each factor. Each draw is one Gibbs step."""

    def __init__(self, y: Vector, factors: Sequence[Indices]) -> None:
        self.observe(y)
        self._factors = factors
        self._intercepts = [np.zeros(levels.max() + 1) for levels in factors]
        self._variances = [1.0] * len(factors)
        self.coef, self.sigma = np.zeros(0), 1.0

    def observe(self, y: Vector) -> None:
        """Set the response `y`, which is standardised, and NaN where it is missing."""
        self._is_observed, self._y = ~np.isnan(y), np.nan_to_num(y)

    def draw(self, X: Matrix, used: Indices, gram: Matrix, random: np.random.Generator) -> tuple[Vector, Vector]:
        """Return every row's fitted mean and its drawn mean. `gram` has the cross products of the observed rows."""
        of_levels = self._of_levels()
        y = (self._y - of_levels) * self._is_observed
        factor = np.linalg.cholesky(gram[np.ix_(used, used)] + _RIDGE * np.eye(len(used)))
        self.coef = np.zeros(len(X))
        self.coef[used] = cho_solve((factor, True), (X @ y)[used], check_finite=False)
        fitted = self.coef @ X
        residuals = (y - fitted) * self._is_observed
        df = max(int(self._is_observed.sum()) - len(used), 1)
        self.sigma = float(np.sqrt((residuals @ residuals + _RIDGE**2) / random.chisquare(df)))
        self.coef[used] += self.sigma * _noise(factor, random)
        drawn = self.coef @ X
        self._draw_intercepts(self._y - drawn, random)
        of_levels = self._of_levels()
        return fitted + of_levels, drawn + of_levels

    def _of_levels(self) -> Vector | float:
        return sum((own[levels] for own, levels in zip(self._intercepts, self._factors, strict=True)), 0.0)

    def _draw_intercepts(self, residuals: Vector, random: np.random.Generator) -> None:
        for position, (own, levels) in enumerate(zip(self._intercepts, self._factors, strict=True)):
            partial_residuals = (residuals - self._of_levels() + own[levels]) * self._is_observed
            precision = np.bincount(levels, self._is_observed) + self.sigma**2 / self._variances[position]
            own[:] = (
                np.bincount(levels, partial_residuals) + self.sigma * np.sqrt(precision) * random.normal(size=len(own))
            ) / precision
            # The floor lets a variance that has come near zero grow again.
            self._variances[position] = (own @ own + 0.1 * self.sigma**2) / random.chisquare(len(own))


class NewtonRegression(ABC):
    """A regression drawn from the normal approximation at its mode, which is sought from the last sweep's mode."""

    def __init__(self, blocks: int, width: int) -> None:
        self._mode = np.zeros((blocks, width))
        self._factor: Matrix | None = None

    @abstractmethod
    def _score(self, X: Matrix, predictor: Matrix) -> Matrix:
        """Return the log likelihood's gradient, as blocks by columns."""

    @abstractmethod
    def _information(self, X: Matrix, predictor: Matrix) -> Matrix: ...

    def draw(self, X: Matrix, random: np.random.Generator) -> Matrix:
        """Draw coefficients as blocks by columns. The first column is the constant, whose prior is nearly flat."""
        prior = np.full(self._mode.shape, _PRIOR_PRECISION)
        prior[:, 0] = _RIDGE
        for number in range(_MOST_STEPS):
            predictor = self._mode @ X
            score = (self._score(X, predictor) - prior * self._mode).ravel()
            if self._factor is None or number or X.shape[1] < _STEADY_ROWS:
                self._factor = np.linalg.cholesky(self._information(X, predictor) + np.diag(prior.ravel()))
            step = cho_solve((self._factor, True), score, check_finite=False)
            self._mode += step.reshape(prior.shape) * _LONGEST_STEP / max(np.abs(step).max(), _LONGEST_STEP)
            # From within the sampling error of the mode, one step comes close enough.
            if step @ score < len(step):
                break
        assert self._factor is not None
        return self._mode + _noise(self._factor, random).reshape(prior.shape)


class LogitRegression(NewtonRegression):
    def __init__(self, classes: Indices, n_classes: int, width: int) -> None:
        super().__init__(n_classes - 1, width)
        self.observe(classes)

    def observe(self, classes: Indices) -> None:
        self._indicators = np.arange(1, len(self._mode) + 1)[:, None] == classes

    def _score(self, X: Matrix, predictor: Matrix) -> Matrix:
        return (self._indicators - probabilities_of(predictor)[1:]) @ X.T

    def _information(self, X: Matrix, predictor: Matrix) -> Matrix:
        probabilities = probabilities_of(predictor)[1:]
        weighted = (probabilities[:, None] * X).reshape(-1, X.shape[1])
        information = -(weighted @ weighted.T)
        for start in range(0, len(weighted), len(X)):
            own = slice(start, start + len(X))
            information[own, own] += weighted[own] @ X.T
        return information


def probabilities_of(predictor: Matrix) -> Matrix:
    """Return probabilities as classes by rows, from each later class's log odds against the first."""
    return softmax(np.vstack([np.zeros(predictor.shape[1]), predictor]))


def choose(weights: Matrix, count: int, random: np.random.Generator) -> Indices:
    """Draw `count` row indices for each column, with probabilities in proportion to the weights."""
    totals = weights.cumsum(0)
    marks = random.random((count, weights.shape[1])) * totals[-1]
    return (totals[:-1, None] <= marks).sum(0)
