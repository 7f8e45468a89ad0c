"""The curves and products that a fit might lack, screened to the most promising."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import comb
from typing import Literal

import numpy as np

from regreport.data.rows import Rows
from regreport.fitting.fit import Fit
from regreport.runtime.arrays import Matrix, Vector
from regreport.spec.bases import natural_spline, spline_knots

SPLINE_DF = 5
# Only this many features and pairs, the most promising by a quick screen, get the full test in each round.
_SHORTLIST = 10
_MOST_SCREENED = 300
_MOST_LEVELS = 12

Shape = Literal["square", "cubic", "spline", "pieces", "interaction"]


@dataclass(frozen=True, eq=False)
class Candidate:
    features: list[str]
    shape: Shape
    # The array has one row for each column that would be added.
    columns: Matrix


class CandidateTerms:
    def __init__(self, fit: Fit, rows: Rows) -> None:
        # Each feature maps to its standardised values or its centred indicators, one per row of the array.
        self._columns: dict[str, Matrix] = {}
        # Each feature that can curve maps to its number of distinct values.
        self._distinct: dict[str, int] = {}
        self._curves: dict[str, list[Candidate]] = {}
        self._offered: dict[tuple[str, str], Candidate] = {}
        for name in list(fit.strength)[:_MOST_SCREENED]:
            feature, values = fit.study.features[name], rows.column(name)
            if name in fit.design.logged:
                values = getattr(np, fit.design.logged[name])(values)
            if feature.codes is not None and feature.distinct <= _MOST_LEVELS:
                indicators = values == feature.codes[1:, None]
                self._columns[name] = indicators - indicators.mean(1, keepdims=True)
            elif feature.codes is None and np.ptp(values):
                self._columns[name] = ((values - values.mean()) / values.std())[None]
                if feature.distinct > 2:
                    self._distinct[name] = feature.distinct

    def tests_like(self, candidate: Candidate) -> int:
        """Count the search's tests of this kind, doubled because curves and products share the error rate."""
        if candidate.shape == "interaction":
            return 2 * comb(len(self._columns), 2)
        # The three shapes of one feature overlap, so they count as two tests.
        return 2 * 2 * len(self._distinct)

    def shortlist(self, residuals: Vector, taken: Sequence[set[str]]) -> Iterator[Candidate]:
        """Yield the most promising candidates. `taken` holds the features of each term that was already added."""
        names = [name for name in self._distinct if {name} not in taken]
        if len(names) > _SHORTLIST:
            names.sort(key=lambda name: -_roughness(self._columns[name][0], residuals))
        for name in names[:_SHORTLIST]:
            if name not in self._curves:
                self._curves[name] = self._curves_of(name)
            yield from self._curves[name]
        if len(self._columns) > 1:
            yield from self._products(residuals, taken)

    def _curves_of(self, name: str) -> list[Candidate]:
        z, distinct = self._columns[name][0], self._distinct[name]
        powers = np.array([z * z, z * z * z])
        curves = [Candidate([name], "square", powers[:1])]
        if distinct > 3:
            curves.append(Candidate([name], "cubic", powers))
        # Tied values can leave too few knots for a spline to add anything.
        if distinct > 2 * SPLINE_DF and len(knots := spline_knots(z, SPLINE_DF)) > 3:
            curves.append(Candidate([name], "spline", natural_spline(z, knots)[1:]))
        return curves

    @cached_property
    def _factors(self) -> tuple[list[str], Matrix, Matrix]:
        """Return each column's feature, the columns' values, and the sum of squares of each pairwise product."""
        X = np.vstack(list(self._columns.values()))
        squares = X * X
        return [name for name, columns in self._columns.items() for _ in columns], X, squares @ squares.T + 1e-300

    def _products(self, residuals: Vector, taken: Sequence[set[str]]) -> Iterator[Candidate]:
        owners, X, squares = self._factors
        # A gain is the squared error that one product of two columns would remove on its own.
        gains = np.triu(((X * residuals) @ X.T) ** 2 / squares, 1)
        earlier, self._offered = self._offered, {}
        for cell in np.argsort(-gains, axis=None)[: np.count_nonzero(gains)].tolist():
            first, second = (owners[position] for position in divmod(cell, len(owners)))
            if first == second or {first, second} in taken or (first, second) in self._offered:
                continue
            self._offered[first, second] = earlier.get((first, second)) or self.product(first, second)
            yield self._offered[first, second]
            if len(self._offered) == _SHORTLIST:
                return

    def can_multiply(self, *names: str) -> bool:
        return all(name in self._columns for name in names)

    def product(self, first: str, second: str) -> Candidate:
        products = self._columns[first][:, None] * self._columns[second]
        return Candidate([first, second], "interaction", products.reshape(-1, products.shape[-1]))


def _roughness(z: Vector, residuals: Vector) -> float:
    """Measure how much the mean residual varies across ten bands of a standardised feature, each half an SD wide."""
    bands = (np.clip(z, -2.4, 2.4) * 2 + 5).astype(int)
    return float((np.bincount(bands, residuals) ** 2 / (np.bincount(bands) + 1e-9)).sum())
