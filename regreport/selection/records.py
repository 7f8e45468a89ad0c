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
    "random",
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
    "piles",
    "redundant",
    "odd_values",
    "survival",
]


class DecisionEvidence(TypedDict, total=False):
    reason: str
    """The kind of leak: copy, cut, contest, rate, multiple, product, sum, change, whole, part, bounds or rule."""
    repeated: list[str]
    """The columns that the redundant ones repeat; for `nested`, the columns on the other side of the nesting."""
    followed: list[str]
    """The columns that missingness follows; empty if it is a level only because imputation was not feasible."""
    relation: Relation
    """The relation between columns because of which a leak sets some aside."""
    columns: list[str]
    """The columns in which rows have odd values."""
    leaders: dict[str, str]
    """For each redundant feature that is correlated with a kept feature, that kept feature."""
    opposed: list[str]
    """The features in `leaders` that are negatively correlated with their leader."""
    on_their_own: dict[str, MeanComparison]
    """The unadjusted means of the target along the strongest redundant features."""
    shares: dict[str, float]
    """The share of the target's variance that each feature of `on_their_own` explains alone."""
    units: int
    exponent: float
    """The power of the exposure that the count follows. `std_error` is its standard error."""
    std_error: float
    dispersion: float
    """The dispersion of the Poisson model that a negative binomial one replaces."""
    differs: bool
    """Whether estimates within and between the absorbed units differ."""
    sigmas: float
    """The distance of the nearest outlier from the fit to the other rows, in their residual SDs."""
    curved: list[str]
    products: list[list[str]]
    """The pairs of features whose products a decision on the shape added. `curved` lists the curves that it added."""


class Decision(TypedDict):
    kind: DecisionKind
    checks: list[str]
    """The checks that the decision should remedy."""
    subjects: list[Any]
    """The columns, rows or family concerned."""
    settings: Options
    evidence: DecisionEvidence


class Assumption(TypedDict):
    """Something that the data could not settle."""

    kind: str
    """A decision's kind; `survival`; `straight`, that few values lie on a line; `known_before`, that features close
    to the target are not outcomes; `same_size`, that a column is a count's feature and not its exposure;
    `amounts`, that the target's few numbers are no classes; or
    `unweighted`, that a column holds no sampling weights."""
    columns: list[str]
    otherwise: Options
    """The options to add in order to undo this assumption alone."""
