"""How the models that two reports describe on page one differ."""

from typing import Any, TypedDict

from regreport.results.records import Results
from regreport.results.views import as_reported
from regreport.review.estimates import (
    EstimateChange,
    are_comparable,
    estimate_changes,
    family_of,
    has_moved,
    terms_only_in,
)


class Taken(TypedDict):
    kind: str
    subjects: list[Any]


class ReportedChanges(TypedDict):
    # The old and the new family are listed only if they differ.
    family: list[str] | None
    decisions_added: list[Taken]
    decisions_removed: list[Taken]
    # This is true if exactly one report is from a release that did not choose a reported model.
    one_unchosen: bool
    comparable: bool
    terms_added: list[str]
    terms_removed: list[str]
    estimates: list[EstimateChange]


def reported_changes(old: Results, new: Results) -> ReportedChanges | None:
    """Return how the reported models differ, or None if both are the plain model and of one family."""
    then, now = _decisions(old), _decisions(new)
    before, after = as_reported(old), as_reported(new)
    families = [family_of(before), family_of(after)]
    if not then and not now and (families[0] == families[1] or old["data"]["target"] != new["data"]["target"]):
        return None
    return ReportedChanges(
        family=families if families[0] != families[1] else None,
        decisions_added=[decision for decision in now if decision not in then],
        decisions_removed=[decision for decision in then if decision not in now],
        one_unchosen=("reported" in old) != ("reported" in new),
        comparable=are_comparable(before, after),
        terms_added=terms_only_in(after, before),
        terms_removed=terms_only_in(before, after),
        estimates=estimate_changes(before, after),
    )


def is_another_model(changes: ReportedChanges) -> bool:
    """Return whether the family, decisions or terms changed. Estimates that merely moved do not count."""
    decisions = changes["decisions_added"] or changes["decisions_removed"]
    return bool(changes["family"] or decisions or changes["terms_added"] or changes["terms_removed"])


def count_moved(changes: ReportedChanges) -> int:
    return sum(map(has_moved, changes["estimates"]))


def _decisions(results: Results) -> list[Taken]:
    decisions = results["reported"]["decisions"] if "reported" in results else []
    return [Taken(kind=decision["kind"], subjects=decision["subjects"]) for decision in decisions]
