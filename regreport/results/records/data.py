"""Records of the table, what was done to it, and how its rows were split."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from regreport.spec.records import Added

# In a table with more columns than this, only the target and the strongest features are summarised.
MOST_SUMMARISED = 80

Role = Literal[
    "target",
    "numeric",
    "categorical",
    "group",
    "time",
    "weights",
    "exposure",
    "trials",
    "failures",
    "frequency",
    "absorbed",
    "excluded",
]
ColumnKind = Literal["number", "date", "category"]
SplitKind = Literal["random", "stratified", "group", "time"]


class ColumnSummary(TypedDict):
    """A column's summary on the rows used. Keys other than `histogram` apply to numbers, dates or categories."""

    histogram: list[int]
    """Rows of the subsample in equal steps from the minimum to the maximum; or rows at the commonest levels."""
    mean: NotRequired[float]
    sd: NotRequired[float]
    minimum: NotRequired[float]
    median: NotRequired[float]
    """Of the subsample."""
    maximum: NotRequired[float]
    first: NotRequired[str]
    last: NotRequired[str]
    levels: NotRequired[int]
    commonest: NotRequired[str]
    commonest_share: NotRequired[float]


class Column(TypedDict):
    """One column of the table. Only the target and the features have `kind`, `is_year`, `step` and `summary`."""

    name: str
    role: Role
    reason: str | None
    """Why it was set aside."""
    missing: int
    unit: str | None
    label: str | None
    kind: NotRequired[ColumnKind]
    is_year: NotRequired[bool]
    step: NotRequired[float]
    """A round amount to quote an effect for."""
    summary: NotRequired[ColumnSummary]
    """Of a table with over 80 columns, only for the target and the 79 strongest features."""


class DroppedRows(TypedDict):
    kind: str
    count: int
    columns: list[str]


class ReadingNote(TypedDict):
    """A decision taken while reading. Its kind settles which other keys it has."""

    kind: str
    count: NotRequired[int]
    column: NotRequired[str]
    marks: NotRequired[list[str]]
    codes: NotRequired[list[str]]
    encoding: NotRequired[str]
    separator: NotRequired[str]
    sheet: NotRequired[str]
    place: NotRequired[str]
    header: NotRequired[str]
    unit: NotRequired[str]
    order: NotRequired[str]
    clock: NotRequired[str | None]
    year: NotRequired[int]


class Imputed(TypedDict):
    rows: int
    """Used rows that have a gap in a feature."""
    values: dict[str, int]
    """By feature, the gappiest first."""
    copies: int


class Data(TypedDict):
    file: str | None
    """Without its folder; null for a DataFrame."""
    sha256: str | None
    """Of the file."""
    table_sha256: str
    """Of the typed table, in any format."""
    unordered_hash: Added[str]
    """Of the typed table's rows, in any order."""
    rows_read: int
    rows_used: int
    cases: Added[float | None]
    """With frequencies, how many cases those rows stand for. Splits and samples then count cases."""
    scored_sha256: str
    """Of the usable target values, weights and folds."""
    dropped: list[DroppedRows]
    imputed: NotRequired[Imputed]
    """Only where gaps were imputed. The columns' summaries are of the observed values."""
    target: str
    target_scale: str | None
    classes: list[str] | None
    """The baseline class first."""
    event_level: NotRequired[str]
    """Of ordered classes: means are the probabilities of this one or a higher."""
    features: Added[list[str]]
    sole_feature: Added[str | None]
    """The only feature, if it takes three or more values along a line and nothing is absorbed."""
    time: Added[str | None]
    """The column that orders the rows, whether named or recognised."""
    columns: list[Column]
    notes: list[ReadingNote]
    places: dict[str, str]
    """For each data row that is cited, its line or sheet row."""


class Split(TypedDict):
    kind: SplitKind
    train_rows: int
    test_rows: int
    folds: int
    unsupported: Added[list[Literal["test", "cv"]]]
    """Parts that were given up, because the target did not vary in them or in their training rows."""


class Samples(TypedDict):
    """Sizes of the seeded samples that stand in for a large table. For a small table they hold every row."""

    subsample_rows: int
    """Behind medians, histograms, figures and the searches for patterns in the residuals."""
    smearing_rows: int | None
    """Behind Duan's correction; null where the target is modelled on its own scale."""
    kept_train_rows: int
    """Training rows whose predictions were kept, for AUC and the figures."""
