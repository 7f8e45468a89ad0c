"""Detection of drifting series, and the test in first differences that a shared trend cannot pass."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from scipy.linalg import solve_triangular

from regreport.data.ordering import in_order, lag_correlation, series_of
from regreport.data.rows import batch_rows
from regreport.fitting.comparisons.significance import after_holm
from regreport.fitting.fit import Fit
from regreport.fitting.hypotheses import f_test, wald_test
from regreport.fitting.sandwich import hc3_residuals, sum_by
from regreport.runtime.arrays import Indices, Matrix, Vector
from regreport.solvers.least_squares import least_squares
from regreport.solvers.summary import Summary

# Above this lag-1 autocorrelation in file order, a series is taken to wander.
_DRIFT_RHO = 0.5
# Noise elsewhere can hide a random walk in part of the file, so it is also examined in this many parts.
_PARTS = (4, 16)
# A random walk of this many rows has an autocorrelation above this; rows that are merely listed by town do not.
_FEWEST_IN_PART, _WALK_RHO = 100, 0.8
# A column that rises in over this share of its steps may be sorted within groups. Half of them rise by chance.
_RISE_SHARE = 0.75


def wandering_features(fit: Fit, names: Sequence[str]) -> list[str]:
    """Return the features that drift with the residuals along the file or a part of it, without a time column.

    A file sorted by its target, by the feature, or within groups by another, drifts too, and means nothing by it.
    """
    study, parts = fit.study, [(slice(None), _DRIFT_RHO)]
    for count in (count for count in _PARTS if fit.n >= count * _FEWEST_IN_PART):
        parts += [(slice(fit.n * part // count, fit.n * (part + 1) // count), _WALK_RHO) for part in range(count)]
    parts = [
        (rows, least)
        for rows, least in parts
        if lag_correlation(fit.residuals[rows]) >= least and not _is_sorted(study.y[rows])
    ]

    def wanders(values: Vector) -> bool:
        return any(lag_correlation(values[rows]) > _DRIFT_RHO and not _is_sorted(values[rows]) for rows, _ in parts)

    numeric = [name for name in names if not study.features[name].is_category] if parts else []
    numbers = [name for name, each in study.features.items() if numeric and each.column.kind == "number"]
    if any(_is_sorted_in_groups(study.values_of(name)) for name in numbers):
        return []
    return [name for name in numeric if wanders(study.values_of(name))]


def _is_sorted_in_groups(values: Vector) -> bool:
    """Return whether values climb and restart, unlike a season (which repeats) or a series (which autocorrelates)."""
    is_measured = len(np.unique(values)) > len(values) / 2
    return bool(is_measured and (np.diff(values) > 0).mean() > _RISE_SHARE and lag_correlation(values) < _DRIFT_RHO)


def _is_sorted(values: Vector) -> bool:
    steps = np.diff(values)
    return bool(max((steps >= 0).mean(), (steps <= 0).mean()) > 0.9)


def hold_in_differences(fit: Fit, columns_of: Mapping[str, list[int]], time: str | None) -> list[str]:
    """Return the features whose first differences are associated with the target's, which no shared trend can fake."""
    study = fit.study
    order = in_order(study, time) if time else np.arange(len(study))
    y, series = study.numeric_y, series_of(study, time)
    summary = Summary.merge(Summary.of(steps[:, :-1], steps[:, -1]) for steps in _differences(fit, order, y, series))
    solution = least_squares(summary)
    if (df := summary.n_rows - len(solution.kept)) < 3:
        return []
    root = solve_triangular(solution.R, np.eye(len(solution.kept)))
    # Differences can be autocorrelated too, so their scores are also summed in short blocks.
    length, done = round(summary.n_rows ** (1 / 3)), 0
    by_step, by_stretch = np.zeros_like(root), np.zeros((-(-summary.n_rows // length), len(root)))
    for steps in _differences(fit, order, y, series):
        Q = steps[:, solution.kept] @ root
        residuals = steps[:, -1] - Q @ solution.effects
        scores = Q * hc3_residuals(residuals, leverage=(Q**2).sum(1))[:, None]
        by_step += scores.T @ scores
        if len(steps):
            stretches, sums = sum_by(np.arange(done, done + len(steps)) // length, scores)
            by_stretch[stretches] += sums
        done += len(steps)
    meats = [
        (np.eye(len(root)) * solution.rss / df, df),
        (by_step, df),
        (by_stretch.T @ by_stretch, len(by_stretch) - 1),
    ]
    found = {}
    for name, columns in columns_of.items():
        rotated = root[np.isin(solution.kept, columns)]
        tests = [wald_test(rotated @ solution.effects, rotated @ meat @ rotated.T, own_df) for meat, own_df in meats]
        found[name] = float(np.nan_to_num(np.max([test.p_value for test in tests]), nan=1.0))
    if time in found and series is None:
        found[time] = min(1.0, 2 * min(found[time], drift_p_value(y[order])))
    return after_holm(found, study.settings.level)


def _differences(fit: Fit, order: Indices, y: Vector, series: Indices | None) -> Iterator[Matrix]:
    """Yield batches of weighted first differences within series, of the design, a drift term and the target."""
    study, size = fit.study, batch_rows(len(fit.design))
    for start in range(0, len(order) - 1, size):
        index = order[start : start + size + 1]
        rows = study.take(np.sort(index))[np.argsort(np.argsort(index))]
        # The drift comes last, so that a feature that is itself a steady trend takes its place.
        steps = np.diff(np.column_stack([fit.design.matrix(rows), np.arange(len(rows)), y[index]]), axis=0)
        if rows.weight is not None:
            steps /= np.sqrt(1 / rows.weight[1:] + 1 / rows.weight[:-1])[:, None]
        yield steps if series is None else steps[np.diff(series[index]) == 0]


def drift_p_value(y: Vector) -> float:
    """Return the p-value for a steady drift, from ten long steps, which seasons and noise hardly disturb."""
    steps = np.diff(y[np.linspace(0, len(y) - 1, min(len(y), 11)).astype(int)])
    statistic = len(steps) * steps.mean() ** 2 / (steps.var(ddof=1) or np.nan)
    return float(np.nan_to_num(f_test(statistic, 1, len(steps) - 1).p_value, nan=1.0))
