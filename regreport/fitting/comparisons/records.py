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


def is_clear(change: Mapping[str, Any]) -> bool:
    """Return whether the interval of a change or comparison excludes zero."""
    return (change["low"] or 0) * (change["high"] or 0) > 0
