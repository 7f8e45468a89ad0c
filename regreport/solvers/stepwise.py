"""Stepwise search in both directions by BIC, with groups of columns entering and leaving whole."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.linalg import solve_triangular

from regreport.runtime.arrays import Matrix, Vector
from regreport.solvers.least_squares import ALIAS_TOLERANCE, least_squares
from regreport.solvers.summary import Summary


@dataclass(frozen=True)
class Step:
    group: int
    added: bool
    # The BIC is relative to the model that the search starts from.
    bic: float


def stepwise(
    summary: Summary, groups: Sequence[Sequence[int]], needs: Sequence[set[int]], intercept: bool
) -> tuple[Vector, list[Step]]:
    """Search from the intercept, and return the coefficients and steps. A group is in only while its `needs` are."""
    n, factor = summary.n_rows, summary.factor
    floor = (ALIAS_TOLERANCE * np.linalg.norm(factor, axis=0)) ** 2
    chosen: list[int] = []
    steps: list[Step] = []

    def bic(rss: Vector | float, size: Vector | int) -> Vector:
        return n * np.log(np.maximum(rss, floor[-1] + 1e-300) / n) + size * np.log(n)

    start = None
    while True:
        columns = np.array([0] * intercept + [column for group in chosen for column in groups[group]], int)
        fit = least_squares(summary.select(columns))
        kept, coef = columns[fit.kept], fit.coef()[fit.kept]
        root = solve_triangular(fit.R, np.eye(len(kept)))
        now = float(bic(fit.rss, len(kept)))
        start = now if start is None else start

        basis = factor[:, kept] @ root
        gains, sizes = _gains(factor - basis @ (basis.T @ factor), groups, floor)
        scores = bic(fit.rss - gains, len(kept) + sizes)
        # With nearly as many terms as rows, BIC falls without bound.
        scores[(sizes == 0) | (len(kept) + sizes > n / 2)] = np.inf
        scores[[group for group, needed in enumerate(needs) if not needed <= set(chosen)]] = np.inf
        for group in chosen:
            own = np.isin(kept, groups[group])
            cost = coef[own] @ np.linalg.solve(root[own] @ root[own].T, coef[own])
            is_needed = any(group in needs[other] for other in chosen)
            scores[group] = np.inf if is_needed else bic(fit.rss + cost, len(kept) - int(own.sum()))

        best = int(scores.argmin())
        if scores[best] >= now - 1e-7:
            full = np.zeros(factor.shape[1] - 1)
            full[kept] = coef
            return full, steps
        steps.append(Step(best, best not in chosen, float(scores[best] - start)))
        chosen = [group for group in chosen if group != best] if best in chosen else [*chosen, best]


def _gains(left_over: Matrix, groups: Sequence[Sequence[int]], floor: Vector) -> tuple[Vector, Vector]:
    """Return how much each group would lower the squared error, and how many independent columns it would add."""
    norms = np.einsum("ij,ij->j", left_over, left_over)
    alive = norms > floor
    singles = np.where(alive, (left_over[:, -1] @ left_over) ** 2 / np.where(alive, norms, 1), 0)
    firsts = [columns[0] for columns in groups]
    gains, sizes = singles[firsts], alive[firsts].astype(int)
    for group, columns in enumerate(groups):
        if len(columns) > 1:
            fit = least_squares(Summary(left_over[:, [*(c for c in columns if alive[c]), -1]], 0))
            gains[group], sizes[group] = fit.effects @ fit.effects, len(fit.kept)
    return gains, sizes
