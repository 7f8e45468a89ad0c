"""Steps that drop a row with a stray value, rather than lose the logarithm or slope that the other rows call for."""

import numpy as np

from regreport.data.study import Study
from regreport.fitting.families import is_least_squares
from regreport.fitting.model import FittedModel
from regreport.runtime.arrays import Mask, Vector
from regreport.spec.revision import Revision

# At most this share of the rows, or one row, can be entry errors.
_STRAY_SHARE, _FEWEST_ROWS = 0.005, 30
# A value is wild if it lies beyond the others by this many times their range, or fewer once one has been found.
_WILD, _WILD_BESIDE_OTHERS = 5, 2
_MOST_EXAMINED = 20
# Up to this median, zeros are ordinary values of a count.
_LEAST_MEDIAN = 10
# A stray zero lies below the lowest positive values by more than this many of the steps between them.
_STEPS_APART, _LOWEST = 3, 10


def _most_strays(study: Study) -> int:
    return max(1, int(_STRAY_SHARE * len(study))) if len(study) >= _FEWEST_ROWS else 0


def _without(model: FittedModel, is_stray: Mask, columns: list[str]) -> Revision:
    rows = sorted({model.study.row_number(index) for index in np.flatnonzero(is_stray).tolist()})
    change = {"drop_rows": (*model.spec.drop_rows, *map(str, rows))}
    return Revision("odd_values", ["influence"], change, rows, {"columns": columns})


def stray_zeros(model: FittedModel) -> Revision | None:
    """Drop the few rows at or below zero in a positive target. The search keeps this only if it then takes logs."""
    study = model.study
    if not is_least_squares(study) or study.target.low > 0 or model.spec.frequency:
        return None
    is_stray = study.y <= 0
    is_count = not (study.subsample.y % 1).any() and np.median(study.subsample.y) <= _LEAST_MEDIAN
    is_few = is_stray.sum() <= min(2 * _most_strays(study), _MOST_EXAMINED * 10)
    if not is_few or is_count:
        return None
    lowest = np.unique(study.y[~is_stray])[:_LOWEST]
    is_apart = len(lowest) > 1 and lowest[0] > _STEPS_APART * np.median(np.diff(lowest))
    return _without(model, is_stray, [study.target.name]) if is_apart else None


def wild_values(model: FittedModel) -> Revision | None:
    """Drop rows with wild feature values, such as 55 on a scale of 1 to 6. One such row would set the slope alone."""
    study, fit = model.study, model.fit
    if not fit or fit.exact or not (most := min(_most_strays(study), _MOST_EXAMINED)) or model.spec.frequency:
        return None
    is_stray, columns = np.zeros(len(study), bool), []
    for name, feature in study.features.items():
        # A wild value lies many SDs out, even though it swells the SD itself.
        is_far = max(feature.high - feature.mean, feature.mean - feature.low) > 5 * feature.sd
        if feature.is_category or not is_far or feature.distinct < 4 or name in study.design.logged:
            continue
        if (is_wild := _wild(study.values_of(name), most)).any():
            is_stray |= is_wild
            columns.append(name)
    return _without(model, is_stray, columns) if 0 < is_stray.sum() <= 3 * most else None


def _wild(values: Vector, most: int) -> Mask:
    """Mark the wild values at either end. One widens the range that would reveal the next, so they go in turn."""
    is_wild, reach = np.zeros(len(values), bool), _WILD
    while is_wild.sum() <= most:
        before = is_wild.sum()
        for signed in (values, -values):
            rest = signed[~is_wild]
            top = np.sort(np.partition(rest, -most - 1)[-most - 1 :])
            # The other end may be wild too.
            is_apart = np.diff(top) > reach * (top[:-1] - np.partition(rest, 1)[1])
            if is_apart.any() and len(np.unique(rest[rest <= top[is_apart.argmax()]])) > 2:
                is_wild |= signed > top[is_apart.argmax()]
        if is_wild.sum() == before:
            break
        reach = _WILD_BESIDE_OTHERS
    return is_wild
