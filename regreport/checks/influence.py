"""Single rows that move a coefficient."""

import numpy as np
from typing_extensions import TypedDict

from regreport.checks.finding import MOST_LISTED, Finding, Limits, Status, graded, on_residuals, worst
from regreport.data.design import Design
from regreport.fitting.diagnostics import largest
from regreport.fitting.fit import Fit
from regreport.fitting.sandwich import FULL_LEVERAGE
from regreport.runtime.arrays import Indices, Mask, Matrix

COOKS_LIMITS = Limits(caution=0.5, fail=1.0)
# Cook's distance averages over the terms, so among many it can hide one that moves by this many standard errors.
DFBETAS_LIMITS = Limits(caution=1.3, fail=2.0)
# A high-leverage row near the others' line moves it by chance, so it must move it further to count.
NEAR_LINE_RESIDUAL, NEAR_LINE_COOKS = 3.0, Limits(caution=1.0, fail=2.0)
ON_LINE_RESIDUAL, ON_LINE_COOKS = 2.0, Limits(caution=3.0, fail=np.inf)


class InfluentialRow(TypedDict):
    row: int
    cooks_distance: float
    term: str
    """The one that it moves most."""
    shift: float
    """How far, in standard errors."""
    status: Status
    features: list[str]
    """Those that it moves at least half as far."""


class InfluenceEvidence(TypedDict):
    largest: float
    """Of the Cook's distances."""
    influential: list[InfluentialRow]
    alone: list[int]
    """Rows of leverage 1, each of which determines an estimate."""


@on_residuals
def check_influence(fit: Fit) -> Finding[InfluenceEvidence]:
    examined = np.sort(largest(fit.cooks, MOST_LISTED))
    influential = _influential_rows(fit, examined)
    # A singleton determines only its absorbed level, which is not reported.
    is_alone = (fit.leverage >= FULL_LEVERAGE) & ~fit.study.singletons
    alone = [fit.study.row_number(position) for position in np.flatnonzero(is_alone)[:MOST_LISTED]]
    evidence = InfluenceEvidence(
        largest=float(fit.cooks[examined].max(initial=0)), influential=influential, alone=alone
    )
    if influential:
        features = list(dict.fromkeys(name for row in influential for name in row["features"]))
        status = worst(*(row["status"] for row in influential))
        return Finding(status, "moves", features, [row["row"] for row in influential], evidence)
    if alone:
        lacks_robust_error = np.isnan(fit.table.robust.std_error[: len(fit.design)])
        features = list(dict.fromkeys(_variables(fit.design, lacks_robust_error)))
        return Finding(_grade_lone_rows(fit, features), "alone", features, alone, evidence)
    return Finding(Status.PASS, evidence=evidence)


def _influential_rows(fit: Fit, positions: Indices) -> list[InfluentialRow]:
    """Return the flagged rows among `positions`, by descending Cook's distance."""
    studentized = fit.studentized(positions)
    # Where a residual has no scale, no row is excused for lying near the line.
    residual_sizes = np.full(len(positions), np.inf) if studentized is None else np.abs(np.nan_to_num(studentized))
    found = []
    for position, dfbetas, residual in zip(positions, _dfbetas(fit, positions), residual_sizes, strict=True):
        cooks_distance, shift = float(fit.cooks[position]), float(dfbetas.max())
        status = _grade_row(cooks_distance, shift, residual)
        if status != Status.PASS:
            row = InfluentialRow(
                row=fit.study.row_number(position),
                cooks_distance=cooks_distance,
                term=fit.design.labels[dfbetas.argmax()],
                shift=shift,
                status=status,
                features=_variables(fit.design, dfbetas >= shift / 2),
            )
            found.append(row)
    return sorted(found, key=lambda row: -row["cooks_distance"])


def _dfbetas(fit: Fit, positions: Indices) -> Matrix:
    """Return |DFBETAS| with shape (rows, terms): the shift in standard errors without a row, the most of any class."""
    scores = fit.deletion_scores(fit.study.take(positions))
    shifts = np.abs((scores @ fit.root) @ fit.root.T) / np.linalg.norm(fit.root, axis=1)
    shifts = shifts[:, : len(fit.coef)].reshape(len(positions), fit.blocks, len(fit.design)).max(1)
    if fit.design.intercept:
        shifts[:, 0] = 0
    return shifts


def _grade_row(cooks_distance: float, shift: float, residual: float) -> Status:
    if residual <= ON_LINE_RESIDUAL:
        return graded(cooks_distance, ON_LINE_COOKS)
    if residual <= NEAR_LINE_RESIDUAL:
        return graded(cooks_distance, NEAR_LINE_COOKS)
    return worst(graded(cooks_distance, COOKS_LIMITS), graded(shift, DFBETAS_LIMITS))


def _grade_lone_rows(fit: Fit, names: list[str]) -> Status:
    """Grade rows of leverage 1: caution for a rare level, but failure for a slope or the model's only term."""
    features = fit.study.features
    is_slope = any(features[name].distinct > 2 and not features[name].is_category for name in names)
    is_only_term = len(features) == 1 and len(fit.design) == 2
    return Status.FAIL if is_slope or is_only_term else Status.CAUTION


def _variables(design: Design, is_chosen: Mask) -> list[str]:
    return [name for column in np.flatnonzero(is_chosen) for name in design.terms[column].variables]
