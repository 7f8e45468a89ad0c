"""WordprocessingML elements. Word refuses a file whose children are out of the schema's order, so callers keep it."""

import re
from typing import Any, TypeAlias

from docx.oxml.ns import qn
from docx.oxml.parser import OxmlElement

Element: TypeAlias = Any

_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_BREAKS = {"\n": "br", "\t": "tab"}


def w(tag: str, *children: Element | None, **attributes: object) -> Element:
    element = OxmlElement(f"w:{tag}", {qn(f"w:{name}"): str(value) for name, value in attributes.items()})
    element.extend(child for child in children if child is not None)
    return element


def twips(points: float) -> int:
    return round(20 * points)


def xml_safe(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", text)


def rule(side: str, points: float) -> Element:
    return w(side, val="single", sz=round(8 * points), space=0, color="auto")


def bold() -> list[Element]:
    """Return both bold properties, because Word has a separate one for Hebrew and Arabic."""
    return [w("b"), w("bCs")]


def italic() -> list[Element]:
    return [w("i"), w("iCs")]


def _literal(tag: str, text: str) -> Element:
    element = w(tag)
    element.text = xml_safe(text)
    element.set(qn("xml:space"), "preserve")
    return element


def run(text: str, *properties: Element | None) -> Element:
    pieces = filter(None, re.split("([\n\t])", text))
    content = [w(_BREAKS[piece]) if piece in _BREAKS else _literal("t", piece) for piece in pieces]
    formatting = w("rPr", *properties)
    return w("r", formatting if len(formatting) else None, *content)


def field(code: str, value: str, style: str | None = None) -> list[Element]:
    """Return the runs of a field that shows `value` until Word evaluates `code` again."""
    steps = [
        w("fldChar", fldCharType="begin"),
        _literal("instrText", f" {code} "),
        w("fldChar", fldCharType="separate"),
        _literal("t", value),
        w("fldChar", fldCharType="end"),
    ]
    return [w("r", w("rPr", w("rStyle", val=style)) if style else None, step) for step in steps]


def keep_with_next(element: Element) -> None:
    """Keep a paragraph, or every paragraph in a row or a table, on the same page as what follows."""
    for paragraph in element.iter(qn("w:p")):
        paragraph.pPr.keepNext_val = True
