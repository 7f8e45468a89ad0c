"""Curves and interactions that the fit leaves in its residuals."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from regreport.checks.added_terms import Addition, WorkingFit, working_fits_of
from regreport.checks.finding import Finding, Status, graded, on_residuals, worst
from regreport.checks.independence import dependent_units
from regreport.inference.fit import Fit
from regreport.runtime.arrays import Matrix
from regreport.spec.bases import natural_spline, spline_knots

# Partial R² for a caution and for a fail. A class explains far less of its own variance than a number does.
SHARES = {"regression": (0.01, 0.05), "classification": (0.005, 0.02)}
SPLINE_DF = 5
_MOST_BENDS = 6
# Only this many features and pairs, the most promising by a quick screen, get the full test in each round.
_SHORTLIST = 10
_MOST_SCREENED = 300
_MOST_LEVELS = 12
# Among correlated features a product can mimic a curve; the curve is the plainer reading.
_PLAINNESS = {1: 1.0, 2: 0.7}


@on_residuals
def check_linearity(fit: Fit) -> Finding:
    """Adds the strongest bend and looks again, so that a correlated bystander is not blamed."""
    working_fits = working_fits_of(fit)
    found: list[dict[str, Any]] = []
    for working_fit in working_fits:
        working_fit = replace(working_fit, units=dependent_units(fit, working_fit.rows))
        found += _Search(fit, working_fit, len(working_fits)).bends()
    if not found:
        return Finding(Status.SKIPPED, "nothing_to_bend")
    status = worst(*(bend["status"] for bend in found))
    if status == Status.PASS:
        return Finding(status, evidence={"bends": [], "largest": max(found, key=lambda bend: bend["share"])})
    by_size = sorted((bend for bend in found if bend["status"] != Status.PASS), key=lambda bend: bend["share"])
    bends = list({frozenset(bend["features"]): bend for bend in by_size}.values())[::-1]
    features = list(dict.fromkeys(name for bend in bends for name in bend["features"]))
    return Finding(status, features=features, evidence={"bends": bends})


class _Search:
    def __init__(self, fit: Fit, working_fit: WorkingFit, repeats: int) -> None:
        self.working_fit, self.shares = working_fit, SHARES[fit.study.task]
        # Each feature's standardised values, or its indicator columns.
        self.columns: dict[str, Matrix] = {}
        self.curvable: dict[str, int] = {}
        for name in list(fit.strength)[:_MOST_SCREENED]:
            feature, values = fit.study.features[name], working_fit.rows.column(name)
            if feature.codes is not None and feature.distinct <= _MOST_LEVELS:
                indicators = values == feature.codes[1:, None]
                self.columns[name] = indicators - indicators.mean(1, keepdims=True)
            elif feature.codes is None and np.ptp(values):
                self.columns[name] = ((values - values.mean()) / values.std())[None]
                self.curvable |= {name: feature.distinct} if feature.distinct > 2 else {}
        # The three shapes of one feature overlap, so they count as two tests.
        count = len(self.columns)
        self.tests = {1: 4 * repeats * len(self.curvable), 2: repeats * count * (count - 1)}
        self.shapes: dict[str, dict[str, Matrix]] = {}

    def bends(self) -> list[dict[str, Any]]:
        bends: list[dict[str, Any]] = []
        while len(bends) < _MOST_BENDS:
            tried: list[tuple[Addition, dict[str, Any]]] = []
            taken = [set(bend["features"]) for bend in bends]
            for names, shape, columns in self._candidates(taken):
                if addition := self.working_fit.addition(columns):
                    p_value = min(1.0, addition.p_value * self.tests[len(names)])
                    status = graded(addition.share, *self.shares, p_value)
                    bend: dict[str, Any] = {
                        "features": names,
                        "shape": shape,
                        "share": addition.share,
                        "p_value": p_value,
                    }
                    tried.append((addition, {**bend, "status": status}))
            flagged = [pair for pair in tried if pair[1]["status"] != Status.PASS]
            if not flagged:
                return bends or [max((bend for _, bend in tried), key=lambda bend: bend["share"])] if tried else bends
            addition, bend = max(flagged, key=lambda pair: pair[0].bic_gain * _PLAINNESS[len(pair[1]["features"])])
            # The best-fitting shape may be less certain than a plainer one for the same feature.
            alike = [other for _, other in flagged if other["features"] == bend["features"]]
            bend |= {"status": worst(*(other["status"] for other in alike))}
            bends.append(bend | {"p_value": min(other["p_value"] for other in alike)})
            self.working_fit = self.working_fit.with_addition(addition)
            if addition.share > 1 - 1e-10:
                break
        return bends

    def _candidates(self, taken: list[set[str]]) -> Iterator[tuple[list[str], str, Matrix]]:
        residuals = self.working_fit.residuals * self.working_fit.root_weight
        names = [name for name in self.curvable if {name} not in taken]
        if len(names) > _SHORTLIST:
            names = sorted(names, key=lambda name: -_roughness(self.columns[name][0], residuals))[:_SHORTLIST]
        for name in names:
            for shape, columns in self._shapes_of(name).items():
                yield [name], shape, columns

        if len(self.columns) < 2:
            return
        owners = [name for name, columns in self.columns.items() for _ in columns]
        X = np.vstack(list(self.columns.values()))
        squares = X * X
        promise = np.triu(((X * residuals) @ X.T) ** 2 / (squares @ squares.T + 1e-300), 1)
        pairs: list[set[str]] = []
        for flat in np.argsort(-promise, axis=None)[: np.count_nonzero(promise)]:
            first, second = (owners[position] for position in divmod(flat, len(owners)))
            if first != second and {first, second} not in taken + pairs:
                pairs.append({first, second})
                products = self.columns[first][:, None] * self.columns[second]
                yield [first, second], "interaction", products.reshape(-1, X.shape[1])
            if len(pairs) == _SHORTLIST:
                break

    def _shapes_of(self, name: str) -> dict[str, Matrix]:
        if name not in self.shapes:
            z, distinct = self.columns[name][0], self.curvable[name]
            powers = np.array([z * z, z * z * z])
            shapes = {"square": powers[:1]} | ({"cubic": powers} if distinct > 3 else {})
            if distinct > 2 * SPLINE_DF and len(knots := spline_knots(z, SPLINE_DF)) > 3:
                shapes["spline"] = natural_spline(z, knots)[1:]
            self.shapes[name] = shapes
        return self.shapes[name]


def _roughness(z: Matrix, residuals: Matrix) -> float:
    """How much the residuals' mean varies across bands of a standardised feature."""
    bands = (np.clip(z, -2.4, 2.4) * 2 + 5).astype(int)
    return float((np.bincount(bands, residuals) ** 2 / (np.bincount(bands) + 1e-9)).sum())
