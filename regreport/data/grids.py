"""Tests of whether some columns together identify each row, as the cells of a table or a panel do."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from regreport.data.study import Study

# A column with more values than this is a measurement, not a dimension of a table.
MOST_CELL_VALUES = 30
# Tables and panels have at least this share of their cells.
FULL_GRID = 0.7
_FIRST_ROWS = 2000


def grid_fill(study: Study, names: Sequence[str]) -> float:
    """Return the share of these columns' combinations that occur, or zero if any occurs twice."""
    # The first rows usually settle it.
    for rows in (slice(_FIRST_ROWS), slice(None)):
        cells, size = np.zeros(len(study.positions[rows]), np.int64), 1.0
        for name in names:
            codes, distinct = pd.factorize(study.values_of(name, rows), use_na_sentinel=False)
            cells, size = pd.factorize(cells * len(distinct) + codes)[0], size * len(distinct)
        if cells.max() + 1 < len(cells):
            return 0.0
    return len(cells) / size


def are_few_valued(study: Study, names: Sequence[str]) -> bool:
    return all(study.features[name].distinct <= MOST_CELL_VALUES for name in names if name in study.features)


def is_table(study: Study, names: Sequence[str], least_fill: float) -> bool:
    return bool(names) and are_few_valued(study, names) and grid_fill(study, names) >= max(least_fill, 1e-9)
