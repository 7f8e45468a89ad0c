"""The step for a far-off value that many rows share, as 0 or 999 can stand for "not measured" or "never"."""

import numpy as np

from regreport.checks.added_terms import working_fits_of
from regreport.checks.censoring import are_detached_zeros
from regreport.checks.finding import CAUTION_P
from regreport.fitting.model import FittedModel
from regreport.runtime.arrays import Vector
from regreport.selection.rewriting import as_formula
from regreport.spec.formula import quoted
from regreport.spec.names import number_text
from regreport.spec.revision import Revision

_FEWEST_ROWS, _FEWEST_VALUES = 5, 10
# A pile at the top holds this share of the rows, and lies beyond the others by this many times their range.
_LEAST_SHARE, _FAR = 0.05, 2


def piles(model: FittedModel) -> Revision | None:
    """Give such a value a term of its own where it is off the line. That is right whether or not it is a code."""
    study, fit = model.study, model.fit
    if not fit or fit.exact or model.is_separated:
        return None
    values = {
        name: value
        for name, each in study.features.items()
        if not (each.is_category or name in study.selection.blanks) and each.distinct >= _FEWEST_VALUES
        if (each.low == 0 or each.high % 1 == 0) and (value := _far_pile(study.subsample.column(name))) is not None
    }
    found = {
        name: f"sign({number_text(value)} - {quoted(name)})" if value else f"sign({quoted(name)})"
        for working in (working_fits_of(fit, study.subsample) if values else ())
        for name, value in values.items()
        if (added := working.addition(1.0 * (working.rows.column(name) == value)[None], False))
        # A pile at the top sets the line by itself, and so is never off it.
        if value or added.p_value < CAUTION_P
    }
    return Revision("piles", ["linearity"], as_formula(model, more=[*found.values()]), [*found]) if found else None


def _far_pile(x: Vector) -> float | None:
    values, counts = np.unique(x, return_counts=True)
    if len(values) < _FEWEST_VALUES:
        return None
    if counts[0] >= _FEWEST_ROWS and are_detached_zeros(values, counts):
        return 0.0
    is_far = values[-1] > 0 and values[-1] - values[-2] > _FAR * np.ptp(values[:-1])
    return float(values[-1]) if is_far and counts[-1] >= max(_FEWEST_ROWS, _LEAST_SHARE * len(x)) else None
