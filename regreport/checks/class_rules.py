"""Classes that follow by a rule from one column, or from the sum or difference of two."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from regreport.checks.cuts import band_boundaries, is_cut
from regreport.checks.finding import Relation
from regreport.checks.identities import Derived, other_ways_to
from regreport.data.study import Study
from regreport.runtime.arrays import Mask, Vector
from regreport.solvers.descriptive import ranks_of

_MOST_PAIRED, _TRIED_PAIRS, _MANY_ROWS, _SEARCHED_ROWS = 200, 12, 100, 3000
# A rule with data-entry slips, and a near giveaway, may misclassify these shares of the smaller class.
_MOST_SLIPS, _MOST_MISSED = 0.15, 0.5
# Noise misclassifies rows next to the cut. Slips lie this many times their own count away from it, in ranks.
_FAR = 4
# A plan and its outcome have this rank correlation, and either alone misses this much of the smaller class.
_ALIKE, _USELESS = 0.95, 0.9
# Beyond this rank correlation, the two sides of a rule measure one thing before and after.
_RELATED, _MORE_VALUES = 0.3, 1.25
# Columns that are added or compared are on one scale: their standard deviations differ by less than this factor.
_ONE_SCALE = 10
# Next to a true threshold, the density of rows is at least this share of that amid the sparser class.
_CROWDED = 0.5
# In a two-column rule with slips, either column alone must misclassify this share of the smaller class.
_NEEDS_BOTH = 0.3


class Cut(NamedTuple):
    """The threshold on some values that best separates one class from the rest."""

    low: float
    high: float
    is_above: bool
    wrong: Mask

    @classmethod
    def of(cls, values: Vector, is_in: Mask) -> "Cut":
        distinct, codes = np.unique(values, return_inverse=True)
        if len(distinct) < 2:
            return cls(0, 0, True, np.ones(len(values), bool))
        errors = np.count_nonzero(~is_in) + np.bincount(codes, 2.0 * is_in - 1).cumsum()[:-1]
        at = int(np.minimum(errors, len(values) - errors).argmin())
        is_above = bool(errors[at] < len(values) / 2)
        return cls(distinct[at], distinct[at + 1], is_above, ((codes > at) == is_above) != is_in)


def class_rules(study: Study, numbers: dict[str, Vector], expected: list[str]) -> Iterator[Derived]:
    """Yield rules that give the class, ignoring sorted columns. `expected` lists those named after the target."""
    numbers = unsorted(numbers)
    y = study.subsample.y
    if len(study.classes) > 2:
        yield from bands(study, numbers, expected)
    if len(study.classes) > 3:
        return
    rows = slice(None, None, 1 + len(y) // _SEARCHED_ROWS)
    found = []
    for code in range(1, 2) if len(study.classes) == 2 else range(3):
        is_in, table = y[rows] == code, {name: x[rows] for name, x in numbers.items()}
        if not (n_minority := min(is_in.sum(), (~is_in).sum())):
            continue
        alone = {name: Cut.of(x, is_in).wrong.sum() / n_minority for name, x in table.items()}
        tried = [(alone[name], code, {name: 1}) for name in table if len(study.classes) == 2]
        for terms in _likely_pairs(table, is_in):
            narrow, wide = sorted(table[name].std() for name in terms)
            if wide > _ONE_SCALE * narrow:
                continue
            missed = Cut.of(_total(terms, table), is_in).wrong.sum() / n_minority
            # Where one column alone separates the classes, the other only fits the noise.
            if missed < (best := min(alone[name] for name in terms)) and missed <= best / 2 and best * n_minority >= 5:
                tried.append((missed, code, terms))
        found += [each for each in tried if each[0] <= _MOST_MISSED]
    for _, code, terms in sorted(found, key=lambda each: (each[0], len(each[2]), -each[1]))[:_TRIED_PAIRS]:
        yield from _rule(study, code, terms, bool({*terms} & {*expected}))


def unsorted(numbers: dict[str, Vector]) -> dict[str, Vector]:
    return {name: x for name, x in numbers.items() if (np.diff(x) < 0).any() and (np.diff(x) > 0).any()}


def _total(terms: dict[str, int], table: dict[str, Vector]) -> Vector:
    """Return the signed sum of the terms, rounded so that equal sums of decimals compare equal."""
    return np.round(np.sum([sign * table[name] for name, sign in terms.items()], axis=0), 9)


def _likely_pairs(table: dict[str, Vector], is_in: Mask) -> Iterator[dict[str, int]]:
    """Yield the sums and differences of two winsorised columns that are most correlated with the class."""
    if len(names := list(table)[:_MOST_PAIRED]) < 2:
        return
    cells = np.array([table[name].clip(*np.quantile(table[name], [0.01, 0.99])) for name in names])
    cov, (first, second) = np.cov(cells, is_in), np.triu_indices(len(names), 1)
    for sign in (-1, 1):
        variance = cov[first, first] + cov[second, second] + 2 * sign * cov[first, second]
        strength = (cov[-1, first] + sign * cov[-1, second]) / np.sqrt(variance.clip(1e-100))
        for at in np.argsort(-np.abs(strength))[:_TRIED_PAIRS]:
            pair = (names[first[at]], names[second[at]])
            yield dict(zip(pair[:: -1 if sign < 0 > strength[at] else 1], (1, sign), strict=True))


def _rule(study: Study, code: int, terms: dict[str, int], is_expected: bool) -> Iterator[Derived]:
    table, is_in, names = {name: study.values_of(name) for name in terms}, study.y == code, list(terms)
    cut = Cut.of(values := _total(terms, table), is_in)
    slips, n_minority = np.count_nonzero(cut.wrong), min(is_in.sum(), (~is_in).sum())
    distances = np.abs(ranks_of(values)[cut.wrong] - np.count_nonzero(values <= cut.low))
    are_slips = not slips or (slips <= _MOST_SLIPS * n_minority and np.median(distances) > _FAR * (slips + 2))
    is_plain = not slips and (len(names) == 1 or cut.low <= 0 <= cut.high)
    is_expected = is_plain and (is_expected or len(values) >= _MANY_ROWS or len(names) == 2)
    relation = Relation(
        kind="rule",
        subject=study.target.name,
        formula=_spelled(terms, cut),
        columns=names,
        level=study.classes[code],
        share=1 - slips / len(values),
    )
    alike = np.corrcoef([*map(ranks_of, table.values())])[0, 1] if -1 in terms.values() else 0
    missed = {name: Cut.of(x, is_in).wrong.sum() / n_minority for name, x in table.items()}
    is_rule = are_slips and is_cut(1.0 * is_in[~cut.wrong], values[~cut.wrong], is_expected)
    is_rule = is_rule and (is_plain or _is_crowded(values, cut))
    # Where one column nearly separates the classes, a second that fixes only some errors is just another predictor.
    is_rule = is_rule and not (slips and len(names) == 2 and min(missed.values()) < _NEEDS_BOTH)
    is_plan_and_outcome = alike > _ALIKE and n_minority >= _MANY_ROWS / 2 and min(missed.values()) > _USELESS
    if is_plan_and_outcome or (is_rule and alike > _RELATED):
        # An outcome takes more values than its plan. Failing that, the column that predicts better alone stays.
        few, many = sorted((len(np.unique(x)), name) for name, x in table.items())
        later = many[1] if many[0] > _MORE_VALUES * few[0] else max(names, key=missed.__getitem__)
        aside = [later, *other_ways_to(study, [later], names)]
        yield Derived("giveaway", aside, relation | {"derived": [later]})
    elif is_rule:
        yield Derived("rule", list(dict.fromkeys([*names, *other_ways_to(study, names, [])])), relation)


def _is_crowded(values: Vector, cut: Cut) -> bool:
    """Return whether rows crowd the cut, as at a true threshold. Well-separated classes leave a trough there."""
    sides = [cut.low - values[values <= cut.low], values[values >= cut.high] - cut.high]
    width = min(np.median(side) for side in sides)
    amid = min(np.count_nonzero(np.abs(side - np.median(side)) <= width / 2) for side in sides)
    return all(np.count_nonzero(side <= width / 2) >= _CROWDED * amid / 2 for side in sides)


def _spelled(terms: dict[str, int], cut: Cut) -> str:
    edge = _roundest(cut.low, cut.high)
    sign = [["≤", "<"], [">", "≥"]][cut.is_above][bool(edge == cut.high)]
    if -1 not in terms.values():
        return f"{' + '.join(terms)} {sign} {edge:.12g}"
    first, second = terms
    if edge < 0:
        return f"{second} − {first} {sign.translate(str.maketrans('<≤>≥', '>≥<≤'))} {-edge:.12g}"
    return f"{first} − {second} {sign} {edge:.12g}" if edge else f"{first} {sign} {second}"


def bands(study: Study, numbers: dict[str, Vector], expected: list[str]) -> Iterator[Derived]:
    for name, x in numbers.items():
        is_expected = len(x) >= _MANY_ROWS or name in expected
        if study.features[name].distinct > 2 * study.target.distinct and is_cut(study.subsample.y, x, is_expected):
            if (seams := band_boundaries(study.y, values := study.values_of(name))) is None:
                continue
            ordered = np.sort(values)
            edges = [_roundest(ordered[seam], ordered[seam + 1]) for seam in seams]
            relation = Relation(kind="bands", subject=study.target.name, formula=name, columns=[name], edges=edges)
            yield Derived("rule", [name, *other_ways_to(study, [name], [])], relation)


def _roundest(low: float, high: float) -> float:
    """Return the number with the fewest digits between `low` and `high`."""
    steps = (10.0**power for power in range(15, -13, -1))
    inside = (float(f"{np.ceil(low / step - 1e-9) * step + 0.0:.12g}") for step in steps)
    return next((each for each in inside if low <= each <= high), float(low))
