"""Terms that earlier ones determine, exactly or nearly."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from scipy.linalg import solve_triangular

from regreport.data.chunks import Chunks, Passes, sweep_over
from regreport.data.design import Design
from regreport.data.summaries import Summaries
from regreport.fitting.fit import Fit
from regreport.runtime.arrays import Indices, Matrix, Vector
from regreport.solvers.least_squares import LeastSquares, least_squares
from regreport.solvers.products import Operand
from regreport.solvers.summary import condition, triangle
from regreport.solvers.sweeps import Sweep

_MOST_TRACED = 200
# A term's part in an aliased one is rounding error below this share of the largest part.
_NO_PART = 1e-6
# Up to this condition number, cross products of the columns keep about ten digits.
_COLLINEAR = 1e3


def without_aliased(chunks: Chunks, summaries: Summaries) -> tuple[Design, LeastSquares]:
    """Return the design without its aliased terms, and the least-squares solution on it."""
    while True:
        full, solution = summaries.design, least_squares(summaries[chunks.study.split.everything])
        if len(solution.kept) == len(full):
            return full, solution
        design = full.select(solution.kept)
        # Dropping x but not x² means that x can no longer be centred, and the columns change.
        if len(design) >= len(chunks.study) or summaries.holds(design):
            return design, solution
        summaries = Summaries.of(chunks, design)


def linear_dependencies(fit: Fit) -> list[list[str]]:
    """Return, for each aliased term, its features followed by those that determine it."""
    if not fit.aliased:
        return []
    full, aliased_labels = fit.study.design, set(fit.aliased)
    aliased = [position for position, label in enumerate(full.labels) if label in aliased_labels][:_MOST_TRACED]
    # All rows are used, because a sample can lack the level that makes the dependency.
    factor = np.empty((0, len(fit.design) + len(aliased)))
    for rows in fit.study.batches(2 * len(full)):
        batch = triangle(np.hstack([fit.design.matrix(rows), full.matrix(rows)[:, aliased]]))
        factor = triangle(np.vstack([factor, batch]))
    kept_columns, aliased_columns = np.hsplit(factor, [len(fit.design)])
    weights = np.linalg.lstsq(kept_columns, aliased_columns)[0]
    parts = np.abs(weights) * np.linalg.norm(kept_columns, axis=0)[:, None]

    dependencies = []
    for position, part in zip(aliased, parts.T, strict=True):
        determining = [fit.design.terms[column] for column in np.flatnonzero(part > _NO_PART * part.max())]
        terms = [full.terms[position], *determining]
        dependencies.append(tuple(dict.fromkeys(name for term in terms for name in term.variables)))
    return [list(names) for names in dict.fromkeys(dependencies)]


def preconditioner(R: Matrix, cases: float) -> Matrix | None:
    """Return B such that Z B⁻¹ is well conditioned for fitting, given Z's factor R; None if Z already is."""
    return R / np.sqrt(cases) if condition(R / np.linalg.norm(R, axis=0)) > _COLLINEAR else None


def sweep_in(basis: Matrix | None, passes: Passes, design: Design) -> Sweep:
    sweep = sweep_over(passes, design)
    if basis is None:
        return sweep
    root = solve_triangular(basis, np.eye(len(design)))
    return lambda function: sweep(partial(_rotated, root, function))


def _rotated(root: Matrix, function: Callable[..., Any], Z: Operand, y: Indices, weights: Vector | None) -> Any:
    return function(Z @ root, y, weights)
