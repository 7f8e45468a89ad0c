"""Spaces and line breaks among Chinese characters, which take two columns and no spaces between them."""

import re
from collections.abc import Iterator

from rich.cells import cell_len

# Full-width marks carry their own white space. No line ends with an opening one, or starts with any other.
_OPENING, _CLOSING = "（［“《「", "，。、；：？！）］”》」．～"
# English has curly quotes too, and does not break a line at them.
FULL_WIDTH = re.sub("[“”]", "", _OPENING + _CLOSING)
_PUNCTUATION = f"{_OPENING}{_CLOSING}\u3000"
_HAN = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_IS_HAN = re.compile(f"[{_HAN}]").fullmatch
# Latin words, numbers and options stay whole, so that they can be copied and searched for.
_WORD = f"(?:(?!“[{_HAN}])[^ {_HAN}{FULL_WIDTH}])*"
_UNBROKEN = re.compile(f" *[{_OPENING}]*(?:[{_HAN}]|{_WORD})[{_CLOSING}]*")
_AT_DIGIT = re.compile(f"(?<=[{_HAN}])(?=[0-9])|(?<=[0-9])(?=[{_HAN}])")


def with_spaced_counts(wording: str) -> str:
    """Put a space between digits and Han characters. Unlike other values, a count is already part of its message."""
    return _AT_DIGIT.sub(" ", wording)


def gap_between(before: str, after: str, was_spaced: bool) -> str:
    """Return the gap between two characters of Chinese text, where a space parts Han from Latin letters or digits."""
    if before in _PUNCTUATION or after in _PUNCTUATION or before.isspace() or after.isspace():
        return ""
    if _IS_HAN(before) and _IS_HAN(after):
        return ""
    if before == "(" or after == ")":
        return ""
    return " " if was_spaced or _IS_HAN(before) or _IS_HAN(after) else ""


def wrapped(text: str, width: int, first_indent: str = "", indent: str = "") -> Iterator[str]:
    """Wrap text into lines of at most `width` terminal columns, unless a single word is wider."""
    line, margin = "", first_indent
    for piece in _UNBROKEN.findall(text):
        if line and cell_len(margin + line + piece) > width:
            yield margin + line
            line, margin = "", indent
        line += piece if line else piece.lstrip(" ")
    if line:
        yield margin + line
