"""Features that were made from the target, or that it was made from: a transform, a cut, a factor or a part of it."""

import re
from collections.abc import Iterator

import numpy as np
from scipy.stats.contingency import crosstab

from regreport.checks.class_rules import bands, class_rules, unsorted
from regreport.checks.cuts import is_cut, shapes_of
from regreport.checks.finding import Relation
from regreport.checks.identities import (
    ROUNDING,
    Derived,
    Equation,
    Term,
    find_identity,
    is_named_as_rate,
    last_digit,
    numeric_terms,
    searched_target,
)
from regreport.checks.multiples import is_made_from
from regreport.checks.rates import (
    COMPARED_ROWS,
    FEWEST_RATES,
    FEWEST_ROWS,
    MOST_BANDS,
    MOST_PAIRED,
    MOST_ROUNDED,
    logged_ratios,
    numbers_of,
    own_rates,
    rates_by_level,
    rates_in_time,
    shares_of_two,
)
from regreport.data.study import Study
from regreport.data.vocabulary import OCCASION, telling_words
from regreport.runtime.arrays import Vector
from regreport.solvers.descriptive import ranks_of
from regreport.spec.names import words_of

# A part or a bound must have this correlation with the target, and a part must be this share of it.
_CLOSE, _LEAST_PART = 0.8, 0.02
# Levels that restate the smaller class may miss the first share of it. A flag that implies it must cover the second.
_MOST_MISSED, _LEAST_COVERED, _MANY_ROWS = 0.03, 0.25, 100
_FIRST_RANK, _RANK_LIKE = 5, 0.7
# A copy equals the target in this share of rows. The second is for targets with few values, as ratings often agree.
_MOSTLY_EQUAL, _ALL_BUT_EQUAL = 0.6, 0.95
_BOUNDS = {1: {"min", "minimum", "low", "lowest", "lower"}, -1: {"max", "maximum", "high", "highest", "upper"}}

_MOST_TERMS, _ROWS_PER_TERM = 6, 5
# A fit that leaves a smaller share of the variance is exact, and is reported as such with its terms kept.
_UNROUNDED = 1e-24


def derived_features(study: Study) -> Derived | None:
    """Return the first derived features found, or None. Those that would leave no feature need a relation to state."""
    y = study.values_of(study.target.name, study.subsample.index)
    found = (each for each in (_of_classes if study.classes else _of_numbers)(study, y) if each.names)
    return next((each for each in found if each.relation or len(each.names) < len(study.features)), None)


def _of_numbers(study: Study, y: Vector) -> Iterator[Derived]:
    # Rates and bookkeeping match row by row, so they show in a few rows too.
    has_rows = len(study) >= FEWEST_ROWS
    yield Derived("rate", own_rates(study, y))
    yield Derived("copy", _transforms(study, y) if has_rows else [])
    # Identities come before the looser tests, each of which would take one term and so hide the relation.
    yield find_identity(study)
    if has_rows:
        yield from weighted_sums(study)
        yield from logged_ratios(study, y)
        yield from shares_of_two(study, y)
        yield from _bounds(study, y)
        yield Derived("copy", _mostly_equal(study, y))
        yield Derived("multiple", [name for name, x in numbers_of(study).items() if is_made_from(x, y)])
        yield from rates_by_level(study, y)
        yield Derived("rate", rates_in_time(study, y))
        yield Derived("cut", _cuts(study, y))
        if 2 < study.target.distinct <= MOST_BANDS:
            yield from bands(study, unsorted(numbers_of(study)), [])
        yield from _contests(study, y)
        yield Derived("part", _parts(study, y))


def _of_classes(study: Study, y: Vector) -> Iterator[Derived]:
    if len(study) >= FEWEST_ROWS:
        named = [name for name in study.features if is_named_after(name, study.target.name)]
        yield from class_rules(study, numbers_of(study), named)
    yield Derived("part", _parts_of_a_class(study, y))
    yield Derived("giveaway", [name for name in study.features if _restates_a_class(study, name)])


def _restates_a_class(study: Study, name: str) -> bool:
    """Return whether a feature's levels give the class with few errors, or it is a flag implying the rarer class."""
    if len(study) < _MANY_ROWS:
        return False
    x = study.subsample.column(name)
    if study.features[name].distinct > MOST_BANDS:
        # An amount can be a flag too, as a refund is where there was a complaint.
        if study.features[name].is_category or not np.mean(x == 0) > 0.5:
            return False
        x = x != 0
    counts = crosstab(x, study.subsample.y).count
    totals, errors = counts.sum(0), counts.sum() - counts.max(1).sum()
    rarer = counts[:, totals.argmin()]
    implies = (rarer >= max(_MANY_ROWS, _LEAST_COVERED * totals.min())) & (rarer >= 0.998 * counts.sum(1))
    # Without any error the classes are separated, which is judged together with the other features.
    return bool(errors and (errors <= _MOST_MISSED * totals.min() or (counts.shape == (2, 2) and implies.any())))


def _is_rescaled(x: Vector, y: Vector) -> bool:
    """Return whether `x` is `y` in other units, allowing for the last digit of each."""
    if 1 - (correlation := np.corrcoef(x, y)[0, 1]) ** 2 > MOST_ROUNDED:
        return False
    slope = correlation * y.std() / x.std()
    residuals = y - y.mean() - slope * (x - x.mean())
    return bool(np.abs(residuals).max() <= 0.6 * (last_digit(y) + abs(slope) * last_digit(x)) + 1e-4 * y.std())


def _transforms(study: Study, y: Vector) -> list[str]:
    """Find features that, up to rounding, rescale, rank or clip the target, or are tied to it by a log or a root."""
    if len(np.unique(first := y[:COMPARED_ROWS])) < 10:
        return []
    order, found = np.argsort(first, kind="stable"), []
    for name, feature in study.features.items():
        x = study.subsample.column(name)[:COMPARED_ROWS]
        if feature.is_category or not np.ptp(x):
            continue
        steps = np.diff(x[order])[np.diff(first[order]) > 0]
        if _is_rescaled(x, first) or _is_rank(study, name, y):
            found.append(name)
        if name in found or not ((steps >= 0).all() or (steps <= 0).all()):
            continue
        pairs = [*((shape, x) for shape in shapes_of(first)), *((shape, first) for shape in shapes_of(x))]
        if any(1 - np.corrcoef(*pair)[0, 1] ** 2 < ROUNDING / 100 for pair in pairs) or _is_clipped(x, first):
            found.append(name)
    return found


def _is_clipped(x: Vector, y: Vector) -> bool:
    """Return whether `x` is the target with a floor or a ceiling, as days late are of days taken."""
    inside = (x.min() < x) & (x < x.max())
    return (
        inside.sum() >= FEWEST_ROWS
        and len(np.unique(x[inside])) >= FEWEST_RATES
        and bool(np.ptp(y[inside]))
        and _is_rescaled(x[inside], y[inside])
    )


def _mostly_equal(study: Study, y: Vector) -> list[str]:
    """Find columns that equal the target in most rows, as pay in local currency does, or differ by a constant."""
    found, (values, counts) = [], np.unique(y, return_counts=True)
    least = _MOSTLY_EQUAL if len(values) >= FEWEST_ROWS else _ALL_BUT_EQUAL
    for name, feature in study.features.items():
        if feature.is_category or len(values) <= 2:
            continue
        x, blank = study.subsample.column(name), study.selection.blanks.get(name)
        # The commonest value, often zero, agrees for other reasons.
        rows = y != values[counts.argmax()]
        rows &= ~blank.is_gap[study.positions[study.subsample.index]] if blank else True
        if rows.sum() < FEWEST_ROWS:
            continue
        differences = x[rows] - y[rows]
        # An amount that is zero exactly where a count is, as the cost of claims is, results from what is counted.
        is_its_amount = feature.distinct > len(values) and np.array_equal(x == 0, y == 0) and 0.1 < np.mean(y == 0) < 1
        if np.mean(differences == 0) >= least or not np.ptp(differences) or is_its_amount:
            found.append(name)
    return found


def _parts_of_a_class(study: Study, y: Vector) -> list[str]:
    """Find columns that are named after the target and are zero outside one of its classes."""
    found = []
    for name, feature in study.features.items():
        if not feature.is_category and is_named_after(name, study.target.name):
            within = y[study.subsample.column(name) != 0]
            if len(within) >= FEWEST_ROWS and not np.ptp(within):
                found.append(name)
    return found


def _is_rank(study: Study, name: str, y: Vector) -> bool:
    """Return whether a feature ranks the rows by the target, overall or within the levels of another feature.

    The periods of a series that only grows do so too, and are told by their name.
    """
    feature, rows = study.features[name], study.subsample
    if not 0 <= feature.low <= _FIRST_RANK or feature.distinct < FEWEST_ROWS or OCCASION.occur_in(name):
        return False
    x = rows.column(name)
    if (2 * x % 1).any() or abs(correlation := np.corrcoef(x, ranks_of(y))[0, 1]) < _RANK_LIKE:
        return False
    groupings = [rows.column(other) for other, each in study.features.items() if each.distinct <= MOST_BANDS]
    for grouping in (np.zeros(len(x)), *groupings):
        order = np.lexsort((np.sign(correlation) * y, x, grouping))
        is_within = np.diff(grouping[order]) == 0
        # Ranks leave hardly a number out, and repeat only where the target does.
        rises = is_within & (np.diff(y[order]) != 0)
        is_dense = np.count_nonzero(np.diff(x[order])[rises] >= 1) > 0.9 * rises.sum() and x.max() <= 2 * len(study)
        if is_dense and (np.sign(correlation) * np.diff(y[order])[is_within] >= 0).all():
            return True
    return False


def _bounds(study: Study, y: Vector) -> Iterator[Derived]:
    """Yield two close columns that bound the target. The middle one of three heights is spared: it meets neither."""
    numbers, chosen = numbers_of(study), []
    for sign, words in _BOUNDS.items():
        margins = {name: sign * (y - x) for name, x in numbers.items() if np.mean(sign * (y - x) >= 0) >= 0.98}
        names = [
            name
            for name, margin in margins.items()
            if (words & {*words_of(name)} or (np.mean(margin == 0) > 0.01 and np.median(margin) < y.std() / 2))
            and np.mean(margin > 0) > 0.25
            and np.ptp(numbers[name])
            and np.corrcoef(ranks_of(numbers[name]), ranks_of(y))[0, 1] > _CLOSE
        ]
        chosen += sorted(names, key=lambda name: margins[name].mean())[:1]
    if len(chosen) == 2:
        low, target, high = (study.observed_values_of(name) for name in (chosen[0], study.target.name, chosen[1]))
        share = float(np.mean(((low <= target) & (target <= high))[np.isfinite(low + high)]))
        relation = Relation(kind="between", subject=study.target.name, formula="", columns=chosen, share=share)
        yield Derived("bounds", chosen, relation)


def _cuts(study: Study, y: Vector) -> list[str]:
    few = min(MOST_BANDS, len(np.unique(y)) / 2)
    names = [
        name
        for name, each in study.features.items()
        if each.distinct <= few and not flags_structural_zeros(study, name, y)
    ]
    return [name for name in names if is_cut(study.subsample.column(name), y, is_named_after(name, study.target.name))]


def flags_structural_zeros(study: Study, name: str, y: Vector) -> bool:
    """Return whether a feature flags the target's zeros, as closed hours do, where they are too many to be natural."""
    if study.features[name].distinct != 2 or y.min() != 0 or is_named_after(name, study.target.name):
        return False
    counts, x = np.unique(y, return_counts=True)[1], study.subsample.column(name)
    return bool(10 * counts[1:2].sum() < counts[0] < len(y) / 2 and np.array_equal(x == x[y.argmin()], y == 0))


def _contests(study: Study, y: Vector) -> Iterator[Derived]:
    """Yield flags that say whether the target exceeds another column, such as won or lost, or over budget."""
    flags = [name for name, each in study.features.items() if each.distinct <= 3][:MOST_BANDS]
    amounts = [name for name in numbers_of(study) if study.features[name].distinct > MOST_BANDS][:MOST_PAIRED]
    target, first = study.target.name, slice(COMPARED_ROWS)
    for flag, name in ((flag, name) for flag in flags for name in amounts):
        if _winner(study.subsample.column(flag)[first], y[first], study.subsample.column(name)[first]) is None:
            continue
        levels, column = study.values_of(flag), study.features[flag].column
        if (code := _winner(levels, ours := study.values_of(target), theirs := study.values_of(name))) is not None:
            level = column.levels[int(code)].as_py() if len(column.levels) else f"{code:g}"
            sign = ">" if np.array_equal(levels == code, ours > theirs) else "≥"
            formula, is_exact = f"{target} {sign} {name}", sign == ">" or (levels[ours == theirs] == code).all()
            relation = Relation(kind="rule", subject=flag, formula=formula, columns=[flag, name], level=level)
            yield Derived("contest", [flag], relation if is_exact else None)


def _winner(levels: Vector, ours: Vector, theirs: Vector) -> float | None:
    """Return the level of all rows where `ours` is larger, if all rows where `theirs` is larger share another."""
    differences = ours - theirs
    sides = [differences < 0, differences > 0]
    if min(side.sum() for side in sides) < FEWEST_ROWS / 2 or any(np.ptp(levels[side]) for side in sides):
        return None
    # A strong treatment can separate the rows too, but then few lie near the line.
    near = max(0.25 * min(differences.std(), ours.std()), 1.01 * last_digit(differences[:COMPARED_ROWS]))
    below, above = (levels[side][0] for side in sides)
    return float(above) if below != above and all(np.abs(differences[side]).min() < near for side in sides) else None


def _parts(study: Study, y: Vector) -> list[str]:
    """Find amounts that never exceed the target, and often equal it or are a steady share of it."""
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
    """Return whether `x` is of the target's kind, and about the same share of it at low and at high values."""
    is_high = y > np.median(y)
    if not is_high.any() or not y[~is_high].any() or ((y % 1).any() and not (x % 1).any()):
        return False
    low, high = (x[rows].sum() / y[rows].sum() for rows in (~is_high, is_high))
    return bool(min(low, high) > max(_LEAST_PART, max(low, high) / 1.5))


def is_named_after(name: str, target: str) -> bool:
    if not (stems := telling_words(target)):
        return False
    spelled = "".join(words_of(name))
    is_ratio = is_named_as_rate(name) or re.search(r"(?i)log|sqrt", name)
    return len("".join(stems)) >= 2 + name.isascii() and all(stem in spelled for stem in stems) and not is_ratio


def _is_random_share(x: Vector, y: Vector) -> bool:
    """Return whether `x` looks like a binomial draw from the count `y`, with one fixed probability."""
    share, counted = x.sum() / y.sum(), y > 0
    if (x % 1).any() or (y % 1).any() or not 0.05 < share < 0.999 or y.max() < 4 * max(y.min(), 1):
        return False
    dispersion = np.mean((x - share * y)[counted] ** 2 / (y[counted] * share * (1 - share)))
    return bool(0.7 < dispersion < 1.5 and len(y) >= 100)


def weighted_sums(study: Study) -> Iterator[Derived]:
    """Add terms stepwise until only rounding error is left. A sum of all features is the model itself, not a leak."""
    target, terms = searched_target(study), numeric_terms(study)
    terms = [term for term in terms if np.isfinite(term.values).all() and np.ptp(term.values)]
    y, chosen = target.values, list[Term]()
    left = np.array([each.values - each.values.mean() for each in (*terms, target)])
    sizes = np.square(left).sum(1)
    for _ in range(min(_MOST_TERMS, len(terms), len(y) // _ROWS_PER_TERM)):
        squares = np.square(left[:-1]).sum(1)
        gains = (left[:-1] @ left[-1]) ** 2 / np.where(squares > 1e-12 * sizes[:-1], squares, np.inf)
        if not gains[best := int(gains.argmax())]:
            return
        chosen.append(terms[best])
        left -= np.outer(left @ left[best] / squares[best], left[best])
        if left[-1] @ left[-1] < ROUNDING * sizes[-1] and _equation(target, chosen).share == 1:
            break
    else:
        return
    if left[-1] @ left[-1] < _UNROUNDED * sizes[-1]:
        return
    for term in list(chosen):
        # An early term can have stood in for later ones.
        if (rest := [each for each in chosen if each is not term]) and _equation(target, rest).share == 1:
            chosen = rest
    if 1 < len(chosen) < len(study.features) and (found := _equation(target, chosen)).holds:
        names = [term.name for term in found.terms]
        # The weights are estimates, and are shown to a few digits.
        relation = Relation(kind="about", subject=target.name, formula=found.formula(), columns=names)
        yield Derived("sum", names, relation | {"leading": found.leading()})


def _equation(target: Term, terms: list[Term]) -> Equation:
    X, y = np.column_stack([term.values for term in terms]), target.values
    weights = np.linalg.lstsq(X - X.mean(0), y - y.mean())[0]
    weighted = [Term(term.name, term.values, weight) for term, weight in zip(terms, weights, strict=True)]
    return Equation(target, weighted, is_product=False)
