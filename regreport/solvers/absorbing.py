"""Least squares on the indicators of many levels, without ever making them columns."""

from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import product

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import cg

from regreport.runtime.arrays import Indices, Matrix, Vector, in_stretches

# Of a column's norm. Sums that should cancel leave rounding, which no effects can match.
_TOLERANCE = 1e-13
# The solution is direct up to this many levels outside the largest column, and this many pairs with its own.
_MOST_OTHER_LEVELS = 1000
_MOST_PAIRS = 10_000_000
# Of an eigenvalue of the indicators' correlations.
_NEGLIGIBLE = 1e-10
# Turning this many rows round stays in the processor's cache.
_CACHED_ROWS = 2000


def indicators(levels: Indices, n_levels: int, weights: Vector | None = None) -> sparse.csc_array:
    """Levels by rows."""
    n_columns, n = levels.shape
    values = np.repeat(np.ones(n) if weights is None else weights, n_columns)
    starts = np.arange(n + 1) * n_columns
    return sparse.csc_array((values, levels.T.ravel(), starts), (n_levels, n))


def level_sums(columns: Matrix, levels: Indices, n_levels: int, weights: Vector | None) -> tuple[Matrix, Vector]:
    """Of `columns` (columns by rows): the weighted sums as levels by columns, and the sums of squares."""
    weighted = columns if weights is None else columns * weights
    return indicators(levels, n_levels) @ weighted.T, np.einsum("ij,ij->i", weighted, columns)


def take_out(effects: Matrix, levels: Indices, columns: Matrix) -> None:
    """In place, from `columns` (columns by rows): the `effects` (levels by columns) of each row's levels."""
    for start in range(0, columns.shape[1], _CACHED_ROWS):
        part = slice(start, start + _CACHED_ROWS)
        columns[:, part] -= reduce(np.add, (effects.take(codes, axis=0) for codes in levels[:, part])).T


@dataclass(frozen=True, eq=False)
class _Elimination:
    """The other columns' levels, once the means within those of the largest column are taken out."""

    largest: slice
    others: Indices
    # The share of each of the largest column's levels that lies in each of the others.
    shares: sparse.csr_array
    # Of what is left of the others' cross products: a generalised inverse, and its rank.
    inverse: Matrix
    rank: int


class Absorber:
    """`levels` has a row for each absorbed column, whose levels are numbered on from the one before."""

    def __init__(self, levels: Indices, n_levels: int, weights: Vector | None) -> None:
        self.levels, self.n_levels, self.weights = levels, n_levels, weights
        # Not a cached property, which before Python 3.12 makes the threads of all folds take turns.
        self._elimination = self._eliminated()

    @cached_property
    def _weighted(self) -> sparse.csc_array:
        return indicators(self.levels, self.n_levels, self.weights)

    @cached_property
    def _sizes(self) -> Vector:
        return np.sum([np.bincount(codes, self.weights, self.n_levels) for codes in self.levels], axis=0, dtype=float)

    @cached_property
    def _reciprocals(self) -> Vector:
        """Zero for a level that these rows lack, which so keeps an effect of zero."""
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
        """The other columns' levels, as positions among `others`."""
        places = np.zeros(self.n_levels, np.int32)
        places[others] = np.arange(len(others))
        return places[self._other_levels]

    def _eliminated(self) -> _Elimination | None:
        """None where the other columns have too many levels for it."""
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
        """What each level adds to the mean of each column. Those of one absorbed column average to zero.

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
        """Of the indicators. With three or more columns of many levels each, it may count a few too many."""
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
        """For each unit of a row's weight. With two or more columns of many levels, exact only in a balanced panel."""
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
    """A few rows at a time as a dense matrix, whose product is far quicker than a sparse one."""
    total, used = np.zeros((rows.shape[1],) * 2), np.flatnonzero(weights)
    weighted = sparse.diags_array(np.sqrt(weights[used])) @ rows[used]
    for start in range(0, len(used), _CACHED_ROWS):
        dense = weighted[start : start + _CACHED_ROWS].toarray()
        total += dense.T @ dense
    return total
