"""How wide a chart's text is, so that margins fit their labels and labels their room."""

from functools import cache

from matplotlib.ft2font import FT2Font, LoadFlags

from regreport.report.fonts import face_path

TICK_SIZE, LABEL_SIZE = 8.0, 9.0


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
    """In points, with a little to spare for a browser's stand-in font."""
    return 1.03 * size * sum(map(_em_width, text))


def fitted(text: str, room: float, size: float = TICK_SIZE) -> str:
    """Shortened in the middle, as names often differ at their ends."""
    keep, shown = min(len(text), 150), text
    while keep > 2 and text_width(shown, size) > room:
        keep -= 1
        shown = f"{text[: keep - keep // 2]}…{text[len(text) - keep // 2 :]}"
    return shown
