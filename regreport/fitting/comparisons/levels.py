"""The levels of a category that stand beside the few that its size compares."""

from dataclasses import replace

import numpy as np

from regreport.fitting.comparisons.changes import changes_of, common_levels, shown
from regreport.fitting.comparisons.mean_comparisons import Curve, Subgroup, compared, curve_of, is_sound
from regreport.fitting.comparisons.means import Means
from regreport.fitting.comparisons.observed import nearest_means
from regreport.fitting.comparisons.records import LevelMean
from regreport.fitting.comparisons.size import Size
from regreport.fitting.comparisons.sizes import FEW_LEVELS
from regreport.runtime.arrays import Vector

# Among a few levels, one needs the first number of rows to be shown. Among many, the second will always do.
_FEWEST_ROWS, _ENOUGH_ROWS = 3, 30


def with_other_levels(means: Means, size: Size) -> Size:
    """Add the other levels' means on the same basis. A level whose adjusted mean fails its check has only its own."""
    feature = size.feature
    if not feature.is_category or feature.distinct < 3 or size.partner or not size.comparisons:
        return size
    compared_levels = size.curves[None].values
    others = np.setdiff1d(_shown_levels(means, size), compared_levels)
    with np.errstate(all="ignore"):
        if size.is_observed:
            curve = Curve.of_rows(means, np.concatenate([compared_levels, others]), means.applies)
        else:
            curve = _adjusted(means, compared_levels, others)
    quoted = {each[key] for each in size.comparisons for key in ("start", "end")}
    levels = [
        LevelMean(level=shown(feature, level), mean=float(mean) if is_sure else None, observed=float(seen))
        for level, mean, seen, is_sure in zip(curve.values, curve.means, curve.observed, curve.is_possible, strict=True)
        if shown(feature, level) not in quoted and np.isfinite(seen)
    ]
    return replace(size, curves={None: curve}, other_levels=levels)


def _shown_levels(means: Means, size: Size) -> Vector:
    levels, counts = np.unique(means.x[means.applies], return_counts=True)
    if np.count_nonzero(counts >= _FEWEST_ROWS) <= FEW_LEVELS:
        return levels[counts >= _FEWEST_ROWS]
    levels = levels[(counts >= _ENOUGH_ROWS) | np.isin(levels, common_levels(means.fit, size.feature.name))]
    if len(levels) <= FEW_LEVELS:
        return levels
    ordered = levels[np.argsort(nearest_means(means, levels, means.applies), kind="stable")]
    if size.is_observed or means.fit.blocks > 1:
        return ordered[[0, 1, -2, -1]]
    start = size.move[0]
    changes = changes_of(means.fit, means.direction, [(start, level) for level in levels if level != start])
    heights = np.array([changes[start, level]["estimate"] if (start, level) in changes else 0 for level in levels])
    # The rows' own extremes are those that a reader looks for.
    return np.concatenate([levels[[heights.argmin(), heights.argmax()]], ordered[[0, -1]]])


def _adjusted(means: Means, compared_levels: Vector, others: Vector) -> Curve:
    everyone = Subgroup(among=means.applies)
    start = float(compared_levels[0])
    profile = means.at_levels(compared_levels, means.applies, others)
    curve, moves = curve_of(means, profile, means.applies), [(start, level) for level in others.tolist()]
    # An aliased level has no error, and so no change.
    estimable = changes_of(means.fit, means.direction, moves)
    are_sound = [
        move in estimable and is_sound(means, everyone, move, compared(means, profile, move, everyone))
        for move in moves
    ]
    return curve._replace(is_possible=curve.is_possible & [*[True] * len(compared_levels), *are_sound])
