"""A comparison as the results hold it."""

from collections.abc import Mapping
from typing import Any, NotRequired

from typing_extensions import TypedDict

from regreport.spec.records import Interval, Number, Statistic


class Change(TypedDict):
    """A change on the model's scale, with the interval of the inference's `errors`. Levels and dates are text."""

    start: float | str
    end: float | str
    estimate: Statistic
    low: Statistic
    high: Statistic
    given: float | str | None
    """Where the size depends on a partner, the change holds at this value of it."""
    of_class: str | None


class MeanComparison(TypedDict):
    """Two adjusted means on the target's own scale: for classes, probabilities; with a size, rates or shares."""

    start: float | str
    end: float | str
    """`start` and `end` are values that rows have. Levels and dates are text."""
    given: float | str | None
    """The comparison holds at this value of the partner, or over all rows if it is null."""
    is_third: NotRequired[bool]
    """It is set where the rows are the partner's lowest or highest third, of which `given` is the median."""
    alike: NotRequired[list[float | str]]
    """The difference is about as large at these other values of the partner."""
    start_mean: Number
    end_mean: Number
    low: Number
    high: Number
    """`low` and `high` bound the interval of `end_mean` minus `start_mean`."""
    of_class: str | None
    """With more than two classes, the means are the probabilities of this one."""
    observed: Interval
    """These are the unadjusted means of the rows at, or nearest to, `start` and `end`."""


class LevelMean(TypedDict):
    level: float | str
    mean: Number
    """It is on the basis of the claim's comparisons, or null where the rows do not support that."""
    observed: float


def is_clear(change: Mapping[str, Any]) -> bool:
    """Return whether the interval of a change or comparison excludes zero."""
    return (change["low"] or 0) * (change["high"] or 0) > 0
