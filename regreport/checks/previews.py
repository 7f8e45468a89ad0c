"""What each of many candidates would gain, from cross products alone.

A full test passes over the fit's whole basis for each candidate, in each round of a search. Here the candidates share
one pass, and a later round only takes off what was added since. Subtracting cross products costs digits, so a preview
only decides which candidates get the full test.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from regreport.checks.added_terms import Gain, WorkingFit, orthonormalising
from regreport.checks.candidate_terms import Candidate
from regreport.runtime.arrays import Matrix, Vector


@dataclass(frozen=True, eq=False)
class _Left:
    """Of a candidate's weighted columns: their sums of squares, and the cross products of what a fit leaves of them."""

    squares: Vector
    products: Matrix
    # With the residuals.
    moments: Vector


class Previews:
    """For a fit that only grows."""

    def __init__(self) -> None:
        self._left: dict[Candidate, _Left] = {}
        self._last: WorkingFit | None = None

    def of(self, candidates: Sequence[Candidate], fit: WorkingFit) -> dict[Candidate, Gain]:
        """Without those that add nothing."""
        left = {each: self._updated(each, fit) for each in candidates if each in self._left}
        left |= _first_looks([each for each in candidates if each not in left], fit)
        self._left, self._last = left, fit
        gains = {}
        for candidate in candidates:
            own = left[candidate]
            effects = orthonormalising(own.products, own.squares) @ own.moments
            if gain := fit.gain(effects, max(fit.rss - float(effects @ effects), 0.0)):
                gains[candidate] = gain
        return gains

    def _updated(self, candidate: Candidate, fit: WorkingFit) -> _Left:
        assert self._last
        before, weighted = self._left[candidate], fit.weighted(candidate.columns)
        along = weighted @ fit.added[len(self._last.added) :].T
        return _Left(before.squares, before.products - along @ along.T, weighted @ fit.residuals)


def _first_looks(candidates: Sequence[Candidate], fit: WorkingFit) -> dict[Candidate, _Left]:
    if not candidates:
        return {}
    weighted = fit.weighted(np.vstack([each.columns for each in candidates]))
    edges = np.cumsum([len(each.columns) for each in candidates])[:-1]
    parts = zip(candidates, np.split(weighted, edges), np.split(fit.along(weighted), edges), strict=True)
    found = {}
    for candidate, columns, along in parts:
        products = columns @ columns.T
        found[candidate] = _Left(products.diagonal(), products - along @ along.T, columns @ fit.residuals)
    return found
