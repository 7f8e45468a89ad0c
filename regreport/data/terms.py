"""The terms of each kind of design: plain, with powers, polynomial, or from a formula."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product

import numpy as np
import pandas as pd

from regreport.data.design import Atom, Design, Factors, Term
from regreport.data.magnitudes import check_magnitude
from regreport.reading.table import Column
from regreport.runtime.arrays import Indices, Vector
from regreport.runtime.errors import InputError, rows_in_all
from regreport.spec.expressions import Expression, Node
from regreport.spec.formula import Formula
from regreport.spec.names import find_name

MAX_TERMS = 20_000
# With more rows than terms, time and memory grow with the square of the terms.
MAX_DENSE_TERMS = 2_000
MAX_POLYNOMIAL_TERMS = 300
# Counting of distinct values stops here: it only matters whether a column has fewer than a degree needs.
MANY_DISTINCT = 100
_KNOT_ROWS = 200_000


@dataclass(frozen=True, kw_only=True, eq=False)
class Feature:
    """A column's summary statistics and encoding on the usable rows."""

    column: Column
    mean: float = 0.0
    sd: float = 0.0
    low: float = 0.0
    high: float = 0.0
    distinct: int
    # A category has the codes of the levels that occur, baseline first, and their counts.
    codes: Indices | None = None
    counts: Indices | None = None
    atoms: tuple[Atom, ...]

    @property
    def name(self) -> str:
        return self.column.name

    def commonest(self, most: int, least_rows: int = 1) -> Indices:
        """Return the codes of a category's most frequent levels, in level order."""
        assert self.codes is not None and self.counts is not None
        top = np.sort(np.argsort(-self.counts, kind="stable")[:most])
        return self.codes[top[self.counts[top] >= least_rows]]

    @property
    def logarithm(self) -> str:
        """Name the function that puts the feature on a ratio scale, allowing for any zeros or negative values."""
        return "log" if self.low > 0 else "log1p" if self.low == 0 else "asinh"

    @property
    def is_year(self) -> bool:
        return self.low >= 1500 and self.high < 2200

    @property
    def is_category(self) -> bool:
        return self.codes is not None


def count_distinct(values: Vector) -> int:
    among_first = len(pd.unique(values[: 10 * MANY_DISTINCT]))
    return min(MANY_DISTINCT, among_first if among_first >= MANY_DISTINCT else len(pd.unique(values)))


def _moments(values: Vector) -> tuple[float, float]:
    mean = float(values.mean())
    deviations = values - mean
    return mean, math.sqrt(deviations @ deviations / max(1, len(values) - 1))


def _scaled(atom: Atom, mean: float, sd: float) -> Atom:
    return replace(atom, centre=mean, spread=2.0 ** round(math.log2(sd or abs(mean) or 1.0)))


def describe(column: Column, values: Vector, reference: str | None = None) -> Feature:
    """Summarise and encode a column. `reference` is a category's baseline level, as the user typed it."""
    name = column.name
    if column.kind != "category":
        low, high, distinct = float(values.min()), float(values.max()), count_distinct(values)
        check_magnitude(f'Column "{name}"', low, high)
        mean, sd = _moments(values)
        atom = _scaled(Atom(label=name, family=name, variables=(name,), distinct=distinct), mean, sd)
        return Feature(column=column, mean=mean, sd=sd, low=low, high=high, distinct=distinct, atoms=(atom,))
    counts = np.bincount(values.astype(np.int64))
    codes = np.flatnonzero(counts)
    if len(codes) > MAX_TERMS:
        raise InputError(
            f'Column "{name}" has {len(codes):,} levels; the limit is {MAX_TERMS:,} terms.',
            "many-levels",
            name=name,
            count=len(codes),
            limit=MAX_TERMS,
        )
    if reference is not None:
        present = {column.text_of(code): code for code in codes.tolist()}
        baseline = present[find_name(reference, present, f'level of "{name}" called')]
        codes = np.append(baseline, codes[codes != baseline])
    atoms = tuple(
        Atom(label=f"{name}[{column.text_of(code)}]", family=name, variables=(name,), level=int(code))
        for code in codes.tolist()
    )
    return Feature(column=column, distinct=len(codes), codes=codes, counts=counts[codes], atoms=atoms)


def check_size(terms: int, rows: int) -> None:
    if terms > MAX_TERMS or min(terms, rows) > MAX_DENSE_TERMS:
        raise InputError(
            f"The model has {terms:,} terms after encoding. The limit is {MAX_DENSE_TERMS:,} "
            f"({MAX_TERMS:,} with up to {MAX_DENSE_TERMS:,} rows). Use --features or --exclude.",
            "many-terms",
            count=terms,
        )


def plain_design(features: Sequence[Feature], intercept: bool, degree: int = 1) -> Design:
    """Build a design of main effects and powers. With no intercept, the first category keeps all levels, as in R."""
    terms, spans_constant = [Term()] * intercept, intercept
    for feature in features:
        if feature.is_category:
            terms += [Term(((atom, 1),)) for atom in feature.atoms[spans_constant:]]
            spans_constant = True
        else:
            highest = max(1, min(degree, feature.distinct - intercept))
            terms += [Term(((feature.atoms[0], power),)) for power in range(1, highest + 1)]
    return Design(tuple(terms))


def polynomial_design(base: Design, max_degree: int, most_terms: int) -> tuple[Design, list[int]]:
    """Return a design with its terms in order of degree, and the number of terms that each degree uses."""
    budget = min(MAX_POLYNOMIAL_TERMS, most_terms) + base.intercept
    terms, sizes = list(base.terms), [len(base)]
    numeric = [atom for atom in base.atoms if atom.level is None]
    for degree in range(2, max_degree + 1):
        added = [Term(((atom, degree),)) for atom in numeric if degree < atom.distinct]
        if degree == 2:
            # Add all pairwise products if they fit the budget, else only those of numeric features, else none.
            for atoms in (base.atoms, numeric) if len(base.atoms) < MAX_POLYNOMIAL_TERMS else ():
                pairs = [(a, b) for a, b in combinations(atoms, 2) if a.family != b.family]
                if len(terms) + len(added) + len(pairs) <= budget:
                    added += [Term(((a, 1), (b, 1))) for a, b in pairs]
                    break
        if not added or len(terms) + len(added) > budget:
            break
        terms += added
        sizes.append(len(terms))
    return Design(tuple(terms)), sizes


def formula_design(
    formula: Formula,
    features: Mapping[str, Feature],
    intercept: bool,
    absorbed: Sequence[str],
    column: Callable[[str], Vector],
    place: Callable[[int], str],
) -> Design:
    """Build a formula's design. `column` gives a variable's usable values, and `place` a row's place in the file."""
    choices = {node: _choices(node, features, column, place) for node in formula.nodes}
    terms: list[Term] = [Term()] * intercept
    seen: set[frozenset[Node]] = {frozenset()} if intercept else set()
    seen |= {frozenset([Node("column", value=name)]) for name in absorbed}
    for nodes in formula.terms:
        bare = frozenset(node.bare for node in nodes)
        options = []
        for node in nodes:
            # R's rule: a category drops its baseline if the term without it is already in the model.
            rest = bare - {node.bare}
            is_category = choices[node][0][0].level is not None
            # The basis functions of cr() sum to one, as a category's indicators do.
            spans_constant = is_category or node.op == "cr"
            if spans_constant and any(rest <= other if rest else other == rest for other in seen):
                options.append(choices[node][1:] if is_category else choices[node][:-1])
            else:
                options.append(choices[node])
            if spans_constant and not rest:
                seen.add(frozenset())
        seen.add(bare)
        check_size(len(terms) + math.prod(map(len, options)), 0)
        # The first factor varies fastest, as in R.
        terms += [Term(_merged(factors[::-1])) for factors in product(*options[::-1])]
    return Design(tuple({frozenset(term.factors): term for term in terms}.values()))


def _merged(factors: Sequence[tuple[Atom, int]]) -> Factors:
    powers: dict[Atom, int] = {}
    for atom, power in factors:
        powers[atom] = powers.get(atom, 0) + power
    return tuple(powers.items())


def _choices(
    node: Node, features: Mapping[str, Feature], column: Callable[[str], Vector], place: Callable[[int], str]
) -> list[tuple[Atom, int]]:
    if node.op in ("column", "C"):
        return [(atom, 1) for atom in features[node.variables[0]].atoms]
    if category := next((name for name in node.variables if features[name].is_category), None):
        raise InputError(
            f'"{node}" needs numbers, but "{category}" is a category.',
            "needs-numbers",
            option="formula",
            name=category,
            control="formula",
        )
    is_power = node.op == "^" and [arg.op for arg in node.args] == ["column", "number"]
    if is_power and node.args[1].value in range(1, 21):
        return [(features[node.variables[0]].atoms[0], int(node.args[1].value))]

    expression = Expression(node)
    inner = expression.inner.evaluate(column)
    # Rows with missing values, which are yet to be imputed, must not influence knots and centres.
    is_observed = ~np.any([np.isnan(column(name)) for name in node.variables], axis=0)
    if not is_observed.any():
        raise InputError(
            f'No row has all the values that "{node}" needs.', "unbuilt-term", term=str(node), control="formula"
        )
    if (undefined := ~(np.abs(inner) < 1e100) & is_observed).any():
        raise InputError(
            f'"{expression.inner}" is undefined or too large on {place(int(undefined.argmax()))}'
            f"{rows_in_all(undefined.sum())}. Change the formula, or declare the value with --na-value.",
            "undefined",
            term=str(expression.inner),
            place=place(int(undefined.argmax())),
            control="formula",
        )
    check_magnitude(f'"{expression.inner}"', float(np.nanmin(inner)), float(np.nanmax(inner)))
    # Knots come from evenly spaced order statistics, which include both ends and ignore row order.
    count = int(is_observed.sum())
    chosen = np.argsort(inner)[np.linspace(0, count - 1, min(count, _KNOT_ROWS)).round().astype(int)]
    try:
        with np.errstate(all="ignore"):
            expression = expression.after_learning(inner[chosen])
            basis = expression.columns(lambda name: column(name)[chosen])
        if not np.isfinite(basis).all():
            raise ValueError("the column has too few distinct values")
    except ValueError as error:
        raise InputError(
            f'"{node}" cannot be built: {str(error).splitlines()[0]}', "unbuilt-term", term=str(node), control="formula"
        ) from error
    whole = Atom(label=str(node), family=str(node), variables=node.variables, expression=expression)
    parts = [replace(whole, label=f"{node}[{part + 1}]", part=part) for part in range(len(basis))]
    atoms = parts if len(parts) > 1 else [whole]
    return [(_scaled(atom, *_moments(values)), 1) for atom, values in zip(atoms, basis, strict=True)]
