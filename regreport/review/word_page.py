"""The visible content of a .docx. Saving rewrites all markup, so that is kept apart from what only an edit changes."""

import hashlib
import posixpath
import re
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

from regreport.report.writers.word import RESULTS_TAG
from regreport.review.word_parts import is_xml, parsed, unpacked

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_EMBED = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}embed"
# Parts with these root elements hold the text that a reader sees.
_STORIES = ("document", "hdr", "ftr", "footnotes", "endnotes", "comments")
_TRACKED = ("ins", "del", "moveFrom", "moveTo", "cellIns", "cellDel", "rPrChange", "pPrChange")
_HIDING = ("vanish", "specVanish", "strike", "dstrike")
_INSERTED = ("txbxContent", "anchor", "pict", "object", "altChunk", "sym", "oMath", "framePr", "comment", "dataBinding")
# No report has these, and no program adds them unasked.
_EDITS = frozenset((*_TRACKED, *_HIDING, *_INSERTED))
_OFF = ("0", "false", "off")
_SIGNS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
# Word gives font sizes in half points.
_TOO_SMALL_TO_READ = ("1", "2", "3", "4", "5", "6")


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _text(paragraph: Element) -> str:
    pieces = (piece for run in paragraph.iter(f"{_W}r") for piece in run)
    return "".join(piece.text or "" if _name(piece) == "t" else _SIGNS.get(_name(piece), "") for piece in pieces)


def _field_code(paragraph: Element) -> str:
    codes = [each.text or "" for each in paragraph.iter(f"{_W}instrText")]
    codes += [each.get(f"{_W}instr", "") for each in paragraph.iter(f"{_W}fldSimple")]
    return "".join("".join(codes).split())


def _is_invisible(run: Element) -> bool:
    looks = {_name(look): look.get(f"{_W}val", "") for look in run.iterfind(f"{_W}rPr/*")}
    is_faint = looks.get("color", "").upper() == "FFFFFF" or looks.get("sz") in _TOO_SMALL_TO_READ
    return is_faint and bool(run.findtext(f"{_W}t"))


def _is_edit(element: Element) -> bool:
    name = _name(element)
    if name == "r":
        return _is_invisible(element)
    # These elements crop, rotate or mirror a picture.
    if name in ("srcRect", "xfrm"):
        return any(value not in _OFF for value in element.attrib.values())
    # In a style, `hidden` only keeps its name out of Word's lists.
    if name == "trPr":
        return element.find(f"{_W}hidden") is not None
    return name in _EDITS and element.get(f"{_W}val") not in _OFF


class WordPage:
    def __init__(self, content: bytes) -> None:
        self._parts = dict(sorted(unpacked(content).items()))
        self._roots = {name: parsed(part) for name, part in self._parts.items() if is_xml(name)}
        self._stories = {name: root for name, root in self._roots.items() if _name(root) in _STORIES}

    def _paragraphs(self) -> Iterator[Element]:
        for root in sorted(self._stories.values(), key=lambda root: _STORIES.index(_name(root))):
            for paragraph in root.iter(f"{_W}p"):
                is_page_number = _field_code(paragraph) == "PAGE" and _text(paragraph).isdigit()
                if not (_name(root) == "ftr" and is_page_number):
                    yield paragraph

    def text(self) -> str:
        return "\n".join(map(_text, self._paragraphs()))

    def structure(self) -> list[str]:
        """Return the editing marks, the fields, the pictures' descriptions, and which cells of each row are filled."""
        found = [_name(each) for root in self._roots.values() for each in root.iter() if _is_edit(each)]
        found += filter(None, map(_field_code, self._paragraphs()))
        for root in self._stories.values():
            found += [each.get("descr", "") for each in root.iter() if _name(each) == "docPr"]
            for row in root.iter(f"{_W}tr"):
                found.append(str([bool(_text(cell).strip()) for cell in row.iterfind(f"{_W}tc")]))
        return found

    def pictures(self) -> list[bytes]:
        """Return the pictures in display order. A linked or missing picture is empty."""
        pictures = []
        for name, root in self._stories.items():
            targets = self._targets(name)
            shown = (targets.get(each.get(_EMBED), "") for each in root.iter() if _name(each) == "blip")
            pictures += [self._parts.get(target, b"") for target in shown]
        return pictures

    def _targets(self, name: str) -> Mapping[str | None, str]:
        folder, file = posixpath.split(name)
        relationships = self._roots.get(posixpath.join(folder, "_rels", f"{file}.rels"), Element("none"))
        return {
            each.get("Id"): posixpath.normpath(posixpath.join(folder, each.get("Target", ""))).lstrip("/")
            for each in relationships
        }

    def markup(self) -> list[str]:
        """Return a digest of each part except the pictures and the results, treating all digits in text alike."""
        shown = set(self.pictures())
        digests = []
        for name, part in self._parts.items():
            root = self._roots.get(name)
            if part in shown or (root is not None and root.tag == RESULTS_TAG):
                continue
            digests.append(f"{name}:{hashlib.sha256(part if root is None else _outline(root)).hexdigest()}")
        return digests


def _outline(root: Element) -> bytes:
    def text(element: Element) -> str | None:
        return re.sub(r"\d", "0", element.text or "") if _name(element) == "t" else element.text

    return repr([(each.tag, sorted(each.attrib.items()), len(each), text(each)) for each in root.iter()]).encode()
