"""Detection of total and summary rows, by their label or by arithmetic that is too exact to be chance."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from regreport.reading.marks import matches
from regreport.reading.store import Store, Stored
from regreport.reading.values.distinct import Typed
from regreport.runtime.arrays import Indices, Mask, Matrix, Vector

_TOTAL_WORDS = (
    r"(?i)(^|[^\pL])((sub|grand)?[- ]?tota(l|ls|le|al|ux)|sum|\pL*summe|summa|suma|soma|somme|gesamt\pL*|insgesamt|"
    r"ergebnis|razem|toplam|итого|всего|average|avg|mean|mittelwert|durchschnitt|moyenne|promedio)($|[^\pL])|"
    r"合计|总计|小计|汇总|合計|總計|小計|平均|합계"
)
_STATISTICS = r"minimum|maximum|mean|average|median|std\.? ?(dev\.?)?|stdev|standard deviation|variance|count"
# These words can also be the name of a person or a state.
_SHORT_STATISTICS = r"min|max|s\.?d\.?|se|n|range"
_LAST_ROWS = 8
_MOST_SUBTOTALS = 1000
_MOST_COLUMNS = 50
# Subtotals come from spreadsheets, so the search for them is limited in table length and in group length.
_SEARCHED_ROWS, _LONGEST_GROUP = 100_000, 5000
# Totals are often rounded, or were summed before the rows were.
_TOLERANCE = 2e-3
_BY_CHANCE = 2e-5


def find_total_rows(columns: Sequence[Typed], n_rows: int, store: Store) -> Indices:
    """Return the positions of total, average and statistics rows at the ends, and of subtotals in between."""
    numeric = [typed.numbers for typed in columns if typed.numbers is not None][:_MOST_COLUMNS]
    if n_rows < 4 or not numeric:
        return np.array([], int)
    statistics = _statistics_rows(columns, n_rows)
    n_rows -= len(statistics)
    labelled = np.union1d(_rows_with(columns, _TOTAL_WORDS, _MOST_SUBTOTALS), _running_sums(numeric, n_rows))
    found = _totals_among(columns, numeric, labelled[labelled < n_rows], n_rows, store)
    inner = labelled[(labelled > 0) & (labelled < n_rows - 1)]
    if len(inner) and np.isin(inner, found).mean() < 0.8:
        # "Average" is a level here, and a row of it that happens to add up is data.
        unique = _rows_with(columns, _TOTAL_WORDS, 1)
        found = _totals_among(columns, numeric, unique[unique < n_rows], n_rows, store)
    return np.union1d(found, statistics)


def _totals_among(
    columns: Sequence[Typed], numeric: Sequence[Stored], worded: Indices, n_rows: int, store: Store
) -> Indices:
    candidates = np.union1d(np.r_[0, max(2, n_rows - _LAST_ROWS) : n_rows], worded).astype(int)
    labelled, odd = np.isin(candidates, worded), _odd_rows(columns, candidates, store)
    # For each column and candidate, get its value and the sum and count of the rows since the previous candidate.
    segments = store.map(partial(_segments, candidates, n_rows), numeric)
    own, between, counts = (np.array(part) for part in zip(*segments, strict=True))
    total = np.zeros(len(candidates), bool)
    last_rows = np.arange(max(0, n_rows - 20), n_rows)
    is_counter = np.array([(np.diff(values) == 1).all() for values in store.take(numeric, last_rows)])

    def adds_up(index: int, start: int, stop: int) -> bool:
        """Test if candidate `index` sums or averages the data rows between candidates `start - 1` and `stop`."""
        rows = [i for i in range(start, min(stop, len(candidates))) if not total[i] and i != index]
        sums = between[:, start : stop + 1].sum(1) + np.nansum(own[:, rows], 1)
        sizes = counts[:, start : stop + 1].sum(1) + np.isfinite(own[:, rows]).sum(1)
        if not (given := np.isfinite(own[:, index])).any():
            return False
        is_sum = _close(own[:, index], sums) & (sums != 0) & (sizes >= 2)
        is_mean = _close(own[:, index], sums / np.maximum(sizes, 1), (5 if labelled[index] else 1) * _TOLERANCE)
        mostly = is_sum.any() and (is_sum | is_mean)[given].mean() >= 0.5
        if labelled[index]:
            return bool(mostly or is_mean[given].all() or (is_sum.any() and sizes.max() >= 10))
        # A row counter continues into a total row, so it is no evidence either way.
        given &= ~is_counter
        if sizes.max() < 3 or not given.any() or not (is_sum | is_mean)[given].all():
            return False
        if not is_sum.any() and not (odd[index] and stop == index):
            return False
        expected = np.where(is_sum, sums, sums / np.maximum(sizes, 1))
        probabilities = [
            _coincidence(numeric[column].read()[:n_rows], own[column, index], expected[column], is_sum[column])
            for column in np.flatnonzero(given).tolist()
        ]
        return bool(np.prod(probabilities) <= _BY_CHANCE)

    since = 0
    for index, row in enumerate(candidates):
        at_end = row >= n_rows - _LAST_ROWS
        is_stale = labelled[index] and row >= n_rows - 2 and any(_is_outsize(stored.read(), row) for stored in numeric)
        if is_stale or (at_end and adds_up(index, 0, index)) or (labelled[index] and adds_up(index, since, index)):
            total[index], since = True, index + 1
    total[0] |= adds_up(0, 0, len(candidates))
    # Without its label, a row that equals the sum so far is a total only if no data follows it.
    data_follows = np.array([not total[index:].all() for index in range(len(total))])
    return candidates[total & (labelled | ~data_follows | (candidates == 0))]


def _coincidence(values: Vector, value: float, expected: float, is_sum: bool) -> float:
    """Return the rough probability that an ordinary row's value comes this near the sum or mean of the others."""
    known = values[np.isfinite(values)]
    some = known[:: len(known) // 200 + 1]
    steps = (10.0**power for power in range(9, -7, -1))
    step = next(
        (
            each
            for each in steps
            if np.allclose(some / each, np.round(some / each), 0, 1e-6) and abs(some).max() >= each
        ),
        0,
    )
    near = max(2 * abs(value - expected), step * (abs(value / (step or 1) - round(value / (step or 1))) < 1e-6))
    if is_sum:
        # Among amounts of one sign, such a row must also be the largest.
        return min(1.0, near / abs(expected) / (len(known) if known.min() * known.max() >= 0 else 1))
    return min(1.0, near / (2.5 * known.std())) if known.std() else 1.0


def _is_outsize(values: Vector, row: int) -> bool:
    """Return whether a row is far above every row before it, as even a total that no longer adds up is."""
    return bool(values[row] > 2 * np.nanmax(np.abs(values[:row]), initial=0) > 0)


def _close(values: Matrix, expected: Matrix, tolerance: float = _TOLERANCE) -> Mask:
    return np.abs(values - expected) <= tolerance * np.abs(expected)


def _segments(candidates: Indices, n_rows: int, stored: Stored) -> tuple[Vector, Vector, Vector]:
    values = stored.read()[:n_rows]
    parts = np.split(values, np.column_stack([candidates, candidates + 1]).ravel())[::2]
    sums, counts = np.array([part.sum() for part in parts]), np.array([len(part) for part in parts])
    for position in np.flatnonzero(np.isnan(sums)).tolist():
        sums[position], counts[position] = np.nansum(parts[position]), np.count_nonzero(~np.isnan(parts[position]))
    return values[candidates], sums, counts


def _running_sums(numeric: Sequence[Stored], n_rows: int) -> Indices:
    """Return the rows that equal the sum of three or more rows before them in every filled cell, if that recurs."""
    found = [-1]
    if len(numeric) >= 2 and n_rows <= _SEARCHED_ROWS:
        values = np.nan_to_num([stored.read()[:n_rows] for stored in numeric[-8:]])
        while (group := values[:, found[-1] + 1 :][:, :_LONGEST_GROUP]).shape[1] > 3 and len(found) < _MOST_SUBTOTALS:
            agree = (_close(group[:, 3:], group.cumsum(1)[:, 2:-1]) & (group[:, 3:] != 0)).sum(0)
            if not (is_sum := agree >= np.maximum(2, (group[:, 3:] != 0).sum(0))).any():
                break
            found.append(found[-1] + 4 + int(is_sum.argmax()))
    # Chance matches would not continue to the end of the table.
    return np.array(found[1:] if len(found) > 2 and found[-1] >= n_rows - _LAST_ROWS else [], int)


def _rows_with(columns: Sequence[Typed], words: str, most: int) -> Indices:
    """Return the rows where one of the first columns has a level that matches `words` and has at most `most` rows."""
    found = [np.array([], int)]
    for column in (typed.column.as_levels or typed.column for typed in columns[:4]):
        if column.kind == "category" and (worded := np.flatnonzero(matches(column.levels, words))).size:
            codes = np.nan_to_num(column.values.read(), nan=len(column.levels)).astype(int)
            rows = np.flatnonzero(np.isin(codes, worded[np.bincount(codes)[worded] <= most]))
            found += [rows] if len(rows) <= _MOST_SUBTOTALS else []
    return np.unique(np.concatenate(found))


def _statistics_rows(columns: Sequence[Typed], n_rows: int) -> Indices:
    """Return the last rows if labelled Min, SD and the like. Among names, a lone one may be Max or South Dakota."""
    repeating = [typed for typed in columns if typed.numbers is not None or len(typed.column.levels) < n_rows / 2]
    every = f"{_STATISTICS}|{_SHORT_STATISTICS}"
    for searched, words, fewest in ((columns, every, 2), (repeating, every, 1), (columns, _STATISTICS, 1)):
        labelled, count = set(_rows_with(searched, f"(?i)^({words}):?$", 1)), 0
        while n_rows - 1 - count in labelled:
            count += 1
        if fewest <= count <= n_rows - 4:
            return np.arange(n_rows - count, n_rows)
    return np.array([], int)


def _odd_rows(columns: Sequence[Typed], candidates: Indices, store: Store) -> Mask:
    """Flag candidates with a unique label, text among numbers, or a missing value in a nearly complete column."""
    odd = np.zeros(len(candidates), bool)
    for typed in columns[:_MOST_COLUMNS]:
        column = typed.column
        odd |= np.isin(candidates, typed.unreadable)
        if 0 < column.missing <= _LAST_ROWS:
            odd |= np.isnan(column.values.take(candidates))
        if column.kind == "category" and column.problem is None:
            odd |= store.run(_have_own_level, column.values, candidates)
    return odd


def _have_own_level(levels: Stored, rows: Indices) -> Mask:
    codes = np.nan_to_num(levels.read(), nan=-1).astype(int) + 1
    return np.bincount(codes)[codes[rows]] == 1
