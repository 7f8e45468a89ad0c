"""Text whose columns are separated or aligned by spaces."""

import io
import re
from collections.abc import Sequence

import pandas as pd

from regreport.errors import InputError
from regreport.reading.layout import HEAD_ROWS, TAIL_ROWS, count_footnotes, filled, find_layout

_QUOTED_OR_BARE = re.compile(r'"([^"]*)"|(\S+)')


def _by_spaces(line: str) -> list[str]:
    if '"' not in line:
        return line.split()
    return [quoted or bare for quoted, bare in _QUOTED_OR_BARE.findall(line)]


def _by_gaps(line: str) -> list[str]:
    return re.split(r"\s{2,}|\t", line.strip())


def names_wanted(lines: Sequence[str], wanted: Sequence[str]) -> bool:
    """Whether splitting at spaces reveals a wanted column."""
    return any(find_layout([split(line) for line in lines], wanted).has_wanted for split in (_by_spaces, _by_gaps))


def aligned_rows(lines: Sequence[str], wanted: Sequence[str]) -> list[list[str]]:
    """One row per line: split at spaces, at wider gaps or at fixed positions, whichever fits every line."""
    uneven = None
    for split in (_by_spaces, _by_gaps):
        rows = [split(line) for line in lines]
        layout = find_layout(rows[:HEAD_ROWS], wanted)
        if not layout.has_wanted:
            continue
        end = len(rows) - count_footnotes(rows[layout.first_data :][-TAIL_ROWS:], layout)
        body = [i for i in range(layout.first_data, end) if filled(rows[i]) and lines[i][0] != "#"]
        widths, width = {len(rows[i]) for i in body}, len(layout.names)
        if widths <= {width}:
            return [[] if line[:1] == "#" and i > layout.header else rows[i] for i, line in enumerate(lines)]
        # Printed data frames give their row names no header.
        if widths == {width + 1} and len({rows[i][0] for i in body}) == len(body):
            rows[layout.header].insert(0, "")
            return rows
        uneven = (layout.header, body, next(i for i in body if len(rows[i]) != width), width)
    if uneven is None:
        return [_by_spaces(line) for line in lines]

    header, body, odd, width = uneven
    text = io.StringIO("\n".join(lines[i] for i in [header, *body]))
    frame = pd.read_fwf(text, header=None, dtype=str, infer_nrows=len(body) + 1, keep_default_na=False)
    cells = dict(zip([header, *body], frame.fillna("").to_numpy().tolist(), strict=True))
    if frame.shape[1] < 2 or not find_layout([cells[header]], wanted).has_wanted or frame.shape[1] < width - 2:
        raise InputError(
            f"Line {odd + 1} does not have the header's {width} fields, and the columns are not aligned. "
            "Write NA for missing values and quote text that contains spaces, or save the file as CSV."
        )
    return [cells.get(i, []) for i in range(len(lines))]
