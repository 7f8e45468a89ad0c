"""Times of day and lengths of time, such as 14:05, 40:00 or 2:30 pm, as seconds."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regreport.reading.marks import matches
from regreport.reading.values.amounts import numeric_column
from regreport.reading.values.distinct import Context, DistinctCells, Typed, unreadable_cell, without_odd_cells
from regreport.runtime.arrays import Vector
from regreport.spec.names import words_of

_DURATION = (
    r"^(?P<sign>-)?(?:(?P<days>\d+) days?,? )?(?P<first>\d{1,4}):(?P<second>[0-5]\d)(?::(?P<third>[0-5]\d))?"
    r"(?:[.,](?P<fraction>\d+))?(?: ?(?P<half>[AaPp])\.?[Mm]\.?)?$"
)
_IN_MINUTES = re.compile(r"\b(pace|lap|split|mm ss|m ss|min|mins|minutes|sec|secs|seconds|song|track|call)\b")
_IN_HOURS = re.compile(r"\b(hh? mm|hours?|hrs?)\b")


def as_durations(cells: DistinctCells, context: Context, has_seconds: bool) -> Typed | None:
    """Read the cells as seconds, or return None. `has_seconds` says that numeric cells were stored as durations."""
    present = ~cells.empty & ~cells.marked
    timed = present & matches(cells.texts, _DURATION)
    if not timed.any() or timed.sum() < 0.8 * present.sum() or not (has_seconds or np.isnan(cells.numbers).all()):
        return None
    parts = pc.extract_regex(cells.texts.filter(timed), _DURATION)

    def number(name: str, before: str = "") -> Vector:
        digits = pc.replace_substring_regex(pc.struct_field(parts, name), "^(.+)", before + r"\1")
        return pc.if_else(pc.equal(digits, ""), None, digits).cast(pa.float64()).to_numpy(zero_copy_only=False)

    first, second, third, fraction = number("first"), number("second"), number("third"), number("fraction", "0.")
    half = pc.struct_field(parts, "half")
    is_am, is_pm = matches(half, "[Aa]"), matches(half, "[Pp]")
    # Ratios and dilutions, such as 1:10 and 1:20, are levels.
    if not context.known and not np.ptp(first) and timed.sum() <= 6 and np.isnan(third).all():
        return None
    is_short = np.isnan(third) & ~is_am & ~is_pm
    clock = (context.known and context.known.clock) or _clock(cells.name, first, is_short, fraction)
    first = np.where(is_am | is_pm, first % 12 + 12 * is_pm, first)
    seconds = (first * 60 + second) * np.where(is_short & (clock == "m:ss"), 1, 60)
    seconds += np.nansum([third, fraction, 86400 * number("days")], axis=0)
    by_text = np.full(len(timed), np.nan)
    by_text[timed] = np.where(matches(pc.struct_field(parts, "sign"), "-"), -seconds, seconds)

    unreadable = cells.rows_of(present & ~timed)
    note = {"kind": "durations", "column": cells.name, "clock": clock if is_short.any() else None}
    column = replace(
        numeric_column(cells.name, cells.spread(by_text), context, None).column,
        unit="s",
        clock=clock,
        notes=(*cells.mark_notes(~present), note),
        problem=unreadable_cell(cells, unreadable, "a time", context) if len(unreadable) else None,
    )
    return Typed(column, unreadable=unreadable, without_odd_cells=without_odd_cells(column, cells, unreadable, context))


def _clock(name: str, first: Vector, is_short: Vector, fraction: Vector) -> str:
    """Decide whether a cell with one colon means h:mm or m:ss."""
    words = " ".join(words_of(name))
    if _IN_HOURS.search(words):
        return "h:mm"
    # Finishing times pass from 59:30 to 1:02:10.
    runs_into_hours = not is_short.all() and first[~is_short].max() < first[is_short].max(initial=0)
    has_fractions = not np.isnan(fraction[is_short]).all()
    is_past_a_day = first[is_short].max(initial=0) > 24
    return "m:ss" if is_past_a_day or runs_into_hours or has_fractions or _IN_MINUTES.search(words) else "h:mm"
