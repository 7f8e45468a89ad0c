"""Parquet, in batches, each read as the DataFrame that pandas' metadata describes."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import pandas as pd
import pyarrow as pa
from pandas.io.parquet import get_engine
from pyarrow.parquet import ParquetFile

from regreport.reading.cells import BATCH_CELLS, Batch, Declared, RawTable, batch_of
from regreport.reading.formats.frames import categories_of, names_of, with_index
from regreport.reading.request import Part, Request


def read(path: Path, request: Request) -> RawTable:
    # This registers pandas' periods and intervals with Arrow.
    get_engine("pyarrow")
    file = ParquetFile(path, pre_buffer=False)
    schema = file.schema_arrow
    metadata = schema.pandas_metadata or {"columns": [], "index_columns": []}
    # Parquet keeps a dictionary only for text, so only the metadata knows of other categories.
    categorical = {column["name"] for column in metadata["columns"] if column["pandas_type"] == "categorical"}
    counter = next((index for index in metadata["index_columns"] if isinstance(index, dict)), None)
    # Other writers list a dictionary's levels as they happen to come.
    is_from_factors = bool({b"pandas", b"r"} & (schema.metadata or {}).keys())
    ordered = {
        field.name for field in schema if pa.types.is_dictionary(field.type) and (field.type.ordered or is_from_factors)
    }

    def frame_of(records: pa.RecordBatch | pa.Table, before: int) -> pd.DataFrame:
        frame = records.to_pandas(date_as_object=False, integer_object_nulls=True)
        if counter:
            steps = pd.RangeIndex(before, before + len(frame), name=counter["name"])
            frame.index = counter["start"] + counter["step"] * steps
        frame = with_index(frame)
        return frame.astype({name: "category" for name in frame if str(name) in categorical})

    declared: dict[str, Declared] = {}

    def batches() -> Iterator[Batch]:
        part = request.part or Part(start=0, count=file.num_row_groups, before=0)
        before, groups = part.before, range(part.start, part.start + part.count)
        with file:
            for records in file.iter_batches(max(1, BATCH_CELLS // len(schema)), groups):
                frame = frame_of(records, before)
                for name, own in categories_of(frame).items():
                    declared[name] = (
                        declared.get(name, own).followed_by(own) if name in ordered else Declared(levels=[])
                    )
                yield batch_of(frame, before + 1)
                before += len(frame)

    names = names_of(frame_of(schema.empty_table(), 0))
    return RawTable(names=names, batches=batches(), declared=declared, typed=True, split=partial(_parts, file))


def _parts(file: ParquetFile) -> list[Part]:
    """Split the file into runs of row groups, each with a batch's worth of cells."""
    parts: list[Part] = []
    start = before = rows = 0
    for group in range(file.num_row_groups):
        rows += file.metadata.row_group(group).num_rows
        is_last = group == file.num_row_groups - 1
        if is_last or rows * file.metadata.num_columns >= BATCH_CELLS:
            parts.append(Part(start=start, count=group + 1 - start, before=before, is_last=is_last))
            start, before, rows = group + 1, before + rows, 0
    return parts
