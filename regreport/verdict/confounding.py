"""Associations that the study's design cannot support: shared trends, few clusters, aliased features."""

from collections.abc import Mapping

import numpy as np

from regreport.checks.collinearity import linear_dependencies
from regreport.checks.finding import Finding
from regreport.checks.independence import FEWEST_CLUSTERS, Dependence
from regreport.inference.fit import Fit
from regreport.inference.robust import sum_by
from regreport.verdict.trends import hold_in_differences, wandering_features


def confounded_features(
    fit: Fit, findings: Mapping[str, Finding], candidates: list[str]
) -> tuple[list[str] | None, dict[str, str]]:
    """What survives first differences, if that was asked, and the candidates that the design cannot support."""
    confounded = {name: "few_clusters" for name in candidates if between_few_clusters(fit, name)}
    # Beside an exact copy a coefficient keeps its meaning; in any larger tangle it depends on what was dropped.
    for names in linear_dependencies(fit) if candidates else []:
        if len(names) > 2 or (len(names) == 2 and names[0] in fit.strength):
            confounded |= {name: "aliased" for name in names if name in candidates}

    patterns: list[Dependence] = findings["independence"].evidence.get("patterns", [])
    serial = [
        each for each in patterns if each["kind"] == "serial" and each["correlation"] > 0.25 and each["p_value"] < 0.05
    ]
    if fit.study.groups is not None and (fit.robust.clusters or 0) >= FEWEST_CLUSTERS:
        serial = []
    has_order = any(each["kind"] == "serial" for each in patterns) or fit.study.groups is not None
    at_risk = candidates if serial else [] if has_order else wandering_features(fit, candidates)
    if not at_risk:
        return None, confounded
    surviving = hold_in_differences(fit, serial[0]["column"] if serial else None)
    return surviving, confounded | {name: "trend" for name in at_risk if name not in surviving}


def between_few_clusters(fit: Fit, name: str) -> bool:
    """Whether a feature mostly varies between clusters, of which there are too few to compare."""
    rows = fit.study.subsample
    if fit.study.groups is None or rows.unit is None or (fit.robust.clusters or 0) >= FEWEST_CLUSTERS:
        return False
    Z = fit.design.matrix(rows)[:, fit.design.columns_of[name]]
    centred = np.column_stack([np.ones(len(Z)), Z - Z.mean(0)])
    sums = sum_by(rows.unit, centred)[1]
    between = (sums[:, 1:] ** 2 / sums[:, :1]).sum(0) / ((centred[:, 1:] ** 2).sum(0) + 1e-300)
    # Even a feature that ignores the clusters has about this share between them.
    chance = len(sums) / len(Z)
    return bool(between.max() > 0.25 + 0.75 * chance - 1e-9)
