"""The decisions of the search and its assumptions, as the results hold them."""

from typing import Any, Literal

from typing_extensions import TypedDict

from regreport.checks.finding import Relation
from regreport.fitting.comparisons.records import MeanComparison
from regreport.spec.records import Options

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
