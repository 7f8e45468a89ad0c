"""What the caller knows that helps to read a file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from regreport.reading.table import Column


@dataclass(frozen=True, kw_only=True)
class Part:
    """Consecutive blocks of a text file, or row groups of a Parquet file."""

    # The start is the first row group, or what `tell` gave for the first block.
    start: int
    count: int
    # This many lines or rows precede the part.
    before: int
    is_last: bool = False


@dataclass(frozen=True, kw_only=True)
class Request:
    wanted: tuple[str, ...]
    header: bool = True
    sheet: str | None = None
    encoding: str | None = None
    decimal: str | None = None
    date_order: str | None = None
    na_values: tuple[str, ...] = ()
    # Rows to predict are read like these columns of the training data.
    known: Mapping[str, "Column"] = field(default_factory=dict)
    # They also get the units and labels under the data's header, and its decimal mark in case theirs is in doubt.
    subheads: tuple[str, ...] = ()
    usual_decimal: str | None = None
    # If set, only this part of the table is read; `RawTable.split` gives the parts.
    part: Part | None = None

    @property
    def new_rows(self) -> bool:
        """Return whether these are rows to predict, which all count, even if they look like totals, notes or units."""
        return bool(self.known)
