"""matplotlib's SVG, pared down for a page: it takes the page's fonts, and every element costs time in the PDF."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from xml.etree.ElementTree import Element, fromstring

from regreport.report.charts.drawing.lettering import Label
from regreport.report.fonts import FAMILIES
from regreport.runtime.errors import printable

_DROPPED = ("metadata", "style")
# As attributes, unlike in a style, these need no CSS parsing; the page's stylesheet sets the rest.
_KEPT_STYLES = re.compile(r"fill|fill-opacity|opacity|stroke(-width|-dasharray|-opacity)?")
_ANCHORS = {"left": "start", "center": "middle", "right": "end"}


def inline_svg(svg: str, labels: Iterable[Label], height: float) -> str:
    root = fromstring(svg[svg.index("<svg") :])
    box = _short(root.attrib["viewBox"])
    content = "".join([*_children(root), *(_text(label, height) for label in labels)])
    return f'<svg viewBox="{box}" font-family="{FAMILIES}" stroke-linejoin="round">{content}</svg>'


def _text(label: Label, height: float) -> str:
    x, y = f"{label.x:.2f}", f"{height - label.y:.2f}"
    style = f'font-size="{label.size:g}px" text-anchor="{_ANCHORS[label.align]}" fill="{label.colour}"'
    if label.bold:
        style += ' font-weight="700"'
    if label.upright:
        style += f' transform="rotate(-90 {x} {y})"'
    return f'<text x="{x}" y="{y}" {style}>{escape(printable(label.text), quote=False)}</text>'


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
        if tag in ("g", "image"):
            attributes.pop("id", None)
        inner = "".join(_children(element))
        if (tag == "g" and not attributes) or (tag in ("g", "defs") and not inner):
            yield inner
            continue
        values = {
            name: "".join(value.split()) if name == "href" else _short(value) for name, value in attributes.items()
        }
        spelled = "".join(f' {name}="{value}"' for name, value in values.items())
        yield f"<{tag}{spelled}>{inner}</{tag}>"
