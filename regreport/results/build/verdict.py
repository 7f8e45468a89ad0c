"""Findings, remedies and claims."""

from typing import Any, cast

from regreport.checks.finding import Finding
from regreport.results.records import verdict as records
from regreport.verdict.changes import Change
from regreport.verdict.claims import Claim, Verdict
from regreport.verdict.remedies import Remedy
from regreport.verdict.sensitivity import Cell


def check_of(name: str, finding: Finding[Any]) -> records.Check[Any]:
    return records.Check(
        id=name,
        status=finding.status.value,
        reason=finding.reason,
        features=list(finding.features),
        rows=list(finding.rows),
        evidence=finding.evidence,
    )


def claim_of(claim: Claim) -> records.Claim:
    return records.Claim(
        feature=claim.feature,
        kind=cast(records.ClaimKind, claim.shape.kind),
        changes=[_change(change) for change in claim.shape.changes],
        partner=claim.shape.partner,
        caveats=claim.caveats,
    )


def remedy_of(remedy: Remedy, verdict: Verdict) -> records.Remedy:
    return records.Remedy(
        kind=remedy.kind,
        checks=list(remedy.checks),
        subjects=list(remedy.subjects),
        settings=remedy.change,
        refit=_refit(remedy, verdict),
    )


def verdict_of(verdict: Verdict) -> records.Verdict:
    return records.Verdict(
        estimable=verdict.reading is not None,
        unnamed=verdict.unnamed,
        masked=verdict.masked,
        in_differences=verdict.in_differences,
        sensitivity=[
            records.Sensitivity(feature=name, fits=[_association(cell) for cell in cells])
            for name, cells in verdict.cells.items()
        ],
    )


def _association(cell: Cell) -> records.AssociationInFit:
    return records.AssociationInFit(change=_change(cell.change) if cell.change else None, holds=cell.holds)


def _change(change: Change) -> records.Change:
    return records.Change(
        start=change.start,
        end=change.end,
        estimate=change.estimate,
        low=change.low,
        high=change.high,
        given=change.given,
        of_class=change.of_class,
    )


def _refit(remedy: Remedy, verdict: Verdict) -> records.Refit | None:
    # Each feature's first cell is the plain fit's.
    for column, trial in enumerate(verdict.trials, 1):
        if trial.remedy is remedy:
            return records.Refit(
                rows=trial.rows,
                statuses={name: status.value for name, status in trial.statuses.items()},
                error_before=trial.error_before,
                error_after=trial.error_after,
                holds={name: cells[column].holds for name, cells in verdict.cells.items() if cells[column].change},
            )
    return None
