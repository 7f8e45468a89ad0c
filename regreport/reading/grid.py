"""A table somewhere in a grid of cells, as sheets and aligned text give it."""

from collections.abc import Sequence
from typing import Any

from regreport.reading.layout import HEAD_ROWS, TAIL_ROWS, Layout, count_footnotes, filled, find_layout, footnote_notes
from regreport.reading.raw import Note, RawTable, Request, batch_of_rows, cell_text

Grid = Sequence[Sequence[Any]]


def _as_text(rows: Grid) -> list[list[str]]:
    return [[cell_text(cell) for cell in row] for row in rows]


def grid_layout(rows: Grid, request: Request) -> Layout | None:
    head = _as_text(rows[:HEAD_ROWS])
    return find_layout(head, request.wanted, request) if any(map(filled, head)) else None


def read_grid(rows: Grid, request: Request, notes: list[Note], place: str) -> RawTable:
    layout = grid_layout(rows, request)
    if layout is None:
        return RawTable(names=[], batches=iter([]))
    body = rows[layout.first_data :]
    tail = _as_text(body[1:][-TAIL_ROWS:])
    cut = count_footnotes(tail, layout)
    notes = [*notes, *layout.notes, *footnote_notes(tail[len(tail) - cut :])]
    lines = range(layout.first_data + 1, len(rows) - cut + 1)
    batch = batch_of_rows(body[: len(lines)], lines, len(layout.names))
    return RawTable(names=layout.names, batches=iter([batch]), place=place, notes=notes, units=layout.units)
