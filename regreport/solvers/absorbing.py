"""Least squares on the indicators of many levels, without ever making them columns."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import cg

from regreport.runtime.arrays import Indices, Matrix, Vector


def indicators(levels: Indices, n_levels: int, weights: Vector | None = None) -> sparse.csr_array:
    """Levels by rows. `levels` has a row for each absorbed column."""
    n_columns, n = levels.shape
    values = np.tile(np.ones(n) if weights is None else weights, n_columns)
    return sparse.csr_array((values, (levels.ravel(), np.tile(np.arange(n), n_columns))), (n_levels, n))


def level_effects(levels: Indices, weights: Vector | None, sums: Matrix) -> Matrix:
    """What each level adds to the mean of each column. `sums` are the columns' weighted sums, as levels by columns."""
    cross = indicators(levels, len(sums), weights) @ indicators(levels, len(sums)).T
    sizes = cross.diagonal()
    centred = sums - np.outer(sizes, sums.sum(0) / sizes.sum())
    # A level that these rows lack keeps an effect of zero.
    means = sparse.diags_array(1 / np.where(sizes > 0, sizes, 1))
    if len(levels) == 1:
        return means @ centred
    return np.column_stack([cg(cross, column, M=means, rtol=1e-13)[0] for column in centred.T])


def count_effects(levels: Indices) -> int:
    """How many can be told apart. Exact for one or two columns; for more, it may count a few too many."""
    n_levels = int(levels.max()) + 1
    count = n_levels
    for other in levels[1:]:
        links = sparse.csr_array((np.ones(len(other), bool), (levels[0], other)), (n_levels, n_levels))
        # Within each set of levels that rows connect, a constant can move from one column to the other.
        count -= len(np.unique(connected_components(links, directed=False)[1][other]))
    return count
