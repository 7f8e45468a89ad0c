"""Rows in groups of about equal size along a variable."""

import numpy as np

from regreport.runtime.arrays import Indices, Vector
from regreport.solvers.labels import renumbered


def equal_bands(values: Vector, count: int) -> Indices:
    """Return each row's band from 0, aiming at two or more bands. Equal values share a band, and none is empty."""
    edges = np.quantile(values, np.linspace(0, 1, max(2, count) + 1)[1:-1])
    return renumbered(np.searchsorted(edges, values))[1]
