"""The cumulative logit likelihood of ordered classes, which have proportional odds.

The log odds of lying above class k are Zβ − cut k. The parameters are β, and then every cut but the one below the
`event` class, which is zero. So Zβ is the log odds of reaching that class.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy import special

from regreport.runtime.arrays import Indices, Matrix, Vector
from regreport.solvers.newton import maximise
from regreport.solvers.products import Operand, cross_products
from regreport.solvers.sweeps import Sweep, summed


def ordinal_probabilities(linear: Vector, cuts: Vector) -> Matrix:
    """Return classes by rows. Written as a product, a probability keeps its digits far out in a tail."""
    edges = np.array([-np.inf, *cuts, np.inf])[:, None]
    return special.expit(linear - edges[:-1]) * special.expit(edges[1:] - linear) * -np.expm1(edges[:-1] - edges[1:])


@dataclass(frozen=True)
class Cumulative:
    n_classes: int
    event: int

    @property
    def free_cuts(self) -> Indices:
        return np.delete(np.arange(self.n_classes - 1), self.event - 1)

    def split(self, params: Vector) -> tuple[Vector, Vector]:
        """Return the coefficients and all the cuts."""
        width = len(params) - len(self.free_cuts)
        return params[:width], np.insert(params[width:], self.event - 1, 0)

    def start(self, counts: Vector, width: int) -> Vector:
        """Return the fit without features to classes of these sizes. The design's first column is its intercept."""
        above = special.logit(1 - np.cumsum(counts)[:-1] / counts.sum())
        intercept = above[self.event - 1]
        return np.concatenate([[intercept], np.zeros(width - 1), (intercept - above)[self.free_cuts]])

    def _sides(self, params: Vector, Z: Operand, y: Indices) -> tuple[Vector, Vector, Vector]:
        """Return each row's log odds of reaching its class and of passing it, and the gap between them."""
        coef, cuts = self.split(params)
        edges, linear = np.array([-np.inf, *cuts, np.inf]), Z @ coef
        return linear - edges[y], linear - edges[y + 1], np.diff(edges)[y]

    def _on_cuts(self, y: Indices, of_lower: Vector, of_upper: Vector) -> Matrix:
        """Return free cuts by rows, with each row's values at the cuts on the two sides of its class."""
        cuts = self.free_cuts[:, None]
        return (cuts == y - 1) * of_lower + (cuts == y) * of_upper

    def scores(self, params: Vector, Z: Operand, y: Indices) -> tuple[Vector, Matrix]:
        """Return each row's derivative of its log likelihood in the linear predictor, and in the free cuts."""
        reach, beyond, gap = self._sides(params, Z, y)
        lower, upper, of_gap = special.expit(-reach), special.expit(beyond), np.exp(-gap) / -np.expm1(-gap)
        return lower - upper, self._on_cuts(y, -lower - of_gap, upper + of_gap)

    def likelihood(
        self, params: Vector, Z: Operand, y: Indices, weights: Vector | None
    ) -> tuple[float, Vector, Matrix]:
        """Return these rows' log likelihood, its gradient and the observed information."""
        cases = np.ones(len(y)) if weights is None else weights
        reach, beyond, gap = self._sides(params, Z, y)
        value = cases @ (special.log_expit(reach) + special.log_expit(-beyond) + np.log(-np.expm1(-gap)))
        by_linear, by_cuts = self.scores(params, Z, y)
        lower, upper = (cases * special.expit(side) * special.expit(-side) for side in (reach, beyond))
        shared = cases * np.exp(-gap) / np.expm1(-gap) ** 2
        with_coef = -self._on_cuts(y, lower, upper) @ Z
        own = np.bincount(y, lower + shared, self.n_classes)[1:] + np.bincount(y, upper + shared, self.n_classes)[:-1]
        between = np.diag(np.bincount(y, shared, self.n_classes)[1:-1], 1)
        of_cuts = (np.diag(own) - between - between.T)[np.ix_(self.free_cuts, self.free_cuts)]
        information = np.block([[cross_products(Z, lower + upper), with_coef.T], [with_coef, of_cuts]])
        return float(value), np.concatenate([(cases * by_linear) @ Z, by_cuts @ cases]), information

    def maximum(self, sweep: Sweep, start: Vector, l2: float = 0.0) -> Vector:
        """Return the parameters at the maximum. `l2` is a ridge on the slopes."""
        ridge = np.zeros(len(start))
        ridge[1 : len(start) - len(self.free_cuts)] = l2

        def likelihood(params: Vector) -> tuple[float, Vector, Matrix]:
            if (np.diff(self.split(params)[1]) <= 0).any():
                return -np.inf, params, np.empty(0)
            value, score, information = summed(sweep, partial(self.likelihood, params))
            return value - ridge @ params**2 / 2, score - ridge * params, information + np.diag(ridge)

        return maximise(likelihood, start)
