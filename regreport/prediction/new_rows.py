"""Rows to predict for, which go through the same reader and encoding as the data."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from regreport.data.encoding import Encoded, Encoding, Variable
from regreport.data.selection import request_for
from regreport.data.study import Study
from regreport.reading.cells import cell_text, number_text
from regreport.reading.marks import matches
from regreport.reading.names import find_name, matching
from regreport.reading.read import Source, gather_source, read_table
from regreport.reading.request import Request
from regreport.reading.store import Store
from regreport.reading.table import Column, Table, check_readable
from regreport.runtime.arrays import Indices, Mask, Vector


@dataclass(frozen=True, eq=False)
class NewRows:
    study: Study
    source: Source
    request: Request
    as_read: Table
    table: Table

    @classmethod
    def read(cls, study: Study, data: Table, source: Source, sheet: str | None) -> Self:
        """`data` is the study's table before any column became a category."""
        # A date can be spelled in many ways, so it is read as a date before it is matched to a level.
        dates = {
            name: column
            for name, column in data.columns.items()
            if column.kind == "date" and study.table.columns[name].kind == "category"
        }
        request = _request(study, sheet)
        request = replace(request, known={**request.known, **dates})
        table = read_table(source, request)
        found = [table.columns[own] for name in dates for own in matching(name, table.columns)]
        return cls(study, source, request, table, table.with_columns([each.as_category(table.store) for each in found]))

    @property
    def size_column(self) -> str | None:
        """The one that turns a predicted rate into a count. Failures cannot be known beforehand."""
        return self.study.settings.exposure or self.study.settings.trials

    def encode(self, with_levels: bool) -> Encoded:
        """With the rows' weights or sizes, and with their absorbed levels for a model that needs them."""
        encoded = Encoding.of(self.study.features, self.study.design).encode(self.table)
        levels = self._levels(encoded) if with_levels else None
        weight = self._sizes(self.size_column, encoded) if self.size_column else self._weights(encoded.usable)
        return replace(encoded, rows=replace(encoded.rows, weight=weight, levels=levels))

    def as_given(self) -> pd.DataFrame:
        if isinstance(self.source, pd.DataFrame):
            return self.source.copy()
        return _as_typed(self.source, self.request, self.as_read)

    def _column(self, name: str) -> Column:
        return self.table.columns[find_name(name, self.table.columns, "column in the new rows called")]

    def _weights(self, usable: Mask) -> Vector | None:
        """The new rows' own, if the study has weights and every usable row has one."""
        name, columns = self.study.settings.weights, self.table.columns
        found = matching(name, columns) if name else []
        if not found or columns[found[0]].kind != "number":
            return None
        weights = columns[found[0]].values.read()
        return weights if (weights[usable] > 0).all() else None

    def _sizes(self, name: str, encoded: Encoded) -> Vector:
        column, known = self._column(name), self.study.table.columns[name]
        check_readable([column])
        variable = Variable(name=name, kind="number", unit=known.unit, low=0, high=np.inf, levels={})
        sizes = variable.encode(column, column.values.read())
        _leave_out(encoded, ~(sizes > 0), f"no {name} above zero")
        return sizes

    def _levels(self, encoded: Encoded) -> Indices:
        """As the study numbers them."""
        study, found = self.study, []
        assert study.levels is not None
        for name, levels in zip(study.settings.absorb, study.levels, strict=True):
            numbers, first_rows = np.unique(levels, return_index=True)
            codes, level_names = study.values_of(name)[first_rows], study.table.columns[name].level_names
            by_name = {level_names[int(code)]: int(number) for code, number in zip(codes, numbers, strict=True)}
            variable = Variable(name=name, kind="category", unit=None, low=0, high=0, levels=by_name)
            column = self._column(name)
            given = column.values.read()
            found.append(variable.encode(column, given))
            _leave_out(encoded, np.isnan(given), f"missing value in {name}")
            _leave_out(encoded, np.isnan(found[-1]), f"unseen level in {name}")
        return np.nan_to_num(found).astype(int)


def _leave_out(encoded: Encoded, rows: Mask, note: str) -> None:
    encoded.notes[rows & encoded.usable] = note
    encoded.usable[rows] = False


def _request(study: Study, sheet: str | None) -> Request:
    """The data's codes for "missing" mean the same in new rows."""
    request = request_for(study.settings)
    codes = [
        f"{code.column}={cell_text(code.value)}" for code in study.selection.codes if code.column in study.features
    ]
    known = {
        name: column
        for name, column in study.table.columns.items()
        if name in study.features or name in study.settings.absorb or column.unit or column.label
    }
    return replace(
        request, wanted=tuple(study.features), sheet=sheet, known=known, na_values=(*request.na_values, *codes)
    )


def _as_typed(source: Source, request: Request, table: Table) -> pd.DataFrame:
    """Plain numbers as numbers, and everything else as it was typed."""
    columns = {}
    for raw in gather_source(source, replace(request, verbatim=True), Store()).columns:
        if (typed := table.columns.get(raw.name)) is None:
            continue
        text, numbers = raw.text(), raw.numbers()
        is_dressed = typed.notes or (text is not None and matches(text, r"^0\d").any())
        if typed.kind == "number" and not is_dressed:
            values = typed.values.read()
            is_whole = not (values % 1).any() and np.abs(values).max() <= 2**53
            columns[raw.name] = pd.Series(values.astype(np.int64) if is_whole else values)
        else:
            spell = typed.text_of if raw.dated else number_text
            cells = pd.Series(numbers).map(spell, na_action="ignore").astype("str")
            columns[raw.name] = cells if text is None else cells.fillna(text.to_pandas())
    return pd.DataFrame(columns)
