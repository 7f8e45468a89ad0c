"""Adjusted means on the target's own scale, taken only where there are rows. Errors are by the delta method."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from regreport.data.terms import Feature
from regreport.fitting.comparisons.overlap import Direction, Overlap
from regreport.fitting.estimates import Contrasts
from regreport.fitting.fit import Fit
from regreport.runtime.arrays import Indices, Mask, Matrix, Vector
from regreport.solvers.links import Link, softmax
from regreport.solvers.logistic import class_probabilities, maximum_likelihood
from regreport.solvers.sweeps import sweep_of

# This floor on propensities keeps their inverses finite.
_TINY = 1e-12
# A stretch without rows of its own borrows this many of the nearest.
_BORROWED_ROWS = 5
# A category overlaps the other features if it keeps this share of its variance with them held fixed.
OVERLAPPING = 0.5
# The propensity model behind the overlap weights has at most this many columns, and this ridge penalty.
_MOST_PROPENSITY_COLUMNS, _PROPENSITY_PENALTY = 20, 2.0


@dataclass(frozen=True, kw_only=True, eq=False)
class Profile:
    """The adjusted means at some values of one feature."""

    values: Vector
    means: Vector
    # The shape is (values, coefficients).
    gradients: Matrix
    # After a correction for lack of fit, this holds each unit's part in its error, shaped (values, independent units).
    correction_scores: Matrix | None = None


@dataclass(frozen=True, eq=False)
class Means:
    """Adjusted means along one feature and direction. With several classes, they are the probabilities of one."""

    overlap: Overlap
    direction: Direction
    of_class: int = -1

    @property
    def fit(self) -> Fit:
        return self.overlap.fit

    @property
    def feature(self) -> Feature:
        return self.fit.study.features[self.direction.name]

    @property
    def allows_for_units(self) -> bool:
        """Tell whether random effects allow for which units were seen where. Unadjusted means are then no yardstick."""
        return bool(self.fit.study.settings.random)

    @property
    def has_levels(self) -> bool:
        return self.feature.is_category or self.feature.distinct == 2

    @cached_property
    def link(self) -> Link:
        """Return the link on whose scale means are accumulated, so that they stay within the target's bounds."""
        return self.fit.study.scale or self.fit.link

    @cached_property
    def x(self) -> Vector:
        return self.overlap.rows.column(self.direction.name)

    @cached_property
    def applies(self) -> Mask:
        """Mark the rows in which the feature has a meaning, including a blank level that no other feature implies."""
        study, name = self.fit.study, self.direction.name
        blank = study.selection.blanks.get(name)
        # An imputed value can lie where no row does.
        if name in study.gaps or (blank and (blank.implied_by or not study.features[name].is_category)):
            return ~np.isnan(study.observed_values_of(name, self.overlap.rows.index))
        return np.ones(len(self.x), bool)

    @cached_property
    def observed(self) -> Vector:
        """Return each row's outcome on the scale of the means."""
        study, y = self.fit.study, self.overlap.rows.y
        if self.fit.blocks > 1:
            return (y == self.of_class % len(study.classes)).astype(float)
        return study.scale.inverse(y) if study.scale else study.response.as_number(y)

    @cached_property
    def _linear(self) -> Matrix:
        """Return linear predictors, blocks by rows. Least squares keeps its residuals, to undo log-scale bias."""
        if self.fit.link.is_identity:
            return self.overlap.rows.y[None]
        return self.fit.coef.reshape(self.fit.blocks, -1) @ self.overlap.Z.T + self.fit.offset_of(self.overlap.rows)

    @cached_property
    def fitted(self) -> Vector:
        """Return the fitted values on the scale of `observed`."""
        if not self.fit.link.is_identity:
            return self._response(self._linear)[0]
        rows = self.overlap.rows
        fitted = self.link.inverse(self.fit.fitted[rows.index])
        return fitted * (rows.weights @ self.observed) / (rows.weights @ fitted) if self.fit.study.scale else fitted

    def _response(self, linear: Matrix) -> tuple[Vector, Matrix]:
        """Return each row's mean, and its derivative in each block's linear predictor."""
        if self.fit.blocks == 1:
            means = self.link.inverse(linear)
            return means[0], self.link.slope(means)
        probabilities = _probabilities(linear)
        own = probabilities[self.of_class]
        return own, own * (np.eye(len(probabilities))[self.of_class, 1:, None] - probabilities[1:])

    def _shift(self, index: Indices, values: Vector | float) -> Matrix:
        """Return the change in the feature's own design columns, rows by columns, when it is set to these values."""
        whole, direction = self.fit.design, self.direction
        design, places = whole.products([whole.terms[column].factors for column in direction.columns])
        before = self.overlap.rows.only(list(design.columns_of))[index]
        return (design.matrix(before.with_values({direction.name: values})) - design.matrix(before))[:, places]

    def _moved(self, index: Indices, shift: Matrix) -> Matrix:
        return self._linear[:, index] + self.fit.coef.reshape(self.fit.blocks, -1) @ self.direction.carried.T @ shift.T

    def class_changes(self, move: tuple[float, float]) -> Vector:
        """Return roughly how far a move changes the probability of each of several classes."""
        index = np.flatnonzero(self.applies)
        start, end = (_probabilities(self._moved(index, self._shift(index, value))).mean(1) for value in move)
        return end - start

    def _averages(self, parts: list[Indices], values: Vector | None, weights: Vector) -> tuple[Vector, Matrix]:
        """Return the mean and its gradient for each part of the rows, set to its value or left as observed."""
        rows, direction = self.overlap.rows, self.direction
        index, sizes = np.concatenate(parts), [len(part) for part in parts]
        part_of = np.repeat(np.arange(len(parts)), sizes)
        shift = self._shift(index, self.x[index] if values is None else values[part_of])
        means, slopes = self._response(self._moved(index, shift))
        shares = weights[index] / np.bincount(part_of, weights[index])[part_of]

        gradients, starts = [], np.cumsum([0, *sizes[:-1]])
        for slope in slopes * shares:
            by_row = np.zeros((len(parts), len(rows)))
            by_row[part_of, index] = slope
            gradients.append(
                by_row @ self.overlap.Z + np.add.reduceat(slope[:, None] * shift, starts) @ direction.carried
            )
        return np.bincount(part_of, means * shares), np.hstack(gradients)

    def along(self, edges: Vector, among: Mask, quoted: tuple[float, float]) -> Profile:
        """Return accumulated local effects (Apley and Zhu, 2020): each row moves only across its own stretch.

        The steps add up on the link's scale, and the curve is centred on the mean of the rows in the quoted stretch.
        """
        weights = self.overlap.rows.weights
        candidates = np.flatnonzero(among)
        x = self.x[candidates]

        def rows_in(low: float, high: float) -> Indices:
            own = (low <= x) & (x <= high)
            if not own.any():
                distances = np.abs(x - (low + high) / 2)
                own = distances <= np.sort(distances)[:_BORROWED_ROWS][-1]
            return candidates[own]

        stretches = [rows_in(*ends) for ends in pairwise(edges)]
        lower, upper = (self._on_link(*self._averages(stretches, ends, weights)) for ends in (edges[:-1], edges[1:]))
        accumulated = np.vstack([np.zeros(upper.shape[1]), np.cumsum(upper - lower, axis=0)])

        inside = rows_in(*quoted)
        # A row counts towards the two edges beside it.
        place = np.interp(self.x[inside], edges, np.arange(len(edges)))
        below, beyond = np.divmod(place, 1)
        shares = np.bincount(below.astype(int), weights[inside] * (1 - beyond), len(edges))
        shares += np.bincount(np.ceil(place).astype(int), weights[inside] * beyond, len(edges))
        return self._centred(edges, accumulated, shares / shares.sum(), self._mean_of(inside))

    def at_levels(self, levels: Vector, among: Mask, beside: Vector | tuple[()] = ()) -> Profile:
        """Return the adjusted means at these levels, compared on the rows that could have had any of them.

        They are centred on the mean of all rows set to these levels or, where that would extrapolate beyond
        one level's rows, on the mean of the levels' own rows. The levels `beside` them are tried on the same rows.
        """
        index = np.flatnonzero(among & np.isin(self.x, levels))
        weights = self.overlap.rows.weights.copy()
        shares = np.array([weights[index][self.x[index] == level].sum() for level in levels])
        weights[index] *= self._overlap_weights(index, np.searchsorted(np.sort(levels), self.x[index]))
        values = np.concatenate([levels, beside])
        on_link = self._on_link(*self._averages([index] * len(values), values, weights))
        shares = shares / shares.sum()
        if self.overlap.keeps(self.direction.name, self.direction.followers) < OVERLAPPING:
            centre = self._mean_of(index)
        else:
            means, gradients = self._averages([np.flatnonzero(among)] * len(levels), levels, self.overlap.rows.weights)
            centre = shares @ means, shares @ gradients
        return self._centred(values, on_link, np.pad(shares, (0, len(beside))), centre)

    def _mean_of(self, index: Indices) -> tuple[float, Vector]:
        (mean,), (gradient,) = self._averages([index], None, self.overlap.rows.weights)
        return mean, gradient

    def _on_link(self, means: Vector, gradients: Matrix) -> Matrix:
        """Return a row for each mean on the link's scale, followed by its gradient."""
        linear = self.link.forward(means)
        return np.column_stack([linear, gradients / np.maximum(self.link.slope_at(linear), 1e-300)[:, None]])

    def _centred(self, values: Vector, on_link: Matrix, shares: Vector, centre: tuple[float, Vector]) -> Profile:
        """Shift the means on the link's scale so that they average to `centre`, a mean with its gradient."""
        link, heights, gradients = self.link, on_link[:, 0], on_link[:, 1:]
        mean, mean_gradient = centre
        linear = heights + _centre(link, heights, shares, mean)
        slopes = link.slope_at(linear)
        centre_gradient = (mean_gradient - (shares * slopes) @ gradients) / (shares @ slopes or np.inf)
        gradients = slopes[:, None] * (gradients + centre_gradient)
        return Profile(values=values, means=link.inverse(linear), gradients=gradients)

    def _overlap_weights(self, index: Indices, level: Indices) -> Vector:
        """Return Li and Li's (2019) weights, from a ridge logit of the level on the strongest other features."""
        fit, rows = self.fit, self.overlap.rows
        is_moved = self.direction.moved
        others = [name for name in fit.strength if not is_moved[fit.design.columns_of[name][0]]]
        terms = [fit.design.terms[column] for name in others for column in fit.design.columns_of[name][:4]]
        factors = [term.factors for term in terms if self.direction.name not in term.variables]
        design, _ = fit.design.products(factors[:_MOST_PROPENSITY_COLUMNS])
        X = design.matrix(rows.only(list(design.columns_of))[index])
        # The penalty is meant for the slopes, and leaves a long intercept column alone.
        X = np.column_stack([np.full(len(X), 100.0), (X[:, 1:] - X[:, 1:].mean(0)) / (X[:, 1:].std(0) + 1e-9)])
        start = np.zeros((level.max(), X.shape[1]))
        cases = None if rows.frequency is None else rows.frequency[index]
        probabilities = class_probabilities(
            maximum_likelihood(sweep_of(X, level, cases), start, _PROPENSITY_PENALTY)[0], X
        )
        inverse = 1 / np.maximum(probabilities, _TINY)
        return inverse[level, np.arange(len(level))] / inverse.sum(0)

    def contrasts(self, gradients: Matrix, estimates: Vector) -> Contrasts:
        """Return contrasts that keep a robust error, although an average leans slightly on rows of leverage 1."""
        fit = self.fit
        if len(fit.robust.inestimable_directions):
            fit = replace(fit, robust=replace(fit.robust, inestimable_directions=fit.robust.inestimable_directions[:0]))
        return fit.contrasts(gradients, estimates)


def _probabilities(linear: Matrix) -> Matrix:
    return softmax(np.vstack([np.zeros(linear.shape[1]), linear]))


def _centre(link: Link, heights: Vector, shares: Vector, mean: float) -> float:
    """Find by bisection the shift of the heights that makes their weighted mean, on the target's scale, `mean`."""
    centre = float(link.forward(np.array([mean]))[0])
    low, high = centre - heights.max(), centre - heights.min()
    for _ in range(60):
        middle = (low + high) / 2
        low, high = (middle, high) if shares @ link.inverse(heights + middle) < mean else (low, middle)
    return low
