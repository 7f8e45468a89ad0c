"""Runs the chunk functions on a Dask cluster."""

import logging
import subprocess
import sys
import weakref
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from typing import Any

from threadpoolctl import threadpool_limits

from regreport.data.chunks import Chunks, Runner, Threads
from regreport.data.rows import Rows
from regreport.runtime.errors import InputError
from regreport.runtime.threads import WORKERS

CONNECT_SECONDS = 3
WORKER_SECONDS = 30
_ATTEMPTS = 4


class Cluster:
    """Chunks are sent once and stay on the workers, which therefore need no access to the file."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._sent: weakref.WeakKeyDictionary[Chunks, dict[int, Any]] = weakref.WeakKeyDictionary()

    def run(self, function: Callable[[Rows], Any], chunks: Chunks) -> Iterator[Any]:
        from distributed import KilledWorker

        def submit(number: int) -> Any:
            sent = self._sent.setdefault(chunks, {})
            if number not in sent or sent[number].status != "finished":
                self._wait_for_workers()
                sent[number] = self._client.scatter([chunks.load(number)], hash=False)[0]
            return self._client.submit(_on_one_core, function, sent[number], pure=False)

        def result_of(number: int, running: Any) -> Any:
            for _ in range(_ATTEMPTS):
                try:
                    return (running or submit(number)).result()
                except (CancelledError, KilledWorker, OSError):
                    # A worker died with the chunk; it is sent again from here.
                    running = None
                    self._sent[chunks].pop(number, None)
            raise InputError("The cluster's workers keep failing. See their logs, or run without --scheduler.")

        def started(number: int) -> Any:
            try:
                return submit(number)
            except (CancelledError, OSError):
                return None

        running = [started(number) for number in range(len(chunks))]
        return (result_of(number, running.pop(0)) for number in range(len(chunks)))

    def _wait_for_workers(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError as error:
            raise InputError(f"The Dask scheduler has had no worker for {WORKER_SECONDS} seconds.") from error


def _on_one_core(function: Callable[[Rows], Any], rows: Rows) -> Any:
    with threadpool_limits(1, "blas"):
        return function(rows)


@contextmanager
def runner_for(scheduler: str | None) -> Iterator[Runner]:
    if scheduler is None:
        yield Threads()
        return
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError('--scheduler needs Dask. Install it with: pip install "dask[distributed]"') from error
    with ExitStack() as stack:
        address = stack.enter_context(local_cluster()) if scheduler == "local" else scheduler
        try:
            client = stack.enter_context(Client(address, timeout=CONNECT_SECONDS, set_as_default=False))
        except (OSError, ValueError) as error:
            raise InputError(
                f"No Dask scheduler answers at {scheduler}. Start one with `dask scheduler`, or use --scheduler local."
            ) from error
        yield Cluster(client)


@contextmanager
def local_cluster() -> Iterator[str]:
    """Workers are started as programs: multiprocessing would rerun a script that has no main guard."""
    from distributed import LocalCluster

    options = {
        "host": "127.0.0.1",
        "scheduler_port": 0,
        "dashboard_address": "127.0.0.1:0",
        "scheduler_kwargs": {"dashboard": False},
    }
    with LocalCluster(n_workers=0, silence_logs=logging.CRITICAL, **options) as cluster:
        command = [sys.executable, "-P", "-m", "distributed.cli.dask_worker", cluster.scheduler_address]
        command += ["--host=127.0.0.1", "--nthreads=1", "--no-nanny", "--no-dashboard", "--death-timeout=10"]
        workers = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(max(2, WORKERS))]
        try:
            yield cluster.scheduler_address
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
