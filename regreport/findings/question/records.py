"""An effect as the results hold it. A number that cannot be estimated is null."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

Number = float | None
Kind = Literal["levels", "slope", "doubling", "quartiles"]


class Contrast(TypedDict):
    """The change in the linear predictor from `start` to `end`, averaged over all rows. Levels are text."""

    start: float | str
    end: float | str
    given: str | None
    """A level of `by`."""
    of_class: str | None
    """Of over two classes, the one whose odds against the first these are."""
    estimate: Number
    std_error: Number
    low: Number
    high: Number
    p_value: Number


class Mean(TypedDict):
    """The mean prediction on the target's scale with every row set to this level; geometric for a logged target."""

    level: float | str
    given: str | None
    of_class: str | None
    estimate: Number
    std_error: Number
    low: Number
    high: Number


class EffectInRefit(TypedDict):
    without: str | None
    """The adjuster that is left out; the rows and the kind of errors stay the same."""
    remedy: int | None
    """Otherwise, the position of the model among the results' `remedies`."""
    contrast: Contrast


class Confounder(TypedDict):
    """The strength at which an unmeasured confounder explains away the estimate, or its interval's nearer end."""

    measure: Literal["e_value", "robustness_value"]
    """VanderWeele and Ding's risk ratio with both; or Cinelli and Hazlett's share of what is unexplained of both."""
    for_estimate: Number
    for_interval: Number
    """Null where the interval already includes no effect."""
    strongest: NotRequired[str]
    strongest_share: NotRequired[Number]
    """With `strongest`, the adjuster that explains most of the target, and its partial R²."""


class LevelCounts(TypedDict):
    level: str | None
    """Null for all the rarer ones together."""
    counts: list[float]


class Characteristic(TypedDict):
    """A line of Table 1. Each list has an entry for each group."""

    name: str
    missing: list[float]
    standardised_difference: Number
    """Its size; of over two groups, the mean over their pairs."""
    by_cluster: NotRequired[bool]
    """Set where it is the same in all rows of a cluster, which then counts once in each group."""
    means: NotRequired[list[Number]]
    sds: NotRequired[list[Number]]
    quartiles: NotRequired[list[list[Number]]]
    """Only of a skewed number."""
    levels: NotRequired[list[LevelCounts]]


class Group(TypedDict):
    level: NotRequired[str]
    span: NotRequired[list[float | str]]
    """In place of `level`, the least and the largest value in a third of a number."""
    cases: float
    analysed: float
    clusters: int | None


class TableOne(TypedDict):
    """A summary of observed values by group, including the rows that a missing value keeps out of the model."""

    groups: list[Group]
    characteristics: list[Characteristic]


class AgainstControl(TypedDict):
    contrasts: list[Contrast]
    crude: list[Contrast]


class Effect(TypedDict):
    feature: str
    kind: Kind
    """A slope's contrast is from 0 to its step. A curve's is from its first quartile to its third."""
    scale: str
    errors: str
    by: str | None
    adjusters: list[str]
    contrasts: list[Contrast]
    """Each level against the reference; with `by`, within each of its levels."""
    crude: list[Contrast]
    """With no other feature, on the same rows."""
    against_control: NotRequired[AgainstControl]
    """Where another level than the reference is named as a control. The pages and the keys below compare with it."""
    average: list[Contrast]
    """With `by`, over all its levels."""
    differences: list[Contrast]
    """With `by`, each contrast in a level of it less that in its first."""
    p_value: Number
    """Of all the feature's terms together."""
    interaction_p_value: Number
    means: list[Mean]
    mean_differences: list[Contrast]
    """Of risks, shares or rates: as `contrasts`, but differences of the `means`."""
    pairs: list[Contrast]
    """Of three or more levels, all pairs, with Tukey's intervals and p-values."""
    followed: Contrast | None
    """The one that `refits` and `confounder` are about: a difference where `by` has two levels, else the clearest."""
    refits: list[EffectInRefit]
    confounder: Confounder | None
    fewest_clusters: int | None
    """Of clustered errors, the fewest clusters that any compared group has rows in."""
    table_one: TableOne
