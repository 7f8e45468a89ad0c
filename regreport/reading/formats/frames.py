"""DataFrames, from the caller or from a format's library."""

import pandas as pd

from regreport.reading.cells import BATCH_CELLS, Declared, RawTable, batch_of, level_texts


def with_index(frame: pd.DataFrame) -> pd.DataFrame:
    """Turn a named or dated index into columns. A plain index only counts rows, and is ignored."""
    if isinstance(frame.index, pd.DatetimeIndex | pd.PeriodIndex) or any(frame.index.names):
        names = [name or "index" for name in frame.index.names]
        if not set(names) & set(frame.columns):
            return frame.reset_index(names=names, allow_duplicates=True)
    return frame


def names_of(frame: pd.DataFrame) -> list[str]:
    return [" ".join(map(str, name)) if isinstance(name, tuple) else str(name) for name in frame.columns]


def categories_of(frame: pd.DataFrame) -> dict[str, Declared]:
    columns = zip(names_of(frame), (column for _, column in frame.items()), strict=True)
    return {
        name: Declared(levels=level_texts(column), ordered=bool(column.dtype.ordered))
        for name, column in columns
        if isinstance(column.dtype, pd.CategoricalDtype)
    }


def read_frame(frame: pd.DataFrame) -> RawTable:
    frame = with_index(frame)
    # Batches are copies, so that the caller may go on changing the frame.
    step = max(1, BATCH_CELLS // (frame.shape[1] or 1))
    return RawTable(
        names=names_of(frame),
        batches=(batch_of(frame.iloc[start : start + step].copy(), start + 1) for start in range(0, len(frame), step)),
        declared=categories_of(frame),
        typed=True,
    )
