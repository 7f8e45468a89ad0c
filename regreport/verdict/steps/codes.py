"""Whole numbers that are labels, and no amounts."""

import re

import numpy as np

from regreport.checks.added_terms import working_fits_of
from regreport.checks.finding import FAIL_P
from regreport.data.grids import grid_fill
from regreport.data.study import Study
from regreport.data.vocabulary import BLOCK, CODE, COUNT, MEASURE, PLACE_OR_KIND, TREATMENT, UNIT
from regreport.reading.names import words_of
from regreport.verdict.examined import Examined, Revision
from regreport.verdict.steps.row_sizes import is_whole
from regreport.verdict.steps.units import FEWEST_UNITS, is_along_trend, is_heaped_amount, is_occasion

_FEW_LEVELS, _MOST_LEVELS, _MOST_TRIED = 10, 20, 40
_FEWEST_ROWS_PER_LEVEL = 3
_MOST_SIDE_VALUES = 5
# The share of the remaining variance that the levels must take, beyond what a line or a parabola does.
_LEAST_SHARE, _LARGE_SHARE = 0.02, 0.1
_RULING_COOKS = 1.0


def codes(model: Examined) -> Revision | None:
    """They are named as codes, or they number a few levels whose means follow no line."""
    study = model.study
    numbers = [name for name, each in study.features.items() if each.column.kind == "number" and each.distinct > 2]
    most = min(_MOST_TRIED, len(study) / _FEWEST_ROWS_PER_LEVEL)
    whole = [name for name in numbers if study.features[name].distinct <= most and _is_numbered(study, name)]
    few = [
        name for name in numbers if study.features[name].distinct <= min(most, _MOST_LEVELS) and is_whole(study, name)
    ]
    few = [name for name in few if not study.features[name].is_year]
    named = [name for name in few if _is_named_as_code(study, name)]
    unnamed = [name for name in few if name not in named and _could_be_codes(study, name)]
    # Amounts can jump about too, but it takes more to show it.
    shares = {
        name: _LEAST_SHARE if name in unnamed else _LARGE_SHARE for name in (*unnamed, *whole) if name not in named
    }
    found = list(dict.fromkeys([*named, *_followed_in_time(study, unnamed), *_following_no_line(model, shares)]))
    found += [name for name in numbers if name not in found and _numbers_treatments(study, name)]
    if not found or model.spec.formula:
        return None
    return Revision("codes", ["linearity"], {"categorical": (*model.spec.categorical, *found)}, found)


def table_sides(model: Examined) -> Revision | None:
    """Before a table's counts are called overdispersed, its few-valued sides get levels where a line falls short."""
    study, fit = model.study, model.fit
    if not fit or fit.guard.kind != "quasi" or not model.finding("overdispersion").flagged:
        return None
    (working,) = working_fits_of(fit, study.subsample)
    found = []
    for name, feature in study.features.items():
        if feature.column.kind == "number" and 2 < feature.distinct <= _MOST_SIDE_VALUES:
            values = working.rows.column(name)
            addition = working.addition((values == np.unique(values)[1:, None]).astype(float), robust=False)
            if addition and addition.p_value < 1 - fit.level:
                found.append(name)
    if not found:
        return None
    return Revision("codes", ["linearity"], {"categorical": (*model.spec.categorical, *found)}, found)


def unused_codes(model: Examined) -> Revision | None:
    """Numbers that are named as codes, and are too many to be levels; or a second numbering of the units."""
    study = model.study
    found = [
        name
        for name, each in study.features.items()
        if each.column.kind == "number"
        and name not in study.selection.named
        and (_has_too_many_codes(study, name) or _renumbers_the_units(study, name))
        and is_whole(study, name)
        and each.low > 0
    ]
    if not 0 < len(found) < len(study.features):
        return None
    return Revision("labels", [], {"exclude": (*model.spec.exclude, *found)}, found)


def _has_too_many_codes(study: Study, name: str) -> bool:
    is_many = study.features[name].distinct > _MOST_LEVELS
    return is_many and (PLACE_OR_KIND.are_all_of(name) or _numbers_larger_units(study, name))


def _renumbers_the_units(study: Study, name: str) -> bool:
    """It counts them off from 1, one number each."""
    count = study.features[name].distinct
    if study.groups is None or count < FEWEST_UNITS or not _could_be_codes(study, name):
        return False
    units = study.groups
    return len(np.unique(units)) == count == len(np.unique(units * (count + 1) + study.values_of(name)))


def _numbers_larger_units(study: Study, name: str) -> bool:
    """As `pooled_stratum` does beside `stratum`: it is named after the unit, and counts on from 1."""
    group = study.settings.group
    if not group or not words_of(name) or words_of(name)[-1:] != words_of(group)[-1:]:
        return False
    return _could_be_codes(study, name)


def _is_named_as_code(study: Study, name: str) -> bool:
    """`n_sites` and `number of species` count such things, and a `colour` of many values is a score."""
    feature = study.features[name]
    if name.casefold().startswith(("n_", "n.", "n ", "num", "no_", "no.", "total")):
        return False
    if _is_place_in_calendar(study, name):
        return True
    if PLACE_OR_KIND.are_all_of(name) or BLOCK.are_all_of(name) or TREATMENT.are_all_of(name):
        return True
    if UNIT.are_all_of(name) and feature.low <= 1:
        is_many = feature.distinct > _FEW_LEVELS
        return not (is_many and is_heaped_amount(study, name, np.unique(study.values_of(name), return_inverse=True)[1]))
    return CODE.are_all_of(name) and feature.distinct <= _FEW_LEVELS


def _is_place_in_calendar(study: Study, name: str) -> bool:
    """Weekdays and months come round again, so they lie on no line. Months of follow-up have no years beside them."""
    feature, words = study.features[name], "".join(words_of(name))
    if re.fullmatch("weekday|dayofweek|dow|星期", words):
        return feature.high <= 7
    has_years = any(each.is_year for each in study.features.values()) or "date" in study.set_aside.values()
    return bool(re.fullmatch("month|月份", words)) and (feature.low, feature.high) == (1, 12) and has_years


def _is_numbered(study: Study, name: str) -> bool:
    """Whole numbers near zero, with hardly one left out."""
    feature = study.features[name]
    is_dense = abs(feature.low) <= 2 and feature.high - feature.low < 1.2 * feature.distinct
    return is_dense and not (study.subsample.column(name) % 1).any() and not is_occasion(study, name)


def _could_be_codes(study: Study, name: str) -> bool:
    """Codes are numbered on from 0 or 1."""
    feature = study.features[name]
    is_numbered = feature.low <= 1 and feature.high - feature.low < feature.distinct
    return is_numbered and not (is_occasion(study, name) or MEASURE.occur_in(name) or COUNT.occur_in(name))


def _followed_in_time(study: Study, names: list[str]) -> list[str]:
    """The units of a panel that has too few of them to cluster on."""
    times = [name for name in study.features if is_occasion(study, name)][:2]
    return [name for name in names if any(grid_fill(study, [name, time]) > 0.9 for time in times)]


def _numbers_treatments(study: Study, name: str) -> bool:
    """Each block has each number once, and they are too many and too unordered for doses."""
    if not _FEW_LEVELS < study.features[name].distinct <= len(study) / _FEWEST_ROWS_PER_LEVEL:
        return False
    blocks = [other for other in study.features if other != name and BLOCK.are_all_of(other)]
    if not (blocks and _could_be_codes(study, name) and is_whole(study, name)):
        return False
    is_crossed = any(grid_fill(study, [name, block]) > 0.9 for block in blocks)
    return is_crossed and not is_along_trend(study, name, np.unique(study.values_of(name), return_inverse=True)[1])


def _following_no_line(model: Examined, least_shares: dict[str, float]) -> list[str]:
    study, fit, names = model.study, model.fit, list(least_shares)
    if not names or not fit or fit.exact or model.facts.is_separated:
        return []
    found = []
    for working in working_fits_of(fit, study.subsample):
        for name in names:
            values = working.rows.column(name)
            (levels, sizes), smooth = np.unique(values, return_counts=True), working
            # A level of its own would hide an outlier.
            if (fit.cooks[working.rows.index[np.isin(values, levels[sizes == 1])]] > _RULING_COOKS).any():
                continue
            # Along many levels, a parabola is a curve. Three or four can lie on one by chance.
            powers = (values - values.mean()) ** np.array([[2], [3]] if len(levels) > 6 else [[2]])
            if len(levels) > 4 and (bend := working.addition(powers, robust=False)):
                smooth = working.with_addition(bend)
            addition = smooth.addition((values == levels[1:, None]).astype(float))
            if addition and addition.p_value * len(names) * fit.blocks < FAIL_P and addition.share > least_shares[name]:
                found.append(name)
    return list(dict.fromkeys(found))
