"""The choice of scale, products and penalties, from one set of rows alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from regreport.runtime.arrays import Mask, Matrix, Vector
from regreport.solvers.additive.basis import Basis, Kind
from regreport.solvers.additive.evidence import Ridge, gram_of, ridge, updated_variances
from regreport.solvers.additive.responses import Response
from regreport.solvers.additive.screening import promising_products

# More updates than these predict no better. Under a link each is also a Newton step, so a few more are needed.
_UPDATES, _LINKED_UPDATES = 3, 5
# The updates start from these variances, in standard units.
_OWN_VARIANCE, _PRODUCT_VARIANCE, _DISPERSION = 0.1, 0.003, 0.3
# With dependent rows the evidence is overconfident, so the folds choose one of these factors for the prior variances.
_SHRINKAGE_FACTORS = (1.0, 3e-2, 1e-3, 1e-6)
# Few units give noisy folds, so each step towards less shrinkage must save this / units as a share of the loss.
_PRICE_OF_TRUST = 3.0
_WORTH_A_SCALE = 0.005
# A curve or product is dropped if it moves the predictions by less than this share of the error variance.
_NEGLIGIBLE = 2e-3


@dataclass(frozen=True, eq=False)
class Folds:
    """Cross-validation folds for rows that are dependent within `units` groups or periods."""

    # Each pair marks the rows to fit and the rows to score.
    masks: Sequence[tuple[Mask, Mask]]
    units: int


@dataclass(frozen=True, eq=False)
class Columns:
    basis: Basis
    # The matrix is columns by rows.
    matrix: Matrix
    weights: Vector

    @cached_property
    def gram(self) -> Matrix:
        """Return the weighted Gram matrix, which all scales without a link share."""
        return gram_of(self.matrix, self.weights / self.weights.mean())


@dataclass(frozen=True, kw_only=True, eq=False)
class Tuned:
    """A ridge fit to the working response `z`, whose penalties are the dispersion over each group's variance."""

    columns: Columns
    response: Response
    variances: Vector
    dispersion: float
    z: Vector
    weights: Vector
    gram: Matrix

    @property
    def penalties(self) -> Vector:
        return np.append(0, self.dispersion / self.variances[self.columns.basis.group_of])

    @cached_property
    def fit(self) -> Ridge:
        return ridge(self.gram, self.columns.matrix @ (self.weights * self.z), self.penalties)

    @cached_property
    def scores(self) -> Vector:
        return self.fit.coef @ self.columns.matrix

    def updated(self) -> "Tuned":
        basis, squares = self.columns.basis, float(self.weights @ (self.z - self.scores) ** 2)
        variances = updated_variances(self.fit, basis.group_of, basis.kinds)
        # A curve that may wiggle may also bend.
        wiggles = np.flatnonzero(basis.kinds == Kind.WIGGLE)
        variances[wiggles - 1] = np.maximum(variances[wiggles - 1], variances[wiggles])
        dispersion = self.response.dispersion(squares, self.fit.effective_df.sum())
        return _posed(self.columns, self.response, self.scores, variances, dispersion)

    def held_out_losses(self, folds: Folds, factors: Sequence[Vector | float]) -> list[float]:
        """Return the cross-validated loss with the prior variances multiplied by each of `factors`."""
        matrix, weighted = self.columns.matrix, self.weights * self.z
        penalties = [replace(self, variances=self.variances * factor).penalties for factor in factors]
        scores = np.full((len(factors), len(self.z)), np.nan)
        for train, held_out in folds.masks:
            gram = self.gram - gram_of(matrix[:, ~train], self.weights[~train])
            moments = matrix @ (weighted * train)
            coef = np.array([ridge(gram, moments, each, self.gram).coef for each in penalties])
            scores[:, held_out] = coef @ matrix[:, held_out]
        return [self.response.loss(each) for each in scores]

    def loss(self, folds: Folds | None) -> float:
        """Return the cross-validated loss, or the leave-one-out loss if there are no folds."""
        if folds:
            return self.held_out_losses(folds, [1.0])[0]
        leverage = np.minimum(self.fit.leverage(self.columns.matrix, self.weights), 0.99)
        return self.response.loss(self.z - (self.z - self.scores) / (1 - leverage))

    def sum_of_squares(self, start: int, stop: int) -> float:
        """Return the weighted sum of squares that a run of the columns after the intercept adds to the scores."""
        chosen = slice(1 + start, 1 + stop)
        coef = self.fit.coef[chosen]
        return max(float(coef @ self.gram[chosen, chosen] @ coef), 0.0)

    def needed_groups(self) -> Mask:
        basis = self.columns.basis
        edges = np.searchsorted(basis.group_of, np.arange(len(basis.kinds) + 1)).tolist()
        squares = np.array([self.sum_of_squares(*span) for span in pairwise(edges)])
        needed = (basis.kinds < Kind.CURVE) | (squares > _NEGLIGIBLE * self.dispersion * len(self.z))
        needed[np.flatnonzero(needed & (basis.kinds == Kind.WIGGLE)) - 1] = True
        return needed


def _posed(columns: Columns, response: Response, scores: Vector, variances: Vector, dispersion: float) -> Tuned:
    z, weights = response.working(scores)
    gram = gram_of(columns.matrix, weights) if response.is_linked else columns.gram
    return Tuned(
        columns=columns, response=response, variances=variances, dispersion=dispersion, z=z, weights=weights, gram=gram
    )


def _settled(tuned: Tuned, updates: int) -> Tuned:
    for _ in range(updates):
        tuned = tuned.updated()
    return tuned


def tune(curves: Basis, values: Matrix, responses: Sequence[Response], folds: Folds | None) -> Tuned:
    """Choose among `responses` with the curves alone, then add products and tune the penalties."""
    weights = responses[0].weights
    columns, variances = Columns(curves, curves.matrix(values), weights), np.full(len(curves.kinds), _OWN_VARIANCE)
    candidates = [
        _settled(_posed(columns, each, each.start, variances, 1.0), _LINKED_UPDATES)
        if each.is_linked
        else _settled(_posed(columns, each, each.start, variances, _DISPERSION), _UPDATES)
        for each in responses
    ]
    best = _best_scale(candidates, folds)

    spans = zip(curves.starts[:-1] - 1, curves.starts[1:] - 1, strict=True)
    strengths = np.sqrt([best.sum_of_squares(*span) for span in spans])
    if products := promising_products(curves, values, strengths, best.weights * (best.z - best.scores)):
        basis = Basis(curves.margins, products)
        columns = Columns(basis, basis.matrix(values), weights)
        variances = np.append(best.variances, np.full(len(products), _PRODUCT_VARIANCE))
        best = _settled(_posed(columns, best.response, best.scores, variances, best.dispersion), _UPDATES)
    return _with_shrinkage(best, folds) if folds else best


def _best_scale(candidates: Sequence[Tuned], folds: Folds | None) -> Tuned:
    """Return the candidate with the least loss. The first is the easiest to read, so others must beat it clearly."""
    if len(candidates) == 1:
        return candidates[0]
    losses = np.array([each.loss(folds) for each in candidates])
    losses[0] *= 1 - _WORTH_A_SCALE
    return candidates[int(losses.argmin())]


def _with_shrinkage(tuned: Tuned, folds: Folds) -> Tuned:
    """Scale the prior variances by one factor for terms that could memorise units, and one for the other curves."""
    basis = tuned.columns.basis
    marks_unit = np.array(
        [any(basis.margins[each].source.marks_unit for each in own) for _, own, _ in basis.groups], bool
    )
    suspect, others = marks_unit & (basis.kinds > Kind.LINE), ~marks_unit & (basis.kinds >= Kind.CURVE)
    factors, prices = [], []
    for step, shrinkage in enumerate(_SHRINKAGE_FACTORS if suspect.any() else _SHRINKAGE_FACTORS[:1]):
        for other_shrinkage in _SHRINKAGE_FACTORS[:2]:
            factors.append(np.where(suspect, shrinkage, np.where(others, other_shrinkage, 1.0)))
            prices.append((1 + _PRICE_OF_TRUST / folds.units) ** -step)
    losses = np.multiply(tuned.held_out_losses(folds, factors), prices)
    return replace(tuned, variances=tuned.variances * factors[int(losses.argmin())])
