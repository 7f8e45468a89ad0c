"""Names and levels too long to read, which would also take minutes to lay out. The JSON keeps them whole."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from markupsafe import escape

from regreport.reading.names import distinct_names

LONGEST_TEXT = 200
_KEPT_START, _KEPT_END = 60, 30
_COMMAND = re.compile(r"(<pre>.*?</pre>)", re.S)
# Finding where to break a word takes time by the square of its length.
_LONG_WORD = re.compile(r"((?:&#?\w+;|[^\s<>&]){80})(?=[^\s<>])")


def abridged(html: str, texts: Iterable[str]) -> str:
    """The page with each long text cut in the middle. Commands stay whole, so that they run."""
    long = sorted({text for text in texts if len(text) > LONGEST_TEXT}, key=lambda text: (-len(text), text))
    if not long:
        return html
    short = distinct_names(f"{text[:_KEPT_START]}…{text[-_KEPT_END:]}" for text in long)
    parts = _COMMAND.split(html)
    for text, shown in zip(long, short, strict=True):
        parts[::2] = [part.replace(escape(text), escape(shown)) for part in parts[::2]]
    parts[1::2] = [_LONG_WORD.sub(r"\1<wbr>", part) for part in parts[1::2]]
    return "".join(parts)


def texts_in(value: Any) -> Iterator[str]:
    """Every string among JSON values."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts_in(item)
