"""The two failures that a user can act on."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Bad input or usage. The message names the cause and the way out."""


class OutputError(OSError):
    """An output could not be written."""


def suggest(wanted: str, known: Iterable[str], shown: int = 12) -> str:
    """The nearest known name, or else the first few of them."""
    by_folded = {name.casefold(): name for name in known}
    if nearest := get_close_matches(wanted.casefold(), by_folded, n=1):
        return f'Did you mean "{by_folded[nearest[0]]}"?'
    names = [name[:60] for name in by_folded.values()]
    return f"Choose from: {', '.join(names[:shown])}{', …' if len(names) > shown else '.'}"
