"""Maximum likelihood for a family of counts: Newton's method, on any number of chunks."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from regreport.data.chunks import Passes, passes_over
from regreport.data.design import Design
from regreport.data.rows import Rows
from regreport.fitting.families.unbounded import is_at_bound
from regreport.runtime.arrays import Matrix, Vector
from regreport.solvers import newton
from regreport.solvers.products import cross_products
from regreport.solvers.summary import Summary, triangle
from regreport.solvers.sweeps import summed

if TYPE_CHECKING:
    from regreport.fitting.families.glm import GeneralizedLinear

_MOST_STEPS = 100
_MOST_ROUNDS = 50
_RELATIVE_TOLERANCE = 1e-7


@dataclass(frozen=True, eq=False)
class Observed:
    """The numbers that a likelihood needs, for one case of each row."""

    y: Vector
    sizes: Vector
    cases: Vector

    @classmethod
    def of(cls, y: Vector, sizes: Vector | None, cases: Vector | None) -> "Observed":
        ones = np.broadcast_to(1.0, y.shape)
        return cls(y, ones if sizes is None else sizes, ones if cases is None else cases)


@dataclass(frozen=True, eq=False)
class FittedCounts:
    """One batch's observed and expected counts, for one case of each row."""

    counts: Vector
    expected: Vector
    cases: Vector

    @classmethod
    def of(cls, observed: Observed, mean: Vector) -> "FittedCounts":
        counts = np.rint(observed.y * observed.sizes)
        # The counts of all rows are in memory at once, and most fit in a byte.
        if (most := int(counts.max())) <= np.iinfo(np.uint32).max:
            counts = counts.astype(np.min_scalar_type(most))
        return cls(counts, mean * observed.sizes, observed.cases)


def common_mean(family: "GeneralizedLinear", observed: Observed) -> Vector:
    """Return the null model's mean: a weighted average, iterated because the weights may depend on it."""
    weights, before = observed.cases * observed.sizes, np.nan
    for _ in range(_MOST_STEPS):
        # A round trip through the link keeps the mean off the bounds.
        mean = family.link.held_inverse(family.link.forward(np.average(observed.y, weights=weights, keepdims=True)))
        if np.isclose(mean[0], before, rtol=_RELATIVE_TOLERANCE, atol=0):
            break
        weights, before = observed.cases / family.variance(mean, observed.sizes), mean[0]
    return mean


def starting_point(
    family: "GeneralizedLinear", design: Design, pilot: Rows | None
) -> tuple["GeneralizedLinear", Vector | None]:
    """Return the fit to the pilot rows as a start, unless a coefficient diverges there and would be slow to return."""
    if pilot is None:
        return family, None
    fitted, coef = maximise(family, passes_over(pilot), design, Observed.of(pilot.y, pilot.sizes, pilot.frequency))
    at_bound = is_at_bound(fitted, pilot.y, fitted.link.held_inverse(design.operand(pilot) @ coef), pilot.weights)
    return (family, None) if at_bound.any() else (fitted, coef)


def maximise(
    family: "GeneralizedLinear", passes: Passes, design: Design, observed: Observed, start: Vector | None = None
) -> tuple["GeneralizedLinear", Vector]:
    """Maximise the likelihood on a full-rank design. Return the fitted family and the coefficients."""
    coef = np.zeros(len(design)) if start is None else start
    if design.intercept and start is None:
        coef[0] = family.link.forward(np.average(observed.y, weights=observed.cases * observed.sizes, keepdims=True))[0]
    for _ in range(_MOST_ROUNDS):
        coef = _newton_coef(family, passes, design, coef)
        if not family.parameters:
            break
        before, family = family, family.given(list(passes(partial(_fitted_counts, family, design, coef))))
        if np.allclose([*before.parameters.values()], [*family.parameters.values()], rtol=_RELATIVE_TOLERANCE, atol=0):
            break
    return family, coef


def max_log_kernel(family: "GeneralizedLinear", passes: Passes, design: Design, start: Vector) -> float:
    """Return the maximum log likelihood up to a constant, with the family's own parameters held fixed."""
    return summed(passes, partial(_likelihood_parts, family, design, _newton_coef(family, passes, design, start)))[0]


def _newton_coef(family: "GeneralizedLinear", passes: Passes, design: Design, start: Vector) -> Vector:
    def likelihood(coef: Vector) -> tuple[float, Vector, Matrix]:
        return summed(passes, partial(_likelihood_parts, family, design, coef))

    return newton.maximise(likelihood, start, partial(information_factor, family, passes, design), family.tolerance)


def information_factor(family: "GeneralizedLinear", passes: Passes, design: Design, coef: Vector) -> Matrix:
    """Return the expected information's triangular factor, from the weighted rows: cross products would lose digits."""
    summary = Summary.merge(passes(partial(_weighted_summary, family, design, coef)))
    return triangle(summary.factor[:, :-1])


def _weighted_summary(family: "GeneralizedLinear", design: Design, coef: Vector, rows: Rows) -> Summary:
    Z = design.operand(rows)
    weights = rows.cases * family.expected_information(family.link.held_inverse(Z @ coef), rows.sizes)
    return Summary.of(Z, np.zeros(len(rows)), weights)


def _likelihood_parts(
    family: "GeneralizedLinear", design: Design, coef: Vector, rows: Rows
) -> tuple[float, Vector, Matrix]:
    """Return these rows' log likelihood up to a constant, its gradient, and the observed information."""
    Z, sizes = design.operand(rows), 1.0 if rows.weight is None else rows.sizes
    mean = family.link.held_inverse(Z @ coef)
    value = float(np.sum(rows.cases * family.log_kernel(rows.y, mean, sizes)))
    by_predictor = rows.cases * (rows.y - mean) * family.link.slope(mean) / family.variance(mean, sizes)
    return value, by_predictor @ Z, cross_products(Z, rows.cases * family.observed_information(rows.y, mean, sizes))


def _fitted_counts(family: "GeneralizedLinear", design: Design, coef: Vector, rows: Rows) -> FittedCounts:
    return FittedCounts.of(
        Observed.of(rows.y, rows.sizes, rows.frequency), family.link.held_inverse(design.operand(rows) @ coef)
    )
