"""How the report writes numbers: significant digits, a true minus, and one notation within a set."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

DASH = "–"
# Outside this range, digits are easier to read with a power of ten.
_SMALLEST, LARGEST = 1e-4, 1e12
LARGEST_IN_TABLE = 1e7
# Beyond this, `exp` has stopped short, and the digits are not the ratio's.
_LARGEST_RATIO = 1e300
# Values that agree in more digits than this differ by rounding alone.
_MOST_DIGITS = 10


_nudge = ContextVar("nudge", default=1.0)


@contextmanager
def nudged(factor: float) -> Iterator[None]:
    """Numbers are written as if they were this much larger, which shows those that lie at a rounding boundary."""
    token = _nudge.set(factor)
    try:
        yield
    finally:
        _nudge.reset(token)


def exists(value: Any) -> bool:
    return value is not None and math.isfinite(value)


def magnitude_of(value: float) -> int:
    return math.floor(math.log10(abs(value))) if value else 0


def _fixed(value: float, decimals: int, power: int = 0) -> str:
    rounded = round(value * _nudge.get() / 10.0**power, decimals) + 0.0
    text = f"{rounded:,.{max(decimals, 0)}f}" + (f"e{power}" if power else "") if rounded else "0"
    return text.replace("-", "−")


def significant(value: Any, digits: int = 3, trim: bool = False, largest: float = LARGEST) -> str:
    """`trim` drops the zeros that end a fraction, for values that are exact."""
    if not exists(value):
        return DASH
    magnitude = magnitude_of(float(f"{value:.{digits - 1}e}"))
    power = 0 if _SMALLEST <= abs(value) < largest else magnitude
    text = _fixed(value, digits - 1 - magnitude + power, power)
    return re.sub(r"(\.\d*?[1-9])0+\b|\.0+(?!\d)", lambda match: match[1] or "", text) if trim else text


def given(value: Any, is_year: bool = False) -> str:
    """A value that a feature takes."""
    text = value if isinstance(value, str) else significant(value, 6, trim=True)
    return text.replace(",", "") if is_year else text


def _are_told_apart(values: Sequence[float], places: Sequence[int]) -> bool:
    """Whether those that differ still do when each is rounded to its power of ten."""
    return len({round(value, -place) for value, place in zip(values, places, strict=True)}) >= len(set(values))


def last_place(values: Sequence[Any], digits: int) -> int | None:
    """The power of ten to which an estimate and its interval are written; None if all are zero or missing.

    The largest gets `digits` and the width two. None is shown as zero, or like another.
    """
    known = [value for value in values if exists(value)]
    if not any(known):
        return None
    top, width = max(map(abs, known)), max(known) - min(known)
    if width <= 1e-9 * top:
        return magnitude_of(top) + 1 - max(digits, 3)
    place = min(magnitude_of(top) + 1 - digits, magnitude_of(width) - 1)
    smallest = min(magnitude_of(value) for value in known if value)
    # In prose, which has two digits, the smallest is not left with one.
    gains_digit = digits < 3 and smallest <= place
    finest = max(place - 2, magnitude_of(top) + 1 - max(digits, _MOST_DIGITS))
    place = max(min(place - gains_digit, smallest), finest)
    while place > finest and not _are_told_apart(known, [place] * len(known)):
        place -= 1
    return place


def at_place(values: Sequence[Any], place: int | None, largest: float = LARGEST) -> list[str]:
    """To this power of ten, and in one notation."""
    top = max((abs(value) for value in values if exists(value)), default=0)
    if place is None or not top:
        return [significant(value) for value in values]
    power = 0 if _SMALLEST <= top < largest else magnitude_of(top)
    return [_fixed(value, power - place, power) if exists(value) else DASH for value in values]


def together(*values: Any, largest: float = LARGEST) -> list[str]:
    """An estimate and its interval within a sentence, to the same place."""
    return at_place(values, last_place(values, 2), largest)


def to_places(value: Any, decimals: int) -> str:
    return _fixed(value, decimals) if exists(value) else DASH


def with_spread(values: Sequence[Any], spread: Any, digits: int = 3) -> list[str]:
    """Summaries of one column, all to the same place, at which its spread has `digits` or one fewer."""
    if not exists(spread) or not _SMALLEST <= spread < LARGEST:
        return [significant(value, digits, trim=True) for value in values]
    return [to_places(value, max(digits - 2 - magnitude_of(spread / 2.5), 0)) for value in values]


def ratios(*values: Any, digits: int = 3) -> list[str]:
    """Ratios span orders of magnitude, so each keeps its own digits, and more of them near 1 or near each other."""
    known = [value for value in values if exists(value)]
    if not all(_SMALLEST <= value < LARGEST_IN_TABLE for value in known):
        return [_as_power(value, max(digits - 2, 1)) if exists(value) else DASH for value in values]
    reach = max((abs(math.log(value)) for value in known), default=1)
    is_near_one = reach <= 0.05
    if is_near_one:
        digits = max(digits, min(8, 2 - magnitude_of(reach or 1e-3)))

    def place_of(value: float) -> int:
        # On both sides of 1, they end at the same decimal.
        return 1 - digits + (0 if is_near_one else magnitude_of(float(f"{value:.{digits - 1}e}")))

    if known and max(known) - min(known) > 1e-9 * max(known):
        while digits < _MOST_DIGITS and not _are_told_apart(known, list(map(place_of, known))):
            digits += 1
    return [_fixed(value, -place_of(value)) if exists(value) else DASH for value in values]


def _as_power(value: float, decimals: int) -> str:
    if not 1 / _LARGEST_RATIO < value < _LARGEST_RATIO:
        return ">1e300" if value > 1 else "<1e−300"
    mantissa, _, exponent = f"{value:.{decimals}e}".partition("e")
    return f"{mantissa}e{int(exponent)}".replace("-", "−")


def p_value(value: Any) -> str:
    if not exists(value):
        return DASH
    if value < 0.001 or value >= 0.995:
        return "<0.001" if value < 0.001 else ">0.99"
    return _fixed(value, 3 if value < 0.1 else 2)


def p_phrase(value: Any) -> str:
    text = p_value(value)
    return f"p\u00a0{text[0]}\u00a0{text[1:]}" if text[0] in "<>" else f"p\u00a0=\u00a0{text}"


def share(value: Any, decimals: int = 3) -> str:
    """R², AUC and the like: short of 1 it never shows as 1."""
    if not exists(value) or value < -10:
        return significant(value, largest=1e5)
    while decimals < 8 and value < 1 - 1e-14 and round(value, decimals) == 1:
        decimals += 1
    return _fixed(value, decimals) if abs(value) >= 10**-decimals / 2 else "0"


def percent(value: Any) -> str:
    if not exists(value):
        return DASH
    digits = 2 if abs(value) < 0.99 else 3 if value >= 1 else min(7, 1 - magnitude_of((1 - value) or 1e-2))
    return (
        f"{significant(100 * value, max(digits, 2), trim=True)}%"
        if abs(value) >= 5e-5
        else "0%"
        if not value
        else "<0.01%"
    )


def count(value: Any) -> str:
    return f"{round(value):,}" if exists(value) else DASH


def or_nan(value: float | None) -> float:
    """The results hold null for what is not finite. As NaN it fails every comparison, and is written as a dash."""
    return math.nan if value is None else value


def exp(value: float | None) -> float:
    """Stops short of overflow."""
    return math.exp(min(or_nan(value), 700))
