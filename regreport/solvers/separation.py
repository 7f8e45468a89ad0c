"""Detection of separation: a direction that classifies rows without error, so that no finite estimate exists."""

import numpy as np
from scipy import sparse
from scipy.optimize import linprog

from regreport.runtime.arrays import Indices, Mask, Matrix
from regreport.solvers.products import Operand, as_array

_FIRST_ROWS = 300
# On a design of unit scale, this margin is well above the solver's feasibility tolerance.
MARGIN = 1e-6


def separating_direction(Z: Operand, y: Indices, n_classes: int) -> tuple[Matrix, Mask] | None:
    """Solve Konis's linear programme, which maximises the summed margin with no row on the wrong side.

    Return the direction (classes by columns), and for each class and row whether the direction rules that class out,
    or None without separation. The search starts on a few rows and adds those that its answer gets wrong.
    """
    n, p = Z.shape
    own = np.arange(n_classes)[:, None] == y
    gain = ((n_classes * own - 1.0) @ Z)[1:].ravel() / n
    used = np.zeros(own.shape, bool)
    used[:, np.linspace(0, n - 1, min(n, max(_FIRST_ROWS, 3 * p))).astype(int)] = True
    while True:
        rival, row = np.nonzero(used & ~own)
        part = sparse.csr_array(as_array(Z[row]))
        sides = [(rival == k).astype(float) - (y[row] == k) for k in range(1, n_classes)]
        wrong_way = sparse.hstack([part.multiply(side[:, None]) for side in sides])
        answer = linprog(-gain, A_ub=wrong_way, b_ub=np.zeros(len(row)), bounds=(-1, 1))
        if answer.x is None or np.abs(answer.x).max() < 0.5:
            return None
        direction = np.vstack([np.zeros(p), answer.x.reshape(-1, p)])
        margins = margins_of(direction, Z, y)
        missed = np.where(used, 0, margins).ravel()
        if missed.min() > -MARGIN / 10:
            return (direction, margins > MARGIN) if margins.max() > MARGIN else None
        worst = np.argsort(missed)[: max(_FIRST_ROWS, 2 * p)]
        used.flat[worst[missed[worst] < 0]] = True


def margins_of(direction: Matrix, Z: Operand, y: Indices) -> Matrix:
    """Return, as classes by rows, how far each row's own class scores above each class."""
    scores = direction @ Z.T
    return scores[y, np.arange(len(y))] - scores
