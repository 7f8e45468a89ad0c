"""Features that overlap: what can be said of them together, and what adjusting for the others does to each."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse.csgraph import connected_components

from regreport.inference.fit import Fit
from regreport.runtime.arrays import Matrix
from regreport.solvers.descriptive import ranks_of
from regreport.solvers.least_squares import least_squares
from regreport.solvers.summary import Summary

# Of two features, or of their coefficients: past this correlation they belong to one group.
_LINKED = 0.7
# Of their ranks: past this, one repeats the other.
_REPEATS = 0.98
_MOST_COMPARED, _RANKED_ROWS = 40, 2000
# Alone, a feature is strong past the first correlation with the target, and has a clear sign past the second.
_STRONG, _SIGNED = 0.5, 0.1
# A rare class correlates little even with what doubles its odds.
_SIGNED_FOR_CLASSES = 0.03
# In standard errors.
_CLEAR = 3.3


@dataclass(frozen=True, eq=False)
class Overlap:
    """Of the features that are one column each, from the fit's own cross products."""

    fit: Fit
    # By feature, its column in the design.
    columns: dict[str, int]

    @classmethod
    def of(cls, fit: Fit) -> "Overlap":
        design = fit.design
        is_simple = design.intercept and fit.blocks == 1
        single = {name: own[0] for name, own in design.columns_of.items() if len(own) == 1 and is_simple}
        return cls(fit, {name: own for name, own in single.items() if len(design.terms[own].variables) == 1})

    def groups(self, inflated: list[str]) -> list[list[str]]:
        """Those of these features that cannot be told apart."""
        names = [name for name in inflated if name in self.columns]
        if len(names) < 2:
            return []
        count, labels = connected_components(self._links(names))
        found = [[name for name, label in zip(names, labels, strict=True) if label == k] for k in range(count)]
        return [group for group in found if len(group) > 1]

    def linked_to(self, name: str, group: list[str]) -> list[str]:
        links = self._links(group)[group.index(name)]
        return [other for other, is_linked in zip(group, links, strict=True) if is_linked and other != name]

    def _links(self, names: list[str]) -> Matrix:
        own = [self.columns[name] for name in names]
        of_values, of_coefficients = _correlations(self.fit.R[1:, own]), _correlations(self.fit.root[own].T)
        return np.maximum(np.abs(of_values), np.abs(of_coefficients)) >= _LINKED

    def best_alone(self, group: list[str]) -> list[str]:
        """From the member that could best stand for all the others."""
        fit, members = self.fit, {self.columns[name] for name in group}
        outside = [column for column in range(len(fit.design)) if column not in members]
        summary = Summary(np.column_stack([fit.R, fit.R @ fit.coef]), fit.n)
        return sorted(
            group, key=lambda name: least_squares(summary.select(np.array([*outside, self.columns[name]]))).rss
        )

    def crude_correlations(self, least: float = _SIGNED) -> dict[str, float]:
        """Of each feature with the target, where it is beyond chance; strongest first."""
        fit = self.fit
        if not self.columns:
            return {}
        found = self._with_target()
        units = fit.robust.clusters if fit.robust.kind == "cluster" else None
        least = max(least, np.tanh(_CLEAR / np.sqrt(max((units or fit.study.cases) - 3, 1))))
        return {name: found[name] for name in sorted(found, key=lambda n: -abs(found[n])) if abs(found[name]) >= least}

    def _with_target(self) -> dict[str, float]:
        fit, own = self.fit, list(self.columns.values())
        if fit.study.classes:
            # A logit's cross products are weighted by its fit, and so already adjusted.
            rows = fit.study.subsample
            values = np.column_stack([fit.study.as_response(rows.y), fit.design.matrix(rows)[:, own]])
            centred = (values - np.average(values, 0, rows.weights)) * np.sqrt(rows.weights)[:, None]
            correlations = _correlations(centred + 1e-150)[0, 1:]
        else:
            X, explained = fit.R[1:, own], (fit.R @ fit.coef)[1:]
            spread = np.sqrt(explained @ explained + fit.study.total(fit.residuals**2))
            correlations = explained @ X / np.linalg.norm(X, axis=0) / spread
        return dict(zip(self.columns, correlations.tolist(), strict=True))

    def reversed_by_adjusting(self) -> list[str]:
        crude = self.crude_correlations(_SIGNED_FOR_CLASSES if self.fit.study.classes else _SIGNED)
        return [name for name, r in crude.items() if r * self.fit.coef[self.columns[name]] < 0]

    def strong_alone(self) -> list[str]:
        return [name for name, correlation in self.crude_correlations().items() if abs(correlation) >= _STRONG]


def repeating(fit: Fit) -> dict[str, str]:
    """Each number that all but repeats a stronger one, with that one. No rows show one moving while the other stays."""
    study = fit.study
    names = [name for name in fit.strength if not study.features[name].is_category][:_MOST_COMPARED]
    if len(names) < 2:
        return {}
    ranks = np.array([ranks_of(values) for values in study.subsample.thinned(_RANKED_ROWS, 0).only(names).values])
    correlations = np.abs(_correlations((ranks - ranks.mean(1, keepdims=True)).T + 1e-9))
    found: dict[str, str] = {}
    for position, name in enumerate(names):
        stronger = [other for other, r in zip(names[:position], correlations[position], strict=False) if r >= _REPEATS]
        if leader := next((other for other in stronger if other not in found and _outweighs(fit, other, name)), None):
            found[name] = leader
    return found


def _outweighs(fit: Fit, first: str, second: str) -> bool:
    """Where two are about equally strong, it is their difference that matters, and the rows do tell them apart."""
    return fit.strength[first] > 4 * fit.strength[second]


def _correlations(columns: Matrix) -> Matrix:
    unit = columns / np.linalg.norm(columns, axis=0)
    return unit.T @ unit
