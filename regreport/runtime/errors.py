"""The two failures that a user can act on."""

import re
from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Bad input or usage. The message names the cause and the way out."""


class OutputError(OSError):
    """An output could not be written."""


def suggest(wanted: str, known: Iterable[str], shown: int = 12) -> str:
    """Return a sentence that suggests the nearest known name, or else lists the first few."""
    by_folded = {name.casefold(): name for name in known}
    if nearest := get_close_matches(wanted.casefold(), by_folded, n=1):
        return f'Did you mean "{by_folded[nearest[0]]}"?'
    names = [name[:60] for name in by_folded.values()]
    return f"Choose from: {', '.join(names[:shown])}{', …' if len(names) > shown else '.'}"


def printable(text: str) -> str:
    """Remove the control characters that could drive a terminal, or that no document can hold."""
    return re.sub(r"\x1b\[[\d;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]", "", text)
