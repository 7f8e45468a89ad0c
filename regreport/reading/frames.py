"""Sources that already are tables: DataFrames, Parquet, JSON, Stata, SPSS and SAS."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from regreport.errors import InputError
from regreport.reading import limits
from regreport.reading.raw import BATCH_CELLS, Batch, Note, RawTable, Request, batch_of, batch_of_rows
from regreport.reading.text import detect_encoding, text_blocks


def read_frame(frame: pd.DataFrame) -> RawTable:
    # A named or dated index carries information; a plain one only counts rows.
    if isinstance(frame.index, pd.DatetimeIndex | pd.PeriodIndex) or any(frame.index.names):
        names = [name or "index" for name in frame.index.names]
        if not set(names) & set(frame.columns):
            frame = frame.reset_index(names=names)
    names = [" ".join(map(str, name)) if isinstance(name, tuple) else str(name) for name in frame.columns]
    is_category = [isinstance(dtype, pd.CategoricalDtype) for dtype in frame.dtypes]
    # Batches are copies, so that the caller may go on changing the frame.
    step = max(1, BATCH_CELLS // (len(names) or 1))
    return RawTable(
        names=names,
        batches=(batch_of(frame.iloc[start : start + step].copy(), start + 1) for start in range(0, len(frame), step)),
        categories=frozenset(name for name, flag in zip(names, is_category, strict=True) if flag),
        typed=True,
    )


def read_parquet(path: Path, request: Request) -> RawTable:
    from pyarrow.parquet import ParquetFile

    file = ParquetFile(path, pre_buffer=False)
    schema = [field for field in file.schema_arrow if not field.name.startswith("__index_level_")]
    names = [field.name for field in schema]

    def batches() -> Iterator[Batch]:
        line = 1
        with file:
            for records in file.iter_batches(max(1, BATCH_CELLS // len(names)), columns=names):
                frame = records.to_pandas(ignore_metadata=True, date_as_object=False, integer_object_nulls=True)
                yield batch_of(frame, line)
                line += len(frame)

    categories = frozenset(field.name for field in schema if pa.types.is_dictionary(field.type))
    return RawTable(names=names, batches=batches(), categories=categories, typed=True)


def read_json(path: Path, request: Request) -> RawTable:
    encoding = request.encoding or detect_encoding(path)
    text, size = [], 0
    for block in text_blocks(path, encoding):
        text.append(block)
        if (size := size + len(block)) > limits.MAX_UNPACKED_BYTES:
            raise InputError(f"{path.name} is past the 1 GiB limit for JSON. Save it as CSV or Parquet.")
    records = _records(_json_values("".join(text), path.name), path.name)
    if any(isinstance(value, dict) for record in records[:1000] for value in record.values()):
        records = pd.json_normalize(records).to_dict("records")
    names = list(dict.fromkeys(key for record in records for key in record))
    limits.check_width(len(names))
    rows = [[record.get(name) for name in names] for record in records]
    batch = batch_of_rows(rows, range(1, len(rows) + 1), len(names))
    notes: list[Note] = [{"kind": "encoding", "encoding": encoding}]
    return RawTable(names=names, batches=iter([batch]), place="record", notes=notes, typed=True)


def _json_values(text: str, file: str) -> list[Any]:
    """One document, or one value per line."""
    decoder, values = json.JSONDecoder(), []
    position = json.decoder.WHITESPACE.match(text).end()  # type: ignore[attr-defined]
    try:
        while position < len(text):
            value, end = decoder.raw_decode(text, position)
            values.append(value)
            position = json.decoder.WHITESPACE.match(text, end).end()  # type: ignore[attr-defined]
    except json.JSONDecodeError as error:
        raise InputError(f"Line {error.lineno} of {file} is not valid JSON: {error.msg}.") from error
    return values


def _records(values: list[Any], file: str) -> list[dict[str, Any]]:
    content = values[0] if len(values) == 1 else values
    if isinstance(content, dict):
        lists = [v for v in content.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
        if len(lists) == 1:
            content = lists[0]
        elif {"columns", "data"} <= content.keys():
            content = [dict(zip(content["columns"], row, strict=True)) for row in content["data"]]
        elif content and all(isinstance(column, list | dict) for column in content.values()):
            content = pd.DataFrame(content, dtype=object).to_dict("records")
        else:
            content = [content]
    if not isinstance(content, list) or not all(isinstance(record, dict) for record in content):
        raise InputError(f'{file} does not hold records. Expected [{{"x": 1, "y": 2}}, …] or one record a line.')
    return content


def read_statistical(path: Path, request: Request) -> RawTable:
    """Declared missing codes arrive as missing; a column whose every value has a label is a category."""
    import pyreadstat

    readers: dict[str, Any] = {
        ".dta": pyreadstat.read_dta,
        ".sav": pyreadstat.read_sav,
        ".zsav": pyreadstat.read_sav,
        ".sas7bdat": pyreadstat.read_sas7bdat,
        ".xpt": pyreadstat.read_xport,
    }
    options = {"encoding": request.encoding} if request.encoding else {}
    catalog = path.with_suffix(".sas7bcat")
    if path.suffix.lower() == ".sas7bdat" and catalog.exists():
        options["catalog_file"] = str(catalog)
    frame, meta = readers[path.suffix.lower()](str(path), **options)
    notes: list[Note] = []
    for name, labels in meta.variable_value_labels.items():
        codes = set(frame[name].dropna())
        if len(codes) > 1 and codes <= labels.keys():
            frame[name] = frame[name].map(labels).astype("category")
            notes.append({"kind": "value_labels", "column": name})
        elif used := [code for code in labels if code in codes and not isinstance(code, str)]:
            described = [f"{code:g} = {labels[code]}" for code in used[:5]]
            notes.append({"kind": "labelled_codes", "column": name, "codes": described})
    titles = {name: label for name, label in meta.column_names_to_labels.items() if label}
    return replace(read_frame(frame), notes=notes, labels=titles)
