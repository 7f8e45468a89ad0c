"""How two reports' tables of several formulas differ."""

from typing import Literal, TypedDict

from regreport.results.records import Number, Results, Specification
from regreport.results.views import as_specified
from regreport.review.estimates import EstimateChange, estimate_changes, has_moved


class SpecificationChange(TypedDict):
    formula: str
    change: Literal["added", "removed", "moved"]
    # Only the estimates that moved are listed.
    estimates: list[EstimateChange]
    # The old and new p-values of the test against the previous model are given if only one of them rejects.
    p_values: list[Number] | None


def specification_changes(old: Results, new: Results) -> list[SpecificationChange]:
    """Return the formulas that were added, removed or changed, matching them by their text."""
    before, after = ({each["formula"]: each for each in side.get("specifications", [])} for side in (old, new))
    if not before or not after:
        # The changed settings already show that only one report has a table of formulas.
        return []
    changes = []
    for formula in after | before:
        if formula not in before or formula not in after:
            change: Literal["added", "removed"] = "added" if formula in after else "removed"
            changes.append(SpecificationChange(formula=formula, change=change, estimates=[], p_values=None))
            continue
        then, now = before[formula], after[formula]
        moved = list(filter(has_moved, estimate_changes(as_specified(old, then), as_specified(new, now))))
        p_values = _flipped(then, now, 1 - new["settings"]["level"])
        if moved or p_values:
            changes.append(SpecificationChange(formula=formula, change="moved", estimates=moved, p_values=p_values))
    return changes


def _flipped(old: Specification, new: Specification, alpha: float) -> list[Number] | None:
    then, now = (test["p_value"] if (test := each["stated_test"]) else None for each in (old, new))
    if then is None or now is None or (then < alpha) == (now < alpha):
        return None
    return [then, now]
