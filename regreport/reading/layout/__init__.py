"""The second stage: the table is found among the cells, without its titles, notes and repeated headers."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

import pandas as pd

from regreport.reading.cells import Batch, Cells, RawTable, text_array
from regreport.reading.formats import Opened, explained, opened
from regreport.reading.formats.text import Text
from regreport.reading.layout.delimited import table_in_text
from regreport.reading.layout.grid import table_in_sheets
from regreport.reading.layout.records import records_in
from regreport.reading.request import Request

_HIVE_NULL = "__HIVE_DEFAULT_PARTITION__"


def name_in(source: Path, file: Path) -> Path:
    """Return the file's path relative to the source folder, or its name alone if the source is the file."""
    return file.relative_to(source if source.is_dir() else source.parent)


@contextmanager
def table_of(file: Path, name: Path, request: Request) -> Iterator[RawTable]:
    """Open the table in a file. Its batches can be read only until the context exits."""
    # A column of numbers and text is expected, and is sorted out cell by cell.
    mixed_types = warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning)
    with mixed_types, explained(file), opened(file, request) as content:
        yield with_records_only(_table_in(content, request, name), request)


def with_records_only(raw: RawTable, request: Request) -> RawTable:
    return replace(raw, batches=(records_in(batch, raw, request) for batch in raw.batches))


def _table_in(content: Opened, request: Request, path: Path) -> RawTable:
    if isinstance(content, Text):
        raw = table_in_text(content, request)
    else:
        raw = content if isinstance(content, RawTable) else table_in_sheets(content, request, path.name)
    # Partitioned datasets keep columns in their folders' names: year=2024/part-0.parquet.
    folders = (map(unquote, part.split("=", 1)) for part in path.parts[:-1] if "=" in part)
    partition = {name: None if value == _HIVE_NULL else value for name, value in folders if name not in raw.names}

    def batches() -> Iterator[Batch]:
        for batch in raw.batches:
            extra = [Cells(text=text_array([value] * len(batch.lines))) for value in partition.values()]
            yield Batch([*batch.columns, *extra], batch.lines)

    return replace(raw, names=[*raw.names, *partition], batches=batches())
