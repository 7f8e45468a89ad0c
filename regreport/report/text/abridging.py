"""Names and levels too long to read, which would also take minutes to lay out. The JSON keeps them whole."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from regreport.spec.names import distinct_names


@dataclass(frozen=True)
class Cut:
    """A text of more characters than `longest` keeps so many at its start and its end."""

    longest: int
    start: int
    end: int


USUAL = Cut(200, 60, 30)
# For a page one that whole names would overfill.
TERSE = Cut(40, 22, 12)


def abridger(texts: Iterable[str], cut: Cut = USUAL) -> Callable[[str], str]:
    """A function that cuts the middle out of each long one of these texts, wherever in a string it stands."""
    long = sorted({text for text in texts if len(text) > cut.longest}, key=lambda text: (-len(text), text))
    short = distinct_names(f"{text[: cut.start]}…{text[-cut.end :]}" for text in long)

    def abridge(string: str) -> str:
        if len(string) > cut.longest:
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
