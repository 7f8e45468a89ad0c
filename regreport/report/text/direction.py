"""Right-to-left names within left-to-right text.

Left alone, a Hebrew or Arabic name draws the numbers and signs that follow it into its own direction, so that
coefficients change places. Each is therefore isolated, and a writer says so in its format's way.
"""

import re

_START, _END = "\u2067", "\u2069"
LEFT_TO_RIGHT_MARK = "\u200e"
# A letter is any character in Unicode's blocks for right-to-left scripts, or the right-to-left mark.
_LETTER = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff\u200f"
_WORD = f"[{_LETTER}0-9\u200c\u200d]++"
# A name ends at a Latin letter or at one of a formula's operators.
_WORDS = f"{_WORD}(?:(?:[,.'\"]? |[-_./'\"]){_WORD})*+"
_NAME = re.compile(rf"(?=[{_LETTER}]){_WORDS}(?: \({_WORDS}\))?")
# Within a name, an embedding or an override would last to the end of the paragraph.
_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_ISOLATED = re.compile(f"{_START}([^{_END}]*){_END}")


def isolated(text: str) -> str:
    """Wrap each right-to-left name in Unicode's isolating controls."""
    return text if text.isascii() else _NAME.sub(rf"{_START}\g<0>{_END}", _CONTROLS.sub("", text))


def pieces_by_direction(text: str) -> list[tuple[str, bool]]:
    """Split a text that `isolated` has marked into pieces, each with whether it reads from right to left."""
    return [(piece, position % 2 == 1) for position, piece in enumerate(_ISOLATED.split(text)) if piece]


def with_bdi_elements(html: str) -> str:
    """Replace the isolating controls with <bdi> elements, which leave nothing in a name copied from the page."""
    return _ISOLATED.sub(r"<bdi>\1</bdi>", html)


def with_marks(text: str, mark: str = LEFT_TO_RIGHT_MARK) -> str:
    """Replace the controls with `mark`, which far more programs know, for text without markup such as chart labels."""
    return _ISOLATED.sub(rf"{mark}\1{mark}", text)
