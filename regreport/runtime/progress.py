"""Says what a long run is doing, to whoever listens."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

# A listener receives the key of a message and the message's values.
Listener = Callable[[str, Mapping[str, int | str]], None]
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def announce(step: str, **values: int | str) -> None:
    if listener := _listener.get():
        listener(step, values)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
