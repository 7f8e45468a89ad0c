"""Codes for "missing" are taken out of the columns that a model uses, unless the user keeps them."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from regreport.reading.names import find_name, values_for
from regreport.reading.table import Column, Table
from regreport.reading.values.codes import missing_codes
from regreport.runtime.arrays import Indices
from regreport.runtime.errors import InputError
from regreport.runtime.threads import in_threads


@dataclass(frozen=True, kw_only=True, eq=False)
class Code:
    column: str
    # The number, or the level that a label makes of it.
    value: float | str
    label: str | None
    # Positions among the table's rows.
    rows: Indices


def without_codes(table: Table, names: Iterable[str], keep_values: tuple[str, ...]) -> tuple[Table, list[Code]]:
    for entry in keep_values:
        if "=" not in entry:
            raise InputError(f'--keep-value takes a column and its value, such as age=99, not "{entry}".')
        find_name(entry.rpartition("=")[0], table.columns)
    columns, found = [table.columns[name] for name in names], []
    each = in_threads if table.n_rows > 10_000 else map
    for column, codes in zip(columns, table.store.map(missing_codes, columns, each), strict=True):
        kept = values_for(column.name, keep_values, table.columns)
        if codes := [code for code in codes if not any(_is_named(column, code, text) for text in kept)]:
            values = column.values.read()
            found += [_code(column, code, np.flatnonzero(values == code)) for code in codes]
            table = table.with_columns([column.without(codes, table.store)])
    return table, [code for code in found if len(code.rows)]


def _is_named(column: Column, code: float, text: str) -> bool:
    """By its number or its label."""
    names = [column.text_of(code), column.non_answers.get(code, "")]
    with suppress(ValueError):
        text = column.text_of(float(text)) if column.kind == "number" else text
    return text.strip().casefold() in map(str.casefold, filter(None, names))


def _code(column: Column, code: float, rows: Indices) -> Code:
    if column.kind == "category":
        return Code(column=column.name, value=column.text_of(code), label=column.text_of(code), rows=rows)
    return Code(column=column.name, value=code, label=column.non_answers.get(code), rows=rows)
