"""Pictures within lines of text."""

import io
from itertools import count
from typing import Any

from docx.oxml.shape import CT_Inline
from docx.shared import Pt
from PIL import Image, ImageDraw

from regreport.report.blocks import Bars
from regreport.report.writers.word.markup import Element, w, xml_safe

# A picture of up to this height, in points, leaves room for a caption on either paper size.
_TALLEST = 600
_BARS_WIDTH, _BARS_PIXELS = 48, (480, 80)
_BARS_COLOUR = "#5b8db3"
_LOWEST_BAR = 0.05


class Pictures:
    def __init__(self, part: Any) -> None:
        """Keep `part`, python-docx's main part, to which each picture's file is added."""
        self._part, self._ids = part, count(1)

    def run(self, png: bytes, width: float, description: str) -> Element:
        """Return a run that holds the picture. `width` is in points."""
        relationship, image = self._part.get_or_add_image(io.BytesIO(png))
        shape = image.px_height / image.px_width
        width = min(width, _TALLEST / shape)
        inline = CT_Inline.new_pic_inline(next(self._ids), relationship, image.filename, Pt(width), Pt(width * shape))
        # LibreOffice leaves a gap around a picture that does not say otherwise.
        inline.attrib.update(dict.fromkeys(("distT", "distB", "distL", "distR"), "0"))
        inline.docPr.set("descr", xml_safe(description))
        return w("r", w("drawing", inline))

    def bars(self, bars: Bars, description: str, scale: float) -> Element:
        picture = Image.new("RGBA", _BARS_PIXELS)
        pen, step, tallest = ImageDraw.Draw(picture), picture.width / len(bars.heights), max(bars.heights)
        for position, height in enumerate(bars.heights):
            if height:
                top = picture.height * (1 - max(height / tallest, _LOWEST_BAR))
                pen.rectangle([position * step, top, (position + 1 - bars.gap) * step, picture.height], _BARS_COLOUR)
        file = io.BytesIO()
        picture.save(file, "PNG")
        return self.run(file.getvalue(), scale * _BARS_WIDTH, description)
