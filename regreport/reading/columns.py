"""The one typing path: a column's cells become numbers, dates or levels."""

from dataclasses import replace

import numpy as np

from regreport.reading.amounts import as_numbers, is_complete, numeric_column
from regreport.reading.cells import Context, DistinctCells, Typed, cell_at, distinct_cells, unreadable_cell
from regreport.reading.dates import parse_dates
from regreport.reading.gather import RawColumn
from regreport.reading.levels import level_keys, merge_spellings
from regreport.reading.store import Stored
from regreport.reading.table import Column

_YES_OR_NO = {"yes", "no", "y", "n", "true", "false"}


def type_column(raw: RawColumn, context: Context) -> Typed:
    numbers, text = raw.numbers(), raw.text()
    if context.places.kept is not None:
        numbers, text = numbers[context.places.kept], None if text is None else text.take(context.places.kept)
    if text is None and context.known_levels is None and (is_complete(numbers) or not np.isinf(numbers).any()):
        stored = raw.stored() if context.places.kept is None else None
        return numeric_column(raw.name, numbers, context, stored, raw.dated)

    cells = distinct_cells(raw.name, numbers, text, context, numbers_as_text=False)
    if context.known_levels is None and (typed := as_numbers(cells, context) or _as_dates(cells, context)):
        if typed.column.problem is None:
            return typed
        # The levels let --categorical and --group use the column all the same.
        fallback = _as_levels(distinct_cells(raw.name, numbers, text, context, numbers_as_text=True), context)
        return replace(typed, column=replace(fallback.column, problem=typed.column.problem))
    if not np.isnan(numbers).all():
        cells = distinct_cells(raw.name, numbers, text, context, numbers_as_text=True)
    return _as_levels(cells, context)


def _as_dates(cells: DistinctCells, context: Context) -> Typed | None:
    present = ~cells.empty & ~cells.marked
    if not present.any() or (dates := parse_dates(cells.texts.filter(present), context.date_order)) is None:
        return None
    days = np.full(len(present), np.nan)
    days[present] = dates.days
    if np.isfinite(dates.days).mean() <= 0.5 or np.isfinite(cells.numbers).any():
        return None
    unreadable, problem = cells.rows_of(present & np.isnan(days)), None
    if len(unreadable):
        problem = unreadable_cell(cells, unreadable, "a date", context)
    elif dates.ambiguous:
        problem = (
            f"{cell_at(cells, cells.rows_of(present)[0], context)}, and no date shows whether the day or the "
            "month comes first. Say which with --date-order dmy or --date-order mdy."
        )
    notes = cells.mark_notes(~present)
    if dates.order:
        notes += ({"kind": "date_order", "column": cells.name, "order": dates.order},)
    column = numeric_column(cells.name, cells.spread(days), context, None, dated=True).column
    return Typed(replace(column, notes=notes, problem=problem), unreadable=unreadable)


def _as_levels(cells: DistinctCells, context: Context) -> Typed:
    missing = cells.empty.copy()
    words = level_keys(cells.texts.filter(~cells.empty & ~cells.marked)[:8]).to_pylist()
    is_yes_or_no = len(set(words)) > 1 and set(words) <= _YES_OR_NO
    for position in np.flatnonzero(cells.marked):
        mark = cells.texts[position].as_py().lower()
        if context.known_levels is not None and len(context.known_levels):
            missing[position] = mark not in map(str.lower, context.known_levels)
        else:
            missing[position] = mark in context.file_marks or (is_yes_or_no and mark in ("na", "n/a", "?", "."))
    levels, positions = merge_spellings(cells.texts.filter(~missing), cells.counts[~missing])
    codes = np.full(len(missing), np.nan)
    codes[~missing] = positions
    values = cells.spread(codes)

    notes = list(cells.mark_notes(missing))
    if merged := int((~missing).sum()) - len(levels):
        notes.append({"kind": "merged_spellings", "column": cells.name, "count": merged})
    if (kept := cells.marked & ~missing).any():
        marks = sorted(set(cells.texts.filter(kept).to_pylist()))
        notes.append({"kind": "marks_as_levels", "column": cells.name, "marks": marks})
    column = Column(
        name=cells.name,
        kind="category",
        values=Stored.of(values, context.store),
        missing=int(np.isnan(values).sum()),
        levels=levels,
        notes=tuple(notes),
    )
    return Typed(column, needs_marks=bool(cells.marked.any()))
