"""The two failures that a user can act on."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any, Self


class Reason(str):
    """A sentence for the command line, with the facts from which the browser words it in the user's language.

    `key` names a message in `refusals.ftl`, and `facts` are its values. A fact may be a list, or another reason.
    """

    key: str | None
    facts: dict[str, Any]

    def __new__(cls, text: str, key: str | None = None, /, **facts: Any) -> Self:
        reason = super().__new__(cls, text)
        reason.key, reason.facts = key, facts
        return reason


class InputError(ValueError):
    """Bad input or usage. The message names the cause and the way out. The other arguments are those of `Reason`."""

    def __init__(self, message: str = "", key: str | None = None, /, **facts: Any) -> None:
        super().__init__(str(message))
        self.reason = message if isinstance(message, Reason) and not key else Reason(message, key, **facts)


class OutputError(OSError):
    """An output could not be written."""


def suggest(wanted: str, known: Iterable[str], shown: int = 12) -> Reason:
    """Return a sentence that suggests the nearest known name, or else lists the first few."""
    by_folded = {name.casefold(): name for name in known}
    if nearest := get_close_matches(wanted.casefold(), by_folded, n=1):
        return Reason(f'Did you mean "{by_folded[nearest[0]]}"?', "did-you-mean", name=by_folded[nearest[0]])
    names = [name[:60] for name in by_folded.values()]
    listed = f"{', '.join(names[:shown])}{', …' if len(names) > shown else '.'}"
    return Reason(f"Choose from: {listed}", "choose-from", names=names)


def printable(text: str) -> str:
    """Remove the control characters that could drive a terminal, or that no document can hold."""
    return re.sub(r"\x1b\[[\d;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]", "", text)


def rows_in_all(count: int) -> str:
    """Return what follows the place of the first faulty row in a message."""
    return f" ({count:,} rows in all)" if count > 1 else ""
