"""Predictions on their way to a file, and what the command says of them."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import pandas as pd

from regreport.prediction.notes import FILLED
from regreport.prediction.predict import FittedModel
from regreport.runtime.errors import printable
from regreport.runtime.exports import write_table
from regreport.runtime.progress import announce


class PredictionFile:
    """The new rows are read and checked at once, and predicted as they are written."""

    def __init__(self, model: FittedModel, new_rows: str, path: Path, options: dict[str, Any]) -> None:
        self._model, self._suffix = model, path.suffix.lower()
        self._chunks = model.chunks(new_rows, options, for_text=self._suffix != ".parquet")
        self._counts = Counter[str]()

    def write(self, file: IO[bytes]) -> None:
        write_table(self._counted_chunks, self._suffix, file)

    def _counted_chunks(self) -> Iterator[pd.DataFrame]:
        self._counts.clear()
        for chunk in self._chunks():
            self._counts["Rows"] += len(chunk)
            self._counts["with gaps filled in"] += chunk["note"].str.contains(FILLED, regex=False).sum()
            self._counts["outside the data's range"] += chunk["extrapolation"].sum()
            self._counts["not predicted"] += chunk["prediction"].isna().sum()
            announce(f"Predicting: {self._counts['Rows']:,} rows")
            yield chunk

    @property
    def summary(self) -> str:
        """Once the file is written."""
        counts = [f"{label}: {count:,}" for label, count in self._counts.items() if count]
        advice = " See the note column." if len(counts) > 1 else ""
        return printable(f"Predicted {self._model.target} with {self._model.name}. {'; '.join(counts)}.{advice}")
