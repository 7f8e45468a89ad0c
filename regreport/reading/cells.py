"""What passes between the stages: untyped cells, in batches or sheets, and what is declared about them."""

import datetime
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from numbers import Real
from typing import Any, Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from regreport.reading.marks import matches
from regreport.reading.request import Part
from regreport.runtime.arrays import Indices, Mask, Vector
from regreport.spec.names import number_text

# A note records a decision about the data, as {"kind": ..., and its details}. The templates word it.
Note = dict[str, Any]

# Whole numbers past this lose digits in a float, so they travel as text.
LARGEST_EXACT = 2**53
BATCH_CELLS = 4_000_000
# This text dtype keeps missing values missing, which plain "str" does only from pandas 3.
TEXT = pd.StringDtype(na_value=np.nan)


@dataclass(frozen=True, slots=True)
class Cells:
    """A stretch of one column. A cell is a number (else NaN), or text (else null), or empty."""

    numbers: Vector | None = None
    text: pa.Array | None = None
    # If true, the numbers are days since 1970.
    dated: bool = False
    # If true, the numbers are seconds.
    timed: bool = False
    # New rows from delimited text keep every cell as it was typed.
    spelled: pa.Array | None = None


@dataclass(frozen=True, slots=True)
class Batch:
    columns: list[Cells]
    lines: Indices
    # These count the empty rows and repeated headers that have been removed.
    n_empty: int = 0
    n_headers: int = 0


@dataclass(frozen=True, kw_only=True)
class Declared:
    """What a format, or the rows under a header, say about a column."""

    unit: str | None = None
    label: str | None = None
    # Only a category has levels: they are listed in order, or left empty where no order is declared.
    levels: Sequence[str] | None = None
    # If true, the levels run from the lowest to the highest.
    ordered: bool = False
    # If true, the column's numbers are codes for levels.
    nominal: bool = False
    # This maps a number or level to the label that marks it as a refusal or the like.
    non_answers: Mapping[float | str, str] = field(default_factory=dict)
    # Each value's label is keyed by the text of its code.
    value_labels: Mapping[str, str] = field(default_factory=dict)
    case_weight: bool = False
    # If set, this says why the column's cells cannot be trusted.
    problem: str | None = None

    def followed_by(self, later: "Declared") -> "Declared":
        """Return the later declaration with the levels of both, as each file or part may know only some of them."""
        if self.levels and later.levels is not None:
            return replace(later, levels=list(dict.fromkeys([*self.levels, *later.levels])))
        return later


@dataclass(frozen=True, kw_only=True)
class RawTable:
    names: list[str]
    batches: Iterator[Batch]
    place: str = "row"
    # Readers may add to these two while their batches are consumed.
    notes: list[Note] = field(default_factory=list)
    declared: dict[str, Declared] = field(default_factory=dict)
    # The decimal mark of numbers that the reader parsed, and the one to assume without evidence.
    seen_decimal: str | None = None
    usual_decimal: str | None = "."
    # Typed formats store records only, never totals.
    typed: bool = False
    # This finds parts that give the same cells when each is read alone, or none if the file must be read in one go.
    split: Callable[[], list[Part]] = list


Grid = Sequence[Sequence[Any]]


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """Cells among which a table is still to be found. Rows and columns count from 0."""

    rows: Grid
    hidden_rows: Collection[int] = ()
    # Each formula that was never calculated is listed as (row, column).
    uncalculated: Collection[tuple[int, int]] = ()
    # A cell that spans columns is listed as (row, first column, last column). Only the first holds the value.
    merged_across: Collection[tuple[int, int, int]] = ()


def text_array(values: Any) -> pa.Array:
    array = pa.array(values, pa.large_string(), from_pandas=True)
    return array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array


def normalized(texts: pa.Array, form: Literal["NFC", "NFKC"]) -> pa.Array:
    """Normalize Unicode through Python, because Arrow's own function leaves accents decomposed before version 26."""
    # Currency signs and Chinese characters are the same in every form, and can fill a million distinct cells.
    odd = pc.match_substring_regex(texts, r"[^\x00-\x7f€£¥\x{4e00}-\x{9fff}]").fill_null(False)
    if not pc.any(odd).as_py():
        return texts
    mended = [unicodedata.normalize(form, text) for text in texts.filter(odd).to_pylist()]
    return pc.replace_with_mask(texts, odd, pa.array(mended, texts.type))


def date_text(days: float) -> str:
    stamp = np.datetime64(round(days * 86400), "s")
    return str(stamp).replace("T", " ").removesuffix(" 00:00:00")


def cell_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, datetime.date):
        return "" if value is pd.NaT else value.isoformat()
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, float):
        return "" if value != value else number_text(value)
    return "" if value is None or value is pd.NA else str(value)


def cells_of_objects(values: Sequence[Any]) -> Cells:
    """Convert a column of mixed Python objects, as spreadsheets and JSON hold, to cells."""
    kinds = set(map(type, values))
    if any(issubclass(kind, datetime.timedelta | datetime.time) for kind in kinds):
        return replace(cells_of_objects(list(map(_in_seconds, values))), timed=True)
    if kinds == {float}:
        return Cells(np.array(values))
    if kinds == {str}:
        return Cells(text=text_array(values))
    numeric = {kind for kind in kinds if issubclass(kind, Real) and not issubclass(kind, bool)}
    is_number = [type(v) in numeric and (isinstance(v, float) or abs(v) < LARGEST_EXACT) for v in values]
    numbers = np.array([v if number else np.nan for v, number in zip(values, is_number, strict=True)], float)
    text = [None if number else cell_text(v) or None for v, number in zip(values, is_number, strict=True)]
    return Cells(numbers if any(is_number) else None, text_array(text) if any(text) else None)


def _in_seconds(value: Any) -> Any:
    if isinstance(value, datetime.time):
        return value.hour * 3600 + value.minute * 60 + value.second + value.microsecond / 1e6
    return value.total_seconds() if isinstance(value, datetime.timedelta) else value


def cells_of(series: pd.Series) -> Cells:
    kind = series.dtype.kind
    if isinstance(series.dtype, pd.CategoricalDtype):
        codes = series.cat.codes.to_numpy()
        return Cells(text=text_array(level_texts(series)).take(pa.array(codes, mask=codes < 0)))
    if isinstance(series.dtype, pd.PeriodDtype):
        return cells_of(series.dt.to_timestamp())
    if kind in "iuf":
        numbers = series.to_numpy(np.float64, na_value=np.nan)
        if kind == "f" or not (np.abs(numbers) >= LARGEST_EXACT).any():
            return Cells(numbers)
    if kind == "M":
        stamps = series.dt.tz_localize(None) if series.dt.tz else series
        return Cells(days_since_epoch(stamps), dated=True)
    if kind == "m":
        return Cells(series.dt.total_seconds().to_numpy(np.float64, na_value=np.nan), timed=True)
    if kind in "iub" or isinstance(series.dtype, pd.StringDtype):
        return Cells(text=text_array(series.astype(TEXT)))
    return cells_of_objects(series.tolist())


def level_texts(categorical: pd.Series) -> list[str]:
    return [cell_text(level).removesuffix("T00:00:00") for level in categorical.cat.categories.tolist()]


def days_since_epoch(stamps: pd.Series) -> Vector:
    return (stamps.to_numpy("datetime64[us]") - np.datetime64(0, "us")) / np.timedelta64(1, "D")


def empty_cells(cells: Cells, length: int) -> Mask:
    empty = np.ones(length, bool) if cells.numbers is None else np.isnan(cells.numbers)
    return empty if cells.text is None else empty & ~matches(cells.text, r"\S")


def batch_of(frame: pd.DataFrame, first_line: int) -> Batch:
    columns = [cells_of(series) for _, series in frame.items()]
    return Batch(columns, np.arange(first_line, first_line + len(frame)))


def batch_of_rows(rows: Sequence[Sequence[Any]], lines: Sequence[int], width: int) -> Batch:
    padded = (row if len(row) == width else [*row, *[""] * width][:width] for row in rows)
    columns = [cells_of_objects(values) for values in zip(*padded, strict=True)]
    return Batch(columns or [Cells()] * width, np.array(lines, dtype=np.int64))
