"""New rows as they were given, to stand beside their predictions."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from regreport.reading.cells import LARGEST_EXACT, number_text
from regreport.reading.layout.gather import RawColumn
from regreport.reading.read import Source, gather_source
from regreport.reading.request import Request
from regreport.reading.table import Column, Table

# From the positions of a first row, and of the one after the last.
Between = Callable[[int, int], pd.DataFrame]


def given_rows(source: Source, request: Request, table: Table) -> Between:
    """From a file: plain numbers as numbers, and everything else as it was typed."""
    if isinstance(source, pd.DataFrame):
        return lambda start, stop: source.iloc[start:stop]
    gathered = gather_source(source, replace(request, verbatim=True), table.store)
    pairs = [(raw, table.columns[raw.name]) for raw in gathered.columns if raw.name in table.columns]
    number_types = [_number_type(raw, typed) for raw, typed in pairs]

    def between(start: int, stop: int) -> pd.DataFrame:
        columns: dict[str, Any] = {}
        for (raw, typed), number_type in zip(pairs, number_types, strict=True):
            if number_type:
                columns[raw.name] = typed.values.take(np.arange(start, stop)).astype(number_type)
            else:
                columns[raw.name] = _as_typed(raw.between(start, stop), typed).replace("", None).array
        return pd.DataFrame(columns, index=pd.RangeIndex(start, stop))

    return between


def _number_type(raw: RawColumn, typed: Column) -> type | None:
    """None unless the numbers say all that the cells do."""
    if typed.kind != "number" or typed.notes:
        return None
    for load in filter(None, raw.text_pieces):
        # In the order of text, whatever starts with a zero and another digit lies between these.
        if pc.any(pc.and_(pc.greater_equal(load(), "00"), pc.less(load(), "0:"))).as_py():
            return None
    values = typed.values.read()
    is_whole = (values == np.rint(values)).all() and np.abs(values).max() <= LARGEST_EXACT
    return np.int64 if is_whole else np.float64


def _as_typed(raw: RawColumn, typed: Column) -> pd.Series:
    text, numbers = raw.text(), raw.numbers()
    if text is not None and np.isnan(numbers).all():
        return pd.Series(text, dtype="str")
    cells = pd.Series(numbers).map(typed.text_of if raw.dated else number_text, na_action="ignore").astype("str")
    return cells if text is None else cells.fillna(text.to_pandas())
