"""Newton's method for all penalties of a small two-class path at once, where one by one the time goes to Python."""

import numpy as np

from regreport.runtime.arrays import Matrix, Vector
from regreport.solvers.links import share_of

# Of the rows' products of two columns.
MOST_CELLS = 1_500_000
_MOST_STEPS = 12
# In a standardised coefficient.
_LONGEST_STEP = 2.0


def likely_path(Z: Matrix, y: Vector, l1: Vector, l2: Vector, start: Matrix, tolerance: float) -> Matrix:
    """Penalties by columns, of which the first has no penalty. No step is checked, so any row may be wrong."""
    n, p = Z.shape
    pairs = (Z.T[:, None] * Z.T).reshape(p * p, n) / n
    is_slope = np.arange(p) > 0
    path, unsettled = start.copy(), np.arange(len(l1))
    for _ in range(_MOST_STEPS):
        W, own_l1, own_l2 = path[unsettled], l1[unsettled, None] * is_slope, l2[unsettled, None] * is_slope
        chances = share_of(W @ Z.T)
        pull = (y - chances) @ Z / n - own_l2 * W
        signs = np.sign(np.where(W == 0, pull, W))
        is_active = (W != 0) | (np.abs(pull) > own_l1)
        pull = (pull - own_l1 * signs) * is_active
        if not (is_open := np.abs(pull).max(1) > tolerance).any():
            break
        unsettled, W, chances, pull, signs, is_active = (
            each[is_open] for each in (unsettled, W, chances, pull, signs, is_active)
        )
        systems = ((chances * (1 - chances)) @ pairs.T).reshape(-1, p, p) * is_active[:, None] * is_active[..., None]
        # An inactive column's step is zero.
        systems.reshape(len(W), -1)[:, :: p + 1] += own_l2[is_open] + ~is_active + 1e-12
        step = np.linalg.solve(systems, pull[..., None])[..., 0]
        W += step * (_LONGEST_STEP / np.maximum(np.abs(step).max(1, keepdims=True), _LONGEST_STEP))
        W[(W * signs < 0) & (own_l1[is_open] > 0)] = 0
        path[unsettled] = W
    return path
