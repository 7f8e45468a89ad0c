"""The step for zeros that lie far below a measurement's other values, and so may stand for "not measured"."""

import numpy as np

from regreport.checks.added_terms import working_fits_of
from regreport.checks.censoring import are_detached_zeros
from regreport.checks.finding import CAUTION_P
from regreport.fitting.model import FittedModel
from regreport.runtime.arrays import Vector
from regreport.selection.rewriting import as_formula
from regreport.spec.formula import quoted
from regreport.spec.revision import Revision

_FEWEST_ZEROS, _FEWEST_VALUES = 5, 10


def zeros(model: FittedModel) -> Revision | None:
    """Give such zeros a term of their own where they are off the line. That is right whether or not they are real."""
    study, fit = model.study, model.fit
    if not fit or fit.exact or model.is_separated:
        return None
    names = [
        name
        for name, each in study.features.items()
        if not (each.is_category or each.low or name in study.selection.blanks) and each.distinct >= _FEWEST_VALUES
        if _has_detached_zeros(study.subsample.column(name))
    ]
    found = [
        name
        for working in (working_fits_of(fit, study.subsample) if names else ())
        for name in names
        if (added := working.addition(np.sign(working.rows.column(name))[None], False)) and added.p_value < CAUTION_P
    ]
    if not (found := list(dict.fromkeys(found))):
        return None
    change = as_formula(model, more=[f"sign({quoted(name)})" for name in found])
    return Revision("zeros", ["linearity"], change, found)


def _has_detached_zeros(x: Vector) -> bool:
    values, counts = np.unique(x, return_counts=True)
    return len(values) >= _FEWEST_VALUES and counts[0] >= _FEWEST_ZEROS and are_detached_zeros(values, counts)
