"""The one typing path: a column's cells become numbers, dates or levels."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from regreport.arrays import Indices, Mask, Vector
from regreport.reading.dates import dates_in_numbers, parse_dates
from regreport.reading.gather import Places, RawColumn
from regreport.reading.levels import level_keys, merge_spellings, tidied
from regreport.reading.numbers import EMPTY_MARKS, MISSING_MARKS, NumberForms, is_currency, matches, number_forms
from regreport.reading.raw import Note, number_text, text_array
from regreport.reading.store import Store, Stored
from regreport.reading.table import Column

_YES_OR_NO = {"yes", "no", "y", "n", "true", "false"}


@dataclass(frozen=True, kw_only=True)
class Context:
    """What the user and the rest of the file say about a column."""

    store: Store
    places: Places
    decimal: str | None = None
    file_decimal: str | None = None
    date_order: str | None = None
    na_values: Sequence[str] = ()
    file_marks: frozenset[str] = frozenset()
    # Set for a column that is known to be a category.
    known_levels: Sequence[str] | None = None


@dataclass(frozen=True)
class Typed:
    """A column, with what it tells about the file and whether the file may yet change it."""

    column: Column
    decimal: str | None = None
    marks: frozenset[str] = frozenset()
    needs_decimal: bool = False
    needs_marks: bool = False
    # Cells that read as numbers, also where others do not: totals are found from these.
    numbers: Stored | None = None
    unreadable: Indices = field(default_factory=lambda: np.array([], int))


@dataclass(frozen=True)
class _Cells:
    """A column's distinct texts; `codes` is -1 where a row has none."""

    name: str
    numbers: Vector
    texts: pa.Array
    codes: Indices
    counts: Vector
    empty: Mask
    marked: Mask

    def spread(self, by_text: Vector) -> Vector:
        return np.where(self.codes < 0, self.numbers, np.append(by_text, np.nan)[self.codes])

    def rows_of(self, by_text: Mask) -> Indices:
        return np.flatnonzero(np.append(by_text, False)[self.codes])

    def mark_notes(self, missing: Mask) -> tuple[Note, ...]:
        missing = missing & matches(self.texts, ".")
        if not missing.any():
            return ()
        marks, count = sorted(self.texts.filter(missing).to_pylist())[:8], int(self.counts[missing].sum())
        return ({"kind": "missing_marks", "column": self.name, "marks": marks, "count": count},)


def type_column(raw: RawColumn, context: Context) -> Typed:
    numbers, text = raw.numbers(), raw.text()
    if context.places.kept is not None:
        numbers, text = numbers[context.places.kept], None if text is None else text.take(context.places.kept)
    if text is None and context.known_levels is None and (_is_complete(numbers) or not np.isinf(numbers).any()):
        stored = raw.stored() if context.places.kept is None else None
        return _numeric(raw.name, numbers, context, stored, raw.dated)

    cells = _distinct(raw.name, numbers, text, context, numbers_as_text=False)
    if context.known_levels is None and (typed := _as_numbers(cells, context) or _as_dates(cells, context)):
        if typed.column.problem is None:
            return typed
        # The levels let --categorical and --group use the column all the same.
        fallback = _as_levels(_distinct(raw.name, numbers, text, context, numbers_as_text=True), context)
        return replace(typed, column=replace(fallback.column, problem=typed.column.problem))
    if not np.isnan(numbers).all():
        cells = _distinct(raw.name, numbers, text, context, numbers_as_text=True)
    return _as_levels(cells, context)


def _is_complete(values: Vector) -> bool:
    """A quick proof that no value is missing or infinite."""
    with np.errstate(over="ignore", invalid="ignore"):
        return bool(np.isfinite(values @ values))


def _distinct(name: str, numbers: Vector, text: pa.Array | None, context: Context, numbers_as_text: bool) -> _Cells:
    text = pa.nulls(len(numbers), pa.large_string()) if text is None else text
    moved = ~np.isnan(numbers) if numbers_as_text else np.isinf(numbers)
    if moved.any():
        positions, distinct = pd.factorize(numbers[moved])
        spelled = text_array([number_text(value) for value in distinct]).take(positions)
        text, numbers = pc.replace_with_mask(text, pa.array(moved), spelled), np.where(moved, np.nan, numbers)
    encoded = text.dictionary_encode()
    texts, codes = tidied(encoded.dictionary), encoded.indices.fill_null(-1).to_numpy()
    folded = pc.utf8_lower(texts)

    def among(marks: Sequence[str]) -> Mask:
        return pc.is_in(folded, text_array(marks)).to_numpy(zero_copy_only=False)

    empty = among([*EMPTY_MARKS, *(value.strip().lower() for value in context.na_values)])
    counts = np.bincount(codes + 1, minlength=len(texts) + 1)[1:]
    return _Cells(name, numbers, texts, codes, counts, empty, among(list(MISSING_MARKS)) & ~empty)


def _numeric(name: str, values: Vector, context: Context, stored: Stored | None, dated: bool = False) -> Typed:
    notes: tuple[Note, ...] = ()
    if not dated and (days := dates_in_numbers(name, values)) is not None:
        values, stored, dated, notes = days, None, True, ({"kind": "number_dates", "column": name},)
    column = Column(
        name=name,
        kind="date" if dated else "number",
        values=stored or Stored.of(values, context.store),
        missing=0 if _is_complete(values) else int(np.isnan(values).sum()),
        notes=notes,
    )
    if context.na_values and not dated:
        forms = number_forms(text_array(context.na_values))
        codes = forms.values(context.decimal or ".")[matches(forms.units, "^$")]
        column = column.without(list(codes), context.store)
    return Typed(column, numbers=None if dated else column.values)


def _as_numbers(cells: _Cells, context: Context) -> Typed | None:
    forms = number_forms(cells.texts)
    present = ~cells.empty & ~cells.marked
    unit, readable = _common_unit(forms, cells, present)
    if not _mostly_numbers(cells, forms, readable, present & ~readable):
        return None

    proof = {mark: cells.counts[forms.proves(mark) & readable].sum() for mark in ".,"}
    own = max(proof, key=proof.__getitem__) if any(proof.values()) else None
    doubtful = forms.ambiguous & readable
    mark = context.decimal or own
    if doubtful.any() and not context.decimal:
        # A few cells against the rest of the file may be typos, and must not turn 1.250 into 1250.
        outvoted = own and context.file_decimal != own and proof[own] < cells.counts[doubtful].sum() / 10
        mark = context.file_decimal if outvoted or not own else own
        mark = mark or ("." if unit in ("$", "£", "¥") else None)
    values = np.where(readable, forms.values(mark or "."), np.nan)
    unreadable = cells.rows_of(present & ~np.isfinite(values))

    typed = _numeric(cells.name, cells.spread(np.where(np.isfinite(values), values, np.nan)), context, None)
    notes = [*cells.mark_notes(~present), *typed.column.notes]
    if unit:
        notes.append({"kind": "unit", "column": cells.name, "unit": unit})
    if mark == "," and matches(forms.bodies, "[.,]").any():
        notes.append({"kind": "decimal_comma", "column": cells.name})
    problem = None
    if len(unreadable):
        problem = _unreadable(cells, unreadable, "a number", context)
    elif doubtful.any() and mark is None:
        problem = (
            f"{_cell_at(cells, cells.rows_of(doubtful)[0], context)}, and nothing in the file shows whether that "
            "mark separates decimals or thousands. Say which with --decimal . or --decimal ,"
        )
    column = replace(typed.column, unit=unit or None, notes=tuple(notes), problem=problem)
    marks = frozenset(pc.utf8_lower(cells.texts.filter(cells.marked)).to_pylist())
    is_evidence = readable.any() or not np.isnan(cells.numbers).all()
    marks = marks if is_evidence else frozenset()
    return replace(
        typed, column=column, decimal=own, marks=marks, needs_decimal=bool(doubtful.any()), unreadable=unreadable
    )


def _common_unit(forms: NumberForms, cells: _Cells, present: Mask) -> tuple[str, Mask]:
    """The column's unit, and which texts are numbers in it. Only a currency sign may be left out."""
    numeric = forms.numeric & present
    encoded = forms.units.fill_null("").dictionary_encode()
    codes, units = encoded.indices.to_numpy(), encoded.dictionary.to_pylist()
    tally: dict[str, float] = {"": np.isfinite(cells.numbers).sum()}
    # "1 year" and "2 years" share their unit.
    stems = [unit.removesuffix("s") if len(unit) > 3 else unit for unit in units]
    for stem, count in zip(stems, np.bincount(codes, cells.counts * numeric, len(units)), strict=True):
        tally[stem] = tally.get(stem, 0) + count
    ranked = [stem for stem in sorted(tally, key=lambda stem: -tally[stem]) if tally[stem]] or [""]
    chosen = ranked[0] or next((stem for stem in ranked[1:2] if is_currency(stem)), "")
    accepted = {chosen, ""} if chosen and is_currency(chosen) else {chosen}
    unit = max((unit for unit, stem in zip(units, stems, strict=True) if stem == chosen), key=len, default="")
    return unit, numeric & np.array([stem in accepted for stem in stems], bool)[codes]


def _mostly_numbers(cells: _Cells, forms: NumberForms, readable: Mask, other: Mask) -> bool:
    native = cells.numbers[np.isfinite(cells.numbers)]
    n_numbers, n_other = cells.counts[readable].sum() + len(native), cells.counts[other].sum()
    if not n_numbers:
        # Nothing but NA or ? is an empty column; a mix of such words may be levels.
        return not n_other and cells.marked.sum() <= 1
    whole = not (native % 1).any() and not matches(forms.bodies.filter(readable), r"[.,]").any()
    # Postcodes and account numbers: leading zeros, or more digits than a float holds.
    if whole and matches(cells.texts.filter(readable), r"^(0\d{3,}|\d{16,})$").any():
        return False
    if not n_other:
        return True
    distinct = readable.sum() + len(np.unique(native))
    share = n_other / (n_numbers + n_other)
    with_digits = matches(cells.texts.filter(other), r"\d").all()
    are_bands = distinct + other.sum() <= 20 and with_digits and share >= 0.05 and n_other >= 3 * other.sum()
    are_codes = whole and other.sum() >= 10 and share >= 0.1 and not forms.numeric[other].all()
    return not (are_bands or are_codes) and (share < 0.5 or distinct >= max(10, other.sum()))


def _as_dates(cells: _Cells, context: Context) -> Typed | None:
    present = ~cells.empty & ~cells.marked
    if not present.any() or (dates := parse_dates(cells.texts.filter(present), context.date_order)) is None:
        return None
    days = np.full(len(present), np.nan)
    days[present] = dates.days
    if np.isfinite(dates.days).mean() <= 0.5 or np.isfinite(cells.numbers).any():
        return None
    unreadable, problem = cells.rows_of(present & np.isnan(days)), None
    if len(unreadable):
        problem = _unreadable(cells, unreadable, "a date", context)
    elif dates.ambiguous:
        problem = (
            f"{_cell_at(cells, cells.rows_of(present)[0], context)}, and no date shows whether the day or the "
            "month comes first. Say which with --date-order dmy or --date-order mdy."
        )
    notes = cells.mark_notes(~present)
    if dates.order:
        notes += ({"kind": "date_order", "column": cells.name, "order": dates.order},)
    column = _numeric(cells.name, cells.spread(days), context, None, dated=True).column
    return Typed(replace(column, notes=notes, problem=problem), unreadable=unreadable)


def _as_levels(cells: _Cells, context: Context) -> Typed:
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


def _cell_at(cells: _Cells, row: int, context: Context) -> str:
    text = cells.texts[cells.codes[row]].as_py()
    return f'Column "{cells.name}" has "{text[:60]}" on {context.places.of(row)}'


def _unreadable(cells: _Cells, rows: Indices, expected: str, context: Context) -> str:
    more = f" (nor are {len(rows) - 1:,} more)" if len(rows) > 1 else ""
    return (
        f"{_cell_at(cells, rows[0], context)}, which is not {expected} like the rest{more}. Correct it, declare it "
        "missing with --na-value, or name the column in --categorical or --exclude."
    )
