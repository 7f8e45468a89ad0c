"""How much a row stands for: its weight, the exposure or trials behind its count, or its number of cases."""

import numpy as np

from regreport.data.columns import ColumnRoles
from regreport.data.magnitudes import TARGET_LIMIT, check_magnitude
from regreport.reading.table import Table
from regreport.runtime.arrays import Indices, Mask, Vector
from regreport.runtime.errors import InputError, rows_in_all

# Cases become rows of their own, so that they can be split and checked as any others, up to about this many.
MOST_CASES = 200_000
# Past this, floating point no longer holds every whole number.
_LARGEST_COUNT = 1e15
_NOUNS = {
    "weights": "weight",
    "survey-weights": "sampling weight",
    "trials": "number of trials",
    "failures": "number of failures",
}


def amounts(table: Table, option: str, name: str, among: Mask) -> Vector:
    """Read and validate a column that cannot be negative, and return it for all rows of the table."""
    if table.columns[name].kind != "number":
        raise InputError(
            f'--{option} needs numbers, and "{name}" holds none.', "needs-numbers", option=option, name=name
        )
    values, what = table.columns[name].values.read(), f'The {_NOUNS.get(option, option)} "{name}"'
    _refuse(table, among & (values < 0), f"{what} is negative", name, "negative")
    if option in ("trials", "failures"):
        _refuse(table, among & (values % 1 > 0), f"{what} is not a whole number", name, "fraction")
    if option == "exposure":
        check_magnitude(what, 0, float(values.max(where=among, initial=0)), TARGET_LIMIT)
    elif option != "weights":
        _refuse(table, among & (values > _LARGEST_COUNT), f"{what} is past 1e15", name, "huge")
    return values


def count_sizes(selection: ColumnRoles, among: Mask) -> Vector | None:
    """Return each row's exposure or trials for a count target, or None if it has none. Refuse impossible counts."""
    table, name = selection.table, selection.target
    if table.columns[name].kind != "number" or selection.scale:
        found = "is inside a function" if selection.scale else "holds no numbers"
        raise InputError(
            f'This family needs the target as plain counts, and "{name}" {found}.',
            "not-counts",
            name=name,
            control="family",
        )
    counts = table.columns[name].values.read()
    _refuse(table, among & (counts < 0), f'The count "{name}" is negative', name, "negative")
    _refuse(
        table,
        among & (counts % 1 > 0) & selection.settings.is_count,
        f'The count "{name}" is not a whole number',
        name,
        "fraction",
    )
    _refuse(table, among & (counts > _LARGEST_COUNT), f'The count "{name}" is past 1e15', name, "huge")
    if (size := selection.settings.size) is None:
        return None
    option, column = size
    sizes = amounts(table, option, column, among)
    if option == "trials":
        _refuse(table, among & (counts > sizes), f'The count "{name}" is above its trials, "{column}",', name, "above")
    return sizes + counts if option == "failures" else sizes


def _refuse(table: Table, wrong: Mask, what: str, name: str, fault: str) -> None:
    if count := int(wrong.sum()):
        raise InputError(
            f"{what} on {table.places.of(int(wrong.argmax()))}{rows_in_all(count)}.",
            "impossible-value",
            name=name,
            fault=fault,
            control="family" if fault == "fraction" else None,
            place=table.places.of(int(wrong.argmax())),
            count=count,
        )


def as_cases(positions: Indices, frequency: Vector) -> tuple[Indices, Vector | None]:
    """Repeat each row once per case. If the cases are too many or fractional, also return the cases of each copy."""
    total = frequency.sum()
    share = min(1.0, max(MOST_CASES, len(positions)) / total)
    copies = np.maximum(1, np.round(frequency * share)).astype(np.int64)
    each = frequency / copies
    return np.repeat(positions, copies), None if (each == 1).all() else np.repeat(each, copies)
