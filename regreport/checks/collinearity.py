"""Features that the others nearly or exactly determine."""

from collections import Counter

import numpy as np
from typing_extensions import TypedDict

from regreport.checks.finding import MOST_LISTED, Finding, Limits, Status, graded, why_no_fit
from regreport.fitting.aliasing import linear_dependencies
from regreport.fitting.diagnostics import inflation_factors
from regreport.fitting.fit import Fit
from regreport.fitting.model import FittedModel

VIF_LIMITS = Limits(caution=5, fail=10)


class CollinearityEvidence(TypedDict):
    largest: float
    """Of the variance inflation factors, each per column of its feature."""
    vif: dict[str, float]
    """Those that are high, largest first."""
    aliased: list[str]
    tangles: list[list[str]]
    """For an aliased term, its features followed by those that determine it."""
    joint_p_value: float | None
    """Of the features with a high factor, tested together."""


def check_collinearity(model: FittedModel) -> Finding[CollinearityEvidence]:
    fit = model.fit
    if fit is None:
        return Finding(Status.SKIPPED, why_no_fit(model))
    # Without an intercept nothing is centred, and a large mean would pass for collinearity.
    if not fit.design.intercept and not fit.aliased:
        return Finding(Status.SKIPPED, "no_intercept")

    vif, dependencies = _vif_by_feature(fit), linear_dependencies(fit)
    largest = max(vif.values(), default=1.0)
    inflated = sorted((name for name in vif if vif[name] >= VIF_LIMITS.caution), key=lambda name: -vif[name])
    evidence = CollinearityEvidence(
        largest=largest,
        vif={name: vif[name] for name in inflated[:MOST_LISTED]},
        aliased=fit.aliased[:MOST_LISTED],
        tangles=dependencies[:MOST_LISTED],
        joint_p_value=_joint_p_value(fit, inflated) if len(inflated) > 1 else None,
    )
    if fit.aliased:
        dependent = [name for names in dependencies for name in names]
        return Finding(Status.FAIL, "aliased", list(dict.fromkeys(dependent + inflated)), evidence=evidence)
    return Finding(graded(largest, VIF_LIMITS), features=inflated, evidence=evidence)


def _vif_by_feature(fit: Fit) -> dict[str, float]:
    """Return the VIF of each feature with one group of terms. Several groups would overlap by construction."""
    design = fit.design
    variables = {":".join(group): design.terms[columns[0]].variables for group, columns in design.groups.items()}
    groups_of = Counter(name for names in variables.values() for name in names)
    # The weights of a steep logit inflate the factors of features that have nothing to do with each other.
    unweighted = inflation_factors(fit, weighted=False)
    return {
        variables[group][0]: min(factor.per_column, unweighted[group].per_column)
        for group, factor in inflation_factors(fit).items()
        if len(variables[group]) == 1 and groups_of[variables[group][0]] == 1
    }


def _joint_p_value(fit: Fit, features: list[str]) -> float:
    """Return the larger of the classical and robust joint p-values, or NaN if either cannot be computed."""
    columns = sorted({column for name in features for column in fit.design.columns_of[name]})
    return float(np.max([test.p_value for test in fit.tests(columns)]))
