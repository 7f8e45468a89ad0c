"""Python's garbage collector, kept out of the way of work that makes many objects and little garbage."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# These thresholds count new objects between collections. Python's few hundred cost imports a fifth of their time.
SELDOM = (200_000, 20, 20)


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """Collect garbage less often within the block, and restore the caller's thresholds afterwards."""
    before = gc.get_threshold()
    if before[0] == 0 or before >= SELDOM:
        yield
        return
    gc.set_threshold(*SELDOM)
    try:
        yield
    finally:
        gc.set_threshold(*before)


@contextmanager
def loading_for_good() -> Iterator[None]:
    """Suspend collection during the command's imports, then freeze their objects, which last as long as the process."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        if was_enabled:
            gc.enable()
