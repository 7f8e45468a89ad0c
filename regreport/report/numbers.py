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


def _magnitude(value: float) -> int:
    return math.floor(math.log10(abs(value))) if value else 0


def _fixed(value: float, decimals: int, power: int = 0) -> str:
    rounded = round(value * _nudge.get() / 10.0**power, decimals) + 0.0
    text = f"{rounded:,.{max(decimals, 0)}f}" + (f"e{power}" if power else "") if rounded else "0"
    return text.replace("-", "−")


def significant(value: Any, digits: int = 3, trim: bool = False, largest: float = LARGEST) -> str:
    """`trim` drops the zeros that end a fraction, for values that are exact."""
    if not exists(value):
        return DASH
    magnitude = _magnitude(float(f"{value:.{digits - 1}e}"))
    power = 0 if _SMALLEST <= abs(value) < largest else magnitude
    text = _fixed(value, digits - 1 - magnitude + power, power)
    return re.sub(r"(\.\d*?[1-9])0+\b|\.0+(?!\d)", lambda match: match[1] or "", text) if trim else text


def in_table(value: Any, digits: int = 3, trim: bool = False) -> str:
    """Keeps every digit before the point, up to a width that a column can hold."""
    whole_digits = _magnitude(value) + 1 if exists(value) and abs(value) < LARGEST_IN_TABLE else 0
    return significant(value, max(digits, whole_digits), trim, largest=LARGEST_IN_TABLE)


def given(value: Any, is_year: bool = False) -> str:
    """A value that a feature takes."""
    text = value if isinstance(value, str) else significant(value, 6, trim=True)
    return text.replace(",", "") if is_year else text


def together(*values: Any, largest: float = LARGEST) -> list[str]:
    """An estimate and its interval, to the same place: enough to tell them apart, and none shown as zero."""
    known = [value for value in values if exists(value)]
    if not any(known):
        return [significant(value) for value in values]
    top, width = max(map(abs, known)), max(known) - min(known)
    place = min(_magnitude(top) - 1, _magnitude(width) - 1) if width > 1e-9 * top else _magnitude(top) - 2
    smallest = min(_magnitude(value) for value in known if value)
    place = max(min(place - (smallest <= place), smallest), place - 2, _magnitude(top) - 9)
    power = 0 if _SMALLEST <= top < largest else _magnitude(top)
    return [_fixed(value, power - place, power) if exists(value) else DASH for value in values]


def to_places(value: Any, decimals: int) -> str:
    return _fixed(value, decimals) if exists(value) else DASH


def with_spread(values: Sequence[Any], spread: Any) -> list[str]:
    """Summaries of one column, all to the same place: about the second digit of its spread."""
    if not exists(spread) or not _SMALLEST <= spread < LARGEST:
        return [significant(value, trim=True) for value in values]
    return [to_places(value, max(-_magnitude(spread / 2.5) + 1, 0)) for value in values]


def ratios(*values: Any) -> list[str]:
    """Ratios span orders of magnitude, so each keeps its own digits, and more of them near 1."""
    near = max(abs(math.log(value)) if exists(value) and value > 0 else 9 for value in values)
    digits = 3 if near > 0.05 else min(8, 2 - _magnitude(near or 1e-3))
    plain = all(_SMALLEST <= value < LARGEST_IN_TABLE for value in values if exists(value))
    if plain:
        return [significant(value, digits - (value < 1 and digits > 3) if exists(value) else 3) for value in values]
    return [
        f"{value:.1e}".replace("e+", "e").replace("e0", "e").replace("e-0", "e-").replace("-", "−")
        if exists(value)
        else DASH
        for value in values
    ]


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
    digits = 2 if abs(value) < 0.99 else 3 if value >= 1 else min(7, 1 - _magnitude((1 - value) or 1e-2))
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
