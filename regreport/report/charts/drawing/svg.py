"""matplotlib's SVG, pared down for a page: it takes the page's fonts, and every element costs time in the PDF."""

import re
from collections.abc import Iterator
from html import escape
from xml.etree.ElementTree import Element, fromstring

from regreport.report.fonts import FAMILIES

_DROPPED = ("metadata", "style")
# As attributes, unlike in a style, these need no CSS parsing; the page's stylesheet sets the rest.
_KEPT_STYLES = re.compile(
    r"fill|fill-opacity|opacity|stroke(-width|-dasharray|-opacity)?|font-size|font-weight|text-anchor"
)


def inline_svg(svg: str) -> str:
    root = fromstring(svg[svg.index("<svg") :])
    box, content = _short(root.attrib["viewBox"]), "".join(_children(root))
    return f'<svg viewBox="{box}" font-family="{FAMILIES}" stroke-linejoin="round">{content}</svg>'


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
        if attributes.get("transform", "").startswith("rotate(-0 "):
            del attributes["transform"]
        inner = escape(element.text or "", quote=False) if tag == "text" else "".join(_children(element))
        if (tag == "g" and not attributes) or (tag in ("g", "defs") and not inner):
            yield inner
            continue
        values = {
            name: "".join(value.split()) if name == "href" else _short(value) for name, value in attributes.items()
        }
        spelled = "".join(f' {name}="{value}"' for name, value in values.items())
        yield f"<{tag}{spelled}>{inner}</{tag}>"
