"""Steps for whole numbers that are labels rather than amounts."""

import re

import numpy as np
from scipy.optimize import isotonic_regression

from regreport.checks.added_terms import working_fits_of
from regreport.checks.finding import FAIL_P
from regreport.data.grids import grid_fill
from regreport.data.study import Study
from regreport.data.vocabulary import CODE, OCCASION, UNIT
from regreport.fitting.comparisons.screen import Screen
from regreport.fitting.model import FittedModel
from regreport.selection.rewriting import without
from regreport.selection.steps.units import between_shares, is_heaped_amount, is_occasion
from regreport.spec.names import words_of
from regreport.spec.revision import Revision

_FEW_LEVELS, _MOST_NAMED, _MOST_LEVELS = 10, 20, 40
_FEWEST_ROWS_PER_LEVEL = 3
# The levels must explain this share of the residual variance, beyond what a line or a parabola does.
_LEAST_SHARE, _LARGE_SHARE = 0.02, 0.1
# Up to this many values are labels if a line misses this share of what their means explain.
_FEW_LABELS, _OFF_LINE = 5, 0.2
# Means move one way if a staircase misses under this share of their variance.
_OFF_STAIRS = 0.1
_COOKS_LIMIT = 1.0
_SMOOTH, _ROWS_PER_RUN = 0.4, 10


def codes(model: FittedModel) -> Revision | None:
    """Make few-valued integers categorical if their means are nonlinear, or they are panel units or named as codes."""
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
    # Codes count up from 0 or 1. Other numbers can have erratic means too, but need stronger evidence.
    from_one = [name for name in numbered if study.features[name].low in (0, 1)]
    likely = [name for name in from_one if study.features[name].distinct <= _MOST_NAMED and not _is_count_name(name)]
    likely = [name for name in likely if not _is_bell_shaped(study, name)]
    shares = {name: _LEAST_SHARE if name in likely else _LARGE_SHARE for name in numbered}
    shares |= {name: 0.0 for name in numbered if _ends_as_code(name)}
    shares = {name: share for name, share in shares.items() if not _is_monotone(study, name)}
    found = [*named, *_followed_in_time(study, likely), *_nonlinear_features(model, shares)]
    found = list(dict.fromkeys([*found, *_out_of_order(study, likely)]))
    if not found:
        return None
    return Revision("codes", ["linearity"], {"categorical": (*model.spec.categorical, *found)}, found)


def numbered_labels(model: FittedModel) -> Revision | None:
    """Drop a feature that only numbers the levels of a category, such as an item number beside its description."""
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
    """Drop a feature that numbers the combinations of several others, as a product number does its specifications."""
    study, rows = model.study, model.study.subsample
    few = [name for name, each in study.features.items() if each.distinct <= _FEW_LEVELS]
    for name, each in study.features.items():
        if each.is_category or not _MOST_NAMED < each.distinct <= len(rows) / 2 or (rows.column(name) % 1).any():
            continue
        # Amounts computed from the other features, such as prices, skip most integers in their range.
        if each.high - each.low > _FEW_LEVELS * each.distinct or is_occasion(study, name):
            continue
        _, first, levels = np.unique(rows.column(name), return_index=True, return_inverse=True)
        parts = [other for other in few if np.array_equal(rows.column(other)[first][levels], rows.column(other))]
        if len(parts) > 1 and np.unique(rows.only(parts).values[:, first], axis=1).shape[1] == len(first):
            return Revision("twins", ["collinearity"], without(model, [name]), [name], {"repeated": parts})
    return None


def _is_monotone(study: Study, name: str) -> bool:
    """Return whether the target moves one way over many values, as it would along labels only by chance."""
    if study.features[name].distinct <= _FEW_LABELS + 2 or len(study.classes) > 2:
        return False
    _, codes, sizes = np.unique(study.subsample.column(name), return_inverse=True, return_counts=True)
    means = np.bincount(codes, study.subsample.y - study.subsample.y.mean()) / sizes
    fits = (isotonic_regression(means, weights=sizes, increasing=rises).x for rises in (True, False))
    return any(sizes @ (means - each) ** 2 < _OFF_STAIRS * (sizes @ means**2) for each in fits)


def _is_bell_shaped(study: Study, name: str) -> bool:
    """Return whether frequencies fall smoothly on both sides of the mode, as they do for amounts but not labels."""
    sizes = np.unique(study.subsample.column(name), return_counts=True)[1]
    if len(sizes) <= _FEW_LEVELS or max(sizes[0], sizes[-1]) > sizes.max() / 4:
        return False
    # This is von Neumann's ratio, which is near 1 for frequencies in random order.
    return bool(np.square(np.diff(sizes)).mean() / 2 < _SMOOTH * sizes.var())


def _ends_as_code(name: str) -> bool:
    """Return whether the name ends like a code's, as `fish_family` does and `fish_per_family` does not."""
    *first, last = words_of(name) or [""]
    is_measure = any(word in ("per", "in", "of", "at") or OCCASION.occur_in(word) for word in first)
    return not (is_measure or _is_count_name(name)) and (UNIT.occur_in(last) or CODE.occur_in(last))


def _labels_runs(study: Study, name: str) -> bool:
    """Return whether the rows come in long runs of one value. Doses can too, so the name must also suggest a code."""
    if not _ends_as_code(name) or study.features[name].low > 1:
        return False
    values = study.values_of(name)
    return bool(np.count_nonzero(np.diff(values)) < len(values) / _ROWS_PER_RUN)


def _is_count_name(name: str) -> bool:
    return name.casefold().startswith(("n_", "n.", "n ", "num", "no_", "no.", "total"))


def _is_named_as_code(study: Study, name: str) -> bool:
    """Return whether the name marks a code. `n_sites` is a count, and a `colour` with many values is a score."""
    feature = study.features[name]
    if _is_count_name(name) or feature.low < 0:
        return False
    if UNIT.are_all_of(name) and feature.low <= 1 and feature.distinct <= _MOST_NAMED:
        levels = np.unique(study.values_of(name), return_inverse=True)[1]
        return feature.distinct <= _FEW_LEVELS or not is_heaped_amount(study, name, levels)
    if feature.distinct <= _FEW_LEVELS and _labels_runs(study, name):
        return True
    return _is_place_in_calendar(study, name) or (CODE.are_all_of(name) and feature.distinct <= _FEW_LEVELS)


def _is_place_in_calendar(study: Study, name: str) -> bool:
    """Return whether the feature is a cyclic weekday or month. Months of follow-up have no years beside them."""
    feature, words = study.features[name], "".join(words_of(name))
    if re.fullmatch("weekday|dayof(the)?week|dow|星期", words):
        return feature.high <= 7
    has_years = any(each.is_year for each in study.features.values()) or "date" in study.selection.set_aside.values()
    return bool(re.fullmatch("month|月份", words)) and (feature.low, feature.high) == (1, 12) and has_years


def _is_numbered(study: Study, name: str) -> bool:
    """Return whether the values count up from near zero, with hardly a number skipped."""
    feature = study.features[name]
    return (
        abs(feature.low) <= 2 and feature.high - feature.low < 1.2 * feature.distinct and not is_occasion(study, name)
    )


def _followed_in_time(study: Study, names: list[str]) -> list[str]:
    """Return the features that identify the units of a panel, which has too few of them to cluster on."""
    times = [name for name in study.features if is_occasion(study, name)][:2]
    return [name for name in names if any(grid_fill(study, [name, time]) > 0.9 for time in times)]


def _out_of_order(study: Study, names: list[str]) -> list[str]:
    """Return the features whose few unadjusted means follow no line. Other features can hide that in a small table."""
    names = [name for name in names if study.features[name].distinct <= _FEW_LABELS]
    if not names or study.groups is not None:
        return []
    screen, found = Screen(study), []
    for name in names:
        whole = screen.alone[name]
        beyond_line = screen.beside(screen.line_of(name)).gain(name)
        if beyond_line.p_value * len(names) < FAIL_P and beyond_line.share > max(_LEAST_SHARE, _OFF_LINE * whole.share):
            found.append(name)
    return found


def _nonlinear_features(model: FittedModel, least_shares: dict[str, float]) -> list[str]:
    study, fit, names = model.study, model.fit, list(least_shares)
    if not names or not fit or fit.exact or model.is_separated:
        return []
    found = []
    for working in working_fits_of(fit, study.subsample):
        for name in names:
            values = working.rows.column(name)
            # Clusters differ anyway, so a cluster-level feature with a value for nearly each never follows a line.
            unit = working.rows.unit if study.groups is not None else None
            is_finely_cut = study.features[name].distinct > (fit.robust.clusters or 0) / 2
            if unit is not None and is_finely_cut and between_shares(values[:, None], unit)[0] > 1 - 1e-9:
                continue
            (levels, sizes), smooth = np.unique(values, return_counts=True), working
            # A level of its own would hide an outlier.
            if (fit.cooks[working.rows.index[np.isin(values, levels[sizes == 1])]] > _COOKS_LIMIT).any():
                continue
            # Across many levels, a parabola is a real curve. Three or four levels can lie on one by chance.
            powers = (values - values.mean()) ** np.array([[2], [3]] if len(levels) > 6 else [[2]])
            if len(levels) > 4 and (bend := working.addition(powers, robust=False)):
                smooth = working.with_addition(bend)
            addition = smooth.addition((values == levels[1:, None]).astype(float))
            # In a large file, a weak feature's means can scatter only a little, yet by more than they trend.
            trend = fit.feature_tests[name][0].statistic / fit.n if name in fit.strength else np.inf
            least = min(least_shares[name], trend) if least_shares[name] == _LEAST_SHARE else least_shares[name]
            if addition and addition.p_value * len(names) * fit.blocks < FAIL_P and addition.share > least:
                found.append(name)
    return list(dict.fromkeys(found))
