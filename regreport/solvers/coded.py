"""A design matrix that stores each large category as one code per row, in place of its indicator columns.

Products then cost the same however many levels there are. `Coded` multiplies with `@` as an array does.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np
from scipy import sparse

from regreport.runtime.arrays import Indices, Matrix, Vector

# Up to this many vectors are summed one at a time, which saves building a sparse matrix.
_FEW_VECTORS = 6


@dataclass(frozen=True, kw_only=True, eq=False)
class Coded:
    # This makes NumPy leave `array @ coded` to this class.
    __array_ufunc__ = None

    # `dense` holds the other columns, each as a row, and `places` holds their positions among all columns.
    dense: Matrix
    places: Indices
    # For each category and row, the code is the position of the indicator that is on. One past the last means none.
    codes: Indices
    # An indicator that is on equals its column's factor times its row's.
    column_factors: Vector
    row_factors: Vector | None = None

    @classmethod
    def stacked(cls, parts: Sequence["Coded"]) -> "Coded":
        """Stack parts that differ only in their rows."""
        factors = [part.row_factors for part in parts if part.row_factors is not None]
        return replace(
            parts[0],
            dense=np.hstack([part.dense for part in parts]),
            codes=np.hstack([part.codes for part in parts]),
            row_factors=np.concatenate(factors) if factors else None,
        )

    @property
    def size(self) -> int:
        """Return how many numbers are stored."""
        return self.dense.size + self.codes.size

    @property
    def shape(self) -> tuple[int, int]:
        return self.codes.shape[1], len(self.column_factors)

    def __len__(self) -> int:
        return self.shape[0]

    def __getitem__(self, rows: Any) -> "Coded":
        factors = None if self.row_factors is None else self.row_factors[rows]
        return replace(self, dense=self.dense[:, rows], codes=self.codes[:, rows], row_factors=factors)

    @property
    def T(self) -> "_Transposed":
        return _Transposed(self)

    def __matmul__(self, coef: Matrix) -> Matrix:
        return (coef.T @ self.T).T

    def __rmatmul__(self, values: Matrix) -> Matrix:
        by_row = np.atleast_2d(self._times_row_factors(values))
        if len(by_row) > _FEW_VECTORS:
            sums = (by_row @ self._indicators())[:, :-1]
        else:
            sums = np.array([sum(self._sums(codes, each) for codes in self.codes) for each in by_row])
        sums = sums.reshape(*values.shape[:-1], self.shape[1]) * self.column_factors
        sums[..., self.places] = values @ self.dense.T
        return sums

    def _times_row_factors(self, values: Matrix) -> Matrix:
        return values if self.row_factors is None else values * self.row_factors

    def _indicators(self) -> sparse.csr_array:
        """Return the indicators without their factors. A last column takes the rows that have none."""
        n, width = self.shape
        starts = len(self.codes) * np.arange(n + 1)
        return sparse.csr_array((np.ones(self.codes.size), self.codes.T.ravel(), starts), shape=(n, width + 1))

    def _sums(self, codes: Indices, values: Vector) -> Vector:
        return np.bincount(codes, values, self.shape[1] + 1)[:-1]

    def cross_products(self) -> Matrix:
        n, width = self.shape
        squares = np.ones(n) if self.row_factors is None else self.row_factors**2
        cells = np.zeros((width + 1) ** 2)
        for first, second in combinations(self.codes, 2):
            np.add.at(cells, first * (width + 1) + second, squares)
        half = cells.reshape(width + 1, -1)[:-1, :-1]
        products = half + half.T
        np.fill_diagonal(products, sum(self._sums(codes, squares) for codes in self.codes))
        products *= self.column_factors
        products *= self.column_factors[:, None]
        products[self.places] = with_dense = self.dense @ self
        products[:, self.places] = with_dense.T
        return products

    def quadratic_forms(self, middle: Matrix) -> Vector:
        """Return zᵀ `middle` z for each row z. `middle` must be symmetric."""
        doubled = 2 * middle[self.places]
        doubled[:, self.places] /= 2
        forms = np.einsum("ij,ij->j", doubled @ self.T, self.dense)
        padded = np.pad(middle * self.column_factors * self.column_factors[:, None], (0, 1))
        among_codes = padded.diagonal().take(self.codes).sum(0)
        for first, second in combinations(self.codes, 2):
            among_codes += 2 * padded.take(first * len(padded) + second)
        return forms + self._times_row_factors(self._times_row_factors(among_codes))

    def sums_by(self, labels: Indices, count: int) -> Matrix:
        """Return the sum of the rows that carry each of `count` labels."""
        n, width = self.shape
        cells = np.zeros((count, width + 1))
        for codes in self.codes:
            np.add.at(cells.reshape(-1), labels * np.intp(width + 1) + codes, self._times_row_factors(np.ones(n)))
        sums = cells[:, :-1] * self.column_factors
        for place, column in zip(self.places, self.dense, strict=True):
            sums[:, place] = np.bincount(labels, column, count)
        return sums

    def with_rows_times(self, factors: Vector) -> "Coded":
        return replace(self, dense=self.dense * factors, row_factors=self._times_row_factors(factors))

    def with_columns(self, before: Sequence[Vector] = (), after: Sequence[Vector] = ()) -> "Coded":
        first, width = len(before), self.shape[1]
        return replace(
            self,
            dense=np.vstack([*before, self.dense, *after]),
            places=np.r_[:first, first + self.places, first + width : first + width + len(after)],
            codes=self.codes + first + len(after) * (self.codes == width),
            column_factors=np.pad(self.column_factors, (first, len(after)), constant_values=1),
        )

    def select(self, columns: Indices) -> "Coded":
        moved = np.full(self.shape[1] + 1, len(columns))
        moved[columns] = np.arange(len(columns))
        is_kept = moved[self.places] < len(columns)
        return replace(
            self,
            dense=self.dense[is_kept],
            places=moved[self.places[is_kept]],
            codes=moved[self.codes],
            column_factors=self.column_factors[columns],
        )

    def toarray(self) -> Matrix:
        n, width = self.shape
        columns, factors = np.zeros((width + 1, n)), np.append(self.column_factors, 0)
        for codes in self.codes:
            columns[codes, np.arange(n)] = self._times_row_factors(factors[codes])
        columns[self.places] = self.dense
        return columns[:-1].T


@dataclass(frozen=True, eq=False)
class _Transposed:
    __array_ufunc__ = None

    rows: Coded

    def __rmatmul__(self, coef: Matrix) -> Matrix:
        rows = self.rows
        padded = np.zeros((*coef.shape[:-1], coef.shape[-1] + 1))
        np.multiply(coef, rows.column_factors, out=padded[..., :-1])
        scores = padded.take(rows.codes[0], axis=-1)
        for codes in rows.codes[1:]:
            scores += padded.take(codes, axis=-1)
        if rows.row_factors is not None:
            scores *= rows.row_factors
        scores += coef[..., rows.places] @ rows.dense
        return scores
