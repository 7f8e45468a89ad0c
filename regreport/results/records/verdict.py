"""The checks, their remedies, and the associations that survive them."""

from collections.abc import Mapping
from typing import Any, Generic, Literal, TypeVar

from typing_extensions import TypedDict

from regreport.results.records.common import CheckStatus, NonEmpty, Number, Options

# The TypedDict that a check declares beside itself.
Evidence = TypeVar("Evidence", bound=Mapping[str, object])
ClaimKind = Literal["slope", "doubling", "levels", "curve", "interaction"]


class Check(TypedDict, Generic[Evidence]):
    id: str
    status: CheckStatus
    reason: str | None
    """Which of the check's faults was found, or why it was skipped."""
    features: list[str]
    rows: list[int]
    """Data rows of the source, from 1."""
    evidence: Evidence
    """Each check has its own. It is empty where there was nothing to measure."""


class Change(TypedDict):
    """On the model's scale, with the wider of the two intervals. Levels and dates are text."""

    start: float | str
    end: float | str
    estimate: Number
    low: Number
    high: Number
    given: float | str | None
    """The partner's value, where the size depends on it."""
    of_class: str | None


class Claim(TypedDict):
    feature: str
    kind: ClaimKind
    changes: NonEmpty[Change]
    partner: str | None
    caveats: list[str]


class Withheld(TypedDict):
    """A feature that looks associated in the coefficient table, and why page one does not say so."""

    feature: str
    reason: str


class Refit(TypedDict):
    rows: int
    statuses: dict[str, CheckStatus]
    error_before: Number
    error_after: Number
    holds: dict[str, bool]


class Remedy(TypedDict):
    kind: str
    checks: list[str]
    subjects: list[Any]
    """The columns, rows or scale concerned."""
    settings: Options
    refit: Refit | None


class AssociationInFit(TypedDict):
    change: Change | None
    """Null where this fit lacks the feature."""
    holds: bool


class Sensitivity(TypedDict):
    feature: str
    fits: list[AssociationInFit]
    """The plain fit, and then each remedy that has a refit."""


class Verdict(TypedDict):
    estimable: bool
    """Whether there is a fit to read associations from, plain or mended."""
    unnamed: int
    """Features that are supported, but past the number that page one names."""
    masked: list[str]
    """Features that would be supported without the influential rows."""
    in_differences: list[str] | None
    """Where associations had to hold in first differences too, those that do."""
    sensitivity: list[Sensitivity]
