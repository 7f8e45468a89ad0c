"""Values that stand for "missing": labelled so, or of a code's form and apart from all the rest."""

import re
from collections.abc import Collection

import numpy as np
import pandas as pd

from regreport.reading.table import Column
from regreport.runtime.arrays import Vector
from regreport.spec.names import number_text

# Wide codes are 99, 997, 88, 999.9 and the like, and the largest numbers that instruments' integers and floats hold.
_WIDE_CODE = re.compile(
    r"-?(9+[6-9]|9{2,}\.9+|8{2,}|7{2,}|6{3,}|9{2,}[0-5]|3276[78]|65535|2147483647|9\.9\d*e\+3\d)|-[6]{2}"
)
# Past two digits, a code is round or repeats one digit. Any other number, such as -196 degrees, was measured.
_NEGATIVE_CODE = re.compile(r"-(\d\d?|\d0+|(\d)\2+)")
_SCALE_CODES = (7, 8, 9)
# Codes come in families, such as 997 to 999 or -9 to -7.
_LARGEST_FAMILY = 6


def missing_codes(column: Column, shared: Collection[float] = ()) -> list[float]:
    """Return the missing-value codes (a category's as positions), sorted. `shared` are other columns' codes."""
    found = list(column.non_answers)
    if column.kind != "number" or column.clock:
        return sorted(found)
    values = column.values.read()
    ends = np.fmin.reduce(values), np.fmax.reduce(values)
    if not found and not any(_could_be_code(end, side) for end, side in zip(ends, (-1, 1), strict=True)):
        return []
    counts = pd.Series(values).value_counts().drop(found, errors="ignore").sort_index()
    for side in (-1, 1):
        while family := _outermost_family(counts, side, shared, after_others=any(code * side > 0 for code in found)):
            found, counts = [*found, *family], counts.drop(family)
    return sorted(found)


def _could_be_code(value: float, side: int) -> bool:
    if side < 0:
        return value < 0 and any(form.fullmatch(number_text(value)) for form in (_NEGATIVE_CODE, _WIDE_CODE))
    return bool(value > 0 and (value in _SCALE_CODES or _WIDE_CODE.fullmatch(number_text(value))))


def _outermost_family(counts: pd.Series, side: int, shared: Collection[float], after_others: bool) -> list[float]:
    """Return the fewest values at one end of the range that are codes together, or an empty list."""
    # The values are flipped so that this end is always the last.
    values, rows = counts.index.to_numpy()[::side] * side, counts.to_numpy()[::side]
    for size in range(1, min(_LARGEST_FAMILY, len(values) - 2) + 1):
        if not _could_be_code(side * values[-size], side):
            break
        end = _End(values[:-size], rows[:-size], values[-size:], rows[-size:])
        # A value that most rows have means something, such as "never", unless the table uses it as a code elsewhere.
        is_shared = all(side * value in shared for value in end.outer)
        if (end.count > 2 * end.n_rest and not is_shared) or end.n_rest < 5:
            break
        if end.has_low_codes(after_others) if side < 0 else end.has_high_codes():
            return (side * values[-size:]).tolist()
    return []


class _End:
    """The outermost values of a column beside the rest, all oriented to rise towards that end."""

    def __init__(self, rest: Vector, rows: Vector, outer: Vector, outer_rows: Vector) -> None:
        self.rest, self.rows, self.outer, self.n_rest = rest, rows, outer, int(rows.sum())
        self.count, self.fewest = int(outer_rows.sum()), int(outer_rows.min())
        self.gap, self.span = outer[0] - rest[-1], rest[-1] - rest[0]
        self.are_wide = all(_WIDE_CODE.fullmatch(number_text(value)) for value in outer)
        self.is_scale = len(rest) == self.span + 1 and not (rest % 1).any()
        # A tail thins out; the end of a scale, or of a range of ages, does not.
        self.ends_abruptly = rows[-3:].mean() >= 3 and rows[-1] >= min(3, rows.mean() / 4)

    def _is_apart(self) -> bool:
        """Return whether the outer values pile up beyond a gap, while as wide a stretch inside is full of values."""
        steps = np.diff(self.rest[-10:])
        inside, nearer = (self.rows[self.rest >= self.rest[-1] - reach].sum() for reach in (self.gap, self.gap / 2))
        is_cliff = inside >= 12 and nearer >= inside / 3
        is_pile = self.count >= 2 * self.rows[-3:].max() or is_cliff or self.gap >= self.span
        return bool(self.count >= 3 and is_pile and self.gap >= 2 * np.median(steps) and inside >= min(8, self.n_rest))

    def _is_far(self) -> bool:
        """Return whether the outer values lie so far out that even one or two rows are no mere outliers."""
        return bool(
            self.gap > max(self.span, abs(self.rest[-1]) / 10) * (1 if self.count > 1 or self.outer[0] > 900 else 3)
        )

    def has_high_codes(self) -> bool:
        if self.are_wide:
            # Prices end in nines.
            are_prices = len(self.rest) > 3 and np.mean(np.floor(self.rest[-20:]) % 10 == 9) > 0.4
            return not are_prices and (
                self._is_far() or (self._is_apart() and self.gap > self.span / 12 and len(self.rest) >= 5)
            )
        if not (self.is_scale and self.rest[0] in (0, 1) and self.gap >= 2 and set(self.outer) <= set(_SCALE_CODES)):
            return False
        # Planned doses or visits have about as many rows at each value; counts thin out.
        is_planned = len(self.outer) == 1 and np.ptp([*self.rows, self.count]) <= 0.1 * self.count
        # Lone rows may be the end of a count's tail.
        is_bounded = self.rows[-1] >= max(5, self.rows.mean() / (4 if self.count > len(self.outer) else 2))
        is_enough = self.outer[-1] == 9 or (self.gap >= 3 and self.count < self.rows.mean() / 2 and self.n_rest >= 30)
        return bool(is_enough and not is_planned and (is_bounded or self.count >= max(5, 2 * self.rows[-1])))

    def has_low_codes(self, after_others: bool) -> bool:
        # Any other negative number must be a pile of its own, or it is a tail.
        if not (self.are_wide or self.outer[-1] <= 9 or self.fewest >= 3):
            return False
        if self.rest[-1] > 0:
            # Some of the other values are negative too.
            return bool((self.are_wide and self._is_far()) or (self._is_apart() and self.gap > self.span))
        if self.are_wide or (after_others and self.count > 1 and self.outer[-1] <= 9):
            return True
        # Codings such as -1 and 1, or -3, -1, 1 and 3, are symmetric.
        if self.outer[-1] == -self.rest[0]:
            return False
        # Next to zero, -1 may be one step further.
        if self.gap <= 1 and self.count < 2 * self.rows[-3:].max():
            return False
        is_varied = len(self.rest) >= 3 or self.outer[0] >= 7
        return is_varied and (
            self._is_apart()
            or (self.outer[-1] in _SCALE_CODES and self.gap >= min(7, self.span) and self.ends_abruptly)
        )
