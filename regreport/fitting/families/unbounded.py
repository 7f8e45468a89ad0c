"""Coefficients without a finite estimate, such as that of a level whose counts are all zero or all successes."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from scipy.linalg import null_space

from regreport.data.chunks import Passes
from regreport.data.design import Design
from regreport.data.rows import Rows
from regreport.fitting.separation import NO_ROWS
from regreport.runtime.arrays import Mask, Matrix, Vector
from regreport.solvers.summary import Summary

if TYPE_CHECKING:
    from regreport.fitting.families.glm import GeneralizedLinear

# A row's expected count comes within this many tolerances of a bound only if no other row holds it back.
_NO_EVENTS = 1e3
# A term's loading on a direction is rounding error below this share.
_NEGLIGIBLE = 1e-8


def is_at_bound(family: "GeneralizedLinear", y: Vector, mean: Vector, weights: Vector) -> Mask:
    """Flag the rows observed and fitted at a bound of the link. `weights` turn a rate or share into a count."""
    return np.isin(y, family.link.bounds) & (np.abs(y - mean) * weights < _NO_EVENTS * family.tolerance)


def unbounded_directions(family: "GeneralizedLinear", passes: Passes, design: Design, coef: Vector) -> Matrix:
    """Return the coefficient directions, one per row, that move only observations at a bound."""
    inner = Summary.merge(passes(partial(_inner_rows, family, design, coef)))
    return null_space(inner.factor[:, :-1], rcond=NO_ROWS).T


def terms_along(directions: Matrix, design: Design) -> list[str]:
    contrasts = design.to_original.toarray()
    shares = np.linalg.norm(contrasts @ directions.T, axis=1) / np.linalg.norm(contrasts, axis=1)
    return [label for label, share in zip(design.labels, shares, strict=True) if share > _NEGLIGIBLE]


def _inner_rows(family: "GeneralizedLinear", design: Design, coef: Vector, rows: Rows) -> Summary:
    Z = design.matrix(rows)
    at_bound = is_at_bound(family, rows.y, family.link.held_inverse(Z @ coef), rows.weights)
    return Summary.of(Z, np.zeros(len(rows)), np.where(at_bound, 0.0, 1.0))
