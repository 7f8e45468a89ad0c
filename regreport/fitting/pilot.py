"""A few of a large table's rows, whose fit leaves only the last steps to be taken on all."""

import numpy as np

from regreport.data.design import Design
from regreport.data.rows import Rows
from regreport.data.study import SUBSAMPLE_ROWS, Study
from regreport.solvers.products import cross_products

# With fewer, the fit to the pilot costs more than it saves.
_FEWEST_ROWS = 3 * SUBSAMPLE_ROWS
# The mean square of the weakest direction, in a design of unit scale.
_WELL_SPANNED = 1e-6


def pilot_rows(study: Study, design: Design) -> Rows | None:
    """None for a smaller table, and where the sample leaves a coefficient open, as that of a level which it lacks."""
    if len(study) < _FEWEST_ROWS:
        return None
    Z = design.operand(study.subsample)
    weakest = np.linalg.eigvalsh(cross_products(Z) / len(Z))[0]
    return study.subsample if weakest > _WELL_SPANNED else None
