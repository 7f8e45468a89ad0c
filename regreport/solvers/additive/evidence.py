"""Ridge regression with a penalty for each group of columns, set by MacKay's updates of the evidence.

Group g's coefficients have the prior N(0, variance[g]). Groups of one kind share a typical variance, which each
departs from only as far as its own data require.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import blas, lapack

from regreport.runtime.arrays import Indices, Matrix, Vector

# A group's variance is shrunk towards that of its kind as if by this many well-determined coefficients.
POOLING = 0.7
# No penalty is below this share of its column's sum of squares, which keeps the normal equations solvable.
_LEAST_PENALTY = 1e-9
_LEAST_VARIANCE = 1e-14


@dataclass(frozen=True, eq=False)
class Ridge:
    coef: Vector
    # The posterior covariance is root' root.
    root: Matrix
    # Each coefficient uses this share of a degree of freedom.
    effective_df: Vector

    def leverage(self, columns: Matrix, weights: Vector) -> Vector:
        """Return each row's leverage. `columns` has the shape columns by rows."""
        spread = blas.dtrmm(1.0, self.root, columns.T, side=1, lower=True, trans_a=True).T
        return weights * np.einsum("ij,ij->j", spread, spread)


def gram_of(columns: Matrix, weights: Vector) -> Matrix:
    """Return X'WX, given X as columns by rows."""
    scaled = columns if (weights == 1).all() else columns * np.sqrt(weights)
    return scaled @ scaled.T


def ridge(gram: Matrix, moments: Vector, penalties: Vector, whole: Matrix | None = None) -> Ridge:
    """Solve (X'WX + diag(penalties)) coef = X'Wy. If `gram` is a difference, it has the rounding error of `whole`."""
    penalties = np.maximum(penalties, _LEAST_PENALTY * (gram if whole is None else whole).diagonal())
    precision = gram.copy()
    precision.flat[:: len(gram) + 1] += penalties
    root = lapack.dtrtri(lapack.dpotrf(precision.T, lower=True, overwrite_a=True)[0], lower=True, overwrite_c=True)[0]
    effective_df = 1 - penalties * np.einsum("ij,ij->j", root, root)
    return Ridge(root.T @ (root @ moments), root, np.maximum(effective_df, 1e-9))


def updated_variances(fit: Ridge, group: Indices, kind: Indices) -> Vector:
    """Update each group's prior variance. `group` labels the columns after the intercept, and `kind` the groups."""
    squares = np.bincount(group, fit.coef[1:] ** 2, len(kind)) + _LEAST_VARIANCE
    effective_df = np.bincount(group, fit.effective_df[1:], len(kind))
    # The mean is geometric, so that one strong curve does not loosen the penalty on all the idle ones.
    logs = np.bincount(kind, effective_df * np.log(squares / effective_df))
    typical = np.exp(logs[kind] / np.bincount(kind, effective_df)[kind])
    return np.maximum((squares + POOLING * typical) / (effective_df + POOLING), _LEAST_VARIANCE)
