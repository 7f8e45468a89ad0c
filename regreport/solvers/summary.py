"""Rows reduced to a small factor that every linear fit can use in their place."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce

import numpy as np
from scipy.linalg import lapack

from regreport.runtime.arrays import Indices, Matrix, Vector
from regreport.solvers.coded import Coded
from regreport.solvers.products import Operand, as_array, cross_products

# Cholesky squares the condition number; up to here it still keeps about 12 digits.
_CHOLESKY_CONDITION = 300.0
# Below this many multiplications, QR is too quick to be worth avoiding.
_SMALL_WORK = 200_000
# With fewer rows for each column than this, QR is as quick as any way around it.
_TALL = 3
# The Gram matrix is accurate enough for a column if the others leave this share of its sum of squares.
_CLEARLY_NEW = 1e-3
# A column whose spread is this small against its size varies by rounding alone.
_CONSTANT = 1e-9


def triangle(rows: Operand, gram: Matrix | None = None) -> Matrix:
    """Return R with RᵀR = rowsᵀrows, from the Gram matrix where that is safe, and otherwise by Householder QR."""
    n, p = rows.shape
    if n == p and not np.tril(square := as_array(rows), -1).any():
        return square.copy()
    if n > p and n * p * p > _SMALL_WORK:
        gram = cross_products(rows) if gram is None else gram
        # A level that these rows lack is a column of zeros, and stays one.
        used = np.flatnonzero(gram.diagonal())
        if not len(used):
            return np.zeros((p, p))
        norms = np.sqrt(gram.diagonal()[used])
        among_used = np.s_[:, :] if len(used) == p else np.ix_(used, used)
        cosines = gram[among_used] / np.outer(norms, norms)
        factor, failed = lapack.dpotrf(cosines)
        if not failed and condition(factor) < _CHOLESKY_CONDITION:
            full = np.zeros((p, p))
            full[among_used] = factor * norms
            return full
        if n > _TALL * p:
            rows = _fewer_rows(rows, used, norms, cosines)
    return np.asarray(np.linalg.qr(as_array(rows), mode="r"))


def _fewer_rows(rows: Operand, used: Indices, norms: Vector, cosines: Matrix) -> Operand:
    """Return a square matrix with the same cross products, or the rows themselves if there is no safe way to one.

    Most often a few columns alone are nearly collinear. The others keep their Cholesky factor, and only what they
    leave of those few is worked out from the rows, at a fraction of the cost of QR.
    """
    pivoted, order, rank, _ = lapack.dpstrf(cosines, tol=_CLEARLY_NEW)
    first, later = order[:rank] - 1, order[rank:] - 1
    factor = np.triu(pivoted[:rank, :rank])
    if not 0 < len(later) <= rank or not condition(factor) < _CHOLESKY_CONDITION:
        return rows
    sound, weak = used[first], used[later]
    factor *= norms[first]
    root = np.zeros((rows.shape[1], rank))
    root[sound] = lapack.dtrtri(factor)[0]
    along = (pivoted[:rank, rank:] * norms[later]).T
    left = (rows.select(weak).toarray() if isinstance(rows, Coded) else rows[:, weak]).T
    left -= (along @ root.T) @ rows.T
    # A second projection removes the rounding error of the Gram matrix.
    correction = (left @ rows) @ root
    left -= (correction @ root.T) @ rows.T

    fewer = np.zeros((rows.shape[1],) * 2)
    fewer[:rank, sound] = factor
    fewer[:rank, weak] = (along + correction).T
    fewer[rank : len(used), weak] = triangle(left.T)
    return fewer


def condition(factor: Matrix) -> float:
    """Return the root of the largest variance inflation, which is what costs digits. Columns must have unit norm."""
    inverse = lapack.dtrtri(factor)[0]
    return float(np.sqrt(np.einsum("ij,ij->i", inverse, inverse).max()))


def coded_rows(X: Coded, y: Vector, weights: Vector | None, more: Sequence[Vector] = ()) -> Coded:
    """Return the weighted rows of [X, `more`, y]."""
    rows = X.with_columns(after=[*more, y])
    return rows if weights is None else rows.with_rows_times(np.sqrt(weights))


@dataclass(frozen=True, eq=False)
class Summary:
    """A compact stand-in for the weighted rows of [X, y], whose `factor` has the same cross products."""

    factor: Matrix
    n_rows: int

    @classmethod
    def of(cls, X: Operand, y: Vector, weights: Vector | None = None, more: Sequence[Vector] = ()) -> "Summary":
        """Summarise the weighted rows of [X, `more`, y], where `more` holds further columns of X."""
        if isinstance(X, Coded):
            return cls.of_coded(coded_rows(X, y, weights, more))
        return cls.unreduced(X, y, weights, more)._compact()

    @classmethod
    def of_coded(cls, rows: Coded) -> "Summary":
        """Summarise coded `rows`, which are the weighted [X, y]."""
        return cls(triangle(rows) if len(rows) > 2 * rows.shape[1] else rows.toarray(), len(rows))

    @classmethod
    def unreduced(cls, X: Operand, y: Vector, weights: Vector | None = None, more: Sequence[Vector] = ()) -> "Summary":
        """Return a summary that keeps the weighted rows themselves until it is merged."""
        rows = np.empty((X.shape[1] + len(more) + 1, len(y)))
        rows[: X.shape[1]], rows[X.shape[1] :] = as_array(X).T, [*more, y]
        if weights is not None:
            rows *= np.sqrt(weights)
        return cls(rows.T, len(y))

    @classmethod
    def merge(cls, parts: Iterable["Summary"]) -> "Summary":
        parts = list(parts)
        if len(parts) == 1:
            return parts[0]._compact()
        return cls(np.vstack([part.factor for part in parts]), sum(part.n_rows for part in parts))._compact()

    @classmethod
    def union(cls, parts: Sequence["Summary"]) -> "Summary":
        """Merge parts that other unions share, as folds do, computing each part's cross products only once."""
        stacked = cls(np.vstack([part.factor for part in parts]), sum(part.n_rows for part in parts))
        if not stacked._is_tall:
            return stacked
        return cls(triangle(stacked.factor, reduce(np.add, (part._gram for part in parts))), stacked.n_rows)

    @cached_property
    def _gram(self) -> Matrix:
        return cross_products(self.factor)

    @property
    def _is_tall(self) -> bool:
        rows, columns = self.factor.shape
        return rows > 2 * columns

    def _compact(self) -> "Summary":
        return Summary(triangle(self.factor), self.n_rows) if self._is_tall else self

    def select(self, columns: Indices) -> "Summary":
        return Summary(self.factor[:, [*columns, -1]], self.n_rows)

    def squared_error(self, coef: Matrix) -> Vector:
        """Return Σ w (y − X coef)² for each column of `coef`."""
        return (((self.factor[:, :-1] @ coef).T - self.factor[:, -1]) ** 2).sum(-1)


@dataclass(frozen=True, eq=False)
class Standardised:
    """A summary with unit-variance columns (divisor n): ‖y − Xw‖² is the mean squared error."""

    X: Matrix
    y: Vector
    n_rows: int
    intercept: bool
    means: Vector
    scales: Vector
    y_mean: float

    @classmethod
    def of(cls, summary: Summary, intercept: bool, total_weight: float | None = None) -> "Standardised":
        """Standardise a summary, whose first column is the constant if `intercept`. Constant columns become zeros."""
        factor, means = summary.factor, np.zeros(summary.factor.shape[1])
        sizes = np.linalg.norm(factor[:, intercept:-1], axis=0)
        if intercept:
            ones, factor = factor[:, 0], factor[:, 1:]
            total_weight = float(ones @ ones)
            means = ones @ factor / total_weight
            factor = factor - np.outer(ones, means)
        root_weight = np.sqrt(total_weight or summary.n_rows)
        norms = np.linalg.norm(factor[:, :-1], axis=0)
        norms[norms <= _CONSTANT * sizes] = np.inf
        X, y = factor[:, :-1] / norms, factor[:, -1] / root_weight
        return cls(X, y, summary.n_rows, intercept, means[:-1], norms / root_weight, float(means[-1]))

    def restore(self, weights: Matrix) -> Matrix:
        """Return coefficients on the scale of the summary's own columns, for each column of `weights`."""
        slopes = (weights.T / self.scales).T
        return np.concatenate([[self.y_mean - self.means @ slopes], slopes]) if self.intercept else slopes

    def standardise(self, X: Matrix) -> Matrix:
        """Return rows of the summary's design on the standardised scale, without the constant."""
        return (X[:, self.intercept :] - self.means) / self.scales


def unit_columns(Z: Operand, intercept: bool) -> tuple[Operand, Vector, Vector]:
    """Scale rows as `Standardised` does, and return the columns after any constant, their centres and their scales.

    Coded indicators are not centred. An intercept without a penalty makes up for that.
    """
    if not isinstance(Z, Coded):
        return _unit_columns(Z[:, intercept:], intercept)
    Z = Z.select(np.arange(intercept, Z.shape[1]))
    shares = np.ones(len(Z)) @ Z / len(Z)
    centres, scales = np.zeros(len(shares)), np.sqrt(np.abs(shares * (1 - intercept * shares)))
    X, centres[Z.places], scales[Z.places] = _unit_columns(Z.dense.T, intercept)
    scales[scales == 0] = np.inf
    return replace(Z, dense=X.T, column_factors=1 / scales), centres, scales


def _unit_columns(columns: Matrix, is_centred: bool) -> tuple[Matrix, Vector, Vector]:
    means = columns.mean(0) if is_centred else np.zeros(columns.shape[1])
    X = columns - means
    scales = np.sqrt(np.einsum("ij,ij->j", X, X) / len(X))
    scales[scales <= _CONSTANT * np.hypot(scales, means)] = np.inf
    X *= 1 / scales
    return X, means, scales
