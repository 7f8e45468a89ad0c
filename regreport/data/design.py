"""Terms, and the well-conditioned matrix that stands for them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import comb, prod
from typing import TYPE_CHECKING

import numpy as np

from regreport.data.rows import Rows
from regreport.reading.names import distinct_names
from regreport.runtime.arrays import Indices, Matrix, Vector
from regreport.spec.expressions import Expression

if TYPE_CHECKING:
    from scipy import sparse


@dataclass(frozen=True, kw_only=True, eq=False)
class Atom:
    """One column that terms are made of: a number, a level's indicator, or part of an expression."""

    label: str
    # Atoms of one category or spline share this name.
    family: str
    variables: tuple[str, ...]
    level: int | None = None
    expression: Expression | None = None
    part: int = 0
    centre: float = 0.0
    # A power of two, so that dividing by it is exact.
    spread: float = 1.0
    distinct: int = 2


Factors = tuple[tuple[Atom, int], ...]


@dataclass(frozen=True)
class Term:
    """A product of powers of atoms; none at all is the intercept."""

    factors: Factors = ()

    @property
    def label(self) -> str:
        parts = (atom.label if power == 1 else f"{atom.label}^{power}" for atom, power in self.factors)
        return ":".join(parts) or "Intercept"

    @property
    def families(self) -> tuple[str, ...]:
        return tuple(atom.family for atom, _ in self.factors)

    @property
    def variables(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for atom, _ in self.factors for name in atom.variables))


@dataclass(frozen=True, eq=False)
class Design:
    """Fits use centred, scaled atoms wherever that leaves the model unchanged; results are mapped back."""

    terms: tuple[Term, ...]
    # Set where these terms are pieces of another design's, whose centres they then keep.
    whole: "Design | None" = None

    def __len__(self) -> int:
        return len(self.terms)

    @property
    def intercept(self) -> bool:
        return not self.terms[0].factors

    @cached_property
    def labels(self) -> list[str]:
        return distinct_names(term.label for term in self.terms)

    @cached_property
    def atoms(self) -> list[Atom]:
        return list(dict.fromkeys(atom for term in self.terms for atom, _ in term.factors))

    @cached_property
    def groups(self) -> dict[tuple[str, ...], list[int]]:
        """Columns that are tested together: a feature's powers, a category's levels, an interaction."""
        groups: dict[tuple[str, ...], list[int]] = {}
        for position, term in enumerate(self.terms):
            if term.factors:
                groups.setdefault(term.families, []).append(position)
        return groups

    @cached_property
    def columns_of(self) -> dict[str, list[int]]:
        """For each variable, every column that depends on it."""
        columns: dict[str, list[int]] = {}
        for position, term in enumerate(self.terms):
            for name in term.variables:
                columns.setdefault(name, []).append(position)
        return columns

    @cached_property
    def logged(self) -> set[str]:
        """The variables that enter by their logarithm, and not as they are."""
        inner = [atom.expression.inner for atom in self.atoms if atom.expression]
        in_logs = {node.variables[0] for node in inner if node.op == "log" and node.args[0].op == "column"}
        return in_logs - {atom.variables[0] for atom in self.atoms if not atom.expression}

    @cached_property
    def centres(self) -> dict[Atom, float]:
        """An atom is centred only if every term that has it also stands with one power less."""
        if self.whole:
            return self.whole.centres
        present = {frozenset(term.factors) for term in self.terms}
        centres = {atom: atom.centre for atom in self.atoms}
        for term in self.terms:
            for atom, power in term.factors:
                lower = [(a, k - (a is atom)) for a, k in term.factors if a is not atom or power > 1]
                if frozenset(lower) not in present:
                    centres[atom] = 0.0
        return centres

    def select(self, positions: Collection[int] | Indices) -> "Design":
        return Design(tuple(self.terms[position] for position in positions))

    def products(self, factors: Sequence[Factors]) -> tuple["Design", list[int]]:
        """A design of these products of its atoms, and each one's column in it."""
        places = {each: place for place, each in enumerate(dict.fromkeys([(), *factors]))}
        return Design(tuple(map(Term, places)), self), [places[each] for each in factors]

    def labels_not_in(self, other: "Design") -> list[str]:
        kept = set(other.terms)
        return [label for label, term in zip(self.labels, self.terms, strict=True) if term not in kept]

    @cached_property
    def _plan(self) -> tuple[Vector, Vector, Indices, list[tuple[int, list[tuple[int, int]]]]]:
        place = {atom: position for position, atom in enumerate(self.atoms)}
        factors = [[(place[atom], power) for atom, power in term.factors] for term in self.terms]
        firsts = np.array([each[0][0] if each else 0 for each in factors])
        products = [(column, each) for column, each in enumerate(factors) if sum(k for _, k in each) > 1]
        centres = np.array([self.centres[atom] for atom in self.atoms])
        return centres[:, None], np.array([1 / atom.spread for atom in self.atoms])[:, None], firsts, products

    @cached_property
    def _sources(self) -> tuple[list[str], Indices, Vector, list[int]]:
        levels = np.array([np.nan if atom.level is None else atom.level for atom in self.atoms])
        derived = [position for position, atom in enumerate(self.atoms) if atom.expression]
        coded = np.flatnonzero(~np.isnan(levels))
        return [atom.variables[0] for atom in self.atoms], coded, levels[coded, None], derived

    def atom_values(self, rows: Rows) -> Matrix:
        """One row per atom, in original units."""
        names, coded, levels, derived = self._sources
        values = rows.values[[rows.variables[name] for name in names]]
        if len(coded):
            values[coded] = values[coded] == levels
        bases: dict[Expression, Matrix] = {}
        for position in derived:
            atom = self.atoms[position]
            assert atom.expression
            if atom.expression not in bases:
                bases[atom.expression] = atom.expression.columns(rows.column)
            values[position] = bases[atom.expression][atom.part]
        return values

    def matrix(self, rows: Rows) -> Matrix:
        """Rows by terms. It is built once per chunk and shared, so callers must not change it."""
        if self not in rows.designs:
            rows.designs[self] = self._build(rows).T
        return rows.designs[self]

    def _build(self, rows: Rows) -> Matrix:
        if not self.atoms:
            return np.ones((1, len(rows)))
        centres, shrink, firsts, products = self._plan
        values = self.atom_values(rows)
        values -= centres
        values *= shrink
        columns = values[firsts]
        for column, factors in products:
            for atom, times in factors:
                for _ in range(times - (atom == factors[0][0])):
                    columns[column] *= values[atom]
        if self.intercept:
            columns[0] = 1.0
        return columns

    def _expansion(self) -> Iterator[tuple[int, int, Fraction]]:
        """How much of each original term (first) lies in each fitted column (second), by the binomial theorem."""
        place = {frozenset(term.factors): position for position, term in enumerate(self.terms)}
        for column, term in enumerate(self.terms):
            choices = [range(power + 1) if self.centres[atom] else [power] for atom, power in term.factors]
            for powers in product(*choices):
                pairs = list(zip(term.factors, powers, strict=True))
                shares = (
                    comb(n, k) * Fraction(-self.centres[atom]) ** (n - k) / Fraction(atom.spread) ** n
                    for (atom, n), k in pairs
                )
                row = place[frozenset((atom, k) for (atom, _), k in pairs if k)]
                yield row, column, prod(shares, start=Fraction(1))

    @cached_property
    def to_original(self) -> "sparse.csr_array":
        """Multiplies fitted coefficients to give those of the original terms."""
        # Not at the top: a saved model predicts without SciPy, and starts sooner for it.
        from scipy import sparse

        rows, columns, shares = zip(*self._expansion(), strict=True)
        return sparse.csr_array(([_as_float(share) for share in shares], (rows, columns)), (len(self), len(self)))

    def exactly_original(self, parts: Sequence[Vector]) -> Vector:
        """`to_original` on the sum of `parts`, without rounding on the way."""
        fitted = [sum(map(Fraction, values), Fraction()) for values in zip(*parts, strict=True)]
        original = [Fraction()] * len(self)
        for row, column, share in self._expansion():
            original[row] += share * fitted[column]
        return np.array([float(value) for value in original])

    def named(self, coef: Vector) -> dict[str, float]:
        return dict(zip(self.labels, (self.to_original @ coef).tolist(), strict=True))


def _as_float(share: Fraction) -> float:
    """NaN past floating point's range, as for a high power of a very small feature."""
    return float(share) if 1e-300 < abs(share) < 1e300 else np.nan if share else 0.0
