"""Names and levels too long to read, which would also take minutes to lay out. The JSON keeps them whole."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from regreport.reading.names import distinct_names

LONGEST_TEXT = 200
_KEPT_START, _KEPT_END = 60, 30


def abridger(texts: Iterable[str]) -> Callable[[str], str]:
    """A function that cuts the middle out of each long one of these texts, wherever in a string it stands."""
    long = sorted({text for text in texts if len(text) > LONGEST_TEXT}, key=lambda text: (-len(text), text))
    short = distinct_names(f"{text[:_KEPT_START]}…{text[-_KEPT_END:]}" for text in long)

    def abridge(string: str) -> str:
        if len(string) > LONGEST_TEXT:
            for text, shown in zip(long, short, strict=True):
                string = string.replace(text, shown)
        return string

    return abridge


def texts_in(value: Any) -> Iterator[str]:
    """Every string among JSON values."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts_in(item)
