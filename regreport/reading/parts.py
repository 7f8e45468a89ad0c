"""A cluster's workers read the parts of files that they can see, with the code and the blocks of one process."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from regreport.reading.cells import Batch, Cells, Declared, RawTable
from regreport.reading.formats import files_of, is_text_or_parquet, sha256_of
from regreport.reading.held import ToHold, WorkerStore
from regreport.reading.layout import name_in, table_of
from regreport.reading.layout.gather import Gathered, RawColumn, gather
from regreport.reading.request import Part, Request
from regreport.reading.store import Store
from regreport.runtime.errors import InputError

# Handing out smaller files, or more columns, costs the client more than reading them.
LEAST_MEAN_BYTES = 2**20
MOST_COLUMNS = 500
# A worker holds all of a file that cannot be split, where the client would move it to disk.
LARGEST_UNSPLIT_BYTES = 2**29
_USUAL_PACKING = 8
_STRETCHES, _STRETCH_BYTES = 8, 2**14


class NotForWorkersError(InputError):
    """The workers cannot read the source. During reading the client takes over; later it is an error."""


@dataclass(frozen=True)
class _File:
    path: Path
    # The name is relative to the source folder.
    name: Path
    stamp: str

    def check(self) -> None:
        if _stamp(self.path) != self.stamp:
            raise NotForWorkersError(f"A worker needs {self.name} again, but it has changed or is out of its reach.")


def _stamp(path: Path) -> str | None:
    """Hash a file's size, modification time and evenly spaced stretches. Return None if it cannot be read."""
    try:
        with path.open("rb") as file:
            status = path.stat()
            digest = hashlib.sha256(f"{status.st_size} {status.st_mtime_ns}".encode())
            for number in range(_STRETCHES):
                file.seek(max(0, status.st_size - _STRETCH_BYTES) * number // (_STRETCHES - 1))
                digest.update(file.read(_STRETCH_BYTES))
    except OSError:
        return None
    return digest.hexdigest()


def _stamped(path: Path) -> list[_File]:
    return [_File(file.absolute(), name_in(path, file), _stamp(file) or "") for file in files_of(path)]


def gather_on_workers(path: Path, request: Request, store: WorkerStore) -> Gathered:
    paths = files_of(path)
    mean_bytes = sum(each.stat().st_size for each in paths) / len(paths)
    if mean_bytes < LEAST_MEAN_BYTES or not all(map(is_text_or_parquet, paths)):
        raise NotForWorkersError
    files = _stamped(path)
    plans = list(store.on_workers(partial(_plan, file, request) for file in files))
    readings = [
        partial(_read_part, file, replace(request, part=part))
        for file, (_, parts) in zip(files, plans, strict=True)
        for part in parts
    ]
    read = store.on_workers(readings, hold=True)
    tables = (_joined(head, islice(read, len(parts))) for head, parts in plans)
    return gather(zip((file.name.as_posix() for file in files), tables, strict=True), request, store)


def sha256_on_workers(path: Path, store: WorkerStore) -> str:
    try:
        return next(store.on_workers([partial(_sha256, _stamped(path))]))
    except NotForWorkersError:
        return sha256_of(files_of(path))


def _sha256(files: Sequence[_File]) -> str:
    for file in files:
        file.check()
    return sha256_of([file.path for file in files])


def _plan(file: _File, request: Request) -> tuple[RawTable, Sequence[Part | None]]:
    """Return the table without its rows, and its parts; a part of None stands for the whole file."""
    file.check()
    try:
        with table_of(file.path, file.name, request) as raw:
            parts = raw.split()
    except InputError as error:
        # Read in order, the files may show another fault first.
        raise NotForWorkersError from error
    size = file.path.stat().st_size
    is_packed = file.path.suffix.lower() == ".gz"
    is_too_large = size * (_USUAL_PACKING if is_packed or raw.typed else 1) > LARGEST_UNSPLIT_BYTES
    if len(raw.names) > MOST_COLUMNS or (len(parts) < 2 and is_too_large):
        raise NotForWorkersError
    return replace(raw, batches=iter([]), split=list), [None] if len(parts) < 2 else parts


def _read_part(file: _File, request: Request) -> RawTable:
    """Read a part as a single batch, since the client pays for each piece that it keeps track of."""
    file.check()
    with table_of(file.path, file.name, request) as raw:
        batches = list(raw.batches)
    return replace(raw, batches=iter([_as_one(batches)] if batches else []), split=list)


def _as_one(batches: Sequence[Batch]) -> Batch:
    def held(stretches: Sequence[Cells]) -> Any:
        column, store = RawColumn(""), Store()
        for cells, batch in zip(stretches, batches, strict=True):
            column.add(cells, len(batch.lines), store)
        numbers: Any = ToHold(column.numbers()) if any(column.number_pieces) else None
        text: Any = ToHold(column.text()) if any(column.text_pieces) else None
        return Cells(numbers, text, column.dated, column.timed)

    return Batch(
        [held(stretches) for stretches in zip(*(batch.columns for batch in batches), strict=True)],
        held([Cells(batch.lines) for batch in batches]).numbers,
        n_empty=sum(batch.n_empty for batch in batches),
        n_headers=sum(batch.n_headers for batch in batches),
    )


def _joined(head: RawTable, parts: Iterator[RawTable]) -> RawTable:
    def batches() -> Iterator[Batch]:
        for part in parts:
            head.notes.extend([note for note in part.notes if note not in head.notes])
            for name, declared in part.declared.items():
                head.declared[name] = head.declared.get(name, Declared()).followed_by(declared)
            yield from part.batches

    return replace(head, batches=batches())
