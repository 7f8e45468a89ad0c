"""Associations that the study's design cannot support: shared trends, few clusters, aliased features."""

import numpy as np

from regreport.checks.collinearity import linear_dependencies
from regreport.checks.independence import FEWEST_CLUSTERS, Dependence
from regreport.checks.ordering import series_column
from regreport.inference.fit import Fit
from regreport.inference.hypotheses import nested_test
from regreport.inference.robust import sum_by
from regreport.solvers.least_squares import least_squares
from regreport.solvers.summary import Summary
from regreport.verdict.examined import Examined
from regreport.verdict.steps.units import between_shares
from regreport.verdict.trends import hold_in_differences, wandering_features

# With this many independent series, clustered errors allow for whatever each does over time.
_ENOUGH_SERIES = 10


def confounded_features(model: Examined, candidates: list[str]) -> tuple[list[str] | None, dict[str, str]]:
    """What survives first differences, if that was asked, and the candidates that the design cannot support."""
    fit = model.fit
    assert fit
    confounded = dict.fromkeys(_unsupported_between_clusters(fit, candidates), "few_clusters")
    # Beside an exact copy a coefficient keeps its meaning; in any larger tangle it depends on what was dropped.
    for names in linear_dependencies(fit) if candidates else []:
        if len(names) > 2 or (len(names) == 2 and names[0] in fit.strength):
            confounded |= {name: "aliased" for name in names if name in candidates}

    patterns: list[Dependence] = model.finding("independence").evidence.get("patterns", [])
    serial = [
        each for each in patterns if each["kind"] == "serial" and each["correlation"] > 0.25 and each["p_value"] < 0.05
    ]
    if fit.study.groups is not None and (fit.robust.clusters or 0) >= _ENOUGH_SERIES:
        serial = []
    has_order = any(each["kind"] == "serial" for each in patterns) or fit.study.groups is not None
    # The cases of one row follow each other, which is no drift.
    has_order = has_order or model.spec.frequency is not None
    at_risk = candidates if serial else [] if has_order else wandering_features(fit, candidates)
    if serial:
        # The levels of the series have no steps, and their differences are no trend.
        at_risk = [name for name in at_risk if name != series_column(fit.study, serial[0]["column"])]
    if not at_risk:
        return None, confounded
    surviving = hold_in_differences(fit, serial[0]["column"] if serial else None)
    return surviving, confounded | {name: "trend" for name in at_risk if name not in surviving}


def _unsupported_between_clusters(fit: Fit, names: list[str]) -> list[str]:
    """Few clusters give too small errors, so what varies mostly between them must show in their means."""
    rows = fit.study.subsample
    if (
        fit.study.groups is None
        or rows.unit is None
        or (fit.robust.clusters or 0) >= FEWEST_CLUSTERS
        or fit.study.settings.absorb
    ):
        return []
    Z = fit.design.matrix(rows)
    sums = sum_by(rows.unit, np.column_stack([np.ones(len(Z)), Z, fit.study.as_response(rows.y)]))[1]
    means, shares = sums[:, 1:] / sums[:, :1], between_shares(Z, rows.unit)
    # Even a feature that ignores the clusters has about this share between them.
    chance = len(sums) / len(Z)
    is_between = shares > 0.25 + 0.75 * chance - 1e-9

    def shows_in_means(name: str) -> bool:
        own = fit.design.columns_of[name]
        others = [column for column in np.flatnonzero(is_between) if column not in own]
        columns = np.column_stack([np.ones(len(means)), means[:, others], means[:, own]])
        if len(means) - columns.shape[1] < 3:
            return False
        test = nested_test(least_squares(Summary.of(columns, means[:, -1])), 1 + len(others), len(means))
        return bool(test.p_value * len(fit.design.columns_of) < 1 - fit.level)

    return [name for name in names if is_between[fit.design.columns_of[name]].any() and not shows_in_means(name)]
