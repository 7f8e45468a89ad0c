"""Sends tasks and data to a Dask cluster, and sends them again if a worker is lost."""

import time
import weakref
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any

from regreport.runtime.errors import InputError
from regreport.runtime.local_cluster import LocalWorkers

WORKER_SECONDS = 30
_ATTEMPTS = 4
_POLL_SECONDS = 1

# A Remote is Dask's future of a task or of data. It is untyped because Dask is imported only when it is used.
Remote = Any


class Connection:
    def __init__(self, client: Any, local: LocalWorkers | None = None) -> None:
        self._client, self._local = client, local
        self._shared: dict[int, Remote] = {}

    def submit(self, function: Callable[..., Any], *arguments: Any, near: str | None = None) -> Remote:
        """Submit a task. `near` is the address of the worker that should run it, as long as that worker lives."""
        self._check_scheduler()
        place = {"workers": [near], "allow_other_workers": True} if near else {}
        return self._client.submit(function, *arguments, pure=False, **place)

    def send(self, value: Any) -> Remote:
        self._wait_for_workers()
        return self._client.scatter([value], hash=False)[0]

    def share(self, owner: object, load: Callable[[], Any]) -> Remote:
        """Send the result of `load` once, and reuse it for as long as `owner` lives. `owner` must not change."""
        key = id(owner)
        if key not in self._shared:
            weakref.finalize(owner, self._shared.pop, key, None)
        if key not in self._shared or self._shared[key].status != "finished":
            self._shared[key] = self.send(load())
        return self._shared[key]

    def results(self, starts: Sequence[Callable[[], Remote]]) -> Iterator[Any]:
        """Start all tasks now and yield their results in order, restarting any whose input was lost with a worker."""

        def started(start: Callable[[], Remote]) -> Remote | None:
            with suppress(CancelledError, OSError):
                return start()
            return None

        running = [started(start) for start in starts]
        return (self._result(start, running.pop(0)) for start in starts)

    def _result(self, start: Callable[[], Remote], running: Remote | None) -> Any:
        from distributed import KilledWorker

        for _ in range(_ATTEMPTS):
            try:
                return self._awaited(running or start())
            except (CancelledError, KilledWorker, OSError) as error:
                running, cause = None, str(error).partition("\n")[0]
        raise self._failure(
            f"The cluster's workers keep failing ({cause}). See their logs, or run without --scheduler."
        )

    def _awaited(self, running: Remote) -> Any:
        """Wait for a result while checking for workers, since Dask would wait for one for ever."""
        while not running.done():
            with suppress(TimeoutError):
                running.exception(timeout=_POLL_SECONDS)
            if not running.done():
                self._wait_for_workers()
        return running.result()

    def _wait_for_workers(self) -> None:
        deadline = time.monotonic() + WORKER_SECONDS
        while time.monotonic() < deadline:
            self._check_scheduler()
            if self._local and self._local.have_all_stopped:
                raise self._failure("No worker is left.")
            with suppress(OSError):
                return self._client.wait_for_workers(1, timeout=_POLL_SECONDS)
        raise self._failure(f"The Dask scheduler has had no worker for {WORKER_SECONDS} seconds.")

    def _check_scheduler(self) -> None:
        if self._client.status != "running":
            raise self._failure("The Dask scheduler has stopped answering.")

    def _failure(self, message: str) -> InputError:
        return InputError("\n".join([message, *(self._local.crashes() if self._local else [])]))
