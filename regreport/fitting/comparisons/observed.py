"""What the rows themselves show between two values of a feature, against which a model's size is checked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import special

from regreport.data.blanks import indicator_name
from regreport.data.terms import Feature, plain_design
from regreport.fitting.comparisons.means import Means
from regreport.fitting.comparisons.overlap import within_units
from regreport.fitting.sandwich import sum_by
from regreport.runtime.arrays import Mask, Vector
from regreport.solvers.least_squares import least_squares
from regreport.solvers.summary import Summary

# This share of the rows counts as near a value, and never fewer than this many.
_NEAR_SHARE, _FEWEST_NEAR = 0.1, 3
# In a large file, a narrower window has enough rows.
_ENOUGH_NEAR, _ENOUGH_AT = 200, 30
# A size may lie beyond every simpler estimate by this share of the largest, plus this share of the target's SD.
_SLACK_OF_SIZE, _SLACK_OF_SD = 0.25, 0.12
# The midpoint of a size's interval may lie this many slacks further out.
_FURTHER = 1.5
# Adjusted means lie apart from the observed ones beyond this many SDs of the target.
_APART = 0.4
_MOST_ADJUSTED_ROWS = 5000
_MOST_INFLATION, _MOST_LEVELS = 10, 40
_MOSTLY = 0.6
# The rows that stand for a value may centre this share of a move away from it.
_LOCAL, _FAITHFUL = 0.25, 0.15
# A difference is clear above the first number of standard errors, and is noise below the second.
_CLEAR, _NOISE = 3.3, 2.5


def near(x: Vector, value: float, among: Mask) -> Mask:
    """Mark the rows at a value if there are enough, and otherwise the nearest rows."""
    distances, rows = np.where(among, np.abs(x - value), np.inf), int(among.sum())
    count = min(max(_FEWEST_NEAR, min(int(_NEAR_SHARE * rows), _ENOUGH_NEAR + rows // 50)), rows)
    # Where a number has many values, the few rows at one of them are often of one kind.
    least = count if len(np.unique(x[among][:1000])) > _MOST_LEVELS else min(count, _ENOUGH_AT)
    if (distances == 0).sum() >= least:
        return distances == 0
    reach = np.partition(distances, count - 1)[count - 1]
    # A pile of rows at the window's edge, such as zeros, would swamp those that are near.
    is_swamped = (distances == reach).sum() > 2 * count and (distances < reach).sum() >= _FEWEST_NEAR
    return distances < reach if is_swamped else distances <= reach


def nearest_means(means: Means, values: Vector, among: Mask) -> Vector:
    """Return the unadjusted mean of the rows at each level or nearest to each value; NaN if they are very few."""
    x, weights = means.x[among], means.overlap.rows.weights[among]
    if means.has_levels:
        nearest = np.append(np.argsort(values), len(values))[
            np.where(np.isin(x, values), np.searchsorted(np.sort(values), x), -1)
        ]
    else:
        nearest = np.where(
            (values[0] <= x) & (x <= values[-1]), np.searchsorted((values[1:] + values[:-1]) / 2, x), len(values)
        )
    totals, sizes, counts = (
        np.bincount(nearest, each, len(values) + 1)[:-1] for each in (weights * means.observed[among], weights, None)
    )
    return np.where(counts >= min(_FEWEST_NEAR, counts.max()), totals / sizes, np.nan)


def spread_of(means: Means) -> float:
    """Return the target's SD, within units if the model has fixed effects."""
    values, levels = means.observed, means.overlap.rows.levels
    return float((values if levels is None else within_units(values, levels[0])).std())


def widest_apart(means: Means, levels: Vector) -> Vector:
    """Return the level whose mean is most surely low, and the one whose mean is most surely high."""
    rows = [means.observed[means.applies & (means.x == level)] for level in levels]
    centres = np.array([each.mean() if len(each) else 0 for each in rows])
    errors = np.array([each.std() / np.sqrt(len(each)) if len(each) >= _FEWEST_NEAR else np.inf for each in rows])
    reach = errors * special.stdtrit(np.maximum([len(each) - 1 for each in rows], 1), 0.975)
    return levels[[(centres + reach).argmin(), (centres - reach).argmax()]]


@dataclass(frozen=True, eq=False)
class Observed:
    means: Means
    among: Mask
    start: float
    end: float

    @cached_property
    def _ends(self) -> list[Mask]:
        x = self.means.x
        if self.means.has_levels:
            return [self.among & (x == value) for value in (self.start, self.end)]
        return [near(x, value, self.among) for value in (self.start, self.end)]

    @cached_property
    def averages(self) -> tuple[float, float, float]:
        """Return the target's mean near each end, and the standard error of their difference."""
        rows = self.means.overlap.rows
        shares = [np.where(end, rows.weights, 0) / rows.weights[end].sum() for end in self._ends]
        first, second = (float(np.average(self.means.observed[end], weights=rows.weights[end])) for end in self._ends)
        counts = [int(end.sum()) for end in self._ends]
        if min(counts) < 2:
            return first, second, np.inf
        start, end = (
            each * (self.means.observed - mean) * np.sqrt(count / (count - 1))
            for each, mean, count in zip(shares, (first, second), counts, strict=True)
        )
        if survey := self.means.fit.study.survey:
            totals = survey.unit_totals((end - start)[:, None], rows.index)
            return first, second, float(np.linalg.norm(survey.deviations(totals)))
        scores = end - start if rows.unit is None else np.bincount(rows.unit, end - start)
        return first, second, float(np.sqrt(scores @ scores))

    @property
    def differs(self) -> bool:
        first, second, std_error = self.averages
        return abs(second - first) > _CLEAR * std_error

    @property
    def df(self) -> int:
        units, survey = self.means.overlap.rows.unit, self.means.fit.study.survey
        df = min(int(end.sum()) if units is None else len(np.unique(units[end])) for end in self._ends) - 1
        return min(df, survey.df) if survey else df

    def is_unlike(self, start_mean: float, end_mean: float) -> bool:
        """Return whether the unadjusted means are further from these than their noise would put them."""
        first, second, std_error = self.averages
        # Anyone can work out the means of two levels, and would be puzzled to find them the other way round.
        is_opposed = self.means.has_levels and (second - first) * (end_mean - start_mean) < 0
        return is_opposed or (self.is_local and abs(first - start_mean) + abs(second - end_mean) > _NOISE * std_error)

    @property
    def is_local(self) -> bool:
        """Tell whether the rows near each end are close enough to be quoted as that end's."""
        centres = np.array([np.median(self.means.x[end]) for end in self._ends])
        return bool((np.abs(centres - [self.start, self.end]) <= _LOCAL * abs(self.end - self.start)).all())

    def stands_for(self, values: Vector, heights: Vector) -> bool:
        """Tell whether a curve is, over the rows near each end, about what it is there. At a cliff it is not."""
        around = [np.interp(self.means.x[end], values, heights).mean() for end in self._ends]
        at_ends = np.interp([self.start, self.end], values, heights)
        return bool(np.abs(around - at_ends).max() <= _FAITHFUL * np.ptp(at_ends))

    def confounder(self, start_mean: float, end_mean: float) -> str | None:
        """Return the feature, if any, that explains most of the gap between the observed and adjusted changes."""
        means, fit, weights = self.means, self.means.fit, self.means.overlap.rows.weights
        # Absorbed levels may explain the gap, and the feature would get their credit.
        if fit.blocks > 1 or fit.study.levels is not None:
            return None
        start, end = (np.where(each, weights, 0) / weights[each].sum() for each in self._ends)
        by_column = ((end - start) @ means.overlap.Z) * fit.coef * ~means.direction.moved
        parts = {name: by_column[own].sum() for name, own in fit.design.columns_of.items()}
        for name in fit.study.selection.blanks.keys() & parts.keys():
            parts[name] += parts.pop(indicator_name(name), 0)
        name, observed = (
            max(parts, key=lambda name: round(parts[name] * np.sign(by_column.sum()), 9)),
            np.diff(self.averages[:2])[0],
        )
        if not parts[name] or np.isclose(observed, end_mean - start_mean, rtol=1e-9, atol=0):
            return None
        # A reader would hold that one feature fixed, and see how much of the gap is left.
        alone = self._adjusted_slope(1.0 * self._ends[1], np.logical_or(*self._ends), [fit.study.features[name]], ())
        share = (observed - alone) / ((observed - (end_mean - start_mean)) or np.inf)
        return name if _MOSTLY < share < 1 / _MOSTLY else None

    def bears_out(self, low: float, high: float, is_leg: bool) -> bool:
        """Return whether an interval is near the observed change, or one adjusted without curves, products or logs.

        The latter also adjusts for the columns that were set aside, so that no size rests on a guess at what they are.
        """
        first, second, _ = self.averages
        observed, sd = second - first, self.means.observed[self.among].std()
        lacks_overlap = self._lacks_overlap()
        further = 0 if lacks_overlap else _FURTHER

        def is_near(*sizes: float) -> bool:
            """Require the interval and its midpoint to be near these sizes, as a wide interval is near anything."""
            slack = _SLACK_OF_SIZE * np.abs(sizes).max() + _SLACK_OF_SD * sd
            least, most, middle = min(sizes) - slack, max(sizes) + slack, (low + high) / 2
            return bool(low <= most and high >= least and least - further * slack <= middle <= most + further * slack)

        if is_near(observed):
            return True
        if lacks_overlap:
            return False
        return all(is_near(observed, each) for each in self._adjusted_changes(self.means.overlap.set_aside, is_leg))

    def lies_apart_from(self, start_mean: float, end_mean: float) -> bool:
        """Return whether both means are far to one side of the data, or one is more extreme than every nearby row."""
        values = self.means.observed[self.among]
        for mean, end in zip((start_mean, end_mean), self._ends, strict=True):
            outwards = np.sign(self.means.observed[end].mean() - values.mean())
            beyond = outwards * mean - (outwards * self.means.observed[end]).max()
            if end.sum() >= _ENOUGH_AT and beyond > _SLACK_OF_SD * values.std():
                return True
        known = [*self.averages[:2], values.mean()]
        reach = _APART * values.std()
        return bool(max(start_mean, end_mean) < min(known) - reach or min(start_mean, end_mean) > max(known) + reach)

    def _adjusted_changes(self, aside: Sequence[Feature], is_leg: bool) -> Iterator[float]:
        x, fit, is_moved = self.means.x, self.means.fit, self.means.direction.moved
        others = [fit.study.features[name] for name, own in fit.design.columns_of.items() if not is_moved[own[0]]]
        if self.means.has_levels:
            yield self._adjusted_slope(1.0 * (x == self.end), np.logical_or(*self._ends), others, aside)
            return
        ends = [self.start, self.end]
        # No line through all the rows can bear out one leg of a curve.
        if not is_leg:
            yield self._adjusted_slope(x, self.among, others, aside) * (self.end - self.start)
            ends += np.quantile(x[self.among], [0.1, 0.9]).tolist()
        # The tails get their own slopes, as a few far rows can dominate this line as they do the model's.
        bulk = np.clip(x, min(ends), max(ends))
        tails = [tail for tail in (np.minimum(x - bulk, 0), np.maximum(x - bulk, 0)) if tail[self.among].any()]
        yield self._adjusted_slope(bulk, self.among, others, aside, tails) * (self.end - self.start)

    def _lacks_overlap(self) -> bool:
        """Return whether the other features nearly separate the two levels, so that any adjustment extrapolates."""
        means = self.means
        if not means.feature.is_category:
            return False
        return means.overlap.inflation(means.direction, self.start, self.end) > _MOST_INFLATION

    def _adjusted_slope(
        self, x: Vector, among: Mask, others: Sequence[Feature], aside: Sequence[Feature], tails: Sequence[Vector] = ()
    ) -> float:
        """Return the untransformed target's least-squares slope on `x`, adjusted for these features; 0 if none."""
        means, fit = self.means, self.means.fit
        index = np.flatnonzero(among)[:: -(-int(among.sum()) // _MOST_ADJUSTED_ROWS) or 1]
        rows = means.overlap.rows[index]
        if len(index) < 2:
            return 0.0
        columns = np.column_stack([x[index], means.observed[index]])
        more = [tail[index] / np.abs(tail).max() for tail in tails] + [
            column
            for feature in aside
            for column in _columns_of(feature, fit.study.values_of(feature.name, rows.index))
        ]
        columns = np.column_stack([plain_design(others, intercept=True).matrix(rows), *more, columns - columns.mean(0)])
        if rows.levels is not None:
            units, sums = sum_by(rows.levels[0], columns)
            columns[:, 1:] -= (sums / sums[:, :1])[np.searchsorted(units, rows.levels[0]), 1:]
        return float(np.nan_to_num(least_squares(Summary.of(columns[:, :-1], columns[:, -1], rows.weight)).coef()[-1]))


def _columns_of(feature: Feature, values: Vector) -> list[Vector]:
    """Return a category's indicators, or a numeric feature standardised with missing values at the mean."""
    if feature.is_category:
        return [1.0 * (values == code) for code in feature.commonest(_MOST_LEVELS)[1:]]
    return [np.nan_to_num((values - feature.mean) / (feature.sd or 1))]
