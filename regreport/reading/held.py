"""A store whose columns lie on a cluster's workers. A function of a column goes to it, and only the result returns.

A call is pickled with a placeholder for each array that the workers have. There it finds an ordinary `Stored` in that
place, so the code that it runs is that of one process.
"""

import io
import pickle
import weakref
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from operator import getitem, itemgetter
from typing import Any, NamedTuple

import numpy as np

from regreport.reading.store import Item, Loader, Result, Store, Stored
from regreport.runtime.arrays import Indices, Vector
from regreport.runtime.connection import Connection, Remote
from regreport.runtime.threads import on_one_core

# A larger array among a call's arguments is sent once, for all the calls that have it.
_SHARED_BYTES = 2**18
# Past this share of the rows, fetching a column costs less than sending their positions.
_MOST_TAKEN = 0.25
# The client keeps each column's first rows: they are looked at often, and every call waits for a worker.
_HEAD_ROWS = 2048


@dataclass(frozen=True)
class ToHold:
    """In a call's result, an array that stays on the worker. The client gets a `HeldPiece` in its place."""

    array: Any


@dataclass(frozen=True, eq=False)
class HeldPiece:
    remote: Remote
    length: int

    def __len__(self) -> int:
        return self.length


class HeldColumn(Stored):
    """A column that is held whole on the worker whose address is `home`."""

    def __init__(self, store: "WorkerStore", remote: Remote, length: int, head: Vector, home: str) -> None:
        self._store, self._length, self._head, self.remote, self.home = store, length, head, remote, home
        self._own_copy: Stored | None = None

    def read(self) -> Vector:
        if self._own_copy:
            return self._own_copy.read()
        return next(self._store.connection.results([lambda: self.remote]))

    def take(self, positions: Indices) -> Vector:
        if self._own_copy:
            return self._own_copy.take(positions)
        if _are_in_head(positions):
            return self._head[positions]
        if len(positions) > _MOST_TAKEN * self._length:
            return Stored.in_memory(self.read()).take(positions)
        return self._store.run(Stored.take, self, positions)

    def between(self, start: int, stop: int) -> Remote:
        return self._store.connection.submit(itemgetter(slice(start, stop)), self.remote, near=self.home)

    def copy_to(self, store: Store) -> None:
        self._own_copy = Stored.of(self.read(), store)


def _are_in_head(positions: Indices) -> bool:
    return not len(positions) or bool(positions[-1] < _HEAD_ROWS)


class WorkerStore(Store):
    """A store whose columns lie on the workers. Arrays that the client puts in it stay on the client."""

    def __init__(self, connection: Connection) -> None:
        super().__init__()
        self.connection = connection
        self.columns: weakref.WeakSet[HeldColumn] = weakref.WeakSet()
        self.is_local = False

    def put(self, array: Any) -> Loader:
        # Such a piece is loaded only on a worker, where a function stands in for it.
        return array if isinstance(array, HeldPiece) else super().put(array)  # type: ignore[return-value]

    def map(
        self, function: Callable[[Item], Result], items: Iterable[Item], here: Any = map, hold: bool = False
    ) -> Iterator[Result]:
        if self.is_local:
            return here(function, items)
        calls = [_Call(self, partial(function, item), hold) for item in items]
        sent = self._results([call for call in calls if call.needs_workers])
        return (next(sent) if call.needs_workers else call.function() for call in calls)

    def take(self, columns: Iterable[Stored], positions: Indices) -> Iterator[Vector]:
        if _are_in_head(positions):
            return (column.take(positions) for column in columns)
        return super().take(columns, positions)

    def on_workers(self, functions: Iterable[Callable[[], Result]], hold: bool = False) -> Iterator[Result]:
        """Run calls that need no column on the workers, as `map` does."""
        return self._results([_Call(self, function, hold) for function in functions])

    def _results(self, calls: list["_Call"]) -> Iterator[Any]:
        answers = self.connection.results([call.start for call in calls])
        return (call.finish(answer) for call, answer in zip(calls, answers, strict=True))

    def bring_home(self) -> None:
        """Copy the columns to a temporary file, one at a time, so that they can be used without the cluster."""
        on_disk = Store(room=0)
        for column in list(self.columns):
            column.copy_to(on_disk)
        self.is_local = True


class _Returned(NamedTuple):
    """A placeholder in a result: for a column that the call was given, or for a new column or piece."""

    kind: str
    number: int
    length: int = 0
    head: Any = None


class _Call:
    def __init__(self, store: WorkerStore, function: Callable[[], Any], hold: bool) -> None:
        self._store, self.function, self._hold = store, function, hold
        self._given: list[Any] = []
        self._packed = _dumps(function, self._placeholder)
        self.needs_workers = any(isinstance(each, HeldColumn | HeldPiece) for each in self._given)
        self._running: Remote = None

    def _placeholder(self, value: Any) -> tuple[str, int] | None:
        if isinstance(value, Store):
            return "store", 0
        if isinstance(value, Stored):
            kind = "column"
        elif isinstance(value, HeldPiece):
            kind = "piece"
        elif isinstance(value, np.ndarray) and value.nbytes > _SHARED_BYTES:
            kind = "array"
        else:
            return None
        self._given.append(value)
        return kind, len(self._given) - 1

    def _remote(self, value: Any) -> Remote:
        if isinstance(value, HeldColumn | HeldPiece):
            return value.remote
        return self._store.connection.share(value, value.read if isinstance(value, Stored) else lambda: value)

    def start(self) -> Remote:
        connection = self._store.connection
        homes = [each.home for each in self._given if isinstance(each, HeldColumn)]
        # Dask shares out the calls that gather a column from its pieces.
        is_gathering = any(isinstance(each, HeldPiece) for each in self._given)
        near = homes[0] if homes and not is_gathering else None
        running = connection.submit(_run_on_worker, self._packed, *map(self._remote, self._given), near=near)
        if not self._hold:
            return running
        self._running = running
        return connection.submit(itemgetter(slice(2)), running, near=near)

    def finish(self, answer: tuple[Any, ...]) -> Any:
        packed, home, *arrays = answer
        made: dict[int, Any] = {}

        def stand_in(placeholder: _Returned) -> Any:
            number = placeholder.number
            if placeholder.kind == "given":
                return self._given[number]
            if number not in made:
                made[number] = self._held(placeholder, home) if self._hold else Stored.in_memory(arrays[number])
            return made[number]

        result = _loads(packed, stand_in)
        self._running = None
        return result

    def _held(self, placeholder: _Returned, home: str) -> HeldColumn | HeldPiece:
        kind, number, length, head = placeholder
        remote = self._store.connection.submit(getitem, self._running, 2 + number, near=home)
        if kind == "piece":
            return HeldPiece(remote, length)
        self._store.columns.add(column := HeldColumn(self._store, remote, length, head, home))
        return column


def _run_on_worker(packed: bytes, *given: Any) -> tuple[Any, ...]:
    """Run a call on a worker. Return the pickled result, the worker's address and the placeholders' arrays."""
    from distributed import get_worker

    columns: dict[Stored, int] = {}
    placeholders: dict[int, _Returned] = {}
    arrays: list[Any] = []

    def stand_in(placeholder: tuple[str, int]) -> Any:
        kind, number = placeholder
        if kind == "column":
            columns[column := Stored.in_memory(given[number])] = number
            return column
        if kind == "store":
            return Store()
        return given[number] if kind == "array" else lambda: given[number]

    def placeholder(value: Any) -> _Returned | None:
        if not isinstance(value, Stored | ToHold):
            return None
        if isinstance(value, Stored) and value in columns:
            return _Returned("given", columns[value])
        if id(value) not in placeholders:
            kind, array = ("column", value.read()) if isinstance(value, Stored) else ("piece", value.array)
            head = array[:_HEAD_ROWS].copy() if kind == "column" else None
            placeholders[id(value)] = _Returned(kind, len(arrays), len(array), head)
            arrays.append(array)
        return placeholders[id(value)]

    result = on_one_core(_loads(packed, stand_in))
    return _dumps(result, placeholder), get_worker().address, *arrays


class _Pickler(pickle.Pickler):
    placeholder: Callable[[Any], Any]

    def persistent_id(self, value: Any) -> Any:
        return self.placeholder(value)


class _Unpickler(pickle.Unpickler):
    stand_in: Callable[[Any], Any]

    def persistent_load(self, placeholder: Any) -> Any:
        return self.stand_in(placeholder)


def _dumps(value: Any, placeholder: Callable[[Any], Any]) -> bytes:
    pickler = _Pickler(file := io.BytesIO(), protocol=5)
    pickler.placeholder = placeholder
    pickler.dump(value)
    return file.getvalue()


def _loads(packed: bytes, stand_in: Callable[[Any], Any]) -> Any:
    unpickler = _Unpickler(io.BytesIO(packed))
    unpickler.stand_in = stand_in
    return unpickler.load()
