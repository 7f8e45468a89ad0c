"""A few neighbouring penalties of an elastic net, solved together as if only some columns could enter or leave."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import blas

from regreport.runtime.arrays import Mask, Matrix, Vector
from regreport.solvers.active_set import SignedSystems, cholesky, solve_in_turn, solve_many
from regreport.solvers.homotopy import follow_lasso
from regreport.solvers.quadratic import Problem

# Each correction for the ridge leaves at most a quarter of the error.
_MOST_CORRECTIONS = 30


@dataclass(frozen=True, kw_only=True, eq=False)
class Stretch:
    l1: Vector
    l2: Vector
    # The start is the solution at the penalty before these.
    start: Vector
    # The predicted coefficients and their signs are penalties by columns.
    likely: Matrix
    likely_signs: Matrix
    is_doubtful: Mask


class _Firm:
    """The leading columns of a Gram matrix, solved out by their Cholesky factor. Vectors are rows."""

    def __init__(self, gram: Matrix, factor: Matrix) -> None:
        self._factor, count = factor, len(factor)
        self.coupling = self.forward(gram[count:, :count])
        self.rest = gram[count:, count:] - self.coupling @ self.coupling.T

    def forward(self, targets: Matrix) -> Matrix:
        return blas.dtrsm(1.0, self._factor, targets.T, lower=1).T

    def backward(self, forwarded: Matrix, others: Matrix) -> Matrix:
        """Return the leading columns' coefficients, given those of the other columns."""
        return blas.dtrsm(1.0, self._factor, (forwarded - others @ self.coupling).T, lower=1, trans_a=1).T


def solve_stretch(problem: Problem, stretch: Stretch, tolerance: float) -> Matrix:
    """Return solutions as penalties by columns. Solving out the firm (surely active) columns leaves a small problem."""
    l1, l2, start = stretch.l1, stretch.l2, stretch.start
    firm, doubtful = np.flatnonzero((start != 0) & ~stretch.is_doubtful), np.flatnonzero(stretch.is_doubtful)
    working = np.concatenate([firm, doubtful])
    gram, linear, w = problem.block(working), problem.linear, np.zeros_like(stretch.likely)
    ridge = (l2[0] + l2[-1]) / 2
    factor = cholesky(gram[: len(firm), : len(firm)], ridge) if len(firm) else None
    if factor is None:
        if l2.any():
            rows, signs = np.tile(linear[working], (len(l1), 1)), stretch.likely_signs[:, working]
            w[:, working] = solve_many(gram, rows, start[working], signs, l1, l2, tolerance)
        else:
            w[:, working] = _lasso(gram, linear[working], np.zeros(len(working)), start[working], l1, tolerance)
    elif l2.any():
        w[:, firm], w[:, doubtful] = _net(_Firm(gram, factor), ridge, linear, stretch, tolerance)
    else:
        out = _Firm(gram, factor)
        level, slope = out.forward(np.array([linear[firm], -np.sign(start[firm])]))
        reduced, drift = linear[doubtful] - out.coupling @ level, -out.coupling @ slope
        w[:, doubtful] = _lasso(out.rest, reduced, drift, start[doubtful], l1, tolerance)
        w[:, firm] = out.backward(level + np.outer(l1, slope), w[:, doubtful])
    return w


def _lasso(gram: Matrix, linear: Vector, drift: Vector, start: Vector, l1: Vector, tolerance: float) -> Matrix:
    w = np.zeros((len(l1), len(gram)))
    followed = follow_lasso(gram, linear, drift, np.sign(start), l1)
    w[: len(followed)] = followed
    if len(followed) < len(l1):
        rows = np.arange(len(followed), len(l1))
        solve_in_turn(w, rows, gram, linear + np.outer(l1, drift), start, l1, np.zeros_like(l1), tolerance)
    return w


def _net(out: _Firm, ridge: float, linear: Vector, stretch: Stretch, tolerance: float) -> tuple[Matrix, Matrix]:
    """Return the elastic net's coefficients for the firm columns and for the doubtful ones.

    The factor has one `ridge` for all penalties. What each one's own differs by moves to the right-hand side,
    at the latest coefficients, until they stop changing.
    """
    l1, l2, doubtful = stretch.l1, stretch.l2, stretch.is_doubtful
    firm = (stretch.start != 0) & ~doubtful
    targets = linear[firm] - np.outer(l1, np.sign(stretch.start[firm]))
    excess = (l2 - ridge)[:, None]
    assumed, signs = stretch.likely[:, firm], stretch.likely_signs[:, doubtful]
    own_linear, start = linear[doubtful], stretch.start[doubtful]
    settled, earlier = None, None
    for step in range(_MOST_CORRECTIONS):
        forwarded = out.forward(targets - excess * assumed)
        reduced = own_linear - forwarded @ out.coupling.T
        if settled:
            w_doubtful = settled.by_inverse(reduced - l1[:, None] * signs)
        else:
            w_doubtful = solve_many(out.rest, reduced, start, signs, l1, l2, tolerance)
            if step and np.array_equal(signs, np.sign(w_doubtful)):
                settled = SignedSystems.of(out.rest, signs, l2)
            signs = np.sign(w_doubtful)
        w_firm = out.backward(forwarded, w_doubtful)
        change = w_firm - assumed
        if np.abs(excess * change).max() <= tolerance:
            break
        assumed = w_firm if earlier is None else _extrapolated(w_firm, change, *earlier)
        earlier = w_firm, change
    return w_firm, w_doubtful


def _extrapolated(w: Matrix, change: Matrix, earlier_w: Matrix, earlier_change: Matrix) -> Matrix:
    """Return, for each row, the mix of two iterates that would change least (Anderson's acceleration)."""
    difference = change - earlier_change
    share = np.vecdot(change, difference) / (np.vecdot(difference, difference) + np.finfo(float).tiny)
    return w - np.clip(share, -1, 1)[:, None] * (w - earlier_w)
