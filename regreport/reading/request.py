"""What the caller knows that helps to read a file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from regreport.reading.table import Column


@dataclass(frozen=True, kw_only=True)
class Part:
    """Consecutive blocks of a text file, or row groups of a Parquet file."""

    # The first row group, or what `tell` gave for the first block.
    start: int
    count: int
    # How many lines or rows come before it.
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
    # For rows to predict: the data's own columns, which theirs are read like.
    known: Mapping[str, "Column"] = field(default_factory=dict)
    # Also for those: the units and labels under the data's header, and its decimal mark, for where theirs is in doubt.
    subheads: tuple[str, ...] = ()
    usual_decimal: str | None = None
    # One of those that the file's table is `split` into, to be read alone.
    part: Part | None = None

    @property
    def new_rows(self) -> bool:
        """Each row then counts, however much it looks like a total, a note or a row of units."""
        return bool(self.known)
