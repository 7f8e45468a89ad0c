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
class _CrossProducts:
    """The sums of squares of a candidate's weighted columns, and their cross products with the fit projected out."""

    squares: Vector
    products: Matrix
    # The moments are the columns' cross products with the residuals.
    moments: Vector


class Previews:
    """Cached cross products of the candidates, valid as long as the fit only gains columns."""

    def __init__(self) -> None:
        self._left: dict[Candidate, _CrossProducts] = {}
        self._last: WorkingFit | None = None

    def of(self, candidates: Sequence[Candidate], fit: WorkingFit) -> dict[Candidate, Gain]:
        """Return each candidate's expected gain, omitting those that add nothing."""
        left = {each: self._updated(each, fit) for each in candidates if each in self._left}
        left |= _cross_products([each for each in candidates if each not in left], fit)
        self._left, self._last = left, fit
        gains = {}
        for candidate in candidates:
            own = left[candidate]
            effects = orthonormalising(own.products, own.squares) @ own.moments
            if gain := fit.gain(effects, max(fit.rss - float(effects @ effects), 0.0)):
                gains[candidate] = gain
        return gains

    def _updated(self, candidate: Candidate, fit: WorkingFit) -> _CrossProducts:
        assert self._last
        before, weighted = self._left[candidate], fit.weighted(candidate.columns)
        along = weighted @ fit.added[len(self._last.added) :].T
        return _CrossProducts(before.squares, before.products - along @ along.T, weighted @ fit.residuals)


def _cross_products(candidates: Sequence[Candidate], fit: WorkingFit) -> dict[Candidate, _CrossProducts]:
    if not candidates:
        return {}
    weighted = fit.weighted(np.vstack([each.columns for each in candidates]))
    edges = np.cumsum([len(each.columns) for each in candidates])[:-1]
    parts = zip(candidates, np.split(weighted, edges), np.split(fit.along(weighted), edges), strict=True)
    found = {}
    for candidate, columns, along in parts:
        products = columns @ columns.T
        found[candidate] = _CrossProducts(products.diagonal(), products - along @ along.T, columns @ fit.residuals)
    return found
