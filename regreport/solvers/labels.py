"""Labels as consecutive numbers."""

import numpy as np

from regreport.runtime.arrays import Indices, Vector

# Whole numbers are counted, which is several times quicker than sorting, up to this many possible values a row.
_MOST_VALUES_A_ROW = 10


def renumbered(labels: Indices | Vector) -> tuple[Indices, Indices]:
    """The distinct labels in order, and each row's position among them."""
    is_countable = labels.dtype.kind == "i" and len(labels) and labels.min() >= 0
    if not is_countable or labels.max() > _MOST_VALUES_A_ROW * len(labels):
        return np.unique(labels, return_inverse=True)
    occurs = np.bincount(labels) > 0
    return np.flatnonzero(occurs), (np.cumsum(occurs) - 1)[labels]
