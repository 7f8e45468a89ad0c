"""Least squares on fixed effects with many levels, without ever forming their indicator columns."""

from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import product

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import cg

from regreport.runtime.arrays import Indices, Matrix, Vector, in_stretches

# This tolerance is relative to a column's norm. Sums that should cancel leave rounding, which no effects can match.
_TOLERANCE = 1e-13
# The solve is direct up to this many levels outside the largest column, and this many pairs with that column's levels.
_MOST_OTHER_LEVELS = 1000
_MOST_PAIRS = 10_000_000
# An eigenvalue of the indicators' correlations below this counts as zero.
_NEGLIGIBLE = 1e-10
# A block of this many rows can be transposed within the processor's cache.
_CACHED_ROWS = 2000


def indicators(levels: Indices, n_levels: int, weights: Vector | None = None) -> sparse.csc_array:
    """Return the sparse indicator matrix, levels by rows, holding the `weights` if they are given."""
    n_columns, n = levels.shape
    values = np.repeat(np.ones(n) if weights is None else weights, n_columns)
    starts = np.arange(n + 1) * n_columns
    return sparse.csc_array((values, levels.T.ravel(), starts), (n_levels, n))


def level_sums(columns: Matrix, levels: Indices, n_levels: int, weights: Vector | None) -> tuple[Matrix, Vector]:
    """Return the weighted sums (levels by columns) and sums of squares of `columns` (columns by rows)."""
    weighted = columns if weights is None else columns * weights
    return indicators(levels, n_levels) @ weighted.T, np.einsum("ij,ij->i", weighted, columns)


def subtract_effects(effects: Matrix, levels: Indices, columns: Matrix) -> None:
    """Subtract the `effects` (levels by columns) of each row's levels from `columns` (columns by rows), in place."""
    for start in range(0, columns.shape[1], _CACHED_ROWS):
        part = slice(start, start + _CACHED_ROWS)
        columns[:, part] -= reduce(np.add, (effects.take(codes, axis=0) for codes in levels[:, part])).T


@dataclass(frozen=True, eq=False)
class _Elimination:
    """The system for the other columns' levels, after demeaning within the levels of the largest column."""

    largest: slice
    others: Indices
    # Entry (i, j) is the share of the largest column's level i that lies in the other level j.
    shares: sparse.csr_array
    # The other levels' demeaned cross products have this generalised inverse and this rank.
    inverse: Matrix
    rank: int


class Absorber:
    """A solver for fixed effects. `levels` has a row per absorbed column, whose codes continue from the row before."""

    def __init__(self, levels: Indices, n_levels: int, weights: Vector | None) -> None:
        self.levels, self.n_levels, self.weights = levels, n_levels, weights
        # A cached property would, before Python 3.12, make the threads of all folds take turns.
        self._elimination = self._eliminated()

    @cached_property
    def _weighted(self) -> sparse.csc_array:
        return indicators(self.levels, self.n_levels, self.weights)

    @cached_property
    def _sizes(self) -> Vector:
        return np.sum([np.bincount(codes, self.weights, self.n_levels) for codes in self.levels], axis=0, dtype=float)

    @cached_property
    def _reciprocals(self) -> Vector:
        """Return 1 / size for each level, or zero for a level that these rows lack, whose effect so stays zero."""
        return np.divide(1, self._sizes, out=np.zeros(self.n_levels), where=self._sizes > 0)

    @cached_property
    def _spans(self) -> list[slice]:
        return [slice(int(codes.min()), int(codes.max()) + 1) for codes in self.levels]

    @cached_property
    def _largest(self) -> int:
        return int(np.argmax([span.stop - span.start for span in self._spans]))

    @cached_property
    def _other_levels(self) -> Indices:
        return np.delete(self.levels, self._largest, axis=0)

    def _places(self, others: Indices) -> Indices:
        """Return the other columns' levels as positions among `others`."""
        places = np.zeros(self.n_levels, np.int32)
        places[others] = np.arange(len(others))
        return places[self._other_levels]

    def _eliminated(self) -> _Elimination | None:
        """Eliminate the largest column, or return None if the others have too many levels for a direct solve."""
        largest = self._spans[self._largest]
        others = np.setdiff1d(np.flatnonzero(self._sizes), np.r_[largest], assume_unique=True)
        if len(others) > _MOST_OTHER_LEVELS or len(others) * (largest.stop - largest.start) > _MOST_PAIRS:
            return None
        rest, first = self._places(others), self.levels[self._largest] - largest.start
        weights = np.ones(len(first)) if self.weights is None else self.weights
        pairs = np.tile(first, len(rest)), rest.ravel()
        cross = sparse.csr_array((np.tile(weights, len(rest)), pairs), (largest.stop - largest.start, len(others)))
        shares = sparse.diags_array(self._reciprocals[largest]) @ cross
        left = -_cross_products(cross, self._reciprocals[largest])
        for one, other in product(rest, repeat=2):
            left += np.bincount(one * len(others) + other, weights, left.size).reshape(left.shape)
        shrink = np.sqrt(self._reciprocals[others])
        values, vectors = np.linalg.eigh(left * np.outer(shrink, shrink))
        kept = values > _NEGLIGIBLE
        root = shrink[:, None] * vectors[:, kept] / np.sqrt(values[kept])
        return _Elimination(largest, others, shares, root @ root.T, int(kept.sum()))

    def effects(self, sums: Matrix, squares: Vector) -> Matrix:
        """Return what each level adds to the mean of each column. One absorbed column's effects average to zero.

        `sums` are the columns' weighted sums, as levels by columns, and `squares` their weighted sums of squares.
        """
        centred = sums - np.outer(self._sizes, sums.sum(0) / self._sizes.sum())
        if (found := self._elimination) is None:
            return self._by_conjugate_gradients(centred, squares)
        effects = centred * self._reciprocals[:, None]
        effects[found.others] = found.inverse @ (centred[found.others] - found.shares.T @ centred[found.largest])
        effects[found.largest] -= found.shares @ effects[found.others]
        for span in self._spans:
            sizes = self._sizes[span]
            effects[span] -= np.where(sizes[:, None] > 0, sizes @ effects[span] / sizes.sum(), 0)
        return effects

    def _by_conjugate_gradients(self, centred: Matrix, squares: Vector) -> Matrix:
        shrink = sparse.diags_array(np.sqrt(self._reciprocals))
        correlations = (shrink @ (self._weighted @ indicators(self.levels, self.n_levels).T) @ shrink).tocsr()
        solved = [
            cg(correlations, column, rtol=0, atol=_TOLERANCE * np.sqrt(square))[0]
            for column, square in zip((shrink @ centred).T, squares, strict=True)
        ]
        return shrink @ np.column_stack(solved)

    def rank(self) -> int:
        """Return the indicators' rank. With three or more columns of many levels each, it may be a little too high."""
        first = self.levels[self._largest]
        rank = np.count_nonzero(self._sizes[self._spans[self._largest]])
        if found := self._elimination:
            return int(rank) + found.rank
        for codes in self._other_levels:
            links = sparse.csr_array((np.ones(len(codes), bool), (first, codes)), (self.n_levels, self.n_levels))
            # Within each set of levels that rows connect, a constant can move from one column to the other.
            linked_sets = connected_components(links, directed=False)[1][codes]
            rank += len(np.unique(codes)) - len(np.unique(linked_sets))
        return int(rank)

    def leverage(self) -> Vector:
        """Return leverage per unit of weight. With two or more many-level columns, it is exact only if balanced."""
        if (found := self._elimination) is None:
            total_weight = self._sizes.sum() / len(self.levels)
            return self._reciprocals[self.levels].sum(0) - len(self._other_levels) / total_weight
        first, rest = self.levels[self._largest] - found.largest.start, self._places(found.others)
        by_level = found.shares @ found.inverse
        of_first = self._reciprocals[found.largest] + found.shares.multiply(by_level).sum(axis=1)

        def of_rows(part: slice) -> Vector:
            leverage = of_first[first[part]]
            for codes in rest[:, part]:
                leverage += found.inverse[codes, rest[:, part]].sum(0) - 2 * by_level[first[part], codes]
            return leverage

        return in_stretches(of_rows, len(first))


def _cross_products(rows: sparse.csr_array, weights: Vector) -> Matrix:
    """Return the weighted cross products, from dense blocks of rows, which multiply far faster than sparse ones."""
    total, used = np.zeros((rows.shape[1],) * 2), np.flatnonzero(weights)
    weighted = sparse.diags_array(np.sqrt(weights[used])) @ rows[used]
    for start in range(0, len(used), _CACHED_ROWS):
        dense = weighted[start : start + _CACHED_ROWS].toarray()
        total += dense.T @ dense
    return total
