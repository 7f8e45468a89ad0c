"""The rows in the order of time."""

import numpy as np
import pandas as pd

from regreport.data.grids import FULL_GRID, grid_fill
from regreport.data.roles import has_time_name
from regreport.data.study import Study
from regreport.data.usable import row_hash
from regreport.runtime.arrays import Indices, Vector

_MOST_DATES = 4
# A time column may repeat each value this often on average, as a year does for its months.
_MOST_ROWS_PER_STEP = 12
_HASHED_FEATURES = 5
# Fewer periods than this say little about how one follows another.
_FEWEST_PERIODS = 8
_MOST_SIDES = 4


def time_columns(study: Study) -> list[str]:
    """Return the study's time column, or else its date columns, or else a column such as `year`."""
    if study.selection.time:
        return [study.selection.time]
    columns, excluded = study.table.columns, study.settings.exclude
    dates = [
        name
        for name in (*study.selection.set_aside, *study.features)
        if columns[name].kind == "date" and name not in excluded and study.selection.set_aside.get(name) != "constant"
    ]
    if dates:
        return dates[:_MOST_DATES]
    for name, column in columns.items():
        is_eligible = column.kind == "number" and name != study.target.name and name not in excluded
        is_time = is_eligible and has_time_name(name)
        if is_time and (_orders_the_file(study.values_of(name)) or series_column(study, name)):
            return [name]
    return []


def series_column(study: Study, time: str) -> str | None:
    """Find the group or category whose levels are each followed over this time, as in a long panel."""
    categories = [name for name, feature in study.features.items() if feature.is_category and name != time]
    for name in [study.cluster_column] if study.cluster_column else categories[:_MOST_SIDES]:
        if grid_fill(study, [name, time]) >= FULL_GRID and len(np.unique(study.values_of(time))) >= _FEWEST_PERIODS:
            return name
    return None


def series_of(study: Study, time: str | None) -> Indices | None:
    """Return the series that each usable row belongs to, or None if there is only one."""
    if study.groups is not None or time is None or (name := series_column(study, time)) is None:
        return study.groups
    return study.values_of(name).astype(np.int64)


def _orders_the_file(values: Vector) -> bool:
    steps = np.diff(values)
    return bool((steps >= 0).all() and np.count_nonzero(steps) >= len(steps) / _MOST_ROWS_PER_STEP)


def in_order(study: Study, name: str) -> Indices:
    """Order the usable rows by series and then by a column, omitting those where it is missing.

    Ties are broken by a hash of the row, never by the file's order, which may follow the target.
    """
    when = study.values_of(name)
    # NaN sorts last.
    order = np.argsort(when, kind="stable")[: np.count_nonzero(~np.isnan(when))]
    if (np.diff(when[order]) == 0).any():
        features = sum(row_hash(each, study.values_of(each)) for each in sorted(study.features)[:_HASHED_FEATURES])
        hashes = pd.Series(features + row_hash("", study.y.astype(float)))
        # Rows that are alike would otherwise be neighbours, and their residuals would seem to follow each other.
        repeat = hashes.groupby([hashes, when], dropna=False).cumcount().to_numpy(np.uint64)
        scrambled = pd.util.hash_array(hashes.to_numpy() + repeat)
        order = order[np.lexsort((scrambled[order], when[order]))]
    if (series := series_of(study, name)) is None:
        return order
    return order[np.argsort(series[order], kind="stable")]


def lag_correlation(values: Vector, series: Indices | None = None) -> float:
    """Return the lag-1 autocorrelation of the values, pairing them only within a series."""
    centred = values - values.mean()
    variance = float(centred @ centred) / len(values)
    if not variance:
        return 0.0
    paired = slice(None) if series is None else series[1:] == series[:-1]
    later, earlier = centred[1:][paired], centred[:-1][paired]
    return float(np.clip(later @ earlier / (len(later) + 1) / variance, -1, 1))
