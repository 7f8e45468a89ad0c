"""Accounting identities: a sum, mean, product or ratio that ties the target to other columns, row by row."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from regreport.checks.finding import Relation
from regreport.data.study import Study
from regreport.data.vocabulary import CHANGE
from regreport.runtime.arrays import Mask, Vector
from regreport.solvers.descriptive import rank_correlation
from regreport.solvers.whole_numbers import whole_number_fits

_SEARCHED_ROWS, _MOST_COLUMNS, _FEWEST_MATCHES, _MANY_ROWS = 600, 300, 5, 30
# A relation must hold in these shares of the rows: with unusual coefficients, among few rows, and among many.
_NEARLY_ALL, _MOSTLY, _OFTEN = 0.97, 0.85, 0.4
# Noise puts about as many rows just outside the tolerance as inside it. Entry errors put at most this share there.
_NEAR_MISSES = 0.15
# Rounding of the terms may excuse at most this share of the target's standard deviation.
_MOST_ROUNDING = 0.03
# Rounding leaves less than this share of the variance; a measured law leaves more.
ROUNDING = 1e-4
# Rounding to small whole numbers can leave this much.
_COARSEST = 0.02
# Whole numbers that are typically below this are counts, and were not rounded.
_SMALL_COUNT = 20
# Parts that the file lacks may be up to this share of the whole, and of the SDs of the whole and of a part.
_MOST_LACKING, _BESIDE_WHOLE, _BESIDE_PART = 0.2, 0.1, 0.5
# Two columns move together, or against each other, beyond this correlation.
_RELATED, _SAME_ORDER = 0.3, 0.999
_LARGEST_COEFFICIENT, _LARGEST_POWER = 12, 2


class Derived(NamedTuple):
    # The reason is copy, cut, contest, rate, multiple, product, part, sum, change, whole, bounds, rule or giveaway.
    reason: str
    # These features are to be set aside.
    names: list[str]
    relation: Relation | None = None


@dataclass(frozen=True, eq=False)
class Term:
    name: str
    # Missing values are NaN.
    values: Vector
    # The weight is the term's coefficient in a sum, or its exponent in a product.
    weight: float = 1.0
    # A discount is out of 1 or 100. Any other term has 0 here.
    out_of: int = 0

    @cached_property
    def digit(self) -> float:
        return last_digit(self.values[:_SEARCHED_ROWS])

    @cached_property
    def is_count(self) -> bool:
        return bool(self.digit == 1 and np.nanmedian(np.abs(self.values)) < _SMALL_COUNT)

    @property
    def amounts(self) -> Vector:
        return 1 - self.values / self.out_of if self.out_of else self.values

    @property
    def is_signed(self) -> bool:
        """Return whether more than 2% of the values are negative, so that a few refunds do not count."""
        return bool(np.mean(self.values < 0) > 0.02)

    @property
    def spelled(self) -> str:
        return {0: self.name, 1: f"(1 − {self.name})", 100: f"(1 − {self.name} / 100)"}[self.out_of]


class Equation:
    """The target as a sum or product of terms, tested against the rows."""

    def __init__(self, target: Term, terms: Sequence[Term], is_product: bool) -> None:
        self.target, self.terms, self.is_product = target, sorted(terms, key=lambda term: -term.weight), is_product
        y = target.values
        with np.errstate(all="ignore"):
            if is_product:
                result = np.prod([term.amounts**term.weight for term in terms], axis=0)
            else:
                result = np.nansum([term.weight * term.values for term in terms], axis=0)
            slack = sum(self.rounding_of(term) for term in terms if not term.is_count)
            self.float_error = 1e-6 * (np.abs(y) + np.median(np.abs(y)))
            self.tolerance = 0.51 * target.digit + self.float_error + np.minimum(slack, _MOST_ROUNDING * y.std())
            gaps = y / result if is_product else y - result
            usual = float(np.median(finite)) if len(finite := gaps[np.isfinite(gaps)]) else 0.0
            # The plainest constant that fits is the one that was used.
            constants = [float(is_product), *(float(f"{usual:.{digits}g}") for digits in (1, 2, 3, 4, 6))]
            residuals = [y - each * result if is_product else gaps - each for each in constants]
        counts = np.array([np.count_nonzero(np.abs(each) <= self.tolerance) for each in residuals])
        best = int(np.argmax(counts >= 0.99 * counts.max())) if counts.max() > _OFTEN * len(finite) else 3
        self.constant, self.residuals, self.gaps = constants[best], residuals[best], gaps
        self.matches: Mask = np.abs(self.residuals) <= self.tolerance
        # A missing term of a sum counts as zero if the row then adds up; otherwise the row is uninformative.
        self.is_known: Mask = self.matches | np.isfinite(result + sum(term.values for term in terms))

    def rounding_of(self, term: Term) -> Vector:
        """Return how far the rounding of a term can move the result in each row."""
        y = self.target.values
        with np.errstate(all="ignore"):
            slope = np.nan_to_num(y / term.amounts, posinf=0, neginf=0) if self.is_product else np.ones(len(y))
        return np.abs(term.weight * slope) * term.digit / 2 / (term.out_of or 1)

    @property
    def share(self) -> float:
        return float(self.matches.sum() / max(self.is_known.sum(), 1))

    @property
    def is_plain(self) -> bool:
        has_plain_constant = float(f"{self.constant:.3g}") == self.constant if self.is_product else not self.constant
        return has_plain_constant and all(abs(term.weight) == 1 for term in self.terms)

    @cached_property
    def holds(self) -> bool:
        """Return whether the equation holds, ignoring the target's mode (often zero), which agrees anyway."""
        y = self.target.values
        values, counts = np.unique(y, return_counts=True)
        rows = self.is_known & (y != values[counts.argmax()])
        hits = np.count_nonzero(self.matches & rows)
        near = np.count_nonzero(~self.matches & rows & (np.abs(self.residuals) <= 3 * self.tolerance))
        least = (_NEARLY_ALL if not self.is_plain else _OFTEN if hits >= _MANY_ROWS else _MOSTLY) * rows.sum()
        if hits < max(least, _FEWEST_MATCHES) or near > _NEAR_MISSES * hits or self.is_known.mean() < _OFTEN:
            return False
        # A column that mostly equals the target would otherwise take any rare one along.
        kept = [term.amounts[self.matches] for term in self.terms]
        moving = sorted(np.count_nonzero(each != np.median(each)) for each in kept)
        is_tight = np.mean(self.residuals[self.matches] ** 2) < _COARSEST * y.var()
        return bool(is_tight and moving[0] and moving[-2] >= 3 and self.matches.sum() >= len(kept) + _FEWEST_MATCHES)

    def is_close(self) -> bool:
        """Return whether the residuals could be rounding coarser than the digits show. Simple products get slack."""
        y, rows = self.target.values, self.is_known & (self.target.values != 0)
        if rows.sum() < len(self.terms) + 10 or not (self.is_product or self.is_plain):
            return False
        errors = self.residuals / np.where(rows, y, 1) if self.is_product else self.residuals
        spreads = [np.nanstd(each) for each in self._contributions()]
        total = np.log(np.abs(y[rows])).var() if self.is_product else y.var()
        is_simple = self.is_product and all(abs(term.weight) == 1 for term in self.terms)
        return bool(
            np.mean(errors[rows] ** 2) < min((_COARSEST if is_simple else ROUNDING) * total, min(spreads) ** 2 / 25)
        )

    def _contributions(self) -> list[Vector]:
        return [term.weight * (_logs(term.amounts) if self.is_product else term.values) for term in self.terms]

    @cached_property
    def whole(self) -> Term | None:
        """Return the column that is the sum of the others, provided that all are amounts."""
        added, weights = [term for term in self.terms if term.weight > 0], {abs(term.weight) for term in self.terms}
        if self.is_product or weights != {1} or any(term.is_signed for term in (self.target, *self.terms)):
            return None
        return self.target if len(added) == len(self.terms) else added[0] if len(added) == 1 else None

    def share_of_parts(self) -> float | None:
        """Return the known parts' share of the whole, if absent parts leave a small, non-negative remainder."""
        if not self.whole or self.is_known.sum() < _MANY_ROWS:
            return None
        rest = (self.gaps if self.whole is self.target else -self.gaps)[self.is_known]
        whole, low = self.whole.values[self.is_known], -self.tolerance[self.is_known]
        if np.mean(rest >= low) < 0.97:
            return None
        # Winsorising keeps entry errors out of the remainder.
        rest = rest.clip(*np.quantile(rest, [0.02, 0.98]))
        parts = sorted(np.nanstd(term.values) for term in (self.target, *self.terms) if term is not self.whole)
        spread = min(_BESIDE_WHOLE * whole.std(), _BESIDE_PART * min(parts[-2], self.target.values.std()))
        is_small = 0 < rest.sum() < _MOST_LACKING * whole.sum() and rest.std() < spread
        return float(1 - rest.sum() / whole.sum()) if is_small else None

    def formula(self) -> str:
        if self.is_product:
            powers = [(term.spelled + "²" * (abs(term.weight) == 2), term.weight) for term in self.terms]
            constant = float(f"{self.constant:.{6 if self.share > _NEARLY_ALL else 3}g}")
            above = [f"{constant:g}"] * (constant != 1) + [name for name, power in powers if power > 0]
            return " / ".join([" × ".join(above) or "1", *(name for name, power in powers if power < 0)])
        if all(np.isclose(term.weight, 1 / len(self.terms)) for term in self.terms):
            text = f"({' + '.join(term.name for term in self.terms)}) / {len(self.terms)}"
        else:
            signed = (f"{term.weight:+.4g} × {term.name}" for term in self.terms)
            text = " ".join(re.sub(r"^(.)(1 × )?", r"\1 ", each).replace("-", "−", each[0] == "-") for each in signed)
        if self.terms[0].weight < 0 < self.constant:
            return f"{self.constant:g} {text}"
        added = f" {'+' if self.constant > 0 else '−'} {abs(self.constant):g}" if self.constant else ""
        return text.removeprefix("+ ") + added

    def leading(self) -> str:
        """Name the term with the largest covariance with the target. These covariances add up to its variance."""
        y = _logs(self.target.values) if self.is_product else self.target.values
        covariances = [np.nanmean((each - np.nanmean(each)) * (y - np.nanmean(y))) for each in self._contributions()]
        return self.terms[int(np.argmax(covariances))].name


def find_identity(study: Study) -> Derived:
    """Find the simplest identity that holds. Other routes to the target would still leak, so their terms go too."""
    target, terms = searched_target(study), numeric_terms(study)
    if study.target.distinct < 3 or not (found := _search(target, terms)):
        return Derived("sum", [])
    reason, aside = _made_from_each_other(found)
    is_computed = reason in ("sum", "product")
    others = (_search(target, [term for term in terms if term.name != name]) for name in aside[: 3 * is_computed])
    as_good = (each for each in others if each and each.holds and each.share > _NEARLY_ALL * found.share)
    more = [name for why, terms in map(_made_from_each_other, as_good) if why != "rate" for name in terms]
    fair = [term.name for term in found.terms if term.name not in aside]
    more = [name for name in more if name not in fair] + (other_ways_to(study, aside, fair) if fair else [])
    # A ranking by a column that is set aside would take its place.
    ranked = [term for term in terms if term.name in aside[:3]]
    unused = [term for term in terms if term.name not in fair]
    more += [each.name for each in unused if any(abs(_rank_correlation(each, own)) > _SAME_ORDER for own in ranked)]
    # The share of rows that page one quotes is counted in all rows, not in the sample.
    in_full = [replace(term, values=study.observed_values_of(term.name)) for term in found.terms]
    relation = _relation(Equation(Term(target.name, study.values_of(target.name)), in_full, found.is_product), found)
    if fair:
        relation["derived"] = aside
    elif is_computed and relation.get("share", 1) >= _MOSTLY:
        relation["leading"] = found.leading()
    if reason == "sum" and relation["kind"] == "parts":
        reason = "part"
    return Derived(reason, list(dict.fromkeys([*aside, *more])), relation)


def other_ways_to(study: Study, names: list[str], fair: list[str]) -> list[str]:
    """Find columns that would reveal those set aside, such as their parts or a total that includes them."""
    terms, found = numeric_terms(study), []
    for own in (term for term in terms if term.name in names[:3]):
        rows = np.isfinite(own.values)
        others = [replace(term, values=term.values[rows]) for term in terms if term.name not in names]
        others = [term for term in others if np.isfinite(term.values).sum() >= _FEWEST_MATCHES]
        if (way := _search(replace(own, values=own.values[rows]), others)) and way.holds and way.share > _NEARLY_ALL:
            unfair = [term.name for term in way.terms if term.name not in fair]
            found += [name for name in _made_from_each_other(way)[1] if name in unfair] or unfair
    return found


def searched_target(study: Study) -> Term:
    return Term(study.target.name, study.values_of(study.target.name, study.sampled_index(_SEARCHED_ROWS)))


def numeric_terms(study: Study) -> list[Term]:
    index = study.sampled_index(_SEARCHED_ROWS)
    names = [name for name, each in study.features.items() if each.column.kind == "number" and not each.is_category]
    terms = [Term(name, study.observed_values_of(name, index)) for name in names[:_MOST_COLUMNS]]
    return [term for term in terms if np.isfinite(term.values).sum() >= _FEWEST_MATCHES]


def _search(target: Term, terms: list[Term]) -> Equation | None:
    equations = [*_equations(target, terms, False), *_equations(target, list(_factors(target, terms)), True)]
    if holding := [each for each in equations if each.holds]:
        best = max(each.share for each in holding)
        tied = (each for each in holding if each.share >= best - 0.005)
        found = min(tied, key=lambda each: (each.whole is not target, len(each.terms)))
        # A shorter way through other columns wins, though a few rows miss it narrowly.
        used = {term.name for term in found.terms}
        rivals = (each for each in equations if each.is_product and any(term.name not in used for term in each.terms))
        close = (each for each in rivals if found.is_product and each.share >= _MOSTLY and each.is_close())
        return _completed(min([found, *close], key=lambda each: len(each.terms)), terms)
    near = [each for each in equations if each.is_close() or each.share_of_parts()]
    least = min((each.residuals[each.is_known].std() for each in near), default=0)
    # A column can take up some of a remainder by chance.
    near = [each for each in near if each.residuals[each.is_known].std() <= 1.25 * least]
    return min(near, key=lambda each: len(each.terms), default=None)


def _factors(target: Term, terms: list[Term]) -> Iterator[Term]:
    """Yield possible factors of the target. A column that is often zero where it is not can only be a discount."""
    for term in terms:
        if term.digit == 1 and np.nanmin(term.values) > 10 * (np.nanmax(term.values) - np.nanmin(term.values)):
            # A year changes by so small a share that it would pass for a constant factor.
            continue
        if is_factor := np.mean((term.values == 0) & (target.values != 0)) < 0.03:
            yield term
        low, high = np.nanmin(term.values), np.nanmax(term.values)
        if low >= 0 and high < 100 and high != 1 and (not is_factor or CHANGE.occur_in(term.name)):
            yield replace(term, out_of=1 if high < 1 else 100)


def _equations(target: Term, terms: list[Term], is_product: bool) -> Iterator[Equation]:
    table = np.array([term.amounts for term in (*terms, target)])
    table = _logs(table[:, target.values != 0]) if is_product else table
    if len(terms) < 2 or table.shape[1] < _FEWEST_MATCHES or not np.ptp(table[-1]):
        return
    is_gap = np.isnan(table)
    # The search treats a row with a missing value as at worst an entry error.
    table = np.where(is_gap, np.ma.array(table, mask=is_gap).mean(1).filled(0)[:, None] if is_product else 0, table)
    for proposal in whole_number_fits(table[:-1], table[-1]):
        weights = np.abs([weight for _, weight in proposal])
        if weights.max() <= (_LARGEST_POWER if is_product else _LARGEST_COEFFICIENT) and weights.min() >= is_product:
            yield Equation(target, [replace(terms[place], weight=weight) for place, weight in proposal], is_product)


def _completed(found: Equation, terms: list[Term]) -> Equation:
    """Add parts that are seldom present, such as a toll, which the search mistakes for a few entry errors."""
    used = {term.name for term in found.terms}
    for term in terms if found.share < 1 and not found.is_product and not found.terms[0].weight % 1 else ():
        for sign in (1.0, -1.0):
            hits = np.abs(found.residuals - sign * term.values) <= found.tolerance
            if term.name not in used and hits.sum() >= found.matches.sum() + 2:
                return _completed(Equation(found.target, [*found.terms, replace(term, weight=sign)], False), terms)
    return found


def _made_from_each_other(found: Equation) -> tuple[str, list[str]]:
    """Return the kind of derivation, and the terms that are not legitimate features."""
    names, target = [term.name for term in found.terms], found.target
    if not found.is_product:
        if change := _change(found):
            return "change", [change.name]
        # A fixed fee may be added to a total, but not taken from it.
        is_part = found.whole and found.whole is not target and not (found.holds and found.constant > 0)
        return ("whole", [found.terms[0].name]) if is_part else ("sum", names)
    if len(names) == 2 and len(discounts := [term.name for term in found.terms if term.out_of]) == 1:
        return "change", discounts
    # The column that was computed last is the finest one whose rounding alone accounts for the residuals.
    rows = found.matches if found.holds else found.is_known
    roundings = {target: np.full(len(rows), target.digit / 2)} | {each: found.rounding_of(each) for each in found.terms}
    errors = (np.abs(found.residuals) - found.float_error).clip(0)[rows]
    shares = {term: np.quantile(errors / (each[rows] + 1e-100), _NEARLY_ALL) for term, each in roundings.items()}
    # Truncated digits err by twice as much as rounded ones.
    enough = [term for term, share in shares.items() if share == 0 or 0.5 < share < 2.02]
    last = min(enough, key=lambda term: roundings[term].mean(), default=None)
    rising = [term for term in found.terms if term.weight > 0]
    signed = [term for term in rising if term.is_signed]
    if last is target and not 0 < len(signed) < len(rising):
        # Where the target is an amount over a size with which that amount grows, the size is a legitimate feature.
        is_share = [term.weight for term in found.terms] == [1, -1] and _rank_correlation(*found.terms) > _RELATED
        return ("rate", names[:1]) if is_share else ("product", names)
    rates = [term for term in rising if is_named_as_rate(term.name)]
    choices = (signed, [term for term in rising if term is last], rates, [term for term in rising if term.digit < 1])
    chosen = next((each for each in choices if 0 < len(each) < len(rising)), rising or found.terms)
    return "rate", [term.name for term in chosen]


def _change(found: Equation) -> Term | None:
    """Return the one of two terms that is the target's change from the other, a baseline; otherwise None."""
    if sorted(abs(term.weight) for term in found.terms) != [1, 1] or not (found.holds or found.is_close()):
        return None
    target, pairs = found.target, [pair for pair in (found.terms, found.terms[::-1]) if pair[0].weight > 0]
    for base, change in pairs:
        if change.is_signed and not (base.is_signed or target.is_signed):
            return change
        # A total has the digits of its parts, and they do not move against each other.
        is_coarser = base.digit > max(change.digit, target.digit)
        if change.weight < 0 and found.whole and (is_coarser or _rank_correlation(change, target) < -_RELATED):
            return change
    named = [change for base, change in pairs if CHANGE.occur_in(change.name) > CHANGE.occur_in(base.name)]
    return named[0] if named else None


def _rank_correlation(one: Term, other: Term) -> float:
    """Return the rank correlation of two terms over their complete rows, or 0 if it is undefined."""
    table = np.array([one.values, other.values])
    table = table[:, np.isfinite(table).all(0)]
    return rank_correlation(*table) if table.size else 0.0


def _relation(in_full: Equation, found: Equation) -> Relation:
    subject, columns = found.target.name, [term.name for term in found.terms]
    if found.holds:
        kind: Literal["exact", "mostly"] = "exact" if in_full.share == 1 else "mostly"
        relation = Relation(kind=kind, subject=subject, formula=in_full.formula(), columns=columns, share=in_full.share)
        return relation | {"is_rounded": bool((np.abs(in_full.residuals) > in_full.float_error)[in_full.matches].any())}
    if found.whole and (share := in_full.share_of_parts() or found.share_of_parts()):
        parts = " + ".join(name for name in (*columns, subject) if name != found.whole.name)
        return Relation(kind="parts", subject=found.whole.name, formula=parts, columns=columns, share=share)
    return Relation(kind="about", subject=subject, formula=found.formula(), columns=columns)


def _logs(values: Vector) -> Vector:
    return np.log(np.abs(np.where(values == 0, np.nan, values)))


def last_digit(values: Vector) -> float:
    """Return the decimal step to which the values are rounded, or 0 past six decimals."""
    known = values[np.isfinite(values)]
    steps = (
        10.0**-digits for digits in range(7) if (np.abs(known - known.round(digits)) <= 1e-12 * np.abs(known)).all()
    )
    return next(steps, 0.0)


def is_named_as_rate(name: str) -> bool:
    return bool(re.search(r"(?i)per|rate|ratio|share|pct|率", name))
