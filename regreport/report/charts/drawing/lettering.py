"""Measuring and wrapping of a chart's text, so that margins fit their labels and labels fit their space."""

import re
from dataclasses import dataclass
from functools import cache

from matplotlib.ft2font import FT2Font, LoadFlags

from regreport.report.charts.chart import INK
from regreport.report.fonts import face_path

TICK_SIZE, LABEL_SIZE = 8.0, 9.0
# Baselines are this many font sizes apart.
LEADING = 1.1
# Bold letters are about a tenth wider.
BOLD = 1.1
_LONGEST = 200
_WIDE_LETTER = "[\u3041-\u9fff\uac00-\ud7af]"
# A line may break after a space, between a name's parts, and before a Chinese character or an opening bracket.
_BREAK = re.compile(
    rf"(?<= )(?!=)|(?<=[_:/,.;-])(?=[^\W\d])|(?<=[a-z])(?=[A-Z\[])|(?<![(\[（“])(?={_WIDE_LETTER}|[（“])"
)


@dataclass(frozen=True)
class Label:
    """One line of text, whose baseline passes through this point. `upright` text reads from the bottom."""

    x: float
    y: float
    text: str
    align: str
    size: float = TICK_SIZE
    colour: str = INK
    bold: bool = False
    upright: bool = False


@cache
def _regular() -> FT2Font:
    font = FT2Font(str(face_path("regular")))
    font.set_size(100, 72)
    return font


@cache
def _em_width(character: str) -> float:
    font = _regular()
    if not font.get_char_index(ord(character)):
        return 1.0
    return font.load_char(ord(character), LoadFlags.NO_HINTING).linearHoriAdvance / 65536 / 100


def text_width(text: str, size: float = TICK_SIZE) -> float:
    """Return the text's width in points, with a little to spare for kerning and a browser's rounding."""
    return 1.03 * size * sum(map(_em_width, text))


def widest(lines: list[str], size: float = TICK_SIZE) -> float:
    return max((text_width(line, size) for line in lines), default=0)


def wrapped(text: str, room: float, most_lines: int, size: float = TICK_SIZE) -> list[str]:
    """Wrap text to the width `room`. If it needs too many lines, cut its middle, as names often differ at the ends."""
    text = " ".join(text.split())
    if text_width(text, size) <= room:
        return [text] if text else []
    if len(lines := _lines(text, room, size)) <= most_lines:
        return lines
    keep = min(len(text), _LONGEST, int(len(text) * most_lines * room / text_width(text, size)) + 1)
    while len(lines) > most_lines and keep > 2:
        keep -= 1
        lines = _lines(f"{text[: keep - keep // 2]}…{text[len(text) - keep // 2 :]}", room, size)
    return lines


def _lines(text: str, room: float, size: float) -> list[str]:
    lines = [""]
    for word in _BREAK.split(text):
        # A word that is longer than a line breaks anywhere.
        for piece in [word] if text_width(word.rstrip(), size) <= room else word:
            if lines[-1] and text_width((lines[-1] + piece).rstrip(), size) > room:
                lines.append("")
            lines[-1] += piece
    return [line.strip() for line in lines]
