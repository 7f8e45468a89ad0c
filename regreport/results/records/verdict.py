"""The checks, their remedies, and the associations that survive them."""

from collections.abc import Mapping
from typing import Any, Generic, Literal, NotRequired, TypeVar

from typing_extensions import TypedDict

from regreport.results.records.common import Added, CheckStatus, Interval, Number, Options, Scale

# The TypedDict that a check declares beside itself.
Evidence = TypeVar("Evidence", bound=Mapping[str, object])
ClaimKind = Literal["slope", "doubling", "levels", "curve", "interaction", "unit", "identity"]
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
    "gaps_as_level",
    "gappy",
    "impute",
    "fill",
    "firth",
    "nested",
    "thin_levels",
    "redundant",
    "odd_values",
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


class MeanComparison(TypedDict):
    """Two adjusted means on the target's own scale: for classes, probabilities; with a size, rates or shares."""

    start: float | str
    end: float | str
    """Values that rows have. Levels and dates are text."""
    given: float | str | None
    """The partner's value, or null for all rows."""
    is_third: NotRequired[bool]
    """Set where the rows are the partner's lowest or highest third, of which `given` is the median."""
    start_mean: Number
    end_mean: Number
    low: Number
    high: Number
    """The interval of `end_mean` less `start_mean`."""
    of_class: str | None
    """Of more than two classes, the one whose probability this is."""
    observed: Interval
    """The unadjusted means of the rows at, or nearest to, `start` and `end`."""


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


class Relation(TypedDict):
    """Bookkeeping that ties the target to other columns."""

    kind: Literal["exact", "mostly", "about", "parts", "between", "rule", "bands"]
    """The subject equals the formula in all rows, in most, or nearly; is mostly made up of its terms; lies between
    the columns; has a `level` just where the formula is true; or is the formula cut at `edges`."""
    subject: str
    """The target, a total that includes it, or a class that follows from it."""
    formula: str
    columns: list[str]
    """All that it involves but the target."""
    share: NotRequired[float]
    """Of the rows in which it holds; for `parts`, of the subject."""
    is_rounded: NotRequired[bool]
    leading: NotRequired[str]
    """The term that contributes most to the target's variance."""
    derived: NotRequired[list[str]]
    """Where some of the columns are fair features, the others. The relation then explains nothing."""
    level: NotRequired[str]
    edges: NotRequired[list[float]]


class DecisionEvidence(TypedDict, total=False):
    reason: str
    """Of a leak: copy, cut, contest, rate, multiple, product, sum, change, whole, part, bounds or rule."""
    repeated: list[str]
    """The columns that twins say again; or, with `nested`, those on its other side."""
    followed: list[str]
    """The columns that gaps follow; empty where they are a level only because imputation was out of reach."""
    relation: Relation
    """The bookkeeping for which a leak sets columns aside."""
    columns: list[str]
    """Those in which rows have odd values."""
    leaders: dict[str, str]
    """Of redundant features that go together with a kept one, that one."""
    opposed: list[str]
    """Those of them that fall as it rises."""
    on_their_own: dict[str, MeanComparison]
    """The rows' own means along the strongest redundant features."""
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


class Assumption(TypedDict):
    """Something that the data could not settle."""

    kind: str
    """That of a decision; `survival`; `straight`, that few values lie on a line; `known_before`, that features close
    to the target are no other outcomes; or `same_size`, that a column is a count's feature and not its exposure."""
    columns: list[str]
    otherwise: Options
    """Options to add, which undo this one alone."""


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
