"""Solution paths of small problems, followed from one change of signs to the next, with closed forms in between."""

import numpy as np
from scipy.linalg import blas, lapack

from regreport.runtime.arrays import Matrix, Vector
from regreport.solvers.active_set import SMALLEST_PIVOT, solve_one
from regreport.solvers.quadratic import Problem

# Rounding can make a column enter and leave for ever; real paths have under three kinks a column.
_MOST_KINKS_PER_COLUMN = 10
# An inactive column whose absolute gradient is within this share of the penalty could as well be active.
_TIE = 1e-9
# Past this many active columns, an eigendecomposition for each change costs more than solving in stretches.
_MOST_ACTIVE = 60
# Signs seldom hold for more penalties than this.
_LOOKAHEAD = 25


def follow_lasso(gram: Matrix, linear: Vector, drift: Vector, signs: Vector, l1: Vector) -> Matrix:
    """Return a lasso solution per row for c = linear + l1 · drift, from the `signs` of one at a larger penalty.

    Each kink is one sweep of the Gram matrix. The path stops short where collinearity makes the solution not unique.
    """
    # Each column's coefficient, or its negative gradient while it is inactive, is  level + l1 · slope.
    tableau = np.vstack([gram, linear, drift])
    level, slope = tableau[-2:]
    penalties, done = l1.tolist(), 0
    start, signs, is_inactive = signs, np.zeros(len(gram)), np.ones(len(gram))
    lines, active = np.empty((len(l1), 2, len(gram))), np.empty((len(l1), len(gram)))

    def switch(column: int, sign: float) -> bool:
        """Sweep a column in with this sign, or out if it is active. Return False if it is aliased with active ones."""
        old, pivot = signs.item(column), tableau.item(column, column)
        if not old:
            if pivot < SMALLEST_PIVOT**2:
                return False
            slope[column] -= sign
        row, scaled = tableau[column].copy(), tableau[:, column] / pivot
        blas.dger(-1.0, row, scaled, a=tableau.T, overwrite_a=1)
        tableau[column] = row / -pivot
        tableau[:, column] = scaled
        tableau[column, column] = 1 / pivot
        slope[column] += old
        signs[column], is_inactive[column] = (0, 1) if old else (sign, 0)
        return True

    if not all(switch(column, start[column]) for column in start.nonzero()[0].tolist()):
        return active[:0]
    with np.errstate(divide="ignore", invalid="ignore"):
        for _ in range(_MOST_KINKS_PER_COLUMN * len(gram)):
            # A kink is the penalty at which a coefficient reaches zero, or an absolute gradient reaches the penalty.
            side = np.sign(level)
            kinks = level / (side * is_inactive - slope)
            kinks[side == signs] = 0
            column = int(kinks.argmax())
            kink, reached = kinks.item(column), done
            while reached < len(penalties) and penalties[reached] >= kink:
                reached += 1
            if reached > done:
                lines[done:reached], active[done:reached], done = tableau[-2:], signs, reached
            if done == len(penalties) or not switch(column, side.item(column)):
                break
    bound, is_active = l1[:done, None], active[:done] != 0
    values = lines[:done, 0] + bound * lines[:done, 1]
    is_tied = ((np.abs(values) >= (1 - _TIE) * bound) & ~is_active).any(1)
    return np.where(is_active, values, 0)[: np.append(is_tied, True).argmax()]


def follow_net(problem: Problem, start: Vector, l1: Vector, l2: Vector, tolerance: float) -> Matrix:
    """Return a solution per row, for as long as few columns are active. `start` solves the penalty before these.

    One eigendecomposition of the active columns serves every ridge while the signs hold.
    """
    path = np.zeros((len(l1), len(start)))
    done, signs, stalls = 0, np.sign(start), 0
    while done < len(l1) and np.count_nonzero(signs) <= _MOST_ACTIVE:
        ahead = slice(done, done + _LOOKAHEAD)
        settled, signs = _while_signs_hold(problem, signs, l1[ahead], l2[ahead], tolerance)
        stalls = 0 if len(settled) else stalls + 1
        if stalls > 1:
            settled = solve_one(problem, path[done - 1] if done else start, l1[done], l2[done], tolerance)[None]
            signs, stalls = np.sign(settled[0]), 0
        path[done : done + len(settled)] = settled
        done += len(settled)
    return path[:done]


def _while_signs_hold(
    problem: Problem, signs: Vector, l1: Vector, l2: Vector, tolerance: float
) -> tuple[Matrix, Vector]:
    """Return the solutions for as many of these penalties as share the signs, and the likely signs after them."""
    active, w, bound = signs.nonzero()[0], np.zeros((len(l1), len(signs))), l1[:, None]
    if len(active):
        values, vectors, _ = lapack.dsyevd(problem.block(active))
        if values[0] + l2[-1] < SMALLEST_PIVOT**2:
            return w[:0], signs
        targets = (problem.linear[active] - bound * signs[active]) @ vectors
        w[:, active] = (targets / (l2[:, None] + values)) @ vectors.T
    score = problem.score(w)
    changes = np.where(signs, w * signs < 0, np.abs(score) > bound + tolerance)
    count, column = divmod(int(changes.argmax()), len(signs))
    if not changes[count, column]:
        return w, signs
    return w[:count], np.where(changes[count], np.sign(score[count]) * (signs == 0), signs)
