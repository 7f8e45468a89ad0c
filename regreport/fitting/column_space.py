"""Whether one model's columns are combinations of another's, whatever their terms are called."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scipy.linalg import solve_triangular

from regreport.data.design import Design
from regreport.data.rows import batch_rows
from regreport.data.study import Study
from regreport.fitting.fit import Fit
from regreport.runtime.arrays import Indices, Matrix
from regreport.solvers.absorbing import Absorber, indicators
from regreport.solvers.summary import triangle

# A column that leaves less than this share of its variance unexplained does so by rounding alone.
_UNEXPLAINED = 1e-10
# A constant column has no variance, so its tolerance is this share of its sum of squares.
_ROUNDING = 1e-20


def expressed_in(inner: Fit, outer: Fit) -> Matrix | None:
    """Return the terms of `inner`, one per column, as combinations of those of `outer`; None if it is not nested.

    Both are fits to the same rows. Where `outer` absorbs levels, neither intercept is among the terms.
    """
    width = len(outer.design) - (outer.study.levels is not None)
    totals, squares = np.sum([(X.sum(0), np.square(X).sum(0)) for _, X in _batches(inner, outer)], axis=0)
    R = np.empty((0, len(squares)))
    for X in _swept(inner, outer, squares):
        R = triangle(np.vstack([R, triangle(X)]))
    variation = np.maximum(squares - totals**2 / len(outer.study), 0)
    allowed = _UNEXPLAINED * variation + _ROUNDING * squares
    if (np.square(R[width:, width:]).sum(0) > allowed[width:]).any():
        return None
    terms = slice(width, -1 if inner.study.levels is not None else None)
    return solve_triangular(R[:width, :width], R[:width, terms])


def _batches(inner: Fit, outer: Fit) -> Iterator[tuple[Indices, Matrix]]:
    """Yield batches of the columns of `outer`, then of `inner`, then one for the levels that `inner` absorbs."""
    has_levels, levels = outer.study.levels is not None, inner.study.levels
    # The designs are rebuilt to give the columns as they were before any levels were absorbed.
    designs = [
        (outer.study, Design(outer.design.terms)),
        (_filled_as(outer.study, inner.study), Design(inner.design.terms)),
    ]
    # A random mix of all the levels lies in a space only if each of them does.
    mix = None if levels is None else np.random.default_rng(0).normal(size=levels.max() + 1)[levels].sum(0)
    step, n = batch_rows(len(outer.design) + len(inner.design)), len(outer.study)
    for start in range(0, n, step):
        index = np.arange(start, min(start + step, n))
        parts = [
            design.matrix(study.take(index))[:, int(has_levels and design.intercept) :] for study, design in designs
        ]
        yield index, np.column_stack(parts if mix is None else [*parts, mix[index]])


def _filled_as(other: Study, study: Study) -> Study:
    """Return `study` with the imputed values of `other`, as each model may have imputed in its own way."""
    shared = {name: other.features[name] for name in study.gaps if name in other.gaps}
    alike = {name: each for name, each in shared.items() if each.is_category == study.features[name].is_category}
    return replace(study, features={**study.features, **alike})


def _swept(inner: Fit, outer: Fit, squares: Matrix) -> Iterator[Matrix]:
    """Yield the batches with the fixed effects of `outer` projected out."""
    if (levels := outer.study.levels) is None:
        yield from (X for _, X in _batches(inner, outer))
        return
    n_levels = int(levels.max()) + 1
    sums = sum(indicators(levels[:, index], n_levels) @ X for index, X in _batches(inner, outer))
    effects = Absorber(levels, n_levels, None).effects(np.asarray(sums), squares)
    means = np.sum(sums, axis=0) / levels.size
    for index, X in _batches(inner, outer):
        yield X - means - effects[levels[:, index]].sum(0)
