"""A store that holds columns in memory up to a budget, and all of a larger table in a self-deleting temporary file."""

import pickle
import tempfile
import threading
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from operator import call, methodcaller
from typing import IO, Any, TypeVar

import numpy as np

from regreport.runtime.arrays import Indices, Vector
from regreport.runtime.errors import OutputError

MEMORY_BUDGET_BYTES = 384 * 2**20

Loader = Callable[[], Any]
Item = TypeVar("Item")
Result = TypeVar("Result")


class _Piece:
    """An array in memory, whose `load` is replaced if it moves to the file."""

    def __init__(self, array: Any) -> None:
        self.load: Loader = lambda: array

    def __call__(self) -> Any:
        return self.load()


class Store:
    # This is False while a cluster's workers hold the columns.
    is_local = True

    def __init__(self, room: int | None = None) -> None:
        self._room = MEMORY_BUDGET_BYTES if room is None else room
        self._in_memory: weakref.WeakSet[_Piece] = weakref.WeakSet()
        self._file: IO[bytes] | None = None
        self._lock = threading.Lock()

    def put(self, array: Any) -> Loader:
        """Keep a NumPy or Arrow array, and return the function that gives it back."""
        with self._lock:
            if array.nbytes <= self._room:
                self._room -= array.nbytes
                self._in_memory.add(piece := _Piece(array))
                return piece
            try:
                # A table this large needs the memory for its fits' per-row arrays.
                self._room = 0
                for piece in list(self._in_memory):
                    piece.load = self._spill(piece.load())
                    self._in_memory.remove(piece)
                return self._spill(array)
            except OSError as error:
                raise OutputError(
                    f"The table is larger than memory and could not be kept in {tempfile.gettempdir()} "
                    f"({error.strerror}). Point TMPDIR at a folder with more room."
                ) from error

    def map(
        self, function: Callable[[Item], Result], items: Iterable[Item], here: Any = map, hold: bool = False
    ) -> Iterator[Result]:
        """Map a function over whole columns: on a cluster where they lie, and in one process through `here`.

        The function, the items and the results must pickle, and no array among them may change later.
        With `hold`, new columns in the results stay where they were made.
        """
        return here(function, items)

    def run(self, function: Callable[..., Result], *arguments: Any, hold: bool = False) -> Result:
        """Run a single call as `map` would, and return its result."""
        return next(self.map(call, [partial(function, *arguments)], hold=hold))

    def take(self, columns: Iterable["Stored"], positions: Indices) -> Iterator[Vector]:
        return self.map(methodcaller("take", positions), columns)

    def _spill(self, array: Any) -> Loader:
        if self._file is None:
            self._file = tempfile.TemporaryFile()  # noqa: SIM115 (lives as long as the store)
            weakref.finalize(self, self._file.close)
        offset = self._file.seek(0, 2)
        pickle.dump(array, self._file, protocol=5)
        self._file.flush()
        return partial(self._load, self._file, offset)

    def _load(self, file: IO[bytes], offset: int) -> Any:
        with self._lock:
            file.seek(offset)
            return pickle.load(file)


class Stored:
    """One column's values, as consecutive pieces in a store."""

    def __init__(self, pieces: Sequence[Loader], lengths: Sequence[int]) -> None:
        self._pieces = pieces
        self._edges = np.array([0, *lengths]).cumsum()

    @classmethod
    def of(cls, values: Vector, store: Store, piece_rows: int = 2**16) -> "Stored":
        parts = [values[start : start + piece_rows].copy() for start in range(0, len(values) or 1, piece_rows)]
        return cls([store.put(part) for part in parts], [len(part) for part in parts])

    @classmethod
    def in_memory(cls, values: Vector) -> "Stored":
        """Wrap short-lived values, which should take no room in a store."""
        return cls([lambda: values], [len(values)])

    def read(self) -> Vector:
        if len(self._pieces) == 1:
            return self._pieces[0]()
        return np.concatenate([load() for load in self._pieces])

    def take(self, positions: Indices) -> Vector:
        """Return the values at ascending positions, loading only the pieces that hold them."""
        if not len(positions) or (len(self._pieces) == 1 and len(positions) < 1000):
            return self._pieces[0]()[positions]
        cuts = np.searchsorted(positions, self._edges)
        taken = None
        for piece in np.flatnonzero(np.diff(cuts)).tolist():
            place = slice(cuts[piece], cuts[piece + 1])
            values, wanted = self._pieces[piece](), positions[place]
            first, last = wanted[0] - self._edges[piece], wanted[-1] - self._edges[piece]
            is_run = last - first + 1 == len(wanted)
            # The result is filled as the pieces load, so that a column on disk is never in memory twice.
            if taken is None:
                taken = np.empty(len(positions), values.dtype)
            elif taken.dtype != values.dtype:
                taken = taken.astype(np.result_type(taken, values), copy=False)
            taken[place] = values[first : last + 1] if is_run else values[wanted - self._edges[piece]]
        assert taken is not None
        return taken
