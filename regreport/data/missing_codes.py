"""Codes for "missing" are taken out of the columns that a model uses, unless they are real after all."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from regreport.reading.table import Column, Table
from regreport.reading.values.codes import missing_codes
from regreport.runtime.arrays import Indices, Vector
from regreport.runtime.errors import InputError
from regreport.runtime.threads import in_threads
from regreport.spec.names import find_name, values_for

# Chance seldom gives this many standard errors, even over many columns.
_CLEAR_Z = 3
_FEWEST_FOR_TREND = 10
# A real choice, such as a dose, has about as many rows as the other choices, and their order of magnitude.
_MOST_CHOICES, _RAREST_CHOICE, _FARTHEST_CHOICE = 12, 2 / 3, 5


@dataclass(frozen=True, kw_only=True, eq=False)
class Code:
    column: str
    # The value is the number, or the level that a label makes of it.
    value: float | str
    label: str | None
    # The rows are positions in the table.
    rows: Indices


def without_codes(
    table: Table, names: Iterable[str], target: str, keep_values: tuple[str, ...], beside: Iterable[str] = ()
) -> tuple[Table, list[Code]]:
    """Blank out missing-value codes. List the target first, if at all, so it is clean when it judges other columns.

    The columns `beside` them are left as they are, and only show which codes the table uses.
    """
    for entry in keep_values:
        if "=" not in entry:
            raise InputError(
                f'--keep-value takes a column and its value, such as age=99, not "{entry}".',
                "needs-pair",
                option="keep_values",
            )
        find_name(entry.rpartition("=")[0], table.columns)
    columns, found = {name: table.columns[name] for name in names}, []
    each = in_threads if table.n_rows > 10_000 else map
    witnesses = [*columns.values(), *(table.columns[name] for name in beside if columns and name not in columns)]
    by_column = list(table.store.map(missing_codes, witnesses, each))
    shared = {
        code for column, codes in zip(witnesses, by_column, strict=True) if column.kind == "number" for code in codes
    }
    if shared:
        by_column = list(table.store.map(partial(missing_codes, shared=shared), [*columns.values()], each))
    for column, codes in zip(columns.values(), by_column[: len(columns)], strict=True):
        kept = values_for(column.name, keep_values, table.columns)
        if codes := [code for code in codes if not any(_is_named(column, code, text) for text in kept)]:
            values = column.values.read()
            y = None if column.name == target else _as_amounts(table.columns[target])
            codes = [code for code in codes if code in column.non_answers or not _is_real(code, codes, values, y)]
            found += [_code(column, code, np.flatnonzero(values == code)) for code in codes]
            table = table.with_columns([column.without(codes, table.store)])
    return table, [code for code in found if len(code.rows)]


def _as_amounts(target: Column) -> Vector | None:
    """Return the target's values, or None for more than two classes, which have no order to follow."""
    return None if target.kind == "category" and len(target.levels) > 2 else target.values.read()


def _is_real(code: float, codes: Sequence[float], x: Vector, y: Vector | None) -> bool:
    """Return whether a code is a real value: by the target if possible, else as one of a few choices, like doses."""
    is_code, is_rest = x == code, ~np.isin(x, codes) & ~np.isnan(x)
    if y is not None:
        is_known = ~np.isnan(y)
        follows = _follows_trend(code, y[is_code & is_known], x[is_rest & is_known], y[is_rest & is_known])
        if follows is not None:
            return follows
    choices, counts = np.unique(x[is_rest], return_counts=True)
    # A scale starts at zero or goes in steps of one.
    are_choices = 2 < len(choices) <= _MOST_CHOICES and choices[0] > 0 and np.median(np.diff(choices)) > 1
    is_alike = are_choices and 0 < code <= _FARTHEST_CHOICE * choices[-1]
    return bool(is_alike and is_code.sum() >= _RAREST_CHOICE * np.median(counts))


def _follows_trend(code: float, y_at_code: Vector, x: Vector, y: Vector) -> bool | None:
    """Return whether the target at a code follows the other rows' trend, or lies at their mean as if missing.

    So far out the trend's shape is unknown, so it spans a line in x, log x and x². None where the rows cannot tell.
    """
    if not len(y_at_code) or len(y) < _FEWEST_FOR_TREND or not (np.ptp(x) and np.ptp(y)):
        return None
    if abs(np.corrcoef(x, y)[0, 1]) * np.sqrt(len(y)) < _CLEAR_Z:
        return None
    shapes: list[Callable[[Any], Any]] = [np.positive, *([np.log1p, np.square] if min(code, x.min()) >= 0 else [])]
    # The command reads the table while it loads scipy.stats, so this module must not wait for that.
    from scipy.stats import linregress

    fits = [(linregress(shape(x), y), shape(code) - shape(x).mean()) for shape in shapes]
    shifts = np.array([fit.slope * distance for fit, distance in fits])
    if len(np.unique(y)) == 2:
        shifts = shifts.clip(y.min() - y.mean(), y.max() - y.mean())
    shift, std_error = y_at_code.mean() - y.mean(), y.std() * np.sqrt(1 / len(y_at_code) + 1 / len(y))
    residual = abs(shift - np.clip(shift, shifts.min(), shifts.max()))
    nearest, distance = fits[np.abs(shifts - shift).argmin()]
    if residual >= abs(shift):
        return False if residual > _CLEAR_Z * std_error else None
    if residual > _CLEAR_Z * np.hypot(std_error, nearest.stderr * distance):
        return False
    return True if abs(shift) > _CLEAR_Z * std_error else None


def _is_named(column: Column, code: float, text: str) -> bool:
    """Return whether `text` names a code, by its number or its label."""
    names = [column.text_of(code), column.non_answers.get(code, "")]
    with suppress(ValueError):
        text = column.text_of(float(text)) if column.kind == "number" else text
    return text.strip().casefold() in map(str.casefold, filter(None, names))


def _code(column: Column, code: float, rows: Indices) -> Code:
    if column.kind == "category":
        return Code(column=column.name, value=column.text_of(code), label=column.text_of(code), rows=rows)
    return Code(column=column.name, value=code, label=column.non_answers.get(code), rows=rows)
