"""Whole numbers that are labels, and no amounts."""

import re

import numpy as np

from regreport.checks.added_terms import working_fits_of
from regreport.checks.finding import FAIL_P
from regreport.data.grids import grid_fill
from regreport.data.study import Study
from regreport.data.vocabulary import CODE, OCCASION, UNIT
from regreport.fitting.model import FittedModel
from regreport.selection.rewriting import without
from regreport.selection.steps.units import between_shares, is_heaped_amount, is_occasion
from regreport.spec.names import words_of
from regreport.spec.revision import Revision

_FEW_LEVELS, _MOST_NAMED, _MOST_LEVELS = 10, 20, 40
_FEWEST_ROWS_PER_LEVEL = 3
# The share of the remaining variance that the levels must take, beyond what a line or a parabola does.
_LEAST_SHARE, _LARGE_SHARE = 0.02, 0.1
_RULING_COOKS = 1.0
_SMOOTH, _ROWS_PER_RUN = 0.4, 10


def codes(model: FittedModel) -> Revision | None:
    """A few whole numbers whose means follow no line, that are followed over time, or that are named as codes."""
    study = model.study
    few = [
        name
        for name, each in study.features.items()
        if each.column.kind == "number" and not each.is_year and name not in study.selection.blanks
        if 2 < each.distinct <= min(_MOST_LEVELS, len(study) / _FEWEST_ROWS_PER_LEVEL)
        if not (study.subsample.column(name) % 1).any()
    ]
    named = [name for name in few if _is_named_as_code(study, name)]
    numbered = [name for name in few if name not in named and _is_numbered(study, name)]
    # Codes run on from 0 or 1. Other amounts can jump about too, but it takes more to show it.
    from_one = [name for name in numbered if study.features[name].low in (0, 1)]
    likely = [name for name in from_one if study.features[name].distinct <= _MOST_NAMED and not _counts(name)]
    likely = [name for name in likely if not _is_bell_shaped(study, name)]
    shares = {name: _LEAST_SHARE if name in likely else _LARGE_SHARE for name in numbered}
    shares |= {name: 0.0 for name in numbered if _ends_as_code(name)}
    found = list(dict.fromkeys([*named, *_followed_in_time(study, likely), *_following_no_line(model, shares)]))
    if not found:
        return None
    return Revision("codes", ["linearity"], {"categorical": (*model.spec.categorical, *found)}, found)


def numbered_labels(model: FittedModel) -> Revision | None:
    """Numbers that count off the levels of a category, as an item's do beside its description."""
    study = model.study
    for label, category in study.features.items():
        if not category.is_category or category.distinct <= 3:
            continue
        for name, each in study.features.items():
            if each.is_category or each.low not in (0, 1) or each.high >= 1.2 * category.distinct:
                continue
            if (study.subsample.column(name) % 1).any() or is_occasion(study, name):
                continue
            # Two items may share a description.
            pairs = np.unique(study.subsample.only([name, label]).values, axis=1)
            if pairs.shape[1] == len(np.unique(pairs[0])) < 1.2 * len(np.unique(pairs[1])):
                return Revision("twins", ["collinearity"], without(model, [name]), [name], {"repeated": [label]})
    return None


def numbered_combinations(model: FittedModel) -> Revision | None:
    """A number for each combination of several other features, as a product's is for its specifications."""
    study, rows = model.study, model.study.subsample
    few = [name for name, each in study.features.items() if each.distinct <= _FEW_LEVELS]
    for name, each in study.features.items():
        if each.is_category or not _MOST_NAMED < each.distinct <= len(rows) / 2 or (rows.column(name) % 1).any():
            continue
        # Amounts that are worked out from the others, such as prices, leave most numbers out.
        if each.high - each.low > _FEW_LEVELS * each.distinct or is_occasion(study, name):
            continue
        _, first, levels = np.unique(rows.column(name), return_index=True, return_inverse=True)
        parts = [other for other in few if np.array_equal(rows.column(other)[first][levels], rows.column(other))]
        if len(parts) > 1 and np.unique(rows.only(parts).values[:, first], axis=1).shape[1] == len(first):
            return Revision("twins", ["collinearity"], without(model, [name]), [name], {"repeated": parts})
    return None


def _is_bell_shaped(study: Study, name: str) -> bool:
    """Amounts thin out smoothly on both sides of their commonest value. Labels have no reason to."""
    sizes = np.unique(study.subsample.column(name), return_counts=True)[1]
    if len(sizes) <= _FEW_LEVELS or max(sizes[0], sizes[-1]) > sizes.max() / 4:
        return False
    # Von Neumann's ratio, which is near 1 in no order.
    return bool(np.square(np.diff(sizes)).mean() / 2 < _SMOOTH * sizes.var())


def _ends_as_code(name: str) -> bool:
    """As `fish_family` does, but not `fish_per_family`."""
    *first, last = words_of(name) or [""]
    is_measure = any(word in ("per", "in", "of", "at") or OCCASION.occur_in(word) for word in first)
    return not (is_measure or _counts(name)) and (UNIT.occur_in(last) or CODE.occur_in(last))


def _labels_runs(study: Study, name: str) -> bool:
    """Rows come in long runs of one number. Doses can too, so the name decides."""
    if not _ends_as_code(name) or study.features[name].low > 1:
        return False
    values = study.values_of(name)
    return bool(np.count_nonzero(np.diff(values)) < len(values) / _ROWS_PER_RUN)


def _counts(name: str) -> bool:
    return name.casefold().startswith(("n_", "n.", "n ", "num", "no_", "no.", "total"))


def _is_named_as_code(study: Study, name: str) -> bool:
    """`n_sites` and `number of species` count such things, and a `colour` of many values is a score."""
    feature = study.features[name]
    if _counts(name) or feature.low < 0:
        return False
    if UNIT.are_all_of(name) and feature.low <= 1 and feature.distinct <= _MOST_NAMED:
        levels = np.unique(study.values_of(name), return_inverse=True)[1]
        return feature.distinct <= _FEW_LEVELS or not is_heaped_amount(study, name, levels)
    if feature.distinct <= _FEW_LEVELS and _labels_runs(study, name):
        return True
    return _is_place_in_calendar(study, name) or (CODE.are_all_of(name) and feature.distinct <= _FEW_LEVELS)


def _is_place_in_calendar(study: Study, name: str) -> bool:
    """Weekdays and months come round again, so they lie on no line. Months of follow-up have no years beside them."""
    feature, words = study.features[name], "".join(words_of(name))
    if re.fullmatch("weekday|dayof(the)?week|dow|星期", words):
        return feature.high <= 7
    has_years = any(each.is_year for each in study.features.values()) or "date" in study.selection.set_aside.values()
    return bool(re.fullmatch("month|月份", words)) and (feature.low, feature.high) == (1, 12) and has_years


def _is_numbered(study: Study, name: str) -> bool:
    """From near zero, with hardly a number left out."""
    feature = study.features[name]
    return (
        abs(feature.low) <= 2 and feature.high - feature.low < 1.2 * feature.distinct and not is_occasion(study, name)
    )


def _followed_in_time(study: Study, names: list[str]) -> list[str]:
    """The units of a panel that has too few of them to cluster on."""
    times = [name for name in study.features if is_occasion(study, name)][:2]
    return [name for name in names if any(grid_fill(study, [name, time]) > 0.9 for time in times)]


def _following_no_line(model: FittedModel, least_shares: dict[str, float]) -> list[str]:
    study, fit, names = model.study, model.fit, list(least_shares)
    if not names or not fit or fit.exact or model.is_separated:
        return []
    found = []
    for working in working_fits_of(fit, study.subsample):
        for name in names:
            values = working.rows.column(name)
            # Clusters differ anyway, so a trait that has a value for nearly each follows no line.
            unit = working.rows.unit if study.groups is not None else None
            is_finely_cut = study.features[name].distinct > (fit.robust.clusters or 0) / 2
            if unit is not None and is_finely_cut and between_shares(values[:, None], unit)[0] > 1 - 1e-9:
                continue
            (levels, sizes), smooth = np.unique(values, return_counts=True), working
            # A level of its own would hide an outlier.
            if (fit.cooks[working.rows.index[np.isin(values, levels[sizes == 1])]] > _RULING_COOKS).any():
                continue
            # Along many levels, a parabola is a curve. Three or four can lie on one by chance.
            powers = (values - values.mean()) ** np.array([[2], [3]] if len(levels) > 6 else [[2]])
            if len(levels) > 4 and (bend := working.addition(powers, robust=False)):
                smooth = working.with_addition(bend)
            addition = smooth.addition((values == levels[1:, None]).astype(float))
            # In a large file, a weak feature's means can jump about by little, and yet by more than they trend.
            trend = fit.feature_tests[name][0].statistic / fit.n if name in fit.strength else np.inf
            least = min(least_shares[name], trend) if least_shares[name] == _LEAST_SHARE else least_shares[name]
            if addition and addition.p_value * len(names) * fit.blocks < FAIL_P and addition.share > least:
                found.append(name)
    return list(dict.fromkeys(found))
