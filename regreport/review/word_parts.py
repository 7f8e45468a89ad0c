"""Unpacks somebody else's .docx, within bounds."""

import io
import re
import zipfile
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from regreport.report.writers.word import RESULTS_TAG

_MOST_BYTES = 100 * 2**20
_MOST_PARTS = 5000
_MOST_TAGS = 2_000_000
_CUSTOM_XML = re.compile(r"customXml/item\d*\.xml", re.IGNORECASE)


class UnreadableError(ValueError):
    """A .docx cannot be read. The message is a clause that gives the reason."""


class _Tree(TreeBuilder):
    def doctype(self, *declaration: object) -> None:
        # Word writes no doctype, and one could declare entities that expand without limit.
        raise ParseError("a document type")


def is_xml(name: str) -> bool:
    return name.lower().endswith((".xml", ".rels"))


def unpacked(content: bytes) -> dict[str, bytes]:
    """Return each part by name. Declared sizes are checked first, and no part is read past its declared size."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            entries = [entry for entry in archive.infolist() if not entry.is_dir()]
            is_oversized = len(entries) > _MOST_PARTS or sum(entry.file_size for entry in entries) > _MOST_BYTES
            parts = {} if is_oversized else _read(archive, entries)
    # A damaged zip can fail anywhere in the parser, with any error.
    except Exception as error:
        raise UnreadableError("the file is damaged or locked") from error
    if is_oversized or sum(part.count(b"<") for name, part in parts.items() if is_xml(name)) > _MOST_TAGS:
        raise UnreadableError("it unpacks to far more than any report")
    return parts


def _read(archive: zipfile.ZipFile, entries: list[zipfile.ZipInfo]) -> dict[str, bytes]:
    if len({entry.filename.lower() for entry in entries}) < len(entries):
        raise zipfile.BadZipFile("Word might show either of two parts of one name")
    parts = {}
    for entry in entries:
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile("Word has no other methods, and they unpack without a bound")
        with archive.open(entry) as file:
            parts[entry.filename] = file.read(entry.file_size)
    return parts


def parsed(part: bytes) -> Element:
    parser = XMLParser(target=_Tree())
    try:
        parser.feed(part)
        root: Element = parser.close()
    except (ParseError, LookupError, ValueError) as error:
        raise UnreadableError("the file is damaged") from error
    return root


def carried_results(content: bytes) -> str:
    """Return the embedded results. Word may renumber the custom XML parts, so ours is found by its root element."""
    roots = [parsed(part) for name, part in unpacked(content).items() if _CUSTOM_XML.fullmatch(name)]
    ours = [root.text or "" for root in roots if root.tag == RESULTS_TAG]
    if len(ours) != 1:
        raise UnreadableError("it carries the results of several reports" if ours else "it carries no results")
    return ours[0]
