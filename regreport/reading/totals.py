"""Rows that sum up the table rather than belong to it, found by arithmetic so that language does not matter."""

from collections.abc import Sequence

import numpy as np

from regreport.arrays import Indices, Vector
from regreport.reading.columns import Typed
from regreport.reading.numbers import matches

_TOTAL_WORDS = (
    r"(?i)(^|[^\pL])((sub|grand)?[- ]?tota(l|ls|le|al|ux)|sum|summe|summa|suma|soma|somme|gesamt\pL*|insgesamt|"
    r"razem|toplam|итого|всего|average|avg|mean|median|mittelwert|durchschnitt|moyenne|promedio)($|[^\pL])|"
    r"合计|总计|小计|合計|總計|小計|平均|합계"
)
_LAST_ROWS = 4
_MOST_SUBTOTALS = 1000
# Totals are often rounded, or were summed before the rows were.
_TOLERANCE = 2e-3


def find_total_rows(columns: Sequence[Typed], n_rows: int) -> Indices:
    """Positions of the total and average rows at the ends, and of subtotals in between."""
    if n_rows < 4:
        return np.array([], int)
    worded = _worded_rows(columns)
    candidates = np.union1d([0, *range(max(2, n_rows - _LAST_ROWS), n_rows)], worded).astype(int)
    labelled = np.isin(candidates, worded)
    odd = labelled | _odd_rows(columns, candidates)
    numeric = [typed.numbers for typed in columns if typed.numbers is not None][:50]
    if not numeric:
        return np.array([], int)

    # Per column and candidate: its value, and the sum and count of the other rows since the last.
    own, between, counts = (
        np.array(part) for part in zip(*(_segments(stored.read(), candidates) for stored in numeric), strict=True)
    )
    total = np.zeros(len(candidates), bool)

    def adds_up(index: int, sums: Vector, sizes: Vector) -> bool:
        given = np.isfinite(own[:, index])
        is_sum = _close(own[:, index], sums) & (sums != 0) & (sizes >= 2)
        is_mean = _close(own[:, index], sums / np.maximum(sizes, 1), 5 * _TOLERANCE)
        if labelled[index]:
            return bool(is_sum.any() or (given.any() and is_mean[given].all()))
        if odd[index] and sizes.max() >= 3 and is_sum.any() and (is_sum | is_mean)[given].mean() >= 0.5:
            return True
        return bool(sizes.max() >= 5 and is_sum.sum() >= max(2, given.sum() / 2))

    def data_among(start: int, stop: int, skip: int = -1) -> tuple[Vector, Vector]:
        """Sums and counts of the data rows after candidate `start - 1` and before candidate `stop`."""
        rows = [i for i in range(start, min(stop, len(candidates))) if not total[i] and i != skip]
        sums = between[:, start : stop + 1].sum(1) + np.nansum(own[:, rows], 1)
        return sums, counts[:, start : stop + 1].sum(1) + np.isfinite(own[:, rows]).sum(1)

    since = 0
    for index, row in enumerate(candidates):
        at_end = row >= n_rows - _LAST_ROWS
        is_stale = labelled[index] and at_end and any(_towers(stored.read(), row) for stored in numeric)
        closes = at_end and adds_up(index, *data_among(0, index))
        if is_stale or closes or (labelled[index] and adds_up(index, *data_among(since, index))):
            total[index], since = True, index + 1
    total[0] |= adds_up(0, *data_among(0, len(candidates), skip=0))
    # Without its label, a row that equals the sum so far is a total only if no data follows it.
    data_follows = np.array([not total[index:].all() for index in range(len(total))])
    return candidates[total & (labelled | ~data_follows | (candidates == 0))]


def _towers(values: Vector, row: int) -> bool:
    """A total that no longer adds up is still far above every row before it."""
    return bool(values[row] > 2 * np.nanmax(np.abs(values[:row]), initial=0) > 0)


def _close(values: Vector, expected: Vector, tolerance: float = _TOLERANCE) -> Vector:
    return np.abs(values - expected) <= tolerance * np.abs(expected)


def _segments(values: Vector, candidates: Indices) -> tuple[Vector, Vector, Vector]:
    gaps = np.split(values, np.column_stack([candidates, candidates + 1]).ravel())[::2]
    sums, counts = np.array([gap.sum() for gap in gaps]), np.array([len(gap) for gap in gaps])
    for position in np.flatnonzero(np.isnan(sums)).tolist():
        sums[position], counts[position] = np.nansum(gaps[position]), np.count_nonzero(~np.isnan(gaps[position]))
    return values[candidates], sums, counts


def _worded_rows(columns: Sequence[Typed]) -> Indices:
    """Rows with a word such as Total or 合计 in one of the first columns."""
    found = [np.array([], int)]
    for typed in columns[:4]:
        column = typed.column
        if column.kind == "category" and (worded := matches(column.levels, _TOTAL_WORDS)).any():
            rows = np.flatnonzero(np.isin(column.values.read(), np.flatnonzero(worded)))
            found += [rows] if len(rows) <= _MOST_SUBTOTALS else []
    return np.unique(np.concatenate(found))


def _odd_rows(columns: Sequence[Typed], candidates: Indices) -> Vector:
    """Which candidates have a label of their own, text among numbers, or a gap where no other row has one."""
    odd = np.zeros(len(candidates), bool)
    for typed in columns[:50]:
        column = typed.column
        odd |= np.isin(candidates, typed.unreadable)
        values = column.values.take(candidates)
        odd |= np.isnan(values) & (column.missing <= _LAST_ROWS)
        if column.kind == "category" and column.problem is None:
            codes = np.nan_to_num(column.values.read(), nan=-1).astype(int) + 1
            odd |= np.bincount(codes)[codes[candidates]] == 1
    return odd
