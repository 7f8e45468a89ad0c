"""Products of a design's rows that skip its zeros, where indicators of many levels make it mostly zeros."""

import numpy as np
from scipy import sparse

from regreport.runtime.arrays import Matrix

# A sparse product does about a hundredth of the multiplications a second that BLAS does, and must first find the cells.
_FEWEST_COLUMNS, _MOST_FILLED = 150, 0.07
_PROBED_ROWS = 50


def cross_products(rows: Matrix) -> Matrix:
    if not _is_sparse(rows):
        return rows.T @ rows
    filled = _filled(rows)
    return np.asarray((filled.T @ filled).toarray())


def times(rows: Matrix, matrix: Matrix) -> Matrix:
    """rows · matrix"""
    if not _is_sparse(rows):
        # This way round, the result's columns are contiguous, as a design's are.
        return (matrix.T @ rows.T).T
    return np.asarray(_filled(rows).tocsr() @ np.ascontiguousarray(matrix))


def _is_sparse(rows: Matrix) -> bool:
    if rows.shape[1] < _FEWEST_COLUMNS:
        return False
    probed = rows[:: max(1, len(rows) // _PROBED_ROWS)]
    return bool(np.count_nonzero(probed) < _MOST_FILLED * probed.size)


def _filled(rows: Matrix) -> sparse.csc_array:
    """Several times as fast as SciPy's own conversion."""
    column, row = np.divmod(np.flatnonzero(rows.T != 0), len(rows))
    starts = np.searchsorted(column, np.arange(rows.shape[1] + 1))
    return sparse.csc_array((rows[row, column], row, starts), rows.shape)
