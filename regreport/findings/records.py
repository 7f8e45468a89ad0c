"""The checks, their remedies, and the associations that survive them."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from regreport.checks.finding import Relation
from regreport.fitting.comparisons.records import Change, LevelMean, MeanComparison
from regreport.spec.records import Added, CheckStatus, Interval, Number, Options, Scale

ClaimKind = Literal["slope", "doubling", "levels", "curve", "interaction", "unit", "identity"]
Basis = Literal["adjusted", "group", "between_units", "alone"]


class Claim(TypedDict):
    feature: str
    kind: ClaimKind
    changes: list[Change]
    """The list is empty for a unit or an identity."""
    comparisons: Added[list[MeanComparison]]
    """Page one quotes these. The list is empty where the rows support no size, or the levels may not be named."""
    across: NotRequired[MeanComparison]
    """Where the comparisons are the legs of a curve that goes one way, this compares its two ends.

    Where they are of subgroups that do not go opposite ways, it is over all rows.
    """
    other_levels: NotRequired[list[LevelMean]]
    """These are the levels that the comparisons leave out; of many, the highest and the lowest."""
    pile: NotRequired[float]
    """One end of the comparison is this far-off value, which is a group of its own."""
    partner: str | None
    caveats: list[str]
    scale: Added[Scale]
    basis: Added[Basis]
    """The basis is what is held fixed: all other features, those outside its group, all but the unit, or nothing."""
    adjusted: Added[bool]
    """It is false where the basis is `between_units` or `alone`."""
    together_with: Added[list[str]]
    """These features are correlated with it, and move with it in its sizes. An identity lists its other columns."""
    opposed: Added[list[str]]
    """These members of `together_with` fall as the feature rises."""
    on_their_own: Added[dict[str, MeanComparison]]
    """The strongest members of `together_with` each get a comparison of unadjusted means."""
    held_apart: NotRequired[dict[str, MeanComparison]]
    """A member of `together_with` that clearly matters with the feature held fixed gets adjusted means."""
    confounder: Added[str | None]
    """This feature accounts for most of the difference between the `observed` means and the adjusted ones."""
    share: NotRequired[float]
    """For a unit, this share of the target's variance lies between its levels."""
    extremes: NotRequired[Interval]
    """For a unit, these are the lowest and the highest of its levels' means."""
    fewest_rows: NotRequired[int]
    """A unit's level needs this many rows to count for `extremes`. It is set only where some have fewer."""
    calendar: NotRequired[Literal["month", "weekday", "trend"]]
    """Where the unit is a date, its levels are months (1 is January), weekdays (1 is Monday) or dates."""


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
    """The remedy concerns these columns, these rows or this scale."""
    settings: Options
    refit: Refit | None


class AssociationInFit(TypedDict):
    change: Change | None
    """It is null where this fit lacks the feature."""
    comparison: Added[MeanComparison | None]
    holds: bool


class Sensitivity(TypedDict):
    feature: str
    fits: list[AssociationInFit]
    """The reported model comes first, and then each remedy that has a refit."""


class Absence(TypedDict):
    """A level in which an outcome never occurs."""

    feature: str
    level: float | str
    outcome: str
    """The absent outcome is events (a count, amount or successes), failures, a share's shortfall, or a class."""
    of_class: str | None
    cases: int
    """This counts the level's rows, or the cases that they stand for."""
    expected: float
    """The outcome would occur this often in the level at the overall rate. Amounts count as so many events."""


class Verdict(TypedDict):
    estimable: bool
    """It is true where there is a fit to read associations from."""
    unnamed: int
    """This many features are supported, but past the number that page one names."""
    masked: list[str]
    """These features would be supported without the influential rows."""
    explained_away: Added[list[str]]
    """These features are strongly associated with the target, but not once the others are held fixed."""
    on_their_own: Added[list[MeanComparison]]
    """Each feature of `explained_away` gets a comparison of unadjusted means."""
    runners_up: Added[list[str]]
    """Page one lists these features beneath its findings, from the strongest, as far as there is room."""
    unproven: Added[str | None]
    """This feature looks like a trial's treatment, was tested, and is no finding."""
    unsettled: Added[list[str]]
    """These features have no claim, but add to the claims in a screen that allows any shape and ignores clusters."""
    tentative: Added[list[Claim]]
    """These pass their own test, but not the correction for the number of features, so they are not claims."""
    without_companions: Added[list[Claim]]
    """The columns of the assumption `known_before` reverse or hide these findings of the model without them."""
    identity: Added[str | None]
    """The target exactly equals this expression."""
    relation: Added[Relation | None]
    """Page one states this arithmetic relation between columns first, whether or not it is exact."""
    absences: Added[list[Absence]]
    separating: Added[list[str]]
    """These features separate rows in which an outcome never occurs, other than by a level of their own."""
    in_differences: list[str] | None
    """Where associations had to hold in first differences too, this lists those that do."""
    sensitivity: list[Sensitivity]
