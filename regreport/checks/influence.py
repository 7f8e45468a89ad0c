"""Single rows that move a coefficient."""

import numpy as np

from regreport.checks.finding import Finding, Status, graded, on_residuals, worst
from regreport.inference.diagnostics import largest
from regreport.inference.fit import Fit
from regreport.inference.robust import FULL_LEVERAGE

COOKS_LIMITS = (0.5, 1.0)
# Cook's distance averages over the terms, so among many it can hide one that moves by this many errors.
SHIFT_LIMITS = (1.3, 2.0)
# A far-out row that lies near the others' line moves it by chance, so it must move it further to count.
SURPRISING_RESIDUAL = 3.0
NEAR_LINE_COOKS, ON_LINE_COOKS = (1.0, 2.0), (3.0, np.inf)
_EXAMINED = 20


@on_residuals
def check_influence(fit: Fit) -> Finding:
    study, design = fit.study, fit.design
    top = np.sort(largest(fit.cooks, _EXAMINED))
    scores, studentized = fit.deletion_scores(study.take(top)), fit.studentized(top)
    surprise = np.full(len(top), np.inf) if studentized is None else np.abs(np.nan_to_num(studentized))
    # DFBETAS: how far leaving each row out moves each coefficient, in its standard errors.
    shifts = np.abs((scores @ fit.root) @ fit.root.T) / np.linalg.norm(fit.root, axis=1)
    shifts = shifts.reshape(len(top), fit.blocks, -1).max(1)
    shifts[:, 0] *= not design.intercept

    flagged = []
    for position, shift, odd in zip(top, shifts, surprise, strict=True):
        status = worst(graded(fit.cooks[position], *COOKS_LIMITS), graded(shift.max(), *SHIFT_LIMITS))
        if odd <= SURPRISING_RESIDUAL:
            status = graded(fit.cooks[position], *(NEAR_LINE_COOKS if odd > 2 else ON_LINE_COOKS))
        if status != Status.PASS:
            moved = [
                name for column in np.flatnonzero(shift >= shift.max() / 2) for name in design.terms[column].variables
            ]
            row = {"row": study.row_number(position), "cooks_distance": float(fit.cooks[position])}
            flagged.append(
                {
                    **row,
                    "term": design.labels[shift.argmax()],
                    "shift": float(shift.max()),
                    "status": status,
                    "features": moved,
                }
            )
    flagged.sort(key=lambda row: -row["cooks_distance"])
    alone = [study.row_number(p) for p in np.flatnonzero(fit.leverage >= FULL_LEVERAGE)[:_EXAMINED]]
    evidence = {"largest": float(fit.cooks[top].max(initial=0)), "influential": flagged, "alone": alone}
    if flagged:
        features = list(dict.fromkeys(name for row in flagged for name in row["features"]))
        status = worst(*(row["status"] for row in flagged))
        return Finding(status, "moves", features, [row["row"] for row in flagged], evidence)
    if alone:
        blind = np.isnan(fit.table.robust.std_error[: len(design)])
        features = list(
            dict.fromkeys(name for column in np.flatnonzero(blind) for name in design.terms[column].variables)
        )
        is_slope = any(study.features[name].distinct > 2 and not study.features[name].is_category for name in features)
        return Finding(
            Status.FAIL if is_slope or len(study.features) == 1 == len(design) - 1 else Status.CAUTION,
            "alone",
            features,
            alone,
            evidence,
        )
    return Finding(Status.PASS, evidence=evidence)
