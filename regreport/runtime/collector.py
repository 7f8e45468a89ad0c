"""Python's garbage collector, kept out of the way of work that makes many objects and little garbage."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# Of new objects, between two collections. Python's own few hundred cost imports a fifth of their time.
SELDOM = (200_000, 20, 20)


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """The caller's own thresholds return afterwards."""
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
    """For the command's imports, whose objects last as long as the process and need never be looked at."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        if was_enabled:
            gc.enable()
