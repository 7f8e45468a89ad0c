"""Remedies tried on all usable rows, and what became of the fit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from regreport.checks import CHECKS
from regreport.checks.finding import Facts, Status
from regreport.data.sample import Sample
from regreport.data.study import Study
from regreport.families.estimate import estimate
from regreport.inference.fit import Fit
from regreport.prediction.tasks import task_of
from regreport.verdict.remedies import Remedy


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


def refit(remedies: Sequence[Sequence[Remedy]], sample: Sample, study: Study) -> Iterator[Facts | None]:
    """The study's model after each series of remedies; None where they leave nothing to fit."""
    plain = study.settings.model_spec
    specs = [reduce(lambda spec, remedy: remedy(spec), series, plain) for series in remedies]
    for estimation in estimate(specs, sample):
        fit = estimation.fit
        is_comparable = fit is not None and fit.study.classes == study.classes
        yield Facts(study=fit.study, fit=fit, separation=estimation.separation) if fit and is_comparable else None


def trial_of(remedy: Remedy, before: Fit | None, after: Facts) -> Trial:
    assert after.fit
    error_before, error_after = _left_out_errors(before, after.fit) if before else (np.nan, np.nan)
    return Trial(
        remedy=remedy,
        rows=len(after.study),
        statuses={name: CHECKS[name](after).status for name in remedy.checks},
        error_before=error_before,
        error_after=error_after,
    )


def _left_out_errors(before: Fit, after: Fit) -> tuple[float, float]:
    study = before.study
    # Single precision halves the memory, and has room for losses in units of the target's variance.
    unit = study.target.sd**2 or 1.0
    losses = np.full((2, study.table.n_rows), np.nan, np.float32)
    for row, fit in zip(losses, (before, after), strict=True):
        row[fit.study.positions] = np.minimum(fit.left_out_losses() / unit, 1e30)
    in_both = ~np.isnan(losses).any(0)
    if not in_both.any():
        return np.nan, np.nan
    weights = np.zeros(study.table.n_rows, np.float32)
    weights[study.positions] = 1 if study.weights is None else study.weights / study.weights.mean()
    weights = weights[in_both]
    means = [(row[in_both] * weights).sum(dtype=float) / weights.sum(dtype=float) for row in losses]
    first, second = (float(task_of(study).error_of(unit * mean)) for mean in means)
    return first, second
