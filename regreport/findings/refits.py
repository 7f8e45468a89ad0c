"""The summary that is kept of an alternative model once its rows are released."""

from dataclasses import dataclass

import numpy as np

from regreport.checks import finding_of
from regreport.checks.finding import Status
from regreport.data.study import Study
from regreport.fitting.families import family_of
from regreport.fitting.fit import Fit
from regreport.fitting.model import FittedModel
from regreport.runtime.arrays import Vector
from regreport.spec.revision import Revision


@dataclass(frozen=True, kw_only=True, eq=False)
class Trial:
    revision: Revision
    rows: int
    scale: str
    target_scale: str | None
    # The revision's checks have these statuses after the refit.
    statuses: dict[str, Status]
    # The errors are leave-one-out RMSE on the target's own scale (log loss for classes), on the rows of both fits.
    error_before: float
    error_after: float


def scale_of(study: Study) -> str:
    """Return the scale on which to read an estimate: difference, log, sqrt, log_odds or log_rate."""
    if study.scale is None:
        return family_of(study).link.scale
    return "sqrt" if study.scale.name == "sqrt" else "log"


def trial_of(revision: Revision, before: FittedModel, after: FittedModel) -> Trial:
    errors = np.nan, np.nan
    has_same_rows = before.spec.size == after.spec.size and before.spec.frequency == after.spec.frequency
    if before.pooled and after.pooled and has_same_rows:
        errors = _left_out_errors(before.pooled, after.pooled)
    return Trial(
        revision=revision,
        rows=len(after.study.table_rows),
        scale=scale_of(after.study),
        target_scale=after.study.scale.name if after.study.scale else None,
        statuses={name: finding_of(after, name).status for name in revision.checks},
        error_before=errors[0],
        error_after=errors[1],
    )


def _left_out_errors(before: Fit, after: Fit) -> tuple[float, float]:
    study = before.study
    # Single precision halves the memory, and has room for losses in units of the target's variance.
    unit = study.target.sd**2 or 1.0
    losses = np.full((2, study.table.n_rows), np.nan, np.float32)
    for row, fit in zip(losses, (before, after), strict=True):
        row[fit.study.positions] = _in_units(fit.left_out_losses(), unit)
    in_both = ~np.isnan(losses).any(0)
    if not in_both.any():
        return np.nan, np.nan
    losses[:, ~in_both] = 0
    weights = np.bincount(study.positions, study.row_weights, study.table.n_rows)
    weights *= in_both
    first, second = study.response.error_of(unit * np.einsum("ij,j->i", losses, weights) / weights.sum()).tolist()
    return first, second


def _in_units(losses: Vector, unit: float) -> Vector:
    """Divide the losses by `unit` in place, and cap them to fit single precision."""
    losses /= unit
    return np.minimum(losses, 1e30, out=losses)
