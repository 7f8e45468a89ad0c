"""Using every core from one process, with results that do not depend on the number of cores."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from functools import cache
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Each thread holds a chunk and its design, so memory grows with their number.
WORKERS = min(8, len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)
# Separate jobs on one table use threads at these sizes. On fewer rows threads gain nothing; on more, all their
# per-row vectors would be in memory at once.
THREADED_ROWS = range(10_000, 2_000_000)


def in_threads(function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Map `function` over `items` in threads, keeping their order and reading only a few items ahead."""
    pool = ThreadPoolExecutor(WORKERS)
    running: deque[Future[Result]] = deque()
    try:
        for item in items:
            running.append(pool.submit(function, item))
            if len(running) > WORKERS:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def in_background(function: Callable[..., Result], *arguments: Any) -> Future[Result]:
    pool = ThreadPoolExecutor(1)
    # The function runs in the caller's context, so that the caller's listener receives its progress.
    running = pool.submit(copy_context().run, function, *arguments)
    pool.shutdown(wait=False)
    return running


@cache
def _thread_pools() -> Any:
    """Return the controller, cached because finding libraries is slow. Callers have loaded NumPy's and SciPy's BLAS."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


@contextmanager
def reproducible() -> Iterator[None]:
    """Limit BLAS to one thread, since its threads would compete with the chunks' threads and change the rounding."""
    with _thread_pools().limit(limits=1, user_api="blas"):
        yield


def on_one_core(function: Callable[..., Result], *arguments: Any) -> Result:
    """Call a function with BLAS limited to one thread, for use in another process."""
    with reproducible():
        return function(*arguments)
