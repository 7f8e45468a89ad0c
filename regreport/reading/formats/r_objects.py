"""R's .rds and .RData files. They are parsed; nothing in them is run."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import rdata

from regreport.reading.cells import RawTable
from regreport.reading.formats.labelled import Variable, read_labelled
from regreport.reading.names import find_name, matching
from regreport.reading.request import Request
from regreport.runtime.errors import InputError

_SECONDS = {"secs": 1, "mins": 60, "hours": 3600, "days": 86400, "weeks": 604800}
Attributes = Mapping[str, Any]


@dataclass(frozen=True)
class _Labelled:
    """A column that the haven package read from another program."""

    values: Any
    variable: Variable


@dataclass(frozen=True)
class _DataFrame:
    columns: Mapping[str, Any]


def _floats(values: Any) -> Any:
    return np.ma.filled(np.ma.asarray(values).astype(float), np.nan)


def _stamps(seconds: Any, attributes: Attributes) -> Any:
    """By the clock of their own zone."""
    zone = str(next(iter(attributes.get("tzone", [])), "")) or "UTC"
    return pd.to_datetime(_floats(seconds), unit="s", utc=True).tz_convert(zone).tz_localize(None)


def _with_labels(values: Any, attributes: Attributes) -> _Labelled:
    labels = attributes.get("labels")
    names = [] if labels is None else labels.coords[labels.dims[0]].values.tolist()
    by_code = dict(zip([] if labels is None else labels.values.tolist(), names, strict=True))
    values = pd.Series(values)
    is_missing = values.isin(list(attributes.get("na_values", [])))
    if "na_range" in attributes:
        is_missing |= values.between(*attributes["na_range"])
    label = str(attributes["label"][0]) if "label" in attributes else None
    return _Labelled(values.mask(is_missing), Variable(label=label, value_labels=by_code))


def _long_integers(bits: Any, attributes: Attributes) -> Any:
    values = np.asarray(bits).view(np.int64)
    return pd.arrays.IntegerArray(values, values == np.iinfo(np.int64).min)


_CLASSES: dict[Any, Any] = {
    **rdata.conversion.DEFAULT_CLASS_MAP,
    "data.frame": lambda columns, _: _DataFrame(columns),
    "ts": lambda values, _: values,
    "Date": lambda days, _: pd.to_datetime(_floats(days), unit="D"),
    "POSIXct": _stamps,
    "difftime": lambda values, own: pd.to_timedelta(_floats(values) * _SECONDS[own["units"][0]], unit="s"),
    "haven_labelled": _with_labels,
    "integer64": _long_integers,
}


def read(path: Path, request: Request) -> RawTable:
    # The library warns of each class that it has no constructor for, such as a tibble's.
    with warnings.catch_warnings(action="ignore"):
        # Whatever the suffix says, the content tells one object from a workspace.
        parsed = rdata.parser.parse_file(path)
        content = rdata.conversion.convert(
            parsed, constructor_dict=_CLASSES, default_encoding=request.encoding or "utf-8"
        )
    objects = content if isinstance(content, dict) else {path.stem: content}
    frames = {str(name): each for name, each in objects.items() if isinstance(each, _DataFrame)}
    if not frames:
        raise InputError(f"{path.name} holds no data frame. Save one, or use write.csv.")
    name = _choose(frames, request, path.name)
    columns = {str(key): each for key, each in frames[name].columns.items()}
    values = {key: _series(key, each.values if isinstance(each, _Labelled) else each) for key, each in columns.items()}
    variables = {key: each.variable for key, each in columns.items() if isinstance(each, _Labelled)}
    table = read_labelled(pd.DataFrame(values), variables)
    if len(frames) > 1:
        table.notes.append({"kind": "r_object", "sheet": name})
    return table


def _choose(frames: Mapping[str, _DataFrame], request: Request, file: str) -> str:
    if request.sheet is not None:
        return find_name(request.sheet, frames, "data frame")
    wanted = request.wanted[0]
    named = [name for name, frame in frames.items() if matching(wanted, list(map(str, frame.columns)))]
    if len(named) > 1:
        raise InputError(
            f'Several data frames in {file} have a column "{wanted}": {", ".join(named)}. Choose one with --sheet.'
        )
    return (named or list(frames))[0]


def _series(name: str, values: Any) -> pd.Series:
    if isinstance(values, list | dict | _DataFrame) or (np.ndim(values) > 1 and np.shape(values)[1:] != (1,)):
        raise InputError(f'The column "{name}" is itself a list or a table. Flatten or remove it in R.')
    if isinstance(values, np.ma.MaskedArray):
        return pd.Series(values.data.ravel()).convert_dtypes().mask(np.ma.getmaskarray(values).ravel())
    return pd.Series(np.ravel(values) if np.ndim(values) > 1 else values)
