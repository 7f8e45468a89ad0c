"""Excel and OpenDocument workbooks."""

import re
import zipfile
from collections.abc import Mapping
from pathlib import Path

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from regreport.errors import InputError
from regreport.reading import limits
from regreport.reading.grid import Grid, grid_layout, read_grid
from regreport.reading.layout import HEAD_ROWS
from regreport.reading.names import find_name
from regreport.reading.raw import RawTable, Request


def read_workbook(path: Path, request: Request) -> RawTable:
    _check_size(path)
    with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        if request.sheet is not None:
            names = [find_name(request.sheet, [sheet.name for sheet in sheets], "sheet")]
        else:
            names = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        # OpenDocument readers do not report merged cells.
        merges = path.suffix.lower() != ".ods"
        loaded = {name: book.get_sheet_by_name(name, load_merged_cells=merges) for name in names}
        grids = {name: sheet.to_python(skip_empty_area=False) for name, sheet in loaded.items()}
    name = _choose_sheet(grids, request, path.name)
    rows = [["" if type(cell) is CellError else cell for cell in row] for row in grids[name]]
    for (top, left), (bottom, right) in (loaded[name].merged_cell_ranges or []) if merges else []:
        # A cell merged down a column belongs to each of its rows.
        for row in rows[top + 1 : bottom + 1] if left == right and top < len(rows) and left < len(rows[top]) else []:
            row[left] = rows[top][left]
    return read_grid(rows, request, [{"kind": "sheet", "sheet": name}], "sheet row")


def _choose_sheet(grids: Mapping[str, Grid], request: Request, file: str) -> str:
    layouts = {name: layout for name, grid in grids.items() if (layout := grid_layout(grid[:HEAD_ROWS], request))}
    if not layouts:
        raise InputError(f"{file} is empty.")
    # A notes sheet may list the target's name too, but has no numbers below it.
    named = [name for name, layout in layouts.items() if layout.has_wanted and layout.body]
    tables = [name for name in named if any(layouts[name].numeric)] or named
    if len(tables) > 1:
        raise InputError(
            f'Several sheets of {file} have a column "{request.wanted[0]}": {", ".join(tables)}. '
            "Choose one with --sheet."
        )
    return tables[0] if tables else max(layouts, key=lambda name: len(grids[name]))


def _check_size(path: Path) -> None:
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        if (size := sum(member.file_size for member in archive.infolist())) > limits.MAX_UNPACKED_BYTES:
            raise InputError(
                f"{path.name} unpacks to {size / 2**30:.1f} GiB; the limit is "
                f"{limits.MAX_UNPACKED_BYTES / 2**30:g} GiB. Save the sheet as CSV."
            )
        for name in archive.namelist():
            with archive.open(name) as member:
                span = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', member.read(4096))
            # A sheet is loaded as a full rectangle, so one far-off cell can take all memory.
            if span and _column_number(span[1]) * int(span[2]) > limits.MAX_SHEET_CELLS:
                raise InputError(
                    f"A sheet of {path.name} reaches cell {(span[1] + span[2]).decode()}, past the limit of "
                    f"{limits.MAX_SHEET_CELLS:,} cells. Clear the cells outside the table, or save it as CSV."
                )


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
