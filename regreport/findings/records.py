"""The checks, their remedies, and the associations that survive them."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from regreport.checks.finding import Relation
from regreport.fitting.comparisons.records import Change, MeanComparison
from regreport.spec.records import Added, CheckStatus, Interval, Number, Options, Scale

ClaimKind = Literal["slope", "doubling", "levels", "curve", "interaction", "unit", "identity"]
Basis = Literal["adjusted", "group", "between_units", "alone"]


class Claim(TypedDict):
    feature: str
    kind: ClaimKind
    changes: list[Change]
    """Empty for a unit or an identity."""
    comparisons: Added[list[MeanComparison]]
    """What page one says. Empty where the rows bear out no size, or the levels may not be named."""
    partner: str | None
    caveats: list[str]
    scale: Added[Scale]
    basis: Added[Basis]
    """What is held fixed: all other features, those outside its group, all but the unit, or nothing."""
    adjusted: Added[bool]
    """False where the basis is `between_units` or `alone`."""
    together_with: Added[list[str]]
    """Features that go together with it, and move with it in its sizes. Of an identity, its other columns."""
    opposed: Added[list[str]]
    """Those of them that fall as it rises."""
    on_their_own: Added[dict[str, MeanComparison]]
    """The rows' own means along up to two of the features that go together with it."""
    confounder: Added[str | None]
    """The feature that mainly sets the `observed` means apart from the adjusted ones."""
    share: NotRequired[float]
    """Of a unit: the share of the target's variance that lies between its levels."""
    extremes: NotRequired[Interval]
    """Of a unit: the lowest and the highest of their means."""
    fewest_rows: NotRequired[int]
    """Of a unit, where some levels have too few rows to count for `extremes`: the least that one needs."""
    calendar: NotRequired[Literal["month", "weekday", "trend"]]
    """Where the unit is a date: its levels are months from 1 for January, weekdays from 1 for Monday, or dates."""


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
    comparison: Added[MeanComparison | None]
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
    on_their_own: Added[list[MeanComparison]]
    """For each of those, the rows' own means."""
    unsettled: Added[list[str]]
    """Features that are no claim, but add to the claims in a screen that allows for any shape and ignores clusters."""
    tentative: Added[list[Claim]]
    """No claims: what passes its own test, but not the correction for the number of features."""
    without_companions: Added[list[Claim]]
    """Findings that the columns of the assumption `known_before` reverse or hide, from the model without those."""
    identity: Added[str | None]
    """What the target exactly equals."""
    relation: Added[Relation | None]
    """The bookkeeping that page one states first, whether or not it is exact."""
    absences: Added[list[Absence]]
    separating: Added[list[str]]
    """Features that set apart rows in which an outcome never occurs, in another way than by a level of their own."""
    in_differences: list[str] | None
    """Where associations had to hold in first differences too, those that do."""
    sensitivity: list[Sensitivity]
