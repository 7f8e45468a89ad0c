"""Ordering of levels that are numeric ranges, such as <25, 25-29 and 35+."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

# Two levels are never reordered, so that a target's positive class is always the last in sorted order.
_FEWEST_RANGES = 3
MOST_RANGES = 100
_AMOUNT = r"[$£€¥]?(-?\d+(?:,\d{3})*(?:\.\d+)?) ?([^\W\d][^\s\d+~–-]*?|%)??"
_BELOW = re.compile(rf"(?:<=?|≤|under|below|less than|up to) ?{_AMOUNT}|{_AMOUNT} ?(?:or less|(?:or|and) under|以下)")
_ABOVE = re.compile(rf"(?:>=?|≥|over|above|more than) ?{_AMOUNT}|{_AMOUNT} ?(?:\+|or more|(?:or|and) over|以上)")
_BETWEEN = re.compile(rf"{_AMOUNT} ?(?:[-–~]|to) ?{_AMOUNT}|[(\[]{_AMOUNT}, ?{_AMOUNT}[)\]]")
_SINGLE = re.compile(_AMOUNT)


class _Range(NamedTuple):
    low: float
    high: float
    units: frozenset[str]


def _range_of(level: str) -> _Range | None:
    for pattern in (_BELOW, _ABOVE, _BETWEEN, _SINGLE):
        if found := pattern.fullmatch(level.lower()):
            ends = [float(number.replace(",", "")) for number in found.groups()[::2] if number]
            low = -math.inf if pattern is _BELOW else ends[0]
            high = math.inf if pattern is _ABOVE else ends[-1]
            return _Range(low, high, frozenset(filter(None, found.groups()[1::2]))) if low <= high else None
    return None


def is_range(level: str) -> bool:
    return _range_of(level) is not None


def in_order_of_ranges(levels: Sequence[str]) -> list[str]:
    """Sort ranges upwards, then others such as Unknown. Keep the order unless most levels are ranges on one scale."""
    ranges = {level: found for level in levels if (found := _range_of(level))}
    others = [level for level in levels if level not in ranges]
    if len(ranges) < _FEWEST_RANGES or len(others) >= len(ranges):
        return list(levels)
    ascending = sorted(ranges, key=lambda level: (ranges[level].low, ranges[level].high))
    has_band = any(each.low < each.high for each in ranges.values())
    has_one_unit = len({unit for each in ranges.values() for unit in each.units}) <= 1
    do_overlap = any(ranges[lower].high > ranges[upper].low for lower, upper in pairwise(ascending))
    return [*ascending, *others] if has_band and has_one_unit and not do_overlap else list(levels)
