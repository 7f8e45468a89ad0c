"""Columns that restate the target row by row: its share of the row's size, its addends, factors or bounds."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from regreport.data.study import Study
from regreport.runtime.arrays import Vector

_FEWEST_MATCHES = 5
# Of a rate's range, what rounding may move it by.
_ROUNDING = 0.01
# Published tables have slips, so a sum need only hold in this share of the rows that are not all zero.
_MOSTLY = 0.85
_MOST_ADDENDS = 16
# In units of the target's last digit.
_APART = 10
_PROBED_ROWS, _MOST_PAIRED = 8, 200
# Of the variance: more than this is no rounding, however coarse the digits.
_MOST_ROUNDED = 1e-3


def own_rates(study: Study, y: Vector) -> list[str]:
    """The target over its exposure or trials, per any power of ten; and of trials, the share that is left."""
    if not (size := study.settings.model_spec.size):
        return []
    option, column = size
    sizes = study.values_of(column, study.subsample.index) + (y if option == "failures" else 0)
    counted = sizes > 0
    rate = y[counted] / sizes[counted]
    if len(np.unique(rate)) < _FEWEST_MATCHES:
        return []
    rates = [rate] if option == "exposure" else [rate, 1 - rate]
    return [
        name
        for name in _amounts(study)
        if any(is_multiple(study.subsample.column(name)[counted], each) for each in rates)
    ]


def margins(study: Study, y: Vector) -> list[str]:
    """A target that can be negative over another column, as a margin is profit over sales."""
    rows = study.subsample
    signed = [name for name, each in study.features.items() if each.column.kind == "number" and each.low < 0]
    alike = [name for name in signed if y.min() < 0 and (rows.column(name) * y >= 0).all()]
    bases = [rows.column(name) for name in _amounts(study) if alike and study.features[name].low > 0]
    return [name for name in alike if any(is_multiple(np.abs(rows.column(name)), np.abs(y) / each) for each in bases)]


def _amounts(study: Study) -> list[str]:
    return [name for name, each in study.features.items() if each.column.kind == "number" and each.low >= 0]


def is_multiple(values: Vector, rate: Vector) -> bool:
    if values.sum() <= 0 or not np.ptp(rate):
        return False
    scaled = rate * 10 ** np.round(np.log10(values.sum() / rate.sum()))
    return bool(np.abs(values - scaled).max() <= _ROUNDING * np.ptp(scaled))


def addends(study: Study, y: Vector) -> list[str]:
    """Amounts whose sum is the target in nearly every row, but for their rounding."""
    if y.min() < 0 or study.target.distinct < 3:
        return []
    columns = {name: study.subsample.column(name) for name in _amounts(study) if study.features[name].mean < y.mean()}
    names = [name for name, x in columns.items() if np.mean(x <= y) >= _MOSTLY][:_MOST_ADDENDS]
    if len(names) < 2:
        return []
    weights = np.linalg.lstsq(np.array([columns[name] for name in names]).T, y)[0]
    fitted = [name for name, weight in zip(names, weights, strict=True) if round(weight) == 1]
    step = last_digit(y) if (y % 1).any() else 0
    for subset in [names, fitted, *combinations(names, 2)]:
        parts = np.array([columns[name] for name in subset]).reshape(-1, len(y))
        total = parts.sum(0)
        matches = (np.abs(total - y) <= min(step * len(subset) / 2, _ROUNDING * y.std()) + 1e-9 * y) & (y > 0)
        is_usual = matches.sum() >= max(_FEWEST_MATCHES, _MOSTLY * np.count_nonzero(total + y))
        if len(subset) > 1 and is_usual and parts[:, matches].any(1).all():
            return list(subset)
    return []


def bounds(study: Study, y: Vector) -> list[str]:
    """Two columns between which the target lies halfway, but for its last digit."""
    step = last_digit(y) or 1e-4
    names = [name for name, each in study.features.items() if each.column.kind == "number"]
    # Nearly every pair fails on a few rows, which are tried for all later columns at once.
    probed = np.argsort(y)[np.linspace(0, len(y) - 1, _PROBED_ROWS).astype(int)]
    cells = np.array([study.subsample.column(name)[probed] for name in names]).reshape(-1, _PROBED_ROWS).T.copy()
    for place, name in enumerate(names):
        misses = np.abs((cells[:, [place]] + cells[:, place + 1 :]) / 2 - y[probed, None])
        for other in (names[place + 1 + each] for each in np.flatnonzero(misses.max(0) <= 1.01 * step).tolist()):
            first, second = study.subsample.column(name), study.subsample.column(other)
            is_centred = abs((study.features[name].mean + study.features[other].mean) / 2 - study.target.mean) <= step
            # Columns that all but agree would have anything near them halfway.
            are_apart = np.std(first - second) > _APART * step
            if is_centred and are_apart and np.abs((first + second) / 2 - y).max() <= 1.01 * step:
                return [name, other]
    return []


def last_digit(values: Vector) -> float:
    """The place to which they are rounded; 0 past four decimals."""
    steps = (10.0**-digits for digits in range(5) if np.allclose(values, values.round(digits), rtol=1e-12, atol=0))
    return next(steps, 0.0)


@dataclass(frozen=True, eq=False)
class Factor:
    name: str
    spelled: str
    values: Vector


def factors_from(name: str, x: Vector, y: Vector) -> list[Factor]:
    """A column that is zero where the target is not can only be a discount on it."""
    if ((x > 0) | (y == 0)).all():
        return [Factor(name, name, x)]
    if x.max() >= 100:
        return []
    return [Factor(name, f"(1 − {name})", 1 - x) if x.max() < 1 else Factor(name, f"(1 − {name} / 100)", 1 - x / 100)]


def product_formula(powers: Mapping[Factor, float], y: Vector) -> str | None:
    """None if a factor was computed from the target. That one then has the digits to spare, or the rounding error."""
    counted = y > 0
    product = np.prod([factor.values[counted] ** power for factor, power in powers.items()], axis=0)
    constant = float(f"{np.median(y[counted] / product):.4g}")
    if not _is_computed(y[counted], constant * product, [factor.values for factor in powers]):
        return None
    above = [f"{constant:g}"] * (constant != 1) + [factor.spelled for factor, power in powers.items() if power > 0]
    below = [factor.spelled + "²" * int(power == -2) for factor, power in powers.items() if power < 0]
    return " / ".join([" × ".join(above) or "1", *below])


def sum_formula(study: Study, signs: Mapping[str, float], y: Vector) -> str | None:
    if not signs or any(study.features[name].is_category for name in signs):
        return None
    ordered = sorted(signs, key=lambda name: -signs[name])
    terms = [study.subsample.column(name) for name in ordered]
    total = np.array([signs[name] for name in ordered]) @ terms
    if not _is_computed(y, total, terms, roundings=len(terms)):
        return None
    return " ".join(f"{'+' if signs[name] > 0 else '−'} {name}" for name in ordered).removeprefix("+ ")


def _is_computed(y: Vector, result: Vector, inputs: list[Vector], roundings: int = 1) -> bool:
    step = last_digit(y)
    is_exact = (np.abs(y - result) <= 0.51 * roundings * step + 1e-6 * np.abs(y)).all()
    # An unrounded factor was rather worked out from a rounded target. Terms of a sum are often finer than their total.
    return bool(is_exact and (not step or roundings > 1 or all(last_digit(np.round(each, 12)) for each in inputs)))


def is_rescaled(x: Vector, y: Vector) -> bool:
    """Whether one is the other in other units, but for the last digit of each."""
    if 1 - (correlation := np.corrcoef(x, y)[0, 1]) ** 2 > _MOST_ROUNDED:
        return False
    slope = correlation * y.std() / x.std()
    misses = y - y.mean() - slope * (x - x.mean())
    return bool(np.abs(misses).max() <= 0.6 * (last_digit(y) + abs(slope) * last_digit(x)) + 1e-4 * y.std())


def summing_pair(study: Study, y: Vector) -> dict[str, float]:
    """Two numbers whose sum or difference is the target, with their signs. Other identities can hide them in a fit."""
    names = [name for name, each in study.features.items() if each.column.kind == "number"][:_MOST_PAIRED]
    probed = np.argsort(y)[np.linspace(0, len(y) - 1, _PROBED_ROWS).astype(int)]
    cells = np.array([study.subsample.column(name)[probed] for name in names]).reshape(-1, _PROBED_ROWS)
    slack = min(1.01 * last_digit(y), _MOST_ROUNDED**0.5 * y.std()) + 1e-6 * y.std()
    for sign in (1.0, -1.0):
        misses = np.abs(cells[:, None] + sign * cells - y[probed]).max(2)
        for first, second in np.argwhere(misses <= slack).tolist():
            terms = [study.subsample.column(names[place]) for place in (first, second)]
            if (
                first != second
                and np.abs(terms[0] + sign * terms[1] - y).max() <= slack < min(map(np.std, terms)) / _APART
            ):
                return {names[first]: 1.0, names[second]: sign}
    return {}
