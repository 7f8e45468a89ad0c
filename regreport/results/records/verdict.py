"""The checks, their remedies, and the associations that survive them."""

from collections.abc import Mapping
from typing import Any, Generic, Literal, TypeVar

from typing_extensions import TypedDict

from regreport.results.records.common import Added, CheckStatus, NonEmpty, Number, Options, Scale

# The TypedDict that a check declares beside itself.
Evidence = TypeVar("Evidence", bound=Mapping[str, object])
ClaimKind = Literal["slope", "doubling", "levels", "curve", "interaction"]
Basis = Literal["adjusted", "group", "between_units", "alone"]
DecisionKind = Literal[
    "frequency",
    "duplicates",
    "trials",
    "failures",
    "leak",
    "unit",
    "labels",
    "twins",
    "exposure",
    "codes",
    "family",
    "logs",
    "absorb",
    "outliers",
    "curve",
    "time",
]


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
    """On the model's scale, with the interval of the inference's `errors`. Levels and dates are text."""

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
    scale: Added[Scale]
    basis: Added[Basis]
    """What is held fixed: all other features, those outside its group, all but the unit, or nothing."""
    adjusted: Added[bool]
    """False where the basis is `between_units` or `alone`."""
    together_with: Added[list[str]]
    """Features that cannot be told apart from it."""


class DecisionEvidence(TypedDict, total=False):
    reason: str
    """Of a leak: copy, cut, rate, sum or part."""
    repeated: list[str]
    """The columns that twins say again."""
    units: int
    exponent: float
    """Of the power of an exposure that the count follows, with its `std_error`."""
    std_error: float
    dispersion: float
    """Of the Poisson model that a negative binomial one replaces."""
    differs: bool
    """Whether estimates within and between the absorbed units differ."""
    sigmas: float
    """How many of the other rows' SDs the nearest outlier lies from their fit."""
    curved: list[str]
    products: list[list[str]]
    """With `curved`, what a decision on the shape added: curves in features, and products of two."""


class Decision(TypedDict):
    kind: DecisionKind
    checks: list[str]
    """Those that it should mend."""
    subjects: list[Any]
    """The columns, rows or family concerned."""
    settings: Options
    evidence: DecisionEvidence


class Withheld(TypedDict):
    """A feature that looks associated in the coefficient table, and why page one does not say so."""

    feature: str
    reason: str


class Refit(TypedDict):
    rows: int
    scale: Added[Scale]
    target_scale: Added[str | None]
    statuses: dict[str, CheckStatus]
    error_before: Number
    error_after: Number
    holds: dict[str, bool]


class Remedy(TypedDict):
    """Another model, as a change of the reported one: a failed check's remedy, `plain`, or `with_outliers`."""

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
    """The reported model, and then each remedy that has a refit."""


class Absence(TypedDict):
    """A level in which an outcome never occurs."""

    feature: str
    level: float | str
    outcome: str
    """What is absent: events (a count or successes), failures, or a class."""
    of_class: str | None
    cases: int
    """The level's rows, or the cases that they stand for."""
    expected: float
    """How often it would occur there at the overall rate."""


class Verdict(TypedDict):
    estimable: bool
    """Whether there is a fit to read associations from."""
    unnamed: int
    """Features that are supported, but past the number that page one names."""
    masked: list[str]
    """Features that would be supported without the influential rows."""
    explained_away: Added[list[str]]
    """Features that go closely with the target, but not once the others are held fixed."""
    absences: Added[list[Absence]]
    separating: Added[list[str]]
    """Features that set apart rows in which an outcome never occurs, in another way than by a level of their own."""
    in_differences: list[str] | None
    """Where associations had to hold in first differences too, those that do."""
    sensitivity: list[Sensitivity]
