"""Remedies tried on all usable rows, and what became of the fit."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from regreport.checks import CHECKS
from regreport.checks.finding import Facts, Status
from regreport.data.chunks import Chunks, Runner
from regreport.data.prepare import prepare
from regreport.data.study import Study
from regreport.data.summaries import Summaries
from regreport.inference.fit import Fit
from regreport.inference.logistic import LogisticFit, fit_logistic
from regreport.inference.ols import OLSFit, fit_ols
from regreport.reading.table import Table
from regreport.runtime.arrays import Vector
from regreport.runtime.errors import InputError
from regreport.solvers.logistic import log_losses
from regreport.verdict.remedies import Remedy, applied


@dataclass(frozen=True, kw_only=True, eq=False)
class Trial:
    """What is kept of a refit once its rows are let go."""

    remedy: Remedy
    rows: int
    # How the remedy's checks come out afterwards.
    statuses: dict[str, Status]
    # Leave-one-out RMSE on the target's own scale (log loss for classes), on the rows that both fits have.
    error_before: float
    error_after: float


def refit(remedies: Sequence[Remedy], table: Table, study: Study, runner: Runner) -> Facts | None:
    """None where the remedy leaves nothing to fit."""
    try:
        changed = prepare(table, applied(remedies, study.settings), with_split=False)
    except InputError:
        return None
    if changed.classes != study.classes:
        return None
    chunks = Chunks(changed, runner)
    if changed.classes:
        logistic, separation = fit_logistic(chunks)
        return Facts(study=changed, fit=logistic, separation=separation) if logistic else None
    ols = fit_ols(chunks, Summaries.of(chunks, changed.design), with_diagnostics=False)
    return Facts(study=changed, fit=ols) if ols else None


def trial_of(remedy: Remedy, before: Fit | None, after: Facts) -> Trial:
    assert after.fit
    errors = [np.nan, np.nan]
    if before:
        losses = np.full((2, before.study.table.n_rows), np.nan, np.float32)
        weights = np.zeros(before.study.table.n_rows, np.float32)
        weights[before.study.positions] = (
            1 if before.study.weights is None else before.study.weights / before.study.weights.mean()
        )
        unit = before.study.target.sd or 1.0
        for row, fit in zip(losses, (before, after.fit), strict=True):
            row[fit.study.positions] = np.minimum(_left_out_losses(fit) / unit**2, 1e30)
        if (shared := ~np.isnan(losses).any(0)).any():
            means = [
                float((row[shared] * weights[shared]).sum(dtype=float) / weights[shared].sum(dtype=float))
                for row in losses
            ]
            errors = means if before.study.classes else [unit * np.sqrt(mean) for mean in means]
    return Trial(
        remedy=remedy,
        rows=len(after.study),
        statuses={name: CHECKS[name](after).status for name in remedy.checks},
        error_before=errors[0],
        error_after=errors[1],
    )


def _left_out_losses(fit: Fit) -> Vector:
    study = fit.study
    if isinstance(fit, LogisticFit):
        # Akaike's allowance stands in for leaving each row out.
        return log_losses(fit.chances, study.y) + len(fit.coef) / fit.n
    assert isinstance(fit, OLSFit)
    root_weight = 1 if study.weights is None else np.sqrt(study.weights)
    if not (scale := study.scale):
        return (fit.left_out / root_weight) ** 2
    smearing = scale.smearing(fit.residuals / root_weight, study.weights)
    return (scale.back(study.y) - scale.mean(study.y - fit.left_out / root_weight, smearing)) ** 2
