"""Products of a design's rows, whether they are an array or have their large categories as codes."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from regreport.runtime.arrays import Indices, Mask, Matrix, Vector
from regreport.solvers.coded import Coded

# An operand is a design matrix of rows by columns.
Operand: TypeAlias = Matrix | Coded


def as_array(Z: Operand) -> Matrix:
    return Z.toarray() if isinstance(Z, Coded) else Z


def rows_times(Z: Operand, factors: Vector) -> Operand:
    return Z.with_rows_times(factors) if isinstance(Z, Coded) else Z * factors[:, None]


def columns_of(Z: Operand, columns: Indices) -> Operand:
    """Return these columns of Z. `columns` must be in ascending order."""
    if len(columns) == Z.shape[1]:
        return Z
    return Z.select(columns) if isinstance(Z, Coded) else Z[:, columns]


def after_column(first: Vector, Z: Operand) -> Operand:
    return Z.with_columns(before=[first]) if isinstance(Z, Coded) else np.vstack([first, Z.T]).T


def cross_products(Z: Operand, weights: Vector | None = None) -> Matrix:
    """Return Zᵀ diag(weights) Z. The weights must not be negative."""
    if weights is not None:
        Z = rows_times(Z, np.sqrt(weights))
    return Z.cross_products() if isinstance(Z, Coded) else Z.T @ Z


def quadratic_forms(Z: Operand, middle: Matrix) -> Vector:
    """Return zᵀ `middle` z for each row z. `middle` must be symmetric."""
    return Z.quadratic_forms(middle) if isinstance(Z, Coded) else np.einsum("ji,ji->i", middle @ Z.T, Z.T)


@dataclass(frozen=True, eq=False)
class Orthonormal:
    """The orthonormal basis Q = Z · root. For coded rows the two are kept apart, since Q would be dense."""

    Z: Operand
    root: Matrix | None

    @classmethod
    def of(cls, Z: Operand, root: Matrix) -> "Orthonormal":
        # This way round, Q's columns are contiguous, as a design's are.
        return cls(Z, root) if isinstance(Z, Coded) else cls((root.T @ Z.T).T, None)

    @property
    def rank(self) -> int:
        return (self.Z if self.root is None else self.root).shape[1]

    def rotated(self, rows: Matrix) -> Matrix:
        """Map rows of `Z`, or sums of them, to those of Q."""
        return rows if self.root is None else rows @ self.root

    def rows(self, chosen: Mask) -> Matrix:
        return self.rotated(as_array(self.Z[chosen]))

    def leverage(self) -> Vector:
        if self.root is None:
            return np.einsum("ij,ij->i", *[as_array(self.Z)] * 2)
        return np.maximum(quadratic_forms(self.Z, self.root @ self.root.T), 0)

    def along(self, values: Matrix) -> Matrix:
        """Return values · Q."""
        return self.rotated(values @ self.Z)

    def projected(self, values: Matrix) -> Matrix:
        """Return values · Q Qᵀ."""
        along = self.along(values)
        return (along if self.root is None else along @ self.root.T) @ self.Z.T
