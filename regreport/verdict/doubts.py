"""Associations that the study's design cannot support: shared trends, few clusters, aliased features."""

from collections.abc import Mapping

import numpy as np
from scipy.linalg import solve_triangular

from regreport.arrays import Vector
from regreport.checks.collinearity import tangled_features
from regreport.checks.finding import Finding
from regreport.checks.independence import FEWEST_CLUSTERS, in_order, lag_correlation
from regreport.inference.fit import Fit, f_test, wald_test
from regreport.inference.robust import sum_by
from regreport.solvers.least_squares import least_squares
from regreport.solvers.summary import Summary
from regreport.verdict.evidence import after_holm

# Lag-1 correlation in the file's own order past which a series is taken to wander.
_WANDERING = 0.5


def design_doubts(
    fit: Fit, findings: Mapping[str, Finding], candidates: list[str]
) -> tuple[list[str] | None, dict[str, str]]:
    """What survives first differences, if that was asked, and the candidates that the design cannot support."""
    doubts = {name: "few_clusters" for name in candidates if between_few_clusters(fit, name)}
    # Beside an exact copy a coefficient keeps its meaning; in any larger tangle it depends on what was dropped.
    for names in tangled_features(fit):
        if len(names) > 2 or (len(names) == 2 and names[0] in fit.strength):
            doubts |= {name: "aliased" for name in names if name in candidates}

    patterns = findings["independence"].evidence.get("patterns", [])
    serial = [
        each for each in patterns if each["kind"] == "serial" and each["correlation"] > 0.25 and each["p_value"] < 0.05
    ]
    if fit.study.groups is not None and (fit.robust.clusters or 0) >= FEWEST_CLUSTERS:
        serial = []
    has_order = any(each["kind"] == "serial" for each in patterns) or fit.study.groups is not None
    at_risk = candidates if serial else [] if has_order else [n for n in wandering_features(fit) if n in candidates]
    if not at_risk:
        return None, doubts
    surviving = hold_in_differences(fit, serial[0]["column"] if serial else None)
    return surviving, doubts | {name: "trend" for name in at_risk if name not in surviving}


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
    # Steps can follow each other too, so they are also summed in short stretches.
    stretches = sum_by(np.arange(len(steps)) // round(len(steps) ** (1 / 3)), scores)[1]
    meats = [
        (np.eye(len(root)) * solution.rss / df, df),
        (scores.T @ scores, df),
        (stretches.T @ stretches, len(stretches) - 1),
    ]
    found = {}
    for name, columns in design.columns_of.items():
        rotated = root[np.isin(solution.kept, columns)]
        tests = [wald_test(rotated @ solution.effects, rotated @ meat @ rotated.T, own_df) for meat, own_df in meats]
        found[name] = float(np.nan_to_num(np.max([test.p_value for test in tests]), nan=1.0))
    if time in found and study.groups is None:
        found[time] = min(1.0, 2 * min(found[time], _drift_p_value(y)))
    return after_holm(found, study.settings.level)


def _drift_p_value(y: Vector) -> float:
    """Whether a series keeps moving one way, judged on ten long steps, which seasons and noise hardly disturb."""
    steps = np.diff(y[np.linspace(0, len(y) - 1, min(len(y), 11)).astype(int)])
    statistic = len(steps) * steps.mean() ** 2 / (steps.var(ddof=1) or np.nan)
    return float(np.nan_to_num(f_test(statistic, 1, len(steps) - 1).p_value, nan=1.0))
