"""Maximum likelihood for a family of counts: Newton's method, on any number of chunks."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from scipy.linalg import cho_solve

from regreport.data.chunks import Passes, passes_over
from regreport.data.design import Design
from regreport.data.rows import Rows
from regreport.fitting.families.unbounded import is_at_bound
from regreport.runtime.arrays import Matrix, Vector
from regreport.solvers.products import cross_products
from regreport.solvers.summary import Summary, triangle
from regreport.solvers.sweeps import summed

if TYPE_CHECKING:
    from regreport.fitting.families.glm import GeneralizedLinear

_MOST_STEPS = 100
# In log likelihood. A level whose counts are all zero stops here too, with a vast error, as it does in R.
_CONVERGED = 1e-10
# A step that gains less is not worth a pass over the rows to mend its rounding.
_MATERIAL_GAIN = 1e-8
# Of the log likelihood: a fall this small is the rounding of its sum.
_ROUNDING = 1e-12
# Keeps a step defined where such a level has next to no information left.
_RIDGE = 1e-14
# In a linear predictor of unit scale. A longer step can overshoot to where the likelihood is flat.
_LONGEST_STEP = 10.0
_MOST_ROUNDS = 50
_SETTLED = 1e-7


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
    """One batch's counts and what a fit expects of them, for one case of each row."""

    counts: Vector
    expected: Vector
    cases: Vector

    @classmethod
    def of(cls, observed: Observed, mean: Vector) -> "FittedCounts":
        counts = np.rint(observed.y * observed.sizes)
        # Those of all rows are held at once, and most fit in a byte.
        if (most := int(counts.max())) <= np.iinfo(np.uint32).max:
            counts = counts.astype(np.min_scalar_type(most))
        return cls(counts, mean * observed.sizes, observed.cases)


def common_mean(family: "GeneralizedLinear", observed: Observed) -> Vector:
    """The one mean that suits all rows best: a weighted one, whose weights may depend on it."""
    weights, before = observed.cases * observed.sizes, np.nan
    for _ in range(_MOST_STEPS):
        # The link keeps it off the bounds.
        mean = family.mean(family.link(np.average(observed.y, weights=weights, keepdims=True)))
        if np.isclose(mean[0], before, rtol=_SETTLED, atol=0):
            break
        weights, before = observed.cases / family.variance(mean, observed.sizes), mean[0]
    return mean


def starting_point(
    family: "GeneralizedLinear", design: Design, pilot: Rows | None
) -> tuple["GeneralizedLinear", Vector | None]:
    """The fit to some of the rows, unless a coefficient runs off on them, from where the way back would be long."""
    if pilot is None:
        return family, None
    fitted, coef = maximise(family, passes_over(pilot), design, Observed.of(pilot.y, pilot.sizes, pilot.frequency))
    at_bound = is_at_bound(fitted, pilot.y, fitted.mean(design.operand(pilot) @ coef), pilot.weights)
    return (family, None) if at_bound.any() else (fitted, coef)


def maximise(
    family: "GeneralizedLinear", passes: Passes, design: Design, observed: Observed, start: Vector | None = None
) -> tuple["GeneralizedLinear", Vector]:
    """The family with its own parameters, and the coefficients of a full-rank design."""
    coef = np.zeros(len(design)) if start is None else start
    if design.intercept and start is None:
        coef[0] = family.link(np.average(observed.y, weights=observed.cases * observed.sizes, keepdims=True))[0]
    for _ in range(_MOST_ROUNDS):
        coef = _climb(family, passes, design, coef)
        if not family.parameters:
            break
        before, family = family, family.given(list(passes(partial(_fitted_counts, family, design, coef))))
        if np.allclose([*before.parameters.values()], [*family.parameters.values()], rtol=_SETTLED, atol=0):
            break
    return family, coef


def highest_likelihood(family: "GeneralizedLinear", passes: Passes, design: Design, start: Vector) -> float:
    """Its logarithm but for a constant, with the family's own parameters held."""
    return summed(passes, partial(_likelihood_parts, family, design, _climb(family, passes, design, start)))[0]


def _climb(family: "GeneralizedLinear", passes: Passes, design: Design, coef: Vector) -> Vector:
    def evaluate(coef: Vector) -> tuple[float, Vector, Matrix]:
        return summed(passes, partial(_likelihood_parts, family, design, coef))

    value, score, information = evaluate(coef)
    for _ in range(_MOST_STEPS):
        step = _newton_step(score, information)
        gain = abs(step @ score)
        if gain > _MATERIAL_GAIN and not np.isclose(step @ information @ step, gain, rtol=1e-3, atol=0):
            # The cross products of nearly collinear columns have no digits left.
            R = information_factor(family, passes, design, coef)
            step = cho_solve((R, False), score) if R.diagonal().all() else step
        if step @ score < _CONVERGED:
            return coef + step
        reach = np.sqrt(step @ score / information.diagonal().max())
        step *= _LONGEST_STEP / max(reach, _LONGEST_STEP)
        lowest = value - _ROUNDING * abs(value)
        while (trial := evaluate(coef + step))[0] < lowest:
            step /= 2
        coef, (value, score, information) = coef + step, trial
    return coef


def _newton_step(score: Vector, information: Matrix) -> Vector:
    scales = np.sqrt(information.diagonal())
    balanced = information / np.outer(scales, scales) + _RIDGE * np.eye(len(score))
    return np.linalg.solve(balanced, score / scales) / scales


def information_factor(family: "GeneralizedLinear", passes: Passes, design: Design, coef: Vector) -> Matrix:
    """From the weighted rows, which keep digits that their cross products would lose."""
    summary = Summary.merge(passes(partial(_weighted_summary, family, design, coef)))
    return triangle(summary.factor[:, :-1])


def _weighted_summary(family: "GeneralizedLinear", design: Design, coef: Vector, rows: Rows) -> Summary:
    Z = design.operand(rows)
    weights = rows.cases * family.expected_information(family.mean(Z @ coef), rows.sizes)
    return Summary.of(Z, np.zeros(len(rows)), weights)


def _likelihood_parts(
    family: "GeneralizedLinear", design: Design, coef: Vector, rows: Rows
) -> tuple[float, Vector, Matrix]:
    """These rows' log likelihood but for a constant, its gradient, and the observed information."""
    Z, sizes = design.operand(rows), 1.0 if rows.weight is None else rows.sizes
    mean = family.mean(Z @ coef)
    value = float(np.sum(rows.cases * family.log_kernel(rows.y, mean, sizes)))
    by_predictor = rows.cases * (rows.y - mean) * family.slope(mean) / family.variance(mean, sizes)
    return value, by_predictor @ Z, cross_products(Z, rows.cases * family.observed_information(rows.y, mean, sizes))


def _fitted_counts(family: "GeneralizedLinear", design: Design, coef: Vector, rows: Rows) -> FittedCounts:
    return FittedCounts.of(Observed.of(rows.y, rows.sizes, rows.frequency), family.mean(design.operand(rows) @ coef))
