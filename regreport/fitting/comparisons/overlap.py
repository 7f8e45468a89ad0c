"""Collinearity among features: how far each varies alone, how others follow it, and what each explains in all."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np
import pandas as pd
from scipy import special

from regreport.data.blanks import indicator_name
from regreport.data.rows import Rows
from regreport.data.terms import Feature
from regreport.fitting.fit import Fit
from regreport.runtime.arrays import Indices, Mask, Matrix, Vector
from regreport.solvers.descriptive import ranks_of
from regreport.solvers.products import Operand, cross_products

# Past this correlation, one feature cannot move far without the other; past the second, hardly at all.
LINKED, INSEPARABLE = 0.8, 0.95
# From this correlation on, a feature that is not held fixed is part of another's finding.
RELATED = 0.6
# This ridge keeps the inverse finite where a sample of the rows lacks a level.
_RIDGE = 1e-11
# Alone, a feature is strong past this correlation with the target.
_STRONG = 0.5
# A correlation is beyond chance from this many standard errors.
_CLEAR = 3.3
_RANKED_ROWS, _MOST_BANDS = 5000, 12
# A combination that chance would give this many rows, and that has none, cannot occur.
_NEVER_BY_CHANCE = 20
# An effect is clipped this far, in log odds, from its mean among the rows whose outcome is uncertain.
_FAR_ODDS = 3


def within_units(values: Vector, units: Indices) -> Vector:
    """Return the values minus their unit's mean."""
    codes = np.unique(units, return_inverse=True)[1]
    return values - (np.bincount(codes, values) / np.bincount(codes))[codes]


@dataclass(frozen=True, eq=False)
class Direction:
    """Moving a feature changes its own `columns` of the design, and `carried` turns that into a change of all."""

    name: str
    followers: tuple[str, ...]
    columns: list[int]
    carried: Matrix

    @property
    def moved(self) -> Mask:
        """Mark the design's columns that change with the feature."""
        return np.abs(self.carried).sum(0) > 0


@dataclass(frozen=True, eq=False)
class Overlap:
    """The covariance structure of a fit's design, on the study's subsample."""

    fit: Fit
    # The search removed these features of the plain model. Sizes are checked against them too.
    set_aside: Sequence[Feature] = ()
    # The search tried and left out this many other features. They count as tests.
    passed_over: int = 0

    @property
    def rows(self) -> Rows:
        return self.fit.study.subsample

    @cached_property
    def Z(self) -> Operand:
        return self.fit.design.operand(self.rows)

    @cached_property
    def _weights(self) -> Vector:
        return self.rows.weights / self.rows.weights.sum()

    @cached_property
    def covariance(self) -> Matrix:
        means = self._weights @ self.Z
        covariance = cross_products(self.Z, self._weights) - np.outer(means, means)
        variances = np.maximum(covariance.diagonal(), 0)
        np.fill_diagonal(covariance, variances + _RIDGE * (variances + means**2 + 1e-4))
        return covariance

    @cached_property
    def _precision(self) -> Matrix:
        return np.linalg.inv(self.covariance)

    def given_the_rest(self, columns: Sequence[int]) -> Matrix:
        """Return the partial covariance of these columns, with all others held fixed."""
        return np.linalg.inv(self._precision[np.ix_(columns, columns)])

    def columns(self, names: Sequence[str]) -> list[int]:
        return sorted({column for name in names for column in self.fit.design.columns_of.get(name, ())})

    @cached_property
    def axes(self) -> dict[str, int]:
        """Map each numeric or two-level feature to its first column, which stands for its values."""
        fit, found = self.fit, {}
        for name, (first, *_) in fit.design.columns_of.items():
            feature, is_own = fit.study.features[name], fit.design.terms[first].variables == (name,)
            if is_own and (feature.distinct == 2 or not feature.is_category) and name not in self._blanks:
                found[name] = first
        return found

    @property
    def _blanks(self) -> list[str]:
        return [name for name in self.fit.study.selection.blanks if name in self.fit.design.columns_of]

    @cached_property
    def linkage(self) -> Matrix:
        """Return the axes' larger absolute correlation, of values or of ranks, which link skewed amounts better."""
        axes = list(self.axes.values())
        covariance, rows = self.covariance[np.ix_(axes, axes)], self.rows.thinned(_RANKED_ROWS, 0)
        ranks = np.array([ranks_of(rows.column(name)) for name in self.axes])
        ranks -= ranks.mean(1, keepdims=True)
        ranks /= np.maximum(np.linalg.norm(ranks, axis=1, keepdims=True), 1e-9)
        sds = np.sqrt(covariance.diagonal())
        of_values = np.abs(covariance) / np.outer(sds, sds)
        return of_values if self.rows.weight is not None else np.maximum(of_values, np.abs(ranks @ ranks.T))

    def nested_in(self, name: str) -> list[str]:
        """Return the features that are blank, nil or confined in this one's levels, and so cannot be held fixed."""
        blanks = self.fit.study.selection.blanks
        blank = [each for each in self._blanks if name in (blanks[each].implied_by, indicator_name(each))]
        return [*blank, *self._downstream.get(name, ()), *self.bands.get(name, ())]

    @cached_property
    def bands(self) -> dict[str, list[str]]:
        """Map each category to the numbers of which its levels are bands, as seasons are of the day of the year."""
        study, found = self.fit.study, {}
        for name in [] if study.settings.effect else self.fit.design.columns_of:
            if study.features[name].is_category and 2 < (count := study.features[name].distinct) <= _MOST_BANDS:
                numbers = [each for each in self.axes if study.features[each].distinct > count]
                rows = self.rows.thinned(_RANKED_ROWS, 0)
                by_level = pd.DataFrame(rows.only(numbers).values.T).groupby(rows.column(name))
                lows, highs = (np.sort(each.to_numpy(), axis=0) for each in (by_level.min(), by_level.max()))
                found[name] = list(compress(numbers, np.all(lows[1:] > highs[:-1], axis=0).tolist()))
        return found

    @cached_property
    def _downstream(self) -> dict[str, list[str]]:
        """Map each flag to what is zero wherever it is off, as opening a letter is where none was sent."""
        study = self.fit.study
        from_zero = [
            name for name in self.axes if not study.features[name].is_category and not study.features[name].low
        ]
        flags = [name for name in from_zero if study.features[name].distinct == 2]
        if not flags or study.settings.effect:
            return {}
        is_off, is_on = 1.0 * (self.rows.only(flags).values == 0), 1.0 * (self.rows.only(from_zero).values > 0)
        expected = np.outer(is_off.sum(1), is_on.mean(1))
        is_nested = (is_off @ is_on.T == 0) & (expected >= _NEVER_BY_CHANCE)
        # Where the other is never zero while the flag is on, the two are one thing.
        is_nested &= is_on.sum(1) < (len(self.rows) - is_off.sum(1))[:, None]
        return {
            flag: [from_zero[each] for each in np.flatnonzero(row)] for flag, row in zip(flags, is_nested, strict=True)
        }

    def direction(self, name: str, followers: Sequence[str] = ()) -> Direction:
        """Return the direction in which followers and nested features move by their regression on the feature."""
        nested = self.nested_in(name)
        own = self.fit.design.columns_of[name]
        following = [column for column in self.columns([*followers, *nested]) if column not in own]
        carried = np.zeros((len(own), len(self.fit.design)))
        carried[np.arange(len(own)), own] = 1
        if following:
            covariance = self.given_the_rest([*own, *following])[: len(own)]
            carried[:, following] = np.linalg.solve(covariance[:, : len(own)], covariance[:, len(own) :])
        return Direction(name, tuple(followers), own, carried)

    def is_linked(self, direction: Direction) -> bool:
        """Return whether a feature that is held fixed is highly correlated with this one."""
        if (axis := self.axes.get(direction.name)) is None:
            return False
        others = [own for name, own in self.axes.items() if name not in (direction.name, *direction.followers)]
        variances = self.covariance.diagonal()
        return bool((self.covariance[axis, others] ** 2 >= LINKED**2 * variances[axis] * variances[others]).any())

    def partial_sd_ratio(self, direction: Direction) -> float:
        """Return the share of its SD that a numeric feature keeps with all but its followers held fixed."""
        if self.fit.study.features[direction.name].is_category and direction.name not in self.axes:
            return 1.0
        kept, x, levels = (
            self.keeps(direction.name, direction.followers),
            self.rows.column(direction.name),
            self.rows.levels,
        )
        if levels is not None and np.ptp(x):
            # A slope within units says nothing of the distance from one unit to another.
            kept = min(kept, within_units(x, levels[0]).var() / x.var())
        return float(np.sqrt(np.clip(kept, 0, 1)))

    def inflation(self, direction: Direction, start: float, end: float) -> float:
        """Return the factor by which the other features inflate the variance of a contrast between two levels."""
        terms = self.fit.design.terms
        own = [column for column in direction.columns if len(terms[column].factors) == 1]
        contrast = np.array(
            [(level == end) - (level == start) for level in (terms[each].factors[0][0].level for each in own)], float
        )
        if not contrast.any():
            return 1.0
        weights = contrast @ direction.carried[np.isin(direction.columns, own)]
        return float(
            weights
            @ self._precision
            @ weights
            / (contrast @ np.linalg.solve(self.covariance[np.ix_(own, own)], contrast))
        )

    def opposed(self, name: str, followers: Sequence[str]) -> list[str]:
        """Return the followers that fall as the feature rises."""
        return [
            each
            for each in followers
            if name in self.axes and each in self.axes and self.covariance[self.axes[name], self.axes[each]] < 0
        ]

    @cached_property
    def shares(self) -> dict[str, float]:
        """Return Pratt's measure: each feature's part of the explained share of the variance, overlap included."""
        fit, weights = self.fit, self._weights
        coef = fit.coef.reshape(fit.blocks, -1)
        linear = coef @ self.Z.T
        linear -= (linear @ weights)[:, None]
        if is_of_odds := fit.link.scale == "log_odds" and fit.blocks == 1:
            probabilities = special.expit(coef @ self.Z.T)
            linear = probabilities - probabilities @ weights
        by_column = (((linear * weights) @ self.Z) * coef).sum(0)
        owners = np.array([max(len(term.variables), 1) for term in fit.design.terms])
        parts = {name: float((by_column / owners)[own].sum()) for name, own in fit.design.columns_of.items()}
        for column, term in enumerate(fit.design.terms):
            if len(term.variables) == len(term.factors) > 1:
                own = self._main_effects_in(column) @ (linear.T * weights[:, None]) @ coef[:, column]
                for name, part in zip(term.variables, own - own.mean(), strict=True):
                    parts[name] += part
        for name in self._blanks:
            # The step from missing to observed values is credited to the feature that marks the missing ones.
            blank, own = fit.study.selection.blanks[name], np.isin(np.arange(len(owners)), self.columns([name]))
            if (marker := blank.implied_by or indicator_name(name)) in parts:
                is_gap, effect = np.isnan(fit.study.observed_values_of(name, self.rows.index)), (coef * own) @ self.Z.T
                step = effect[:, is_gap].mean(1) - effect[:, ~is_gap].mean(1) if 0 < is_gap.mean() < 1 else 0
                moved = float(np.sum(step * (linear @ (weights * is_gap))))
                parts[name], parts[marker] = parts[name] - moved, parts[marker] + moved
        if is_of_odds:
            parts = {name: part * self._within_reach(name, probabilities[0]) for name, part in parts.items()}
        response, total = (
            fit.study.response.as_number(self.rows.y),
            sum(parts.values()) if is_of_odds else by_column.sum(),
        )
        explained = by_column.sum() if fit.link.is_identity else self._variance(fit.fitted[self.rows.index])
        unit = explained / (self._variance(response) * total or np.inf)
        return {name: part * unit for name, part in parts.items()}

    def _within_reach(self, name: str, probabilities: Vector) -> float:
        """Return the share of a feature's spread in log odds that lies near enough to the uncertain rows to matter."""
        effect = self.Z @ (self.fit.coef * np.isin(np.arange(len(self.fit.coef)), self.fit.design.columns_of[name]))
        centre = np.average(effect, weights=self._weights * probabilities * (1 - probabilities) + 1e-300)
        near = np.clip(effect, centre - _FAR_ODDS, centre + _FAR_ODDS)
        return float(np.sqrt(self._variance(near) / (self._variance(effect) or np.inf)))

    def _main_effects_in(self, column: int) -> Matrix:
        """Return a product's main effects, factors by rows. Far from zero they make up most of the product."""
        factors = self.fit.design.terms[column].factors
        design, places = self.fit.design.products([factors, *((each,) for each in factors)])
        matrix = design.matrix(self.rows.only(list(design.columns_of)))[:, places]
        matrix = matrix - self._weights @ matrix
        return (matrix[:, 1:] * np.linalg.lstsq(matrix[:, 1:], matrix[:, 0])[0]).T

    def share_of(self, *names: str) -> float:
        """Return the sum of these features' shares, rounded so that equal shares keep their column order."""
        return round(sum(self.shares.get(name, 0) for name in names), 9)

    def _variance(self, values: Vector) -> float:
        return float(self._weights @ (values - self._weights @ values) ** 2)

    @cached_property
    def with_target(self) -> Vector:
        """Return each column's covariance with the standardised target."""
        response = self.fit.study.response.as_number(self.rows.y)
        centred = (response - self._weights @ response) / np.sqrt(self._variance(response) or np.inf)
        return (self._weights * centred) @ self.Z

    def _alone(self, name: str) -> tuple[list[int], Vector]:
        """Return a feature's own columns, and their coefficients in a fit of the standardised target on them alone."""
        design = self.fit.design
        own = [column for column in design.columns_of[name] if design.terms[column].variables == (name,)]
        return own, np.linalg.solve(self.covariance[np.ix_(own, own)], self.with_target[own])

    def alone(self, name: str) -> float:
        """Return the share of the target's variance that a feature's own terms explain."""
        own, coef = self._alone(name)
        return float(self.with_target[own] @ coef)

    def keeps(self, name: str, loose: Sequence[str] = ()) -> float:
        """Return the variance share a feature keeps with all but `loose` held fixed. Levels count by their means."""
        own, weights = self._alone(name)
        if not own:
            # A feature that enters only with another, as in a / b, has no column for the rest to explain.
            return 1.0
        own, weights = (own, weights) if self.fit.study.features[name].is_category else (own[:1], np.ones(len(own[:1])))
        columns = self.columns([name, *loose, *self.nested_in(name)])
        places, whole = np.searchsorted(columns, own), self.covariance[np.ix_(own, own)]
        if (blank := self.fit.study.selection.blanks.get(name)) and (
            marks := self.columns([blank.implied_by or indicator_name(name)])
        ):
            # The step from missing to observed values is not part of the feature's own variance.
            shared = self.covariance[np.ix_(marks, own)]
            whole = whole - shared.T @ np.linalg.solve(self.covariance[np.ix_(marks, marks)], shared)
        left = weights @ self.given_the_rest(columns)[np.ix_(places, places)] @ weights
        return float(left / (weights @ whole @ weights or np.inf))

    def strong_alone(self) -> list[str]:
        """Return the features whose marginal correlation with the target is strong and beyond chance, by strength."""
        units = self.fit.robust.clusters if self.fit.robust.kind == "cluster" else None
        least = max(_STRONG, np.tanh(_CLEAR / np.sqrt(max((units or self.fit.study.cases) - 3, 1))))
        shares = {name: self.alone(name) for name in self.axes}
        return [name for name in sorted(shares, key=lambda name: -shares[name]) if shares[name] >= least**2]
