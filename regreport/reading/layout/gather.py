"""One pass over a source's batches, leaving each column's cells in the store."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regreport.reading import limits
from regreport.reading.cells import Batch, Cells, Declared, Note, RawTable, empty_cells
from regreport.reading.layout.header import column_names
from regreport.reading.names import find_name, tidy
from regreport.reading.request import Request
from regreport.reading.store import Loader, Store, Stored
from regreport.reading.table import Places
from regreport.runtime.arrays import Mask, Vector
from regreport.runtime.errors import InputError
from regreport.runtime.progress import announce


@dataclass
class RawColumn:
    name: str
    lengths: list[int] = field(default_factory=list)
    number_pieces: list[Loader | None] = field(default_factory=list)
    text_pieces: list[Loader | None] = field(default_factory=list)
    spelled_pieces: list[Loader | None] = field(default_factory=list)
    dated: bool = False
    timed: bool = False
    declared: Declared = field(default_factory=Declared)

    def add(self, cells: Cells, length: int, store: Store) -> None:
        self.lengths.append(length)
        self.number_pieces.append(None if cells.numbers is None else store.put(cells.numbers))
        self.text_pieces.append(None if cells.text is None else store.put(cells.text))
        if cells.spelled is cells.text:
            self.spelled_pieces.append(self.text_pieces[-1])
        else:
            self.spelled_pieces.append(None if cells.spelled is None else store.put(cells.spelled))
        self.dated |= cells.dated
        self.timed |= cells.timed

    def declare(self, declared: Declared) -> None:
        """Each of a folder's files may know only some of the levels."""
        if self.declared.levels and declared.levels is not None:
            declared = replace(declared, levels=list(dict.fromkeys([*self.declared.levels, *declared.levels])))
        self.declared = declared

    def numbers(self) -> Vector:
        pieces = zip(self.number_pieces, self.lengths, strict=True)
        arrays = [load() if load else np.full(length, np.nan) for load, length in pieces]
        return np.concatenate(arrays) if len(arrays) > 1 else arrays[0]

    def text(self) -> pa.Array | None:
        if not any(self.text_pieces):
            return None
        pieces = zip(self.text_pieces, self.lengths, strict=True)
        return pa.concat_arrays([load() if load else pa.nulls(n, pa.large_string()) for load, n in pieces])

    def as_typed(self) -> "RawColumn":
        """With text in place of numbers, wherever the reader kept their spelling."""
        numbers = [None if own else load for own, load in zip(self.spelled_pieces, self.number_pieces, strict=True)]
        texts = [own or load for own, load in zip(self.spelled_pieces, self.text_pieces, strict=True)]
        return replace(self, number_pieces=numbers, text_pieces=texts)

    def between(self, start: int, stop: int) -> "RawColumn":
        """These rows alone, which load only the pieces that hold them."""
        part, first = replace(self, lengths=[], number_pieces=[], text_pieces=[], spelled_pieces=[]), 0
        for length, numbers, text in zip(self.lengths, self.number_pieces, self.text_pieces, strict=True):
            rows = slice(max(start - first, 0), min(stop - first, length))
            if rows.start < rows.stop:
                part.lengths.append(rows.stop - rows.start)
                part.number_pieces.append(_sliced(numbers, rows))
                part.text_pieces.append(_sliced(text, rows))
            first += length
        return part

    def stored(self) -> Stored | None:
        """The numbers where they lie, if the column holds nothing else."""
        pieces = [load for load in self.number_pieces if load]
        return Stored(pieces, self.lengths) if len(pieces) == len(self.lengths) else None


def _sliced(load: Loader | None, rows: slice) -> Loader | None:
    return None if load is None else lambda: load()[rows]


@dataclass(frozen=True)
class Gathered:
    columns: list[RawColumn]
    unnamed: set[str]
    n_rows: int
    places: Places
    notes: list[Note]
    first: RawTable
    seen_decimals: set[str]


def gather(sources: Iterable[tuple[str, RawTable]], request: Request, store: Store) -> Gathered:
    columns: dict[str, RawColumn] = {}
    raws, files, lines, notes = [], [], RawColumn("lines"), []
    n_rows = headers = empty = 0
    for file, raw in sources:
        limits.check_width(len(raw.names))
        names, unnamed, renamed = column_names(raw.names)
        if not names:
            raise InputError(f"{file} is empty.")
        for name in request.wanted:
            if any(note["header"] == find_name(name, names) for note in renamed):
                raise InputError(f'{file} has several columns called "{name}". Rename all but one.')
        columns = columns or {name: RawColumn(name) for name in names}
        if odd := columns.keys() ^ set(names):
            raise InputError(f'The files in the folder differ in their columns: see "{min(odd)}" and {file}.')
        raws.append(raw)
        files.append((file, n_rows))
        for batch in raw.batches:
            _check_cell_lengths(batch, raw.place)
            # In a single column, an empty row is a missing value.
            if not raw.typed and len(names) > 1:
                is_empty, is_header = _empty_rows(batch), _header_rows(batch, raw.names)
                _check_one_table(batch, is_empty, is_header, raw.place)
                is_header &= request.header
                if request.new_rows:
                    is_empty[:] = False
                empty, headers = empty + int(is_empty.sum()), headers + int(is_header.sum())
                batch = _select(batch, ~(is_empty | is_header))
            for name, cells in zip(names, batch.columns, strict=True):
                columns[name].add(cells, len(batch.lines), store)
            lines.add(Cells(batch.lines), len(batch.lines), store)
            n_rows += len(batch.lines)
            announce("console.reading-rows", rows=n_rows)
        for name, declared in raw.declared.items():
            if tidy(name) in columns:
                columns[tidy(name)].declare(declared)
        notes += [note for note in [*raw.notes, *renamed] if note not in notes]
    stored_lines = lines.stored()
    if not n_rows or stored_lines is None:
        raise InputError(f"{files[0][0]} has a header but no data rows.")
    counts = {"files": len(files) * (len(files) > 1), "empty_rows": empty, "repeated_headers": headers}
    notes += [{"kind": kind, "count": count} for kind, count in counts.items() if count]
    places = Places(raws[0].place, stored_lines, files)
    decimals = {raw.seen_decimal for raw in raws if raw.seen_decimal}
    return Gathered(list(columns.values()), unnamed, n_rows, places, notes, raws[0], decimals)


def _check_cell_lengths(batch: Batch, place: str) -> None:
    for cells in batch.columns:
        if cells.text is not None and cells.text.nbytes > limits.MAX_CELL_CHARACTERS:
            lengths = pc.utf8_length(cells.text).fill_null(0).to_numpy()
            if lengths.max() > limits.MAX_CELL_CHARACTERS:
                raise limits.cell_too_long(f"{place} {batch.lines[lengths.argmax()]}")


def _empty_rows(batch: Batch) -> Mask:
    empty = np.ones(len(batch.lines), bool)
    for cells in batch.columns:
        empty &= empty_cells(cells, len(empty))
        if not empty.any():
            break
    return empty


def _header_rows(batch: Batch, names: Sequence[str]) -> Mask:
    """Files pasted together repeat their header."""
    same = np.ones(len(batch.lines), bool)
    for cells, name in zip(batch.columns, names, strict=True):
        if name and same.any():
            if cells.text is None:
                return np.zeros_like(same)
            trimmed = pc.utf8_trim(cells.text, " \ufeff")
            same &= pc.equal(trimmed, name).fill_null(False).to_numpy(zero_copy_only=False)
    return same & any(names)


def _check_one_table(batch: Batch, is_empty: Mask, is_header: Mask, place: str) -> None:
    """A repeated header under a title of its own starts another table."""
    for row in np.flatnonzero(is_header)[:10]:
        above = np.flatnonzero(~is_empty[:row])[-1:]
        title = _select(batch, np.isin(np.arange(len(is_empty)), above))
        if len(above) and sum(not _empty_rows(Batch([cells], title.lines))[0] for cells in title.columns) == 1:
            raise InputError(
                f"A second table, with its own title, starts on {place} {title.lines[0]}. Keep one table, "
                "or remove the title if the rows belong together."
            )


def _select(batch: Batch, keep: Mask) -> Batch:
    if keep.all():
        return batch
    columns = [
        Cells(
            None if cells.numbers is None else cells.numbers[keep],
            None if cells.text is None else cells.text.filter(keep),
            cells.dated,
            cells.timed,
            None if cells.spelled is None else cells.spelled.filter(keep),
        )
        for cells in batch.columns
    ]
    return Batch(columns, batch.lines[keep])
