"""Paints our charts on WeasyPrint's pages.

Its own SVG painter sets text one letter at a time, which reverses Hebrew, breaks up Arabic, and takes a third of a
PDF's time. This module uses WeasyPrint's internals, so `pyproject.toml` allows one major version of it.
"""

import base64
import hashlib
import io
import re
from typing import Any
from xml.etree.ElementTree import Element, fromstring

from PIL import Image
from weasyprint.css.properties import INITIAL_VALUES
from weasyprint.draw.text import draw_emojis, draw_first_line
from weasyprint.images import RasterImage
from weasyprint.matrix import Matrix
from weasyprint.svg.text import Style, TextBox
from weasyprint.text.line_break import create_layout, line_size

from regreport.report.fonts import FAMILIES

# Of a label's width, to the left of its point.
_BEFORE_ANCHOR = {"start": 0, "middle": 0.5, "end": 1}
_SEGMENT = re.compile(r"([MLCz])([^MLCz]*)")
_OPERATORS = {"M": "m", "L": "l", "C": "c", "z": "h"}
_ROUND_JOIN = 1


class Typesetter:
    """Shapes each label once for all of a document's charts, which share most of their ticks."""

    def __init__(self, font_config: Any) -> None:
        self._font_config = font_config
        self._shaped: dict[tuple[str, float, int], tuple[TextBox, float]] = {}

    def shaped(self, text: str, size: float, weight: int) -> tuple[TextBox, float]:
        """With its width."""
        if (key := (text, size, weight)) not in self._shaped:
            style = Style(INITIAL_VALUES, font_family=FAMILIES.split(","), font_size=size, font_weight=weight)
            style.font_config = self._font_config
            box = TextBox(create_layout(text, style, None, None, 0), style)
            box.baseline = size
            self._shaped[key] = box, line_size(box.pango_layout.get_first_line()[0], style)[0]
        return self._shaped[key]


class ChartImage:
    """What `inline_svg` writes, with the two methods that WeasyPrint calls on an image."""

    def __init__(self, svg: str, typesetter: Typesetter) -> None:
        self._root, self._typesetter = fromstring(svg), typesetter
        _, _, self._width, self._height = map(float, self._root.attrib["viewBox"].split())
        self._defined = {each.attrib["id"]: each for each in self._root.iterfind(".//defs/*")}

    def get_intrinsic_size(self, resolution: float, font_size: float) -> tuple[None, None, float]:
        return None, None, self._width / self._height

    def draw(self, stream: Any, width: float, height: float, style: Any) -> None:
        scale = min(width / self._width, height / self._height)
        stream.transform(a=scale, d=scale, e=(width - scale * self._width) / 2, f=(height - scale * self._height) / 2)
        _clip(stream, 0, 0, self._width, self._height)
        stream.set_line_join(_ROUND_JOIN)
        self._paint(stream, self._root)

    def _paint(self, stream: Any, element: Element) -> None:
        with stream.stacked():
            if clip_path := element.get("clip-path"):
                rectangle = self._defined[clip_path.removeprefix("url(#").removesuffix(")")][0]
                _clip(stream, *_numbers(rectangle, "x", "y", "width", "height"))
            match element.tag:
                case "svg" | "g":
                    for child in element:
                        self._paint(stream, child)
                case "path":
                    _paint_path(stream, element.get("d", ""), element)
                case "use":
                    stream.transform(1, 0, 0, 1, *_numbers(element, "x", "y"))
                    _paint_path(stream, self._defined[element.attrib["href"][1:]].attrib["d"], element)
                case "image":
                    _paint_cloud(stream, element)
                case "text":
                    self._paint_label(stream, element)

    def _paint_label(self, stream: Any, label: Element) -> None:
        size, weight = float(label.attrib["font-size"].removesuffix("px")), int(label.get("font-weight", 400))
        box, width = self._typesetter.shaped(label.text or "", size, weight)
        turn = (0, -1, 1, 0) if "transform" in label.attrib else (1, 0, 0, 1)
        stream.transform(*turn, *_numbers(label, "x", "y"))
        stream.set_color_rgb(*_rgb(label.attrib["fill"]))
        start = -width * _BEFORE_ANCHOR[label.attrib["text-anchor"]]
        stream.begin_text()
        emojis = draw_first_line(stream, box, "none", "none", Matrix(d=-1, e=start))
        stream.end_text()
        draw_emojis(stream, box.style, start, 0, emojis)


def _numbers(element: Element, *names: str) -> list[float]:
    return [float(element.get(name, 0)) for name in names]


def _rgb(colour: str) -> list[float]:
    return [channel / 255 for channel in bytes.fromhex(colour[1:])]


def _clip(stream: Any, *rectangle: float) -> None:
    stream.rectangle(*rectangle)
    stream.clip()
    stream.end()


def _paint_path(stream: Any, outline: str, style: Element) -> None:
    if not outline:
        return
    fill, stroke = style.get("fill", "#000000"), style.get("stroke", "none")
    if fill != "none":
        stream.set_color_rgb(*_rgb(fill))
    if stroke != "none":
        stream.set_color_rgb(*_rgb(stroke), stroke=True)
        stream.set_line_width(float(style.get("stroke-width", 1)))
    if dashes := style.get("stroke-dasharray"):
        stream.set_dash([float(length) for length in dashes.split(",")], 0)
    if opacity := style.get("opacity"):
        stream.set_alpha(float(opacity), stroke=True, fill=True)
    stream.stream += [f"{numbers.strip()} {_OPERATORS[kind]}" for kind, numbers in _SEGMENT.findall(outline)]
    if stroke == "none":
        stream.fill()
    elif fill == "none":
        stream.stroke()
    else:
        stream.fill_and_stroke()


def _paint_cloud(stream: Any, image: Element) -> None:
    png = base64.b64decode(image.attrib["href"].partition(",")[2])
    x, y, width, height = _numbers(image, "x", "y", "width", "height")
    # matplotlib stores it upside down, and flips it back.
    stream.transform(d=-1, e=x, f=height - y)
    picture = RasterImage(Image.open(io.BytesIO(png)), hashlib.sha256(png).hexdigest()[:32], png)
    picture.draw(stream, width, height, INITIAL_VALUES)
