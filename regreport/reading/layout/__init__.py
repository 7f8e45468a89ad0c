"""The second stage: the table is found among the cells, without its titles, notes and repeated headers."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from regreport.reading.cells import Batch, Cells, RawTable, text_array
from regreport.reading.formats import Opened
from regreport.reading.formats.text import Text
from regreport.reading.layout.delimited import table_in_text
from regreport.reading.layout.grid import table_in_sheets
from regreport.reading.request import Request

_HIVE_NULL = "__HIVE_DEFAULT_PARTITION__"


def table_in(content: Opened, request: Request, path: Path) -> RawTable:
    """`path` is the file's, from the folder that was named."""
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
