"""matplotlib's SVG, pared down for inlining: it uses the page's fonts, and every element costs time in the PDF."""

import base64
import io
import re
from collections.abc import Iterable, Iterator
from html import escape
from typing import Any
from xml.etree.ElementTree import Element, fromstring

from matplotlib.backends.backend_mixed import MixedModeRenderer
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from PIL import Image

from regreport.report.charts.drawing.lettering import Label
from regreport.report.fonts import FAMILIES
from regreport.report.text.direction import isolated, with_marks
from regreport.runtime.errors import printable

_DROPPED = ("metadata", "style")
# These styles become attributes, which need no CSS parsing; the page's stylesheet sets the rest.
_KEPT_STYLES = re.compile(r"fill|fill-opacity|opacity|stroke(-width|-dasharray|-opacity)?")
_ANCHORS = {"left": "start", "center": "middle", "right": "end"}


class _Renderer(RendererSVG):
    def draw_image(self, gc: Any, x: float, y: float, im: Any, transform: Any = None) -> None:
        """Embed a point cloud, given bottom row first, with an alpha channel: a palette's opacity is lost in a PDF."""
        picture, file = Image.fromarray(im[::-1]), io.BytesIO()
        picture.save(file, "png", compress_level=3)
        width, height = (72 * pixels / self.image_dpi for pixels in picture.size)
        place = {"x": x, "y": self.height - y - height, "width": width, "height": height}
        href = f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
        self.writer.element("image", href=href, **{name: f"{value:f}" for name, value in place.items()})


def inline_svg(figure: Figure, labels: Iterable[Label]) -> str:
    width, height = figure.get_size_inches()
    file, dpi, figure.dpi = io.StringIO(), figure.dpi, 72
    # Each cloud gets an image of its own.
    figure.suppressComposite = True
    metadata = dict.fromkeys(("Date", "Creator", "Format", "Type"))
    vectors = _Renderer(72 * width, 72 * height, file, image_dpi=dpi, metadata=metadata)
    renderer: Any = MixedModeRenderer(figure, width, height, dpi, vectors)
    figure.draw(renderer)
    renderer.finalize()
    svg = file.getvalue()
    root = fromstring(svg[svg.index("<svg") :])
    box = _short(root.attrib["viewBox"])
    content = "".join([*_children(root), *(_text(label, 72 * height) for label in labels)])
    return f'<svg viewBox="{box}" font-family="{FAMILIES}" stroke-linejoin="round">{content}</svg>'


def _text(label: Label, height: float) -> str:
    x, y = f"{label.x:.2f}", f"{height - label.y:.2f}"
    style = f'font-size="{label.size:g}px" text-anchor="{_ANCHORS[label.align]}" fill="{label.colour}"'
    if label.bold:
        style += ' font-weight="700"'
    if label.upright:
        style += f' transform="rotate(-90 {x} {y})"'
    return f'<text x="{x}" y="{y}" {style}>{escape(with_marks(isolated(printable(label.text))), quote=False)}</text>'


def _short(numbers: str) -> str:
    return " ".join(re.sub(r"(?<=\.\d\d)\d+", "", numbers).split())


def _children(parent: Element) -> Iterator[str]:
    for element in parent:
        tag = element.tag.rpartition("}")[2]
        if tag in _DROPPED:
            continue
        attributes = {name.rpartition("}")[2]: value for name, value in element.attrib.items()}
        styles = (entry.partition(":") for entry in attributes.pop("style", "").split(";"))
        attributes |= {name.strip(): value.strip() for name, _, value in styles if _KEPT_STYLES.fullmatch(name.strip())}
        if tag == "g":
            attributes.pop("id", None)
        inner = "".join(_children(element))
        if (tag == "g" and not attributes) or (tag in ("g", "defs") and not inner):
            yield inner
            continue
        values = {name: value if name == "href" else _short(value) for name, value in attributes.items()}
        spelled = "".join(f' {name}="{value}"' for name, value in values.items())
        yield f"<{tag}{spelled}>{inner}</{tag}>"
