"""A feature that is the target in disguise."""

import numpy as np
from scipy.stats import rankdata

from regreport.checks.finding import Facts, Finding, Status, worst
from regreport.data.study import Study
from regreport.inference.hypotheses import nested_test
from regreport.runtime.arrays import Vector
from regreport.solvers.least_squares import least_squares
from regreport.solvers.summary import Summary

# Shares of the target's variance that one feature explains alone.
SUSPECT, NEAR_COPY, COPY = 0.95, 0.99, 0.999
_FEWEST_ROWS = 10


def _explained(values: Vector, levels: Vector) -> float:
    """The adjusted share of the values' variance that lies between levels."""
    codes = np.unique(levels, return_inverse=True)[1]
    within = values - (np.bincount(codes, values) / np.bincount(codes))[codes]
    df = len(values) - codes.max() - 1
    return float(1 - within @ within / df / values.var(ddof=1)) if df >= 5 and np.ptp(values) else 0.0


def _alone(study: Study, name: str) -> float:
    x, y = study.subsample.column(name), study.subsample.y
    if study.features[name].is_category:
        return min(_explained((y == k) * 1.0, x) for k in np.unique(y)) if study.classes else _explained(y, x)
    if study.classes:
        return _explained(x, y)
    straight = float(np.corrcoef(x, y)[0, 1] ** 2) if np.ptp(x) and np.ptp(y) else 0.0
    # Ranks catch a copy on another scale, such as its logarithm.
    return max(straight, float(np.corrcoef(rankdata(x), rankdata(y))[0, 1] ** 2)) if straight > 0.1 else straight


def _without(study: Study, suspects: list[str]) -> tuple[float, float]:
    """R² of the other features, and its p-value."""
    rows, design = study.subsample, study.design
    others = [i for i, term in enumerate(design.terms) if term.factors and not set(term.variables) & set(suspects)]
    y = study.as_response(rows.y)
    solution = least_squares(
        Summary.of(np.column_stack([np.ones(len(y)), design.matrix(rows)[:, others]]), y - y.mean())
    )
    explained = float(np.square(solution.effects[1:]).sum())
    return explained / (explained + solution.rss), nested_test(solution, 1, len(y)).p_value


def check_leakage(facts: Facts) -> Finding:
    study, fit = facts.study, facts.fit
    if fit and fit.exact:
        used = [name for name, size in fit.strength.items() if size > 1e-9 * max(fit.strength.values())]
        return Finding(Status.FAIL if len(study.features) > 1 else Status.CAUTION, "exact", used)
    if len(study) < _FEWEST_ROWS:
        return Finding(Status.SKIPPED, "too_few_rows")
    shares = {name: _alone(study, name) for name in study.features}
    giveaways = facts.separation.giveaways if facts.separation and len(study) >= 3 * _FEWEST_ROWS else []
    shares |= dict.fromkeys(giveaways, 1.0)
    strongest = max(shares, key=shares.__getitem__)
    evidence = {"strongest": strongest, "share": shares[strongest]}
    # Two classes that are copied with a few slips share less; several well-parted classes share much anyway.
    suspects = [
        name for name, share in shares.items() if share >= {0: SUSPECT, 2: 0.9}.get(len(study.classes), NEAR_COPY)
    ]
    # With nothing beside it, a tight line is a calibration and not a leak.
    if not suspects or (len(suspects) == len(shares) and not giveaways):
        return Finding(Status.PASS, evidence=evidence)

    # A copy also carries everything that the other features know; a merely strong feature does not.
    others, p_value = _without(study, suspects)
    overshadows = p_value < 0.001 and others > 0.05 and 1 - others > 2 * (1 - shares[strongest])
    still_matter = fit and any(
        test.statistic * test.df > 0.1 * fit.n and test.p_value < 1e-6
        for name, (test, _) in fit.feature_tests.items()
        if name not in suspects
    )
    status = Status.PASS
    if not still_matter:
        is_copy = overshadows or shares[strongest] >= COPY
        status = worst(
            Status.FAIL if is_copy else Status.PASS, Status.CAUTION if shares[strongest] >= NEAR_COPY else Status.PASS
        )
    if status == Status.PASS:
        return Finding(status, evidence=evidence)
    return Finding(status, "copy", suspects, evidence={**evidence, "others": others})
