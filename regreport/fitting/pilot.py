"""A pilot sample of a large table, whose fit leaves only the last iterations to be run on all rows."""

import numpy as np

from regreport.data.design import Design
from regreport.data.rows import Rows
from regreport.data.study import SUBSAMPLE_ROWS, Study
from regreport.solvers.products import cross_products

# With fewer rows, fitting the pilot costs more than it saves.
_FEWEST_ROWS = 3 * SUBSAMPLE_ROWS
# The pilot spans a design of unit scale if the mean square of its weakest direction exceeds this.
_WELL_SPANNED = 1e-6


def pilot_rows(study: Study, design: Design) -> Rows | None:
    """Return the pilot rows, or None if the table is small or they cannot identify a term, such as an absent level."""
    if len(study) < _FEWEST_ROWS:
        return None
    Z = design.operand(study.subsample)
    weakest = np.linalg.eigvalsh(cross_products(Z) / len(Z))[0]
    return study.subsample if weakest > _WELL_SPANNED else None
