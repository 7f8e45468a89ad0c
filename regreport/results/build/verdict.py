"""Builds the records of findings, remedies and claims."""

from collections import Counter
from typing import Any, cast

from regreport.checks.finding import Check, Finding
from regreport.data.study import Study
from regreport.findings import records
from regreport.findings.absences import absences_of, separating_features
from regreport.findings.claims import Claim
from regreport.findings.verdict import Verdict
from regreport.fitting.model import FittedModel
from regreport.selection.records import Decision, DecisionEvidence, DecisionKind
from regreport.spec.records import Scale
from regreport.spec.revision import Revision


def check_of(name: str, finding: Finding[Any]) -> Check[Any]:
    return Check(
        id=name,
        status=finding.status.value,
        reason=finding.reason,
        features=list(finding.features),
        rows=list(finding.rows),
        evidence=finding.evidence,
    )


def claim_of(claim: Claim, scale: str) -> records.Claim:
    size, variation = claim.size, claim.variation
    record = records.Claim(
        feature=claim.feature,
        kind=cast(records.ClaimKind, size.kind if size else "unit" if variation else "identity"),
        changes=list(size.changes) if size else [],
        comparisons=source.comparisons if (source := size or variation) else [],
        partner=size.partner if size else None,
        caveats=claim.caveats,
        scale=cast(Scale, scale),
        basis=cast(records.Basis, claim.basis),
        adjusted=claim.basis in ("adjusted", "group"),
        together_with=claim.together_with,
        opposed=claim.opposed,
        on_their_own=claim.on_their_own,
        confounder=size.confounder if size else None,
    )
    if size and size.comparisons and size.across:
        record["across"] = size.across
    if size and size.comparisons and size.other_levels:
        record["other_levels"] = size.other_levels
    if size and size.pile is not None:
        record["pile"] = size.pile
    if claim.held_apart:
        record["held_apart"] = claim.held_apart
    if variation:
        record["share"], record["extremes"] = variation.share, list(variation.extremes)
        if variation.fewest_rows:
            record["fewest_rows"] = variation.fewest_rows
        if variation.calendar:
            record["calendar"] = cast(Any, variation.calendar)
    return record


def remedy_of(remedy: Revision, verdict: Verdict, reported: Study) -> records.Remedy:
    return records.Remedy(
        kind=remedy.kind,
        checks=list(remedy.checks),
        subjects=list(remedy.subjects),
        settings=_changed_options(remedy, reported),
        refit=_refit(remedy, verdict),
    )


def _changed_options(remedy: Revision, reported: Study) -> dict[str, Any]:
    """Return the options that a remedy changes. Several formulas and their fixed effects are one option."""
    settings = reported.settings
    before, after = settings.recorded(), settings.with_model(remedy(settings.model_spec)).recorded()
    changed = [*remedy.change, *(name for name in after if after[name] != before[name])]
    return {name: after[name] for name in changed if name in after}


def decision_of(decision: Revision, reported: Study) -> Decision:
    evidence = _shapes(decision, reported) if decision.kind == "curve" else {}
    return Decision(
        kind=cast(DecisionKind, decision.kind),
        checks=list(decision.checks),
        subjects=list(decision.subjects),
        settings=decision.change,
        evidence=cast(DecisionEvidence, {**decision.evidence, **evidence}),
    )


def _shapes(decision: Revision, reported: Study) -> DecisionEvidence:
    """Return the reported model's curves and products. After a search, all come from this decision."""
    variables = Counter(tuple(term.variables) for term in reported.design.terms)
    numbers = [name for name in decision.subjects if not reported.features[name].is_category]
    return {
        "curved": [name for name in numbers if variables[name,] > 1],
        "products": [list(names) for names in variables if len(names) == 2],
    }


def verdict_of(verdict: Verdict, reported: FittedModel, scale: str) -> records.Verdict:
    return records.Verdict(
        estimable=reported.fit is not None,
        unnamed=verdict.unnamed,
        masked=verdict.masked,
        explained_away=list(verdict.explained_away),
        on_their_own=list(verdict.explained_away.values()),
        runners_up=verdict.runners_up,
        unproven=verdict.unproven,
        unsettled=verdict.unsettled,
        tentative=[claim_of(claim, scale) for claim in verdict.tentative],
        without_companions=[claim_of(claim, scale) for claim in verdict.without_companions],
        identity=verdict.relation["formula"] if verdict.relation and verdict.relation["kind"] == "exact" else None,
        relation=verdict.relation,
        absences=absences_of(reported),
        separating=separating_features(reported),
        in_differences=verdict.in_differences,
        sensitivity=[records.Sensitivity(feature=name, fits=cells) for name, cells in verdict.cells.items()],
    )


def _refit(remedy: Revision, verdict: Verdict) -> records.Refit | None:
    # Each feature's first cell is the reported model's.
    for column, trial in enumerate(verdict.trials, 1):
        if trial.revision is remedy:
            return records.Refit(
                rows=trial.rows,
                scale=cast(Scale, trial.scale),
                target_scale=trial.target_scale,
                statuses={name: status.value for name, status in trial.statuses.items()},
                error_before=trial.error_before,
                error_after=trial.error_after,
                holds={
                    name: cells[column]["holds"] for name, cells in verdict.cells.items() if cells[column]["change"]
                },
            )
    return None
