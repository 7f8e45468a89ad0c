"""How any table's rows become the matrix of one design, without the data that the design came from."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Self

import numpy as np

from regreport.data.design import Atom, Design, Term
from regreport.data.rows import Rows
from regreport.data.terms import Feature
from regreport.reading.cells import text_array
from regreport.reading.names import find_name
from regreport.reading.table import Column, Table, check_readable
from regreport.reading.values.levels import positions_among
from regreport.runtime.arrays import Mask, Matrix, Vector
from regreport.runtime.errors import InputError
from regreport.spec.expressions import Expression, Node


@dataclass(frozen=True, kw_only=True)
class Variable:
    """What new values of a feature are held against."""

    name: str
    kind: str
    unit: str | None
    low: float
    high: float
    # For a category: each level that the data had, and the number that the design's atoms know it by.
    levels: Mapping[str, int]

    @classmethod
    def of(cls, feature: Feature) -> Self:
        column, codes = feature.column, [] if feature.codes is None else feature.codes.tolist()
        levels = {column.text_of(code): code for code in codes}
        return cls(
            name=column.name, kind=column.kind, unit=column.unit, low=feature.low, high=feature.high, levels=levels
        )

    def encode(self, column: Column, values: Vector) -> Vector:
        """NaN for a level that the data did not have."""
        if self.kind != "category":
            self._check_alike(column, is_empty=column.missing == len(values))
            return values
        found = positions_among(column.levels, text_array(list(self.levels)))
        # Position -1, which stands for missing and for not found, gives the NaN at the end.
        by_level = np.array([*self.levels.values(), np.nan])[np.append(found, -1)]
        return by_level[np.nan_to_num(values, nan=-1).astype(int)]

    def _check_alike(self, column: Column, is_empty: bool) -> None:
        if column.kind != self.kind and not is_empty:
            raise InputError(f'In the new rows, "{column.name}" does not hold {self.kind}s, as it does in the data.')
        # 25% may be 25 or 0.25 in data that has no unit.
        if column.unit and (self.unit or column.unit == "%") and column.unit != self.unit:
            own = self.unit or "plain numbers"
            raise InputError(f'In the new rows, "{column.name}" is in {column.unit}, but the data has {own}.')


@dataclass(frozen=True, kw_only=True, eq=False)
class Encoded:
    """Every row of a table."""

    rows: Rows
    # Those without a missing value or an unseen level.
    usable: Mask
    # Those with a number beyond the data's range.
    outside: Mask
    # For each, the first such trouble in words, or nothing.
    notes: Vector


@dataclass(frozen=True, eq=False)
class Encoding:
    variables: tuple[Variable, ...]
    design: Design

    @classmethod
    def of(cls, features: Mapping[str, Feature], design: Design) -> Self:
        return cls(tuple(map(Variable.of, features.values())), design)

    def encode(self, table: Table) -> Encoded:
        n = table.n_rows
        values, notes = np.empty((len(self.variables), n)), np.full(n, "", object)
        usable, outside = np.ones(n, bool), np.zeros(n, bool)
        for row, variable, column in zip(values, self.variables, self._columns(table), strict=True):
            given, name = column.values.read(), variable.name
            row[:] = variable.encode(column, given)
            if variable.kind != "category":
                beyond = (row < variable.low) | (row > variable.high)
                notes[beyond & usable & ~outside] = f"extrapolation: {name} is outside the data's range"
                outside |= beyond
            notes[usable & np.isnan(given)] = f"missing value in {name}"
            unseen = np.flatnonzero(usable & np.isnan(row) & ~np.isnan(given))
            notes[unseen] = [f"unseen level in {name}: {column.level_names[int(code)]}" for code in given[unseen]]
            usable &= ~np.isnan(row)
        places = {variable.name: place for place, variable in enumerate(self.variables)}
        rows = Rows(variables=places, values=values, y=np.zeros(n), index=np.arange(n), block=np.zeros(n, int))
        return Encoded(rows=rows, usable=usable, outside=outside, notes=notes)

    def matrix(self, table: Table) -> Matrix:
        """Rows by terms, with NaN throughout a row that is not usable."""
        encoded = self.encode(table)
        return np.where(encoded.usable[:, None], self.design.matrix(encoded.rows), np.nan)

    def _columns(self, table: Table) -> list[Column]:
        names = [find_name(each.name, table.columns, "column in the new rows called") for each in self.variables]
        columns = [table.columns[name] for name in names]
        try:
            check_readable(columns)
        except InputError as error:
            raise InputError(f"In the new rows: {error}") from error
        return columns

    def to_json(self) -> dict[str, Any]:
        """A term is a list of pairs: an atom's position, and its power."""
        place = {atom: position for position, atom in enumerate(self.design.atoms)}
        return {
            "variables": [asdict(variable) for variable in self.variables],
            "atoms": [asdict(atom) for atom in self.design.atoms],
            "terms": [[[place[atom], power] for atom, power in term.factors] for term in self.design.terms],
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        atoms = [_atom_from(each) for each in stored["atoms"]]
        terms = (Term(tuple((atoms[place], power) for place, power in factors)) for factors in stored["terms"])
        return cls(tuple(Variable(**each) for each in stored["variables"]), Design(tuple(terms)))


def _atom_from(stored: Mapping[str, Any]) -> Atom:
    expression = stored["expression"]
    if expression is not None:
        expression = Expression(_node_from(expression["node"]), tuple(expression["learned"]))
    return Atom(**{**stored, "variables": tuple(stored["variables"]), "expression": expression})


def _node_from(stored: Mapping[str, Any]) -> Node:
    value = stored["value"]
    # A basis keeps its options as pairs, which JSON has made lists.
    value = tuple(map(tuple, value)) if isinstance(value, list | tuple) else value
    return Node(stored["op"], tuple(map(_node_from, stored["args"])), value)
