"""Features that the others nearly or exactly determine."""

import numpy as np

from regreport.checks.finding import Facts, Finding, Status, graded
from regreport.inference.diagnostics import inflation_factors
from regreport.inference.fit import Fit
from regreport.solvers.summary import triangle

VIF_LIMITS = (5, 10)


def tangled_features(fit: Fit) -> list[list[str]]:
    """For each aliased term, its features followed by those that determine it."""
    if not fit.aliased:
        return []
    full, lost_labels = fit.study.design, set(fit.aliased)
    lost = [position for position, label in enumerate(full.labels) if label in lost_labels][:200]
    # On all rows: a sample can lack the level that makes the tangle.
    factor = np.empty((0, len(fit.design) + len(lost)))
    for rows in fit.study.batches(2 * len(full)):
        both = triangle(np.hstack([fit.design.matrix(rows), full.matrix(rows)[:, lost]]))
        factor = triangle(np.vstack([factor, both]))
    Z, aliased = np.hsplit(factor, [len(fit.design)])
    shares = np.abs(np.linalg.lstsq(Z, aliased)[0]) * np.linalg.norm(Z, axis=0)[:, None]
    tangles = []
    for position, share in zip(lost, shares.T, strict=True):
        terms = [full.terms[position], *(fit.design.terms[i] for i in np.flatnonzero(share > 1e-6 * share.max()))]
        tangles.append(tuple(dict.fromkeys(name for term in terms for name in term.variables)))
    return [list(names) for names in dict.fromkeys(tangles)]


def check_collinearity(facts: Facts) -> Finding:
    fit = facts.fit
    if fit is None:
        return Finding(Status.SKIPPED, facts.why_no_fit)
    # Without an intercept nothing is centred, and a large mean would pass for collinearity.
    if not fit.design.intercept and not fit.aliased:
        return Finding(Status.SKIPPED, "no_intercept")
    variables = {":".join(key): fit.design.terms[columns[0]].variables for key, columns in fit.design.groups.items()}
    # Terms made from a single feature overlap by construction, and say nothing about telling features apart.
    alone = [
        name for name, own in variables.items() if len(own) == 1 and sum(v == own for v in variables.values()) == 1
    ]
    factors = {variables[name][0]: each.per_column for name, each in inflation_factors(fit).items() if name in alone}
    high = dict(sorted(((n, vif) for n, vif in factors.items() if vif >= VIF_LIMITS[0]), key=lambda item: -item[1]))
    largest, tangles = max(factors.values(), default=1.0), tangled_features(fit)
    evidence = {
        "largest": largest,
        "vif": dict(list(high.items())[:20]),
        "aliased": fit.aliased[:20],
        "tangles": tangles[:20],
    }
    together = (
        fit.tests(sorted({column for name in high for column in fit.design.columns_of[name]})) if len(high) > 1 else []
    )
    evidence["joint_p_value"] = np.max([test.p_value for test in together] or np.nan)
    if fit.aliased:
        features = list(dict.fromkeys([*(name for names in tangles for name in names), *high]))
        return Finding(Status.FAIL, "aliased", features, evidence=evidence)
    return Finding(graded(largest, *VIF_LIMITS), features=list(high), evidence=evidence)
