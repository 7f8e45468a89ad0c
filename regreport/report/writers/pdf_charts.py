"""Paints our charts on WeasyPrint's pages.

Its own SVG painter sets text one letter at a time, which reverses Hebrew, breaks up Arabic, and takes a third of a
PDF's time. This module uses WeasyPrint's internals, so `pyproject.toml` allows one major version of it.
"""

import base64
import hashlib
import io
import re
import zlib
from typing import Any
from xml.etree.ElementTree import Element, fromstring

import pydyf
from PIL import Image

from regreport.report.writers.pdf_lettering import Typesetters

# Of a label's width, to the left of its point.
_BEFORE_ANCHOR = {"start": 0, "middle": 0.5, "end": 1}
_SEGMENT = re.compile(r"([MLCz])([^MLCz]*)")
_OPERATORS = {"M": "m", "L": "l", "C": "c", "z": "h"}
_ROUND_JOIN = 1


class ChartImage:
    """What `inline_svg` writes, with the two methods that WeasyPrint calls on an image."""

    def __init__(self, svg: str, typesetters: Typesetters) -> None:
        self._root, self._typesetters = fromstring(svg), typesetters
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
        typesetter = self._typesetters.of_size(size, weight)
        turn = (0, -1, 1, 0) if "transform" in label.attrib else (1, 0, 0, 1)
        stream.transform(*turn, *_numbers(label, "x", "y"))
        stream.set_color_rgb(*_rgb(label.attrib["fill"]))
        typesetter.paint(stream, -typesetter.shape(label.text or "") * _BEFORE_ANCHOR[label.attrib["text-anchor"]], 0)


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
    x, y, width, height = _numbers(image, "x", "y", "width", "height")
    stream.transform(a=width, d=-height, e=x, f=y + height)
    cloud = _Cloud(base64.b64decode(image.attrib["href"].partition(",")[2]))
    stream.draw_x_object(stream.add_image(cloud, interpolate=False, ratio=1))


class _Cloud:
    """A PNG whose palette is one colour at every opacity. WeasyPrint's own images would encode it three times."""

    def __init__(self, png: bytes) -> None:
        self._png, self.id = png, hashlib.sha256(png).hexdigest()[:32]

    def get_x_object(self, interpolate: bool, dpi_ratio: float) -> pydyf.Stream:
        picture = Image.open(io.BytesIO(self._png))
        opacity, palette = picture.tobytes(), picture.getpalette()
        assert palette
        mask = _image(opacity, *picture.size, ColorSpace="/DeviceGray")
        return _image(bytes(palette[:3]) * len(opacity), *picture.size, ColorSpace="/DeviceRGB", SMask=mask)


def _image(pixels: bytes, width: int, height: int, **more: Any) -> pydyf.Stream:
    about = {"Type": "/XObject", "Subtype": "/Image", "Width": width, "Height": height, "BitsPerComponent": 8}
    return pydyf.Stream([zlib.compress(pixels, 1)], about | {"Filter": "/FlateDecode"} | more)
