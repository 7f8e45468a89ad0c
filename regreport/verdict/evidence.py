"""Which features have an association that both kinds of error, and the study's design, support."""

from collections.abc import Mapping

import numpy as np
from scipy.linalg import solve_triangular

from regreport.arrays import Vector
from regreport.checks.independence import FEWEST_CLUSTERS, in_order, lag_correlation
from regreport.inference.fit import Fit, wald_test
from regreport.inference.robust import sum_by
from regreport.solvers.least_squares import least_squares
from regreport.solvers.summary import Summary

# Lag-1 correlation in the file's own order past which a series is taken to wander.
_WANDERING = 0.5


def p_values(fit: Fit) -> dict[str, float]:
    """For each feature, the larger of its classical and robust p-values."""
    larger = {name: np.max([test.p_value for test in tests]) for name, tests in fit.feature_tests.items()}
    return {name: float(np.nan_to_num(p_value, nan=1.0)) for name, p_value in larger.items()}


def after_holm(p_by_feature: Mapping[str, float], level: float) -> list[str]:
    """Written out because statsmodels' version runs the garbage collector, which takes longer than the analysis."""
    ordered = sorted(p_by_feature, key=p_by_feature.__getitem__)
    passes = [p_by_feature[name] * (len(ordered) - rank) < 1 - level for rank, name in enumerate(ordered)]
    return ordered[: [*passes, False].index(False)]


def supported(fit: Fit) -> list[str]:
    """Strongest first."""
    holding = after_holm(p_values(fit), fit.study.settings.level)
    return [name for name in fit.strength if name in holding]


def between_few_clusters(fit: Fit, name: str) -> bool:
    """Whether a feature mostly varies between clusters, of which there are too few to compare."""
    rows = fit.study.glimpse
    if fit.study.groups is None or rows.unit is None or (fit.robust.clusters or 0) >= FEWEST_CLUSTERS:
        return False
    Z = fit.design.matrix(rows)[:, fit.design.columns_of[name]]
    centred = np.column_stack([np.ones(len(Z)), Z - Z.mean(0)])
    sums = sum_by(rows.unit, centred)[1]
    between = (sums[:, 1:] ** 2 / sums[:, :1]).sum(0) / ((centred[:, 1:] ** 2).sum(0) + 1e-300)
    # Even a feature that ignores the clusters has about this share between them.
    chance = len(sums) / len(Z)
    return bool(between.max() > 0.25 + 0.75 * chance - 1e-9)


def wandering_features(fit: Fit) -> list[str]:
    """With no time column: features that drift along the file together with the residuals.

    A file sorted by its target, or by the feature, drifts too, and means nothing by it.
    """
    study = fit.study
    index = np.arange(min(fit.n, 5000))
    if fit.index is not None or lag_correlation(fit.residuals[index]) < _WANDERING:
        return []

    def is_sorted(values: Vector) -> bool:
        steps = np.diff(values)
        return bool(max((steps >= 0).mean(), (steps <= 0).mean()) > 0.9)

    if is_sorted(study.y[index]):
        return []
    series = {name: study.values_of(name, index) for name in fit.strength if not study.features[name].is_category}
    return [name for name, values in series.items() if lag_correlation(values) > _WANDERING and not is_sorted(values)]


def hold_in_differences(fit: Fit, time: str | None) -> list[str]:
    """Features whose changes from row to row go with the target's. Shared trends cannot fake that."""
    study, design = fit.study, fit.design
    order = (in_order(study, time) if time else np.arange(len(study)))[-study.memory_rows :]
    rows = study.take(np.sort(order))[np.argsort(np.argsort(order))]
    y = (rows.y == len(study.classes) - 1) * 1.0 if study.classes else rows.y
    steps = np.diff(np.column_stack([design.matrix(rows), np.arange(len(y)), y]), axis=0)
    if rows.weight is not None:
        steps /= np.sqrt(1 / rows.weight[1:] + 1 / rows.weight[:-1])[:, None]
    if study.groups is not None:
        steps = steps[np.diff(study.groups[rows.index]) == 0]
    # The drift comes last, so that a feature that is itself a steady trend takes its place.
    solution = least_squares(Summary.of(steps[:, :-1], steps[:, -1]))
    if (df := len(steps) - len(solution.kept)) < 3:
        return []
    root = solve_triangular(solution.R, np.eye(len(solution.kept)))
    Q = steps[:, solution.kept] @ root
    scores = Q * ((steps[:, -1] - Q @ solution.effects) / np.maximum(1 - (Q**2).sum(1), 1e-8))[:, None]
    meats = (np.eye(len(root)) * solution.rss / df, scores.T @ scores)
    found = {}
    for name, columns in design.columns_of.items():
        rotated = root[np.isin(solution.kept, columns)]
        tests = [wald_test(rotated @ solution.effects, rotated @ meat @ rotated.T, df) for meat in meats]
        found[name] = float(np.nan_to_num(np.max([test.p_value for test in tests]), nan=1.0))
    return after_holm(found, study.settings.level)
