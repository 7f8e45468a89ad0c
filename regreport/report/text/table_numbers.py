"""How tables write numbers: to the digits of --digits, and to more where a reader needs them to tell values apart."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from regreport.report.text import numbers
from regreport.report.text.numbers import LARGEST_IN_TABLE, exists, magnitude_of
from regreport.results.records import Results
from regreport.spec.settings import Settings

# Matching a standard error or deviation raises a value's digits to no more than this.
_MOST_FOR_SPREAD = 8
# Matching its column's precision gives a value at most this many extra digits.
_MOST_GAINED = 2


@dataclass(frozen=True)
class TableNumbers:
    digits: int

    @classmethod
    def of(cls, results: Results) -> Self:
        # The results of earlier releases lack the option.
        return cls(results["settings"].get("digits", Settings.digits))

    def value(self, value: Any, trim: bool = False) -> str:
        """Format a value, keeping every digit before the decimal point up to the width that a column can hold."""
        whole_digits = magnitude_of(value) + 1 if exists(value) and abs(value) < LARGEST_IN_TABLE else 0
        return numbers.significant(value, max(self.digits, whole_digits), trim, largest=LARGEST_IN_TABLE)

    def rough(self, value: Any) -> str:
        """Format with one digit fewer, for values that are only compared with a rule of thumb."""
        return numbers.significant(value, max(self.digits - 1, 2), largest=1e5)

    def likelihood(self, value: Any) -> str:
        """Format with one digit more, because only differences in AIC and similar statistics matter."""
        return TableNumbers(self.digits + 1).value(value)

    def share(self, value: Any) -> str:
        return numbers.share(value, self.digits)

    def beside(self, value: Any, spread: Any, trim: bool = False) -> str:
        """Format a value down to the second digit of `spread`, its standard error or deviation."""
        if not (exists(value) and value and exists(spread) and spread):
            return self.value(value, trim)
        needed = min(magnitude_of(value) - magnitude_of(spread) + 2, _MOST_FOR_SPREAD)
        return TableNumbers(max(self.digits, needed)).value(value, trim)

    def ratios(self, *values: Any) -> list[str]:
        return numbers.ratios(*values, digits=self.digits)

    def together(self, *values: Any) -> list[str]:
        """Format an estimate and the ends of its interval to the same decimal place."""
        return self.column([values])[0]

    def column(self, cells: Sequence[Sequence[Any]], largest: float = LARGEST_IN_TABLE) -> list[list[str]]:
        """Format a column to the finest decimal place that a cell needs. A cell is a value, or one and its interval."""
        places = [self._place(cell, largest) for cell in cells]
        # One value near zero must not set the precision of the whole column.
        ordered = sorted(place for place in places if place is not None)
        finest = min((place for place in ordered if place >= ordered[len(ordered) // 2] - _MOST_GAINED), default=0)
        written = []
        for cell, place in zip(cells, places, strict=True):
            if place is not None and finest < place <= finest + _MOST_GAINED:
                place = finest
            written.append(numbers.at_place(cell, place, largest))
        return written

    def _place(self, cell: Sequence[Any], largest: float) -> int | None:
        known = [value for value in cell if exists(value)]
        if len(known) == 1 and known[0]:
            place: int | None = magnitude_of(known[0]) + 1 - self.digits
        else:
            place = numbers.last_place(known, self.digits)
        if place is not None and max(map(abs, known)) < largest:
            return min(place, 0)
        return place
