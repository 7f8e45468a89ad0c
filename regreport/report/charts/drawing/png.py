"""Export of a figure as a PNG for print. Unlike an SVG, it cannot rely on the page's fonts for any glyph."""

import io
from dataclasses import replace
from functools import cache

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from PIL import Image

from regreport.report.fonts import cjk_characters, cjk_path

# Journals ask for this resolution.
DPI = 300
_CJK_FAMILY = "Noto Sans CJK SC"


@cache
def _cjk_family() -> str:
    fontManager.addfont(cjk_path())
    regular = next(font for font in fontManager.ttflist if font.name == _CJK_FAMILY and font.fname == cjk_path())
    # The font has no bold face, and matplotlib would warn of that at every title.
    fontManager.ttflist.append(replace(regular, weight=700))
    return _CJK_FAMILY


def as_png(figure: Figure) -> bytes:
    for text in figure.texts:
        if cjk_characters(text.get_text()):
            text.set_fontfamily([*text.get_fontfamily(), _cjk_family()])
    figure.set(dpi=DPI, frameon=True, facecolor="white")
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    picture = Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba()).convert("RGB")
    file = io.BytesIO()
    picture.save(file, "PNG", dpi=(DPI, DPI))
    return file.getvalue()
