"""Features that were made from the target, or that it was made from: a transform, a cut, a factor or a part of it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import special

from regreport.checks.identities import (
    addends,
    bounds,
    factors_from,
    is_rescaled,
    last_digit,
    margins,
    own_rates,
    product_formula,
    sum_formula,
    summing_pair,
)
from regreport.data.study import Study
from regreport.data.vocabulary import OCCASION, telling_words
from regreport.inference.fit import Fit
from regreport.reading.names import words_of
from regreport.runtime.arrays import Indices, Matrix, Vector
from regreport.solvers.descriptive import ranks_of
from regreport.solvers.least_squares import least_squares
from regreport.solvers.summary import Summary

_FEWEST_ROWS = 20
_COMPARED_ROWS = 500
_MOST_BANDS = 12
_MOST_FACTORS = 40
# Rounding leaves less than this share of the variance; a measured law leaves more.
_ROUNDING = 1e-4
# Whole numbers near zero can leave this much.
_COARSEST = 2e-3
# How far from 0 or ±1 the exponent of a factor, or the coefficient of a summand, may be.
_SLACK = 0.02
# Between two bands of a cut, the gap is at most this many times those between neighbouring values.
_WIDEST_SEAM = 8
_FEWEST_CROSSINGS = 3.5
# Of a part: its correlation with the whole, and its share of it.
_CLOSE, _LEAST_PART = 0.8, 0.02
_FIRST_RANK, _RANK_LIKE = 5, 0.7
# Of the rows; the second where the target has few values, on which two ratings can well agree.
_MOSTLY_EQUAL, _ALL_BUT_EQUAL = 0.6, 0.95


class Derived(NamedTuple):
    # copy, cut, contest, rate, product, part or sum
    reason: str
    names: list[str]
    # What the target equals, where it was computed from them.
    formula: str | None = None


def derived_features(study: Study, fit: Fit | None) -> Derived | None:
    """None where setting them aside would leave no feature, unless the target was computed from them."""
    y = study.values_of(study.target.name, study.subsample.index)
    candidates = [Derived("part", _parts_of_a_class(study, y))] if study.classes else _candidates(study, fit, y)
    found = (each for each in candidates if each.names)
    return next((each for each in found if each.formula or len(each.names) < len(study.features)), None)


def _candidates(study: Study, fit: Fit | None, y: Vector) -> Iterator[Derived]:
    # Rates and addends match row by row, so they show in a few rows too.
    yield Derived("rate", own_rates(study, y))
    names = addends(study, y)
    whole = Derived("part", names, sum_formula(study, dict.fromkeys(names, 1.0), y))
    if len(study) >= _FEWEST_ROWS:
        yield Derived("copy", _transforms(study, y))
        yield Derived("copy", _mostly_equal(study, y))
        yield Derived("cut", _cuts(study, y))
        yield Derived("contest", _contests(study, y))
        yield _factors(study, y)
        yield Derived("rate", margins(study, y))
        summands = (_summands(fit) if fit else {}) or summing_pair(study, y)
        if len(summands) > 1:
            yield Derived("sum", list(summands), sum_formula(study, summands, y))
        # All the addends at once, since the rest would no longer add up without one.
        yield whole if len(names) > 1 else Derived("part", [])
        yield Derived("part", _parts(study, y))
        yield Derived("sum", bounds(study, y))
        yield Derived("sum", list(summands))
    yield whole


def _transforms(study: Study, y: Vector) -> list[str]:
    """The target in other units, its rank, its logarithm or root, or a column of which it is one; but for rounding."""
    if len(np.unique(first := y[:_COMPARED_ROWS])) < 10:
        return []
    order, found = np.argsort(first, kind="stable"), []
    for name, feature in study.features.items():
        x = study.subsample.column(name)[:_COMPARED_ROWS]
        if feature.is_category or not np.ptp(x):
            continue
        steps = np.diff(x[order])[np.diff(first[order]) > 0]
        if is_rescaled(x, first) or _is_rank(study, name, y):
            found.append(name)
        if name in found or not ((steps >= 0).all() or (steps <= 0).all()):
            continue
        pairs = [*((shape, x) for shape in _shapes(first)), *((shape, first) for shape in _shapes(x))]
        if any(1 - np.corrcoef(*pair)[0, 1] ** 2 < _ROUNDING / 100 for pair in pairs):
            found.append(name)
    return found


def _mostly_equal(study: Study, y: Vector) -> list[str]:
    """Columns that are the target on most rows, as pay in the local currency is."""
    found, (values, counts) = [], np.unique(y, return_counts=True)
    least = _MOSTLY_EQUAL if len(values) >= _FEWEST_ROWS else _ALL_BUT_EQUAL
    for name, feature in study.features.items():
        if feature.is_category or len(values) <= 2:
            continue
        x, blank = study.subsample.column(name), study.selection.blanks.get(name)
        # The commonest value, often zero, agrees for other reasons.
        rows = y != values[counts.argmax()]
        rows &= ~blank.is_gap[study.positions[study.subsample.index]] if blank else True
        if rows.sum() >= _FEWEST_ROWS and np.mean(x[rows] == y[rows]) >= least:
            found.append(name)
    return found


def _parts_of_a_class(study: Study, y: Vector) -> list[str]:
    """Columns that are named after the target, and are zero outside one of its classes."""
    found = []
    for name, feature in study.features.items():
        if not feature.is_category and is_named_after(name, study.target.name):
            within = y[study.subsample.column(name) != 0]
            if len(within) >= _FEWEST_ROWS and not np.ptp(within):
                found.append(name)
    return found


def _is_rank(study: Study, name: str, y: Vector) -> bool:
    """Whether it numbers the rows in the target's order, as a whole or within the levels of another feature.

    The periods of a series that only grows do so too, and are told by their name.
    """
    feature, rows = study.features[name], study.subsample
    if not 0 <= feature.low <= _FIRST_RANK or feature.distinct < _FEWEST_ROWS or OCCASION.occur_in(name):
        return False
    x = rows.column(name)
    if (2 * x % 1).any() or abs(correlation := np.corrcoef(x, ranks_of(y))[0, 1]) < _RANK_LIKE:
        return False
    sides = [rows.column(other) for other, each in study.features.items() if each.distinct <= _MOST_BANDS]
    for side in (np.zeros(len(x)), *sides):
        order = np.lexsort((np.sign(correlation) * y, x, side))
        is_within = np.diff(side[order]) == 0
        # Ranks leave hardly a number out, and repeat only where the target does.
        rises = is_within & (np.diff(y[order]) != 0)
        is_dense = np.count_nonzero(np.diff(x[order])[rises] >= 1) > 0.9 * rises.sum() and x.max() <= 2 * len(study)
        if is_dense and (np.sign(correlation) * np.diff(y[order])[is_within] >= 0).all():
            return True
    return False


def _shapes(values: Vector) -> list[Vector]:
    if values.min() < 0:
        return []
    return [np.sqrt(values), np.log1p(values), *([np.log(values)] if values.min() > 0 else [])]


def _cuts(study: Study, y: Vector) -> list[str]:
    """Levels that each hold a stretch of the target, with no natural gap between them."""
    distinct = np.unique(y)
    few_valued = [name for name, each in study.features.items() if each.distinct <= min(_MOST_BANDS, len(distinct) / 2)]
    if not few_valued:
        return []
    order, found = np.argsort(y, kind="stable"), []
    for name in few_valued:
        levels = study.subsample.column(name)[order]
        seams = np.flatnonzero(np.diff(levels))
        if len(seams) != len(np.unique(levels)) - 1 or not len(seams):
            continue
        below, above = y[order][seams], y[order][seams + 1]
        # A lone row can be the largest by chance.
        is_filled = min(seams[-1] + 1, len(y) - 1 - seams[0]) >= 5
        is_seamless = all(_is_seamless(distinct, low, high) for low, high in zip(below, above, strict=True))
        if not (is_filled and (below < above).all() and is_seamless):
            continue
        # A strong treatment can part the rows too, but then its groups thin out before they meet.
        crossings = min(_expected_crossings(scale, seams) for scale in [y[order], *_shapes(y[order])[2:]])
        if crossings >= (1 if is_named_after(name, study.target.name) else _FEWEST_CROSSINGS):
            found.append(name)
    return found


def _contests(study: Study, y: Vector) -> list[str]:
    """Flags that say whether the target exceeds another column, as won or lost, or over budget, do."""
    flags = [name for name, each in study.features.items() if each.distinct <= 3]
    amounts = [name for name, each in study.features.items() if not each.is_category and each.distinct > _MOST_BANDS]
    found = []
    for name in amounts[:_MOST_FACTORS] if flags else ():
        gaps = (y - study.subsample.column(name))[:_COMPARED_ROWS]
        sides = [gaps < 0, gaps > 0]
        for flag in flags if min(side.sum() for side in sides) >= _FEWEST_ROWS / 2 else ():
            below, above = (np.unique(study.subsample.column(flag)[:_COMPARED_ROWS][side]) for side in sides)
            # A strong treatment can part the rows too, but then few lie near the line.
            is_seamless = all(np.abs(gaps[side]).min() < 0.25 * min(gaps.std(), y.std()) for side in sides)
            if len(below) == len(above) == 1 and below != above and is_seamless:
                found.append(flag)
    return list(dict.fromkeys(found))


def _expected_crossings(ordered: Vector, seams: Indices) -> float:
    """How many rows would lie beyond their band's edges, if each band were a normal distribution."""
    edges = np.r_[-np.inf, (ordered[seams] + ordered[seams + 1]) / 2, np.inf]
    total = 0.0
    for band, low, high in zip(np.split(ordered, seams + 1), edges, edges[1:], strict=False):
        if np.ptp(band):
            total += (
                len(band) * special.ndtr(np.array([low - band.mean(), band.mean() - high]) / band.std(ddof=1)).sum()
            )
    return total


def _is_seamless(distinct: Vector, low: float, high: float) -> bool:
    at = int(np.searchsorted(distinct, low))
    around = np.diff(distinct[max(at - 5, 0) : at + 7])
    usual = (around.sum() - (high - low)) / max(len(around) - 1, 1)
    return bool(high - low <= _WIDEST_SEAM * usual)


def _factors(study: Study, y: Vector) -> Derived:
    """Where the target is a product or ratio of features: all, if it was computed; else the one that was."""
    none = Derived("rate", [])
    names = [name for name, each in study.features.items() if each.column.kind == "number" and each.low >= 0]
    if not 2 <= len(names) <= _MOST_FACTORS or y.min() < 0:
        return none
    factors = [factor for name in names for factor in factors_from(name, study.subsample.column(name), y)]
    values = np.array([*(factor.values for factor in factors), y])
    logs = np.log(values[:, y > 0])
    if len(factors) < 2 or logs.shape[1] < len(factors) + 10 or not np.ptp(logs[-1]):
        return none
    logs -= logs.mean(1, keepdims=True)
    roundings = np.array([_rounding_in_logs(each) for each in values[:, y > 0]])
    # Among features that are products of each other too, a regression on all would spread the exponents over them.
    subsets = (np.arange(len(factors)), _closest_pair(logs))
    found = (_whole_exponents(logs, roundings, subset) for subset in subsets)
    used = {factors[position]: power for position, power in next(filter(None, found), {}).items()}
    if formula := used and product_formula(used, y):
        return Derived("product", [factor.name for factor in used], formula)
    rising = [factor.name for factor, power in used.items() if power > 0]
    rates = [name for name in rising if (study.subsample.column(name) % 1).any() or _is_named_as_rate(name)]
    return Derived("rate", rates if 0 < len(rates) < len(rising) else rising)


def _closest_pair(logs: Matrix) -> Indices:
    """The two features whose product or ratio comes nearest to the last row, the target."""
    signed = np.vstack([logs[:-1], -logs[:-1]])
    misses = logs[-1] - logs[:-1]
    squares = (misses**2).sum(1)[:, None] - 2 * misses @ signed.T + (signed**2).sum(1)
    return np.unique(np.array(np.unravel_index(squares.argmin(), squares.shape)) % (len(logs) - 1))


def _whole_exponents(logs: Matrix, roundings: Vector, subset: Indices) -> dict[int, float]:
    """By position, the powers of these features whose product is the target but for rounding; or none."""
    target = logs[-1]
    solution = least_squares(Summary.of(logs[subset].T, target))
    exponents, total = solution.coef(), target @ target
    # A feature that hardly varies has an exponent that hardly matters, or is known.
    is_whole = np.abs(exponents - exponents.round()) * logs[subset].std(1) < _SLACK * target.std()
    rounding = roundings[subset] @ exponents.round() ** 2 + roundings[-1]
    is_identity = solution.rss < _ROUNDING * total + min(2 * rounding, _COARSEST * total) and is_whole.all()
    used = {int(position): power for position, power in zip(subset, exponents.round(), strict=True) if power}
    return used if is_identity and len(used) >= 2 and set(used.values()) <= {-1, 1, -2} else {}


def _rounding_in_logs(values: Vector) -> float:
    """The sum of squares that rounding to their last digit adds to the logarithms of these positive values."""
    return float(np.square(last_digit(values) / values).sum() / 12)


def _parts(study: Study, y: Vector) -> list[str]:
    """Amounts that never exceed the target, and often equal it or are a steady share of it."""
    if y.min() < 0 or study.target.distinct < 10:
        return []
    found = []
    for name, feature in study.features.items():
        if (
            feature.column.kind != "number"
            or feature.low < 0
            or feature.high > study.target.high
            or feature.distinct < 6
        ):
            continue
        x = study.subsample.column(name)
        if (x > y).any() or not np.ptp(x) or (correlation := np.corrcoef(x, y)[0, 1]) < 0.2:
            continue
        # A part is the whole about as often as it falls short by any one amount.
        shortfalls, counts = np.unique((y - x)[y > np.quantile(y, 0.25)], return_counts=True)
        is_often_all = len(counts) > 0 and shortfalls[0] == 0 and counts[0] >= max(3, len(y) / 100, counts.max() / 2)
        is_likely = correlation > _CLOSE and is_named_after(name, study.target.name) and _is_steady_share(x, y)
        if is_often_all or is_likely or (correlation > _CLOSE and _is_random_share(x, y)):
            found.append(name)
    return found


def _is_steady_share(x: Vector, y: Vector) -> bool:
    """Whether it is of the target's kind, and about the same part of it where the target is low and where high."""
    is_high = y > np.median(y)
    if not is_high.any() or not y[~is_high].any() or ((y % 1).any() and not (x % 1).any()):
        return False
    low, high = (x[rows].sum() / y[rows].sum() for rows in (~is_high, is_high))
    return bool(min(low, high) > max(_LEAST_PART, max(low, high) / 1.5))


def _is_named_as_rate(name: str) -> bool:
    return bool(re.search(r"(?i)per|rate|ratio|share|pct|率", name))


def is_named_after(name: str, target: str) -> bool:
    if not (stems := telling_words(target)):
        return False
    spelled = "".join(words_of(name))
    is_ratio = _is_named_as_rate(name) or re.search(r"(?i)log|sqrt", name)
    return len("".join(stems)) >= 2 + name.isascii() and all(stem in spelled for stem in stems) and not is_ratio


def _is_random_share(x: Vector, y: Vector) -> bool:
    """Whether each thing that the target counts seems to be in the part with one fixed chance."""
    share, counted = x.sum() / y.sum(), y > 0
    if (x % 1).any() or (y % 1).any() or not 0.05 < share < 0.999 or y.max() < 4 * max(y.min(), 1):
        return False
    dispersion = np.mean((x - share * y)[counted] ** 2 / (y[counted] * share * (1 - share)))
    return bool(0.7 < dispersion < 1.5 and len(y) >= 100)


def _summands(fit: Fit) -> dict[str, float]:
    """Where the target is the sum or difference of some features, those, with their signs."""
    study = fit.study
    if study.scale or fit.blocks > 1 or fit.df_residual < 10:
        return {}
    if (misfit := fit.linear_misfit()) is None or misfit.var() > _ROUNDING * study.target.sd**2:
        return {}
    if misfit.var() > _ROUNDING / 10 * study.target.sd**2 + last_digit(study.subsample.y) ** 2:
        return {}
    found: dict[str, float] = {}
    for term, coefficient in zip(fit.design.terms, fit.original_coef, strict=True):
        spread = np.prod([atom.spread**power for atom, power in term.factors])
        if term.factors and abs(coefficient) * spread > _SLACK * study.target.sd / 10:
            if abs(abs(coefficient) - 1) > _SLACK:
                return {}
            found |= dict.fromkeys(term.variables, float(np.sign(coefficient)))
    return found
